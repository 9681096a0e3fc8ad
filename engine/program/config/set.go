package config

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/seal"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// Assignment is a request to store one value in a stack's file.
type Assignment struct {
	Stack, Name string
	// Read returns the value's text. It is called only after the name has been checked, and is told whether the value
	// will be encrypted.
	Read func(secret bool) (string, error)
	// Secret encrypts a value that is not declared secret.
	Secret bool
	Keys   seal.Keys
}

// Set atomically replaces the file on disk with one that has the value, keeping its comments. A name that is encrypted
// there stays encrypted. Concurrent calls take turns. f itself is not updated.
func (f *File) Set(ctx context.Context, declared Declarations, a Assignment) (Setting, error) {
	d := declared[a.Name]
	if d == nil {
		err := diag.Unknown(diag.Config, diag.Position{}, "config", a.Name, slices.Collect(maps.Keys(declared)))
		if err.Hint == "" {
			err.Hint = "declare it under config in " + program.FileName
		}
		return Setting{}, err
	}
	if a.Secret = a.Secret || d.Secret || f.encrypts(a.Name); a.Secret && !a.Keys.Available() {
		return Setting{}, seal.ErrNoKey
	}
	// Read may wait for a person, so the lock is taken after it, and the file is then read again.
	text, err := a.Read(a.Secret)
	if err != nil {
		return Setting{}, err
	}
	path := filepath.Join(f.dir, f.name)
	unlock, err := textfile.Lock(ctx, path)
	if err != nil {
		return Setting{}, err
	}
	defer unlock()
	file, err := ReadFile(f.dir, f.stack)
	if err != nil {
		return Setting{}, err
	}
	set, err := file.assign(d, text, a)
	if err != nil {
		return Setting{}, err
	}
	return set, textfile.Replace(path, file.text)
}

// encrypts reports whether the file has an encrypted value for name.
func (f *File) encrypts(name string) bool {
	return slices.ContainsFunc(f.entries, func(entry yamldoc.Entry) bool {
		return entry.Name == name && encryptedText(entry.Value).Exists()
	})
}

// assign puts the value into f.text. It writes nothing to disk.
func (f *File) assign(d *Declaration, text string, a Assignment) (set Setting, err error) {
	set = Setting{Name: a.Name, From: f.name, Secret: a.Secret || f.encrypts(a.Name)}
	value, ok := d.fromText(text)
	switch _, reserved := value.Field("secure"); {
	case !ok:
		return Setting{}, diag.Errorf(diag.Config, diag.Position{}, "the config %q must be a %s", d.Name, d.typeName())
	case set.Secret:
		err = f.setSecret(a.Name, text, a.Keys)
	case reserved && value.Len() == 1:
		return Setting{}, diag.Errorf(diag.Config, diag.Position{}, "a map whose only key is `secure` would be read as encrypted").
			WithHint("add --secret")
	default:
		set.Value, err = value, f.set(value, "config", a.Name)
	}
	return set, err
}

// set puts v at a path of keys in f.text. A new file gets its formatVersion first.
func (f *File) set(v resource.Value, keys ...string) (err error) {
	if !f.document.Root().Exists() {
		f.text, err = yamldoc.Set(f.text, resource.Int(1), "formatVersion")
	}
	if err == nil {
		f.text, err = yamldoc.Set(f.text, v, keys...)
	}
	if err != nil {
		return fmt.Errorf("cannot edit %s: %w", f.name, err)
	}
	return nil
}

func (f *File) setSecret(name, text string, keys seal.Keys) error {
	vault, err := f.vaultForWriting(keys)
	if err != nil {
		return err
	}
	return f.setEncrypted(name, []byte(text), vault)
}

func (f *File) setEncrypted(name string, secret []byte, vault *seal.Vault) error {
	encrypted, err := vault.Seal(secret)
	if err != nil {
		return err
	}
	return f.set(resource.Map(resource.Field{Name: "secure", Value: resource.String(encrypted)}), "config", name)
}

// vaultForWriting opens the file's key or, if it has none, creates one and adds it to f.text.
func (f *File) vaultForWriting(keys seal.Keys) (*seal.Vault, error) {
	if f.key.Exists() {
		return f.openVault(keys)
	}
	vault, err := keys.NewVault()
	if err != nil {
		return nil, err
	}
	return vault, f.set(resource.String(vault.Wrapped()), "key")
}
