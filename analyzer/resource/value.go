// Package resource is the vocabulary that every other package shares: property values that may be unknown or secret,
// paths into them, diffs, patches, URNs and actions.
//
// Values are immutable and safe to share between goroutines. An edit returns a new value that shares whatever it did
// not touch. No accessor panics: on a value of the wrong kind, it returns a zero value.
//
// The types that appear in the signatures of analyzer.Analyzer and of the SDK, such as Value, Path, Patch, Action and
// URN, are part of the promised Go API with their methods and constructors. The other names in this package may change
// in any release.
package resource

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// Kind says what a Value holds. Secrecy is not a kind: a value of any kind can be secret.
type Kind uint8

// The kinds of value.
const (
	KindNull Kind = iota
	KindBool
	KindNumber
	KindString
	KindList
	KindMap
	KindUnknown
	KindAsset
	KindArchive
	KindReference
)

// String returns the kind's name in lower case.
func (k Kind) String() string {
	return [...]string{"null", "bool", "number", "string", "list", "map", "unknown", "asset", "archive", "reference"}[k]
}

// Value is one property value. The zero Value is null.
type Value struct {
	kind   Kind
	secret bool
	truth  bool
	open   bool
	text   string
	parts  *parts
}

// parts has the content that few values need, so that a Value stays small.
type parts struct {
	items   []Value
	fields  []Field // sorted by name
	pending *Pending
	// spelling is how the author wrote a number or a bool. See WithSpelling.
	spelling string
}

// Field is one entry of a map.
type Field struct {
	Name  string
	Value Value
}

// Pending describes a value that is not known yet.
type Pending struct {
	// WaitsFor names what has to exist first, such as "aws_eip.office.public_ip".
	WaitsFor []string
	// MaybeUnset means that it is not known whether the configuration assigns anything at all.
	MaybeUnset bool
	// NeedsSource means that more would be known of the value with the configuration's source text.
	NeedsSource bool
	// Hidden means that the value is known, and is kept from a policy only to find out whether the policy reads it. An
	// evaluator need not try to decide the policy without it.
	Hidden bool

	// The remaining fields say what is known of a string. They may hold parts of a secret, so they are never shown.

	// Pattern, if not empty, means that the value will be a string, and that this regular expression will match all of it.
	Pattern string
	// Document, if not null, is the value that the string encodes as JSON. Parts of it are pending.
	Document Value
	// Sample, if not empty, is a value that the string might take. It is given only if all unknown parts of the string
	// are names and addresses that a provider generates.
	Sample string
}

// Null returns the null value.
func Null() Value { return Value{} }

// Bool returns a boolean.
func Bool(b bool) Value { return Value{kind: KindBool, truth: b} }

// Number returns the number that a literal spells, at full precision. The literal must be valid JSON.
func Number(literal json.Number) Value { return Value{kind: KindNumber, text: string(literal)} }

// Int returns a whole number.
func Int(n int64) Value { return Number(json.Number(strconv.FormatInt(n, 10))) }

// String returns a string.
func String(s string) Value { return Value{kind: KindString, text: s} }

// List returns a list, which takes ownership of items.
func List(items ...Value) Value {
	if len(items) == 0 {
		return Value{kind: KindList, parts: noParts}
	}
	return Value{kind: KindList, parts: &parts{items: items}}
}

// noParts is shared by all empty containers, because plans have a great many.
var noParts = &parts{}

// Map returns a map, which takes ownership of fields. If several fields have the same name, the last one wins.
func Map(fields ...Field) Value {
	if len(fields) == 0 {
		return Value{kind: KindMap, parts: noParts}
	}
	if !strictlySorted(fields) {
		slices.Reverse(fields)
		slices.SortStableFunc(fields, func(a, b Field) int { return strings.Compare(a.Name, b.Name) })
		fields = slices.CompactFunc(fields, func(a, b Field) bool { return a.Name == b.Name })
	}
	return Value{kind: KindMap, parts: &parts{fields: fields}}
}

func strictlySorted(fields []Field) bool {
	for i := 1; i < len(fields); i++ {
		if fields[i-1].Name >= fields[i].Name {
			return false
		}
	}
	return true
}

// Unknown returns a value that is not known yet.
func Unknown(p Pending) Value { return Value{kind: KindUnknown, parts: &parts{pending: &p}} }

// Asset returns a file's content. Its fields are "hash" and one of "text", "path" and "uri".
func Asset(fields ...Field) Value { return tagged(KindAsset, fields) }

// Archive returns a set of files. Its fields are "hash" and one of "assets", "path" and "uri".
func Archive(fields ...Field) Value { return tagged(KindArchive, fields) }

// Reference returns a pointer to another resource, with the fields "urn" and "id".
func Reference(urn URN, id Value) Value {
	return tagged(KindReference, []Field{{"id", id}, {"urn", String(string(urn))}})
}

// tagged returns a value of another kind than KindMap that has fields as a map does.
func tagged(kind Kind, fields []Field) Value {
	v := Map(fields...)
	v.kind = kind
	return v
}

// Kind returns what v holds.
func (v Value) Kind() Kind { return v.kind }

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return v.kind == KindNull }

// IsUnknown reports whether v itself is unknown. See also HasUnknown.
func (v Value) IsUnknown() bool { return v.kind == KindUnknown }

// IsSecret reports whether v itself is secret. See also HasSecret.
func (v Value) IsSecret() bool { return v.secret }

// AsSecret returns v marked secret. Whatever is taken from inside it is secret too.
func (v Value) AsSecret() Value {
	v.secret = true
	return v
}

// IsTrue reports whether v is the boolean true.
func (v Value) IsTrue() bool { return v.truth }

// Text returns a string's content or a number's literal, even of a secret. It is empty for other kinds.
func (v Value) Text() string { return v.text }

// Pending describes an unknown value.
func (v Value) Pending() Pending {
	if v.kind != KindUnknown {
		return Pending{}
	}
	return *v.parts.pending
}

// IsEmpty reports whether v is null, "", an empty list or an empty map: the
// forms in which providers store an attribute that is not set.
func (v Value) IsEmpty() bool {
	switch v.kind {
	case KindNull, KindString:
		return v.text == ""
	case KindList, KindMap:
		return v.Len() == 0
	default:
		return false
	}
}
