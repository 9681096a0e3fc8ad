package config

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/seal"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// RotateKey encrypts the secrets of a stack's file with a new data key, and replaces the file atomically, keeping its
// comments. keys must open the present data key. before is called once the new text is ready, and if it fails, the file stays
// as it is. RotateKey returns the file's name, or "" if the file has no key.
func RotateKey(ctx context.Context, dir, stack string, keys seal.Keys, before func() error) (string, error) {
	f, err := ReadFile(dir, stack)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, f.name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return "", before()
	}
	unlock, err := textfile.Lock(ctx, path)
	if err != nil {
		return "", err
	}
	defer unlock()
	if f, err = ReadFile(dir, stack); err != nil {
		return "", err
	}
	if err := f.encryptAnew(keys); err != nil {
		return "", err
	}
	if err := before(); err != nil || !f.key.Exists() {
		return "", err
	}
	return f.name, textfile.Replace(path, f.text)
}

// encryptAnew puts a new key, and each secret encrypted with it, into f.text.
func (f *File) encryptAnew(keys seal.Keys) error {
	secrets := map[string][]byte{}
	for _, entry := range f.entries {
		encrypted := encryptedText(entry.Value)
		if !encrypted.Exists() {
			continue
		}
		old, err := f.openVault(keys)
		if err == nil {
			secrets[entry.Name], err = old.Open(encrypted.Text())
		}
		if err != nil {
			return diag.Errorf(diag.Config, encrypted.Position(), "%v", err)
		}
	}
	if !f.key.Exists() {
		return nil
	}
	vault, err := keys.NewVault()
	if err != nil {
		return err
	}
	for name, secret := range secrets {
		if err := f.setEncrypted(name, secret, vault); err != nil {
			return err
		}
	}
	return f.set(resource.String(vault.Wrapped()), "key")
}
