package load

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Index has the METADATA of policies in parsed form, because parsing hundreds of YAML comments takes longer than most checks.
// An entry's key is a hash of the text that it was read from, so an entry that is out of date is never used.
type Index map[string]*analyzer.Policy

// indexKey returns the key of a file's text up to the end of its package line.
func indexKey(head string) string {
	sum := sha256.Sum256([]byte(head))
	return hex.EncodeToString(sum[:12])
}

// EncodeIndex returns the index of the policies among files, as JSON with one line for each policy.
func EncodeIndex(files []File) ([]byte, error) {
	outlines, err := Outlines(files, nil)
	if err != nil {
		return nil, err
	}
	pathsAsText := json.WithMarshalers(json.MarshalToFunc(func(e *jsontext.Encoder, path resource.Path) error {
		return e.WriteToken(jsontext.String(path.String()))
	}))
	text, separator := []byte("{"), ""
	for _, o := range outlines {
		if o.Policy == nil {
			continue
		}
		// Outlines takes these two from the file each time.
		o.Policy.File, o.Policy.Remediates = "", false
		entry, err := json.Marshal(o.Policy, pathsAsText, json.OmitZeroStructFields(true), json.Deterministic(true))
		if err != nil {
			return nil, err
		}
		text, separator = fmt.Appendf(text, "%s\n%q: %s", separator, o.key, entry), ","
	}
	return append(text, "\n}\n"...), nil
}

// DecodeIndex reads what EncodeIndex wrote.
func DecodeIndex(text []byte) (index Index, err error) {
	pathsAsText := json.WithUnmarshalers(json.UnmarshalFromFunc(func(d *jsontext.Decoder, path *resource.Path) error {
		token, err := d.ReadToken()
		if err == nil {
			*path, err = resource.ParsePath(token.String())
		}
		return err
	}))
	err = json.Unmarshal(text, &index, pathsAsText)
	return index, err
}
