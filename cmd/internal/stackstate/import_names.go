package stackstate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
)

var (
	moduleCall = regexp.MustCompile(`module\.([^.\[]+)(\[(?:"(?:\\.|[^"\\])*"|\d+)\])?`)
	notInAName = regexp.MustCompile(`[^A-Za-z0-9_]+`)
)

// importNames gives each imported resource its address in the state. Resources are known by their addresses in the file, without
// their own instance keys.
type importNames struct {
	description *program.Description
	// declared has the program's resources by name, and calls holds the names of its calls.
	declared map[string]*program.Resource
	calls    map[string]bool
	// addresses has the address that each resource gets, and isTaken holds those.
	addresses map[plan.Address]plan.Address
	isTaken   map[plan.Address]bool
	// isNameTaken holds the bare names of the resources outside components: those declared, and those imported so far.
	isNameTaken map[string]bool
	// existingType has the type of each such name in the state.
	existingType map[string]string
	// byBlock has the new names by the address without any instance key, which is how the file writes a dependency.
	byBlock map[string][]string
}

// unescapeKeys undoes the escapes of templates, which the file has in the instance keys of a module's address.
func unescapeKeys(module string) string {
	return strings.ReplaceAll(strings.ReplaceAll(module, "$${", "${"), "%%{", "%{")
}

// sourceOf returns an object's address in the file, without its own instance key.
func sourceOf(object tfstateObject) plan.Address {
	address := object.step.Address
	address.Module, address.Key = unescapeKeys(address.Module), ""
	return address
}

func nameImports(objects []tfstateObject, description *program.Description, existing []state.Resource) importNames {
	n := importNames{
		description: description, declared: map[string]*program.Resource{}, calls: map[string]bool{},
		addresses: map[plan.Address]plan.Address{}, isTaken: map[plan.Address]bool{}, isNameTaken: map[string]bool{},
		existingType: map[string]string{}, byBlock: map[string][]string{},
	}
	for _, r := range description.Resources {
		if n.declared[r.Name] = r; r.Address.Module == "" {
			n.isNameTaken[r.Address.Name] = true
		}
	}
	for _, call := range description.Calls {
		n.calls[call.Name] = true
	}
	for _, r := range existing {
		if r.Address.Module == "" {
			n.existingType[r.Address.Name] = r.Address.Type
		}
	}
	var sources []plan.Address
	for _, object := range objects {
		source := sourceOf(object)
		instance := source
		if instance.Key = object.step.Address.Key; n.declarationOf(instance) != nil {
			n.assign(source, source)
		} else {
			sources = append(sources, source)
		}
	}
	// The root module comes first, so its resources keep their names.
	slices.SortFunc(sources, func(a, b plan.Address) int {
		return cmp.Or(cmp.Compare(a.Module, b.Module), cmp.Compare(a.String(), b.String()))
	})
	for _, source := range sources {
		if _, assigned := n.addresses[source]; !assigned {
			n.assign(source, n.choose(source))
		}
	}
	return n
}

// declarationOf returns the program's resource for an instance, after the program's moves, or nil if there is none.
func (n importNames) declarationOf(address plan.Address) *program.Resource {
	for range len(n.description.Moves) + 1 {
		if declared := n.declared[program.NameOf(address)]; declared != nil {
			return declared
		}
		if !slices.ContainsFunc(n.description.Moves, func(m program.Move) (applies bool) {
			address, applies = m.Apply(address)
			return applies
		}) {
			break
		}
	}
	return nil
}

func (n importNames) assign(source, address plan.Address) {
	if n.isTaken[address] {
		return
	}
	if n.addresses[source], n.isTaken[address] = address, true; address.Module == "" {
		n.isNameTaken[address.Name] = true
	}
	block := program.NameOf(source)
	n.byBlock[block] = slices.Compact(append(n.byBlock[block], program.NameOf(address)))
}

// choose returns the address for a resource that the program does not declare under its own. It stays in a module that the program
// has as a component. Otherwise it gets a name outside any, which is unique across types.
func (n importNames) choose(source plan.Address) plan.Address {
	for attempt := 0; ; attempt++ {
		flat := plan.Address{Type: source.Type, Name: importName(source, attempt)}
		// A name that the state already has with the same type fits, so that a second import is refused and makes no copies.
		isFree := !n.isNameTaken[flat.Name] && cmp.Or(n.existingType[flat.Name], flat.Type) == flat.Type
		switch calls := program.StepsOf(source.Module); {
		case n.declared[flat.String()] != nil && !n.isTaken[flat]:
			return flat
		case len(calls) > 0 && n.calls["module."+calls[0].Name]:
			return source
		case isFree:
			return flat
		}
	}
}

// importName returns the name to try on each attempt: first NAME, with its modules and their keys in front, then
// TYPE_NAME, then TYPE_NAME_2 and so on.
func importName(source plan.Address, attempt int) string {
	name := source.Name
	if source.Module != "" {
		modules := notInAName.ReplaceAllString(moduleCall.ReplaceAllString(source.Module, "$1$2"), "_")
		name = strings.TrimSuffix(modules, "_") + "_" + name
	}
	switch attempt {
	case 0:
		return name
	case 1:
		return source.Type + "_" + name
	default:
		return fmt.Sprintf("%s_%s_%d", source.Type, name, attempt)
	}
}

// dependencies returns the new names of the blocks that an object depends on. It leaves out the object's own name and
// what is not imported, such as data sources.
func (n importNames) dependencies(blocks []string, own string) []string {
	var names []string
	for _, block := range blocks {
		names = append(names, n.byBlock[block]...)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == own })
}
