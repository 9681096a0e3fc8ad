package plugin

import (
	"fmt"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/plugin/internal/wire"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// validText replaces invalid UTF-8, which a protobuf string cannot carry. A message that was cut inside a character has some.
func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

func encodeValue(v resource.Value) *wire.Value {
	encoded := &wire.Value{Kind: wire.Value_Kind(v.Kind()), Secret: v.IsSecret(), Truth: v.IsTrue(), Text: []byte(v.Text())}
	if v.IsOpen() {
		// A pack that does not know of open maps takes this one as wholly pending, and so cannot take a default for absent.
		encoded.Kind, encoded.Open, encoded.Pending = wire.Value_KIND_UNKNOWN, true, encodePending(resource.Omitted().Pending())
	}
	switch {
	case v.IsUnknown():
		pending := v.Pending()
		encoded.Pending = encodePending(pending)
		encoded.Pending.Pattern, encoded.Pending.Sample = []byte(pending.Pattern), []byte(pending.Sample)
		if !pending.Document.IsNull() {
			encoded.Pending.Document = encodeValue(pending.Document)
		}
	case v.HasFields():
		encoded.Names, encoded.Items = make([]string, 0, v.Len()), make([]*wire.Value, 0, v.Len())
		for name, field := range v.Fields() {
			encoded.Names, encoded.Items = append(encoded.Names, name), append(encoded.Items, encodeValue(field))
		}
	default:
		for _, item := range v.Items() {
			encoded.Items = append(encoded.Items, encodeValue(item))
		}
	}
	return encoded
}

// decoder reads the peer's messages. It keeps the first error, and returns zero values for what is invalid.
type decoder struct {
	// steps are those of the stream so far. A step's number is its index plus one.
	steps []*plan.Step
	err   error
}

func (d *decoder) failf(format string, arguments ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("invalid message: "+format, arguments...)
	}
}

func (d *decoder) value(encoded *wire.Value) resource.Value {
	if encoded.GetSecret() {
		return d.content(encoded).AsSecret()
	}
	return d.content(encoded)
}

// content decodes a value without its mark as a secret.
func (d *decoder) content(encoded *wire.Value) resource.Value {
	switch encoded.GetKind() {
	case wire.Value_KIND_NULL:
	case wire.Value_KIND_BOOL:
		return resource.Bool(encoded.Truth)
	case wire.Value_KIND_NUMBER:
		if number, err := resource.ParseJSON(encoded.Text); err == nil && number.Kind() == resource.KindNumber {
			return number
		}
		d.failf("a number is not a JSON literal")
	case wire.Value_KIND_STRING:
		return resource.String(string(encoded.Text))
	case wire.Value_KIND_LIST:
		return resource.List(convertAll(encoded.Items, d.value)...)
	case wire.Value_KIND_MAP:
		return resource.Map(d.fields(encoded)...)
	case wire.Value_KIND_UNKNOWN:
		if encoded.Open {
			return resource.Map(d.fields(encoded)...).AsOpen()
		}
		pending, text := decodePending(encoded.Pending), encoded.Pending
		pending.Pattern, pending.Sample = string(text.GetPattern()), string(text.GetSample())
		pending.Document = d.value(text.GetDocument())
		return resource.Unknown(pending)
	case wire.Value_KIND_ASSET:
		return resource.Asset(d.fields(encoded)...)
	case wire.Value_KIND_ARCHIVE:
		return resource.Archive(d.fields(encoded)...)
	case wire.Value_KIND_REFERENCE:
		fields := resource.Map(d.fields(encoded)...)
		urn, _ := fields.Field("urn")
		id, _ := fields.Field("id")
		return resource.Reference(resource.URN(urn.Text()), id)
	default:
		d.failf("a value has the unknown kind %d", encoded.Kind)
	}
	return resource.Null()
}

func (d *decoder) fields(encoded *wire.Value) []resource.Field {
	if len(encoded.Names) != len(encoded.Items) {
		d.failf("a map has %d names for %d values", len(encoded.Names), len(encoded.Items))
		return nil
	}
	fields := make([]resource.Field, len(encoded.Names))
	for i, name := range encoded.Names {
		fields[i] = resource.Field{Name: name, Value: d.value(encoded.Items[i])}
	}
	return fields
}

// encodePending encodes why a value is pending. What is known of the value is added by encodeValue alone.
func encodePending(p resource.Pending) *wire.Pending {
	return &wire.Pending{WaitsFor: p.WaitsFor, MaybeUnset: p.MaybeUnset, NeedsSource: p.NeedsSource}
}

func decodePending(p *wire.Pending) resource.Pending {
	return resource.Pending{WaitsFor: p.GetWaitsFor(), MaybeUnset: p.GetMaybeUnset(), NeedsSource: p.GetNeedsSource()}
}

func encodePath(path resource.Path) *wire.Path {
	return &wire.Path{Segments: convertAll(path, func(s resource.Segment) *wire.Path_Segment {
		switch i, _ := s.Position(); s {
		case resource.Wildcard():
			return &wire.Path_Segment{Selects: &wire.Path_Segment_Wildcard{Wildcard: true}}
		case resource.Index(i):
			return &wire.Path_Segment{Selects: &wire.Path_Segment_Index{Index: int64(i)}}
		default:
			return &wire.Path_Segment{Selects: &wire.Path_Segment_Key{Key: validText(s.Name())}}
		}
	})}
}

func decodePath(path *wire.Path) resource.Path {
	return convertAll(path.GetSegments(), func(s *wire.Path_Segment) resource.Segment {
		switch s.Selects.(type) {
		case *wire.Path_Segment_Wildcard:
			return resource.Wildcard()
		case *wire.Path_Segment_Index:
			return resource.Index(int(s.GetIndex()))
		default:
			return resource.Key(s.GetKey())
		}
	})
}
