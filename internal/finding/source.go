package finding

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/secret"
)

// SourceLine returns the line at which a path of a step is written, without its secrets.
// It takes the value at the path as MarkedAt returns it.
func (n Namer) SourceLine(step *plan.Step, path resource.Path, v resource.Value, at plan.Location) secret.Line {
	line := secret.Line{Text: at.Text, Start: at.Start, End: at.End}
	var written []secret.Written
	// A span at the start of a line is the header of a block, whose labels are no values.
	if at.Start > 0 && len(path) > 0 {
		if !v.IsSecret() && (v.IsNull() || v.IsUnknown()) && wouldBeSecret(step, path) {
			v = resource.String("").AsSecret()
		}
		written = append(written, secret.Written{Start: at.Start, End: at.End, Value: v})
	}
	// The line may show more of the attribute than the path leads to, or the body of a block.
	if at.Start > 0 && len(path) > 1 {
		written = append(written, secret.Written{End: len(at.Text), Value: MarkedAt(step, path[:1])})
	} else if strings.Contains(at.Text[at.End:], `"`) {
		written = append(written, secret.Written{Start: at.End, End: len(at.Text), Value: secret.MarkCredentials("", step.Properties())})
	}
	hidden := appendSecretKeys([]resource.Value{v}, step, path)
	return line.Hiding(written, n.Masker, secret.NewMasker(hidden...))
}

// wouldBeSecret is for a value that the plan does not hold, since it is write-only or not known yet. The source may still spell it.
func wouldBeSecret(step *plan.Step, path resource.Path) bool {
	schema, _ := catalog.Lookup(catalog.Resource, step.Address.Type)
	return schema.IsSensitive(path) || strings.HasSuffix(path[len(path)-1].Name(), "_wo") ||
		MarkCredentials(step.Around(path), path, resource.String("any-text-1")).IsSecret()
}

// appendSecretKeys adds, as secret strings, the keys of each secret map along a path.
func appendSecretKeys(keys []resource.Value, step *plan.Step, path resource.Path) []resource.Value {
	if len(path) == 0 {
		return keys
	}
	v := step.Around(path)
	for i := range path {
		if v, _ = path[i : i+1].Get(v); !v.IsSecret() {
			continue
		}
		for key := range v.Fields() {
			if !isAttribute(step, path[:i+1].Append(resource.Key(key))) {
				keys = append(keys, resource.String(key).AsSecret())
			}
		}
	}
	return keys
}
