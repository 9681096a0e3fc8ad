package plan

import (
	"cmp"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Links are the resources at the other end of an attribute.
type Links struct {
	// Steps are the resources that are certainly linked, in the order of the plan. The plan removes none of them.
	Steps []*Step
	// External are the values that name something outside the plan.
	External []resource.Value
	// Pending, if not nil, is an attribute that may turn out to be one more link.
	Pending *PendingLink
	// Outgoing is set by Referents. Pending is then an attribute of the step that was asked about.
	Outgoing bool
}

// PendingLink is an attribute that may be a link: its value is pending, and the configuration does not show what it
// will refer to.
type PendingLink struct {
	Step    *Step
	Path    resource.Path
	Pending resource.Pending
}

// Referents returns the resources that an attribute of from refers to.
func (p *Plan) Referents(from *Step, attribute resource.Path) Links {
	if from = from.Original(); p.view != nil {
		return p.view.narrow(p.view.whole.Referents(from, attribute))
	}
	index := p.index()
	index.mutex.RLock()
	defer index.mutex.RUnlock()
	if index.relinked != nil {
		index.referrerTable(from.Address.Type, attribute) // The table notices when these links change.
	}
	links := Links{Outgoing: true}
	for _, link := range (resolver{linkIndex: index}).linksAt(from, attribute) {
		links.Steps = append(links.Steps, link.targets...)
		links.External = append(links.External, link.external...)
		if links.Pending == nil && link.isUncertain() {
			links.Pending = link.pending
		}
	}
	links.Steps = index.inPlanOrder(links.Steps)
	index.watcher(from, links)
	return links
}

// Watch makes Referents and Referrers pass each answer to watcher, which may be called concurrently. It must be called
// before either of them is.
func (p *Plan) Watch(watcher func(asked *Step, answer Links)) { p.index().watcher = watcher }

// Referrers returns the resources of a type whose attribute refers to target.
func (p *Plan) Referrers(target *Step, ofType string, attribute resource.Path) Links {
	if target = target.Original(); p.view != nil {
		return p.view.narrow(p.view.whole.Referrers(target, ofType, attribute))
	}
	index := p.index()
	index.mutex.RLock()
	defer index.mutex.RUnlock()
	var links Links
	if current, remains := index.byAddress[target.Address]; remains {
		table := index.referrerTable(ofType, attribute)
		links = Links{Steps: stepsAt(index.steps, table.certain[current]), Pending: table.pendingLinkTo(current)}
		if links = links.withCertainSteps(current, attribute); links.Pending == nil && p.Mode == ModeSource {
			links.Pending = cmp.Or(table.pendingLinkByName(current), index.missing.pendingLinkTo(current))
		}
	} else {
		links = index.referrersOfRemoved(target, ofType, attribute)
	}
	if p.Unlisted != nil && links.Pending == nil && target.Action != resource.Create {
		links.Pending = &PendingLink{Step: target, Path: resource.Path{resource.Key("id")}, Pending: *p.Unlisted}
	}
	index.watcher(target, links)
	return links
}
