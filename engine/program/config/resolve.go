package config

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/seal"
)

// variablePrefix, followed by a declared name, is the environment variable that sets that name.
const variablePrefix = "CODEINFRA_CONFIG_"

const (
	fromDefault = "default"
	fromFlag    = "--config"
)

// layeredValue is the value for one name from the source with the highest precedence so far.
type layeredValue struct {
	*Declaration
	// from names the source for messages. It is empty if there is no value.
	from  string
	value resource.Value
	// encrypted, if it exists, is the ciphertext that decrypt turns into value.
	encrypted yamldoc.Node
	// isSecret means that the name is declared secret, or that the stack's file has it encrypted.
	isSecret bool
	// isExternal means that the value comes from a variable or a flag, so neither file's text covers it in the digest.
	isExternal bool
}

// layer applies the sources of configuration in order of precedence, and returns a value for each declared name,
// sorted. It decrypts nothing.
func (f *File) layer(declared Declarations, flags map[string]string) ([]*layeredValue, []*diag.Error) {
	var all []*layeredValue
	byName := map[string]*layeredValue{}
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		byName[name] = &layeredValue{Declaration: declared[name], isSecret: declared[name].Secret}
		all = append(all, byName[name])
	}
	var errs []*diag.Error
	apply := func(name, from string, at diag.Position, set func(*layeredValue) *diag.Error) {
		if byName[name] == nil {
			err := diag.Unknown(diag.Config, at, "config", name, slices.Collect(maps.Keys(declared)))
			err.Message += " in " + from
			errs = append(errs, err)
		} else if err := set(byName[name]); err != nil {
			errs = append(errs, err)
		}
	}
	for _, entry := range f.entries {
		apply(entry.Name, f.name, entry.Key.Position(), func(v *layeredValue) *diag.Error { return v.setFromFile(f, entry) })
	}
	for _, variable := range os.Environ() {
		key, text, _ := strings.Cut(variable, "=")
		if name, found := strings.CutPrefix(key, variablePrefix); found {
			apply(name, key, diag.Position{}, func(v *layeredValue) *diag.Error { return v.setFromText(key, text) })
		}
	}
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		apply(name, fromFlag, diag.Position{}, func(v *layeredValue) *diag.Error { return v.setFromText(fromFlag, flags[name]) })
	}
	for _, v := range all {
		if v.from == "" && v.Default != nil {
			apply(v.Name, fromDefault, v.At, (*layeredValue).setFromDefault)
		}
	}
	return all, append(errs, diag.Split(f.document.Err())...)
}

func (v *layeredValue) setFromFile(f *File, entry yamldoc.Entry) *diag.Error {
	if !entry.Value.Exists() {
		if v.TakesNull {
			v.from = f.name
		}
		return nil
	}
	v.from = f.name
	if v.encrypted = encryptedText(entry.Value); v.encrypted.Exists() {
		v.isSecret = true
		return nil
	}
	if v.Secret {
		return diag.Errorf(diag.Config, entry.Key.Position(), "the config %q is secret, and stands here in the clear", v.Name).
			WithHint("run `codeinfra config set %s --stack %s` to encrypt it", v.Name, f.stack)
	}
	var ok bool
	if v.value, ok = v.FromNode(entry.Value); !ok {
		return v.WrongType(entry.Value.Position(), f.name)
	}
	return nil
}

func (v *layeredValue) setFromText(from, text string) *diag.Error {
	var ok bool
	v.from, v.encrypted, v.isExternal = from, yamldoc.Node{}, true
	if v.value, ok = v.fromText(text); !ok {
		return v.WrongType(diag.Position{}, from)
	}
	return nil
}

func (v *layeredValue) setFromDefault() (err *diag.Error) {
	v.from = fromDefault
	v.value, err = v.Default()
	return err
}

// Resolved is a stack's whole configuration.
type Resolved struct {
	// Values is a map of every declared name, with the secrets decrypted and marked.
	Values resource.Value

	fileText []byte
	settings []*layeredValue
}

// Resolve returns the value of every declared name, or else the errors. flags holds the values of --config. keys are
// needed only if an encrypted value is used.
func (f *File) Resolve(declared Declarations, flags map[string]string, keys seal.Keys) (*Resolved, []*diag.Error) {
	settings, errs := f.layer(declared, flags)
	if len(errs) > 0 {
		return nil, errs
	}
	var fields []resource.Field
	for _, v := range settings {
		if v.from == "" {
			errs = append(errs, diag.Errorf(diag.Config, v.At, "the config %q has no value for the stack %s", v.Name, f.stack).
				WithHint("run `codeinfra config set %s --stack %s`, or set %s%[1]s", v.Name, f.stack, variablePrefix))
		} else if err := v.decrypt(f, keys); err != nil {
			errs = append(errs, err)
		}
		fields = append(fields, resource.Field{Name: v.Name, Value: v.marked()})
	}
	if len(errs) > 0 {
		return nil, errs
	}
	return &Resolved{Values: resource.Map(fields...), fileText: f.text, settings: settings}, nil
}

func (v *layeredValue) decrypt(f *File, keys seal.Keys) *diag.Error {
	if !v.encrypted.Exists() {
		return nil
	}
	vault, err := f.openVault(keys)
	if err != nil {
		return diag.Errorf(diag.Config, f.key.Position(), "%v", err)
	}
	text, err := vault.Open(v.encrypted.Text())
	if err != nil {
		return diag.Errorf(diag.Config, v.encrypted.Position(), "%v", err)
	}
	var ok bool
	if v.value, ok = v.fromText(string(text)); !ok {
		return v.WrongType(v.encrypted.Position(), f.name)
	}
	return nil
}

// marked returns the value, with a secret mark if it needs one.
func (v *layeredValue) marked() resource.Value {
	if v.isSecret {
		return v.value.AsSecret()
	}
	return v.value
}

// Digest returns "sha256:" and a hash of the program's text and this configuration. A secret from a variable or a flag
// counts by its name alone, since its value could be guessed from a hash.
func (r *Resolved) Digest(programText []byte) string {
	parts := []string{string(programText), string(r.fileText)}
	for _, v := range r.settings {
		if v.isExternal {
			parts = append(parts, v.Name, v.marked().String())
		}
	}
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}
