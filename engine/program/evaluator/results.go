package evaluator

import (
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// pass is one way to compute nodes within an evaluation.
type pass struct {
	*source
	*results
	host program.Host
	// keepsSecrets makes nonsensitive do nothing.
	keepsSecrets bool
	// isLoading means that the program is not whole yet. Resources, outputs, count, each and the host's functions are then unknown.
	isLoading bool
}

var unknownWhileLoading = expr.Unknown(program.Reference{})

// results holds what an evaluation has been told, and what it has computed from that. The mutex is never held while a node is
// computed.
type results struct {
	mutex     sync.Mutex
	published map[publishedKey]*published
	// computed has the results of each node that are not stale. Each is a function that computes once.
	computed map[*node]map[resultKey]any
}

type resultKey struct {
	instance     string
	keepsSecrets bool
}

// remember returns the result of a node in an instance of its component, and computes it if there is none. All callers share
// the result and the error, and so must change neither.
func remember[T any](p pass, n *node, at *instance, compute func() (T, *diag.Error)) (T, *diag.Error) {
	key := resultKey{at.address, p.keepsSecrets}
	p.mutex.Lock()
	once, found := p.computed[n][key].(func() (T, *diag.Error))
	if !found {
		if once = sync.OnceValues(compute); p.computed[n] == nil {
			p.computed[n] = map[resultKey]any{}
		}
		p.computed[n][key] = once
	}
	p.mutex.Unlock()
	return once()
}

// value returns the value of a node that has one.
func (p pass) value(n *node, at *instance) (cty.Value, *diag.Error) {
	return remember(p, n, at, func() (cty.Value, *diag.Error) { return n.compute(p, at) })
}

// forget drops the results of a node and of all that were computed from them. The caller holds the mutex.
//
// A node without results has no users with results that depend on it, so publishing many instances costs no more than one. The
// exception is a method, which is computed anew for each call.
func (r *results) forget(n *node) {
	if _, found := r.computed[n]; !found && !n.isMethod {
		return
	}
	delete(r.computed, n)
	for _, user := range n.users {
		r.forget(user)
	}
}
