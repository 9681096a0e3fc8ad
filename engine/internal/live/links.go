package live

import (
	"maps"
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// Links records which resources the stack policies reached from which. When a value arrives, only the verdicts that may depend on
// it are then evaluated again. It is safe for concurrent use.
type Links struct {
	mutex sync.Mutex
	// askers maps a resource to those whose links led to it, and reached is its reverse.
	askers, reached relation[plan.Address]
	// pendingAskers maps a type to the resources that a pending value of any resource of that type may turn out to link to.
	pendingAskers relation[string]
	// linked has the resources for which some answer had a link or a pending one.
	linked map[plan.Address]bool
}

type relation[K comparable] map[K]map[plan.Address]bool

func (r relation[K]) add(key K, member plan.Address) {
	if r[key] == nil {
		r[key] = map[plan.Address]bool{}
	}
	r[key][member] = true
}

func (r relation[K]) of(key K) []plan.Address { return slices.Collect(maps.Keys(r[key])) }

// NewLinks returns an empty record.
func NewLinks() *Links {
	return &Links{
		askers: relation[plan.Address]{}, reached: relation[plan.Address]{}, pendingAskers: relation[string]{},
		linked: map[plan.Address]bool{},
	}
}

// Note records the answer to one question about links. It is meant for plan.Plan.Watch.
func (l *Links) Note(asked *plan.Step, answer plan.Links) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(answer.Steps) > 0 || answer.Pending != nil {
		l.linked[asked.Address] = true
	}
	for _, reached := range answer.Steps {
		l.askers.add(reached.Address, asked.Address)
		l.reached.add(asked.Address, reached.Address)
	}
	if answer.Pending != nil && !answer.Outgoing {
		l.pendingAskers.add(answer.Pending.Step.Address.Type, asked.Address)
	}
}

// Reached returns the resources that links led to from address, in no order.
func (l *Links) Reached(address plan.Address) []plan.Address {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.reached.of(address)
}

func (l *Links) hasLinks(address plan.Address) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.linked[address]
}

// newAskers is dependantsOf without the resources in visited, and those that only they lead to. It adds its result to visited.
func (l *Links) newAskers(address plan.Address, visited map[plan.Address]bool) []plan.Address {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	unvisited := func(all []plan.Address) []plan.Address {
		return slices.DeleteFunc(all, func(asker plan.Address) bool { return visited[asker] })
	}
	found := graph.Closure(unvisited(append(l.pendingAskers.of(address.Type), address)), func(reached plan.Address) []plan.Address {
		return unvisited(l.askers.of(reached))
	})
	maps.Copy(visited, found)
	return slices.Collect(maps.Keys(found))
}

// dependantsOf returns the resources from which any chain of links leads to address, itself included.
func (l *Links) dependantsOf(address plan.Address) map[plan.Address]bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return graph.Closure(append(l.pendingAskers.of(address.Type), address), l.askers.of)
}
