package state

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// A stored value is plain JSON. What JSON cannot say is a map whose only key is
// a marker. A user's key that starts with the escape gets one more, so it is never a marker.
const (
	escape          = "$"
	secretMarker    = "$secret"
	bytesMarker     = "$bytes"
	assetMarker     = "$asset"
	archiveMarker   = "$archive"
	referenceMarker = "$reference"
)

var markers = map[resource.Kind]string{
	resource.KindAsset: assetMarker, resource.KindArchive: archiveMarker, resource.KindReference: referenceMarker,
}

func marked(marker string, content resource.Value) resource.Value {
	return resource.Map(resource.Field{Name: marker, Value: content})
}

// NeedsKey reports whether storing v takes a key. A secret null has nothing to hide.
func NeedsKey(v resource.Value) bool {
	return v.Any(func(v resource.Value) bool { return v.IsSecret() && !v.IsNull() })
}

// encodeValue returns the stored form of v, which has no secret marks.
func (c *codec) encodeValue(v resource.Value) (resource.Value, error) {
	if !v.IsSecret() {
		return encodeWith(v, c.encodeValue)
	}
	if v.IsNull() {
		return marked(secretMarker, resource.Null()), nil
	}
	clearText, err := encodeInClear(v)
	if err != nil {
		return resource.Value{}, err
	}
	sealed, err := c.seal([]byte(clearText.String()))
	return marked(secretMarker, resource.String(sealed)), err
}

// encodeInClear is for the inside of a secret, which is encrypted as a whole.
func encodeInClear(v resource.Value) (resource.Value, error) { return encodeWith(v, encodeInClear) }

type conversion func(resource.Value) (resource.Value, error)

// encodeWith builds v anew, which drops its own secret mark.
func encodeWith(v resource.Value, encodeChild conversion) (resource.Value, error) {
	switch v.Kind() {
	case resource.KindNull:
		return resource.Null(), nil
	case resource.KindBool:
		return resource.Bool(v.IsTrue()), nil
	case resource.KindNumber:
		if literal := jsontext.Value(v.Text()); literal.Kind() != '0' || !literal.IsValid() {
			return resource.Value{}, errors.New("a number is not finite, or is malformed")
		}
		return resource.Number(json.Number(v.Text())), nil
	case resource.KindString:
		if !utf8.ValidString(v.Text()) {
			return marked(bytesMarker, resource.String(base64.StdEncoding.EncodeToString([]byte(v.Text())))), nil
		}
		return resource.String(v.Text()), nil
	case resource.KindList:
		return convertItems(v, encodeChild)
	case resource.KindMap:
		return encodeFields(v, encodeChild)
	case resource.KindAsset, resource.KindArchive, resource.KindReference:
		fields, err := encodeFields(v, encodeChild)
		return marked(markers[v.Kind()], fields), err
	default:
		return resource.Value{}, errors.New("a value is not known")
	}
}

func convertItems(list resource.Value, convert conversion) (resource.Value, error) {
	items := make([]resource.Value, list.Len())
	for i, item := range list.Items() {
		var err error
		if items[i], err = convert(item); err != nil {
			return resource.Value{}, err
		}
	}
	return resource.List(items...), nil
}

func encodeFields(v resource.Value, encodeChild conversion) (resource.Value, error) {
	fields := make([]resource.Field, 0, v.Len())
	for name, field := range v.Fields() {
		if !utf8.ValidString(name) {
			return resource.Value{}, errors.New("a key is not valid UTF-8")
		}
		if strings.HasPrefix(name, escape) {
			name = escape + name
		}
		encoded, err := encodeChild(field)
		if err != nil {
			return resource.Value{}, err
		}
		fields = append(fields, resource.Field{Name: name, Value: encoded})
	}
	return resource.Map(fields...), nil
}

func isMarker(name string) bool {
	return strings.HasPrefix(name, escape) && !strings.HasPrefix(name, escape+escape)
}

func (c *codec) decodeValue(stored resource.Value) (resource.Value, error) {
	if stored.Kind() == resource.KindList {
		return convertItems(stored, c.decodeValue)
	}
	if stored.Kind() != resource.KindMap {
		return stored, nil
	}
	if stored.Len() == 1 {
		for name, content := range stored.Fields() {
			if isMarker(name) {
				return c.decodeMarked(name, content)
			}
		}
	}
	fields, err := c.decodeFields(stored)
	return resource.Map(fields...), err
}

func (c *codec) decodeFields(stored resource.Value) ([]resource.Field, error) {
	fields := make([]resource.Field, 0, stored.Len())
	for name, field := range stored.Fields() {
		if isMarker(name) {
			return nil, fmt.Errorf("the marker %q is not alone in its map", name)
		}
		decoded, err := c.decodeValue(field)
		if err != nil {
			return nil, err
		}
		fields = append(fields, resource.Field{Name: strings.TrimPrefix(name, escape), Value: decoded})
	}
	return fields, nil
}

func (c *codec) decodeMarked(marker string, content resource.Value) (resource.Value, error) {
	switch kind := content.Kind(); {
	case marker == secretMarker && kind == resource.KindNull:
		return content.AsSecret(), nil
	case marker == secretMarker && kind == resource.KindString:
		return c.decodeSecret(content.Text())
	case marker == bytesMarker && kind == resource.KindString:
		text, err := base64.StdEncoding.DecodeString(content.Text())
		return resource.String(string(text)), err
	case marker == assetMarker && kind == resource.KindMap:
		fields, err := c.decodeFields(content)
		return resource.Asset(fields...), err
	case marker == archiveMarker && kind == resource.KindMap:
		fields, err := c.decodeFields(content)
		return resource.Archive(fields...), err
	case marker == referenceMarker && kind == resource.KindMap:
		fields, err := c.decodeFields(content)
		// Reference makes the kind; its fields then become the stored ones, with their marks.
		return resource.Reference("", resource.Null()).MapChildren(func(s resource.Segment, _ resource.Value) resource.Value {
			field, _ := resource.Map(fields...).Field(s.Name())
			return field
		}), err
	default:
		return resource.Value{}, fmt.Errorf("%q with a %s is no marker of this format", marker, kind)
	}
}

func (c *codec) decodeSecret(sealed string) (resource.Value, error) {
	text, err := c.unseal(sealed)
	if err != nil {
		return resource.Value{}, err
	}
	v, err := resource.ParseJSON(text)
	if err == nil {
		v, err = c.decodeValue(v)
	}
	if err != nil {
		return resource.Value{}, errors.New("an encrypted secret holds no value") // The cause may quote it.
	}
	return v.AsSecret(), nil
}
