package program

import (
	"github.com/zclconf/go-cty/cty"
)

// A value carries up to four marks. secretMark covers all that is inside it.
// Every unknown is cty.DynamicVal with one *origin. An asset's object has its *asset.
// A number or a bool may have its spelling.
type secretMark struct{}

type origin struct {
	sources []Reference
	exact   bool
	// collection means that the source is a resource whose instances are not known.
	collection bool
	// assumed means that the path leads into an unknown, and may turn out not to exist.
	assumed bool
}

var null = cty.NullVal(cty.DynamicPseudoType)

func markOf[T comparable](v cty.Value) (found T) {
	if v.IsMarked() {
		for mark := range v.Marks() {
			if wanted, ok := mark.(T); ok {
				return wanted
			}
		}
	}
	return found
}

func isSecret(v cty.Value) bool { return v.HasMark(secretMark{}) }

func secretIf(secret bool, v cty.Value) cty.Value {
	if secret {
		return v.Mark(secretMark{})
	}
	return v
}

// bare returns v without its own marks; those inside it stay.
func bare(v cty.Value) cty.Value {
	v, _ = v.Unmark()
	return v
}

func unknownAt(source Reference) cty.Value {
	return cty.DynamicVal.Mark(&origin{sources: []Reference{source}, exact: true})
}

// taint is what a computed value takes over from its operands.
type taint struct {
	secret, unknown bool
	// unsure means that some unknown is more than a plain attribute, so computing it may yet fail.
	unsure  bool
	sources []Reference
}

// taintOf looks at the values and at all that is inside them.
func taintOf(values ...cty.Value) taint {
	var t taint
	t.add(values...)
	return t
}

func (t *taint) add(values ...cty.Value) {
	for _, v := range values {
		t.secret = t.secret || isSecret(v)
		if from := markOf[*origin](v); from != nil {
			t.unknown, t.unsure = true, t.unsure || !from.exact || from.assumed
			t.sources = append(t.sources, from.sources...)
		} else if isList(v) || isMap(v) {
			t.add(bare(v).AsValueSlice()...)
		}
	}
}

// pending returns the unknown that is computed from the operands.
func (t taint) pending() cty.Value {
	var sources []Reference
	seen := map[string]bool{}
	for _, source := range t.sources {
		if text := source.String(); !seen[text] {
			seen[text], sources = true, append(sources, source)
		}
	}
	return secretIf(t.secret, cty.DynamicVal.Mark(&origin{sources: sources}))
}

// String returns the reference as a Pending names it, such as "aws_eip.office.public_ip".
func (r Reference) String() string {
	path := r.Path.String()
	if path != "" && path[0] != '[' {
		path = "." + path
	}
	return r.Address.String() + path
}
