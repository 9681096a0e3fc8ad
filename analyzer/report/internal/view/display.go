package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/words"
)

// Display says how much of a report the formats for people show. No choice hides an error, a finding that blocks or a mandatory
// verdict that is undecided, and none folds the first two.
type Display struct {
	// Verbose shows in full what would be folded.
	Verbose bool
	// OnlyBlocking hides every finding that can be hidden.
	OnlyBlocking bool
	// MinSeverity, if it is set, hides the less severe of those.
	MinSeverity analyzer.Severity
	// Width is the number of columns of the terminal, or 0 if the output goes elsewhere.
	Width int
}

// fewFindings is how many findings are read at a glance, so that folding them would save nothing.
const fewFindings = 10

// Group is the findings that are shown of one section.
type Group struct {
	Section
	Findings []*report.Finding
	// Folded means that the findings are shown as ByPolicy gives them, and not in full.
	Folded bool
}

// Groups returns a group for each of Sections, and the number of findings that are hidden. A group that does not stop the run is
// folded if it and the more urgent ones have more than a few findings.
func (d Display) Groups(findings []report.Finding) (groups []Group, hidden int) {
	groups = make([]Group, len(Sections))
	for i, f := range findings {
		if d.hides(f) {
			hidden++
		} else {
			group := &groups[SectionOf(f)]
			group.Findings = append(group.Findings, &findings[i])
		}
	}
	shown := 0
	for i := range groups {
		group := &groups[i]
		shown += len(group.Findings)
		group.Section = Sections[i]
		group.Folded = !d.Verbose && shown > fewFindings && len(group.Findings) > 0 && !stopsRun(*group.Findings[0])
	}
	return groups, hidden
}

func (d Display) hides(f report.Finding) bool {
	return !isUrgent(f) && (d.OnlyBlocking || CompareSeverities(f.Severity, d.MinSeverity) > 0)
}

func isUrgent(f report.Finding) bool { return stopsRun(f) || f.MayBlockLater() }

// Urgent reports whether the group has findings that stop the run, or that may block later.
func (g Group) Urgent() bool { return len(g.Findings) > 0 && isUrgent(*g.Findings[0]) }

// CompareSeverities orders severities, the most severe first and the empty one last.
func CompareSeverities(a, b analyzer.Severity) int {
	return cmp.Compare(slices.Index(analyzer.Severities(), b), slices.Index(analyzer.Severities(), a))
}

// Omissions says what Groups folded or hid, and how to see it. It is empty if everything is shown in full.
func (d Display) Omissions(groups []Group, hidden int) string {
	var sentences []string
	if slices.ContainsFunc(groups, func(g Group) bool { return g.Folded }) {
		sentences = append(sentences, "--verbose shows the folded findings in full.")
	}
	if hidden > 0 {
		flag := "--min-severity " + string(d.MinSeverity)
		if d.OnlyBlocking {
			flag = "--only-blocking"
		}
		sentences = append(sentences, fmt.Sprintf("%s hides %s.", flag, words.Plural(hidden, "finding")))
	}
	return strings.Join(sentences, " ")
}

// Fold stands for the findings of one policy.
type Fold struct {
	// Rule is the policy's name as "pack/policy".
	Rule     string
	Severity analyzer.Severity
	// Count says how many findings there are, and how many of them are not plain fails: "3", "2 waived" or "5, 1 undecided".
	Count string
	// Subjects name each resource once, with those first on which the change introduces a finding. A finding on the whole stack is
	// named by its message. They are the user's text.
	Subjects []string
}

// ByPolicy folds the findings of a group of the report r, with the most severe policy first.
func (g Group) ByPolicy(r *report.Report) []Fold {
	samePolicy := func(a, b *report.Finding) int {
		return cmp.Or(CompareSeverities(a.Severity, b.Severity), cmp.Compare(a.Pack, b.Pack), cmp.Compare(a.Policy, b.Policy))
	}
	rest := slices.Clone(g.Findings)
	slices.SortStableFunc(rest, samePolicy)
	var folds []Fold
	for len(rest) > 0 {
		n := 1
		for n < len(rest) && samePolicy(rest[0], rest[n]) == 0 {
			n++
		}
		folds, rest = append(folds, fold(rest[:n], r.Summary.Existing > 0)), rest[n:]
	}
	return folds
}

// fold makes one Fold of findings. hasPast says that the report has existing findings, from which the new ones must stand out.
func fold(findings []*report.Finding, hasPast bool) Fold {
	first := findings[0]
	folded := Fold{Rule: first.PolicyID(), Severity: first.Severity, Count: fmt.Sprint(len(findings))}
	introduced := slices.DeleteFunc(slices.Clone(findings), func(f *report.Finding) bool { return f.Origin == report.Existing })
	statuses := map[pipeline.Status]int{}
	for _, f := range findings {
		statuses[f.Status]++
	}
	for _, status := range []pipeline.Status{pipeline.Undecided, pipeline.Remediated, pipeline.Waived} {
		switch n := statuses[status]; {
		case n == 0 || first.MayBlockLater(): // The heading of their section says that they are undecided.
		case n == len(findings):
			folded.Count += " " + string(status)
		default:
			folded.Count += fmt.Sprintf(", %d %s", n, status)
		}
	}
	if hasPast && len(introduced) > 0 && statuses[pipeline.Fail] > 0 {
		folded.Count += fmt.Sprintf(", %d introduced", len(introduced))
	}
	seen := map[string]bool{}
	for _, f := range slices.Concat(introduced, findings) {
		subject := InStack(cmp.Or(f.Address, f.Message), f.Stack)
		if !seen[subject] {
			seen[subject], folded.Subjects = true, append(folded.Subjects, subject)
		}
	}
	return folded
}

// InStack adds to a name the stack that it is in, if the report has several.
func InStack(name, stack string) string {
	if stack == "" {
		return name
	}
	return name + " in " + stack
}
