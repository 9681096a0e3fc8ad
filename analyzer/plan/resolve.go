package plan

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// link is one value of an attribute that refers to a resource, resolved as far as the known facts allow.
type link struct {
	// value is empty if it is pending.
	value string
	// targets are the steps that the value certainly refers to.
	targets []*Step
	// external has the value if it refers to something outside the plan.
	external []resource.Value

	// The remaining fields say what else a pending value may refer to.

	// possible are the steps that it may refer to.
	possible []*Step
	// sharing are the steps that it is computed from. It may refer to any resource whose name is computed from them too.
	sharing []*Step
	// hidden and anything are as in Origin.
	hidden   []string
	anything bool
	// inexact means that the value is computed, so it may also name a resource that is in none of these lists.
	inexact bool
	pending *PendingLink
}

// resolver finds what attributes refer to.
type resolver struct {
	*linkIndex
	// watch, if not nil, is called with everything that an answer depends on, other than the referring step.
	watch func(dependency)
}

// dependency is something that a resolved link depends on: the step at an address, or the set of steps that have a name
// or a formula.
type dependency struct {
	address Address
	name    string
}

// dependOn reports a name, if not empty, and the steps of the sources to watch.
func (x resolver) dependOn(name string, sources ...[]Source) {
	if x.watch == nil {
		return
	}
	if name != "" {
		x.watch(dependency{name: name})
	}
	for _, source := range slices.Concat(sources...) {
		x.watch(dependency{address: source.Step.Address})
	}
}

// isUncertain reports whether the link may have more targets than those that are known.
func (p link) isUncertain() bool { return p.inexact || p.anything || len(p.hidden) > 0 }

// linksAt resolves each value that an attribute of from has. A list has one for each item.
func (x resolver) linksAt(from *Step, attribute resource.Path) []link {
	var resolved []link
	for _, match := range attribute.Expand(from.Around(attribute)) {
		resolved = x.appendLinks(resolved, from, match, nounOf(attribute))
	}
	return resolved
}

func (x resolver) appendLinks(resolved []link, from *Step, at resource.Match, noun string) []link {
	switch v := at.Value; v.Kind() {
	case resource.KindList:
		for s, item := range v.Children() {
			resolved = x.appendLinks(resolved, from, resource.Match{Path: at.Path.Append(s), Value: item}, noun)
		}
	case resource.KindUnknown:
		resolved = append(resolved, x.pendingLink(from, at, noun))
	case resource.KindString, resource.KindNumber:
		if !v.IsEmpty() {
			resolved = append(resolved, x.knownLink(from, at, noun))
		}
	default:
	}
	return resolved
}

// originOf returns where a value of a step comes from. Without a configuration, that may be anywhere.
func originOf(step *Step, path resource.Path) Origin {
	if step.Config == nil || step.Action.Removes() {
		return Origin{Anything: true}
	}
	return step.Config.Origin(path)
}

// knownLink resolves a known value by the names of the steps. Names repeat across types, regions and accounts, so a
// reference in the configuration is preferred if its target has the value.
func (x resolver) knownLink(from *Step, at resource.Match, noun string) link {
	p := link{value: at.Value.Text()}
	origin := originOf(from, at.Path)
	sources := origin.Certain
	x.dependOn(p.value, sources)
	for _, source := range sources {
		step := source.Step
		if step.Remains() && !isCompanion(step, noun) && hasValue(step, p.value) {
			p.targets = append(p.targets, step)
		}
	}
	if len(p.targets) == 0 {
		p.targets = bestCandidates(x.named.find(x.steps, p.value), from, at, noun)
		p.targets = prefer(p.targets, func(target *Step) bool {
			return slices.ContainsFunc(origin.Possible, func(s Source) bool { return !s.Extended && s.Step.Address == target.Address })
		})
		if i := slices.IndexFunc(p.targets, func(target *Step) bool { return !target.existsWith(from) }); i >= 0 {
			// The name is that of something outside the plan, if the step turns out not to exist.
			return link{value: p.value, possible: p.targets, inexact: true, pending: mayNotExist(p.targets[i], from, at.Path)}
		}
	}
	if len(p.targets) == 0 {
		if p.external = []resource.Value{at.Value}; from.Action == "" {
			p.pending = &PendingLink{Step: from, Path: at.Path}
		}
	}
	return p
}

// pendingLink resolves a pending value by its origin in the configuration.
func (x resolver) pendingLink(from *Step, at resource.Match, noun string) link {
	origin := originOf(from, at.Path)
	x.dependOn(origin.Formula, origin.Certain, origin.Possible)
	value := at.Value.Pending()
	value.NeedsSource = origin.NeedsSource
	p := link{hidden: origin.Hidden, anything: origin.Anything, pending: &PendingLink{from, at.Path, value}}
	for _, source := range origin.Certain {
		x.follow(&p, source, at, noun)
	}
	for _, source := range origin.Possible {
		if !source.Extended {
			p.possible = append(p.possible, source.Step)
		}
		p.sharing = append(p.sharing, source.Step)
		p.inexact = true
	}
	if origin.Formula != "" && (p.inexact || p.anything) {
		if sameFormula := bestCandidates(x.unnamed.find(x.steps, origin.Formula), from, at, noun); len(sameFormula) > 0 {
			return link{targets: sameFormula}
		}
	}
	if len(origin.Certain) == 0 && !p.isUncertain() {
		p.inexact = true
	}
	return p
}

// follow adds to a link the target that one certain source of its value stands for.
func (x resolver) follow(p *link, source Source, at resource.Match, noun string) {
	step := source.Step
	switch {
	case !step.Remains():
		p.external = append(p.external, at.Value)
	case isCompanion(step, noun):
		// `bucket = aws_s3_bucket_versioning.x.id` makes one companion wait for another.
		// The value names the bucket, so the link leads wherever that companion's own does.
		value, _ := step.Attribute(noun)
		own := resource.Match{Path: resource.Path{resource.Key(noun)}, Value: value}
		for _, next := range x.appendLinks(nil, step, own, "") {
			p.merge(next)
		}
	case step.Address.generatesValues():
		p.sharing = append(p.sharing, step)
		p.targets = append(p.targets, step)
		p.inexact = true
	default:
		p.targets = append(p.targets, step)
	}
}

func (p *link) merge(other link) {
	p.targets = append(p.targets, other.targets...)
	p.external = append(p.external, other.external...)
	p.possible = append(p.possible, other.possible...)
	p.sharing = append(p.sharing, other.sharing...)
	p.hidden = slices.Concat(p.hidden, other.hidden)
	p.anything = p.anything || other.anything
	p.inexact = p.inexact || other.inexact
}
