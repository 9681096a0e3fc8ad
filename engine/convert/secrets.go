package convert

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// holder is something of a module that has a value: "var.NAME", "local.NAME", "outputs" for all its outputs, or the address of a
// block for its for_each. The zero holder stands for any argument that is not sensitive.
type holder struct {
	in   *component
	name string
}

// sensitiveArgument stands for any argument that is sensitive.
var sensitiveArgument = holder{name: "sensitive"}

// use says where a value goes. isWhole means that it arrives there unchanged.
type use struct {
	by      holder
	isWhole bool
}

// valueFlow follows values through locals and modules, to find which variables are secrets and what is computed from them.
type valueFlow struct {
	uses map[holder][]use
	// sensitive has the variables that are declared so, and forEach the entry of each for_each.
	sensitive map[holder]bool
	forEach   map[holder]*entry
}

func newValueFlow() valueFlow {
	return valueFlow{map[holder][]use{}, map[holder]bool{sensitiveArgument: true}, map[holder]*entry{}}
}

// into makes a holder the target of the arguments that are translated until done is called.
func (t *translator) into(target holder) (done func()) {
	outer := t.target
	t.target = target
	return func() { t.target = outer }
}

// noteUses records that the current target uses what an argument refers to.
func (t *translator) noteUses(x hclsyntax.Expression) {
	note := func(x hclsyntax.Expression, by holder) {
		for _, reference := range x.Variables() {
			used := t.holderOf(reference)
			t.flow.uses[used] = append(t.flow.uses[used], use{by, isBareName(x)})
		}
	}
	note(x, t.target)
	visit(x, func(call *hclsyntax.FunctionCallExpr) {
		if call.Name == "sensitive" && len(call.Args) == 1 && isBareName(call.Args[0]) {
			note(call.Args[0], sensitiveArgument)
		} else if readsFile(call) { // The name of a secret file is no secret.
			note(call.Args[0], holder{})
		}
	})
}

func (t *translator) holderOf(reference hcl.Traversal) holder {
	switch root, name := reference.RootName(), attributeAt(reference, 1); root {
	case "module":
		return holder{t.children[name], "outputs"}
	case "each":
		return holder{t.component, t.address}
	default:
		return holder{t.component, root + "." + name}
	}
}

func isBareName(x hclsyntax.Expression) bool {
	switch x := x.(type) {
	case *hclsyntax.ParenthesesExpr:
		return isBareName(x.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return isBareName(x.Wrapped)
	default:
		_, isName := x.(*hclsyntax.ScopeTraversalExpr)
		return isName
	}
}

// reached returns the holders that some values reach, those included, through the uses that follow accepts.
func (f valueFlow) reached(follow func(from holder, u use) bool, starts ...holder) map[holder]bool {
	seen := map[holder]bool{}
	for waiting := slices.Clone(starts); len(waiting) > 0; waiting = waiting[1:] {
		if from := waiting[0]; !seen[from] {
			seen[from] = true
			for _, u := range f.uses[from] {
				if follow(from, u) {
					waiting = append(waiting, u.by)
				}
			}
		}
	}
	return seen
}

// isPassedAsSecret reports whether a value arrives unchanged at something sensitive.
func (f valueFlow) isPassedAsSecret(variable holder) bool {
	for h := range f.reached(func(_ holder, u use) bool { return u.isWhole }, variable) {
		if f.sensitive[h] {
			return true
		}
	}
	return false
}

// isOnlyInSecrets reports whether a value goes into something sensitive, as a part of a connection string does, and nowhere else.
func (f valueFlow) isOnlyInSecrets(variable holder) (found bool) {
	for h := range f.reached(func(from holder, _ use) bool { return !f.sensitive[from] }, variable) {
		if h == (holder{}) || f.forEach[h] != nil {
			return false
		}
		found = found || f.sensitive[h]
	}
	return found
}

// revealKeys rewrites each for_each that may be computed from variables which are secret only in the program. The tools show its
// keys in addresses, and the engine would refuse them. The loop keeps the values secret if the collection is.
func (f valueFlow) revealKeys(variables []holder) {
	for h := range f.reached(func(holder, use) bool { return true }, variables...) {
		if e := f.forEach[h]; e != nil {
			e.value = expression("nonsensitive({for key, value in (" + e.value.hcl() + ") : key => value})")
		}
	}
}
