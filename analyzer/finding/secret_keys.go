package finding

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// MessageMask returns a function that masks messages about a step. Besides the Namer's secrets, it hides the step's own
// credentials and the keys of its secret maps.
func (n Namer) MessageMask(step *plan.Step) func(string) string { return n.maskWith(ownMasker(step)) }

// ownMasker returns a masker of a step's credentials and the keys of its secret maps, or nil if it has none.
func ownMasker(step *plan.Step) *secret.Masker {
	marked, credentials := SecretsOf(step)
	own := secret.NewMasker(credentials...)
	if resource.List(marked...).Any(func(v resource.Value) bool { return v.IsSecret() && v.HasFields() }) {
		own = own.WithKeys(appendSecretKeys(appendSecretKeys(nil, step, nil, step.Values.Prior()), step, nil, step.Values.Planned()))
	}
	return own
}

func (n Namer) maskWith(own *secret.Masker) func(string) string {
	if own == nil {
		return n.Mask
	}
	return func(text string) string { return secret.MaskWith(text, n.Masker, own) }
}

// stepMasker is the ownMasker of a step.
type stepMasker struct {
	step *plan.Step
	own  *secret.Masker
}

// maskFor is MessageMask for a violation. Finding a step's secrets takes a pass over all of it, so the violations of one verdict
// share the result.
func (n Namer) maskFor(step *plan.Step, id Identity) func(string) string {
	if id.masker == nil {
		return n.MessageMask(step)
	}
	found := id.masker.Load()
	if found == nil || found.step != step {
		found = &stepMasker{step, ownMasker(step)}
		id.masker.Store(found)
	}
	return n.maskWith(found.own)
}

// appendSecretKeys adds the keys of each secret map in v, which is at a path of a step.
func appendSecretKeys(keys []string, step *plan.Step, path resource.Path, v resource.Value) []string {
	for s, child := range v.Children() {
		if inside := path.Append(s); child.HasSecret() {
			if v.IsSecret() && v.HasFields() && len(path) > 0 && !isAttribute(step, inside) {
				keys = append(keys, s.Name())
			}
			keys = appendSecretKeys(keys, step, inside, child)
		}
	}
	return keys
}

// withoutSecretKeys returns a path of a step with resource.SecretText in place of each key of a secret map. The names of
// attributes stay, since the provider's schema publishes them.
func withoutSecretKeys(step *plan.Step, path resource.Path) resource.Path {
	if step == nil || len(path) < 2 {
		return path
	}
	masked := path
	for _, root := range []func() resource.Value{func() resource.Value { return attributeAround(step, path) }, step.Values.Prior} {
		v, exists := root(), true
		for i := 0; i < len(path) && exists; i++ {
			if _, isKey := v.Field(path[i].Name()); i > 0 && isKey && v.IsSecret() && !isAttribute(step, path[:i+1]) {
				masked = slices.Concat(masked[:i], resource.Path{resource.Key(resource.SecretText)}, masked[i+1:])
			}
			v, exists = path[i : i+1].Get(v)
		}
		// Only a key that the change removes has to be looked for in the prior value.
		if exists {
			break
		}
	}
	return masked
}

// isAttribute reports whether the last segment of a path is an attribute in the provider's schema, and not a key that the user
// chose. It is false for a type that the catalogue lacks.
func isAttribute(step *plan.Step, path resource.Path) bool {
	schema, found := catalog.Lookup(catalog.Resource, step.Address.Type)
	if !found {
		return false
	}
	t := schema.Type
	for i, s := range path {
		switch attribute := t.Attribute(s.Name()); {
		case attribute != nil && i == len(path)-1:
			return true
		case attribute != nil:
			t = attribute.Type
		case t.Element != nil:
			t = t.Element
		default:
			return false
		}
	}
	return false
}
