// Package waive adds waivers to a policy set or to a list of waivers. It is the work of `policy waive`. The file is
// locked meanwhile, and is replaced only if the packs still load with the new text.
package waive

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/pack/policyset"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/cmd/internal/check"
	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/packs"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// Request is what `policy waive` is asked.
type Request struct {
	Check check.Request
	// Waiver has all that the waivers say but their policies and addresses.
	Waiver pipeline.Waiver
	// Policies are names or aliases, and Addresses are patterns. With Paths, none means any. Without, there is one of each.
	Policies, Addresses []string
	// Paths, if any, are plans and folders. A waiver is then bound to each of their findings that is chosen.
	Paths []string
	// Bulk means that it is no error if no finding is chosen, or if a baseline lets only some of them be waived.
	Bulk bool
	// List, if set, is a file of waivers to add to, instead of the policy set.
	List string
}

// Result is what Add has done.
type Result struct {
	File  string
	Added int
	// Refused says why some findings are not waived, once for each policy.
	Refused []string
}

// Add adds the waivers. After an error, the file is as it was.
func Add(ctx context.Context, request Request) (Result, error) {
	if err := RefuseExpired(request.Waiver.Expires, request.Check.Now); err != nil {
		return Result{}, err
	}
	if request.List == "" && request.Check.Selection.PolicySet == "" && len(request.Check.Selection.Packs) > 0 {
		return Result{}, diag.Errorf(diag.Config, diag.Position{}, "a run with --pack reads no policy set, so it would not see the waiver").
			WithHint("write it to a list with --list FILE, and pass that with --waivers")
	}
	file := File{cmp.Or(request.List, request.Check.Selection.PolicySet, policyset.FileName), request.List != ""}
	unlock, err := file.Lock(ctx)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	choice := chooser{Request: request}
	if err := choice.choose(ctx); err != nil || len(choice.waivers) == 0 {
		return Result{File: file.Name, Refused: choice.refused}, err
	}
	text, err := file.With(choice.waivers, choice.loaded.ByDefault)
	if err == nil {
		err = file.CheckDraft(ctx, request.Check, text)
	}
	if err != nil {
		return Result{}, err
	}
	return Result{file.Name, len(choice.waivers), choice.refused}, textfile.Replace(file.Name, text)
}

// RefuseExpired returns an error if a waiver's last day is over.
func RefuseExpired(lastDay, now time.Time) error {
	if w := (pipeline.Waiver{Expires: lastDay}); w.Expired(clock.Expiry(now)) {
		return diag.Errorf(diag.Config, diag.Position{}, "the waiver would have expired already, on %s", lastDay.Format(time.DateOnly))
	}
	return nil
}

// chooser works out the waivers that a request stands for.
type chooser struct {
	Request
	loaded *packs.Loaded
	// ids has the policies that are chosen, as "pack/policy".
	ids     []string
	waivers []pipeline.Waiver
	refused []string
}

func (c *chooser) choose(ctx context.Context) (err error) {
	judging := c.Check
	if c.List != "" && len(c.Paths) > 0 && policyset.Exists(c.List) {
		// What the list waives already needs no second waiver.
		judging.Selection.Waivers = append(slices.Clip(judging.Selection.Waivers), c.List)
	}
	var stacks *check.Stacks
	if len(c.Paths) == 0 {
		c.loaded, err = judging.Load(ctx)
	} else if stacks, err = check.FindStacks(ctx, judging, c.Paths...); err == nil {
		c.loaded, err = stacks.Load(ctx)
	} else {
		return err
	}
	defer func() { err = errors.Join(err, c.loaded.Close()) }()
	if err == nil {
		err = c.findPolicies()
	}
	if err != nil {
		return err
	}
	if stacks != nil {
		return c.bindAll(ctx, stacks)
	}
	for _, id := range c.ids {
		w := c.Waiver
		w.Policy, w.Address = id, c.Addresses[0]
		c.waivers = append(c.waivers, w)
	}
	return nil
}

func (c *chooser) findPolicies() error {
	var policies []*pipeline.Policy
	for _, name := range c.Policies {
		named, err := c.loaded.PoliciesNamed(name)
		if err != nil {
			return err
		}
		if len(c.Paths) == 0 {
			named = policyset.ForAddress(named, c.Addresses[0])
		}
		policies = append(policies, named...)
	}
	for _, p := range c.loaded.Packs {
		for _, policy := range p.Policies {
			if len(c.Policies) == 0 || slices.Contains(policies, policy) {
				c.ids = append(c.ids, policy.ID())
			}
		}
	}
	return nil
}

// bindAll makes a waiver for each chosen finding of the stacks.
func (c *chooser) bindAll(ctx context.Context, stacks *check.Stacks) error {
	limited, err := LimitsToStacks(ctx, stacks, ".")
	if err != nil {
		return err
	}
	for judged := range stacks.Judge(ctx, c.loaded) {
		checked, err := judged.Strictly()
		if err != nil {
			return err
		}
		w := c.Waiver
		if limited {
			w.Stack = judged.Request.Stack.Name
		}
		c.bind(w, checked.Findings)
		c.noteMissingModules(judged.Result)
	}
	if len(c.waivers) == 0 && !c.Bulk {
		return diag.Errorf(diag.Config, diag.Position{File: c.Paths[0]},
			"%s has no finding on %s that is not waived already", strings.Join(c.ids, " or "), c.Addresses[0])
	}
	return nil
}

func (c *chooser) bind(w pipeline.Waiver, findings []report.Finding) {
	limits, bound := c.loaded.Limits(c.List != ""), map[string]bool{}
	for _, f := range findings {
		if !c.wants(f) || bound[f.Fingerprint] {
			continue
		}
		w.Policy, w.Fingerprint = f.PolicyID(), f.Fingerprint
		w.Address = pipeline.EscapeAddress(cmp.Or(f.Address, pipeline.WholeStack))
		if err := limits.CheckWaivable(w.Policy); err == nil || !c.Bulk {
			bound[f.Fingerprint], c.waivers = true, append(c.waivers, w)
		} else if !slices.Contains(c.refused, err.Error()) {
			c.refused = append(c.refused, err.Error())
		}
	}
}

// noteMissingModules says why the findings on modules that are not downloaded remain after waiving in bulk.
func (c *chooser) noteMissingModules(result *pipeline.Result) {
	const why = "what is in a module that is not downloaded; run `tofu get`, and waive again"
	isMissing := func(v pipeline.Verdict) bool { return v.Policy == v.Policy.Pack.MissingModule }
	if c.Bulk && slices.ContainsFunc(result.Verdicts, isMissing) && !slices.Contains(c.refused, why) {
		c.refused = append(c.refused, why)
	}
}

// wants reports whether a finding is chosen, and needs a waiver.
func (c *chooser) wants(f report.Finding) bool {
	matches := func(pattern string) bool {
		return pipeline.AddressMatches(pattern, cmp.Or(f.Address, pipeline.WholeStack))
	}
	return (f.Status == pipeline.Undecided || f.Status == pipeline.Fail && !c.Waiver.OnlyUndecided) &&
		slices.Contains(c.ids, f.PolicyID()) && (len(c.Addresses) == 0 || slices.ContainsFunc(c.Addresses, matches)) &&
		(!c.Bulk || len(c.Waiver.Actions) == 0 || slices.Contains(c.Waiver.Actions, f.Action))
}
