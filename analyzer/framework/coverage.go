package framework

import "slices"

// Claims has, for each control, the policies that say they cover it.
type Claims map[Ref][]string

// Add records the `controls` of a policy's metadata, which are control ids by framework id.
func (c Claims) Add(policy string, controls map[string][]string) {
	for framework, ids := range controls {
		for _, id := range ids {
			c[Ref{framework, id}] = append(c[Ref{framework, id}], policy)
		}
	}
}

// of returns the policies that claim any of some controls, sorted.
func (c Claims) of(controls []Ref) (policies []string) {
	for _, ref := range controls {
		policies = append(policies, c[ref]...)
	}
	slices.Sort(policies)
	return slices.Compact(policies)
}

// Coverage is a control with the policies that count for it, sorted. Partial is also set if one of them counts only through a
// mapping to a partial control. Manual is cleared if there is a policy, so that a finding is never hidden.
type Coverage struct {
	Control
	Policies []string
	// Through has the control itself, and each control that its mappings lead to.
	Through []Ref
}

// Cover returns each of a framework's controls with its policies.
func (c Catalog) Cover(f *Framework, claims Claims) []Coverage {
	covered := make([]Coverage, len(f.Controls))
	for i, control := range f.Controls {
		start := Ref{f.ID, control.ID}
		through := c.reachable(start, true)
		policies := claims.of(through)
		control.Partial = control.Partial || len(policies) > len(claims.of(c.reachable(start, false)))
		control.Manual = control.Manual && len(policies) == 0
		covered[i] = Coverage{control, policies, through}
	}
	return covered
}

// reachable returns a control and each control that its mappings lead to. The mappings may form a cycle. Unless throughPartial is
// set, it leaves out partial controls and stops at them.
func (c Catalog) reachable(start Ref, throughPartial bool) (found []Ref) {
	seen := map[Ref]bool{}
	for queue := []Ref{start}; len(queue) > 0; queue = queue[1:] {
		ref := queue[0]
		if seen[ref] {
			continue
		}
		seen[ref] = true
		var control Control
		if f := c.Get(ref.Framework); f != nil && f.Control(ref.Control) != nil {
			control = *f.Control(ref.Control)
		}
		if throughPartial || !control.Partial {
			found, queue = append(found, ref), append(queue, control.CoveredBy...)
		}
	}
	return found
}

// Relevant returns the ids of the frameworks that the claims could cover, sorted. It leaves out the built-in ones unless a claim
// names one, so that they need not be parsed.
func (c Catalog) Relevant(claims Claims) []string {
	if len(claims) == 0 {
		return nil
	}
	for ref := range claims {
		if _, isBuiltin := builtins()[ref.Framework]; isBuiltin {
			return c.IDs()
		}
	}
	return slices.DeleteFunc(c.IDs(), func(id string) bool { return c.shipped[id] == nil })
}
