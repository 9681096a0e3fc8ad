package engine_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/valuetest"
	"github.com/codeinfra/codeinfra/engine"
	"github.com/codeinfra/codeinfra/engine/program/runtimes"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/engine/stepstatus"
)

// randomProgram returns a graph over some of six resources, in an order that
// changes from one program to the next, and the resources that it declares.
func randomProgram(random *rand.Rand, mayBeBad bool) (string, []string) {
	var names []string
	source := "name: test\nproviders:\n  cloud: {source: test/cloud}\nresources:\n"
	order := []int{0, 1, 2, 3, 4, 5}
	if random.IntN(3) == 0 {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	for _, n := range order {
		if len(names) > 0 && random.IntN(6) == 0 {
			continue
		}
		name, parent, value, outcome, options := fmt.Sprint("r", n), "none", valuetest.Pick(random, "a", "b"), "good", ""
		if len(names) > 0 {
			parent = valuetest.Pick(random, parent, "${"+names[0]+".id}", "${"+valuetest.Pick(random, names...)+".id}")
			value = valuetest.Pick(random, value, "${"+valuetest.Pick(random, names...)+".result}")
			options = valuetest.Pick(random, "", "", "", "dependsOn: ["+names[0]+"], ")
		}
		if mayBeBad && random.IntN(4) == 0 {
			outcome = "bad"
		}
		options += valuetest.Pick(random, "", "deleteBeforeReplace: true", "deleteBeforeReplace: true", "deleteBeforeReplace: false")
		source += fmt.Sprintf(
			"  %s:\n    type: cloud_thing\n"+
				"    properties: {label: %[1]s, zone: %s, parent: %q, value: %q, outcome: %s}\n    options: {%s}\n",
			name, valuetest.Pick(random, "x", "x", "x", "y"), parent, value, outcome, options)
		names = append(names, name)
	}
	return source, names
}

// inComponents turns a random program into a component, and returns a program that calls it for some keys, with the labels of its
// objects. The call is at one of three addresses, and has moves from the others. A resource outside feeds it, and another uses it.
func (w *world) inComponents(random *rand.Rand, source string, names []string) (string, []string) {
	header, graph, _ := strings.Cut(source, "resources:\n")
	graph = strings.ReplaceAll(graph, `parent: "none"`, `parent: "${config.parent}"`)
	graph = regexp.MustCompile(`label: (\w+)`).ReplaceAllString(graph, "label: '$${config.key}$1'")
	graph = "config: {key: {}, parent: {}}\noutputs: {id: '${" + names[0] + ".id}'}\nresources:\n" + graph
	keys := valuetest.Pick(random, []string{"a"}, []string{"b"}, []string{"a", "b"}, []string{"a", "b"})
	call := "{component: %s, forEach: [" + strings.Join(keys, ", ") + "], properties: {key: '${each.key}', parent: '${%s}'}}\n"
	writeComponent(w.T, w.dir, "graph", graph)
	writeComponent(w.T, w.dir, "outer",
		"config: {parent: {}}\noutputs: {all: '${inner}'}\nresources:\n  inner: "+fmt.Sprintf(call, "../graph", "config.parent"))
	w.history += "--- the component\n" + graph

	addresses := []string{"module.m", "module.n", "module.o.module.inner"}
	at := valuetest.Pick(random, addresses...)
	key, instances := at[len("module."):][:1], "o.all"
	if key == "o" {
		call = "{component: ./outer, properties: {parent: '${seed.id}'}}\n"
	} else {
		call, instances = fmt.Sprintf(call, "./graph", "seed.id"), key
	}
	const thing = "  %s:\n    type: cloud_thing\n    properties: {label: %[1]s, zone: %s, parent: %q, value: a, outcome: good}\n" +
		"    options: {}\n"
	source = header + "resources:\n  " + key + ": " + call + fmt.Sprintf(thing, "seed", valuetest.Pick(random, "x", "x", "y"), "none") +
		fmt.Sprintf(thing, "user", "x", "${values("+instances+")[0].id}") + "moved:\n"
	for _, from := range slices.DeleteFunc(addresses, func(address string) bool { return address == at }) {
		source += "- {from: " + from + ", to: " + at + "}\n"
	}
	labels := []string{"seed", "user"}
	for _, key := range keys {
		for _, name := range names {
			labels = append(labels, key+name)
		}
	}
	return source, labels
}

// labelOf returns the label of the object at an address: its name, after the key of its component's instance.
func labelOf(address plan.Address) string {
	_, key, _ := strings.Cut(address.Module, `["`)
	return strings.TrimSuffix(key, `"]`) + address.Name
}

// arranged returns the program to deploy for a random one, and the labels of its objects.
func (w *world) arranged(random *rand.Rand, source string, names []string) (string, []string) {
	if w.hasComponents {
		return w.inComponents(random, source, names)
	}
	return source, names
}

func noBadValues(t *testing.T) []*pipeline.Pack {
	t.Helper()
	return packOf(t, `# METADATA
# title: No bad values
package test.p
deny contains "bad" if input.properties.value == "bad"`)
}

// packOf returns a mandatory pack with one policy.
func packOf(t *testing.T, policy string) []*pipeline.Pack {
	t.Helper()
	loaded, err := rego.Load(rego.Source{Info: analyzer.Info{Name: "test", Level: analyzer.Mandatory}, Modules: []rego.File{{
		Name: "p.rego", Text: policy,
	}}})
	if err != nil {
		t.Fatal(err)
	}
	pack, err := pipeline.NewPack(t.Context(), loaded, pipeline.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return []*pipeline.Pack{pack}
}

// world is a cloud and a stack's state, from one run to the next.
type world struct {
	*testing.T
	*cloud
	packs   []*pipeline.Pack
	dir     string
	history string
	// hasComponents means that each random program is deployed as a component.
	hasComponents bool
}

func newWorld(t *testing.T, packs []*pipeline.Pack) *world {
	t.Helper()
	empty := &cloud{Memory: state.NewMemory(&state.Snapshot{Project: "test", Stack: "dev"}), objects: map[string]resource.Value{}}
	return &world{T: t, cloud: empty, packs: packs, dir: t.TempDir()}
}

// deploy returns a nil outcome if the preview does not allow the change.
func (w *world) deploy(source string, mode plan.Mode, replace ...string) (*engine.Proposal, *engine.Outcome) {
	w.history += fmt.Sprintf("--- %s with the faults %v\n%s", mode, w.faults, source)
	if err := os.WriteFile(filepath.Join(w.dir, "Codeinfra.yaml"), []byte(source), 0o600); err != nil {
		w.Fatal(err)
	}
	loaded, err := runtimes.Load(context.Background(), w.dir, runtimes.Options{Stack: "dev"})
	if err != nil {
		w.Fatal(err, w.history)
	}
	e := &engine.Engine{Program: loaded, Packs: w.packs, Parallel: 3, Plugins: map[string]engine.Plugin{
		"cloud": {Source: "test/cloud", Start: func(context.Context) (provider.Provider, error) { return w.cloud, nil }},
	}}
	proposal := e.Preview(w.Context(), w.Snapshot(), engine.Request{Mode: mode, Replace: replace})
	if len(w.moments) > 0 {
		w.Fatal("a preview has changed something", w.history)
	}
	if !proposal.Allowed() {
		return proposal, nil
	}
	outcome := e.Apply(w.Context(), proposal, w.cloud)
	w.checkEveryCrash()
	return proposal, outcome
}

// checkEveryCrash recovers the state from each prefix of the journal, and requires that it tracks every object that existed then.
func (w *world) checkEveryCrash() {
	for _, m := range w.moments {
		recovered, err := w.Prefix(m.entries)
		if err == nil {
			err = recovered.Check()
		}
		if err != nil {
			w.Fatalf("after %d entries: %v\n%s", m.entries, err, w.history)
		}
		for id, object := range m.objects {
			if !isTracked(recovered, id) && !slices.ContainsFunc(recovered.InFlight, func(o state.Operation) bool {
				return o.Action == resource.Create && labelOf(o.Address) == text(object, "label")
			}) {
				w.Fatalf("after %d entries, %s is lost\n%s", m.entries, object, w.history)
			}
		}
	}
	w.moments = nil
}

func isTracked(snapshot *state.Snapshot, id string) bool {
	return slices.ContainsFunc(snapshot.Resources, func(r state.Resource) bool { return text(r.Value, "id") == id })
}

// resolveInFlight does what the user is told to do about operations in flight.
func (w *world) resolveInFlight(source string) {
	snapshot := w.Snapshot()
	for _, operation := range snapshot.InFlight {
		if operation.Action == resource.Create && w.Memory.Finish(operation, state.Change{}) != nil {
			w.Fatal("cannot settle", operation)
		}
	}
	for id := range w.objects {
		if !isTracked(snapshot, id) {
			delete(w.objects, id)
		}
	}
	if proposal, outcome := w.deploy(source, plan.ModeRefreshOnly); outcome == nil || outcome.Err != nil || len(w.Snapshot().InFlight) > 0 {
		w.Fatal("a refresh has not settled the state", proposal.Err, w.history)
	}
}

func (w *world) labels() []string {
	var labels []string
	for _, object := range w.objects {
		labels = append(labels, text(object, "label"))
	}
	slices.Sort(labels)
	return labels
}

// round deploys a random program, and returns how that went.
func (w *world) round(random *rand.Rand) string {
	source, names := randomProgram(random, true)
	w.faults = map[string]string{}
	for range random.IntN(2) * 4 {
		call := valuetest.Pick(random, "create ", "update ", "delete ") + valuetest.Pick(random, names...)
		w.faults[call] = valuetest.Pick(random, "refuses", "fails late", "is silent")
	}
	source, names = w.arranged(random, source, names)
	before := w.labels()
	proposal, outcome := w.deploy(source, plan.ModeNormal)
	switch {
	case proposal.Err != nil || outcome != nil && outcome.Err != nil && len(w.faults) == 0:
		w.Fatal(proposal.Err, outcome, w.history)
	case outcome == nil:
		return "blocked"
	case outcome.Err != nil:
		w.resolveInFlight(source)
		return "failed"
	case !outcome.Result.Refused():
		return "done"
	}
	for _, label := range before {
		if slices.Contains(names, label) && !slices.Contains(w.labels(), label) {
			w.Fatalf("a refusal has cost %s\n%s", label, w.history)
		}
	}
	return "refused"
}

// TestNothingIsEverLost deploys random programs one after another, with providers
// that fail and values that turn bad during the apply, and crashes at every journal position.
func TestNothingIsEverLost(t *testing.T) { checkNothingIsLost(t, 80, false) }

// TestNothingIsEverLostInComponents also moves the objects, and adds and removes instances of their component.
func TestNothingIsEverLostInComponents(t *testing.T) { checkNothingIsLost(t, 16, true) }

func checkNothingIsLost(t *testing.T, seeds int, hasComponents bool) {
	t.Helper()
	packs, seen := noBadValues(t), map[string]int{}
	if testing.Short() {
		seeds /= 4
	}
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 7))
		w := newWorld(t, packs)
		w.history, w.hasComponents = fmt.Sprintln("seed", seed), hasComponents
		for range 4 {
			seen[w.round(random)]++
		}
		if slices.ContainsFunc(w.given, func(config resource.Value) bool { return text(config, "value") == "bad" }) {
			t.Fatal("a bad value has reached the provider", w.history)
		}

		// Whatever has happened, a sound program converges, and a destroy leaves nothing.
		w.faults = nil
		source, names := randomProgram(random, false)
		// Deleting first would be refused wherever the policy waits for a dependant's value.
		options := regexp.MustCompile(`(    options: \{(?:.*, )?).*`)
		const createFirst = "${1}deleteBeforeReplace: false}"
		source, names = w.arranged(random, options.ReplaceAllString(source, createFirst), names)
		source = options.ReplaceAllString(source, createFirst)
		if _, outcome := w.deploy(source, plan.ModeNormal); outcome == nil || outcome.Err != nil || outcome.Result.Refused() {
			t.Fatal("a sound program does not deploy", outcome, w.history)
		}
		again, _ := w.deploy(source, plan.ModeNormal)
		slices.Sort(names)
		changes := slices.ContainsFunc(again.Plan.Steps, func(s *plan.Step) bool { return s.Action != resource.NoOp })
		if !slices.Equal(w.labels(), names) || changes {
			t.Fatal("it has not converged:", w.labels(), w.history)
		}
		if w.deploy(source, plan.ModeDestroy); len(w.objects)+len(w.Snapshot().Resources) > 0 {
			t.Fatal("a destroy has left", w.labels(), w.history)
		}
	}
	if t.Log(seen); min(seen["done"], seen["failed"], seen["refused"]) < seeds/4 {
		t.Errorf("too few runs of some kind: %v", seen)
	}
}

func TestAReplaceThatGivesBackTheSameObjectKeepsIt(t *testing.T) {
	const source = `name: test
providers: {cloud: {source: test/cloud}}
resources: {a: {type: cloud_thing, properties: {label: a}, options: {deleteBeforeReplace: false}}}`
	w := newWorld(t, noBadValues(t))
	w.faults = map[string]string{"create a": "reuses its id"}
	w.deploy(source, plan.ModeNormal)
	_, outcome := w.deploy(source, plan.ModeNormal, "a")
	if outcome.Statuses[outcome.Plan.Steps[0]] != stepstatus.Done || len(w.given) != 2 || len(w.objects) != 1 {
		t.Errorf("after %d creates, %q exist", len(w.given), w.labels())
	}
}
