package plan

import (
	"cmp"
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Links are the resources at the other end of an attribute.
type Links struct {
	// Steps are certain, in the order of the plan. None is removed by the plan.
	Steps []*Step
	// External are the values that name something outside the plan.
	External []resource.Value
	// Doubt, when not nil, means that there may be more.
	Doubt *Doubt
}

// Doubt is an attribute that may be a link: its value is pending, and the
// configuration does not show what it will point at.
type Doubt struct {
	Step    *Step
	Path    resource.Path
	Pending resource.Pending
}

// Referents returns what the attribute of from points at.
func (p *Plan) Referents(from *Step, attribute resource.Path) Links {
	index := p.index()
	var links Links
	for _, pointer := range index.pointers(from, attribute) {
		links.Steps = append(links.Steps, pointer.targets...)
		links.External = append(links.External, pointer.external...)
		if links.Doubt == nil && pointer.inDoubt() {
			links.Doubt = pointer.doubt
		}
	}
	links.Steps = index.inPlanOrder(links.Steps)
	index.watcher(from, links)
	return links
}

// Watch has every answer about links told to watcher, which may be called
// concurrently. It must come before the first question.
func (p *Plan) Watch(watcher func(asked *Step, answer Links)) { p.index().watcher = watcher }

// Referrers returns the resources of a type whose attribute points at target.
func (p *Plan) Referrers(target *Step, ofType string, attribute resource.Path) Links {
	index := p.index()
	var links Links
	if current, remains := index.byAddress[target.Address]; remains {
		incoming := index.incoming(ofType, attribute)
		links = Links{Steps: incoming.certain[current], Doubt: incoming.doubtAbout(current)}
	} else {
		links = index.referrersOfRemoved(target, ofType, attribute)
	}
	index.watcher(target, links)
	return links
}

// linkIndex builds each of its tables when it is first needed.
type linkIndex struct {
	byType    map[string][]*Step
	byAddress map[Address]*Step
	position  map[*Step]int
	named     func() map[string][]*Step
	unnamed   func() *pendingNames
	reverse   sync.Map // reverseKey -> func() *incoming
	watcher   func(*Step, Links)
}

type reverseKey struct{ ofType, attribute string }

func (p *Plan) index() *linkIndex {
	p.linksOnce.Do(func() {
		steps := slices.DeleteFunc(slices.Concat(p.Steps, p.Untouched), func(s *Step) bool { return !s.Remains() })
		index := &linkIndex{
			watcher:   func(*Step, Links) {},
			byType:    map[string][]*Step{},
			byAddress: make(map[Address]*Step, len(steps)),
			position:  make(map[*Step]int, len(steps)),
			named:     sync.OnceValue(func() map[string][]*Step { return indexKnownNames(steps) }),
			unnamed:   sync.OnceValue(func() *pendingNames { return indexPendingNames(steps) }),
		}
		for i, step := range steps {
			index.byType[step.Address.Type] = append(index.byType[step.Address.Type], step)
			index.byAddress[step.Address] = step
			index.position[step] = i
		}
		p.links = index
	})
	return p.links
}

func (x *linkIndex) inPlanOrder(steps []*Step) []*Step {
	slices.SortFunc(steps, func(a, b *Step) int { return cmp.Compare(x.position[a], x.position[b]) })
	return slices.Compact(steps)
}

// incoming holds where one attribute of all resources of one type points.
type incoming struct {
	certain map[*Step][]*Step
	// byValue serves targets that the plan removes, which no pointer resolves to.
	byValue  map[string][]*Step
	possible map[*Step]*Doubt
	// sharing is keyed by a source: the pointer may name anything that is named after it.
	sharing  map[*Step]*Doubt
	hidden   map[string]*Doubt
	anything *Doubt
}

func (x *linkIndex) incoming(ofType string, attribute resource.Path) *incoming {
	key := reverseKey{ofType, attribute.String()}
	build, found := x.reverse.Load(key)
	if !found {
		build, _ = x.reverse.LoadOrStore(key, sync.OnceValue(func() *incoming {
			in := &incoming{
				certain: map[*Step][]*Step{}, byValue: map[string][]*Step{},
				possible: map[*Step]*Doubt{}, sharing: map[*Step]*Doubt{}, hidden: map[string]*Doubt{},
			}
			for _, step := range x.byType[ofType] {
				for _, pointer := range x.pointers(step, attribute) {
					in.add(step, pointer)
				}
			}
			return in
		}))
	}
	return build.(func() *incoming)()
}

func (in *incoming) add(from *Step, p pointer) {
	for _, target := range p.targets {
		in.certain[target] = appendOnce(in.certain[target], from)
	}
	if p.value != "" {
		in.byValue[p.value] = appendOnce(in.byValue[p.value], from)
	}
	for _, target := range p.possible {
		in.possible[target] = cmp.Or(in.possible[target], p.doubt)
	}
	for _, source := range p.sharing {
		in.sharing[source] = cmp.Or(in.sharing[source], p.doubt)
	}
	for _, module := range p.hidden {
		in.hidden[module] = cmp.Or(in.hidden[module], p.doubt)
	}
	if p.anything {
		in.anything = cmp.Or(in.anything, p.doubt)
	}
}

// appendOnce relies on the repeats of a step being consecutive.
func appendOnce(steps []*Step, step *Step) []*Step {
	if len(steps) > 0 && steps[len(steps)-1] == step {
		return steps
	}
	return append(steps, step)
}

func (in *incoming) doubtAbout(target *Step) *Doubt {
	doubt := cmp.Or(in.possible[target], in.anything)
	// Only a new object's identity is unknown, so only a new object can be what
	// a hidden unknown stands for.
	if doubt == nil && len(in.hidden) > 0 && target.Action.Creates() {
		module := target.Address.Module
		for end := len(module); doubt == nil && end >= 0; end-- {
			if target.Address.within(module[:end]) {
				doubt = in.hidden[module[:end]]
			}
		}
	}
	if doubt == nil && len(in.sharing) > 0 {
		for _, origin := range pendingNameOrigins(target) {
			for _, source := range slices.Concat(origin.Certain, origin.Possible) {
				doubt = cmp.Or(doubt, in.sharing[source.Step])
			}
		}
	}
	return doubt
}

func (x *linkIndex) referrersOfRemoved(target *Step, ofType string, attribute resource.Path) Links {
	in := x.incoming(ofType, attribute)
	var steps []*Step
	for _, name := range knownNames(target) {
		steps = append(steps, in.byValue[name]...)
	}
	return Links{Steps: x.inPlanOrder(steps), Doubt: in.anything}
}
