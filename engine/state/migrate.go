package state

import (
	"maps"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/engine/program"
)

// migrate brings what was read in format version 1 to the present version. There, a resource named another without its type. Such
// a name now stands for each resource of that name in the state. One that the state does not have orders nothing, and is dropped.
func (l *loadedState) migrate() {
	if !l.hasBareNames {
		return
	}
	l.hasBareNames = false
	addresses := map[string][]string{}
	for _, id := range slices.AppendSeq(slices.Collect(maps.Keys(l.resources)), maps.Keys(l.inFlight)) {
		if name := program.NameOf(id.Address); !slices.Contains(addresses[id.Address.Name], name) {
			addresses[id.Address.Name] = append(addresses[id.Address.Name], name)
		}
	}
	resolve := func(name string) []string {
		if strings.Contains(name, ".") { // It is an address already.
			return []string{name}
		}
		return addresses[name]
	}
	for _, r := range l.resources {
		r.Dependencies, r.Parent, r.DeletedWith = renameAll(r.Dependencies, resolve), only(resolve(r.Parent)), only(resolve(r.DeletedWith))
	}
}

// renameAll returns what the names have become, sorted and without repeats.
func renameAll(names []string, rename func(string) []string) (renamed []string) {
	for _, name := range names {
		renamed = append(renamed, rename(name)...)
	}
	slices.Sort(renamed)
	return slices.Compact(renamed)
}

// only returns the name if there is exactly one, and else "".
func only(names []string) string {
	if len(names) != 1 {
		return ""
	}
	return names[0]
}
