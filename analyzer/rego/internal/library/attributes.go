package library

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/marker"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// pendingRead returns the read that keeps a question about path from being answered.
func pendingRead(step *plan.Step, path resource.Path) analyzer.Read {
	at, pending := step.WhyUnsure(path)
	return analyzer.Read{Step: step, Path: at, Pending: pending}
}

// setKeys returns the set of the keys whose values are set in the map at path. It reads no value: where it is not known whether
// a key is set, the result gets an open marker.
func setKeys(markers *marker.Tracker, step *plan.Step, path resource.Path) *ast.Term {
	var keys []*ast.Term
	var unsure []analyzer.Read
	for _, match := range path.Expand(step.Around(path)) {
		if match.Value.IsUnknown() {
			unsure = append(unsure, pendingRead(step, match.Path))
		} else if plan.MayHaveOtherKeys(match) {
			unsure = append(unsure, analyzer.Read{Step: step, Path: match.Path, Pending: resource.Omitted().Pending()})
		}
		for name := range match.Value.Fields() {
			switch entry := match.Path.Append(resource.Key(name)); step.IsSet(entry) {
			case plan.Yes:
				keys = append(keys, ast.StringTerm(name))
			case plan.Unsure:
				unsure = append(unsure, pendingRead(step, entry))
			case plan.No:
			}
		}
	}
	if len(unsure) > 0 {
		keys = append(keys, markers.Issue(&marker.Marker{Reads: unsure, Open: true}))
	}
	return ast.SetTerm(keys...)
}
