package terraform

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/input/format"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/internal/lazy"
)

const (
	makePlan  = "run `tofu plan -out plan.bin` and `tofu show -json plan.bin > plan.json` (or the same with terraform), and check plan.json"
	showAgain = "run `tofu show -json` again, look at its exit status, and pass its output unchanged"
)

// Reader reads Terraform's and OpenTofu's binary plans, plan JSON, state JSON and state files.
type Reader struct{}

// Describe implements format.Reader.
func (Reader) Describe() format.Description {
	return format.Description{Name: "a Terraform or OpenTofu plan or state", Hint: makePlan, Types: plan.TerraformTypes}
}

// Detect implements format.Reader. The tools write the keys that it asks for first, so it scans little of a plan.
func (Reader) Detect(file *format.File) bool {
	switch {
	case isBinary(file):
		return true
	case file.HasKey("format_version"):
		return file.HasKey("planned_values", "resource_changes", "values", "errored") || isEmptyState(file.Keys())
	default:
		return isRawState(file.Keys())
	}
}

// Read implements format.Reader.
func (Reader) Read(ctx context.Context, file *format.File) (*format.Result, error) {
	if isBinary(file) {
		return readBinary(ctx, file)
	}
	dir, name := file.SourceDir, file.SourceDir
	if dir == "" {
		dir = filepath.Dir(file.Path)
		name = "the folder " + dir
	}
	document, text, err := decodeFile(file)
	if err != nil {
		return nil, err
	}
	return document.result(text, &Source{Source: loader.FromFolder(dir), Name: name, Required: file.SourceDir != ""}, dir)
}

// decodeFile returns the document in a file and, if the file is to be kept, its text.
func decodeFile(file *format.File) (document *Document, text []byte, err error) {
	text, err = file.DecodeJSON(showAgain, func(decoder *jsontext.Decoder) error {
		document, err = Decode(decoder)
		return err
	})
	if err == nil && document.Format() == "" {
		err = format.Invalid("this is JSON, but not a Terraform or OpenTofu plan or state", makePlan)
	}
	return document, text, err
}

// result builds the document's plan with a source whose locations are relative to sourceDir.
func (d *Document) result(text []byte, source *Source, sourceDir string) (*format.Result, error) {
	built, usedSource, err := d.Build(source)
	if err != nil {
		return nil, err
	}
	result := &format.Result{Plan: built, Format: string(d.Format()), ToolVersion: d.toolVersion, JSON: text, Layout: layouts[d.Format()]}
	if usedSource {
		result.SourceDir = sourceDir
	}
	return result, nil
}

var (
	planText = lazy.Regexp(`will perform the following actions|used the selected providers|Plan:.{0,20}\d+ to |` +
		`No changes\.|Refreshing state\.\.\.|Changes to Outputs:`)
	hclText = lazy.Regexp(`(?m)^\s*((resource|data|module|provider|variable|output)\s+"?[\w-]+"?[^\n]*|terraform\s*|locals\s*)\{`)
)

// Explain implements format.Reader for the tools' other outputs and files.
func (Reader) Explain(file *format.File) error {
	if keys := file.Keys(); len(keys) > 0 {
		return explainJSON(keys)
	}
	switch start := file.TextStart(); {
	case bytes.Contains(start, []byte(`"format_version"`)) && !file.IsJSON():
		return format.TextBeforeJSON()
	case planText().Match(start):
		return format.Invalid("this is the human-readable text of a plan", makePlan)
	case hclText().Match(start):
		return format.Invalid("this is HCL, not a plan", makePlan)
	default:
		return nil
	}
}

func explainJSON(keys []string) error {
	has := func(key string) bool { return slices.Contains(keys, key) }
	switch {
	case has("@level") || has("@message"):
		return format.Invalid("this is the log of `plan -json`, which has no resource values", makePlan)
	case has("encrypted_data"):
		return format.Invalid("this plan or state is encrypted", "pass the output of `tofu show -json`")
	case has("backend") && has("version"):
		return format.Invalid("this is the backend record in .terraform, not a state",
			"pass the output of `tofu show -json` or `tofu state pull`")
	case has("resource") || has("terraform") || has("module"):
		return format.Invalid("this is a configuration in JSON syntax, not a plan", makePlan)
	default:
		return nil
	}
}
