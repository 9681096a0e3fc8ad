package pipeline

import (
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// notices returns what the packs have to say about a plan that has been checked.
func (p *Pipeline) notices(checked *plan.Plan) []plan.Notice {
	var notices []plan.Notice
	for _, pack := range p.packs {
		if pack.Info.Notices != nil {
			notices = append(notices, pack.Info.Notices(checked)...)
		}
	}
	return notices
}
