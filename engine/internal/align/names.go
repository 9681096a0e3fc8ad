package align

import (
	"slices"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/scope"
	"github.com/codeinfra/codeinfra/engine/program"
)

// Names has the planned resources by the values that others refer to them by. Each use of a component may give a resource the same
// name, and the dependencies then show which one a known value means. It is safe for concurrent use.
type Names struct {
	mutex sync.Mutex
	// holders counts the instances that have a name, and inScope lists them under each of their scope.Names.
	holders map[string]int
	inScope map[scopedName][]plan.Address
}

type scopedName struct{ name, resource string }

// NewNames returns an empty index.
func NewNames() *Names {
	return &Names{holders: map[string]int{}, inScope: map[scopedName][]plan.Address{}}
}

// Add records the known names of a step in a component.
func (n *Names) Add(step *plan.Step) {
	if step.Address.Module == "" || !step.Remains() {
		return
	}
	var names []string
	for attribute, v := range step.Properties().Fields() {
		isName := v.Kind() == resource.KindString && !v.IsEmpty() && (plan.Source{Step: step, Attribute: attribute}).IsName()
		if isName && !slices.Contains(names, v.Text()) {
			names = append(names, v.Text())
		}
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for _, name := range names {
		n.holders[name]++
		for _, scoped := range scope.Names(step.Address) {
			n.inScope[scopedName{name, scoped}] = append(n.inScope[scopedName{name, scoped}], step.Address)
		}
	}
}

// among returns the instances with a name that are among the dependencies of an instance in a module, sorted. It returns none
// for a name that does not repeat.
func (n *Names) among(name string, declared *program.Resource, module string) (found []plan.Address) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.holders[name] < 2 {
		return nil
	}
	for _, dependency := range declared.Dependencies {
		found = append(found, n.inScope[scopedName{name, scope.Name(dependency, module)}]...)
	}
	slices.SortFunc(found, func(a, b plan.Address) int { return strings.Compare(a.String(), b.String()) })
	return found
}
