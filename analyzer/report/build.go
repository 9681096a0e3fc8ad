package report

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/finding"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/repository"
)

// Run is what Build makes a report of. Plan, Result and Sees are required.
type Run struct {
	Time    time.Time
	Input   Input
	Plan    *plan.Plan
	Packs   []*pipeline.Pack
	Result  *pipeline.Result
	Sources []Source
	Waivers *pipeline.Waivers
	// Fixed are the earlier violations that the change ends.
	Fixed []pipeline.Fixed
	// Frameworks may be zero, which stands for the built-in frameworks with none requested.
	Frameworks Frameworks
	// File is the path of the input, or "-" for standard input. If it is empty, findings get no place in the repository.
	File string
	// Sees reports whether any policy looks at a step.
	Sees func(*plan.Step) bool
	// Err is any error that the run met besides those of its policies. It may quote a secret.
	Err error
	// Deployment is set for a run of the engine, and Gate for a run of the gate.
	Deployment *Deployment
	Gate       *GateRun
	// Status returns how a step ended. It is nil unless an apply has run.
	Status func(*plan.Step) string
}

// OfError returns the report of a run that could not finish.
func OfError(at time.Time, err error) *Report {
	return &Report{Version: schemaVersion, Result: Errored, Timestamp: at.UTC().Truncate(time.Second), Errors: builder{}.errors(err)}
}

// errors returns each of the errors that err joins, masked.
func (b builder) errors(err error) []Error {
	var all []Error
	for _, e := range diag.Split(err) {
		source := secret.Line{Text: e.Source}.Masked(b.Masker)
		all = append(all, Error{
			Code: e.Code, File: e.At.File, Line: e.At.Line, RepositoryPath: otherRepositoryPath(e.At),
			Message: b.errorText(e.Message), Hint: b.errorText(e.Hint), Source: source.Text,
		})
	}
	return all
}

// otherRepositoryPath returns Error.RepositoryPath for a line of a file that is named from the working folder.
func otherRepositoryPath(at diag.Position) string {
	if _, err := os.Stat(at.File); err != nil || at.Line == 0 {
		return ""
	}
	path, has := repository.Find(filepath.Dir(at.File)).Path(filepath.Base(at.File))
	if !has || path == filepath.ToSlash(at.File) {
		return ""
	}
	return path
}

// errorText masks the known secrets, and also any token that the error quotes from a flag, a file or a server.
func (b builder) errorText(text string) string {
	return secret.MaskWith(text, b.Masker, secret.NewTokenMasker(text))
}

// builder fills in a Report, and masks everything that comes from the input or from a policy.
type builder struct {
	finding.Namer
	// locator is nil if findings get no place in the repository.
	locator *locator
	// allCredentials returns a masker for the credentials of every step, including those that are ordinary words. It may be nil.
	allCredentials func() *secret.Masker
	// isSource means that the input is source, which has not been planned.
	isSource bool
}

func newBuilder(secrets []resource.Value) builder {
	return builder{Namer: finding.Namer{Masker: secret.NewMasker(secrets...)}}
}

// Build returns the report of a run that got as far as a plan.
func Build(run Run) *Report {
	b := newBuilder(finding.SecretsIn(run.Plan))
	b.isSource = run.Plan.Mode == plan.ModeSource
	b.allCredentials = sync.OnceValue(func() *secret.Masker { return finding.AllCredentials(run.Plan) })
	r := &Report{
		Version: schemaVersion, Result: Allowed, Timestamp: run.Time.UTC().Truncate(time.Second),
		Input: new(run.Input), Sources: run.Sources, // A pointer into run would keep the plan in memory.
	}
	if b.locator = newLocator(run); b.locator != nil {
		r.Input.RepositoryPath = b.locator.fallback
	}
	r.Input.Mode, r.Input.Incomplete = run.Plan.Mode, run.Plan.Incomplete
	if r.Deployment, r.Errors = run.Deployment, b.errors(run.Err); run.Err != nil || run.Result.HasErrors() {
		r.Result = Errored
	} else if run.Result.Blocked() {
		r.Result = Blocked
	}

	counts := map[*pipeline.Policy]*Counts{}
	count := func(policy *pipeline.Policy, status pipeline.Status, n int) {
		if counts[policy] == nil {
			counts[policy] = &Counts{}
		}
		counts[policy].add(status, n)
		r.Summary.add(status, n)
	}
	for policy, n := range run.Result.Passes {
		count(policy, pipeline.Pass, n)
	}
	total := 0
	for _, verdict := range run.Result.Verdicts {
		n := findingCount(verdict)
		count(verdict.Policy, verdict.Status, n)
		if total += n; verdict.Status == pipeline.Fail && verdict.Existing {
			r.Summary.Existing += n
		}
	}
	advice := run.Result.Advice()
	for _, pack := range run.Packs {
		r.Packs = append(r.Packs, b.pack(pack, counts, advice))
	}
	scoped := r.listControls(run.Frameworks, run.Packs, run.Result.Passes)
	r.Findings = slices.Grow(r.Findings, total)
	for _, verdict := range run.Result.Verdicts {
		start := len(r.Findings)
		r.Findings = b.appendFindings(r.Findings, verdict)
		scoped.mark(verdict, r.Findings[start:])
	}
	r.Summary.Introduced = r.Summary.Fail - r.Summary.Existing
	sortLarge(r.Findings, compareFindings)
	b.describeFixed(r, run.Fixed)
	b.describePlan(r, run)
	b.describeWaivers(r, run.Waivers)
	if run.Gate != nil {
		b.describeGate(r, run.Gate)
	}
	scoped.countPasses(run.Result.Passed)
	r.assessControls()
	return r
}

// describeFixed lists and counts the earlier violations that the change ends. It quotes no message: those are about values that
// the run's secrets may not include.
func (b builder) describeFixed(r *Report, fixed []pipeline.Fixed) {
	for _, f := range fixed {
		r.Summary.Fixed += f.Violations
		r.Fixed = append(r.Fixed,
			Fixed{Pack: f.Policy.Pack.Info.Name, Policy: f.Policy.Name, Address: b.Address(f.Step), Violations: f.Violations})
	}
	slices.SortFunc(r.Fixed, func(a, b Fixed) int {
		return cmp.Or(strings.Compare(a.Address, b.Address), strings.Compare(a.Pack, b.Pack), strings.Compare(a.Policy, b.Policy),
			a.Violations-b.Violations)
	})
}

// sortLarge is a stable sort for items that are costly to copy. It sorts their indexes, and then moves each item once.
func sortLarge[T any](items []T, compare func(a, b *T) int) {
	from := make([]int, len(items))
	for i := range from {
		from[i] = i
	}
	slices.SortFunc(from, func(i, j int) int { return cmp.Or(compare(&items[i], &items[j]), i-j) })
	for start := range from {
		first, i := items[start], start
		for from[i] != start {
			next := from[i]
			items[i], from[i], i = items[next], i, next
		}
		items[i], from[i] = first, i
	}
}

func compareFindings(a, b *Finding) int {
	if order := strings.Compare(a.Address, b.Address); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Deposed, b.Deposed), strings.Compare(a.Pack, b.Pack), strings.Compare(a.Policy, b.Policy),
		strings.Compare(a.Path, b.Path), strings.Compare(a.Message, b.Message))
}

// pack describes a pack, with the counts of each of its policies. advice replaces the Fix of some.
func (b builder) pack(pack *pipeline.Pack, counts map[*pipeline.Policy]*Counts, advice map[*pipeline.Policy]string) Pack {
	described := Pack{Name: pack.Info.Name, Version: pack.Info.Version, Runtime: pack.Plugin.Runtime, Digest: pack.Plugin.Digest}
	policies := pack.Policies
	if counts[pack.MissingModule] != nil {
		policies = append(slices.Clip(policies), pack.MissingModule)
	}
	described.Policies = slices.Grow(described.Policies, len(policies))
	for _, policy := range policies {
		p := Policy{
			Name: policy.Name, Title: policy.Title, Level: policy.Level, Severity: policy.Severity, OnUndecided: policy.Undecided,
			Controls: policy.Controls, Counts: *cmp.Or(counts[policy], &Counts{}),
		}
		if p.Counts != (Counts{}) {
			p.Description, p.Links, p.Fix = policy.Description, policy.Links, cmp.Or(advice[policy], policy.Fix)
		}
		if policy.Settings.Len() > 0 {
			p.Config = new(b.MaskValue(secret.MarkCredentials("", policy.Settings)))
		}
		described.Policies = append(described.Policies, p)
	}
	return described
}
