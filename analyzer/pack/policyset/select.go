package policyset

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/framework"
	"github.com/codeinfra/codeinfra/analyzer/pack"
	"github.com/codeinfra/codeinfra/analyzer/pack/artifact"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Baseline is a policy set that is imposed from outside the repository, and that all else can only tighten.
type Baseline struct {
	Reference string
	// Key, if set, must have signed the set. It is the path of a public key, or its PEM text.
	Key string
	// GivenBy is the flag or the environment variable that named the set, for messages.
	GivenBy string
}

// Request is all that chooses packs and their settings.
type Request struct {
	// Baselines are in order: each is bound by those before it.
	Baselines []Baseline
	// File is the repository's policy set, if it has one.
	File string

	// The next three lines are the flags --pack, --policy-pack-config, --waivers, --require-coverage, --undecided and
	// --block. They come after every set, and are bound by them.
	Packs, PackConfigs, Waivers, Coverage []string
	Undecided                             pipeline.OnUndecided
	Block                                 Blocking

	// Stack has the labels that overrides test, and Now is the time from which `allow.waivers.maxDays` counts.
	Stack analyzer.Stack
	Now   time.Time

	// Offline forbids every request to a registry.
	Offline bool
	// CacheDir and Log are as in pack.Options.
	CacheDir string
	Log      func(pack, line string)
}

// Selected is the packs of a run, configured, with all that goes with them.
type Selected struct {
	Packs []*pipeline.Pack
	// Analyzers are all packs that were started, also after an error. The caller closes them.
	Analyzers []analyzer.Analyzer
	// ByDefault means that no set and no flag chose a pack, so the packs are the built-in ones.
	ByDefault bool
	Waivers   []pipeline.Waiver
	Block     Blocking
	// Coverage are the patterns of the types that some policy must look at.
	Coverage []string
	// Sources identify the sets, data, lists of waivers and published packs that were read.
	Sources []Source
	Notices []plan.Notice
	// Frameworks are the built-in ones and those of the packs.
	Frameworks framework.Catalog

	resolver *resolver
	// chosenPacks go with Analyzers, by index. states go with Packs.
	chosenPacks    []*chosenPack
	states         [][]policyState
	packFrameworks []*framework.Framework
}

// Select loads and configures the packs that a request chooses. The error has the problems of every pack.
// The result is never nil, so that the caller can close its Analyzers.
func Select(ctx context.Context, request Request) (*Selected, error) {
	r := newResolver(request)
	selected := &Selected{resolver: r}
	if err := r.resolve(ctx); err != nil {
		return selected, err
	}
	errs := []error{r.checkLabels()}
	for _, g := range r.waivers {
		errs = append(errs, r.checkWaiverRules(g))
	}
	if err := errors.Join(errs...); err != nil {
		return selected, err
	}
	for _, m := range r.chosenPacks {
		errs = append(errs, withPosition(m.at, selected.add(ctx, m)))
	}
	err := errors.Join(errs...)
	if err != nil {
		return selected, err
	}
	if selected.Frameworks, err = framework.NewCatalog(selected.packFrameworks); err != nil {
		return selected, err
	}
	selected.ByDefault, selected.Block = r.byDefault, r.constraints.block.value
	selected.Sources, selected.Notices = r.sources, r.notices
	for _, l := range r.layers {
		selected.Coverage = append(selected.Coverage, values(l.coverage)...)
	}
	selected.Waivers, err = r.allowedWaivers(selected)
	return selected, errors.Join(selected.checkAdjustments(), err)
}

// flags returns the request's flags as a set, which is the last layer. If nothing chooses a pack, it has the built-in ones.
func (r *resolver) flags() (*set, error) {
	flag := func(name string) diag.Position { return diag.Position{File: "--" + name} }
	flags := &set{block: located[Blocking]{r.Block, flag("block")}}
	if r.Undecided == pipeline.Block {
		flags.undecided = located[pipeline.OnUndecided]{pipeline.Block, flag("undecided")}
	}
	for _, pattern := range r.Coverage {
		flags.coverage = append(flags.coverage, located[string]{pattern, flag("require-coverage")})
	}
	for _, list := range r.Waivers {
		flags.waiverLists = append(flags.waiverLists, located[string]{value: list})
	}
	references := r.Packs
	if r.byDefault = len(r.chosenPacks)+len(references) == 0; r.byDefault {
		if r.File != "" {
			at := diag.Position{File: r.File, Line: 1}
			return nil, diag.Errorf(diag.Config, at, "the policy set names no packs, so nothing would be checked").
				WithHint("list them under `packs`")
		}
		references = pack.Builtins()
	}
	for _, reference := range references {
		flags.packs = append(flags.packs, packEntry{source: reference})
	}
	return flags, pairConfigFiles(flags.packs, r.PackConfigs)
}

// add loads a pack, and configures it with what the layers say of it.
func (s *Selected) add(ctx context.Context, m *chosenPack) error {
	r := s.resolver
	a, data, err := r.load(ctx, m)
	if err != nil {
		return err
	}
	earlier := slices.IndexFunc(s.Analyzers, func(other analyzer.Analyzer) bool { return other.Name() == a.Name() })
	s.Analyzers, s.chosenPacks = append(s.Analyzers, a), append(s.chosenPacks, m)
	if earlier >= 0 {
		return refuseDuplicate(s.chosenPacks[earlier], m, a.Name())
	}
	info, err := a.GetAnalyzerInfo(ctx)
	if err != nil {
		return err
	}
	if len(info.Policies) == 0 {
		return diag.Errorf(diag.Pack, diag.Position{}, "pack %s (%s) has no policies", a.Name(), m.location.displayName).
			WithHint("a policy is a package with a METADATA block and a deny rule")
	}
	packFrameworks, err := m.location.packReference().Frameworks(pack.Options{Origin: m.origin()})
	if err != nil {
		return err
	}
	s.packFrameworks = append(s.packFrameworks, packFrameworks...)
	adjustments, misspelt := r.adjustmentsOf(m, info)
	states, loosenings := r.resolvePolicies(m, info, adjustments)
	chosen := pipeline.Settings{Policies: make(map[string]pipeline.PolicySettings, len(states)), Data: data}
	for _, policy := range states {
		chosen.Policies[policy.declared.Name] = policy.settings()
	}
	configured, err := pipeline.NewPack(ctx, a, chosen)
	if err = errors.Join(err, misspelt, loosenings); err != nil {
		return err
	}
	configured.IsBuiltin = m.location.packReference().IsBuiltin()
	s.Packs, s.states = append(s.Packs, configured), append(s.states, states)
	if artifact.IsRemote(m.source) {
		r.sources = append(r.sources, m.location.source("pack", a.Name(), m.source, nil))
	} else if m.location.archive != "" {
		r.sources = append(r.sources, Source{Kind: "pack", Name: a.Name(), Reference: m.source, Digest: m.location.archive})
	}
	return nil
}
