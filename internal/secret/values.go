package secret

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Credentials returns, as secret strings, the credentials that values hold without a mark.
// Of a longer text, such as a script or a URL, it returns only the credentials themselves.
func Credentials(values ...resource.Value) []resource.Value {
	var found []resource.Value
	var visit func(name string, v resource.Value)
	visit = func(name string, v resource.Value) {
		if v.IsSecret() {
			return
		}
		for _, text := range credentialsOf(name, v.Text()) {
			found = append(found, resource.String(text).AsSecret())
		}
		for s, child := range v.Children() {
			visit(NameOf(name, v, s), child)
		}
	}
	for _, v := range values {
		visit("", v)
	}
	return found
}

// MarkCredentials returns v, the value of a named setting, with a secret mark on each string or number that is or holds a credential.
func MarkCredentials(name string, v resource.Value) resource.Value {
	if v.IsSecret() || len(credentialsOf(name, v.Text())) > 0 {
		return v.AsSecret()
	}
	return v.MapChildren(func(s resource.Segment, child resource.Value) resource.Value {
		return MarkCredentials(NameOf(name, v, s), child)
	})
}

// NameOf returns the name that a child of a named container goes by. An item has its
// list's name, and the value of a pair such as {name, value} has the name beside it.
func NameOf(name string, container resource.Value, child resource.Segment) string {
	if container.Kind() == resource.KindList {
		return name
	}
	if isValueField(child.Name()) {
		for field, sibling := range container.Fields() {
			if isNameField(field) && sibling.Kind() == resource.KindString {
				return sibling.Text()
			}
		}
	}
	return child.Name()
}

func isNameField(field string) bool {
	return strings.EqualFold(field, "name") || strings.EqualFold(field, "key") || field == "ParameterKey"
}

func isValueField(field string) bool {
	return strings.EqualFold(field, "value") || field == "ParameterValue" || field == "insecure_value"
}

// MayHoldCredential is true of at least one string or number, taken with the name of its
// field, in any value in which Credentials finds something. It spares decoding the others.
func MayHoldCredential(field, text string) bool {
	return isNameField(field) && classOf(text) > addressName || len(credentialsOf(field, text)) > 0
}

// credentialsOf returns the credentials in the value of a setting, as written and as decoded.
func credentialsOf(name, text string) []string {
	if text == "" {
		return nil
	}
	found := credentialsIn(text)
	if judge(classOf(name), text) != harmless {
		return append(found, text)
	}
	if decoded, isEncoded := decodeBase64(text); isEncoded {
		if inside := credentialsIn(decoded); len(inside) > 0 {
			return append(inside, text)
		}
	}
	return found
}

func credentialsIn(text string) []string {
	if len(text) < len("pw=x") {
		return nil
	}
	var found []string
	for _, at := range scan(text) {
		written := text[at.start:at.end]
		found = append(found, written)
		var unescaped string
		if strings.Contains(written, `\`) && json.Unmarshal([]byte(`"`+written+`"`), &unescaped) == nil {
			found = append(found, unescaped)
		} else if unescaped, err := url.PathUnescape(written); err == nil && unescaped != written {
			found = append(found, unescaped)
		}
	}
	return found
}

// Distinctive returns the credentials whose copies can be told from other text. The others, such as
// "postgres", are hidden only in what is said about their own resource: elsewhere they are ordinary words.
func Distinctive(credentials []resource.Value) []resource.Value {
	return slices.DeleteFunc(slices.Clone(credentials), func(v resource.Value) bool { return !isDistinctive(v.Text()) })
}

func isDistinctive(text string) bool {
	return len(text) >= 20 || len(text) >= anchorLength && !isPlainName(text) && !placeholder.MatchString(text)
}

// isPlainName reports whether text is lower-case words.
func isPlainName(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return (r < 'a' || r > 'z') && r != '-' && r != '_' })
}
