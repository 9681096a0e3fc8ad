package stackstate

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/engine/state"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// stateView is a snapshot together with a masker for its secrets.
type stateView struct {
	*state.Snapshot
	masker *secret.Masker
}

func viewOf(snapshot *state.Snapshot) stateView {
	values := []resource.Value{snapshot.Outputs}
	for _, r := range snapshot.Resources {
		values = append(values, r.Value)
	}
	return stateView{snapshot, secret.NewMasker(secret.WithCredentials(values...)...)}
}

func (s State) view(ctx context.Context) (stateView, error) {
	snapshot, err := state.Read(ctx, s.at)
	if err != nil {
		return stateView{}, err
	}
	return viewOf(snapshot), nil
}

// label returns the masked name of an object.
func (v stateView) label(id state.ID) string { return v.masker.Mask(id.Label()) }

// ids returns the objects that are tracked or in flight, sorted.
func (v stateView) ids() []state.ID {
	var ids []state.ID
	for _, r := range v.Resources {
		ids = append(ids, r.ID)
	}
	for _, operation := range v.InFlight {
		ids = append(ids, operation.ID)
	}
	slices.SortFunc(ids, state.ID.Compare)
	return slices.Compact(ids)
}

func (v stateView) tracked(id state.ID) (state.Resource, bool) {
	i, found := slices.BinarySearchFunc(v.Resources, id, func(r state.Resource, id state.ID) int { return r.Compare(id) })
	if !found {
		return state.Resource{}, false
	}
	return v.Resources[i], true
}

func (v stateView) operationOn(id state.ID) (state.Operation, bool) {
	i := slices.IndexFunc(v.InFlight, func(o state.Operation) bool { return o.ID == id })
	if i < 0 {
		return state.Operation{}, false
	}
	return v.InFlight[i], true
}

// objectsAt returns the current and the deposed objects of an address. It is an error if there is none.
func (v stateView) objectsAt(address string) ([]state.ID, error) {
	selected, _ := v.parseAddress(address) // What is no address matches nothing.
	found := slices.DeleteFunc(v.ids(), func(id state.ID) bool { return id.Address != selected })
	if len(found) == 0 {
		return nil, v.noSuchResource(address)
	}
	return found, nil
}

func (v stateView) noSuchResource(address string) error {
	var known []string
	for _, id := range v.ids() {
		known = append(known, v.masker.Mask(id.Address.String()))
	}
	return refusal("stack %q has no resource %s", v.Stack, v.masker.Mask(address)).
		WithHint("%s", diag.Suggest(address, slices.Compact(known)))
}

func (v stateView) heading(id state.ID) string {
	heading := v.label(id)
	r, _ := v.tracked(id)
	if r.Tainted {
		heading += " (tainted)"
	}
	if r.Protect {
		heading += " (protected)"
	}
	if operation, found := v.operationOn(id); found {
		heading += fmt.Sprintf(" (%s in flight)", operation.Action)
	}
	return heading
}

func (v stateView) details(r state.Resource) []string {
	var lines []string
	add := func(shown bool, name, text string) {
		if shown {
			lines = append(lines, fmt.Sprintf("  %s: %s", name, v.masker.Mask(text)))
		}
	}
	add(true, "provider", r.Provider+" ("+r.ProviderSource+")")
	add(len(r.Dependencies) > 0, "dependencies", strings.Join(r.Dependencies, ", "))
	add(r.Parent != "", "parent", r.Parent)
	add(r.DeletedWith != "", "deletedWith", r.DeletedWith)
	add(r.RetainOnDelete, "retainOnDelete", "true")
	add(r.DeleteTimeout != 0, "delete timeout", r.DeleteTimeout.String())
	if r.Value.IsSecret() {
		return append(lines, "  attributes: "+resource.SecretText)
	}
	return append(append(lines, "  attributes:"), Assignments("    ", v.masker.MaskValue(secret.MarkCredentials("", r.Value)))...)
}

// Assignments returns a line for each field of a map that is not null.
func Assignments(indent string, fields resource.Value) []string {
	var lines []string
	for name, field := range fields.Fields() {
		if !field.IsNull() {
			lines = append(lines, fmt.Sprintf("%s%s = %s", indent, name, field))
		}
	}
	return lines
}

// List returns a line for each object that is tracked or in flight or, given addresses, for each that one of them covers.
func (s State) List(ctx context.Context, addresses ...string) ([]string, error) {
	v, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	var ids []state.ID
	if len(addresses) == 0 {
		ids = v.ids()
	}
	for _, address := range addresses {
		covered, err := v.objectsUnder(address)
		if err != nil {
			return nil, err
		}
		ids = append(ids, covered...)
	}
	slices.SortFunc(ids, state.ID.Compare)
	var lines []string
	for _, id := range slices.Compact(ids) {
		lines = append(lines, v.heading(id))
	}
	return lines, nil
}

// Show returns the lines that describe the objects that an address covers.
func (s State) Show(ctx context.Context, address string) ([]string, error) {
	v, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	ids, err := v.objectsUnder(address)
	var lines []string
	for _, id := range ids {
		lines = append(lines, v.heading(id))
		if r, found := v.tracked(id); found {
			lines = append(lines, v.details(r)...)
		}
	}
	return lines, err
}

// Export returns the stored form, in which secrets are encrypted.
func (s State) Export(ctx context.Context) ([]byte, error) { return state.Export(ctx, s.at) }

// Output returns the named output or, without a name, the map of them all.
func (s State) Output(ctx context.Context, name *string, showSecrets bool) (resource.Value, error) {
	v, err := s.view(ctx)
	if err != nil {
		return resource.Value{}, err
	}
	outputs, show := secret.MarkCredentials("", v.Outputs), v.masker.MaskValue
	if showSecrets {
		show = withoutSecretMarks
	}
	if name == nil {
		return show(outputs), nil
	}
	if output, found := outputs.Field(*name); found {
		return show(output), nil
	}
	var names []string
	for known := range v.Outputs.Fields() {
		names = append(names, v.masker.Mask(known))
	}
	return resource.Value{}, diag.Unknown(diag.Config, diag.Position{}, "output", *name, names)
}

// withoutSecretMarks returns a copy of v in which nothing is secret, for --show-secrets.
func withoutSecretMarks(v resource.Value) resource.Value {
	switch {
	case v.Kind() == resource.KindBool:
		return resource.Bool(v.IsTrue())
	case v.Kind() == resource.KindNumber:
		return resource.Number(json.Number(v.Text()))
	case v.Kind() == resource.KindString:
		return resource.String(v.Text())
	case v.Kind() == resource.KindList:
		var items []resource.Value
		for _, item := range v.Items() {
			items = append(items, withoutSecretMarks(item))
		}
		return resource.List(items...)
	case v.HasFields():
		var fields []resource.Field
		for name, field := range v.Fields() {
			fields = append(fields, resource.Field{Name: name, Value: withoutSecretMarks(field)})
		}
		return resource.Map(fields...)
	default:
		return resource.Null()
	}
}
