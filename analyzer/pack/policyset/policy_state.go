package policyset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/settings"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// strictness orders the levels. Remediate is above mandatory, since some policies object only by proposing a fix.
func strictness(level analyzer.Level) int {
	return slices.Index([]analyzer.Level{analyzer.Disabled, analyzer.Advisory, analyzer.Mandatory, analyzer.Remediate}, level)
}

// policyState is a policy's settings after some of the layers. The state that one layer leaves is the next one's baseline.
type policyState struct {
	// id is "pack/policy".
	id       string
	declared *analyzer.Policy
	level    decision[analyzer.Level]
	// onceConfigured is the level that a policy which is declared disabled gets once it is given the settings that it requires.
	onceConfigured analyzer.Level
	// levelIsNamed means that the level comes from an entry with the policy's name, and not from `all`.
	levelIsNamed bool
	undecided    decision[pipeline.OnUndecided]
	waivable     decision[bool]
	// lockAll locks every setting, and locks has the settings that are locked by name.
	lockAll decision[bool]
	locks   map[string]decision[bool]
	config  resource.Value
	// configAt says where each top-level setting is written.
	configAt map[string]diag.Position
	// named is the entry at which errors in the settings are reported: the last with the policy's name and a config,
	// or else the last with its name.
	named policyEntry
}

// declared returns a policy's state as its pack declares it, before any layer.
func (m *chosenPack) declared(info analyzer.Info, policy *analyzer.Policy) policyState {
	return policyState{
		id:             info.Name + "/" + policy.Name,
		declared:       policy,
		onceConfigured: cmp.Or(info.Level, analyzer.Advisory),
		level:          declaredBy(m, cmp.Or(policy.Level, info.Level, analyzer.Advisory)),
		undecided:      decision[pipeline.OnUndecided]{value: pipeline.Warn},
		waivable:       decision[bool]{value: true},
		locks:          map[string]decision[bool]{},
		configAt:       map[string]diag.Position{},
	}
}

// after returns the state once a layer's entries are applied: those for `all`, and then those for the policy.
// It does not check whether the result is looser; see loosenings.
func (s policyState) after(l *layer, entries []policyEntry) policyState {
	baseline := s
	s.locks, s.configAt = maps.Clone(s.locks), maps.Clone(s.configAt)
	if l.undecided.value != "" && s.undecided.value != pipeline.Block {
		s.undecided = decidedBy(l, l.undecided)
	}
	for _, name := range []string{allPolicies, s.declared.Name} {
		for _, e := range entries {
			if e.name == name {
				s.applyEntry(l, e, baseline)
			}
		}
	}
	required, _ := s.declared.ConfigSchema.Field("required")
	if s.isOffAsDeclared() && required.Len() > 0 && !s.config.IsNull() {
		s.level = decidedBy(l, located[analyzer.Level]{s.onceConfigured, s.named.at})
	}
	// Only the layer that decided `waivable: false` may still waive the policy. Repeating it must not pass that right on.
	if !baseline.waivable.value && !s.waivable.value {
		s.waivable = baseline.waivable
	}
	return s
}

// isOffAsDeclared reports whether the policy is disabled only because its pack declares it so.
func (s policyState) isOffAsDeclared() bool {
	return s.declared.Level == analyzer.Disabled && s.level.value == analyzer.Disabled && !s.levelIsNamed
}

// applyEntry applies one entry of a layer. The level of `all` never enables a policy that is declared disabled,
// and `all: mandatory` leaves a policy that an earlier layer has at remediate.
func (s *policyState) applyEntry(l *layer, e policyEntry, baseline policyState) {
	staysOff := baseline.declared.Level == analyzer.Disabled && baseline.level.value == analyzer.Disabled
	keepsFixing := e.level == analyzer.Mandatory && baseline.level.value == analyzer.Remediate && baseline.level.by != l
	switch {
	case e.level == "":
	case e.name == allPolicies && staysOff:
		s.onceConfigured = e.level
	case e.name == allPolicies && keepsFixing:
		s.level = baseline.level
	default:
		s.level, s.levelIsNamed = decidedBy(l, located[analyzer.Level]{e.level, e.at}), e.name != allPolicies
	}
	if e.undecided != "" {
		s.undecided = decidedBy(l, located[pipeline.OnUndecided]{e.undecided, e.at})
	}
	if e.waivable != nil {
		s.waivable = decidedBy(l, *e.waivable)
	}
	if e.lockAll != nil {
		s.lockAll = decidedBy(l, *e.lockAll)
	}
	for _, name := range e.locks {
		s.locks[name.value] = decidedBy(l, located[bool]{true, name.at})
	}
	if !e.config.IsNull() {
		s.config = resource.Overlay(s.config, e.config)
	}
	for name := range e.config.Fields() {
		line := e.configLines[resource.Path{resource.Key(name)}.String()]
		s.configAt[name] = diag.Position{File: e.at.File, Line: cmp.Or(line, e.at.Line)}
	}
	if e.name != allPolicies && (!e.config.IsNull() || s.named.config.IsNull()) {
		s.named = e
	}
}

// lock returns the decision that locks a setting against later layers. Its value is false if there is none.
func (s policyState) lock(name string) decision[bool] {
	if s.lockAll.value {
		return s.lockAll
	}
	return s.locks[name]
}

// loosenings returns an error for each way in which the state that layer l left is looser than the baseline before it.
// A layer may lower the level that a pack of its own declares.
func (s policyState) loosenings(baseline policyState, l *layer) []*diag.Error {
	var errs []*diag.Error
	if baseline.level.by != l && strictness(s.level.value) < strictness(baseline.level.value) {
		what := fmt.Sprintf("%s cannot be lowered to %s", s.id, s.level.value)
		errs = append(errs, baseline.level.refuse(s.level.at, what, "has it at %s", baseline.level.value))
	}
	if baseline.undecided.value == pipeline.Block && s.undecided.value != pipeline.Block {
		errs = append(errs, baseline.undecided.refuse(s.undecided.at, "undecided cannot be warn for "+s.id, "has it block"))
	}
	if !baseline.waivable.value && s.waivable.value {
		errs = append(errs, baseline.waivable.refuse(s.waivable.at, s.id+" cannot be made waivable", "marks it as not waivable"))
	}
	if baseline.lockAll.value && !s.lockAll.value {
		errs = append(errs, baseline.lockAll.refuse(s.lockAll.at, s.id+" cannot be unlocked", "locks it"))
	}
	if s.config.Equal(baseline.config) {
		return errs
	}
	// The comparison includes defaults, which a lock covers too. A wrong setting is reported when the pack is configured.
	before, _ := settings.Resolve(s.declared.ConfigSchema, baseline.config)
	after, _ := settings.Resolve(s.declared.ConfigSchema, s.config)
	for name := range s.config.Fields() {
		was, had := before.Field(name)
		if is, has := after.Field(name); baseline.lock(name).value && (had != has || !was.Equal(is)) {
			what := fmt.Sprintf("the setting %s of %s cannot be changed", name, s.id)
			errs = append(errs, baseline.lock(name).refuse(s.configAt[name], what, "locks it"))
		}
	}
	return errs
}

// resolvePolicies applies the layers to each policy of a pack, and refuses whatever loosens a baseline. Where one
// line loosens several policies, as `all` can, only the first is reported.
func (r *resolver) resolvePolicies(m *chosenPack, info analyzer.Info, adjustments []adjustment) ([]policyState, error) {
	states := make([]policyState, len(info.Policies))
	for i := range states {
		states[i] = m.declared(info, &info.Policies[i])
	}
	var errs []error
	for _, l := range r.layers {
		var entries []policyEntry
		for _, a := range adjustments {
			if a.layer == l {
				entries = append(entries, a.entries(r.Stack.Labels)...)
			}
		}
		reported := map[diag.Position]string{}
		for i, baseline := range states {
			states[i] = baseline.after(l, entries)
			for _, problem := range states[i].loosenings(baseline, l) {
				if cmp.Or(reported[problem.At], baseline.id) == baseline.id {
					reported[problem.At], errs = baseline.id, append(errs, problem)
				}
			}
		}
	}
	return states, errors.Join(errs...)
}

// entries returns the entry's own policies, and then those of the overrides that apply under the labels.
func (c packEntry) entries(labels map[string]string) []policyEntry {
	var entries []policyEntry
	for _, s := range c.sections {
		if s.applies(labels) {
			entries = append(entries, s.entries...)
		}
	}
	return entries
}

// settings returns the state as the pipeline takes it.
func (s policyState) settings() pipeline.PolicySettings {
	return pipeline.PolicySettings{
		Level: s.level.value, Undecided: s.undecided.value, Config: s.config,
		File: s.named.at.File, Line: s.named.at.Line, ConfigLines: s.named.configLines,
	}
}
