//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
)

// scaledPlan writes a plan of about that many resources, made of copies of the shop, and returns its path.
func (b bench) scaledPlan(resources int) (string, error) {
	return b.derivePlan("scale_plan.py", b.inProject("examples/shop/create.plan.json"), fmt.Sprint(resources))
}

// derivePlan runs one of this folder's scripts on a plan, and returns the path of the result.
func (b bench) derivePlan(script, plan, argument string) (string, error) {
	file, err := os.CreateTemp(b.dir, "*.json")
	if err != nil {
		return "", err
	}
	_, err = b.measure(file, 0, b.tool("python"), b.inProject("tools/bench/"+script), plan, argument)
	return file.Name(), errors.Join(err, file.Close())
}

// rules runs the same 40 rules as a conftest policy and as a native pack.
func (b bench) rules() error {
	plan, err := b.scaledPlan(10_000)
	if err != nil {
		return err
	}
	theirs, ours := b.conftestRules(plan), b.nativeRules("codeinfra", plan)
	if err := b.findsAllOf(theirs, ours); err != nil {
		return err
	}
	opa := contender{name: "opa eval", command: []string{
		b.tool("opa"), "eval", "--data", b.inProject("examples/conftest/policy.rego"), "--input", plan, "data.main.deny",
	}}
	return b.compare("40 rules on 10000 resources", theirs, opa, ours)
}

// rulesLarge runs those rules on a plan of ten times the size.
func (b bench) rulesLarge() error {
	usual, usualErr := b.scaledPlan(10_000)
	large, largeErr := b.scaledPlan(100_000)
	if err := errors.Join(usualErr, largeErr); err != nil {
		return err
	}
	ours := b.nativeRules("codeinfra, 100000", large)
	if err := b.compare("Growth with the plan", b.nativeRules("codeinfra, 10000", usual), ours); err != nil {
		return err
	}
	b.runs = 1 // conftest takes a minute.
	return b.compare("40 rules on 100000 resources", b.conftestRules(large), ours)
}

func (b bench) conftestRules(plan string) contender {
	return contender{name: "conftest", status: 1, command: []string{
		b.tool("conftest"), "test", "--policy", b.inProject("examples/conftest"), "--output", "json", plan,
	}}
}

func (b bench) nativeRules(name, plan string) contender {
	return contender{name: name, status: 1, command: []string{
		b.codeinfra, "policy", "check", "--pack", b.inProject("examples/benchmark"), "--format", "json", plan,
	}}
}

// findsAllOf fails unless codeinfra reports each violation that conftest does.
func (b bench) findsAllOf(conftest, codeinfra contender) error {
	var theirs []struct{ Failures []struct{ Msg string } }
	var ours struct {
		Findings []struct{ Policy, Address, Status, Message string }
	}
	if err := errors.Join(decodeOutput(b, conftest, &theirs), decodeOutput(b, codeinfra, &ours)); err != nil {
		return err
	}
	found := map[string]bool{}
	for _, f := range ours.Findings {
		if f.Status == "fail" {
			found[fmt.Sprintf("%s %s: %s", strings.ToUpper(f.Policy), f.Address, f.Message)] = true
		}
	}
	if len(theirs) != 1 || len(theirs[0].Failures) == 0 {
		return errors.New("conftest reports no violation")
	}
	for _, failure := range theirs[0].Failures {
		if !found[failure.Msg] {
			return fmt.Errorf("codeinfra does not report %q", failure.Msg)
		}
	}
	fmt.Printf("\ncodeinfra reports all %d violations that conftest does, and %d more.\n", len(theirs[0].Failures),
		len(found)-len(theirs[0].Failures))
	return nil
}

func decodeOutput[T any](b bench, c contender, into *T) error {
	output, err := b.execute(c.status, c.command...)
	if err != nil {
		return err
	}
	return json.Unmarshal(output, into, json.MatchCaseInsensitiveNames(true))
}

// builtin runs each tool with all of its own checks.
func (b bench) builtin() error {
	large, err := b.scaledPlan(1000)
	if err != nil {
		return err
	}
	for i, plan := range []string{b.inProject("examples/shop/create.plan.json"), large} {
		// trivy cannot parse this type, and then passes the whole plan unread. Its status shows that it found something.
		forTrivy, err := b.derivePlan("without_type.py", plan, "aws_s3_bucket_server_side_encryption_configuration")
		if err != nil {
			return err
		}
		err = b.compare("All built-in checks on "+[]string{"69", "1000"}[i]+" resources",
			contender{
				name: "checkov", status: 1, command: []string{
					b.tool("checkov"), "-f", plan, "--skip-download", "--framework", "terraform_plan", "-o", "json",
				},
			},
			b.trivy(forTrivy),
			contender{name: "codeinfra", status: 1, command: []string{b.codeinfra, "policy", "check", "--format", "json", plan}})
		if err != nil {
			return err
		}
	}
	return nil
}

// trivy checks a plan or a folder with its embedded checks, and must find something.
func (b bench) trivy(path string) contender {
	return contender{name: "trivy", status: 3, command: []string{
		b.tool("trivy"), "config", "--skip-check-update", "--skip-version-check", "--disable-telemetry", "--cache-dir", b.dir,
		"--exit-code", "3", "-f", "json", path,
	}}
}
