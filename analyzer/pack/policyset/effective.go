package policyset

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/settings"
)

// Setting is one effective setting, as `policy config` shows it.
type Setting struct {
	// Scope is "" for the whole run, a pack's name, or "pack/policy".
	Scope, Name string
	Value       resource.Value
	// From is a file and line, a flag, "pack default" or "default".
	From string
}

const (
	// The values of Setting.From for what no file and no flag gives.
	byDefault     = "default"
	byPackDefault = "pack default"
)

// Settings returns each effective setting: the run's, then each pack's and its policies'. Select must have returned no error.
func (s *Selected) Settings() []Setting {
	all := s.resolver.settings()
	for i, p := range s.Packs {
		m := s.chosenPacks[i]
		from := cmp.Or(m.at.String(), "--pack")
		if s.ByDefault {
			from = byDefault
		}
		all = append(all,
			Setting{p.Info.Name, "source", resource.String(m.source), from},
			Setting{p.Info.Name, "version", resource.String(p.Info.Version), from},
		)
		if len(m.environment) > 0 {
			all = append(all, Setting{p.Info.Name, "env", texts(values(m.environment)), m.environment[0].at.String()})
		}
		own := slices.SortedFunc(slices.Values(s.states[i]), func(a, b policyState) int { return strings.Compare(a.id, b.id) })
		for _, policy := range own {
			all = append(all, policy.describe()...)
		}
	}
	return all
}

// settings returns the settings of the whole run.
func (r *resolver) settings() []Setting {
	t := r.constraints
	all := []Setting{
		{"", "undecided", resource.String(string(t.undecided.value)), t.undecided.origin(byDefault)},
		{"", "block", resource.String(string(t.block.value)), t.block.origin(byDefault)},
	}
	add := func(name string, v resource.Value, from string) { all = append(all, Setting{"", name, v, from}) }
	for _, key := range t.keys.value {
		add("trustedKeys", resource.String(key.Fingerprint()), t.keys.origin(byDefault))
	}
	addList := func(name string, list decision[[]string]) {
		if list.by != nil {
			add(name, texts(list.value), list.origin(byDefault))
		}
	}
	addList("allow.runtimes", t.runtimes)
	addList("allow.signedRuntimes", t.signedRuntimes)
	addList("allow.env", t.environment)
	add("allow.waivers.from", resource.String(string(t.waiversFrom.value)), t.waiversFrom.origin(byDefault))
	add("allow.waivers.globs", resource.Bool(t.waiverGlobs.value), t.waiverGlobs.origin(byDefault))
	if t.waiverDays.by != nil {
		add("allow.waivers.maxDays", resource.Int(int64(t.waiverDays.value)), t.waiverDays.origin(byDefault))
	}
	for _, l := range r.layers {
		for _, allowed := range l.allow.labels {
			add("allow.labels."+allowed.label.value, texts(allowed.values), allowed.label.at.String())
		}
		for _, pattern := range l.coverage {
			add("requireCoverage", resource.String(pattern.value), pattern.at.String())
		}
		for _, named := range l.data {
			add("data."+named.name, resource.String(named.source.value), named.source.at.String())
		}
	}
	return all
}

// describe returns the settings of one policy.
func (s policyState) describe() []Setting {
	all := []Setting{
		{s.id, "level", resource.String(string(s.level.value)), s.level.origin(byPackDefault)},
		{s.id, "undecided", resource.String(string(s.undecided.value)), s.undecided.origin(byDefault)},
		{s.id, "waivable", resource.Bool(s.waivable.value), s.waivable.origin(byDefault)},
	}
	resolved, _ := settings.Resolve(s.declared.ConfigSchema, s.config) // They are valid, since the pack is configured.
	for name, v := range resolved.Fields() {
		all = append(all, Setting{s.id, "config." + name, v, cmp.Or(s.configAt[name].String(), byPackDefault)})
	}
	if s.lockAll.value {
		return append(all, Setting{s.id, "locked", resource.Bool(true), s.lockAll.origin(byDefault)})
	}
	for _, name := range slices.Sorted(maps.Keys(s.locks)) {
		if _, has := resolved.Field(name); has {
			all = append(all, Setting{s.id, "locked", resource.String(name), s.locks[name].origin(byDefault)})
		}
	}
	return all
}

func texts(list []string) resource.Value {
	items := make([]resource.Value, len(list))
	for i, text := range list {
		items[i] = resource.String(text)
	}
	return resource.List(items...)
}
