package planfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/marker"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// Differs returns "" if encoding header and p gives the file's content, and
// otherwise the first difference in a few words. It cannot see that one secret
// has become another, since the file holds neither.
func (f *File) Differs(header Header, p *plan.Plan) (difference string, err error) {
	if difference := headerDifference(f.Header, header); difference != "" {
		return difference, nil
	}
	if difference, err = f.differsFrom(newEncoder(p), p); difference == "" {
		return "", err
	}
	// The first release saved credentials in the clear. Those that the file shows are compared as they are.
	shown := secret.DistinctiveCredentials(secretsOf(f.Plan)...)
	earlier := encoderOf(slices.DeleteFunc(secretsOf(p), func(v resource.Value) bool { return slices.ContainsFunc(shown, v.Equal) }))
	earlier.showsCredentials = true
	if other, err := f.differsFrom(earlier, p); other == "" && err == nil {
		return "", nil
	}
	return difference, nil
}

// differsFrom returns the first difference between the file's plan and p as e encodes it, or "".
func (f *File) differsFrom(e *encoder, p *plan.Plan) (string, error) {
	c := comparison{encoder: e}
	was, now := f.saved, c.plan(p)
	if e.showsCredentials {
		was, now = was.withoutSourceLines(), now.withoutSourceLines()
	}
	difference := cmp.Or(
		when(was.Mode != now.Mode, fmt.Sprintf("it is a %s plan, not a %s one", was.Mode, now.Mode)),
		c.steps(was.Providers, now.Providers, "configured"),
		c.steps(was.Steps, now.Steps, "planned"),
		c.steps(was.Modules, now.Modules, "called"),
		c.steps(was.Untouched, now.Untouched, "left untouched"),
		c.steps(was.Drift, now.Drift, "reported as drifted"),
		c.values("the configuration differs", was.Variables, now.Variables),
		when(!same(&c, was.Outputs, now.Outputs), "the outputs differ"),
		when(was.Incomplete != now.Incomplete, "it covers another part of the stack"),
		when(!same(&c, was.Notices, now.Notices), "the notices differ"),
	)
	if difference == "" && !same(&c, was, now) {
		difference = "the steps are in another order"
	}
	if c.err != nil {
		return "", c.err
	}
	// What was no secret when the plan was saved may be one now.
	return c.maskKeys(difference), nil
}

// withoutSourceLines leaves out the quoted lines of the program, and whether an output exposes a secret. Both depend on
// what a release takes for a credential, and the program's digest covers them.
func (p savedPlan) withoutSourceLines() savedPlan {
	for _, steps := range []*[]savedStep{&p.Steps, &p.Providers, &p.Modules, &p.Untouched, &p.Drift} {
		*steps = convert(*steps, func(step savedStep) savedStep {
			if step.Config != nil {
				config := *step.Config
				config.Locations, step.Config = nil, &config
			}
			return step
		})
	}
	p.Outputs = convert(p.Outputs, func(output savedOutput) savedOutput {
		output.Exposes = false
		return output
	})
	return p
}

// when returns difference if differs is true, and else "".
func when(differs bool, difference string) string {
	if differs {
		return difference
	}
	return ""
}

func headerDifference(was, now Header) string {
	return cmp.Or(
		when(was.Project != now.Project, "it is for project "+was.Project),
		when(was.Stack != now.Stack, "it is for stack "+was.Stack),
		when(was.Lineage != now.Lineage && was.Lineage != "", "it is for another state: the lineage differs"),
		when(was.Lineage != now.Lineage, "the state has changed: there was none"),
		when(was.Serial != now.Serial, fmt.Sprintf("the state has changed: serial %d, not %d", now.Serial, was.Serial)),
		when(was.ProgramDigest != now.ProgramDigest, "the program or its configuration has changed"),
		when(was.Destroy != now.Destroy, "only one of the plans destroys the stack"),
		when(was.Refresh != now.Refresh, "only one of the plans refreshes the state"),
		when(!slices.Equal(was.Targets, now.Targets), "it was made with another --target"),
		when(!slices.Equal(was.Replace, now.Replace), "it was made with another --replace"),
		stackOutputsDifference(was.StackOutputs, now.StackOutputs),
	)
}

func stackOutputsDifference(was, now map[string]string) string {
	for _, stack := range slices.Sorted(maps.Keys(now)) {
		if was[stack] != now[stack] {
			return "the outputs of the stack " + stack + " have changed"
		}
	}
	return when(len(was) != len(now), "it reads the outputs of other stacks")
}

// comparison compares saved forms, which hold no secrets.
type comparison struct {
	*encoder
	err error
}

// same reports whether two saved forms have the same JSON. It records an error in c.
func same[T any](c *comparison, was, now T) bool {
	before, errBefore := marshal(was)
	after, errAfter := marshal(now)
	c.err = cmp.Or(c.err, errors.Join(errBefore, errAfter))
	return bytes.Equal(before, after)
}

// name returns the text that identifies a step within its list.
func (s savedStep) name() string {
	return plan.FlatAddress(s.Address).Address().String() + when(s.Options.Deposed != "", " (deposed "+s.Options.Deposed+")")
}

// steps returns the first difference between two lists of steps, or "". role says in the message what the listed steps
// are, such as "planned".
func (c *comparison) steps(was, now []savedStep, role string) string {
	unmatched := make(map[string][]savedStep, len(now))
	for _, step := range now {
		unmatched[step.name()] = append(unmatched[step.name()], step)
	}
	for _, step := range was {
		name := step.name()
		if len(unmatched[name]) == 0 {
			return name + " is no longer " + role
		}
		if difference := c.step(step, unmatched[name][0]); difference != "" {
			return name + ": " + difference
		}
		unmatched[name] = unmatched[name][1:]
	}
	for _, step := range now {
		if len(unmatched[step.name()]) > 0 {
			return step.name() + " is newly " + role
		}
	}
	return ""
}

func (c *comparison) step(was, now savedStep) string {
	if same(c, was, now) {
		return ""
	}
	return cmp.Or(
		when(was.Action != now.Action, fmt.Sprintf("the action is %s, not %s", now.Action, was.Action)),
		c.values("planned value differs", was.Planned, now.Planned),
		c.values("prior value differs", was.Prior, now.Prior),
		when(was.Provider != now.Provider, "the provider differs"),
		when(!same(c, was.Config, now.Config), "its configuration differs"),
		"the reason or the options differ",
	)
}

// values returns "" for equal values, and otherwise difference with the path at which they first differ.
func (c *comparison) values(difference string, was, now resource.Value) string {
	if same(c, was, now) {
		return ""
	}
	changes := resource.Diff(was, now)
	if len(changes) == 0 {
		return difference
	}
	at := c.path(withoutMarkers(changes[0].Path))
	return difference + when(at != "", " at "+at)
}

// withoutMarkers turns a path into a saved value into the path that the user knows. It ends before the first marker.
func withoutMarkers(saved resource.Path) resource.Path {
	var path resource.Path
	for _, s := range saved {
		if marker.Is(s.Name()) {
			break
		}
		if name := marker.Unescape(s.Name()); name != s.Name() {
			s = resource.Key(name)
		}
		path = append(path, s)
	}
	return path
}
