package plan

// Variant returns a copy of s with other planned values, for asking what a policy would say of them.
// Its links are still those of s.
func (s *Step) Variant(values Values) *Step {
	variant := *s
	variant.Values, variant.original = values, s.Original()
	return &variant
}

// Original returns the step of which s is a Variant, or else s.
func (s *Step) Original() *Step {
	if s.original != nil {
		return s.original
	}
	return s
}

// Only returns a plan with just the given steps, which are steps of p or variants of them. Its links are resolved in p.
// A link that leads to any other step is left out, and omitted is called with that step.
func (p *Plan) Only(steps []*Step, omitted func(*Step)) *Plan {
	v := &view{whole: p, shown: make(map[*Step]*Step, len(steps)), omitted: omitted}
	for _, step := range steps {
		v.shown[step.Original()] = step
	}
	return &Plan{Mode: p.Mode, Steps: steps, Variables: p.Variables, Incomplete: p.Incomplete, view: v}
}

// Unobserved returns the same plan as p, in which links are followed without calling the omitted function of Only.
func (p *Plan) Unobserved() *Plan {
	if p.view == nil {
		return p
	}
	return p.view.whole.Only(p.Steps, func(*Step) {})
}

// view restricts the links of a whole plan to some of its steps.
type view struct {
	whole *Plan
	// shown maps a step of the whole plan to the one that takes its place.
	shown   map[*Step]*Step
	omitted func(*Step)
}

// narrow replaces each linked step by the one that is shown for it, and drops the others.
func (v *view) narrow(links Links) Links {
	all := links.Steps
	links.Steps = nil
	for _, step := range all {
		if shown := v.shown[step]; shown != nil {
			links.Steps = append(links.Steps, shown)
		} else {
			v.omitted(step)
		}
	}
	return links
}
