package stackstate

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
)

func refusal(format string, arguments ...any) *diag.Error {
	return diag.Errorf(diag.Config, diag.Position{}, format, arguments...)
}

// isCall reports whether an address from program.ParseAddress is that of a component, and not of a resource.
func isCall(address plan.Address) bool { return address.Type == "" }

// covers reports whether an instance is the selected one, an instance of the selected resource, or in the selected component.
func covers(selected, instance plan.Address) bool {
	_, applies := program.Move{From: selected, To: selected}.Apply(instance)
	return applies
}

func (v stateView) parseAddress(text string) (plan.Address, error) {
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
