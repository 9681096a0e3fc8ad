package goruntime

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/internal/language"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// converter turns the messages of one answer into a definition. The evaluator checks the names and the options in it.
type converter struct {
	folder *folder
	errs   []error
}

func (c *converter) failf(at definition.Line, format string, args ...any) {
	c.errs = append(c.errs, diag.Errorf(diag.Input, at.Position(0), format, args...))
}

// body sorts the declarations, since code that ranges over a map makes them in another order each time.
func (c *converter) body(d *language.Declarations) *definition.Body {
	byName := func(a, b *language.Entry) int { return strings.Compare(a.GetName(), b.GetName()) }
	slices.SortStableFunc(d.Resources, func(a, b *language.Resource) int { return strings.Compare(a.GetKey(), b.GetKey()) })
	slices.SortStableFunc(d.Locals, byName)
	slices.SortStableFunc(d.Outputs, byName)
	slices.SortStableFunc(d.Moves, func(a, b *language.Move) int {
		return cmp.Or(strings.Compare(a.GetFrom(), b.GetFrom()), strings.Compare(a.GetTo(), b.GetTo()))
	})
	body := &definition.Body{}
	for _, r := range d.Resources {
		body.Resources = append(body.Resources, c.resource(r))
	}
	for _, local := range d.Locals {
		body.Locals = append(body.Locals, c.entry(local, c.folder.calls.argument(local.GetAt(), "Local")))
	}
	for i, output := range d.Outputs {
		entry, at := c.entry(output, c.folder.calls.argument(output.GetAt(), "Output")), c.line(output.GetAt())
		if i == 0 {
			body.Outputs = &definition.Value{Kind: definition.Map, At: at}
		} else if output.GetName() == d.Outputs[i-1].GetName() {
			c.failf(at, "the output %q is declared twice", output.GetName())
		}
		body.Outputs.Keys = append(body.Outputs.Keys, text(output.GetName(), at))
		body.Outputs.Items = append(body.Outputs.Items, entry.Value)
	}
	for _, move := range d.Moves {
		at := c.line(move.GetAt())
		body.Moves = append(body.Moves, definition.Move{
			From: definition.Name{Text: move.GetFrom(), At: at}, To: definition.Name{Text: move.GetTo(), At: at},
		})
	}
	return body
}

func (c *converter) line(at *language.Position) definition.Line {
	return c.folder.line(at, c.folder.manifest())
}

func (c *converter) entry(e *language.Entry, written *syntax) definition.Entry {
	at := c.line(e.GetAt())
	return definition.Entry{Name: definition.Name{Text: e.GetName(), At: at}, Value: c.value(e.GetValue(), at, written)}
}

func (c *converter) resource(r *language.Resource) *definition.Resource {
	at, method, field := c.line(r.GetAt()), "Resource", "Type"
	converted := &definition.Resource{Key: definition.Name{Text: r.GetKey(), At: at}}
	target := &converted.Type
	switch r.GetKind().(type) {
	case *language.Resource_DataType:
		method, converted.Data = "Data", true
	case *language.Resource_Component:
		method, field, target = "Component", "Folder", &converted.Component
	}
	written := c.folder.calls.argument(r.GetAt(), method)
	target.Text, target.At = cmp.Or(r.GetResourceType(), r.GetDataType(), r.GetComponent()), written.field(field, false).line(at)
	if target.Text == "" {
		c.failf(at, "%q needs a %s", r.GetKey(), field)
	}
	if r.GetName() != "" {
		converted.Name = definition.Name{Text: r.GetName(), At: written.field("Name", false).line(at)}
	}
	optional := func(e *language.Expression, field string) *definition.Value {
		if e == nil {
			return nil
		}
		return c.value(e, at, written.field(field, false))
	}
	converted.Properties = optional(r.GetProperties(), "Properties")
	converted.Count, converted.ForEach = optional(r.GetCount(), "Count"), optional(r.GetForEach(), "ForEach")
	for _, option := range r.GetOptions() {
		name := option.GetName() // The SDK's field is the option's name with a capital.
		first := min(1, len(name))
		converted.Options = append(converted.Options, c.entry(option, written.field(strings.ToUpper(name[:first])+name[first:], false)))
	}
	converted.Preconditions = c.conditions(r.GetPreconditions(), at, written.field("Preconditions", false))
	converted.Postconditions = c.conditions(r.GetPostconditions(), at, written.field("Postconditions", false))
	return converted
}

func (c *converter) conditions(conditions []*language.Condition, at definition.Line, written *syntax) (converted []definition.Condition) {
	for i, condition := range conditions {
		item := written.item(i, len(conditions))
		converted = append(converted, definition.Condition{
			Condition: c.value(condition.GetCondition(), item.line(at), item.field("Condition", false)),
			Message:   c.value(condition.GetMessage(), item.line(at), item.field("Message", false)),
		})
	}
	return converted
}

func text(content string, at definition.Line) *definition.Value {
	return &definition.Value{Kind: definition.Constant, At: at, Constant: resource.String(content)}
}

// value converts an expression. around is the place of the call, or of the list or the map that has the value.
func (c *converter) value(e *language.Expression, around definition.Line, written *syntax) *definition.Value {
	at := written.line(around)
	if written == nil {
		at = c.folder.line(e.GetAt(), around)
	}
	v := &definition.Value{Kind: definition.Constant, At: at}
	switch kind := e.GetKind().(type) {
	case *language.Expression_Null:
	case *language.Expression_Bool:
		v.Constant = resource.Bool(kind.Bool)
	case *language.Expression_Number:
		v.Constant = c.number(kind.Number, at)
	case *language.Expression_Text:
		v.Constant = resource.String(kind.Text)
	case *language.Expression_List_:
		v.Kind = definition.List
		for i, item := range kind.List.GetItems() {
			v.Items = append(v.Items, c.value(item, at, written.item(i, len(kind.List.GetItems()))))
		}
	case *language.Expression_Map_:
		v.Kind = definition.Map
		for _, key := range slices.Sorted(maps.Keys(kind.Map.GetItems())) {
			entry := written.field(key, true)
			item := c.value(kind.Map.GetItems()[key], at, entry)
			v.Keys, v.Items = append(v.Keys, text(key, definition.Line(item.At.Position(0)))), append(v.Items, item)
		}
	default:
		v.Kind = definition.Template
		v.Text, v.At = c.template(e, at)
	}
	return v
}

func (c *converter) number(literal string, at definition.Line) resource.Value {
	v, err := resource.ParseJSON([]byte(literal))
	if err != nil || v.Kind() != resource.KindNumber {
		c.failf(at, "a number is invalid")
	}
	return v
}
