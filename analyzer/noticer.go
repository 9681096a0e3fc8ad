package analyzer

import "github.com/codeinfra/codeinfra/analyzer/plan"

// Noticer is an Analyzer that has more to say of a check than its evaluations.
type Noticer interface {
	// Notices returns what a reader should know about the evaluations that AnalyzeStack has made on a plan.
	Notices(*plan.Plan) []plan.Notice
}
