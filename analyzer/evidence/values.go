package evidence

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// site is a value in a probe. The violations that are searched for at a site are reported while it has its own value.
type site struct {
	value resource.Value
	// at leads to the value in a probe.
	at resource.Path
	// try evaluates the policy with another value in this place.
	try func(resource.Value) outcome
	// attribute describes the attribute that is, or is a list of, the value. It gives nil if the catalogue lacks it.
	attribute func() *catalog.Attribute
	// inText means that the value is part of JSON text, and inNamed that it is a field of a named element there.
	inText, inNamed bool
	// onPath means that, up to a list element, only what the violations' paths lead to is evidence.
	onPath bool
}

// value reduces the value at a site.
func (s *search) value(at site, violations []analyzer.Violation) []reduced {
	switch kind := at.value.Kind(); {
	case (kind == resource.KindString || kind == resource.KindUnknown) && !at.inText:
		return s.text(at, violations)
	case at.value.Len() == 0:
	case IsUnset(at.value):
		return unreduced(resource.Null(), violations)
	case kind == resource.KindList:
		return at.orPresence(s.list(at, violations), resource.List(), violations)
	case kind == resource.KindMap && at.inText:
		return s.everyField(at, violations)
	case kind == resource.KindMap && at.leadsFurther(violations):
		return s.alongMap(at, violations)
	case kind == resource.KindMap && at.hasFreeKeys():
		return s.freeKeys(at, violations)
	case kind == resource.KindMap:
		return at.orPresence(s.someFields(at, violations, nil), resource.Null(), violations)
	}
	return unreduced(at.value, violations)
}

// IsUnset reports whether a value holds nothing but zeros. Once applied, a provider stores what was not set as its type's zero.
func IsUnset(v resource.Value) bool {
	return !v.Any(func(part resource.Value) bool {
		return part.IsTrue() || part.IsUnknown() || part.Text() != "" && part.Text() != "0"
	})
}

// hasFreeKeys reports whether the value is known to be a map such as tags, and no block.
func (at site) hasFreeKeys() bool {
	attribute := at.attribute()
	return attribute != nil && attribute.Type.Kind == catalog.Map
}

// freeKeys reduces a map such as tags. No read shows which keys a policy has missed,
// so where an empty map offends too, those that the map has are noted: to lose one may be to miss one more.
func (s *search) freeKeys(at site, violations []analyzer.Violation) []reduced {
	results := s.someFields(at, violations, nil)
	if s.ByPath {
		return results
	}
	var present []string
	for key := range at.value.Fields() {
		present = append(present, slices.DeleteFunc(at.at.Append(resource.Key(key)), isPosition).String())
	}
	empty := at.try(resource.Map())
	withEvery := func(v resource.Value) func() outcome {
		return sync.OnceValue(func() outcome {
			return at.try(at.value.MapChildren(func(resource.Segment, resource.Value) resource.Value { return v }))
		})
	}
	unread, changed := withEvery(resource.Unknown(resource.Pending{})), withEvery(resource.String("other"))
	for i, violation := range violations {
		// A path that goes on names the key.
		if !empty.has(violation) || len(violation.Path) > len(at.at) {
			continue
		}
		// A function such as object.keys reads every value, though none matters.
		needed := results[i].value.Len()
		if results[i].present = present; needed > 0 && unread().has(violation) || needed > 1 && needed == at.value.Len() && changed().has(violation) {
			results[i].value = resource.Map()
		}
	}
	return results
}

func isPosition(s resource.Segment) bool {
	_, is := s.Position()
	return is
}

// orPresence takes all of a block as the evidence where a policy objects to its being there, and reads nothing in it.
func (at site) orPresence(results []reduced, absent resource.Value, violations []analyzer.Violation) []reduced {
	removed := sync.OnceValue(func() outcome { return at.try(absent) })
	for i, r := range results {
		if r.value.Kind() == resource.KindMap && r.value.Len() == 0 && !removed().has(violations[i]) {
			results[i].value = at.value
		}
	}
	return results
}

// someFields reduces a map to the fields that matter, and tells read, if set, which fields the policy read.
func (s *search) someFields(at site, violations []analyzer.Violation, read func([]string)) []reduced {
	o := object{at: at.at, field: at.value.Field, schema: at.objectType, inText: at.inText, read: read}
	o.try = func(shown []resource.Field) outcome {
		if s.budget -= at.value.Len(); s.budget < 0 {
			return outcome{}
		}
		if at.inText {
			return at.try(resource.Map(shown...))
		}
		return at.try(showOnly(at.value, shown))
	}
	if at.inText {
		for name := range at.value.Fields() {
			o.names = append(o.names, name)
		}
	}
	results := s.fields(o, violations)
	for i, r := range results {
		if !r.found {
			results[i] = reduced{found: true, value: at.value, message: violations[i].Message}
		}
	}
	return results
}

func (at site) objectType() *catalog.Type {
	attribute := at.attribute()
	switch {
	case attribute == nil:
		return nil
	case attribute.Type.Kind == catalog.List || attribute.Type.Kind == catalog.Set:
		return attribute.Type.Element
	default:
		return attribute.Type
	}
}

// bytesPerCost is how much JSON text costs as much to write and read as one element.
const bytesPerCost = 256

// Document decodes a string that holds a JSON object or array, such as a policy or a list of containers. It may be partly known.
func Document(v resource.Value) (document resource.Value, isDocument bool) {
	if v.IsUnknown() {
		return v.Pending().Document, v.Pending().Document.Len() > 0
	}
	text := strings.TrimSpace(v.Text())
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return resource.Null(), false
	}
	document, err := resource.ParseJSON([]byte(text))
	return document, err == nil
}

// text reduces the document in a string, if it holds one.
func (s *search) text(at site, violations []analyzer.Violation) []reduced {
	document, isDocument := Document(at.value)
	if !isDocument {
		return unreduced(at.value, violations)
	}
	likeOriginal := func(v resource.Value) resource.Value {
		if at.value.IsSecret() {
			return v.AsSecret()
		}
		return v
	}
	inner := site{value: document, at: at.at, inText: true, attribute: func() *catalog.Attribute { return nil }}
	inner.try = func(other resource.Value) outcome {
		text := other.String()
		s.budget -= len(text) / bytesPerCost
		if pending := at.value.Pending(); at.value.IsUnknown() {
			pending.Document = other
			return at.try(likeOriginal(resource.Unknown(pending)))
		}
		return at.try(likeOriginal(resource.String(text)))
	}
	results := s.value(inner, violations)
	for i := range results {
		results[i].value = likeOriginal(results[i].value)
	}
	return results
}

// everyField keeps each field of a map in JSON text, and reduces the lists of objects below it.
// To leave a field out would hide nothing from a policy that objects to every value but one.
func (s *search) everyField(at site, violations []analyzer.Violation) []reduced {
	results := unreduced(at.value, violations)
	kept := make([][]resource.Field, len(violations))
	for name, field := range at.value.Fields() {
		inner := at
		inner.value, inner.at, inner.inNamed = field, at.at.Append(resource.Key(name)), false
		inner.try = func(other resource.Value) outcome {
			if s.budget -= at.value.Len(); s.budget < 0 {
				return outcome{}
			}
			return at.try(withChanged(at.value, []resource.Field{{Name: name, Value: other}}))
		}
		if s.budget -= len(violations); s.budget < 0 {
			return unreduced(at.value, violations)
		}
		for i, part := range s.value(inner, violations) {
			kept[i] = append(kept[i], resource.Field{Name: name, Value: part.value})
			results[i].include(part, violations[i])
		}
	}
	for i := range results {
		results[i].value = resource.Map(kept[i]...)
	}
	return results
}

// element reduces one element of a list. One with a name, such as a container, stays the same thing when
// its other fields change. One without, such as a firewall rule or a statement, is known only by what it says.
func (s *search) element(at site, violations []analyzer.Violation) []reduced {
	if at.value.Kind() != resource.KindMap {
		return s.value(at, violations)
	}
	name, isNamed := NameOf(at.value)
	if at.inText && !isNamed {
		return unreduced(withFields(resource.Map(), at.value, func(field resource.Field) bool { return !isLabel(field.Name) }), violations)
	}
	var read []string
	results := s.someFields(at, violations, func(names []string) { read = names })
	schema := at.objectType()
	for i, r := range results {
		if isNamed && !s.ByPath {
			r.value = withAccess(r.value, func() resource.Value { return at.value }, at.objectType)
		}
		results[i].value = withFields(r.value, at.value, func(field resource.Field) bool {
			if isNamed {
				return field.Name == name.Name
			}
			if isFilledIn(field.Name, schema) {
				return false
			}
			// A list that was read and is not needed holds nothing that offends.
			return !isLabel(field.Name) && (field.Value.Len() == 0 || !slices.Contains(read, field.Name))
		})
	}
	return results
}

// reference matches the names of fields that point at another resource.
var reference = regexp.MustCompile(`(_(id|arn)|[a-z](Id|Arn)|security_?[gG]roup)s?$`)

// withFields adds to a map the fields of another that it lacks and that are wanted.
func withFields(to, from resource.Value, wanted func(resource.Field) bool) resource.Value {
	var fields []resource.Field
	for name, value := range from.Fields() {
		if field := (resource.Field{Name: name, Value: value}); wanted(field) {
			fields = append(fields, field)
		}
	}
	for name, value := range to.Fields() {
		fields = append(fields, resource.Field{Name: name, Value: value})
	}
	return resource.Map(fields...)
}

// NameOf returns the field that names an element of a list.
func NameOf(element resource.Value) (name resource.Field, isNamed bool) {
	for _, key := range []string{"name", "Name", "device_name", "deviceName"} {
		if value, _ := element.Field(key); value.Kind() == resource.KindString && value.Text() != "" {
			return resource.Field{Name: key, Value: value}, true
		}
	}
	return resource.Field{}, false
}

// isLabel reports whether a field only describes its element to people.
func isLabel(name string) bool { return strings.EqualFold(name, "description") || name == "Sid" }
