package gating

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// report joins the reports of the units. Terragrunt's exit status can only make the result worse, since its rules may ignore any error.
func (r *terragruntRun) report() *report.Report {
	byFolder := r.reportsByFolder()
	skipped := r.accountForUnits(byFolder)
	var parts []*report.Report
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		parts = append(parts, byFolder[folder]...)
		for _, part := range byFolder[folder] {
			part.StackName = r.settings.stackName(folder)
		}
	}
	err := errors.Join(append(r.errs, r.failure(parts))...)
	if len(parts) == 0 {
		return report.OfError(r.request.Now, err)
	}
	whole := parts[0]
	if len(parts) > 1 || len(r.outcome.Units) > 1 {
		whole = r.join(parts)
	}
	if whole.StackName = ""; len(skipped) > 0 {
		message := "Terragrunt left out these units, because another had failed: " + strings.Join(skipped, ", ") + "."
		whole.Notices = append(whole.Notices, report.Notice{Code: "units-skipped", Message: message})
	}
	if err != nil {
		addError(whole, err)
	}
	return whole
}

func addError(to *report.Report, err error) {
	to.Result, to.Errors = report.Errored, append(to.Errors, report.OfError(to.Timestamp, err).Errors...)
}

// reportsByFolder returns the reports of each unit, without those that a retry has made void.
func (r *terragruntRun) reportsByFolder() map[string][]*report.Report {
	applies := map[string][]*unitApply{}
	for _, apply := range r.applies {
		all := applies[apply.Folder]
		kept := slices.DeleteFunc(all, func(earlier *unitApply) bool {
			return earlier.retryable && earlier.report.Result != report.Allowed && slices.Equal(earlier.Arguments, apply.Arguments)
		})
		if len(kept) < len(all) {
			apply.report.Notices = append(apply.report.Notices, report.Notice{
				Code: "retried", Message: "Terragrunt tried this unit again. The changes of the attempts that failed are not listed.",
			})
		}
		applies[apply.Folder] = append(kept, apply)
	}
	reports := map[string][]*report.Report{}
	for folder, kept := range applies {
		for _, apply := range kept {
			reports[folder] = append(reports[folder], apply.report)
		}
	}
	return reports
}

// accountForUnits adds an error for each unit of Terragrunt's report that the gate has not seen, or whose failure it has not caused.
// It returns the names of those that Terragrunt skipped.
func (r *terragruntRun) accountForUnits(byFolder map[string][]*report.Report) (skipped []string) {
	for i, folder := range r.command.Folders(r.outcome.Units, slices.Sorted(maps.Keys(byFolder))) {
		switch unit, own := r.outcome.Units[i], byFolder[folder]; {
		case unit.Skipped():
			skipped = append(skipped, r.settings.stackName(folder))
		case !unit.Ran():
		case len(own) == 0:
			problem := diag.Errorf(diag.Config, diag.Position{}, "%s ran this unit, and no apply of it reached the gate", r.program).
				WithHint("if its own errors do not say why, the tool may have run elsewhere, as in a container, and was not judged")
			byFolder[folder] = []*report.Report{report.OfError(r.request.Now, problem)}
		case unit.Failed() && allAllowed(own):
			addError(own[len(own)-1], fmt.Errorf("%s failed in this unit, though the apply did not; its own errors say why", r.program))
		}
	}
	slices.Sort(skipped)
	return skipped
}

func allAllowed(parts []*report.Report) bool {
	return !slices.ContainsFunc(parts, func(part *report.Report) bool { return part.Result != report.Allowed })
}

// failure returns what went wrong with Terragrunt as a whole, or nil.
func (r *terragruntRun) failure(parts []*report.Report) error {
	switch o := r.outcome; {
	case o.Interrupted:
		return fmt.Errorf("%s was interrupted", r.program)
	case o.Status != 0 && (allAllowed(parts) || o.UnitsErr != nil):
		return fmt.Errorf("%s failed with exit status %d; its own errors say why", r.program, o.Status)
	case o.UnitsErr != nil:
		return fmt.Errorf("cannot tell whether each unit that %s ran has passed the gate: %w", r.program, o.UnitsErr)
	case len(parts) == 0:
		return fmt.Errorf("%s has applied no unit, so nothing was judged", r.program)
	}
	return nil
}

// join makes one report of several, in which each has a name of its own.
func (r *terragruntRun) join(parts []*report.Report) *report.Report {
	gate, named := &report.Gate{Tool: r.program, ExitStatus: &r.outcome.Status}, map[string]int{}
	var first *report.Report
	for _, part := range parts {
		if named[part.StackName]++; named[part.StackName] > 1 {
			part.StackName = fmt.Sprintf("%s (%d)", part.StackName, named[part.StackName])
		}
		gate.Started = gate.Started || part.Gate != nil && part.Gate.Started
		switch {
		case len(part.Packs) == 0:
			part.Packs = nil
		case first == nil:
			first = part
		case !haveSamePolicies(first, part):
			part.Packs, part.Waivers, part.Findings = nil, nil, nil
			addError(part, errors.New("the packs or the waivers have changed during the run, so this unit was judged by other ones"))
		}
	}
	whole := report.Join(parts)
	whole.Gate = gate
	return whole
}

// haveSamePolicies reports whether report.Join can add up the counts of two reports.
func haveSamePolicies(a, b *report.Report) bool {
	return len(a.Waivers) == len(b.Waivers) &&
		slices.EqualFunc(a.Packs, b.Packs, func(a, b report.Pack) bool { return a.Name == b.Name && a.Digest == b.Digest })
}
