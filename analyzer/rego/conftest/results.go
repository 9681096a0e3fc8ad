package conftest

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
	"github.com/codeinfra/codeinfra/internal/lazy"
)

// stepNames finds steps by address and by Pulumi's URN.
type stepNames map[string]*plan.Step

// namesOf indexes steps. A current object takes precedence over a deposed one with the same address.
func namesOf(steps []*plan.Step) stepNames {
	names := make(stepNames, len(steps))
	for _, step := range steps {
		for _, name := range []string{step.Address.String(), string(step.URN)} {
			if name != "" && (names[name] == nil || step.Options.Deposed == "") {
				names[name] = step
			}
		}
	}
	return names
}

// violation converts one result of a conftest rule. Its error continues a sentence about the rule.
func (names stepNames) violation(result *ast.Term) (analyzer.Violation, error) {
	var step *plan.Step
	message := result
	if object, isObject := result.Value.(ast.Object); isObject {
		if message = object.Get(ast.InternedTerm("msg")); message == nil {
			return analyzer.Violation{}, errors.New("gave an object without msg")
		}
		var named []*plan.Step
		astutil.EachString(result, func(s string) { named = append(named, names[s]) })
		step = onlyStep(named)
	}
	text, isText := message.Value.(ast.String)
	if !isText {
		return analyzer.Violation{}, fmt.Errorf("gave a message of type %s, not a string", ast.ValueName(message.Value))
	}
	if step == nil {
		step = onlyStep(names.mentionedIn(string(text)))
	}
	return analyzer.Violation{Message: cmp.Or(string(text), "the rule gave an empty message"), Step: step}, nil
}

// dottedName matches a Terraform address, with any attributes that follow it.
var dottedName = lazy.Regexp(`[\pL\pN_-]+(?:\.[\pL\pN_-]+|\[(?:\d+|"(?:[^"\\]|\\.)*")\])+`)

// mentionedIn returns the step, or nil, for each word of a message that looks like an address or a URN. Its cost does not grow
// with the plan.
func (names stepNames) mentionedIn(message string) []*plan.Step {
	var steps []*plan.Step
	for _, name := range dottedName().FindAllString(message, -1) {
		for names[name] == nil && strings.Contains(name, ".") {
			name = name[:strings.LastIndexByte(name, '.')]
		}
		steps = append(steps, names[name])
	}
	for word := range strings.FieldsSeq(message) {
		if strings.Contains(word, "::") {
			steps = append(steps, names[strings.Trim(word, "\"'`()[]<>.,:;")])
		}
	}
	return steps
}

// onlyStep returns the one step that steps hold, ignoring nil and repeats. It returns nil if they hold none, or several.
func onlyStep(steps []*plan.Step) *plan.Step {
	var only *plan.Step
	for _, step := range steps {
		if step != nil && only != nil && step != only {
			return nil
		}
		only = cmp.Or(only, step)
	}
	return only
}
