package stackstate

import (
	"bytes"
	"errors"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// tfstateRecord is what a state file holds of an object beyond what policies see.
type tfstateRecord struct {
	SchemaVersion int64    `json:"schema_version"`
	Private       []byte   `json:"private"`
	Status        string   `json:"status"`
	Dependencies  []string `json:"dependencies"`
}

// tfstateObject is a managed object of a Terraform or OpenTofu state file.
type tfstateObject struct {
	tfstateRecord
	step  *plan.Step
	value resource.Value
	// isMarked means that the object's provider has been asked what is sensitive.
	isMarked bool
}

// tfstateFile is what an import takes from a state file.
type tfstateFile struct {
	objects []tfstateObject
	outputs []resource.Field
	// secrets are those of the whole file, including its outputs and data sources.
	secrets []resource.Value
}

func readTfstate(file string) (*tfstateFile, error) {
	text, err := textfile.ReadFile(file)
	if err != nil {
		return nil, err
	}
	read, err := parseTfstate(text)
	if err != nil {
		return nil, diag.Errorf(diag.Input, diag.Position{File: file}, "%v", err)
	}
	return read, nil
}

// errNotTfstate replaces the decoder's own errors, which may quote a secret.
var errNotTfstate = errors.New("this is not a whole, unencrypted state file; pass what `tofu state pull` prints")

func parseTfstate(text []byte) (*tfstateFile, error) {
	var file struct {
		Resources []struct {
			Mode      string          `json:"mode"`
			Instances []tfstateRecord `json:"instances"`
		} `json:"resources"`
	}
	if json.Unmarshal(text, &file) != nil || jsontext.Value(text).Kind() != '{' {
		return nil, errNotTfstate
	}
	document, err := terraform.Decode(jsontext.NewDecoder(bytes.NewReader(text)))
	if err != nil || document.Format() != terraform.RawState {
		return nil, errNotTfstate
	}
	built, _, err := document.Build(nil)
	if err != nil {
		return nil, err
	}
	// The steps are the managed objects, in the file's order.
	var objects []tfstateObject
	for _, r := range file.Resources {
		for _, record := range r.Instances {
			if r.Mode == "managed" {
				objects = append(objects, tfstateObject{tfstateRecord: record})
			}
		}
	}
	if len(objects) != len(built.Steps) {
		return nil, errNotTfstate
	}
	for i, step := range built.Steps {
		objects[i].step, objects[i].value = step, step.Values.Prior()
	}
	read := &tfstateFile{objects: objects, secrets: built.Secrets}
	for _, step := range built.Declarations {
		if value, _ := step.Attribute("value"); step.Kind() == plan.KindOutput {
			read.outputs = append(read.outputs, resource.Field{Name: step.Address.Name, Value: value})
		}
	}
	return read, nil
}

// markSecrets marks the credentials of each object, and the copies of any secret.
func (f *tfstateFile) markSecrets() {
	for _, object := range f.objects {
		f.secrets = append(f.secrets, object.value)
	}
	texts, masker, byBlock := secretStrings(f.secrets), secret.NewMasker(f.secrets...), map[string]*secret.Masker{}
	for _, object := range f.objects {
		block := program.NameOf(sourceOf(object))
		byBlock[block] = byBlock[block].With(object.value)
	}
	for i, object := range f.objects {
		// The tools drop the mark where a provider copies a secret, so what is computed from that copy has none either.
		value := markStrings(withInputMarksOnOutput(object), func(text string) bool {
			return masker.Finds(text) &&
				slices.ContainsFunc(object.Dependencies, func(block string) bool { return byBlock[block].Finds(text) })
		})
		f.objects[i].value = secret.MarkCredentials("", withCopiesMarked(value, texts))
	}
	for i, output := range f.outputs {
		f.outputs[i].Value = secret.MarkCredentials(output.Name, markStrings(output.Value, masker.Finds))
	}
}

// withInputMarksOnOutput returns an object's value. The output of a terraform_data is a copy of its input that the tools do
// not mark, and it may hold secrets that are no strings.
func withInputMarksOnOutput(object tfstateObject) resource.Value {
	input, _ := object.value.Field("input")
	return object.value.MapChildren(func(s resource.Segment, v resource.Value) resource.Value {
		if object.step.Address.Type == "terraform_data" && s.Name() == "output" && v.Equal(input) && input.HasSecret() {
			return input
		}
		return v
	})
}

func secretStrings(values []resource.Value) map[string]bool {
	texts := map[string]bool{}
	resource.List(values...).Any(func(v resource.Value) bool {
		if v.IsSecret() && v.Kind() == resource.KindString && v.Text() != "" {
			texts[v.Text()] = true
		}
		return false
	})
	return texts
}

// withCopiesMarked marks as secret each string that equals one of the file's secrets or contains one of the object's
// own. Such a copy would otherwise be stored unencrypted.
func withCopiesMarked(object resource.Value, secrets map[string]bool) resource.Value {
	object = markStrings(object, func(text string) bool { return secrets[text] })
	return markStrings(object, secret.NewMasker(object).Finds)
}

func markStrings(v resource.Value, isSecret func(string) bool) resource.Value {
	if v.Kind() == resource.KindString && isSecret(v.Text()) {
		return v.AsSecret()
	}
	return v.MapChildren(func(_ resource.Segment, child resource.Value) resource.Value { return markStrings(child, isSecret) })
}
