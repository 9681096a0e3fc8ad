package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
)

// change is an entry of resource_changes for a resource of the type thing; before and after are JSON.
func change(name, actions, before, after, more string) string {
	return fmt.Sprintf(`{"address": "thing.%[1]s", "mode": "managed", "type": "thing", "name": %[1]q, "provider_name": "x", %[5]s
		"change": {"actions": [%[2]s], "before": %[3]s, "after": %[4]s}}`, name, actions, before, after, more)
}

func planOf(t *testing.T, changes ...string) string {
	t.Helper()
	return write(t, t.TempDir(), "plan.json", `{"format_version": "1.2", "resource_changes": [`+strings.Join(changes, ",")+`]}`)
}

func origins(r *report.Report) (all []string) {
	for _, f := range r.Findings {
		all = append(all, fmt.Sprint(strings.TrimPrefix(f.Address, "thing."), " ", f.Path, " ", f.Origin, " ", f.Blocks))
	}
	return all
}

func TestFindingsAreIntroducedOrExisting(t *testing.T) {
	t.Parallel()
	pack := packOf(t, "", `deny contains {"message": "bad", "path": name} if {
	some name in ["a", "b"]
	startswith(object.get(input.properties, name, ""), "bad")
}`)
	const bad, good = `{"a": "bad"}`, `{"a": "good"}`
	secret := `{"a": "bad-%d"}, "before_sensitive": {"a": true}, "after_sensitive": {"a": true}`
	old := []string{
		change("same", `"no-op"`, bad, bad, ""),
		change("touched", `"update"`, bad, `{"a": "bad", "c": 1}`, ""),
		change("moved", `"update"`, bad, `{"a": "bad", "c": 1}`, `"previous_address": "thing.earlier",`),
		change("mended", `"update"`, bad, good, ""),
		change("gone", `"delete"`, bad, "null", ""),
	}
	r := judge(t, planOf(t, slices.Concat(old, []string{
		change("new", `"create"`, "null", bad, ""),
		change("spoilt", `"update"`, good, bad, ""),
		change("worse", `"update"`, bad, `{"a": "bad too"}`, ""),
		change("both", `"update"`, bad, `{"a": "bad", "b": "bad"}`, ""),
		change("replaced", `"delete", "create"`, bad, bad, ""),
		change("imported", `"no-op"`, bad, bad+`, "importing": {"id": "x"}`, ""),
		change("secret", `"update"`, `{"a": "bad-1"}`, fmt.Sprintf(secret, 2), ""),
		change("pending", `"update"`, bad, bad+`, "after_unknown": {"b": true}`, ""),
	})...), "--pack", pack, "--block", "introduced")
	expectLines(t, origins(r), lines(`
		same a existing false
		touched a existing false
		moved a existing false
		new a introduced true
		spoilt a introduced true
		worse a introduced true
		both a existing false
		both b introduced true
		replaced a existing false
		imported a introduced true
		secret a introduced true
		pending a existing false
		pending b introduced false`))
	if s := r.Summary; s.Introduced != 6 || s.Existing != 6 || s.Fixed != 2 {
		t.Errorf("the summary is %+v", s)
	}
	debt := planOf(t, old...)
	if judge(t, debt, "--pack", pack, "--block", "introduced").Result != report.Allowed || judge(t, debt, "--pack", pack).
		Result != report.Blocked {
		t.Error("old debt must block only without --block introduced")
	}
}

func TestRemovingACompanionIntroduces(t *testing.T) {
	t.Parallel()
	pack := packOf(t, "kind: stack, types: [thing]", `deny contains "alone" if {
	input.properties.needy
	count(codeinfra.referrers("thing", "owner")) == 0
}`)
	needy := func(name string) string {
		values := fmt.Sprintf(`{"id": %q, "needy": true}`, name)
		return change(name, `"no-op"`, values, values, "")
	}
	r := judge(t, planOf(t, needy("left"), needy("always"), needy("helped"),
		change("companion", `"delete"`, `{"owner": "left"}`, "null", ""),
		change("helper", `"create"`, "null", `{"owner": "helped"}`, "")), "--pack", pack, "--block", "introduced")
	expectLines(t, origins(r), []string{"left  introduced true", "always  existing false"})
	if r.Summary.Fixed != 1 {
		t.Errorf("the summary is %+v", r.Summary)
	}
}

func TestForgettingAnObjectFixesNothing(t *testing.T) {
	t.Parallel()
	pack := packOf(t, "types: [thing]", `deny contains "open" if input.properties.open`)
	r := judge(t, planOf(t,
		change("deleted", `"delete"`, `{"open": true}`, "null", ""),
		change("forgotten", `"forget"`, `{"open": true}`, "null", "")), "--pack", pack)
	if len(r.Fixed) != 1 || r.Fixed[0].Address != "thing.deleted" {
		t.Errorf("fixed are %+v", r.Fixed)
	}
}

func TestTheEngineCanTolerateOldDebt(t *testing.T) {
	s := newDemoStack(t)
	s.declare(`source: outcome: bad`, `old: value: "${source.result}"`)
	s.enforce("", `deny contains "never" if false`)
	s.expect("up", 0, "create source, create old")
	s.enforce("", noBadValue)
	s.declare(`source: outcome: bad`, `old: value: "${source.result}", size: 2`)
	s.expect("up", 1, "")
	s.expect("up --block introduced", 0, "update old")
	s.declare(`source: outcome: bad`, `old: value: "${source.result}", size: 2`, `other: outcome: bad`, `new: value: "${other.result}"`)
	s.expect("up --block introduced", 1, "create other")
}

func TestSeveralInputsStayApart(t *testing.T) {
	t.Parallel()
	plans := []string{shop("create.plan.json"), shop("change.plan.json"), shop("destroy.plan.json")}
	sources, names := []string{shop("v1"), shop("v2"), shop("v1")}, []string{"new", "next", "last"}
	waivers := write(t, t.TempDir(), "waivers.yaml",
		"waivers: [{policy: aws/rds-encrypted, address: '*', stack: next, reason: r, owner: o, expires: 2130-01-01}]")
	arguments := []string{"--waivers", waivers}
	for i := range plans {
		arguments = append(arguments, plans[i], "--source", sources[i], "--stack", names[i])
	}
	all := judge(t, arguments...)
	total := 0
	for i, part := range all.Parts() {
		alone := judge(t, plans[i], "--source", sources[i], "--stack", names[i], "--waivers", waivers)
		if part.StackName != names[i] || part.Summary != alone.Summary || part.Result != alone.Result || *part.Input != *alone.Input {
			t.Errorf("%s: %+v, and alone %+v", names[i], part.Summary, alone.Summary)
		}
		expectLines(t, verdicts(part), verdicts(alone))
		total += alone.Summary.Fail
	}
	if all.Result != report.Blocked || all.Summary.Fail != total || all.Waivers[0].State != "applied" || len(all.Notices) > 0 {
		t.Errorf("got %+v %+v %+v", all.Summary, all.Waivers, all.Notices)
	}

	// An input that cannot be read spoils the result, and the others are still judged.
	broken := invocation{}.check(t, plans[0], write(t, t.TempDir(), "plan.json", "{"))
	if broken.Result != report.Errored || broken.Stacks[0].Name != filepath.ToSlash(filepath.Dir(plans[0])) ||
		broken.Errors[0].Stack != broken.Stacks[1].Name || len(broken.Findings) == 0 {
		t.Errorf("got %+v", broken.Stacks)
	}
	for _, wrong := range [][]string{
		{plans[0], plans[0]}, {plans[0], plans[1], "--stack", "one"}, {plans[0], "--source", sources[0], "--source", sources[1]},
	} {
		if r := (invocation{}).check(t, wrong...); r.Result != report.Errored {
			t.Errorf("%q is %s", wrong, r.Result)
		}
	}
}

func TestASavedReportIsWrittenAgainAlike(t *testing.T) {
	t.Parallel()
	for _, plans := range [][]string{
		{shop("change.plan.json"), "--source", shop("v2")}, {shop("create.plan.json"), shop("destroy.plan.json")},
	} {
		in := invocation{dir: t.TempDir()}
		outputs := func(prefix string) (flags []string) {
			for _, format := range formats.Names() {
				flags = append(flags, "--output", fmt.Sprintf("%s=%s.%[1]s", format, prefix))
			}
			return flags
		}
		first := in.run(t, slices.Concat([]string{"policy", "check"}, plans, outputs("first"))...)
		again := in.run(t, append([]string{"policy", "report", "first.json"}, outputs("again")...)...)
		// Standard error is not compared, since a slow check reports its progress there.
		if again.status != first.status || again.stdout != first.stdout {
			t.Errorf("got %+v", again)
		}
		for _, format := range formats.Names() {
			if !slices.Equal(read(t, filepath.Join(in.dir, "first."+string(format))),
				read(t, filepath.Join(in.dir, "again."+string(format)))) {
				t.Errorf("the format %s differs", format)
			}
		}
	}
	saved := invocation{}.run(t, "policy", "check", shop("change.plan.json"), "--source", shop("v2"), "--format", "json").stdout
	for text, message := range map[string]string{
		string(read(t, shop("create.plan.json"))):                             "not a report",
		saved[:len(saved)/2]:                                                  "not a whole JSON",
		strings.Replace(saved, `"version": 1`, `"version": 2`, 1):             "newer codeinfra",
		strings.Replace(saved, `"blocked"`, `"allowed"`, 1):                   "contradicts",
		strings.Replace(saved, `"start": `, `"start": 900, "before": `, 1):    "outside its line",
		strings.ReplaceAll(saved, `"action": "forget"`, `"action": "Forget"`): "unknown action",
	} {
		if got := (invocation{stdin: []byte(text)}).run(t, "policy", "report", "-"); got.status != 2 ||
			!strings.Contains(got.stderr, message) {
			t.Errorf("expected %q: %d %s", message, got.status, got.stderr)
		}
	}
}
