package convert

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// declaration is the entry of a resource, a data source or a call, with the sections that are filled as its block is read.
type declaration struct {
	body, properties, options, preconditions, postconditions *value
	// createsFirst means that the block itself has create_before_destroy.
	createsFirst bool
}

// declare adds the entry for a block to a section. kind is "type" or "component", and meta lists the block's meta-arguments.
// count, for_each and depends_on are handled here, and each other member by translate.
func (t *translator) declare(
	to *value, address, kind, of string, block *loader.Block, meta []string, translate func(d *declaration, m *member, isMeta bool),
) *declaration {
	d := &declaration{body: newMap(), properties: newMap(), options: newMap(), preconditions: newList(), postconditions: newList()}
	key, name := t.keys[address], address[strings.LastIndex(address, ".")+1:]
	t.address = address
	t.spaced(to, key, block, func() *value {
		if d.body.put(kind, verbatim(of)); key != name {
			d.body.put("name", verbatim(name))
		}
		for _, m := range t.members(block.Body) {
			isMeta := block.IsMeta(m.name, meta)
			switch m.name = strings.TrimPrefix(m.name, loader.MetaPrefix); {
			case isMeta && m.attribute != nil && m.name == syntax.Count:
				d.body.add(withoutGap(t.attribute("count", m.attribute)))
			case isMeta && m.attribute != nil && m.name == syntax.ForEach:
				done := t.into(holder{t.component, address})
				t.flow.forEach[t.target] = d.body.add(withoutGap(t.attribute("forEach", m.attribute)))
				done()
			case isMeta && m.attribute != nil && m.name == syntax.DependsOn:
				d.options.add(t.option("dependsOn", m.attribute, t.dependency)).omitEmpty = true
			default:
				translate(d, m, isMeta)
			}
		}
		d.body.section("properties", d.properties).below = t.comments.below(block.Body.SrcRange)
		d.body.section("options", d.options)
		d.body.section("preconditions", d.preconditions)
		d.body.section("postconditions", d.postconditions)
		return d.body
	})
	t.declarations[address] = d
	return d
}

func withoutGap(e *entry) *entry {
	e.above = withoutLeadingBlanks(e.above)
	return e
}

func (t *translator) resource(to *value, name syntax.ResourceName) {
	block, mode := t.module.Resources[name], catalog.Resource
	if name.Data {
		mode = catalog.DataSource
	}
	schema, _ := catalog.Lookup(mode, name.Type)
	id := t.providerID(typePrefix(name.Type), "")
	d := t.declare(to, addressOf(name), "type", name.Type, block, syntax.ResourceMeta, func(d *declaration, m *member, isMeta bool) {
		switch {
		case !isMeta:
			d.properties.add(t.property(m, schema.Type))
		case m.name == "provider" && m.attribute != nil:
			id = t.providerNamed(m.attribute.Expr)
		case m.name == "lifecycle" && len(m.blocks) == 1 && !syntax.IsDynamic(m.blocks[0]):
			t.lifecycle(d, m.blocks[0])
		case len(m.blocks) == 0:
			t.refuse(m.at, "%s must be a block", m.name)
		default:
			for _, refused := range m.blocks {
				t.refuse(refused.TypeRange, "the %s block cannot be converted", m.name).hint(alternatives[m.name])
			}
		}
	})
	if provider := t.useProvider(id); provider != typePrefix(name.Type) {
		d.options.entries = slices.Insert(d.options.entries, 0, &entry{key: "provider", value: verbatim(provider)})
	}
	if name.Type == "terraform_remote_state" {
		t.refuse(block.Header, "terraform_remote_state cannot be converted").
			hint("pass the values in variables; once the other stack is converted too, stackOutputs() reads them")
	}
}

func typePrefix(resourceType string) string {
	prefix, _, _ := strings.Cut(resourceType, "_")
	return prefix
}

func (t *translator) moduleCall(to *value, name string) {
	child := t.children[name]
	if child == nil {
		return // Loading the tree has said why.
	}
	folder, _ := filepath.Rel(t.folder, child.folder) // Both are inside the program's folder.
	if folder = filepath.ToSlash(folder); !strings.HasPrefix(folder, "..") {
		folder = "./" + folder
	}
	var passed hclsyntax.Expression
	block := t.module.Calls[name]
	d := t.declare(to, "module."+name, "component", folder, block, syntax.CallMeta, func(d *declaration, m *member, isMeta bool) {
		variable := child.module.Variables[m.name]
		switch {
		case m.attribute == nil:
			t.refuse(m.at, "the %s block of a module call cannot be converted", m.name)
		case isMeta && m.name == "providers":
			passed = m.attribute.Expr
		case isMeta:
		case variable == nil:
			t.refuse(m.at, "the module has no variable %s", m.name)
		default:
			defer t.into(holder{child, "var." + m.name})()
			d.properties.add(t.attribute(m.name, m.attribute))
		}
	})
	d.options.section("providers", t.passProviders(passed, child))
}

// isTrue reports whether an expression, which may be nil, is the constant true.
func isTrue(x hclsyntax.Expression) bool {
	truth, _ := constantBool(x)
	return truth
}

func constantBool(x hclsyntax.Expression) (truth, isConstant bool) {
	if x == nil {
		return false, false
	}
	v, problems := x.Value(nil)
	v, err := convert.Convert(v, cty.Bool)
	if problems.HasErrors() || err != nil || v.IsNull() {
		return false, false
	}
	return v.True(), true
}

// flag returns an argument that must be true or false, or fallback if it is not given.
func (t *translator) flag(body *hclsyntax.Body, name string, fallback bool) bool {
	x := syntax.Argument(body, name)
	if x == nil {
		return fallback
	}
	truth, isConstant := constantBool(x)
	if !isConstant {
		t.refuse(x.Range(), "%s must be true or false", name)
	}
	return truth
}

func (t *translator) lifecycle(d *declaration, block *hclsyntax.Block) {
	const protect, createFirst, ignore = "prevent_destroy", "create_before_destroy", "ignore_changes"
	t.allowOnly(block.Body, "a lifecycle block", protect, createFirst, ignore, "precondition", "postcondition")
	before := len(d.options.entries)
	for _, m := range t.members(block.Body) {
		switch {
		case m.attribute == nil:
			for _, condition := range m.blocks {
				map[bool]*value{true: d.preconditions, false: d.postconditions}[m.name == "precondition"].add(t.condition(condition))
			}
		case m.name == protect:
			d.options.add(withoutGap(t.attribute("protect", m.attribute)))
		case m.name == createFirst && t.flag(block.Body, createFirst, false):
			d.createsFirst = true
			d.options.add(withoutGap(t.commented("deleteBeforeReplace", m.at, func() *value { return word("false") })))
		case m.name == ignore && hcl.ExprAsKeyword(m.attribute.Expr) == "all":
			d.options.add(withoutGap(t.commented("ignoreChanges", m.at, func() *value {
				return constant(cty.ListVal([]cty.Value{cty.StringVal("*")}))
			})))
		case m.name == ignore:
			d.options.add(t.option("ignoreChanges", m.attribute, t.ignoredPath)).omitEmpty = true
		}
	}
	if len(d.options.entries) > before {
		first := d.options.entries[before]
		first.above = append(withoutLeadingBlanks(t.comments.above(block.Range())), first.above...)
	}
}

// condition translates a precondition, a postcondition or a variable's validation.
func (t *translator) condition(block *hclsyntax.Block) *entry {
	t.allowOnly(block.Body, "a "+block.Type+" block", "condition", "error_message")
	return withoutGap(t.commented("", block.Range(), func() *value {
		condition := newMap()
		for _, pair := range [][2]string{{"condition", "condition"}, {"error_message", "message"}} {
			if a := block.Body.Attributes[pair[0]]; a != nil {
				condition.add(withoutGap(t.attribute(pair[1], a)))
			} else {
				t.refuse(block.TypeRange, "the %s block has no %s", block.Type, pair[0])
			}
		}
		return condition
	}))
}

// option translates a list of names, such as depends_on.
func (t *translator) option(key string, a *hclsyntax.Attribute, translate func(hcl.Traversal) string) *entry {
	return withoutGap(t.commented(key, a.SrcRange, func() *value {
		list := t.collection(kindList, a.Expr.Range())
		tuple, isList := a.Expr.(*hclsyntax.TupleConsExpr)
		if !isList {
			t.refuse(a.SrcRange, "%s must be a list", a.Name)
			return list
		}
		for _, item := range tuple.Exprs {
			if traversal := t.traversal(item); traversal != nil {
				list.add(t.commented("", item.Range(), func() *value { return literal(translate(traversal)) }))
			}
		}
		return list
	}))
}

// traversal returns the name that an expression spells, with or without the quotes of Terraform 0.11, or nil.
func (t *translator) traversal(x hclsyntax.Expression) hcl.Traversal {
	traversal, problems := hcl.AbsTraversalForExpr(x)
	if text, isQuoted := constantText(x); isQuoted {
		traversal, problems = hclsyntax.ParseTraversalAbs([]byte(text), x.Range().Filename, x.Range().Start)
	}
	if problems.HasErrors() {
		t.refuse(x.Range(), "this must be a name, whose keys are constants")
		return nil
	}
	return traversal
}

// dependency returns the key for an item of depends_on. As in the tools, an instance stands for its whole resource or call.
func (t *translator) dependency(traversal hcl.Traversal) string {
	target, length := t.resolve(traversal)
	switch name := steps(traversal[:length]); {
	case target == "":
		t.refuse(traversal.SourceRange(), "%s is not declared", name)
	case slices.Contains([]string{"var", "local", "path", "count", "each", "self", "terraform"}, traversal.RootName()):
		t.refuse(traversal.SourceRange(), "depends_on with %s cannot be converted", name).
			hint("name resources or modules, here or in the depends_on of this module's call")
	}
	return strings.TrimPrefix(target, "data.")
}

func (t *translator) ignoredPath(traversal hcl.Traversal) string {
	path := resource.Path{resource.Key(traversal.RootName())}
	for i, step := range traversal[1:] {
		index, isIndex := step.(hcl.TraverseIndex)
		if !isIndex {
			path = append(path, resource.Key(attributeAt(traversal, i+1)))
		} else if index.Key.Type() == cty.String {
			path = append(path, resource.Key(index.Key.AsString()))
		} else if position, err := strconv.Atoi(constant(index.Key).text); err == nil {
			path = append(path, resource.Index(position))
		} else {
			t.refuse(traversal.SourceRange(), "a key in ignore_changes must be a string or a whole number")
		}
	}
	return path.String()
}
