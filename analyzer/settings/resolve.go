package settings

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Resolve returns the given settings with the schema's defaults, or what is wrong with them. A null given means no
// settings, and a null schema means a policy that takes none.
func Resolve(schema, given resource.Value) (resource.Value, []Problem) {
	if given.IsNull() {
		given = resource.Map()
	}
	if given.Kind() != resource.KindMap {
		return given, []Problem{{Message: "expected a mapping of settings to values"}}
	}
	if problems := unknownProperties(schema, given, nil); len(problems) > 0 {
		return given, problems
	}
	resolved := withDefaults(schema, given)
	// Most policies run on their defaults, which CheckSchema validates, and compiling a schema is slow.
	if schema.IsNull() || given.Len() == 0 && onlyDescribesProperties(schema) {
		return resolved, nil
	}
	compiled, problems := compile(schema)
	if compiled == nil {
		return given, problems
	}
	return resolved, validate(compiled, resolved)
}

// Defaults returns the settings that a schema gives by default, which may lack some that it requires.
func Defaults(schema resource.Value) resource.Value { return withDefaults(schema, resource.Map()) }

// onlyDescribesProperties reports whether a schema asks nothing of the settings as a whole, such as a required one.
func onlyDescribesProperties(schema resource.Value) bool {
	for keyword, v := range schema.Fields() {
		if keyword != "properties" && (keyword != "type" || v.Text() != "object") {
			return false
		}
	}
	return true
}

// Names returns the properties that a schema names, and whether it allows no others.
func Names(schema resource.Value) (names []string, closed bool) {
	properties, _ := schema.Field("properties")
	for name := range properties.Fields() {
		names = append(names, name)
	}
	openingKeywords := strings.Fields("additionalProperties patternProperties unevaluatedProperties $ref allOf anyOf oneOf if")
	return names, !slices.ContainsFunc(openingKeywords, func(keyword string) bool {
		v, found := schema.Field(keyword)
		return found && !v.Equal(resource.Bool(false))
	})
}

// unknownProperties finds, at any depth, the settings that a closed schema does not name. at is the path of given.
func unknownProperties(schema, given resource.Value, at resource.Path) []Problem {
	names, closed := Names(schema)
	// A nested schema that names no property is a map with free keys. At the top it means that there are no settings.
	closed = closed && (len(names) > 0 || len(at) == 0) && given.Kind() == resource.KindMap
	var problems []Problem
	for s, child := range given.Children() {
		if closed && !slices.Contains(names, s.Name()) {
			problem := Problem{at.Append(s), fmt.Sprintf("unknown setting %q", s.Name()), diag.Suggest(s.Name(), names)}
			if len(names) == 0 {
				problem.Hint = "this policy has no settings"
			}
			problems = append(problems, problem)
			continue
		}
		problems = append(problems, unknownProperties(schemaOf(schema, given, s), child, at.Append(s))...)
	}
	return problems
}

// schemaOf returns the schema of one child of container.
func schemaOf(schema, container resource.Value, s resource.Segment) resource.Value {
	if container.Kind() == resource.KindList {
		items, _ := schema.Field("items")
		return items
	}
	if named, found := (resource.Path{resource.Key("properties"), s}).Get(schema); found {
		return named
	}
	others, _ := schema.Field("additionalProperties")
	return others
}

// withDefaults fills in the schema's defaults at any depth. An absent map is made if it would hold defaults, unless it
// has required properties.
func withDefaults(schema, given resource.Value) resource.Value {
	filled := given.MapChildren(func(s resource.Segment, child resource.Value) resource.Value {
		return withDefaults(schemaOf(schema, given, s), child)
	})
	if given.Kind() != resource.KindMap {
		return filled
	}
	var fields []resource.Field
	properties, _ := schema.Field("properties")
	for name, property := range properties.Fields() {
		if fallback, found := property.Field("default"); found {
			fields = append(fields, resource.Field{Name: name, Value: withDefaults(property, fallback)})
		} else if _, required := property.Field("required"); !required {
			if nested := withDefaults(property, resource.Map()); nested.Len() > 0 {
				fields = append(fields, resource.Field{Name: name, Value: nested})
			}
		}
	}
	for name, v := range filled.Fields() {
		fields = append(fields, resource.Field{Name: name, Value: v})
	}
	return resource.Map(fields...)
}

// validate returns what the schema finds wrong with the settings.
func validate(schema *jsonschema.Schema, settings resource.Value) []Problem {
	// The JSON text has placeholders for secrets, so that no message of the library can quote one.
	masked, err := resource.ParseJSON([]byte(settings.String()))
	if err != nil {
		return problemsOf(err)
	}
	return problemsOf(schema.Validate(asDocument(masked)))
}

// asDocument returns plain JSON as the schema library takes it. Numbers are json.Number, which keeps every digit.
func asDocument(v resource.Value) any {
	switch v.Kind() {
	case resource.KindBool:
		return v.IsTrue()
	case resource.KindNumber:
		return json.Number(v.Text())
	case resource.KindString:
		return v.Text()
	case resource.KindList:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = asDocument(item)
		}
		return items
	case resource.KindMap:
		fields := make(map[string]any, v.Len())
		for name, field := range v.Fields() {
			fields[name] = asDocument(field)
		}
		return fields
	default:
		return nil
	}
}
