// Package catalog holds the schemas of the most common Terraform providers, so
// that they are known without running a provider. It also holds what the schemas leave out:
// defaults, rewritten values and the changes that replace an object. `make catalog` generates both.
//
// The catalogue is embedded, and a schema is decoded when it is first asked for.
// Every function is safe for concurrent use. What they return is shared, and must
// not be changed.
//
// This package is not part of the promised Go API, and may change in any release.
package catalog

import (
	"iter"
	"slices"
	"strings"
	"sync"
)

// Mode says what a schema describes.
type Mode string

// The modes. The schema of a provider's configuration has the provider's name, such as "aws".
const (
	Resource       Mode = "resource"
	DataSource     Mode = "data"
	ProviderConfig Mode = "provider"
)

// Schema describes a resource type, a data source or a provider's configuration.
type Schema struct {
	// Type is an object.
	*Type
	// Retired is set if only an earlier major version of the provider has the schema.
	Retired bool
}

// Lookup returns a schema, and reports whether the catalogue has it. Only the name is compared, so another provider
// that uses the same names gets the same schemas.
func Lookup(mode Mode, name string) (Schema, bool) {
	if schema, known := schemas.Load(schemaKey{mode, name}); known {
		return schema.(Schema), true
	}
	record, found := find(string(mode), name)
	if !found {
		return Schema{}, false
	}
	status, object, _ := strings.Cut(record, " ")
	schema := Schema{Type: decodeType(object), Retired: status == "retired"}
	schemas.Store(schemaKey{mode, strings.Clone(name)}, schema)
	return schema, true
}

// schemas holds each Schema that Lookup has found, by its schemaKey.
var schemas sync.Map

type schemaKey struct {
	mode Mode
	name string
}

// Has reports whether the catalogue has a schema, without decoding it.
func Has(mode Mode, name string) bool {
	_, found := find(string(mode), name)
	return found
}

// Names yields the names that start with a prefix, in sorted order. Retired schemas are included.
func Names(mode Mode, prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range linesFrom(string(mode) + " " + prefix) {
			if name, _, _ := strings.Cut(line[len(mode)+1:], " "); !yield(name) {
				return
			}
		}
	}
}

// Provider is a provider that the catalogue was generated from.
type Provider struct {
	// Name is the prefix of the provider's types, such as "aws". For the built-in provider of terraform_data it is
	// "terraform".
	Name string
	// Versions are newest first. The first gives the schemas, and the others add what has been retired since.
	// For the built-in provider, the version is OpenTofu's.
	Versions []string
}

// Providers returns the catalogue's providers, sorted by name.
func Providers() []Provider {
	var providers []Provider
	for line := range linesFrom("version ") {
		words := strings.Fields(line)
		providers = append(providers, Provider{Name: words[1], Versions: words[2:]})
	}
	return providers
}

// NamesWith yields the names of the schemas that have a top-level attribute, without decoding them.
func NamesWith(mode Mode, attribute string) iter.Seq[string] {
	return func(yield func(string) bool) {
		objects := map[string]bool{}
		for id, attributes := range objectLines() {
			if strings.HasPrefix(attributes, attribute+":") || strings.Contains(attributes, " "+attribute+":") {
				objects[id] = true
			}
		}
		for line := range linesFrom(string(mode) + " ") {
			name, rest, _ := strings.Cut(line[len(mode)+1:], " ")
			if _, id, _ := strings.Cut(rest, "@"); objects[id] && !yield(name) {
				return
			}
		}
	}
}

// HasAttribute reports whether any schema has an attribute of a name, at any depth.
func HasAttribute(name string) bool { return strings.Contains(text, " "+name+":") }

// HasWord reports whether a word occurs in the name of any type or attribute, delimited by underscores or by the ends
// of the name. It searches the text in place, which is much faster than listing the words.
func HasWord(word string) bool {
	for at := len(Header); word != ""; at += len(word) {
		next := strings.Index(text[at:], word)
		if next < 0 {
			break
		}
		if at += next; text[at-1] != ' ' && text[at-1] != '_' {
			continue
		}
		start := strings.LastIndexByte(text[:at], ' ') + 1
		end := start + strings.IndexAny(text[start:], ": \n")
		isName := text[end] == ':' || strings.HasSuffix(text[:start], "\nresource ") || strings.HasSuffix(text[:start], "\ndata ")
		if isName && slices.Contains(strings.Split(text[start:end], "_"), word) {
			return true
		}
	}
	return false
}

// AttributeNames yields the name of every attribute, at any depth of any schema. Names repeat.
func AttributeNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, attributes := range objectLines() {
			for word := range strings.FieldsSeq(attributes) {
				if name, _, _ := strings.Cut(word, ":"); !yield(name) {
					return
				}
			}
		}
	}
}
