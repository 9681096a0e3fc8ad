package plugin_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/plugin"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/sdk"
)

func policy(name string, analyze func(*sdk.Resource)) sdk.AnyPolicy {
	return sdk.Policy[sdk.NoConfig]{Name: name, Analyze: func(r *sdk.Resource, _ sdk.NoConfig) { analyze(r) }}
}

var misbehaving = sdk.Pack{Name: "own", Version: "0.1.0", Policies: []sdk.AnyPolicy{
	policy("denies", func(r *sdk.Resource) { r.Deny("no \xff") }),
	policy("panics", func(*sdk.Resource) { panic("oops") }),
	policy("hangs", func(*sdk.Resource) { select {} }),
	policy("exits", func(*sdk.Resource) { os.Exit(0) }),
	policy("crashes", func(r *sdk.Resource) {
		go panic("with " + r.Get("key").Text())
		select {}
	}),
	policy("prints", func(r *sdk.Resource) { fmt.Print("key: ", r.Get("key").Text()) }),
	sdk.Policy[sdk.NoConfig]{Name: "looks", Types: []string{"t"}, AnalyzeStack: func(r *sdk.Resource, _ sdk.NoConfig) {
		if r.Get("looks").Bool() {
			r.Referents("parent").Each(func(parent *sdk.Resource) { r.Deny("%s", parent.Name()) })
		}
	}},
	sdk.Policy[sdk.NoConfig]{Name: "all", AnalyzeAll: func(s *sdk.Stack, _ sdk.NoConfig) {
		s.Resources().Each(func(r *sdk.Resource) {
			r.Referents("parent").Each(func(parent *sdk.Resource) { r.Deny("%s", parent.Name()) })
		})
	}},
}}

// unresponsive never answers, and has no time limit of its own.
type unresponsive struct{ analyzer.Analyzer }

func (unresponsive) Analyze(context.Context, []analyzer.Request) ([]analyzer.Evaluation, error) {
	select {}
}

// TestMain lets the test binary be the pack.
func TestMain(m *testing.M) {
	switch os.Getenv("ROLE") {
	case "pack":
		sdk.Serve(misbehaving)
	case "unresponsive":
		panic(plugin.Serve(unresponsive{misbehaving.Analyzer()}))
	case "other":
		return
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func launch(t *testing.T, role string, log func(string)) plugin.Launch {
	t.Helper()
	t.Setenv("ROLE", role)
	self, err := os.Executable()
	must(t, err)
	return plugin.Launch{
		Manifest:    analyzer.Info{Name: "named"},
		Executable:  self,
		Digest:      "sha256:0",
		Environment: []string{"ROLE"},
		Log:         log,
	}
}

func start(t *testing.T, role, policy string, timeout time.Duration, log func(string)) analyzer.Analyzer {
	t.Helper()
	a, err := plugin.Start(t.Context(), launch(t, role, log))
	must(t, err)
	t.Cleanup(func() { must(t, a.Close()) })
	must(t, a.Configure(t.Context(), analyzer.Config{Policies: map[string]resource.Value{policy: {}}, Timeout: timeout}))
	return a
}

func step(name string, fields ...resource.Field) *plan.Step {
	return &plan.Step{
		Address: plan.Address{Type: "t", Name: name},
		Action:  resource.Create,
		Values:  plan.Fixed(resource.Null(), resource.Map(fields...)),
	}
}

func analyze(t *testing.T, a analyzer.Analyzer, policy string) string {
	t.Helper()
	key := resource.Field{Name: "key", Value: resource.String("first-line-of-it\nsecond-line-of-it").AsSecret()}
	evaluations, err := a.Analyze(t.Context(), []analyzer.Request{{Policy: policy, Step: step("a", key)}})
	return fmt.Sprint(evaluations, err)
}

func TestMisbehavingPacks(t *testing.T) {
	for _, c := range []struct {
		role, policy, want string
		timeout            time.Duration
	}{
		{"pack", "denies", "no \uFFFD", time.Minute},
		{"pack", "panics", "the policy panicked: oops", time.Minute},
		{"pack", "exits", "its process ended (exit status 0)", time.Minute},
		{"pack", "crashes", "its process ended (panic: with (sensitive))", time.Minute},
		{"pack", "hangs", "the policy timed out", time.Millisecond},
		{"unresponsive", "denies", "it hangs", time.Millisecond},
	} {
		if c.role == "unresponsive" && testing.Short() {
			continue // The host waits for several seconds.
		}
		a := start(t, c.role, c.policy, c.timeout, nil)
		for range 2 {
			if got := analyze(t, a, c.policy); !strings.Contains(got, c.want) {
				t.Errorf("%s %s: got %s", c.role, c.policy, got)
			}
		}
	}
}

func TestNotAPack(t *testing.T) {
	if _, err := plugin.Start(t.Context(), launch(t, "other", nil)); !strings.Contains(fmt.Sprint(err), "must call sdk.Serve") {
		t.Errorf("got %v", err)
	}
}

func TestOutputIsMasked(t *testing.T) {
	var lines []string
	a := start(t, "pack", "prints", time.Minute, func(line string) { lines = append(lines, line) })
	analyze(t, a, "prints")
	must(t, a.Close())
	info, err := a.GetAnalyzerInfo(t.Context())
	must(t, err)
	if !slices.Equal(lines, []string{"key: (sensitive)", "(sensitive)"}) || info.Name+info.Version != "named0.1.0" {
		t.Errorf("got %q from %s %s", lines, info.Name, info.Version)
	}
}

func TestLargeStack(t *testing.T) {
	const count = 5000
	stack, padding := &plan.Plan{}, resource.String(strings.Repeat("x", 1000))
	for i := range count {
		stack.Steps = append(stack.Steps, step(fmt.Sprint("r", i),
			resource.Field{Name: "id", Value: resource.String(fmt.Sprint("item-", i))},
			resource.Field{Name: "padding", Value: padding},
			resource.Field{Name: "parent", Value: resource.String(fmt.Sprint("item-", (i+1)%count))}))
	}
	var asked atomic.Int64
	stack.Watch(func(*plan.Step, plan.Links) { asked.Add(1) })
	evaluations, err := start(t, "pack", "all", time.Minute, nil).AnalyzeStack(t.Context(), stack, []analyzer.Request{{Policy: "all"}})
	must(t, err)
	if len(evaluations[0].Violations) != count || asked.Load() != count {
		t.Fatalf("%d violations after %d questions, and %v", len(evaluations[0].Violations), asked.Load(), evaluations[0].Err)
	}
	for i, v := range evaluations[0].Violations {
		if v.Step != stack.Steps[i] || v.Message != fmt.Sprint("r", (i+1)%count) {
			t.Fatalf("violation %d is %+v", i, v)
		}
	}
}

// The pack asks about later requests in advance. That must neither mix up their plans, nor count as following a link.
func TestEachRequestIsAnsweredFromItsOwnPlan(t *testing.T) {
	id := resource.String("the-parent")
	child := func(looks bool) *plan.Step {
		return step(fmt.Sprint(looks),
			resource.Field{Name: "looks", Value: resource.Bool(looks)}, resource.Field{Name: "parent", Value: id})
	}
	parent, looking, idle := step("parent", resource.Field{Name: "id", Value: id}), child(true), child(false)
	whole := &plan.Plan{Steps: []*plan.Step{parent, looking, idle}}
	a := start(t, "pack", "looks", time.Minute, nil)
	for _, isOld := range []bool{false, true} {
		if isOld {
			plugin.TreatAsOld(a)
		}
		var stacks []*plan.Plan
		var requests []analyzer.Request
		var got []string
		for i, shown := range [][]*plan.Step{{looking}, {idle}, {looking, parent}, {idle, parent}, {looking}} {
			stacks = append(stacks, whole.Only(shown, func(s *plan.Step) { got = append(got, fmt.Sprint(i, " misses ", s.Address.Name)) }))
			requests = append(requests, analyzer.Request{Policy: "looks", Step: shown[0]})
		}
		evaluations, err := a.(interface {
			AnalyzeEachStack(context.Context, []*plan.Plan, []analyzer.Request) ([]analyzer.Evaluation, error)
		}).AnalyzeEachStack(t.Context(), stacks, requests)
		must(t, err)
		for i, evaluation := range evaluations {
			must(t, evaluation.Err)
			for _, v := range evaluation.Violations {
				got = append(got, fmt.Sprint(i, " denies ", v.Message))
			}
		}
		if want := []string{"0 misses parent", "4 misses parent", "2 denies parent"}; !slices.Equal(got, want) {
			t.Errorf("old: %t: got %q", isOld, got)
		}
	}
}

func TestAttach(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	chosen := launch(t, "pack", nil)
	debugged := exec.Command(chosen.Executable, "--debug")
	out, err := debugged.StdoutPipe()
	must(t, err)
	must(t, debugged.Start())
	t.Cleanup(func() { _, _ = debugged.Process.Kill(), debugged.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	name, value, _ := strings.Cut(line, "=")
	t.Setenv(name, "other=elsewhere,"+value)
	socket, _ := plugin.DebugSocket("own")
	for range 2 { // it outlasts a run
		a, err := plugin.Attach(t.Context(), socket, chosen)
		must(t, err)
		must(t, a.Configure(t.Context(), analyzer.Config{Policies: map[string]resource.Value{"denies": {}}, Timeout: time.Nanosecond}))
		if got := analyze(t, a, "denies"); !strings.Contains(got, "no \uFFFD") {
			t.Errorf("got %s", got)
		}
		must(t, a.Close())
	}
}

// Where no signal comes on the host's death, this is what keeps a pack from being orphaned.
func TestPackEndsWithItsStandardInput(t *testing.T) {
	t.Chdir(t.TempDir()) // a socket's path must be short
	pack := exec.CommandContext(t.Context(), launch(t, "pack", nil).Executable)
	pack.Env = append(pack.Environ(), "CODEINFRA_ANALYZER_SOCKET=socket")
	host, err := pack.StdinPipe()
	must(t, err)
	must(t, pack.Start())
	must(t, host.Close())
	must(t, pack.Wait())
}
