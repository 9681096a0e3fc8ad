package planfile

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/input/format"
	"github.com/codeinfra/codeinfra/analyzer/plan"
)

var layout = plan.Layout{
	Name:     "a saved codeinfra plan",
	Header:   []string{versionKey, "checksum"},
	Required: []string{"header", "plan"},
	Within: map[string][]string{
		"plan": {"steps", "providers", "modules", "untouched", "drift", "outputs", "variables", "incomplete", "notices"},
	},
}

// Reader reads a saved plan as an input to check.
type Reader struct{}

// Describe implements format.Reader.
func (Reader) Describe() format.Description {
	return format.Description{Name: layout.Name, Hint: saveHint, Types: plan.TerraformTypes}
}

// Detect implements format.Reader.
func (Reader) Detect(file *format.File) bool { return file.HasKey(versionKey) }

// Read implements format.Reader.
func (Reader) Read(_ context.Context, file *format.File) (*format.Result, error) {
	var members format.Members
	text, err := file.DecodeJSON(saveHint, func(decoder *jsontext.Decoder) (err error) {
		members, err = format.ReadMembers(decoder)
		return err
	})
	if err != nil {
		return nil, err
	}
	saved, err := decodeMembers(members)
	if err != nil {
		return nil, err
	}
	return &format.Result{
		Plan: saved.Plan, Format: "codeinfra-plan", SourceDir: cmp.Or(file.SourceDir, filepath.Dir(file.Path)),
		Project: saved.Header.Project, Stack: saved.Header.Stack, JSON: text, Layout: layout,
	}, nil
}

// Explain implements format.Reader. No other file is likely to be taken for a saved plan.
func (Reader) Explain(*format.File) error { return nil }
