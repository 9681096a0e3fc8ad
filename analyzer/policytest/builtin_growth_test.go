package policytest

import (
	"cmp"
	"fmt"
	"net/netip"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/finding"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// superlinear has the cases that are known to grow faster than their input, as docs/performance.md explains. Each is "POLICY: GROWTH",
// and then ": CASE" unless it is so for any case.
var superlinear = []string{
	"network-acl-admin-ports: resources of aws_network_acl_rule",
	"security-group-admin-ports: lists at depth 0: a prefix list in an inline rule",
}

// TestBuiltinPoliciesGrowLinearly runs each case of the built-in policies at 2, 4 and 40 times its size. The first two say what one more
// element costs, and the last must not cost much more than that predicts.
func TestBuiltinPoliciesGrowLinearly(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every case of the built-in packs many times")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // Each collection goes over the compiled packs.
	tried, unmet := 0, slices.Clone(superlinear)
	for r, s := range builtinSuites(t) {
		for _, c := range s.cases {
			for how, costs := range costsOf(t, r, c) {
				if tried++; costs.areLinear() {
					continue
				}
				what := fmt.Sprintf("%s: %s: %s", cmp.Or(c.policy, c.policyOfFile), how, c.name)
				isThis := func(known string) bool { return strings.HasPrefix(what+":", known+":") }
				if unmet = slices.DeleteFunc(unmet, isThis); !slices.ContainsFunc(superlinear, isThis) {
					t.Errorf("%s: at 2, 4 and 40 times the size, %+v", what, costs)
				}
			}
		}
	}
	if len(unmet) > 0 || tried < 1000 {
		t.Errorf("%d ways to grow were tried, and these are linear after all: %q", tried, unmet)
	}
}

// costs is the work that a case takes at 2, 4 and 40 times its size. Steps are exact. Allocations vary a little, and show the work
// outside the evaluator; the first count of them includes preparing the policy.
type costs struct{ steps, allocations [3]int }

func (c costs) areLinear() bool {
	predicted := c.steps[1] + 18*max(c.steps[1]-c.steps[0], 0)
	return c.steps[2] <= predicted*5/4+100 && c.allocations[2] <= 13*c.allocations[1]+1000
}

// costsOf returns the costs of a case for each way in which it can grow, if the policy iterates over what grows.
func costsOf(t *testing.T, r *runner, c *testCase) map[string]costs {
	t.Helper()
	steps := c.others
	if c.subject != nil {
		steps = append([]*plan.Step{c.subject}, steps...)
	}
	growths, found := growthsOf(steps), map[string]costs{}
	if len(growths) == 0 {
		return nil
	}
	prepared, err := r.prepare(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	judge := func(steps []*plan.Step) (evaluated, allocations int) {
		grown := &plan.Plan{Mode: plan.ModeNormal, Steps: steps}
		if steps[0].Kind() != plan.KindResource {
			grown.Steps, grown.Declarations = nil, steps
		}
		var before, after runtime.MemStats
		evaluatedBefore := r.pack.(*rego.Pack).Steps()
		runtime.ReadMemStats(&before)
		result, err := prepared.pipeline.Check(t.Context(), grown)
		if err != nil {
			t.Fatal(err)
		}
		for _, verdict := range result.Verdicts {
			if report.FindingsOf(finding.Namer{}, verdict); verdict.Status == pipeline.Error {
				t.Errorf("%s, %s: %v", c.at, c.name, verdict.Err)
			}
		}
		runtime.ReadMemStats(&after)
		return r.pack.(*rego.Pack).Steps() - evaluatedBefore, int(after.Mallocs - before.Mallocs)
	}
	for how, grow := range growths {
		var measured costs
		for i, n := range []int{2, 4} {
			measured.steps[i], measured.allocations[i] = judge(grow(steps, n))
		}
		if measured.steps[1] > measured.steps[0] {
			measured.steps[2], measured.allocations[2] = judge(grow(steps, 40))
			found[how] = measured
		}
	}
	return found
}

// growth makes n of something that a case has one of. It returns the steps unchanged if they have nothing of its kind.
type growth func(steps []*plan.Step, n int) []*plan.Step

// growthsOf returns the ways in which the steps of a case can grow, by name. Each multiplies one level only, so that the input
// grows in line with n, and all of that level at once, so that the product of two lists shows.
func growthsOf(steps []*plan.Step) map[string]growth {
	found := map[string]growth{}
	add := func(name string, grow func(v resource.Value, n int) resource.Value) {
		grows := func(s *plan.Step) bool {
			return len(grow(s.Properties(), 2).String()) > len(grow(s.Properties(), 1).String())
		}
		if slices.ContainsFunc(steps, grows) {
			found[name] = func(steps []*plan.Step, n int) (grown []*plan.Step) {
				for _, step := range steps {
					grown = append(grown, withValues(step, func(v resource.Value) resource.Value { return grow(v, n) }))
				}
				return grown
			}
		}
	}
	for depth := range 4 {
		add(fmt.Sprint("lists at depth ", depth), func(v resource.Value, n int) resource.Value { return longerLists(v, depth, n) })
	}
	add("maps", func(v resource.Value, n int) resource.Value {
		return inChildren(v, func(attribute resource.Value) resource.Value { return largerMaps(attribute, n) })
	})
	for _, step := range steps {
		if len(steps) > 1 {
			found["resources of "+step.Address.Type] = moreOf(step.Address.Type)
		}
	}
	return found
}

func withValues(step *plan.Step, change func(resource.Value) resource.Value) *plan.Step {
	changed := *step
	changed.Values = plan.Fixed(change(step.Values.Prior()), change(step.Values.Planned()))
	return &changed
}

// inChildren changes each element or field of v. It looks through a string into the JSON that it holds.
func inChildren(v resource.Value, change func(resource.Value) resource.Value) resource.Value {
	return v.MapChildren(func(_ resource.Segment, child resource.Value) resource.Value {
		if text := child.Text(); strings.IndexAny(text, "{[") == 0 && !child.IsSecret() {
			if document, err := resource.ParseJSON([]byte(text)); err == nil {
				return resource.String(change(document).String())
			}
		}
		return change(child)
	})
}

// longerLists repeats the elements of each list that is inside depth others.
func longerLists(v resource.Value, depth, n int) resource.Value {
	if v.Kind() == resource.KindList {
		depth--
	}
	if depth >= 0 {
		return inChildren(v, func(child resource.Value) resource.Value { return longerLists(child, depth, n) })
	}
	var items []resource.Value
	for _, item := range v.Children() {
		for i := range n {
			items = append(items, variant(item, i))
		}
	}
	return resource.List(items...)
}

// largerMaps repeats, under new keys, the fields of each innermost map that is not an element of a list, as a block is.
func largerMaps(v resource.Value, n int) resource.Value {
	isFlat := v.Kind() == resource.KindMap
	for _, child := range v.Fields() {
		isFlat = isFlat && child.Kind() != resource.KindMap
	}
	if !isFlat {
		return inChildren(v, func(child resource.Value) resource.Value {
			if v.Kind() == resource.KindList {
				return inChildren(child, func(field resource.Value) resource.Value { return largerMaps(field, n) })
			}
			return largerMaps(child, n)
		})
	}
	var fields []resource.Field
	for name, child := range v.Fields() {
		fields = append(fields, resource.Field{Name: name, Value: child})
		for i := 1; i < n; i++ {
			fields = append(fields, resource.Field{Name: fmt.Sprint(name, "x", i), Value: variant(child, i)})
		}
	}
	return resource.Map(fields...)
}

// moreOf repeats the resources of one type.
func moreOf(name string) growth {
	return func(steps []*plan.Step, n int) []*plan.Step {
		grown := slices.Clone(steps)
		for i := 1; i < n; i++ {
			for _, step := range steps {
				if step.Address.Type == name {
					other := withValues(step, func(v resource.Value) resource.Value { return variant(v, i) })
					other.Address.Name += fmt.Sprint("_", i)
					grown = append(grown, other)
				}
			}
		}
		return grown
	}
}

// variant returns the i-th copy of a value. Rego caches a function's result by its arguments, so equal copies would hide their
// cost. Every map has a further field, and its own id and rank. Of strings, every other one stays, to keep the case's meaning.
func variant(v resource.Value, i int) resource.Value {
	_, notNetwork := netip.ParsePrefix(v.Text())
	switch {
	case i == 0 || v.IsSecret():
		return v
	case v.Kind() == resource.KindMap:
		fields := []resource.Field{{Name: "copy", Value: resource.String(fmt.Sprint(i))}}
		for name, field := range v.Fields() {
			if slices.Contains([]string{"priority", "rule_no", "rule_number"}, name) && field.Kind() == resource.KindNumber {
				field, _ = resource.ParseJSON(fmt.Appendf(nil, "1%s%02d", field, i)) // It is digits.
			}
			if name == "id" && field.Kind() == resource.KindString {
				field = resource.String(fmt.Sprint(field.Text(), i))
			}
			fields = append(fields, resource.Field{Name: name, Value: field})
		}
		return resource.Map(fields...)
	case i%2 == 0 || v.Kind() != resource.KindString:
		return v
	case notNetwork == nil:
		return resource.String(fmt.Sprintf("11.%d.%d.0/24", i/256, i%256))
	default:
		return resource.String(fmt.Sprint(v.Text(), i))
	}
}
