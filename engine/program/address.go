package program

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// NameOf returns the Name of the Resource that declares an instance: its address without any instance key.
func NameOf(address plan.Address) string {
	if address.Key = ""; strings.Contains(address.Module, "[") {
		address.Module = plan.WithoutKeys(address.Module)
	}
	return address.String()
}

// ParseAddress reads the address of a resource or of a call, with or without instance keys, such as `module.a["x"].aws_vpc.main[0]`.
// The result for a call has only a Module.
func ParseAddress(text string) (address plan.Address, valid bool) {
	parts, valid := splitAddress(text)
	for _, part := range parts {
		valid = valid && hclsyntax.ValidIdentifier(part.Name)
	}
	for ; len(parts) >= 2 && parts[0] == (Step{Name: "module"}); parts = parts[2:] {
		address.Module = JoinModules(address.Module, "module."+parts[1].Name+parts[1].Key)
	}
	if len(parts) == 3 && parts[0] == (Step{Name: "data"}) {
		address.Data, parts = true, parts[1:]
	}
	if len(parts) == 2 && parts[0].Key == "" && parts[0].Name != "data" {
		address.Type, address.Name, address.Key, parts = parts[0].Name, parts[1].Name, parts[1].Key, nil
	}
	return address, valid && len(parts) == 0
}

// JoinModules returns the address of the module inner, which is relative to outer. Either may be empty.
func JoinModules(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

// Step is a name in an address, with the instance key that follows it, if any.
type Step struct{ Name, Key string }

// Steps are the calls that lead to a module, outermost first.
type Steps []Step

// StepsOf returns the calls in the Module of an address, or in the Name of a Resource.
func StepsOf(module string) (calls Steps) {
	parts, _ := splitAddress(module)
	for ; len(parts) >= 2 && parts[0].Name == "module"; parts = parts[2:] {
		calls = append(calls, parts[1])
	}
	return calls
}

// String is the inverse of StepsOf.
func (s Steps) String() (module string) {
	for _, call := range s {
		module = JoinModules(module, "module."+call.Name+call.Key)
	}
	return module
}

func splitAddress(text string) (parts []Step, valid bool) {
	for more := true; more; text, more = strings.CutPrefix(text, ".") {
		end := strings.IndexAny(text, ".[")
		if end < 0 {
			end = len(text)
		}
		part := Step{Name: text[:end]}
		part.Key, text = cutKey(text[end:])
		parts = append(parts, part)
	}
	return parts, text == ""
}

// cutKey splits off the instance key that text starts with, if any, and returns it as InstanceKey writes it.
func cutKey(text string) (key, rest string) {
	inside, opened := strings.CutPrefix(text, "[")
	if !opened {
		return "", text
	}
	if quoted, err := strconv.QuotedPrefix(inside); err == nil && quoted[0] == '"' && strings.HasPrefix(inside[len(quoted):], "]") {
		name, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it.
		return InstanceKey(resource.Key(name)), inside[len(quoted)+1:]
	}
	digits, rest, closed := strings.Cut(inside, "]")
	if index, err := strconv.ParseUint(digits, 10, 31); err == nil && closed {
		return InstanceKey(resource.Index(int(index))), rest
	}
	return "", text
}
