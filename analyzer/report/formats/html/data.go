package html

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/printer"
)

// pageData is the JSON that script/data.js reads. The two are always in the same file, so it needs no version. A name that the script
// must match with one in the markup is made printable, as it is there.
type pageData struct {
	Findings   []pageFinding         `json:"findings"`
	Policies   map[string]pagePolicy `json:"policies"`
	Frameworks []pageFramework       `json:"frameworks"`
	// FrameworkTitles are by id. They include the frameworks whose controls the page does not list.
	FrameworkTitles map[string]string `json:"frameworkTitles"`
	Stacks          []string          `json:"stacks"`
	Tables          []pageTable       `json:"tables"`
}

// newPageData returns the data of a page that lists the controls of some frameworks.
func newPageData(r *report.Report, frameworks []report.Framework) pageData {
	data := pageData{
		Findings: pageFindings(r), Policies: pagePolicies(r), Frameworks: pageControls(frameworks), Tables: pageTables(r),
		FrameworkTitles: map[string]string{},
	}
	for _, f := range r.Compliance {
		data.FrameworkTitles[f.ID] = pageTitle(f)
	}
	for _, s := range r.Stacks {
		data.Stacks = append(data.Stacks, printer.Printable(s.Name))
	}
	return data
}

// pageFinding is a finding as the script shows it. Group is the heading of its section, and Place is "file:line".
type pageFinding struct {
	Stack    string            `json:"stack,omitempty"`
	Group    string            `json:"group"`
	Policy   string            `json:"policy"`
	Address  string            `json:"address"`
	Action   resource.Action   `json:"action,omitempty"`
	Status   pipeline.Status   `json:"status"`
	Blocks   bool              `json:"blocks,omitzero"`
	Origin   report.Origin     `json:"origin"`
	Level    analyzer.Level    `json:"level"`
	Severity analyzer.Severity `json:"severity"`
	Message  string            `json:"message"`
	Path     string            `json:"path,omitempty"`
	Value    string            `json:"value,omitempty"`
	WaitsFor []string          `json:"waitsFor,omitempty"`
	Place    string            `json:"place,omitempty"`
	Remarks  []string          `json:"remarks,omitempty"`
	// Line is the source before, in and after the offending span.
	Line            []string              `json:"line,omitempty"`
	Diff            []string              `json:"diff,omitempty"`
	Fingerprint     string                `json:"fingerprint"`
	Waiver          *report.WaiverDetails `json:"waiver,omitempty"`
	ExpiredWaiver   *report.WaiverDetails `json:"expiredWaiver,omitempty"`
	NotAbout        report.ControlIDs     `json:"notAbout,omitempty"`
	LeavesUndecided report.ControlIDs     `json:"leavesUndecided,omitempty"`

	// section is an index of view.Sections, for sorting.
	section int
}

// pagePolicy is what the details of a finding show of its policy. A policy without findings has only its Pack and Title.
type pagePolicy struct {
	Pack        string   `json:"pack"`
	Title       string   `json:"title"`
	Description string   `json:"description,omitempty"`
	Advice      string   `json:"advice,omitempty"`
	Links       []string `json:"links"`
	// Controls are those that the policy names, and those that it covers by a mapping.
	Controls report.ControlIDs `json:"controls,omitempty"`
}

// pageFramework always has the resources of its controls, which the JSON of a report.Framework may leave out.
type pageFramework struct {
	ID        string           `json:"id"`
	Title     string           `json:"title"`
	Requested bool             `json:"requested"`
	Controls  []report.Control `json:"controls"`
}

// pageFrameworks returns the frameworks that were asked for, or else those in which a control has verdicts.
func pageFrameworks(r *report.Report) []report.Framework {
	if requested := view.RequestedFrameworks(r); len(requested) > 0 {
		return requested
	}
	hasVerdicts := func(c report.Control) bool { return view.CompareStatuses(c.Status, report.ControlPassed) <= 0 }
	return slices.DeleteFunc(slices.Clone(r.Compliance), func(f report.Framework) bool {
		return !slices.ContainsFunc(f.Controls, hasVerdicts)
	})
}

func pageTitle(f report.Framework) string {
	return strings.TrimSpace(cmp.Or(f.Title, f.ID) + " " + f.Version)
}

func pageControls(frameworks []report.Framework) (shown []pageFramework) {
	for _, f := range frameworks {
		controls := slices.Clone(f.Controls)
		for i, c := range controls {
			controls[i].Status, controls[i].Partial = view.ShownStatus(c), c.Partial && !c.Manual
		}
		shown = append(shown, pageFramework{printer.Printable(f.ID), pageTitle(f), f.Requested, controls})
	}
	return shown
}

// pageFindings returns the findings of all stacks by section, so that what blocks comes first. Within a section, what the change
// introduces comes first, and then the most severe.
func pageFindings(r *report.Report) []pageFinding {
	all := make([]pageFinding, 0, len(r.Findings))
	for _, part := range r.Parts() {
		for _, f := range part.Findings {
			all = append(all, newFinding(part, f))
		}
	}
	origins := []report.Origin{report.Introduced, report.Existing}
	slices.SortStableFunc(all, func(a, b pageFinding) int {
		return cmp.Or(
			a.section-b.section,
			slices.Index(origins, a.Origin)-slices.Index(origins, b.Origin),
			view.CompareSeverities(a.Severity, b.Severity),
		)
	})
	return all
}

func newFinding(r *report.Report, f report.Finding) pageFinding {
	shown := pageFinding{
		Stack: printer.Printable(f.Stack), Policy: f.PolicyID(), Address: view.ObjectName(f.Address, f.Deposed),
		Action: f.Action, Status: f.Status, Blocks: f.Blocks, Origin: f.Origin, Level: f.Level, Severity: f.Severity,
		Message: f.Message, Path: f.Path, WaitsFor: f.WaitsFor, Diff: view.FixDiff(&f, pageDiff),
		Fingerprint: f.Fingerprint, Waiver: f.Waiver, ExpiredWaiver: f.ExpiredWaiver,
		NotAbout: f.NotAbout, LeavesUndecided: f.LeavesUndecided, section: view.SectionOf(f),
	}
	s := view.Sections[shown.section]
	shown.Group = strings.TrimSuffix(s.Title+": "+s.Remark, ": ")
	if f.Value != nil {
		shown.Value = f.Value.String()
	}
	if at := f.Location; at != nil {
		file := view.SourceFile(r, at)
		shown.Place, shown.Remarks = diag.Position{File: file, Line: at.Line}.String(), view.LocationRemarks(r, at)
		if text := strings.ReplaceAll(at.Text, "\t", " "); text != "" {
			shown.Line = []string{strings.TrimLeft(text[:at.Start], " "), text[at.Start:at.End], text[at.End:]}
		}
	}
	return shown
}

// pageDiff returns lines that start with "-" or "+". Unlike view.Diff, it keeps long values whole.
func pageDiff(edits []report.Edit) []string {
	var lines []string
	for _, edit := range edits {
		if !edit.Before.IsNull() {
			lines = append(lines, "- "+edit.Path+" = "+edit.Before.String())
		}
		if !edit.After.IsNull() {
			lines = append(lines, "+ "+edit.Path+" = "+edit.After.String())
		}
	}
	return lines
}

// pagePolicies returns the policies by "pack/policy".
func pagePolicies(r *report.Report) map[string]pagePolicy {
	hasFindings := map[string]bool{}
	for _, f := range r.Findings {
		hasFindings[f.PolicyID()] = true
	}
	policies := map[string]pagePolicy{}
	for _, pack := range r.Packs {
		for _, p := range pack.Policies {
			id, shown := pack.Name+"/"+p.Name, pagePolicy{Pack: pack.Name, Title: p.Title}
			if hasFindings[id] {
				shown.Description, shown.Advice, shown.Links, shown.Controls = p.Description, p.Fix, p.Links, controlsOf(r, id, p.Controls)
			}
			policies[id] = shown
		}
	}
	return policies
}

// controlsOf returns the controls that a policy covers. named are those in its metadata, which stand for a framework that the report
// lacks.
func controlsOf(r *report.Report, policy string, named report.ControlIDs) report.ControlIDs {
	covered := report.ControlIDs{}
	for _, f := range r.Compliance {
		for _, c := range f.Controls {
			if slices.Contains(c.Policies, policy) {
				covered[f.ID] = append(covered[f.ID], c.ID)
			}
		}
	}
	for framework, ids := range named {
		if covered[framework] == nil {
			covered[framework] = ids
		}
	}
	return covered
}
