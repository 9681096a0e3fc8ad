package stackstate

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/lazy"
)

var instanceKey = lazy.Regexp(`\[(?:\d+|"(?:\\.|[^"\\])*")\]`)

// isCall reports whether an address from program.ParseAddress is that of a component, and not of a resource.
func isCall(address plan.Address) bool { return address.Type == "" }

// lastKey returns the instance key that an address ends with, or "".
func lastKey(address plan.Address) string {
	if !isCall(address) {
		return address.Key
	}
	_, key := cutLastKey(address.Module)
	return key
}

// cutLastKey splits a module's address before the instance key that it ends with, if any.
func cutLastKey(module string) (call, key string) {
	keys := instanceKey().FindAllStringIndex(module, -1)
	if n := len(keys); n > 0 && keys[n-1][1] == len(module) {
		return module[:keys[n-1][0]], module[keys[n-1][0]:]
	}
	return module, ""
}

// below reports whether module is outer, an instance of it, or inside one of those. rest is what follows outer.
func below(outer, module string) (rest string, found bool) {
	rest, found = strings.CutPrefix(module, outer)
	return rest, found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// covers reports whether an instance is the selected one, an instance of the selected resource, or in the selected component.
func covers(selected, instance plan.Address) bool {
	if isCall(selected) {
		_, found := below(selected.Module, instance.Module)
		return found
	}
	if selected.Key == "" {
		instance.Key = ""
	}
	return instance == selected
}

func (v stateView) parseAddress(text string) (plan.Address, error) {
	// A key is printed with Go's escapes, which are not all HCL's.
	for _, id := range v.ids() {
		if id.Address.String() == text {
			return id.Address, nil
		}
	}
	address, valid := program.ParseAddress(text)
	if !valid {
		return address, refusal("%s is not the address of a resource or a component", v.masker.Mask(text)).
			WithHint(`an address is like aws_vpc.main or module.site["eu"].aws_subnet.a[0]; put it in single quotes in a shell`)
	}
	return address, nil
}

// objectsUnder returns the objects that an address covers. It is an error if there is none.
func (v stateView) objectsUnder(text string) ([]state.ID, error) {
	selected, err := v.parseAddress(text)
	if err != nil && strings.Contains(text, "[") {
		return nil, err
	}
	var found []state.ID
	for _, id := range v.ids() {
		if err == nil && covers(selected, id.Address) {
			found = append(found, id)
		}
	}
	if len(found) == 0 {
		return nil, v.noSuchResource(text)
	}
	return found, nil
}
