package policyset

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Limits says what the baselines let a command add to the repository's set or to a list of waivers.
type Limits struct {
	selected *Selected
	// layer is the one that is added to.
	layer *layer
}

// Limits returns the limits on the repository's set or, with ofList, on a list that --waivers names. Select must have
// returned no error.
func (s *Selected) Limits(ofList bool) Limits {
	layers := s.resolver.layers
	if own := slices.IndexFunc(layers, func(l *layer) bool { return !l.isBaseline }); !ofList {
		return Limits{s, layers[own]}
	}
	return Limits{s, layers[len(layers)-1]}
}

// AllowGlobs reports whether an address may have a wildcard.
func (l Limits) AllowGlobs() bool { return l.layer.inherited.waiverGlobs.value }

// MaxDays returns the most days to a waiver's expiry, or 0 for no limit.
func (l Limits) MaxDays() int { return l.layer.inherited.waiverDays.value }

// CheckWaivable returns the reason why a policy, given as "pack/policy", cannot be waived, or nil.
func (l Limits) CheckWaivable(id string) error {
	if s := l.state(id); !s.waivable.value && s.waivable.by.index < l.layer.index {
		return s.waivable.refuse(diag.Position{}, id+" cannot be waived", "marks it as not waivable")
	}
	return nil
}

// CheckLowering returns the reason why a policy's level is not to be lowered, or nil: a baseline has its pack, or the set
// already has a level in the entry that would change. That is the policy's own or, with byAll, `all`.
func (l Limits) CheckLowering(id string, level analyzer.Level, byAll bool) error {
	what := id + " cannot be lowered to " + string(level)
	s := l.state(id)
	if m := l.packOf(id); m.layer.isBaseline || s.levelIsNamed || byAll && !s.level.implied {
		return s.level.refuse(diag.Position{}, what, "has it at %s", s.level.value)
	}
	return nil
}

// SourceOf returns the source of a policy's pack, as its set writes it.
func (l Limits) SourceOf(id string) string { return l.packOf(id).source }

func (l Limits) state(id string) policyState {
	states := l.selected.states[slices.Index(l.selected.chosenPacks, l.packOf(id))]
	return states[slices.IndexFunc(states, func(s policyState) bool { return s.id == id })]
}

func (l Limits) packOf(id string) *chosenPack {
	return l.selected.chosenPacks[slices.IndexFunc(l.selected.Packs, func(p *pipeline.Pack) bool {
		return slices.ContainsFunc(p.Policies, func(policy *pipeline.Policy) bool { return policy.ID() == id })
	})]
}
