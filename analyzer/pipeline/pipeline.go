package pipeline

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/finding"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// DefaultTimeout limits one evaluation unless Options says otherwise.
const DefaultTimeout = 10 * time.Second

// Options configure a run.
type Options struct {
	Stack analyzer.Stack
	// Secrets are the input's secret values, as in analyzer.Config.
	Secrets []resource.Value
	// LateSecrets is as in analyzer.Config.
	LateSecrets bool
	// AddressViews is as in analyzer.Config.
	AddressViews bool
	// Types, when not nil, are all the resource types that will be analyzed. Policies on other types are then not
	// configured, which saves compiling them. Policies on providers and other declarations always are.
	Types []string
	// Family is that of the input's types, if the input has a translation. See Pack.JudgingTranslation.
	Family plan.TypeFamily
	// Waivers may be nil.
	Waivers *Waivers
	// OnlyIntroduced keeps the verdicts that are Existing from blocking.
	OnlyIntroduced bool
	// Earlier, if not nil, says which findings on source are Existing.
	Earlier *Earlier
	// NoEvidence skips the extra evaluations that find the identity of each violation. It is for a caller that uses
	// neither Verdict.Existing nor fingerprints.
	NoEvidence bool
	// Timeout limits each evaluation. Zero means DefaultTimeout.
	Timeout time.Duration
	// Now is the time that policies see.
	Now time.Time
	// Progress, if set, is told how many evaluations are done, of those known so far.
	Progress func(done, total int)
	// Group, if not nil, is that of the packs. The pipeline then leaves the packs themselves as they are.
	Group *Group
}

// Pipeline is a configured set of packs. It is safe for concurrent use.
type Pipeline struct {
	packs    []*Pack
	progress progress
	waivers  *Waivers
	// group is Options.Group. With one, copies has the configured copy of each pack.
	group  *Group
	copies map[*Pack]*Pack
	// translated is nil unless some policies judge the input's translation. packs then has only the others.
	translated *Pipeline
	// prior is nil until AnalyzePrior is called.
	prior          *priorVerdicts
	earlier        *Earlier
	onlyIntroduced bool
	noEvidence     bool
	namer          func() finding.Namer
	byType         sync.Map // resource type -> []*Policy
}

// New configures the packs, which the caller still owns and closes.
func New(ctx context.Context, packs []*Pack, options Options) (*Pipeline, error) {
	if options.Timeout == 0 {
		options.Timeout = DefaultTimeout
	}
	p := &Pipeline{
		packs:          packs,
		progress:       progress{report: options.Progress},
		waivers:        options.Waivers,
		group:          options.Group,
		copies:         map[*Pack]*Pack{},
		earlier:        options.Earlier,
		onlyIntroduced: options.OnlyIntroduced,
		noEvidence:     options.NoEvidence,
	}
	p.namer = sync.OnceValue(func() finding.Namer { return finding.Namer{Masker: secret.NewMasker(options.Secrets...)} })
	if !slices.ContainsFunc(p.policies(), (*Policy).Enabled) {
		return nil, errors.New("no policy is enabled, so nothing would be checked")
	}
	for _, pack := range packs {
		config := analyzer.Config{
			Policies: map[string]resource.Value{},
			Stack:    options.Stack, Secrets: options.Secrets, LateSecrets: options.LateSecrets, Timeout: options.Timeout, Now: options.Now,
			AddressViews: options.AddressViews, Data: pack.data,
		}
		for _, policy := range pack.Policies {
			occurs := options.Types == nil || policy.SeesWholeStack() || policy.Kind.SeesDeclarations() ||
				slices.ContainsFunc(options.Types, policy.SeesType)
			if policy.Enabled() && occurs {
				config.Policies[policy.Name] = policy.Settings
			}
		}
		if err := p.configure(ctx, pack, config); err != nil {
			return nil, err
		}
	}
	p.splitOffTranslated(options.Family)
	return p, nil
}

// Check runs every stage on a plan that cannot be changed, so fixes are suggested and not applied. It appends the
// packs' notices to the plan's.
func (p *Pipeline) Check(ctx context.Context, proposed *plan.Plan) (*Result, error) {
	if err := p.AnalyzePrior(ctx, proposed); err != nil {
		return nil, err
	}
	result, err := p.Analyze(ctx, unfixedSubjects(slices.Concat(proposed.Providers, proposed.Steps, proposed.Declarations)))
	if err != nil {
		return nil, err
	}
	ofStack, err := p.AnalyzeStack(ctx, proposed)
	if err != nil {
		return nil, err
	}
	result.Add(ofStack)
	if proposed.Mode == plan.ModeSource {
		result.Verdicts = append(result.Verdicts, p.missingModuleVerdicts(proposed)...)
		proposed.Notices = append(proposed.Notices, p.skippedOnSource(proposed)...)
	}
	proposed.Notices = append(proposed.Notices, p.notices(proposed)...)
	if err := p.checkTranslation(ctx, proposed, result); err != nil {
		return nil, err
	}
	return result, nil
}

// Waivers returns Options.Waivers.
func (p *Pipeline) Waivers() *Waivers { return p.waivers }

// Sees reports whether the step is covered: an enabled policy evaluates it on its own, and not as part of the whole
// stack. A policy that names the type * does not count, and neither does one that sees a translation which is not whole.
func (p *Pipeline) Sees(step *plan.Step) bool {
	if t := step.Translated; p.translated != nil && t != nil && t.Translation.IsWhole && p.translated.Sees(t) {
		return true
	}
	return slices.ContainsFunc(p.policiesFor(step.Address.Type), func(policy *Policy) bool {
		return policy.SeesAction(step) && !policy.IsGeneral()
	})
}

func (p *Pipeline) policies() []*Policy {
	var all []*Policy
	for _, pack := range p.packs {
		all = append(all, pack.Policies...)
	}
	return all
}

// policiesFor returns the enabled policies on a type, in pack order and then by name.
func (p *Pipeline) policiesFor(resourceType string) []*Policy {
	policies, found := p.byType.Load(resourceType)
	if !found {
		var seeing []*Policy
		for _, pack := range p.packs {
			for _, policy := range pack.Policies {
				if policy.Enabled() && !policy.SeesWholeStack() && policy.SeesType(resourceType) {
					seeing = append(seeing, policy)
				}
			}
		}
		policies, _ = p.byType.LoadOrStore(resourceType, seeing)
	}
	return policies.([]*Policy)
}
