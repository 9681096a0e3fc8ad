//go:build realtools

package e2e

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// htmlReadingTests take the steps of someone who reads, prints and finds their way around a report. Each is given the shop's change.
var htmlReadingTests = []struct {
	name string
	run  func(tab, report.Report)
}{
	{"a small report prints on a few pages", htmlPrintIsShort},
	{"a print has what the filters leave and names them", htmlPrintIsFiltered},
	{"a long waiver reason wraps in print", htmlPrintWraps},
	{"menus and list agree after Back", htmlMenusAgree},
	{"Back returns from findings to their control", htmlBackToControl},
	{"a control has only the findings about it", htmlControlScope},
	{"mapped controls are searched and shown", htmlMappedControls},
	{"waivers show owner and expiry", htmlWaiversInView},
	{"tables fit a phone", htmlPhone},
	{"Next goes to the top of the next page", htmlNextPage},
	{"the header names project, stack and plan", htmlHeader},
	{"counts lead to what is fixed, deleted and replaced", htmlCounts},
	{"blockers of all stacks come first", htmlBlockersFirst},
	{"a fix is labelled as the fix", htmlFixLabel},
}

func quickstartPlan() string { return inRepository("examples/quickstart/plan.json") }

// withLongWaiver adds a waiver whose texts are longer than any column, with and without places to break.
func withLongWaiver(r report.Report) *report.Report {
	reason := strings.Repeat("The vendor's appliance cannot be encrypted. ", 12) + "https://example.com/" + strings.Repeat("ticket", 30)
	r.Waivers = []report.Waiver{{
		Policy: "aws/security-group-admin-ports", Address: `module.network.module.edge["eu-central-1"].aws_security_group.` +
			strings.Repeat("bastion_", 8),
		WaiverDetails: report.WaiverDetails{Reason: reason, Owner: "platform-security@example.com", Expires: "2104-03-01"},
		State:         "applied", Stack: "production", Fingerprint: strings.Repeat("0f", 16), File: "policy/waivers.yaml", Line: 12,
	}}
	return &r
}

// fact returns an expression for the text beside a label in the first open finding.
func fact(label string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("#findings details[open] dt")].find(e => e.innerText == %q)?.nextSibling.innerText`,
		label)
}

func htmlPrintIsShort(b tab, _ report.Report) {
	r := judge(b.t, quickstartPlan())
	b.show(r)
	if pages := b.pageCount(); r.Summary.Resources != 4 || pages < 2 || pages > 6 {
		b.t.Errorf("%d resources take %d pages", r.Summary.Resources, pages)
	}
	b.expectCount("#findings details[open]", 1) // The screen is as it was.
	b.layOutForPaper()
	b.expectCount("#findings details[open]", len(r.Findings))
	b.expectText("#policies", r.Findings[0].Policy, "Not printed: ")
	b.expectText("#controls", "failed", "SC-7")
}

func htmlPrintIsFiltered(b tab, r report.Report) {
	b.show(&r)
	b.choose("#findings [name=status]", "fail")
	b.choose("#controls [name=status]", "failed")
	b.choose("#changes [name=action]", "delete")
	deleted := b.value(`document.querySelectorAll("#changes tbody tr").length`)
	b.layOutForPaper()
	b.expectText("#print-filters", "Findings: status fail. Controls: status failed. Changes: action delete.")
	b.expectCount("#findings details[open]", r.Summary.Fail)
	b.expectCount("#controls tr", r.Compliance[0].Counts.Failed)
	b.expectCount("#controls .control-ids", 0)
	b.expect(`document.querySelectorAll("#changes tbody tr").length`, deleted)
	b.expectText("#changes .shown", fmt.Sprintf("%s of %d rows: action delete", deleted, len(r.Changes)))
}

func htmlPrintWraps(b tab, r report.Report) {
	r.Findings = r.Findings[:1]
	b.show(withLongWaiver(r))
	b.layOutForPaper()
	b.expectNothingCutOff()
	b.expectText("#waivers", "2104-03-01 platform-security@example.com")
}

func htmlMenusAgree(b tab, r report.Report) {
	expect := func(severity string) {
		b.t.Helper()
		b.expect(`document.querySelector("#findings [name=severity]").value`, severity)
		b.expectShown(r, func(f report.Finding) bool { return string(f.Severity) == severity })
	}
	b.show(&r)
	b.choose("#findings [name=severity]", "high")
	b.click(`#contents [href="#policies"]`)
	b.choose("#findings [name=severity]", "low")
	b.back()
	expect("high")
	// Leaving the page, the browser drops it, and loads it again on the way back.
	b.do(chromedp.Navigate("about:blank"), chromedp.NavigateBack())
	expect("high")
}

func htmlBackToControl(b tab, r report.Report) {
	b.show(&r)
	b.click("#controls details:nth-of-type(3) summary")
	control := b.value(`document.querySelector("#controls details[open] code").innerText`)
	b.click(".control-findings")
	b.expectText("#findings .shown", "control "+control+" of AWS")
	b.expectInView("#findings")
	b.back()
	b.expectInView(".control-findings")
	b.expectText("#controls details[open]", control)
	b.expect(`document.querySelector("#findings .shown").innerText`, fmt.Sprint(len(r.Findings), " findings"))
}

func htmlControlScope(b tab, _ report.Report) {
	dir := b.t.TempDir()
	write(b.t, dir, "main.tf", `resource "aws_vpc_security_group_ingress_rule" "v4" {
  security_group_id = "sg-1"
  description       = "SSH"
  ip_protocol       = "tcp"
  from_port         = 22
  to_port           = 22
  cidr_ipv4         = "0.0.0.0/0"
}`)
	b.show(judge(b.t, dir, "--framework", "cis-aws-5.0"))
	b.click("#controls input")
	b.write("IPv")
	b.expectText("#controls .rows", "failed 5.3 Security groups", "passed 5.4 Security groups")
	b.choose("#findings [name=policy]", "aws/security-group-admin-ports")
	b.expect(fact("Controls")+`.match(/Benchmark 5.0.0: .*/)`, "Benchmark 5.0.0: 5.3")
}

func htmlMappedControls(b tab, r report.Report) {
	r.Compliance = slices.Clone(r.Compliance)
	if err := r.SelectFrameworks([]string{"nist-800-53"}); err != nil {
		b.t.Fatal(err)
	}
	nist := r.Compliance[slices.IndexFunc(r.Compliance, func(f report.Framework) bool { return f.Requested })]
	control := nist.Controls[slices.IndexFunc(nist.Controls, func(c report.Control) bool { return c.ID == "SC-28(1)" })]
	b.show(&r)
	b.write("/sc-28(1)")
	b.expectShown(r, func(f report.Finding) bool {
		return slices.Contains(control.Policies, f.Pack+"/"+f.Policy) && !slices.Contains(f.NotAbout[nist.ID], control.ID)
	})
	b.click("#findings .expand")
	b.expect(`/NIST SP 800-53 5.2.0: .*SC-28\(1\)/.test(`+fact("Controls")+")", "true")
	b.value(`[...document.querySelectorAll("#findings dd button")].find(e => e.innerText == "SC-28(1)").click()`)
	b.expectText("#controls details[open]", "SC-28(1)", control.Policies[0])
}

func htmlWaiversInView(b tab, r report.Report) {
	b.show(withLongWaiver(r))
	for _, width := range []int64{1280, 980} {
		b.resize(width, 900)
		b.expectNothingCutOff()
	}
	b.expectText("#waivers tbody", "2104-03-01 platform-security@example.com", "Only for stack production", "policy/waivers.yaml:12")
}

func htmlPhone(b tab, r report.Report) {
	b.resize(360, 700)
	b.show(withLongWaiver(r))
	b.expectNothingCutOff()
	b.expect(`getComputedStyle(document.querySelector("#waivers td:nth-child(3)"), "::before").content`, `"Owner"`)
	b.show(joinedStacks(r))
	b.expectCount("#stacks tbody tr", 2)
	b.expectNothingCutOff()
}

func htmlNextPage(b tab, r report.Report) {
	b.resize(1280, 600)
	b.show(&r)
	for _, section := range []string{"#findings", "#controls", "#policies"} {
		b.click(section + " .rows > .pager .next")
		b.expectInView(section + " .rows")
		b.expect(fmt.Sprintf(`document.querySelector("%s .previous").disabled`, section), "false")
	}
}

func htmlHeader(b tab, r report.Report) {
	named := judge(b.t, quickstartPlan(), "--project", "store", "--stack", "production")
	b.show(named)
	b.expectText("#verdict", "Project store Stack production Plan plan.json", "Digest "+named.Input.Digest[:19])
	b.expect(`document.title.split(" · ")[0]`, "Allowed: store/production")
	b.show(&r)
	b.expectText("#verdict", "Plan change.plan.json Source "+r.Input.Source)
}

func htmlCounts(b tab, r report.Report) {
	b.show(&r)
	b.click("[data-table=fixed]")
	b.expectInView("#fixed")
	const violations = `[...document.querySelectorAll("#fixed [data-label=Violations]")].reduce((n, e) => n + Number(e.innerText), 0)`
	b.expect(violations, fmt.Sprint(r.Summary.Fixed))
	b.expectText("#fixed", r.Fixed[0].Address, r.Fixed[0].Policy)
	for _, action := range []resource.Action{resource.Delete, resource.Replace} {
		changes := slices.DeleteFunc(slices.Clone(r.Changes), func(c report.Change) bool { return c.Action != action })
		b.click("[data-action=" + string(action) + "]")
		b.expectInView("#changes")
		b.expectCount("#changes tbody tr", len(changes))
		b.expectText("#changes", changes[0].Address)
	}
	b.expectText("#changes", "Forced by", "aws_instance.bastion root_block_device[0].encrypted")
}

// joinedStacks returns a report on two stacks with the findings of r, of which the first has only those that do not block.
func joinedStacks(r report.Report) *report.Report {
	r.Packs, r.Compliance = slices.Clone(r.Packs), nil
	r.Packs[0].Policies = slices.Clone(r.Packs[0].Policies)
	allowed, blocked := r, r
	allowed.StackName, allowed.Result, blocked.StackName = "environments/eu-central-1/development", report.Allowed, "production"
	allowed.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return f.Blocks })
	allowed.Notices, blocked.Notices = nil, nil
	return report.Join([]*report.Report{&allowed, &blocked})
}

func htmlBlockersFirst(b tab, r report.Report) {
	b.show(joinedStacks(r))
	b.expectText("#stacks tbody tr", fmt.Sprint("production blocked ", r.Count(func(f report.Finding) bool { return f.Blocks })))
	b.expectText("#findings h3", "Blocking")
	b.expectText("#findings summary", "production")
}

func htmlFixLabel(b tab, r report.Report) {
	b.show(&r)
	b.choose("#findings [name=policy]", "aws/rds-not-public")
	b.expect(fact("Fix")+`?.endsWith("+ publicly_accessible = false")`, "true")
	b.expect(fact("Change"), "undefined")
}
