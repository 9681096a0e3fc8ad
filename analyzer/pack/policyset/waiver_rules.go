package policyset

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/pack/artifact"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// layerWaiver is a waiver, with the layer that has it or refers to it, and the file that it is in.
type layerWaiver struct {
	pipeline.Waiver
	layer *layer
	file  location
	// listed means that the waiver is in a separate list, which may serve other sets too.
	listed bool
}

func (w layerWaiver) at() diag.Position { return diag.Position{File: w.File, Line: w.Line} }

func (r *resolver) addWaivers(ctx context.Context, l *layer) error {
	for _, w := range l.waivers {
		r.waivers = append(r.waivers, layerWaiver{w, l, l.file, false})
	}
	var errs []error
	for _, list := range l.waiverLists {
		errs = append(errs, withPosition(list.at, r.addWaiverList(ctx, l, list.value)))
	}
	return errors.Join(errs...)
}

// addWaiverList reads a separate list, unless an earlier reference has led to it.
func (r *resolver) addWaiverList(ctx context.Context, l *layer, reference string) error {
	file, err := r.locateFile(ctx, l.scope, reference, artifact.Waivers, WaiversName)
	if err != nil || slices.ContainsFunc(r.waivers, func(w layerWaiver) bool { return w.listed && w.file.identity() == file.identity() }) {
		return err
	}
	text, err := file.read()
	if err != nil {
		return err
	}
	waivers, err := readWaiverList(file.path)
	for _, problem := range diag.Split(err) {
		problem.At.File = file.displayName
	}
	for _, w := range waivers {
		w.File = file.displayName
		r.waivers = append(r.waivers, layerWaiver{w, l, file, true})
	}
	r.sources = append(r.sources, file.source("waivers", "", reference, text))
	return err
}

// checkWaiverRules checks a waiver against `allow.waivers` of the layers before its own.
func (r *resolver) checkWaiverRules(w layerWaiver) error {
	rules, what := w.layer.inherited, "this waiver of "+w.Policy
	switch {
	case rules.waiversFrom.value == nowhere:
		return rules.waiversFrom.refuse(w.at(), what+" is not allowed", "allows no waivers but its own")
	case rules.waiversFrom.value == signedOnly && !rules.trusts(w.file.fetched.SignedBy):
		return rules.waiversFrom.refuse(w.at(), what+" is not allowed", "allows only published waivers that a trusted key has signed")
	case !rules.waiverGlobs.value && w.IsGlob():
		return rules.waiverGlobs.refuse(w.at(), what+" cannot have a glob", "allows only exact addresses")
	case rules.waiverDays.by != nil && w.Expires.After(r.Now.AddDate(0, 0, rules.waiverDays.value)):
		return rules.waiverDays.refuse(w.at(), what+" lasts too long", "allows %d days", rules.waiverDays.value)
	}
	return nil
}

// allowedWaivers returns the run's waivers. It refuses one for a policy that does not exist, or that an earlier layer
// marks as not waivable. The packs must be loaded.
func (r *resolver) allowedWaivers(selected *Selected) ([]pipeline.Waiver, error) {
	if len(r.waivers) == 0 {
		return nil, nil
	}
	byID := map[string]policyState{}
	for _, s := range slices.Concat(selected.states...) {
		byID[s.id] = s
	}
	var allowed []pipeline.Waiver
	var errs []error
	for _, w := range r.waivers {
		ids := []string{w.Policy}
		if _, found := byID[w.Policy]; !found {
			ids = w.policiesOf(selected.Packs)
		}
		if len(ids) == 0 {
			allowed, errs = append(allowed, w.Waiver), append(errs, w.checkAbsent(selected.Packs))
		}
		for _, w.Policy = range ids {
			switch s := byID[w.Policy]; {
			case s.waivable.value || s.waivable.by.index >= w.layer.index:
			case w.Stack != "" && r.Stack.Name != "" && w.Stack != r.Stack.Name:
				continue // The waiver is for another stack, where other overrides may allow it.
			default:
				errs = append(errs, s.waivable.refuse(w.at(), w.Policy+" cannot be waived", "marks it as not waivable"))
			}
			allowed = append(allowed, w.Waiver)
		}
	}
	return allowed, errors.Join(errs...)
}

// checkAbsent checks a waiver whose policy is not in the run. That is an error, unless the waiver is in a separate
// list and its whole pack is absent.
func (w layerWaiver) checkAbsent(packs []*pipeline.Pack) error {
	packName, policyName, qualified := strings.Cut(w.Policy, "/")
	if !qualified {
		return diag.Errorf(diag.Config, w.at(), "policy must be PACK/POLICY, or an alias of a loaded policy; %q is neither", w.Policy).
			WithHint("`codeinfra policy explain NAME` shows a policy's pack and its aliases")
	}
	var loaded, policies []string
	for _, p := range packs {
		if loaded = append(loaded, p.Info.Name); p.Info.Name != packName {
			continue
		}
		for _, policy := range p.Policies {
			policies = append(policies, policy.Name)
		}
		return diag.Errorf(diag.Config, w.at(), "pack %s has no policy %q to waive", packName, policyName).
			WithHint("%s", diag.Suggest(policyName, policies))
	}
	if w.listed {
		return nil
	}
	return diag.Errorf(diag.Config, w.at(), "the waiver names the pack %q, which is not loaded", packName).
		WithHint("%s", diag.Suggest(packName, loaded))
}
