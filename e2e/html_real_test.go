//go:build realtools

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

const findingsPerPage = 25

func TestRealHTML(t *testing.T) {
	t.Parallel()
	browser := startChromium(t)
	r := judge(t, shop("change.plan.json"), "--source", shop("v2"), "--framework", "aws-fsbp")
	for name, test := range map[string]func(tab, report.Report){
		"filters": htmlFilters, "keyboard": htmlKeyboard, "controls": htmlControls, "media": htmlMedia, "without script": htmlWithoutScript,
		"hostile text": htmlHostileText, "10000 findings": htmlLarge, "stacks and errors": htmlStacksAndErrors, "apply": htmlApply,
		"other inputs": htmlOtherInputs,
	} {
		t.Run(name, func(t *testing.T) { test(newTab(browser, t), *r) })
	}
	// A new tab costs more than most of these do, so they take turns in one.
	shared := newTab(browser, t)
	for _, test := range htmlReadingTests {
		t.Run(test.name, func(t *testing.T) { test.run(tab{t, shared.ctx}, *r) })
	}
}

func (b tab) expectShown(r report.Report, matches func(report.Finding) bool) {
	b.t.Helper()
	n := len(slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return !matches(f) }))
	if n == 0 || n == len(r.Findings) {
		b.t.Fatalf("a filter that leaves %d of %d findings tests nothing", n, len(r.Findings))
	}
	b.expect(`document.querySelector("#findings .shown").innerText.split(":")[0]`, fmt.Sprintf("%d of %d findings", n, len(r.Findings)))
	b.expectCount("#findings details", min(n, findingsPerPage))
}

func htmlFilters(b tab, r report.Report) {
	b.show(&r)
	b.click("[data-severity=high]")
	b.expectShown(r, func(f report.Finding) bool { return f.Severity == "high" })
	b.choose("#findings [name=origin]", "existing")
	b.expectShown(r, func(f report.Finding) bool { return f.Severity == "high" && f.Origin == report.Existing })
	b.click("[data-status=blocking]")
	b.expectShown(r, func(f report.Finding) bool { return f.Blocks })
	b.click("[data-origin=introduced]")
	b.expectShown(r, func(f report.Finding) bool { return f.Status == "fail" && f.Origin == report.Introduced })
	b.click("#findings .clear")
	b.choose("#findings [name=policy]", "aws/rds-not-public")
	b.expectShown(r, func(f report.Finding) bool { return f.Policy == "rds-not-public" })
	b.expectText("#findings details", "aws_db_instance.analytics", "publicly_accessible", "Fix", "+ publicly_accessible = false")
	b.expect(`document.querySelector("#findings mark").innerText`, "true")
	b.click("#findings .clear")
	b.click("#findings .expand")
	b.expectCount("#findings details[open]", findingsPerPage)
	b.expectText("#provenance", r.Input.Digest, r.Packs[0].Digest, "2103-11-14T22:13:20Z")
	b.expectText("#unchecked", r.Unchecked[0])
}

func htmlKeyboard(b tab, r report.Report) {
	b.show(&r)
	const focused = `[...document.querySelectorAll("#findings summary")].indexOf(document.activeElement)`
	b.write("/AWS_LB.WEB")
	b.expectShown(r, func(f report.Finding) bool { return f.Address == "aws_lb.web" })
	b.press(kb.ArrowDown)
	b.write("jjk")
	b.expect(focused, "1")
	b.expect("getComputedStyle(document.activeElement).outlineStyle", "solid")
	b.press(kb.Enter)
	b.expectText("#findings details[open]", "Fingerprint")
	b.write("/ jk")
	b.expectText("#findings .rows", "No finding matches")
	b.press(kb.Escape)
	b.write(strings.Repeat("j", findingsPerPage+1))
	b.expect(focused, "0")
	b.expectText("#findings .pager", "26–")
	b.press(kb.ArrowUp)
	b.expect(focused, fmt.Sprint(findingsPerPage-1))
}

func htmlControls(b tab, r report.Report) {
	b.show(&r)
	framework := r.Compliance[slices.IndexFunc(r.Compliance, func(f report.Framework) bool { return f.Requested })]
	b.expectCount("[data-framework]", 1)
	b.click("#by-framework rect[data-name=not-covered]")
	b.expectText("#controls", "does not show that an account complies", fmt.Sprint("of ", framework.Counts.NotCovered-framework.Manual))
	b.click("#by-framework rect[data-name=manual]")
	b.click("#controls summary")
	b.expectText("#controls details", "No plan can decide this control.")
	b.choose("#controls [name=status]", "failed")
	control := framework.Controls[slices.IndexFunc(framework.Controls, func(c report.Control) bool {
		return c.Status == report.ControlFailed
	})]
	b.click("#controls summary")
	b.expectText("#controls details", control.ID, control.Policies[0], control.Resources[0].Address)
	b.click(".control-findings")
	b.expectShown(r, func(f report.Finding) bool {
		return slices.Contains(control.Policies, f.Pack+"/"+f.Policy) && !slices.Contains(f.NotAbout[framework.ID], control.ID)
	})
}

func htmlMedia(b tab, r report.Report) {
	b.show(&r)
	const isDark = `parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128`
	b.expect(isDark, "false")
	dark := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, dark); err != nil {
		b.t.Fatal(err)
	}
	b.expect(isDark, "true")
	b.click("#theme")
	b.expect(isDark, "false")
}

func htmlWithoutScript(b tab, r report.Report) {
	scripts := func(disabled bool) {
		if _, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled,
			emulation.SetScriptExecutionDisabledParams{Value: disabled}); err != nil {
			b.t.Fatal(err)
		}
	}
	scripts(true)
	b.show(&r)
	scripts(false)
	b.expectCount("details", 0)
	s := r.Summary
	b.expectText("main", "Blocked", fmt.Sprint(s.Fail, " failing"),
		fmt.Sprintf("%d introduced %d existing %d fixed", s.Introduced, s.Existing, s.Fixed), r.Input.Digest)
}

func htmlHostileText(b tab, _ report.Report) {
	const text = "</script><!--<script><img src=x onerror=console.log(1)>\"'&amp;{{.}}\u202e\x1b[2J\n\u2028\u0085"
	value, excuse := resource.String(text), report.WaiverDetails{Reason: text, Owner: text, Expires: text}
	edits := []report.Edit{{Path: text, After: value}}
	b.show(&report.Report{
		Result: report.Blocked, Errors: []report.Error{{Message: text, Hint: text, File: text, Source: text}},
		Gate: &report.Gate{Tool: text},
		Stacks: []report.Stack{{
			Gate: &report.Gate{Tool: text, TargetCommand: text, Resolutions: []report.Resolution{{Address: text, Became: text}}},
			Name: text, Result: text, Notices: []report.Notice{{Message: text}},
			Input:     &report.Input{Format: text, Source: text, Project: text, File: text},
			Unchecked: []string{text},
			Changes:   []report.Change{{Address: text, Action: "create", Status: text}},
			Drift:     []report.Drift{{Address: text, Diff: edits}},
		}},
		Findings: []report.Finding{{
			Stack: text, Pack: text, Policy: text, Address: text, Status: "fail", Severity: "low", Message: text, Path: text,
			Value: &value, Fix: edits,
			WaitsFor: []string{text}, Location: &report.Location{File: text, Text: text, Start: 2, End: 9}, Waiver: &excuse,
		}},
		Packs: []report.Pack{{Name: text, Version: text, Policies: []report.Policy{{
			Name: text, Title: text, Fix: text, Links: []string{"javascript:console.log(1)", " data:text/html,x", "https://example.com/a"},
		}}}},
		Waivers: []report.Waiver{{Policy: text, Address: text, WaiverDetails: excuse}},
		Sources: []report.Source{{Reference: text}},
		Fixed:   []report.Fixed{{Stack: text, Pack: text, Policy: text, Address: text, Violations: 1}},
		Compliance: []report.Framework{
			{ID: text, Title: text, Controls: []report.Control{{ID: text, Title: text, Status: report.ControlFailed}}},
		},
	})
	for _, section := range strings.Fields(
		"#verdict #errors #stacks #notices #by-framework #findings #controls #resolutions #waivers #changes #drift #unchecked " +
			"#fixed #policies #provenance") {
		b.expectText(section, `</script><!--<script><img src=x onerror=console.log(1)>"'&amp;{{.}}\u202e`)
	}
	b.expectCount("img", 0)
	b.expectCount("script", 2)
	b.expect(`[...document.querySelectorAll("main a")].map(a => a.href)`, "https://example.com/a")
	b.expect(`/[\u202e\x1b\u2028\x85]/.test(document.documentElement.textContent)`, "false")
	b.click("[data-stack]")
	b.expectText("#findings .shown", "1 of 1 finding: stack")
}

func htmlLarge(b tab, r report.Report) {
	pattern := r.Findings
	r.Findings, r.Unchecked, r.Changes = nil, nil, nil
	for i := range 10_000 {
		f := pattern[i%len(pattern)]
		f.Address = fmt.Sprintf("aws_thing.many[%d]", i)
		r.Findings, r.Unchecked, r.Changes = append(r.Findings, f), append(r.Unchecked, f.Address), append(r.Changes,
			report.Change{Address: f.Address, Action: "create"})
	}
	b.show(&r)
	b.expectCount("#findings details", findingsPerPage)
	b.expect(`document.querySelectorAll("*").length < 2000`, "true")
	b.click("#findings .next")
	b.expectText("#findings .pager", "26–50 of 10,000")
	b.write("/many[9999]")
	b.expectText("#findings", "1 of 10,000 findings", "aws_thing.many[9999]")
	b.click("#unchecked input")
	b.write("[9998]")
	b.expectCount("#unchecked tbody tr", 1)
}

func htmlStacksAndErrors(b tab, _ report.Report) {
	t := b.t
	broken := write(t, t.TempDir(), "plan.json", "{")
	b.open(invocation{}.run(t, "policy", "check", broken, "--format", "html").stdout)
	b.expectText("main", "Error Nothing was checked. This is not a pass.", "plan.json")
	b.expectCount(".figures, #findings, .tone-allowed", 0)

	r := invocation{}.check(t, shop("create.plan.json"), shop("change.plan.json"), broken)
	b.show(r)
	b.expectText("#verdict", "Error", "This is not a pass", "3 stacks")
	b.expectText("#stacks", "error Nothing was checked")
	b.click(fmt.Sprintf("[data-stack=%q]", r.Stacks[1].Name))
	b.expectShown(*r, func(f report.Finding) bool { return f.Stack == r.Stacks[1].Name })
	b.expectText("#findings summary", r.Stacks[1].Name)
}

func htmlApply(b tab, r report.Report) {
	excuse := report.WaiverDetails{Reason: "holds no data", Owner: "storage-team", Expires: "2027-03-01"}
	r.Result = report.Allowed
	r.Findings = []report.Finding{
		{Address: "a.b", Status: "undecided", Level: "mandatory", Severity: "high", WaitsFor: []string{"c.d.arn"}},
	}
	r.Waivers = []report.Waiver{{Policy: "p/q", Address: "a.*", WaiverDetails: excuse, State: "expired"}}
	r.Gate = &report.Gate{
		Tool: "tofu", Started: true, ExitStatus: new(0),
		Resolutions: []report.Resolution{{Pack: "p", Policy: "q", Address: "a.c", Became: "fail"}},
	}
	r.Changes = []report.Change{
		{
			Address: "a.c", Action: "update", Status: "refused", Detail: &report.Detail{
				Diff: []report.Edit{{Path: "x", After: resource.String("y")}},
			},
		},
	}
	r.Drift = []report.Drift{{Address: "a.e", Action: "update", Paths: []string{"tags"}}}
	b.show(&r)
	b.expectText(".verdict.tone-undecided", "1 mandatory verdict still undecided")
	b.expectText("main", "Waits for c.d.arn", "fail a.c p/q", "expired 2027-03-01 storage-team p/q a.* holds no data",
		`update a.c refused + x = "y"`, "update a.e tags", "exited with status 0")
}

func htmlOtherInputs(b tab, _ report.Report) {
	empty := write(b.t, b.t.TempDir(), "plan.json",
		`{"format_version": "1.2", "terraform_version": "1.9.0", "planned_values": {"root_module": {}},`+
			` "configuration": {"root_module": {}}}`)
	for input, want := range map[string][]string{
		empty:                     {"Allowed No finding blocks.", "No resource changes.", "This run has no findings."},
		shop("create.plan.json"):  {"Blocked", "0 existing 0 fixed"},
		shop("destroy.plan.json"): {"destroy mode", "0 existing"},
		shop("state.json"):        {"Audit of a state"},
	} {
		page := invocation{}.run(b.t, "policy", "check", input, "--format", "html").stdout
		if strings.Contains(page, canary) {
			b.t.Errorf("the page of %s has the password", input)
		}
		b.open(page)
		b.expectText("main", want...)
	}
}
