package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/framework"
	"github.com/codeinfra/codeinfra/analyzer/framework/scope"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// scopedPolicy sorts the verdicts of one policy among the controls that are about only some of them.
type scopedPolicy struct {
	scopes   []scope.Scope
	controls []scopedControl
	// unmet has, for each step with a verdict that is no pass, the scopes in which the step has not passed.
	unmet map[*plan.Step]scopeSet
	// listed caches controlsWith, so that findings share the maps.
	listed map[[2]scopeSet]ControlIDs
}

// scopeSet has a bit for each index of scopedPolicy.scopes.
type scopeSet uint64

// scopedControl is a control of the report, which is about the verdicts in any of its scopes.
type scopedControl struct {
	framework string
	control   *Control
	scopes    scopeSet
}

// scopedPolicies are by "pack/policy".
type scopedPolicies map[string]*scopedPolicy

// add records that a policy covers a control. It reports false, and records nothing, if the policy names a control without a
// scope that is this one or leads to it, since all of its verdicts then count.
func (all scopedPolicies) add(policy *pipeline.Policy, coverage framework.Coverage, frameworkID string, control *Control) bool {
	if policy.Scopes == nil {
		return false
	}
	named := slices.Sorted(maps.Keys(policy.Scopes))
	var set scopeSet
	for _, ref := range coverage.Through {
		if !slices.Contains(policy.Controls[ref.Framework], ref.Control) {
			continue
		}
		i := slices.Index(named, ref.Control)
		if i < 0 {
			return false
		}
		set |= 1 << i
	}
	p := all[policy.ID()]
	if p == nil {
		p = &scopedPolicy{unmet: map[*plan.Step]scopeSet{}, listed: map[[2]scopeSet]ControlIDs{}}
		for _, id := range named {
			p.scopes = append(p.scopes, policy.Scopes[id])
		}
		all[policy.ID()] = p
	}
	p.controls = append(p.controls, scopedControl{frameworkID, control, set})
	return true
}

// mark says of each finding of a verdict which controls it is not about.
func (all scopedPolicies) mark(v pipeline.Verdict, findings []Finding) {
	if v.Policy.Scopes == nil || v.Step == nil {
		return
	}
	p, judged := all[v.Policy.ID()], v.AsJudged()
	if p == nil {
		return
	}
	ofResource := p.matching(func(s scope.Scope) bool { return s.HasResource(judged.Step) })
	for i := range findings {
		f, about := &findings[i], ofResource
		// What a secret says must not show in the controls.
		if i < len(judged.Violations) && v.Status != pipeline.Remediated && !strings.Contains(f.Message, resource.SecretText) {
			violation := scope.Violation{Step: judged.Step, Message: judged.Violations[i].Message, Path: judged.Violations[i].Path}
			about &= p.matching(func(s scope.Scope) bool { return s.HasViolation(violation) })
		}
		open := about
		if judged.MayHaveMoreViolations() {
			open, f.LeavesUndecided = ofResource, p.controlsWith(ofResource, about)
		}
		f.NotAbout = p.controlsWith(^scopeSet(0), about)
		p.unmet[judged.Step] |= open
	}
}

// countPasses gives each control a pass for each resource that it is about, and that has no finding which it is about.
func (all scopedPolicies) countPasses(passed map[*pipeline.Policy][]*plan.Step) {
	for policy, steps := range passed {
		if p := all[policy.ID()]; p != nil {
			for _, step := range steps {
				p.countPass(step, 0)
			}
		}
	}
	for _, p := range all {
		for step, unmet := range p.unmet {
			p.countPass(step, unmet)
		}
	}
}

func (p *scopedPolicy) countPass(step *plan.Step, unmet scopeSet) {
	ofResource := p.matching(func(s scope.Scope) bool { return s.HasResource(step) })
	for _, c := range p.controls {
		if c.scopes&ofResource != 0 && c.scopes&unmet == 0 {
			c.control.Passes++
		}
	}
}

func (p *scopedPolicy) matching(test func(scope.Scope) bool) (set scopeSet) {
	for i, s := range p.scopes {
		if test(s) {
			set |= 1 << i
		}
	}
	return set
}

// controlsWith returns the controls that have one of some scopes and none of some others, or nil if there are none.
func (p *scopedPolicy) controlsWith(some, none scopeSet) ControlIDs {
	ids, cached := p.listed[[2]scopeSet{some, none}]
	if cached {
		return ids
	}
	for _, c := range p.controls {
		if c.scopes&some != 0 && c.scopes&none == 0 {
			if ids == nil {
				ids = ControlIDs{}
			}
			ids[c.framework] = append(ids[c.framework], c.control.ID)
		}
	}
	p.listed[[2]scopeSet{some, none}] = ids
	return ids
}
