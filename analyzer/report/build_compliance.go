package report

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/framework"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
)

// Frameworks has the compliance frameworks that a run knows, and the ids of those that the user asked for.
type Frameworks struct {
	Catalog   framework.Catalog
	Requested []string
	// covered is nil unless Remember was called.
	covered func() []coveredFramework
}

// Remember makes the reports that are built with f find the policies of each control only once. All must be of these packs.
func (f *Frameworks) Remember(packs []*pipeline.Pack) {
	plain := Frameworks{Catalog: f.Catalog, Requested: f.Requested}
	f.covered = sync.OnceValue(func() []coveredFramework { return plain.cover(packs) })
}

// coveredFramework is a framework with the coverage of each of its controls.
type coveredFramework struct {
	defined  *framework.Framework
	controls []framework.Coverage
}

// cover returns the frameworks that are requested, or that the enabled policies could cover, by id.
func (f *Frameworks) cover(packs []*pipeline.Pack) (all []coveredFramework) {
	if f.covered != nil {
		return f.covered()
	}
	claims := framework.Claims{}
	for id, policy := range claimingPolicies(packs) {
		claims.Add(id, policy.Controls)
	}
	ids := slices.Concat(f.Requested, f.Catalog.Relevant(claims))
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		defined := f.Catalog.Get(id)
		all = append(all, coveredFramework{defined, f.Catalog.Cover(defined, claims)})
	}
	return all
}

// claimingPolicies returns the enabled policies that name a control, by id.
func claimingPolicies(packs []*pipeline.Pack) map[string]*pipeline.Policy {
	policies := map[string]*pipeline.Policy{}
	for _, pack := range packs {
		for _, policy := range pack.Policies {
			if policy.Enabled() && len(policy.Controls) > 0 {
				policies[policy.ID()] = policy
			}
		}
	}
	return policies
}

// listControls adds the frameworks with their controls, and counts the passes of the policies that count for a control as a whole.
// It returns the other policies, which count their own. assessControls must follow.
func (r *Report) listControls(known Frameworks, packs []*pipeline.Pack, passes map[*pipeline.Policy]int) scopedPolicies {
	policies, scoped := claimingPolicies(packs), scopedPolicies{}
	for _, covered := range known.cover(packs) {
		id := covered.defined.ID
		f, listed := newFramework(covered.defined, covered.controls, slices.Contains(known.Requested, id))
		for i, coverage := range listed {
			for _, name := range coverage.Policies {
				if policy := policies[name]; !scoped.add(policy, coverage, id, &f.Controls[i]) {
					f.Controls[i].Passes += passes[policy]
				}
			}
		}
		if len(f.Controls) > 0 {
			r.Compliance = append(r.Compliance, f)
		}
	}
	return scoped
}

// newFramework returns a framework with no results yet, and the coverage of each control that it lists.
func newFramework(defined *framework.Framework, all []framework.Coverage, requested bool) (f Framework, listed []framework.Coverage) {
	f = Framework{ID: defined.ID, Title: defined.Title, Version: defined.Version, Total: len(all), Requested: requested}
	for _, c := range all {
		if c.Manual {
			f.Manual++
		}
		if requested || len(c.Policies) > 0 {
			control := Control{ID: c.ID, Title: c.Title, Partial: c.Partial, Manual: c.Manual, Policies: c.Policies}
			f.Controls, listed = append(f.Controls, control), append(listed, c)
		}
	}
	return f, listed
}

// controls yields each control of each framework.
func (r *Report) controls() iter.Seq2[framework.Ref, *Control] {
	return func(yield func(framework.Ref, *Control) bool) {
		for _, f := range r.Compliance {
			for i := range f.Controls {
				if !yield(framework.Ref{Framework: f.ID, Control: f.Controls[i].ID}, &f.Controls[i]) {
					return
				}
			}
		}
	}
}

// assessControls derives each control's resources and status, and each framework's counts, from the findings and the controls'
// passes. It must run last, since it also reads the report's errors.
func (r *Report) assessControls() {
	if len(r.Compliance) == 0 {
		return
	}
	r.listControlResources()
	isIncomplete := func(in *Input) bool { return in == nil || in.Incomplete }
	incomplete := len(r.Errors) > 0 || len(r.Stacks) == 0 && isIncomplete(r.Input) ||
		slices.ContainsFunc(r.Stacks, func(s Stack) bool { return isIncomplete(s.Input) })
	for i := range r.Compliance {
		f := &r.Compliance[i]
		f.Total = max(f.Total, len(f.Controls))
		f.Incomplete, f.Counts = incomplete, ControlCounts{NotCovered: f.Total - len(f.Controls)}
		for j := range f.Controls {
			c := &f.Controls[j]
			c.Status = c.status()
			c.Manual = c.Manual && c.Status == ControlNotCovered
			*f.Counts.counter(c.Status)++
		}
		f.Manual = min(max(f.Manual, 0), f.Counts.NotCovered)
	}
}

// listControlResources gives each control the resources of the findings that are about it.
func (r *Report) listControlResources() {
	byPolicy, narrowed := map[string][]*Finding{}, map[framework.Ref]bool{}
	for i := range r.Findings {
		f := &r.Findings[i]
		policy := f.PolicyID()
		byPolicy[policy] = append(byPolicy[policy], f)
		for name, ids := range f.NotAbout {
			for _, id := range ids {
				narrowed[framework.Ref{Framework: name, Control: id}] = true
			}
		}
	}
	// Many controls have all the findings of the same policies, and share the work and the memory.
	shared := map[string][]ControlResource{}
	for ref, c := range r.controls() {
		if narrowed[ref] {
			c.Resources = resourcesOf(ref, c.Policies, byPolicy)
			continue
		}
		key := strings.Join(c.Policies, "\n")
		if _, done := shared[key]; !done {
			shared[key] = resourcesOf(ref, c.Policies, byPolicy)
		}
		c.Resources = shared[key]
	}
}

// worstFindingFirst lists the statuses of findings. The status at each index gives a control the status at that index of
// ControlStatuses.
var worstFindingFirst = []pipeline.Status{pipeline.Error, pipeline.Fail, pipeline.Undecided, pipeline.Waived, pipeline.Remediated}

// resourcesOf returns the resources on which a control's policies have findings about it. Each is listed once, with its worst
// status, and the worst come first.
func resourcesOf(control framework.Ref, policies []string, byPolicy map[string][]*Finding) (all []ControlResource) {
	for _, policy := range policies {
		for _, f := range byPolicy[policy] {
			if !slices.Contains(f.NotAbout[control.Framework], control.Control) {
				all = append(all, ControlResource{f.Stack, f.Address, f.Status})
			} else if slices.Contains(f.LeavesUndecided[control.Framework], control.Control) {
				all = append(all, ControlResource{f.Stack, f.Address, pipeline.Undecided})
			}
		}
	}
	slices.SortFunc(all, func(a, b ControlResource) int {
		if a.Status != b.Status {
			return cmp.Compare(slices.Index(worstFindingFirst, a.Status), slices.Index(worstFindingFirst, b.Status))
		}
		return cmp.Or(strings.Compare(a.Stack, b.Stack), strings.Compare(a.Address, b.Address))
	})
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(all, func(r ControlResource) bool {
		repeated := seen[[2]string{r.Stack, r.Address}]
		seen[[2]string{r.Stack, r.Address}] = true
		return repeated
	})
}

func (c Control) status() ControlStatus {
	switch {
	case len(c.Policies) == 0:
		return ControlNotCovered
	case len(c.Resources) > 0:
		return ControlStatuses()[slices.Index(worstFindingFirst, c.Resources[0].Status)]
	case c.Passes > 0:
		return ControlPassed
	default:
		return ControlNotApplicable
	}
}
