package view

import (
	"fmt"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Notes returns what a reader should know besides the findings: what the plan or the apply does, the notices, the drift and the
// resources to which no policy is specific.
func Notes(r *report.Report) []string {
	var notes []string
	if r.Deployment != nil && r.Deployment.Applied || r.Gate != nil && r.Gate.Started && len(r.Stacks) == 0 {
		notes = applySummary(r)
	} else if summary := changeSummary(r); summary != "" {
		notes = append(notes, "The plan: "+summary+".")
	}
	for _, notice := range r.Notices {
		notes = append(notes, notice.Message+codeSuffix(notice.Code))
	}
	if n := len(r.Drift); n > 0 && r.Deployment == nil {
		notes = append(notes, fmt.Sprintf("%s drifted since the last apply. The JSON report lists them.", words.Plural(n, "resource")))
	}
	if n := len(r.Unchecked); n == 1 {
		notes = append(notes, fmt.Sprintf("No policy is specific to %s, so at most general ones ran on it.", r.Unchecked[0]))
	} else if n > 1 {
		notes = append(notes, fmt.Sprintf(
			"No policy is specific to %s, such as %s, so at most general ones ran on them. The JSON report lists them.",
			words.Plural(n, "resource"), r.Unchecked[0]))
	}
	return notes
}

// changeSummary counts the planned changes, as in "2 to create, 1 to move".
func changeSummary(r *report.Report) string {
	counts := map[resource.Action]int{}
	for _, change := range r.Changes {
		counts[change.Action]++
	}
	var parts []string
	for _, action := range resource.Actions() {
		if n := counts[action]; n > 0 && action == resource.NoOp {
			parts = append(parts, fmt.Sprintf("%d to move", n))
		} else if n > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", n, action))
		}
	}
	return strings.Join(parts, ", ")
}

// statusTitles has a heading for each way in which a step can end other than "done".
var statusTitles = map[string]string{
	"refused": "Refused",
	"failed":  "Failed",
	"skipped": "Skipped",
	"unseen":  "Judged on the plan alone, with no provider call",
}

// applySummary counts the steps that were done, and names those that were not.
func applySummary(r *report.Report) []string {
	done, others := map[resource.Action]int{}, map[string][]string{}
	for _, change := range r.Changes {
		if change.Status == "done" {
			if done[change.Action]++; importsToo(change) {
				done[resource.Import]++
			}
		} else {
			others[change.Status] = append(others[change.Status], change.Address)
		}
	}
	var counts, notes []string
	for _, action := range resource.Actions() {
		if done[action] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", done[action], ActionLabels[action].Done))
		}
	}
	if len(counts) > 0 {
		notes = append(notes, "Done: "+strings.Join(counts, ", ")+".")
	}
	for _, status := range []string{"refused", "failed", "skipped", "unseen"} {
		if addresses := others[status]; len(addresses) > 0 {
			notes = append(notes, statusTitles[status]+": "+words.Abridge(addresses)+".")
		}
	}
	return notes
}
