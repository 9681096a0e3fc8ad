package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/packdiff"
)

// excusing returns the text of a waiver of packOf's policy.
func excusing(address, more string) string {
	return fmt.Sprintf("{policy: test/p, address: '%s', reason: known, owner: team, expires: 2104-01-01, %s}", address, more)
}

func (s *demoStack) enforceWith(custom, rules string, waivers ...string) {
	write(s.t, s.dir, "policyset.yaml", "packs: ["+packOf(s.t, custom, rules)+"]\nwaivers: ["+strings.Join(waivers, ", ")+"]")
}

func TestAPlanWithoutANameIsToldOfWaiversForNamedStacks(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rule, flag string
		result     report.Result
		told       bool
	}{
		{`deny contains "no"`, "--project=shop", report.Blocked, true},
		{`deny contains "no"`, "--stack=infra", report.Allowed, false},
		{`deny contains "no"`, "--stack=staging", report.Blocked, false},
		{`deny contains "no" if input.properties.size < 0`, "--project=shop", report.Allowed, false},
	} {
		in := invocation{dir: t.TempDir()}
		write(t, in.dir, "policyset.yaml",
			"packs: ["+packOf(t, "types: [aws_ebs_volume]", c.rule)+"]\nwaivers: ["+excusing("aws_ebs_volume.*", "stack: infra")+"]")
		if r := in.judge(t, shop("create.plan.json"), c.flag); r.Result != c.result || hasNotice(r, "stack-not-named") != c.told {
			t.Errorf("%s with %s is %s, with %v", c.rule, c.flag, r.Result, r.Notices)
		}
	}
}

func TestWaiveBindsToAFinding(t *testing.T) {
	t.Parallel()
	in := invocation{dir: t.TempDir()}
	large := packOf(t, "types: [aws_ebs_volume]", `deny contains {"message": "large", "path": "size"} if input.properties.size > 0`)
	set := write(t, in.dir, "policyset.yaml", "# Our packs\npacks: ["+large+"]\n")
	waive := func(status int, arguments ...string) {
		t.Helper()
		before := read(t, set)
		got := in.run(t, append([]string{
			"policy", "waive", "--reason", "it is: fine", "--owner", "storage", "--expires", "30d",
		}, arguments...)...)
		if got.status != status || bytes.Equal(before, read(t, set)) != (status != 0) {
			t.Fatalf("%q: %+v", arguments, got)
		}
	}
	waive(2, "q", "aws_ebs_volume.data")
	waive(2, "p", "aws_ebs_volume.data", "--owner", " ")
	waive(2, "p", "aws_ebs_volume.data", "--expires", "2020-01-01")
	waive(2, "p", "aws_ebs_volume.nothing", "--plan", shop("create.plan.json"))
	waive(0, "p", "aws_ebs_volume.*", "--plan", shop("create.plan.json"))
	if !bytes.HasPrefix(read(t, set), []byte("# Our packs")) {
		t.Errorf("the comment is lost:\n%s", read(t, set))
	}

	created := in.judge(t, shop("create.plan.json"))
	if created.Result != report.Allowed || created.Summary.Waived != 3 ||
		*created.Findings[0].Waiver != (report.WaiverDetails{Reason: "it is: fine", Owner: "storage", Expires: "2103-12-14"}) {
		t.Errorf("got %+v", created.Findings)
	}
	// The next plan makes one volume larger.
	changed := in.judge(t, shop("change.plan.json"))
	expectLines(t, verdicts(changed), lines("p aws_ebs_volume.data fail\np aws_ebs_volume.late waived\np aws_ebs_volume.scratch waived"))
	if !hasNotice(changed, "waiver-lapsed") || !hasNotice(in.judge(t, shop("destroy.plan.json")), "waiver-unused") {
		t.Errorf("got %v", changed.Notices)
	}
	in.env = []string{"SOURCE_DATE_EPOCH=4227120000"} // 2103-12-15
	if late := in.run(t, "policy", "check", shop("create.plan.json")); late.status != 1 ||
		!strings.Contains(late.stdout, "its waiver expired on 2103-12-14") {
		t.Errorf("a day later: %+v", late)
	}
}

func TestWaiveStartsAFile(t *testing.T) {
	t.Parallel()
	in, plan := invocation{dir: t.TempDir()}, shop("create.plan.json")
	before := in.judge(t, plan).Summary
	waive := []string{
		"policy", "waive", "ebs-volume-encrypted", "aws_ebs_volume.scratch", "--reason", "r", "--owner", "o", "--expires", "1d",
	}
	in.run(t, append(waive, "--list", "waivers.yaml")...)
	listed := in.judge(t, plan, "--waivers", "waivers.yaml").Summary
	in.run(t, waive...)
	before.Fail, before.Introduced, before.Waived = before.Fail-1, before.Introduced-1, 1
	if after := in.judge(t, plan).Summary; after != before || listed != before {
		t.Errorf("expected %+v, got %+v and %+v", before, after, listed)
	}
}

func TestAFaultyWaiverIsAnError(t *testing.T) {
	t.Parallel()
	pack := packOf(t, "", `deny contains "no"`)
	for waiver, message := range map[string]string{
		"{policy: test/p, address: a.b, owner: o, expires: 2104-01-01}":   "no reason",
		strings.Replace(excusing("*", ""), "2104-01-01", "01/02/2024", 1): "year first",
		strings.Replace(excusing("*", ""), "test/p", "test/q", 1):         `"q"`,
		excusing("*", "stack: ''"):                                        "stack is empty",
		excusing("*", "action: []"):                                       "action is empty",
		excusing("*", "action: destroy"):                                  "destroy",
		excusing("*", "verdict: fail"):                                    "undecided",
		excusing("*", "fingerprint: 12"):                                  "32 hexadecimal",
		excusing("*", "stak: dev"):                                        `"stack"`,
	} {
		set := write(t, t.TempDir(), "policyset.yaml", "packs: ["+pack+"]\nwaivers:\n  - "+waiver)
		got := invocation{}.run(t, "policy", "check", shop("create.plan.json"), "--policy-set", set)
		if got.status != 2 || !strings.Contains(got.stderr, message) || !strings.Contains(got.stderr, "policyset.yaml:3") {
			t.Errorf("%s: %d %s", waiver, got.status, got.stderr)
		}
	}
}

func TestWaiversInTheEngine(t *testing.T) {
	s := newDemoStack(t)
	fixing := noBadValue + "\n" + `remediate contains {"op": "add", "path": "/value", "value": "fixed"} if input.properties.value == "bad"`
	s.enforceWith("level: remediate", fixing, excusing("demo_item.excused", "project: test, stack: dev"))
	s.declare(`excused: value: bad`, `other: value: bad`)
	expectLines(t, verdicts(s.expect("up", 0, "create excused + create other")),
		lines("p demo_item.excused waived\np demo_item.other remediated"))
	if objects := s.objects(); objects["excused"].Value != "bad" || objects["other"].Value != "fixed" {
		t.Errorf("got %+v", objects)
	}
}

func TestAWaivedUndecidedVerdictCanStillRefuse(t *testing.T) {
	s := newDemoStack(t)
	program := func(zone, outcome string) {
		s.declare(`source: outcome: `+outcome, `middle: value: "${source.result}", zone: `+zone+` | options: {deleteBeforeReplace: true}`,
			`top: zone: "${middle.id}", value: "${middle.result}"`)
	}
	s.enforceWith("", noBadValue, excusing("*", "verdict: undecided"))
	program("x", "good")
	s.expect("up --undecided block", 0, "create source, create middle, create top")
	// The dependant would go first, and its value is not known until afterwards.
	program("y", "good")
	if r := s.expect("up", 1, ""); !hasNotice(r, "replace-refused") {
		t.Errorf("got %v", r.Notices)
	}
	s.enforceWith("", noBadValue, excusing("demo_item.top", ""))
	s.expect("up", 0, "delete top, delete middle, create middle, create top")
}

func TestDiffShowsWhatNewlyBlocks(t *testing.T) {
	t.Parallel()
	over := func(size int, wording string) string {
		return packOf(t, "types: [aws_ebs_volume]",
			fmt.Sprintf(`deny contains {"message": %q, "path": "size"} if input.properties.size > %d`, wording, size))
	}
	plans := []string{shop("create.plan.json"), shop("destroy.plan.json")}
	diff := func(status int, from, to string) (c packdiff.Comparison) {
		t.Helper()
		got := invocation{}.run(t, append([]string{"policy", "diff", "--format", "json", "--from", from, "--to", to}, plans...)...)
		if got.status != status {
			t.Fatalf("%+v", got)
		}
		if status != 2 {
			validate(t, "comparison", []byte(got.stdout))
			if err := json.Unmarshal([]byte(got.stdout), &c); err != nil {
				t.Fatal(err)
			}
		}
		return c
	}
	stricter := diff(1, over(10, "large"), over(9, "too large")).Plans
	if added := stricter[0].NewlyBlocking; len(added) != 1 || added[0].Address != "aws_ebs_volume.late" ||
		len(stricter[1].NewlyBlocking) > 0 {
		t.Errorf("got %+v", stricter)
	}
	if laxer := diff(0, over(9, "large"), over(10, "large")).Plans[0]; len(laxer.NoLongerBlocking) != 1 {
		t.Errorf("got %+v", laxer)
	}
	diff(2, over(9, "large"), packOf(t, "", `deny contains "x" if 1 / 0`))
}

func TestAnEarlierEpochRevivesNothing(t *testing.T) {
	t.Parallel()
	in := invocation{dir: t.TempDir(), env: []string{"SOURCE_DATE_EPOCH=315532800"}} // 1980, as in a Nix shell
	pack := packOf(t, "types: [aws_ebs_volume]", `deny contains "no"`)
	write(t, in.dir, "policyset.yaml", "packs: ["+pack+"]\nwaivers: ["+strings.Replace(excusing("*", ""), "2104", "2024", 1)+"]")
	if got := in.run(t, "policy", "check", shop("create.plan.json")); got.status != 1 ||
		!strings.Contains(got.stdout, "its waiver expired on 2024-01-01") {
		t.Errorf("got %+v", got)
	}
}
