package yamlruntime

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/yamlfield"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// Read reads the Codeinfra.yaml in a folder, which is relative to the program's folder root and has forward slashes. If there
// is no such file, the error is fs.ErrNotExist.
func Read(root, folder string) (*definition.Definition, error) {
	dir := filepath.Join(root, filepath.FromSlash(folder))
	content, err := textfile.Read(os.DirFS(filepath.Clean(dir)), program.FileName, filepath.Join(dir, program.FileName))
	if err != nil {
		return nil, err
	}
	t := newSourceText(path.Join(folder, program.FileName), content)
	document := yamldoc.Parse(content, diag.Position{File: t.file}, diag.Input)
	var read *definition.Definition
	if document.Err() == nil {
		read = t.readDefinition(document.Root())
	}
	if errs := diag.Split(document.Err()); len(errs) > 0 {
		for _, err := range errs {
			t.quote(err)
		}
		return nil, definition.JoinErrors(errs)
	}
	return read, nil
}

// bodyKeys are the keys that a file with another runtime leaves to that runtime.
var bodyKeys = []string{"locals", "resources", "data", "moved", "outputs"}

func (t *sourceText) readDefinition(root yamldoc.Node) *definition.Definition {
	headKeys := []string{"formatVersion", "name", "description", "runtime", "conversions", "backend", "providers", "config"}
	fields := root.Fields("key", append(headKeys, bodyKeys...)...)
	d := &definition.Definition{At: t.place(root), Name: fields["name"].Text()}
	if backend := fields["backend"]; backend.Exists() {
		t.hideLines(backend) // It may have a password, by mistake.
		d.Backend = yamlfield.Backend(backend)
	}
	yamlfield.CheckFormatVersion(fields["formatVersion"])
	fields["description"].Text()
	if d.Name != "" && !yamlfield.IsName(d.Name) {
		fields["name"].Failf("%q cannot be a program's name", d.Name).WithHint(yamlfield.NameHint)
	}
	d.TerraformConversions = yamldoc.OneOf(fields["conversions"], "conversions", []string{"terraform"}) != ""
	if runtime := t.name(fields["runtime"]); runtime.Text != "" && runtime.Text != "yaml" {
		d.Runtime = runtime
		for _, key := range bodyKeys {
			if fields[key].Exists() {
				fields[key].Failf("with runtime %s, the code declares the %s", runtime.Text, key).WithHint("remove the key here")
			}
		}
	}
	for _, entry := range fields["config"].Entries() {
		d.Config = append(d.Config, t.readConfig(entry))
	}
	for _, entry := range fields["providers"].Entries() {
		given := entry.Value.Fields("key", "source", "version", "config")
		d.Providers = append(d.Providers, &definition.Provider{
			Name: t.key(entry), Source: t.name(given["source"]), Version: t.name(given["version"]), Config: t.optional(given["config"]),
		})
	}
	d.Body = t.readBody(fields)
	return d
}

func (t *sourceText) readBody(fields map[string]yamldoc.Node) definition.Body {
	body := definition.Body{Outputs: t.optional(fields["outputs"]), Digest: string(t.content)}
	for _, entry := range fields["locals"].Entries() {
		body.Locals = append(body.Locals, definition.Entry{Name: t.key(entry), Value: t.value(entry.Value)})
	}
	for _, section := range []string{"resources", "data"} {
		for _, entry := range fields[section].Entries() {
			body.Resources = append(body.Resources, t.readResource(entry, section == "data"))
		}
	}
	for _, item := range fields["moved"].Items() {
		ends := requiredFields(item, "from", "to")
		body.Moves = append(body.Moves, definition.Move{From: t.name(ends["from"]), To: t.name(ends["to"])})
	}
	return body
}

func (t *sourceText) readConfig(entry yamldoc.Entry) *definition.Config {
	fields := entry.Value.Fields("key", "type", "default", "secret", "nullable", "validations", "description")
	fields["description"].Text()
	c := &definition.Config{
		Name: t.key(entry), Type: t.name(fields["type"]), Secret: readBool(fields["secret"]),
		NotNullable: fields["nullable"].Exists() && !readBool(fields["nullable"]), Validations: t.readConditions(fields["validations"]),
	}
	hasKey := slices.ContainsFunc(entry.Value.Entries(), func(field yamldoc.Entry) bool { return field.Name == "default" })
	if given := fields["default"]; given.Exists() || hasKey && t.isWrittenNull(given) {
		if c.Default = t.value(given); c.Secret {
			t.hideLines(given)
		}
	}
	return c
}

var writtenNull = regexp.MustCompile(`^(null|Null|NULL|~)([\s,}]|$)`)

// isWrittenNull tells `default: null` from a key that has nothing after it.
func (t *sourceText) isWrittenNull(node yamldoc.Node) bool {
	at := t.span(node)
	return writtenNull.MatchString(at.Text[at.Start:])
}

func (t *sourceText) readResource(entry yamldoc.Entry, data bool) *definition.Resource {
	keys := []string{"type", "name", "properties", "options", "count", "forEach", "preconditions", "postconditions"}
	if !data {
		keys = append(keys, "component")
	}
	fields := entry.Value.Fields("key", keys...)
	r := &definition.Resource{
		Key: t.key(entry), Name: t.name(fields["name"]), Type: t.name(fields["type"]), Data: data, Component: t.name(fields["component"]),
		Properties: t.optional(fields["properties"]), Count: t.optional(fields["count"]), ForEach: t.optional(fields["forEach"]),
		Preconditions: t.readConditions(fields["preconditions"]), Postconditions: t.readConditions(fields["postconditions"]),
	}
	for _, option := range fields["options"].Entries() {
		r.Options = append(r.Options, definition.Entry{Name: t.key(option), Value: t.value(option.Value)})
	}
	return r
}

func (t *sourceText) readConditions(node yamldoc.Node) (conditions []definition.Condition) {
	for _, item := range node.Items() {
		fields := requiredFields(item, "condition", "message")
		conditions = append(conditions, definition.Condition{Condition: t.value(fields["condition"]), Message: t.value(fields["message"])})
	}
	return conditions
}

// requiredFields reads a mapping that must have each of the keys, and no other.
func requiredFields(node yamldoc.Node, keys ...string) map[string]yamldoc.Node {
	fields := node.Fields("key", keys...)
	for _, key := range keys {
		if !fields[key].Exists() {
			node.Failf("expected the keys %s", strings.Join(keys, " and "))
		}
	}
	return fields
}

func readBool(node yamldoc.Node) bool {
	value := node.Value()
	if node.Exists() && value.Kind() != resource.KindBool {
		node.Failf("expected true or false")
	}
	return value.IsTrue()
}
