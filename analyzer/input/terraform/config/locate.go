package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Locate implements plan.Configuration. If the value comes from a variable, it returns where that is set.
func (i *Instance) Locate(path resource.Path) (plan.Location, bool) {
	block := i.declared.source
	if block == nil {
		return plan.Location{}, false
	}
	own := site{scope: i.scope, at: block.header}
	if i.Step.Action.Removes() {
		return i.located(own.outsideDownloads(), own), true
	}
	i.scope.mutex.Lock()
	defer i.scope.mutex.Unlock()
	// source is the last expression on the way, and inside the rest of the path in its value.
	var source *written
	var inside []string
	var wanted value
	p := i.start()
	for _, s := range path {
		if _, isIndex := s.Position(); p.planned.Kind() == resource.KindList && !isIndex {
			p = p.child(resource.Index(0))
		}
		if base := derivedFrom[s.Name()]; base != "" {
			s = resource.Key(base)
		}
		if p = p.child(s); source != nil {
			inside = append(inside, s.Name())
		}
		if at, isWritten := p.writtenAt(block); isWritten {
			own.at = at
		}
		if wanted = nil; len(p.candidates) > 0 && p.candidates[0] != nil {
			if first := p.candidates[0]; len(p.within) == 0 && (first.written != nil || first.repetition != nil) {
				source, inside = first.written, nil
				if source == nil && isEmpty(first.get()) {
					source = first.repetition
				}
			}
			wanted = p.candidates[0].get()
		}
	}
	// No argument can change a constant, so its own line says most, even in a downloaded module.
	if source != nil && len(source.expression.Variables()) == 0 {
		return i.located(own, own), true
	}
	// A state has no variables, so nothing shows which of them a value came from.
	if source != nil && !i.scope.ofState {
		if cause, isSet := newSetterSearch(wanted).follow(source.in, source.expression, inside); isSet {
			return i.located(cause.outsideDownloads(), own), true
		}
	}
	return i.located(own.outsideDownloads(), own), true
}

// outsideDownloads returns the user's call in place of a site in a downloaded module, which the user cannot change.
func (at site) outsideDownloads() site {
	for s := at.scope; s.parent != nil && s.call.source != nil; s = s.parent {
		if !isLocalSource(s.call.Source) {
			at = site{scope: s.parent, at: s.call.source.header}
		}
	}
	return at
}

// located returns the place of a cause, with the module calls that lead from there to the resource's own line.
func (i *Instance) located(cause, own site) plan.Location {
	location := cmp.Or(cause.file, cause.scope.module.source).location(cause.at)
	location.Module, location.Omitted = cause.scope.address, cause.omitted
	var chain []plan.Place
	if cause != own {
		at := i.scope.module.source.location(own.at)
		chain = append(chain, plan.Place{File: at.File, Line: at.Line})
	}
	for s := i.scope; s.parent != nil && s.call.source != nil; s = s.parent {
		at := s.parent.module.source.location(s.call.source.header)
		chain = append(chain, plan.Place{File: at.File, Line: at.Line, Call: s.address})
	}
	slices.Reverse(chain)
	location.Chain = chain
	return location
}

func isLocalSource(source string) bool {
	return strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}
