package program

import (
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// Apply returns where the move takes an instance, and reports whether it applies to it.
func (m Move) Apply(address plan.Address) (plan.Address, bool) {
	calls, around, from, to := StepsOf(address.Module), StepsOf(m.Module), StepsOf(m.From.Module), StepsOf(m.To.Module)
	end := len(around) + len(from)
	if len(calls) < end || !slices.EqualFunc(around, calls[:len(around)], func(a, b Step) bool { return a.Name == b.Name }) {
		return address, false
	}
	moved := address
	switch {
	case m.From.Type == "" && !m.IsOfOneInstance():
		key := calls[end-1].Key
		from[len(from)-1].Key, to[len(to)-1].Key = key, key
	case m.From.Type == "":
	case len(calls) > end || address.Data != m.From.Data || address.Type != m.From.Type || address.Name != m.From.Name:
		return address, false
	case !m.IsOfOneInstance():
		moved.Name = m.To.Name
	case address.Key != m.From.Key:
		return address, false
	default:
		moved.Name, moved.Key = m.To.Name, m.To.Key
	}
	if !slices.Equal(from, calls[len(around):end]) {
		return address, false
	}
	moved.Module = slices.Concat(calls[:len(around)], to, calls[end:]).String()
	return moved, true
}

// IsOfOneInstance reports whether From or To ends in an instance key.
func (m Move) IsOfOneInstance() bool { return endsInKey(m.From) || endsInKey(m.To) }

func endsInKey(address plan.Address) bool {
	if address.Type != "" {
		return address.Key != ""
	}
	return strings.HasSuffix(address.Module, "]")
}
