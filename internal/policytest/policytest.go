// Package policytest runs the cases that stand beside a policy, in NAME_test.yaml.
package policytest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/yamldoc"
)

// Case is one resource, with the verdict that a policy must give it.
type Case struct {
	Name   string
	Expect pipeline.Status

	config resource.Value
	// steps start with the resource that is judged; the others are there to be linked to.
	steps []*plan.Step
	// messages, if given, are parts of the violations' messages, one for each.
	messages []string
	// fixed, if given, is the properties after remediation.
	fixed resource.Value
}

// Parse reads a file of cases.
func Parse(text []byte, file string) ([]Case, error) {
	document := yamldoc.Parse(text, diag.Position{File: file}, diag.Pack)
	var cases []Case
	for _, item := range document.Root().Fields("key", "cases")["cases"].Items() {
		fields := item.Fields("key", "name", "resource", "with", "config", "expect", "messages", "fixed")
		c := Case{
			Name:   fields["name"].Text(),
			Expect: yamldoc.OneOf(fields["expect"], "verdict", []pipeline.Status{pipeline.Pass, pipeline.Fail, pipeline.Undecided}),
			config: fields["config"].Value(), messages: fields["messages"].Texts(), fixed: fields["fixed"].Value(),
		}
		if c.Name == "" || c.Expect == "" || !fields["resource"].Exists() {
			item.Failf("a case needs name, resource and expect")
		}
		for i, node := range append([]yamldoc.Node{fields["resource"]}, fields["with"].Items()...) {
			c.steps = append(c.steps, stepOf(node, i))
		}
		cases = append(cases, c)
	}
	return cases, document.Err()
}

func stepOf(node yamldoc.Node, index int) *plan.Step {
	fields := node.Fields("key", "type", "action", "properties", "pending", "secret", "readBack")
	properties := fields["properties"].Value()
	if properties.IsNull() {
		properties = resource.Map()
	}
	edit := func(paths yamldoc.Node, change func(resource.Value) resource.Value) {
		for _, item := range paths.Items() {
			path, err := resource.ParsePath(item.Text())
			if old, found := path.Get(properties); err == nil && found {
				properties, err = path.Set(properties, change(old))
			} else if err == nil {
				properties, err = path.Add(properties, change(old))
			}
			if err != nil {
				item.Failf("%v", err)
			}
		}
	}
	edit(fields["pending"], func(resource.Value) resource.Value { return resource.Unknown(resource.Pending{}) })
	edit(fields["secret"], resource.Value.AsSecret)
	step := &plan.Step{
		Address: plan.Address{Type: fields["type"].Text(), Name: fmt.Sprint("r", index)},
		Action:  cmp.Or(yamldoc.OneOf(fields["action"], "action", resource.Actions()), resource.Create),
		Values:  plan.Fixed(properties, properties),
		Config:  configuration{readBack: fields["readBack"].Texts()},
	}
	if step.Action == resource.Create {
		step.Values = plan.Fixed(resource.Null(), properties)
	}
	return step
}

// configuration assigns every attribute but those that the provider read back.
type configuration struct{ readBack []string }

func (c configuration) Assigns(path resource.Path) plan.Answer {
	if len(path) > 0 && slices.Contains(c.readBack, path[0].Name()) {
		return plan.No
	}
	return plan.Yes
}

func (configuration) Origin(resource.Path) plan.Origin { return plan.Origin{Anything: true} }

func (configuration) Locate(resource.Path) (plan.Location, bool) { return plan.Location{}, false }

// Run returns how the policy fails the case, or nil. A fix that changes
// anything must make the policy pass, and change nothing a second time.
func (c Case) Run(ctx context.Context, pack analyzer.Analyzer, policy string) error {
	configured, err := pipeline.NewPack(ctx, pack, pipeline.Settings{
		Level:    analyzer.Disabled,
		Policies: map[string]pipeline.PolicySettings{policy: {Level: analyzer.Remediate, Config: c.config}},
	})
	if err != nil {
		return err
	}
	p, err := pipeline.New(ctx, []*pipeline.Pack{configured}, pipeline.Options{Now: time.Now()})
	if err != nil {
		return err
	}
	if !p.Sees(c.steps[0]) {
		return fmt.Errorf("the policy does not look at a %s of %s", c.steps[0].Action, c.steps[0].Address.Type)
	}
	verdict, err := c.judge(ctx, p, c.steps[0])
	if err != nil {
		return err
	}
	if err := c.compare(verdict); err != nil {
		return err
	}
	return c.checkFix(ctx, p)
}

func (c Case) judge(ctx context.Context, p *pipeline.Pipeline, step *plan.Step) (pipeline.Verdict, error) {
	result, err := p.Check(ctx, &plan.Plan{Steps: []*plan.Step{step}, Untouched: c.steps[1:]})
	if err != nil || len(result.Verdicts) == 0 {
		return pipeline.Verdict{Status: pipeline.Pass}, err
	}
	return result.Verdicts[0], result.Verdicts[0].Err
}

func (c Case) compare(verdict pipeline.Verdict) error {
	var messages []string
	for _, violation := range verdict.Violations {
		messages = append(messages, violation.Message)
	}
	if verdict.Status != c.Expect {
		return fmt.Errorf("expected %s, got %s %q", c.Expect, verdict.Status, messages)
	}
	unmatched := slices.ContainsFunc(c.messages, func(part string) bool {
		return !slices.ContainsFunc(messages, func(message string) bool { return strings.Contains(message, part) })
	})
	if c.messages != nil && (unmatched || len(messages) != len(c.messages)) {
		return fmt.Errorf("expected the messages %q, got %q", c.messages, messages)
	}
	return nil
}

func (c Case) checkFix(ctx context.Context, p *pipeline.Pipeline) error {
	once, err := p.Remediate(ctx, c.steps[0], nil)
	if err != nil {
		return err
	}
	if got := once.Step.Properties(); !c.fixed.IsNull() && !got.Equal(c.fixed) {
		return fmt.Errorf("expected the fix to give %s, got %s", c.fixed, got)
	}
	if len(once.Fixes) == 0 {
		return nil
	}
	if c.Expect != pipeline.Fail {
		return fmt.Errorf("the fix changes a resource that does not fail, to %s", once.Step.Properties())
	}
	if verdict, err := c.judge(ctx, p, once.Step); err != nil || verdict.Status != pipeline.Pass {
		return cmp.Or(err, fmt.Errorf("after its fix, the policy says %s", verdict.Status))
	}
	twice, err := p.Remediate(ctx, once.Step, nil)
	if err == nil && len(twice.Fixes) > 0 {
		err = fmt.Errorf("the fix changes the resource a second time, to %s", twice.Step.Properties())
	}
	return err
}
