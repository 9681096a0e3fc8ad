package yamlruntime

import (
	"regexp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// writtenSecrets records where the program's text has a literal secret. They are found from the YAML alone, since an
// error may have kept the program from being evaluated.
type writtenSecrets struct {
	text *sourceText
	// isUnreadable means that the text is not valid YAML, so no line is known to be safe to quote.
	isUnreadable bool
	// spans has the start and end of each secret, by line number.
	spans map[int][]secret.Written
	// masker hides the same secrets in the text of a message.
	masker *secret.Masker
}

func findWrittenSecrets(t *sourceText) *writtenSecrets {
	document := yamldoc.Parse(t.content, diag.Position{File: t.file}, diag.Input)
	w := &writtenSecrets{text: t, isUnreadable: document.Err() != nil, spans: map[int][]secret.Written{}}
	for _, section := range entriesOf(document.Root()) {
		for _, entry := range entriesOf(section.Value) {
			w.declaration(section.Name, entry)
		}
	}
	for _, node := range t.hidden {
		w.hideAll(node)
	}
	return w
}

// declaration looks for secrets in one entry of a top-level section, using the catalogue's schema for it if there is
// one.
func (w *writtenSecrets) declaration(section string, entry yamldoc.Entry) {
	if !entry.Value.IsMapping() || section == "locals" {
		w.walk(entry.Name, entry.Value, nil)
		return
	}
	var schema catalog.Schema
	switch section {
	case "providers":
		schema, _ = catalog.Lookup(catalog.ProviderConfig, entry.Name)
	case "data":
		schema, _ = catalog.Lookup(catalog.DataSource, scalarField(entry.Value, "type"))
	default:
		schema, _ = catalog.Lookup(catalog.Resource, scalarField(entry.Value, "type"))
	}
	for _, field := range entry.Value.Entries() {
		isConfigValue := section == "config" && !slices.Contains([]string{"type", "description", "nullable", "validations"}, field.Name)
		switch {
		case isConfigValue && field.Name != "secret" && isDeclaredSecret(entry.Value):
			w.hideAll(field.Value)
		case isConfigValue:
			w.walk(entry.Name, field.Value, nil)
		default:
			w.walk(field.Name, field.Value, schema.Type)
		}
	}
}

// isDeclaredSecret reports whether a config entry is meant to be secret, even if that key is misspelt.
func isDeclaredSecret(config yamldoc.Node) bool {
	for _, field := range config.Entries() {
		_, isSecret := diag.Closest(field.Name, []string{"secret", "sensitive"})
		if isSecret && scalarField(config, field.Name) != "false" {
			return true
		}
	}
	return false
}

// walk looks for secrets in the value of the setting called name. t is its type, or nil if that is not known.
func (w *writtenSecrets) walk(name string, node yamldoc.Node, t *catalog.Type) {
	switch {
	case node.IsSequence():
		for _, item := range node.Items() {
			w.walk(name, item, t)
		}
	case node.IsMapping():
		w.walkMapping(node, t)
	case writtenSecret.MatchString(node.Text()) && strings.Contains(node.Text(), "${"),
		secret.NamesCredential(name) && strings.Contains(node.Text(), "${"),
		len(secret.Credentials(resource.Map(resource.Field{Name: name, Value: resource.String(node.Text())}))) > 0:
		w.hide(node)
	}
}

func (w *writtenSecrets) walkMapping(node yamldoc.Node, t *catalog.Type) {
	// A block may be written as a map, or as a list of them.
	for t != nil && (t.Kind == catalog.List || t.Kind == catalog.Set) {
		t = t.Element
	}
	var fields []resource.Field
	for _, entry := range node.Entries() {
		fields = append(fields, resource.Field{Name: entry.Name, Value: resource.String(scalarText(entry.Value))})
	}
	siblings := resource.Map(fields...)
	for _, entry := range node.Entries() {
		name := secret.NameOf("", siblings, resource.Key(entry.Name))
		switch attribute := closestAttribute(t, entry.Name); {
		case attribute != nil && (attribute.Sensitive || attribute.WriteOnly):
			w.hideAll(entry.Value)
		case attribute != nil:
			w.walk(name, entry.Value, attribute.Type)
		default:
			w.walk(closestCredentialName(name), entry.Value, nil)
		}
	}
}

// closestAttribute returns the attribute of t with that name or a similar one, or nil. It allows for a typo, since the
// error that quotes the line may be about that very typo.
func closestAttribute(t *catalog.Type, name string) *catalog.Attribute {
	if attribute := t.Attribute(name); attribute != nil || t == nil {
		return attribute
	}
	names := make([]string, len(t.Attributes))
	for i, attribute := range t.Attributes {
		names[i] = attribute.Name
	}
	closest, _ := diag.Closest(name, names)
	return t.Attribute(closest)
}

// closestCredentialName corrects a typo in "password" or "passphrase", for an attribute that the catalogue lacks.
func closestCredentialName(name string) string {
	if closest, found := diag.Closest(name[strings.LastIndex(name, "_")+1:], []string{"password", "passphrase"}); found {
		return closest
	}
	return name
}

// hideAll records every scalar in a value as a secret.
func (w *writtenSecrets) hideAll(node yamldoc.Node) {
	switch {
	case node.IsSequence():
		for _, item := range node.Items() {
			w.hideAll(item)
		}
	case node.IsMapping():
		for _, entry := range node.Entries() {
			w.hideAll(entry.Value)
		}
	case node.Exists():
		w.hide(node)
	}
}

var singleNameTemplate = regexp.MustCompile(`\$\{([\w-]+)\}`)

// hide records a scalar as a secret, unless it only refers to another value.
func (w *writtenSecrets) hide(node yamldoc.Node) {
	text := node.Text()
	if plainReference.MatchString(text) {
		return
	}
	if !strings.Contains(text, "${") {
		w.masker = w.masker.With(resource.String(text).AsSecret())
	}
	// A password may contain "${...}" by chance, and the error then names the text between the braces.
	for _, name := range singleNameTemplate.FindAllStringSubmatch(text, -1) {
		w.masker = w.masker.With(resource.String(name[1]).AsSecret())
	}
	at := w.text.span(node)
	w.spans[at.Line] = append(w.spans[at.Line], secret.Written{Start: at.Start, End: at.End})
	// A scalar that runs to the end of its line may go on in the lines that are indented further.
	if at.End < len(strings.TrimRight(at.Text, " \t")) || strings.HasSuffix(at.Text[:at.End], text) {
		return
	}
	for number := at.Line + 1; number <= len(w.text.lines); number++ {
		line := w.text.line(number)
		if indentOf(line) <= indentOf(at.Text) && strings.TrimSpace(line) != "" {
			return
		}
		w.spans[number] = append(w.spans[number], secret.Written{Start: indentOf(line), End: len(line)})
	}
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// masked returns the line with the given number without its secrets. It is empty if the text is unreadable.
func (w *writtenSecrets) masked(number int, line secret.Line) secret.Line {
	if w.isUnreadable {
		return secret.Line{}
	}
	return line.Without(w.spans[number]).Masked()
}

func entriesOf(node yamldoc.Node) []yamldoc.Entry {
	if !node.IsMapping() {
		return nil
	}
	return node.Entries()
}

func scalarField(mapping yamldoc.Node, name string) string {
	for _, entry := range mapping.Entries() {
		if entry.Name == name {
			return scalarText(entry.Value)
		}
	}
	return ""
}

func scalarText(node yamldoc.Node) string {
	if node.IsMapping() || node.IsSequence() {
		return ""
	}
	return node.Text()
}
