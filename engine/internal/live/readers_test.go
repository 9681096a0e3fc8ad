package live

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
)

// counting counts the work of a pack: each evaluation, and each child of a subject.
type counting struct {
	analyzer.Analyzer
	children map[plan.Address]int
	work     atomic.Int64
}

func (c *counting) AnalyzeStack(ctx context.Context, stack *plan.Plan, requests []analyzer.Request) ([]analyzer.Evaluation, error) {
	for _, request := range requests {
		c.work.Add(int64(1 + c.children[request.Step.Address]))
	}
	return c.Analyzer.AnalyzeStack(ctx, stack, requests)
}

func stackPipeline(t *testing.T, rule string) (*pipeline.Pipeline, *counting) {
	t.Helper()
	loaded, err := rego.Load(rego.Source{Info: analyzer.Info{Name: "test", Level: analyzer.Mandatory}, Modules: []rego.File{{
		Name: "p.rego", Text: `# METADATA
# custom: {kind: stack, types: [item]}
package test.p
deny contains o.name if {
` + rule + "\n}",
	}}})
	if err != nil {
		t.Fatal(err)
	}
	counter := &counting{Analyzer: loaded}
	pack, err := pipeline.NewPack(t.Context(), counter, pipeline.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := pipeline.New(t.Context(), []*pipeline.Pack{pack}, pipeline.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p, counter
}

// tree is a first apply of items, each but the first of which has the id of an earlier one as its parent.
type tree struct {
	*Session
	latest  *Latest
	parents []int
}

type parentOrigin struct {
	plan.Configuration
	latest *Latest
	parent plan.Address
}

func (c parentOrigin) Origin(path resource.Path) plan.Origin {
	if path[0].Name() != "parent" {
		return plan.Origin{}
	}
	return plan.Origin{Certain: []plan.Source{{Step: c.latest.Get(c.parent), Attribute: "id"}}}
}

func itemAt(i int) plan.Address { return plan.Address{Type: "item", Name: fmt.Sprint("n", i)} }

// item returns a step whose parent is pending, or else has the given id. made is what the provider has filled in, or empty.
func (tr tree) item(i int, parent, value, made string) *plan.Step {
	if i == 0 {
		parent = ""
	}
	provided := `"id": null, "zone": null`
	if made != "" {
		provided = fmt.Sprintf(`"id": "id%d", "zone": %q`, i, made)
	}
	step := create("item", itemAt(i).Name, fmt.Sprintf(`{%s, "parent": %q, "value": %q, "public": null}`, provided, parent, value))
	step.Config = parentOrigin{latest: tr.latest, parent: itemAt(tr.parents[i])}
	return step
}

func startTree(t *testing.T, p *pipeline.Pipeline, parents []int, value func() string) tree {
	t.Helper()
	tr, proposed, links := tree{latest: &Latest{}, parents: parents}, &plan.Plan{}, NewLinks()
	for i := range parents {
		step := tr.item(i, "?", value(), "")
		// OpenTofu's plan marks a sensitive attribute even if it is null.
		step = step.WithPlanned(step.Properties().MapChildren(func(s resource.Segment, v resource.Value) resource.Value {
			if s.Name() == "public" {
				return v.AsSecret()
			}
			return v
		}))
		proposed.Steps = append(proposed.Steps, step)
		tr.latest.Put(proposed.Steps[i])
	}
	proposed.Watch(links.Note)
	if _, err := p.AnalyzeStack(t.Context(), proposed); err != nil {
		t.Fatal(err)
	}
	tr.Session = NewSession(p, proposed, tr.latest, links, nil)
	return tr
}

const (
	ofParent   = `some o in codeinfra.referents("parent"); `
	ofChildren = `some o in codeinfra.referrers("item", "parent"); `
)

func TestTheWorkOfAFirstApplyIsLinear(t *testing.T) {
	chain, fan := func(i int) int { return max(i-1, 0) }, func(int) int { return 0 }
	for _, c := range []struct {
		name, rule string
		parent     func(int) int
	}{
		{"a chain", ofParent + `o.properties.public`, chain},
		{"a chain whose pending values are read", ofParent + `o.properties.value == "bad"`, chain},
		{"a chain read from above", ofChildren + `o.properties.value == "bad"`, chain},
		{"children", ofChildren + `o.properties.public`, fan},
		{"children that look up", ofParent + `o.properties.value == "bad"`, fan},
	} {
		p, counter := stackPipeline(t, c.rule)
		work := func(n int) int64 {
			parents := make([]int, n)
			counter.children = map[plan.Address]int{}
			for i := range parents {
				if parents[i] = c.parent(i); c.rule[:len(ofChildren)] == ofChildren {
					counter.children[itemAt(parents[i])]++
				}
			}
			counter.work.Store(0)
			tr := startTree(t, p, parents, func() string { return "?" })
			for i, parent := range parents {
				if !admits(t, tr.Session, i, as(tr.item(i, fmt.Sprint("id", parent), "good", ""))) {
					t.Fatalf("%s: step %d was refused", c.name, i)
				}
				tr.Enter(i, tr.item(i, fmt.Sprint("id", parent), "good", "east"))
			}
			return counter.work.Load()
		}
		if small, large := work(30), work(120); large > 5*small {
			t.Errorf("%s: 30 resources take %d units of work, and 120 take %d", c.name, small, large)
		}
	}
}

// failures returns the number of violations of each resource, from an evaluation of all of them in a new plan.
func failures(t *testing.T, pack analyzer.Analyzer, steps []*plan.Step) map[plan.Address]int {
	t.Helper()
	var requests []analyzer.Request
	for _, step := range steps {
		requests = append(requests, analyzer.Request{Policy: "p", Step: step})
	}
	evaluations, err := pack.AnalyzeStack(t.Context(), &plan.Plan{Steps: slices.Clone(steps)}, requests)
	failed := map[plan.Address]int{}
	for i, evaluation := range evaluations {
		failed[steps[i].Address], err = len(evaluation.Violations), errors.Join(err, evaluation.Err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return failed
}

// arrivingValues returns the real values of an item. Now and then they are bad, or name another parent than the plan did.
func arrivingValues(random *rand.Rand, i, plannedParent int) (parent, value, zone string) {
	rarely := func(usual, rare string) string { return []string{usual, rare}[random.IntN(9)/8] }
	parent, value, zone = "id0", "good", "west"
	if i > 1 {
		zone = rarely("east", "west")
		parent = rarely(fmt.Sprint("id", plannedParent), "id1")
		value = valuetest.Pick(random, rarely("good", "!secret"), rarely("good", "bad"))
	}
	if parent == "id1" {
		value = valuetest.Pick(random, value, "bad")
	}
	return parent, value, zone
}

// addsNoFailure reports whether, by an evaluation of every resource, a step passes and adds no violation to another.
func (tr tree) addsNoFailure(t *testing.T, pack analyzer.Analyzer, i int, step *plan.Step) bool {
	t.Helper()
	steps := slices.Clone(tr.Plan().Steps)
	before := failures(t, pack, steps)
	defer tr.latest.Put(steps[i])
	steps[i] = step
	tr.latest.Put(step)
	after := failures(t, pack, steps)
	passes := after[step.Address] == 0
	for address, n := range after {
		passes = passes && n <= before[address]
	}
	return passes
}

func TestNoViolationIsMissedByEvaluatingLess(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes over a second")
	}
	random := rand.New(rand.NewPCG(18, 18))
	var settled int
	for _, rule := range []string{
		ofChildren + `o.properties.value == "bad"`,
		ofChildren + `o.properties.public`,
		ofChildren + `codeinfra.known_text_of(o, "value") == "bad"`,
		ofChildren + `codeinfra.is_secret_of(o, "value")`,
		ofChildren + `o.properties.zone == "west"; codeinfra.referrers("item", "parent")[_].properties.public`,
		ofChildren + `input.name == "n1"; o.name > "n5"`,
		ofChildren + `some other in codeinfra.referrers_of(o, "item", "parent"); other.properties.value == "bad"`,
	} {
		p, pack := stackPipeline(t, rule)
		refused := 0
		for range 3 {
			parents := make([]int, 22)
			for i := 2; i < len(parents); i++ {
				parents[i] = valuetest.Pick(random, 0, 0, 0, 0, 0, 1)
			}
			tr := startTree(t, p, parents, func() string { return "?" })
			for _, i := range append([]int{0, 1}, slices.DeleteFunc(random.Perm(len(parents)), func(i int) bool { return i < 2 })...) {
				parent, value, zone := arrivingValues(random, i, parents[i])
				step := tr.item(i, parent, value, "")
				if random.IntN(12) == 0 && i > 1 {
					step = step.WithPlanned(valuetest.Parse(fmt.Sprintf(`{"parent": %q, "public": true}`, parent)))
				}
				passes := tr.addsNoFailure(t, pack, i, step)
				if tr.stack.isSettled(itemAt(0)) {
					settled++
				}
				if admits(t, tr.Session, i, as(step)) != passes {
					t.Fatalf("%s: %s with %s should pass: %t", rule, step.Address, step.Properties(), passes)
				}
				if passes {
					tr.Enter(i, tr.item(i, parent, value, zone))
				} else {
					refused++
				}
			}
		}
		if refused == 0 {
			t.Errorf("%s: nothing was refused", rule)
		}
	}
	if settled < 20 {
		t.Errorf("the parent was settled for only %d steps", settled)
	}
}
