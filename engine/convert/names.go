package convert

import (
	"slices"
	"strconv"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
)

// names is a set of names that are taken.
type names map[string]bool

func newNames(taken ...string) names {
	n := names{}
	for _, name := range taken {
		n[name] = true
	}
	return n
}

// claim takes the first candidate that is free, or else the last one with a number.
func (n names) claim(candidates ...string) string {
	i := slices.IndexFunc(candidates, func(name string) bool { return !n[name] })
	name := candidates[max(i, 0)]
	for number := 2; n[name]; number++ {
		name = candidates[len(candidates)-1] + "_" + strconv.Itoa(number)
	}
	n[name] = true
	return name
}

func addressOf(name syntax.ResourceName) string {
	if name.Data {
		return "data." + name.Type + "." + name.Name
	}
	return name.Type + "." + name.Name
}

// keysOf gives each call, local and resource a key, since in a program they share one set of names. The result is by the
// name in the source, such as local.tags or aws_vpc.main. A call keeps its name, and so does a local unless a call has it. A
// resource keeps a name that nothing else has, and otherwise gets its type into the key.
func keysOf(calls, locals []string, resources []syntax.ResourceName) map[string]string {
	taken := newNames("config", "data", "count", "each", "stack", "path", "true", "false", "null", "for", "self")
	keys, wanted := map[string]string{}, map[string]int{}
	var later []func()
	assign := func(address, name string, mayKeep bool, others ...string) {
		if mayKeep && !taken[name] {
			keys[address] = taken.claim(name)
		} else {
			later = append(later, func() { keys[address] = taken.claim(others...) })
		}
	}
	for _, name := range calls {
		assign("module."+name, name, true, "module_"+name)
	}
	for _, name := range locals {
		assign("local."+name, name, true, "local_"+name)
	}
	for _, r := range resources {
		wanted[r.Name]++
	}
	for _, r := range resources {
		assign(addressOf(r), r.Name, wanted[r.Name] == 1, qualifiedNames(r)...)
	}
	for _, claim := range later {
		claim()
	}
	return keys
}

// qualifiedNames returns the keys to try for a resource that cannot have its own name.
func qualifiedNames(r syntax.ResourceName) []string {
	full := strings.ReplaceAll(addressOf(r), ".", "_")
	_, short, _ := strings.Cut(r.Type, "_")
	switch {
	case short == "" || short[0] < 'a':
		return []string{full}
	case slices.Contains([]string{"this", "main", "current"}, r.Name):
		return []string{short, short + "_" + r.Name, full}
	default:
		return []string{r.Name + "_" + short, full}
	}
}
