package convert

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
)

// binding is a variable of a loop, or the iterator of a dynamic block.
type binding struct {
	// name is the name in the source, and as the one in the program.
	name, as string
	// key is the variable that stands for an iterator's key, whose value is as. It is empty for a loop's variable.
	key     string
	usesKey bool
}

func (t *translator) bound(name string) *binding {
	for _, b := range slices.Backward(t.bindings) {
		if b.name == name {
			return b
		}
	}
	return nil
}

// bind puts variables in scope until unbind is called.
func (t *translator) bind(bindings ...*binding) (unbind func()) {
	outer := len(t.bindings)
	t.bindings = append(t.bindings, bindings...)
	return func() { t.bindings = t.bindings[:outer] }
}

// namesUsed returns the names that some references start with in the program, apart from those to the given variables. A
// new variable must have none of them, or it would hide what they refer to.
func (t *translator) namesUsed(references []hcl.Traversal, own ...string) names {
	used := newNames("true", "false", "null", "for", "in", "if")
	for _, reference := range references {
		if slices.Contains(own, reference.RootName()) {
			continue
		}
		if b := t.bound(reference.RootName()); b != nil {
			used[b.as], used[b.key] = true, true
		} else {
			target, _ := t.resolve(reference)
			root, _, _ := strings.Cut(target, ".")
			used[cmp.Or(root, reference.RootName())] = true
		}
	}
	return used
}

// bindLoop returns "for ... in ..." for a loop, and puts its variables in scope.
func (t *translator) bindLoop(x *hclsyntax.ForExpr) (header string, unbind func()) {
	var references []hcl.Traversal
	for _, inner := range []hclsyntax.Expression{x.KeyExpr, x.ValExpr, x.CondExpr} {
		if inner != nil {
			references = append(references, inner.Variables()...)
		}
	}
	collection, used := t.expression(x.CollExpr), t.namesUsed(references, x.KeyVar, x.ValVar)
	var bindings []*binding
	var variables []string
	for _, name := range []string{x.KeyVar, x.ValVar} {
		if name != "" {
			as := used.claim(name, name+"_item")
			bindings, variables = append(bindings, &binding{name: name, as: as}), append(variables, as)
		}
	}
	return "for " + strings.Join(variables, ", ") + " in " + collection, t.bind(bindings...)
}

// iterate translates what is repeated over a collection, with an iterator that has the attributes key and value. It
// returns "for ... in COLLECTION : CONTENT". references are those of the content.
func (t *translator) iterate(iterator, as, collection string, references []hcl.Traversal, content func() string) string {
	used := t.namesUsed(references, iterator)
	b := &binding{name: iterator, as: used.claim(as, as+"_item"), key: used.claim(as + "_key")}
	defer t.bind(b)()
	text, variables := content(), b.as
	if b.usesKey {
		variables = b.key + ", " + b.as
	}
	return "for " + variables + " in " + collection + " : " + text
}

// attributeAt returns the name in the ith step of a traversal, or "".
func attributeAt(traversal hcl.Traversal, i int) string {
	if i < len(traversal) {
		if step, isAttribute := traversal[i].(hcl.TraverseAttr); isAttribute {
			return step.Name
		}
	}
	return ""
}

func (t *translator) reference(traversal hcl.Traversal) string {
	b := t.bound(traversal.RootName())
	switch attribute := attributeAt(traversal, 1); {
	case t.inType:
		return steps(traversal)
	case b == nil:
	case b.key == "":
		return b.as + steps(traversal[1:])
	case attribute == "value":
		return b.as + steps(traversal[2:])
	case attribute == "key":
		b.usesKey = true
		return b.key + steps(traversal[2:])
	default:
		b.usesKey = true
		return "{key = " + b.key + ", value = " + b.as + "}" + steps(traversal[1:])
	}
	target, length := t.resolve(traversal)
	switch name := steps(traversal[:length]); {
	case target == "stack.name":
		t.usesWorkspace = true
	case target != "":
	case name == "path.cwd":
		t.note(t.position(traversal.SourceRange()), absolutePathNote)
		target = "abspath(path.root)"
	case slices.Contains([]string{"ephemeral", "action", "terraform", "tofu"}, traversal.RootName()):
		t.refuse(traversal.SourceRange(), "%s cannot be converted, since a program has no such value", name)
	default:
		t.refuse(traversal.SourceRange(), "%s is not declared", name)
	}
	return target + steps(traversal[length:])
}

// resolve returns the program's name for the start of a reference, or "", and how many steps that name stands for.
func (t *translator) resolve(traversal hcl.Traversal) (target string, length int) {
	root, first := traversal.RootName(), attributeAt(traversal, 1)
	switch {
	case root == "count" || root == "each" || root == "self":
		return root, 1
	case first == "":
		return "", 1
	case root == "var" && t.module.Variables[first] != nil:
		return "config." + first, 2
	case root == "path":
		return map[string]string{"module": "path.component", "root": "path.root"}[first], 2
	case (root == "terraform" || root == "tofu") && first == "workspace":
		return "stack.name", 2
	case root != "data" && root != "resource" || attributeAt(traversal, 2) == "":
		return t.keys[root+"."+first], 2
	}
	name := syntax.ResourceName{Data: root == "data", Type: first, Name: attributeAt(traversal, 2)}
	if target = t.keys[addressOf(name)]; target != "" && name.Data {
		target = "data." + target
	}
	return target, 3
}

// function returns the program's name for a function.
func (t *translator) function(x *hclsyntax.FunctionCallExpr) string {
	name := strings.TrimPrefix(x.Name, "core::")
	switch words := strings.Split(name, "::"); {
	case name == "abspath":
		t.note(t.position(x.NameRange), absolutePathNote)
	case t.inType || t.functions[name] || slices.Contains(evaluatorFunctions, name):
	case len(words) == 3 && words[0] == "provider" && words[1] != "terraform":
		return "provider::" + t.useProvider(t.providerID(words[1], "")) + "::" + words[2]
	case name == loaderPlaceholder:
		t.refuse(x.NameRange, "without the provider's schema, it is not known whether this is an argument or blocks").
			hint("write it in a .tf file")
	case unstableFunctions[name] != "":
		t.refuse(x.NameRange, "%s() cannot be converted, since its result differs from run to run", name).
			hint("use " + unstableFunctions[name])
	default:
		t.refuse(x.NameRange, "a program has no function %s()", name)
	}
	return name
}

// evaluatorFunctions are those that a program has besides the table of package hclfunc.
var evaluatorFunctions = []string{
	"try", "can", "sensitive", "nonsensitive", "issensitive", "templatefile", "templatestring", "pathexpand",
}

const absolutePathNote = "an absolute path now leads into the program's folder; a property that holds it will show as a change"

// unstableFunctions has what to use in place of each function that programs leave out on purpose.
var unstableFunctions = map[string]string{
	"timestamp": "a time_static resource", "plantimestamp": "a time_static resource", "uuid": "a random_uuid resource",
	"bcrypt": "the bcrypt_hash of a random_password",
}
