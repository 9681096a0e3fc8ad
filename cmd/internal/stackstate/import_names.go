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

// importNames gives each imported resource a name that is unique across types.
// Resources are known by their addresses in the file, without an instance key.
type importNames struct {
	// declared has the program's resources, by name.
	declared map[string]*program.Resource
	// names has the name that each resource gets, and taken the set of those names.
	names map[plan.Address]string
	taken map[string]bool
	// byBlock has the names by the address without any instance key, which is how the file writes a dependency.
	byBlock map[string][]string
}

func withoutKey(address plan.Address) plan.Address {
	address.Key = ""
	return address
}

func nameImports(objects []tfstateObject, description *program.Description, existing []state.Resource) importNames {
	n := importNames{map[string]*program.Resource{}, map[plan.Address]string{}, map[string]bool{}, map[string][]string{}}
	for _, r := range description.Resources {
		n.declared[r.Address.Name] = r
	}
	existingType := map[string]string{}
	for _, r := range existing {
		existingType[r.Address.Name] = r.Address.Type
	}
	var sources []plan.Address
	for _, object := range objects {
		sources = append(sources, withoutKey(object.step.Address))
	}
	// The root module comes first, so its resources keep their names.
	slices.SortFunc(sources, func(a, b plan.Address) int {
		return cmp.Or(cmp.Compare(a.Module, b.Module), cmp.Compare(a.String(), b.String()))
	})
	sources = slices.Compact(sources)
	for _, source := range sources {
		name := ""
		for attempt := 0; name == "" || !n.fits(name, source.Type, existingType[name]); attempt++ {
			name = importName(source, attempt)
		}
		n.names[source], n.taken[name] = name, true
		block := source
		block.Module = moduleCall.ReplaceAllString(source.Module, "module.$1")
		n.byBlock[block.String()] = append(n.byBlock[block.String()], source.Type+"."+name)
	}
	return n
}

// fits reports whether an imported resource may take a name. A name that the state already has with the same type fits,
// so that a second import is refused and makes no copies.
func (n importNames) fits(name, resourceType, existingType string) bool {
	if declared := n.declared[name]; declared != nil {
		return !n.taken[name] && !declared.Address.Data && declared.Address.Type == resourceType
	}
	return !n.taken[name] && (existingType == "" || existingType == resourceType)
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
