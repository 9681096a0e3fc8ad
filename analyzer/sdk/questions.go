package sdk

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// IsSet reports whether anything at path is pending or not empty. As in every
// question about a path, a name applied to a list looks into each item, `*`
// matches anything, and the value is not read.
func (r *Resource) IsSet(path string) bool { return r.ask((*plan.Step).IsSet, path) }

// IsConfigured reports whether the configuration assigns anything at path. On a state, it is IsSet.
func (r *Resource) IsConfigured(path string) bool { return r.ask((*plan.Step).IsConfigured, path) }

// HasAttribute reports whether the resource has the attribute at all, set or not.
func (r *Resource) HasAttribute(path string) bool {
	return r.answer((*plan.Step).HasAttribute, path, true)
}

// IsSecret reports whether anything at or inside path is marked sensitive.
func (r *Resource) IsSecret(path string) bool { return r.ask((*plan.Step).IsSecret, path) }

func (r *Resource) ask(question func(*plan.Step, resource.Path) plan.Answer, text string) bool {
	return r.answer(question, text, false)
}

// answer asks a question about a path, and stops the policy if it depends on a pending value. Unless the answer is yes,
// it checks the path's spelling: against every type if anyType is set, and otherwise against the policy's types.
func (r *Resource) answer(question func(*plan.Step, resource.Path) plan.Answer, text string, anyType bool) bool {
	path := r.e.parse(text)
	answer := question(r.inPlan(), path)
	if answer != plan.Yes {
		r.e.checkPath(r.step, path, anyType)
	}
	if answer == plan.Unsure {
		r.e.stop(r.unsureAbout(path))
	}
	return answer == plan.Yes
}

// unsureAbout returns the pending value that keeps a question about a path from being answered.
func (r *Resource) unsureAbout(path resource.Path) analyzer.Read {
	at, pending := r.step.WhyUnsure(path)
	return analyzer.Read{Step: r.step, Path: at, Pending: pending}
}

// Keys returns the keys of the map at path for which IsSet holds, sorted.
func (r *Resource) Keys(path string) List[string] {
	keys := List[string]{e: r.e}
	parsed := r.e.parse(path)
	r.e.checkPath(r.inPlan(), parsed, false)
	for _, match := range parsed.Expand(r.inPlan().Around(parsed)) {
		if match.Value.IsUnknown() {
			keys.more = append(keys.more, r.unsureAbout(match.Path))
		} else if plan.MayHaveOtherKeys(match) {
			keys.more = append(keys.more, analyzer.Read{Step: r.step, Path: match.Path, Pending: resource.Omitted().Pending()})
		}
		r.e.revealKeys(match.Value)
		for name := range match.Value.Fields() {
			switch entry := match.Path.Append(resource.Key(name)); r.step.IsSet(entry) {
			case plan.Yes:
				keys.items = append(keys.items, name)
			case plan.Unsure:
				keys.more = append(keys.more, r.unsureAbout(entry))
			case plan.No:
			}
		}
	}
	slices.Sort(keys.items)
	keys.items = slices.Compact(keys.items)
	return keys
}

// Referrers returns the resources of a type whose attribute points at this one,
// without those that the plan removes. Links need AnalyzeStack or AnalyzeAll.
func (r *Resource) Referrers(ofType, attribute string) List[*Resource] {
	path := r.linkPath(attribute)
	links := r.e.stack.Referrers(r.inPlan(), ofType, path)
	if len(links.Steps) == 0 {
		r.e.checkLink(r.step, ofType, path)
	}
	return r.linked(links, path)
}

// Referents returns what an attribute points at, in the plan or outside it.
func (r *Resource) Referents(attribute string) List[*Resource] {
	path := r.linkPath(attribute)
	r.e.checkPath(r.inPlan(), path, false)
	return r.linked(r.e.stack.Referents(r.inPlan(), path), path)
}

func (r *Resource) linkPath(attribute string) resource.Path {
	if r.e.stack == nil {
		r.e.failf("links need AnalyzeStack or AnalyzeAll")
	}
	if attribute == "" {
		r.e.failf("the attribute's name is empty")
	}
	return r.e.parse(attribute)
}

func (r *Resource) linked(links plan.Links, attribute resource.Path) List[*Resource] {
	list := List[*Resource]{e: r.e}
	for _, step := range links.Steps {
		list.items = append(list.items, r.e.resource(step))
	}
	for _, id := range links.External {
		list.items = append(list.items, &Resource{e: r.e, id: id, outside: &analyzer.Read{Step: r.step, Path: attribute, Outside: true}})
	}
	if link := links.Pending; link != nil {
		list.more = []analyzer.Read{{Step: link.Step, Path: link.Path, Pending: link.Pending.WithoutText(), Link: true}}
	}
	return list
}
