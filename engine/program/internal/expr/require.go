package expr

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
)

// RequireVisible fails on an unknown or a secret, for a value that a preview has to show. what names it in the message.
func RequireVisible(what string, v cty.Value) *Failure {
	switch {
	case isPending(v):
		return notKnown(what, v)
	case isSecret(v):
		return Failf("%s cannot be secret, since it is shown", what).WithHint("use nonsensitive() if it may be")
	default:
		return nil
	}
}

// RequireWhollyVisible is RequireVisible for v and everything inside it.
func RequireWhollyVisible(what string, v cty.Value) *Failure {
	t := taintOf(v)
	if t.unknown {
		return notKnown(what, v)
	}
	return RequireVisible(what, secretIf(t.secret, v))
}

// otherStack starts the name of the origin of another stack's secret that cannot be decrypted.
const otherStack = "stackOutputs("

// ImportStackOutputs converts what a program.StackReader returned. A secret that cannot be decrypted is an unknown that never
// becomes known, so it is an error only where RequireDecrypted finds that something needs it.
func ImportStackOutputs(name string, outputs resource.Value) cty.Value {
	return Import(outputs, program.Reference{Address: plan.Address{Name: otherStack + strconv.Quote(name) + ")"}})
}

// RequireDecrypted fails if a part of v is, or is computed from, another stack's secret that cannot be decrypted.
func RequireDecrypted(v cty.Value) *Failure {
	for _, source := range taintOf(v).sources {
		if source.Address.Type == "" && strings.HasPrefix(source.Address.Name, otherStack) {
			return Failf("%s is secret, and the key of that stack is not given", source).
				WithHint("set CODEINFRA_PASSPHRASE or CODEINFRA_KEY_FILE to it")
		}
	}
	return nil
}

// Truth converts a known value to a bool.
func Truth(v cty.Value) (bool, *Failure) {
	truth, problem := primitive(v, cty.Bool)
	return problem == nil && truth.True(), problem
}

// CheckSize fails on a value that is larger than one template may build.
func CheckSize(v cty.Value) *Failure {
	left := budget(maxWork)
	if left.chargeWhole(v); left.isExceeded() {
		return budgetExceeded()
	}
	return nil
}

// notKnown returns the failure for an unknown v, which names the first few attributes that it waits for.
func notKnown(what string, v cty.Value) *Failure {
	if problem := RequireDecrypted(v); problem != nil {
		return problem
	}
	const maxNamed = 3
	var names []string
	sources := taintOf(v).sources
	for _, source := range sources[:min(len(sources), maxNamed)] {
		names = append(names, source.String())
	}
	return Failf("%s is not known until apply: it waits for %s", what, strings.Join(names, ", ")).
		WithHint("take it from config, or deploy what it waits for first")
}

// VisibleString converts v to a string after RequireVisible has accepted it.
func VisibleString(what string, v cty.Value) (string, *Failure) {
	problem := RequireVisible(what, v)
	if problem == nil {
		v, problem = primitive(v, cty.String)
	}
	if problem != nil {
		return "", problem
	}
	return v.AsString(), nil
}

// ExportMap is Export for a value that must be a map whose keys are known and not secret.
func ExportMap(v cty.Value) (resource.Value, map[string]program.Origin, *Failure) {
	exported, origins, problem := Export(v)
	switch {
	case !v.IsKnown():
		problem = notKnown("the set of keys", v)
	case exported.Kind() != resource.KindMap:
		problem = Failf("expected a map, and got a %s", exported.Kind())
	case isSecret(v):
		problem = Failf("the keys here cannot be secret").WithHint("write the keys out, and take only their values from the secret")
	case problem == nil && len(origins) > 0:
		problem = RequireDecrypted(v)
	}
	return exported, origins, problem
}
