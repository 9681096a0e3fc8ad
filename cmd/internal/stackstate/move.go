package stackstate

import (
	"context"
	"fmt"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/state"
)

// Move gives an instance, a resource or a component another address, in one journal entry. Deposed objects move along, and
// what depended on the old address depends on the new one.
func (s State) Move(ctx context.Context, from, to string) ([]string, error) {
	return s.edit(ctx, func(journal state.Journal, v stateView) ([]string, error) {
		m, err := v.parseMove(from, to)
		if err != nil {
			return nil, err
		}
		var lines []string
		targets := map[state.ID]plan.Address{}
		for _, id := range v.ids() {
			if address, moves := m.Apply(id.Address); moves {
				targets[id] = address
				lines = append(lines, fmt.Sprintf("Moved %s to %s.", v.label(id), v.label(state.ID{Address: address})))
			}
		}
		if len(targets) == 0 {
			return nil, refusal("%s has instance keys, and %s is one instance", v.masker.Mask(from), v.masker.Mask(to)).
				WithHint("give the key of the instance to move, or give no key in either address")
		}
		if err := v.checkTargets(targets); err != nil {
			return nil, err
		}
		change := v.Move(targets)
		if isCall(m.From) {
			renameProviders(change, m, targets)
		}
		return append(lines, "Change the program to match before the next `codeinfra up`."), journal.Record(change)
	})
}

// parseMove fails unless from covers an object, and to is an address of the same kind.
func (v stateView) parseMove(from, to string) (m program.Move, err error) {
	if _, err := v.objectsUnder(from); err != nil {
		return m, err
	}
	m.From, _ = v.parseAddress(from) // objectsUnder has parsed it.
	switch m.To, err = v.parseAddress(to); {
	case err != nil:
		return m, err
	case isCall(m.From) != isCall(m.To):
		return m, refusal("a resource moves to a resource's address, and a component to a component's").
			WithHint("to move a resource into a component, give its whole new address, such as module.site.aws_s3_bucket.pages")
	case m.From.Type != m.To.Type || m.From.Data != m.To.Data:
		return m, refusal("a move cannot change the type of %s", v.masker.Mask(from))
	case m.From == m.To:
		return m, refusal("the two addresses are the same")
	}
	return m, nil
}

// checkTargets refuses a move of an object in flight, and one to an address that is in use.
func (v stateView) checkTargets(targets map[state.ID]plan.Address) error {
	for _, operation := range v.InFlight {
		if _, moves := targets[operation.ID]; moves {
			return v.inFlightError(operation)
		}
	}
	wanted := addressesIn(targets)
	for _, id := range v.ids() {
		if _, moves := targets[id]; !moves && wanted[id.Address] {
			return refusal("%s is in the state already", v.label(id)).
				WithHint("move that object away first, or forget it with `codeinfra state rm`")
		}
	}
	return nil
}

func addressesIn(targets map[state.ID]plan.Address) map[plan.Address]bool {
	addresses := map[plan.Address]bool{}
	for _, address := range targets {
		addresses[address] = true
	}
	return addresses
}

// renameProviders has the objects of a moved component follow its own providers, which are named after it.
func renameProviders(change state.Change, m program.Move, targets map[state.ID]plan.Address) {
	moved := addressesIn(targets)
	for i, r := range change.Put {
		if name, isOwn := strings.CutPrefix(r.Provider, plan.WithoutKeys(m.From.Module)+"."); isOwn && moved[r.Address] {
			change.Put[i].Provider = plan.WithoutKeys(m.To.Module) + "." + name
		}
	}
}
