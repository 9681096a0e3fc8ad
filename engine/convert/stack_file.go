package convert

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
	"github.com/codeinfra/codeinfra/internal/datadir"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// stackValues are the values that the variable files give the root module.
type stackValues struct {
	// plain is the config section of the stack's file.
	plain *value
	// secrets has the values to encrypt, as `config set` takes them.
	secrets map[string]string
	masker  *secret.Masker
}

// chooseStack names the stack after the workspace. The default workspace becomes the default stack, unless its name is used.
func (c *converter) chooseStack() {
	selected, _ := os.ReadFile(filepath.Join(datadir.Of(c.Dir), "environment")) // The default workspace has no such file.
	workspace := cmp.Or(c.variable("TF_WORKSPACE"), strings.TrimSpace(string(selected)), "default")
	if c.Stack == "" && workspace == "default" && !c.usesWorkspace {
		c.Stack = "dev"
	}
	if c.Stack = cmp.Or(c.Stack, workspace); c.usesWorkspace {
		c.note(diag.Position{}, "terraform.workspace is now stack.name, so the stack of the workspace %[1]s must be named %[1]s", workspace)
	}
}

// variable returns the value of an environment variable.
func (c *converter) variable(name string) string {
	for _, assignment := range slices.Backward(c.Environment) {
		if text, isSet := strings.CutPrefix(assignment, name+"="); isSet {
			return text
		}
	}
	return ""
}

// variableFiles returns the file whose value each variable gets.
func (c *converter) variableFiles(source *loader.Source) (map[string]*loader.VariableFile, error) {
	files := source.AutomaticVariableFiles()
	for _, name := range c.VariableFiles {
		absolute, err := filepath.Abs(name)
		if err != nil {
			return nil, err
		}
		files = append(files, absolute)
	}
	byVariable := map[string]*loader.VariableFile{}
	for _, name := range files {
		file, err := source.ReadVariableFile(name)
		if err != nil {
			return nil, c.inSource(err)
		}
		for variable := range file.Values {
			byVariable[variable] = file
		}
	}
	return byVariable, nil
}

func (c *converter) stackValues(root *component) (*stackValues, error) {
	c.chooseStack()
	files, err := c.variableFiles(root.module.Source)
	if err != nil {
		return nil, err
	}
	values := &stackValues{plain: newMap(), secrets: map[string]string{}}
	for _, declared := range root.config.entries {
		name, block := declared.key, root.module.Variables[declared.key]
		const set = "`codeinfra config set %[1]s --stack %[2]s`"
		switch file := files[name]; {
		case file != nil:
			at := file.ErrorAt(diag.Input, file.Values[name].Range(), "").At
			c.addValue(values, name, block, file.Values[name], diag.Position{File: c.onDisk(at.File), Line: at.Line})
		case c.variable("TF_VAR_"+name) != "":
			c.note(declared.at, "TF_VAR_%[1]s is not carried over; set CODEINFRA_CONFIG_%[1]s, or run "+set, name, c.Stack)
		case block.Attribute("default") == nil:
			c.note(declared.at, "%[1]s has no value yet; run "+set, name, c.Stack)
		}
	}
	var undeclared []holder
	for name := range values.secrets {
		if !isSecret(root.module.Variables[name]) {
			undeclared = append(undeclared, holder{root, "var." + name})
		}
	}
	c.flow.revealKeys(undeclared)
	if len(values.secrets) > 0 && !c.Keys.Available() {
		c.refuseAt(diag.Position{}, "there is no key to encrypt the values of these variables with: %s",
			strings.Join(slices.Sorted(maps.Keys(values.secrets)), ", ")).
			hint("set CODEINFRA_PASSPHRASE, or CODEINFRA_KEY_FILE to a file from age-keygen")
	}
	return values, nil
}

func (c *converter) addValue(values *stackValues, name string, block *loader.Block, x hclsyntax.Expression, at diag.Position) {
	v, problems := x.Value(nil)
	if problems.HasErrors() {
		c.refuseAt(at, "the value of variable %s is not a constant", name)
		return
	} else if err := block.CheckType(name, v); err != nil {
		c.refuseAt(at, "the value of variable %s does not fit its type", name) // The cause may quote a key of a secret.
		return
	}
	declared := hcl.ExprAsKeyword(block.Attribute("type"))
	if t, isPrimitive := map[string]cty.Type{"string": cty.String, "number": cty.Number, "bool": cty.Bool}[declared]; isPrimitive {
		v, _ = convert.Convert(v, t) // CheckType has tried it.
	}
	data := syntax.Data(v)
	marked := secret.MarkCredentials(name, data)
	variable := holder{c.components[0], "var." + name}
	if c.flow.isPassedAsSecret(variable) {
		marked = data.AsSecret()
	}
	// A part of a secret may be a word such as "admin", so it keeps no file from being copied.
	if values.masker = values.masker.With(marked); data.Kind() == resource.KindString && c.flow.isOnlyInSecrets(variable) {
		marked = data.AsSecret()
	}
	// A stack's file takes a map with only this key for an encrypted value.
	_, looksEncrypted := data.Field("secure")
	if v.IsNull() || !marked.HasSecret() && (!looksEncrypted || data.Len() > 1) {
		values.plain.put(name, constant(v))
		data.Any(func(part resource.Value) bool {
			if part.Kind() == resource.KindString {
				c.copyNamed(namedPath{from: ".", to: ".", start: part.Text()}, at)
			}
			return false
		})
		return
	}
	// `config set` takes a string as it is, and anything else as YAML. Without a type, it tells them apart by the first character.
	text := jsonAsYAML(data.String())
	if data.Kind() == resource.KindString {
		text = data.Text()
	}
	isCollection := data.Kind() == resource.KindList || data.Kind() == resource.KindMap
	isUntyped := declared == "any" || block.Attribute("type") == nil
	if isUntyped && !isCollection && (data.Kind() != resource.KindString || strings.IndexAny(text, "[{") == 0) {
		c.refuseAt(at, "the value of variable %s would lose its type once it is encrypted", name).hint("give the variable a type")
	}
	values.secrets[name] = text
}

// jsonAsYAML escapes the characters of compact JSON that YAML would refuse, or fold as line breaks.
func jsonAsYAML(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\U%08x`, r)
		}
	}
	return out.String()
}

// isSecret reports whether a variable or an output is sensitive or ephemeral. A program stores the values of neither
// in the clear.
func isSecret(block *loader.Block) bool {
	return isTrue(block.Attribute("sensitive")) || isTrue(block.Attribute("ephemeral"))
}
