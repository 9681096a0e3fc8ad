package marker

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// RestKey is the extra key of an object that is converted from an open map. Its value is a marker that stands for all the
// fields that were not written, so whatever needs the whole object meets a pending value. The key has the form of a marker,
// so that messages hide it, with a number that is never issued.
var RestKey = ast.StringTerm(prefix + "99999999999999999999.")

// RestOf returns the marker of the fields that an open object does not list, or nil for any other term.
func (t *Tracker) RestOf(term *ast.Term) *Marker {
	if object, isObject := term.Value.(ast.Object); isObject && len(t.markers) > 0 {
		if rest := object.Get(RestKey); rest != nil {
			return t.MarkerOf(rest)
		}
	}
	return nil
}

// OmittedField returns the marker of a key that a container lacks, or nil if the key is sure to be absent.
func (t *Tracker) OmittedField(container, key *ast.Term) *Marker {
	rest := t.RestOf(container)
	if _, isName := key.Value.(ast.String); rest == nil || !isName {
		return nil
	}
	read := rest.Reads[0]
	return For(read.Step, read.Path.Append(resource.Key(astutil.TextIn(key))), resource.Omitted())
}
