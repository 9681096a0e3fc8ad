package moved

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
)

// IsShift reports whether the two addresses differ only in indexes, of their resource or of the calls around it.
func (r Rename) IsShift() bool {
	if program.NameOf(r.From) != program.NameOf(r.To) || !isSameOrIndexes(r.From.Key, r.To.Key) {
		return false
	}
	after := program.StepsOf(r.To.Module)
	for i, call := range program.StepsOf(r.From.Module) {
		if !isSameOrIndexes(call.Key, after[i].Key) {
			return false
		}
	}
	return true
}

func isSameOrIndexes(a, b string) bool {
	isIndex := func(key string) bool { return key != "" && !strings.HasPrefix(key, `["`) }
	return a == b || isIndex(a) && isIndex(b)
}

// Shifts has the earlier address of each instance of a call whose index has changed. It has "" for one whose objects disagree on that.
type Shifts map[string]string

// Add records what the move of one object says of the calls around it.
func (s Shifts) Add(r Rename) {
	if !r.IsShift() {
		return
	}
	before, after := program.StepsOf(r.From.Module), program.StepsOf(r.To.Module)
	for i := range after {
		if before[i] == after[i] {
			continue
		}
		was, now := before[:i+1].String(), after[:i+1].String()
		if known, found := s[now]; found && known != was {
			was = ""
		}
		s[now] = was
	}
}

// Earlier returns the innermost instance of a call around an address that has shifted, or "", and the address before that shift.
func (s Shifts) Earlier(address plan.Address) (instance string, earlier plan.Address) {
	for calls := program.StepsOf(address.Module); len(calls) > 0; calls = calls[:len(calls)-1] {
		if instance = calls.String(); s[instance] != "" {
			address.Module = s[instance] + address.Module[len(instance):]
			return instance, address
		}
	}
	return "", address
}
