package convert

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/loader"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// translator turns one module into the document of its component.
type translator struct {
	*converter
	*component
	comments comments
	// fileOrder has the rank of each file name that occurs in a range.
	fileOrder map[string]int
	// keys has the program's name for each local, call and resource, by its name in the source.
	keys     map[string]string
	bindings []*binding
	// inTemplate counts the strings around the expression at hand, and depth all its levels.
	inTemplate, depth int
	// inType is set inside a type constraint, whose names are keywords.
	inType bool
	// address is that of the resource or the call at hand, and target is what the argument at hand gives its value to.
	address string
	target  holder
	// extents has the whole range of each top-level block, by its start.
	extents map[blockStart]hcl.Range
}

type blockStart struct {
	file   string
	offset int
}

func (t *translator) position(r hcl.Range) diag.Position { return t.positionIn(t.module, r) }

func (t *translator) refuse(r hcl.Range, format string, args ...any) refusal {
	return t.refuseAt(t.position(r), format, args...)
}

// inOrder returns the keys of some blocks in the order of the source.
func inOrder[K comparable](t *translator, blocks map[K]*loader.Block) []K {
	return slices.SortedFunc(maps.Keys(blocks), func(a, b K) int { return t.compare(blocks[a].Header, blocks[b].Header) })
}

// translate fills the document of a component. Those of the components that it calls must be filled already.
func (c *converter) translate(of *component) {
	t := &translator{converter: c, component: of, comments: commentsOf(of.module), fileOrder: map[string]int{}}
	t.extents = map[blockStart]hcl.Range{}
	blocks := map[string][]*hclsyntax.Block{}
	for i, body := range of.module.Bodies {
		t.fileOrder[body.SrcRange.Filename] = i
		for _, block := range body.Blocks {
			blocks[block.Type] = append(blocks[block.Type], block)
			t.extents[blockStart{block.TypeRange.Filename, block.TypeRange.Start.Byte}] = block.Range()
		}
	}
	t.keys = keysOf(inOrder(t, of.module.Calls), slices.Sorted(maps.Keys(of.module.Locals)), inOrder(t, of.module.Resources))
	of.document, of.declarations = newMap(), map[string]*declaration{}
	if of.folder == "." {
		of.document.put("name", verbatim(c.project))
	}
	of.document.put("conversions", verbatim("terraform"))
	providers := t.section("providers", newMap())
	of.config = t.section("config", newMap())
	for _, name := range inOrder(t, of.module.Variables) {
		t.variable(name, of.module.Variables[name])
	}
	t.locals(t.section("locals", newMap()), blocks["locals"])
	t.resources(t.section("data", newMap()), t.section("resources", newMap()))
	t.moves(t.section("moved", newList()), blocks["moved"])
	t.outputs(t.section("outputs", newMap()))
	t.imports(blocks["import"])
	t.providers(providers)
	t.otherBlocks(blocks)
	for _, body := range of.module.Bodies {
		if rest := t.comments.rest(body.SrcRange.Filename); len(rest) > 0 {
			of.document.below = slices.Concat(of.document.below, []string{""}, rest)
		}
	}
}

func (t *translator) section(key string, section *value) *value {
	t.document.add(&entry{key: key, value: section, above: []string{""}, omitEmpty: true})
	return section
}

// spaced adds the entry for a top-level block, after a blank line if the block has several lines.
func (t *translator) spaced(to *value, key string, block *loader.Block, translate func() *value) *entry {
	r := hcl.RangeBetween(block.Header, block.Body.SrcRange)
	// The body of a block on one line ends before its brace.
	if whole := t.extents[blockStart{r.Filename, r.Start.Byte}]; whole.End.Byte > r.End.Byte {
		r = whole
	}
	e := to.add(t.commented(key, r, translate))
	if r.Start.Line < r.End.Line {
		e.above = slices.Insert(e.above, 0, "")
	}
	return e
}

func (t *translator) variable(name string, block *loader.Block) {
	t.allowOnly(block.Body, "a variable",
		"type", "default", "description", "sensitive", "ephemeral", "nullable", "validation", "deprecated")
	defer t.into(holder{t.component, "var." + name})() // A validation gives the value to nothing else.
	t.flow.sensitive[t.target] = isSecret(block)
	t.spaced(t.config, name, block, func() *value {
		declared := t.collection(kindMap, block.Body.SrcRange)
		if a := block.Body.Attributes["description"]; a != nil {
			declared.add(t.commented("description", a.SrcRange, func() *value { return verbatim(syntax.ConstantText(a.Expr)) }))
		}
		if a := block.Body.Attributes["type"]; a != nil {
			declared.add(t.commented("type", a.SrcRange, func() *value { return t.typeConstraint(a.Expr) }))
		} else {
			declared.put("type", verbatim("any"))
		}
		if a := block.Body.Attributes["default"]; a != nil {
			declared.add(t.attribute("default", a))
		}
		if t.flag(block.Body, "sensitive", false) || t.flag(block.Body, "ephemeral", false) {
			declared.put("secret", word("true"))
		}
		if !t.flag(block.Body, "nullable", true) {
			declared.put("nullable", word("false"))
		}
		validations := declared.section("validations", newList())
		for _, validation := range syntax.BlocksIn(block.Body, "validation") {
			validations.add(t.condition(validation))
		}
		for _, e := range declared.entries {
			withoutGap(e)
		}
		return declared
	})
}

func (t *translator) typeConstraint(x hclsyntax.Expression) *value {
	t.inType = true
	defer func() { t.inType = false }()
	text := t.expression(x)
	if text == "list" || text == "map" { // In a program, these words alone do not give the items one type.
		text += "(any)"
	}
	return verbatim(text)
}

func (t *translator) locals(to *value, blocks []*hclsyntax.Block) {
	written := names{}
	for _, block := range blocks {
		above := append([]string{""}, t.comments.above(block.Range())...)
		for _, m := range t.members(block.Body) {
			if m.attribute == nil {
				t.refuse(m.at, "a locals block holds only NAME = VALUE")
			} else if !written[m.name] { // An override file's value takes the place of the first.
				e := to.add(t.commented(t.keys["local."+m.name], m.at, func() *value {
					defer t.into(holder{t.component, "local." + m.name})()
					return t.argument(t.module.Locals[m.name])
				}))
				e.above, above, written[m.name] = append(above, e.above...), nil, true
			}
		}
		to.below = slices.Concat(to.below, withoutLeadingBlanks(above), t.comments.within(block.Range()))
	}
}

// resources adds the data sources to one section, and the resources and the calls, in their order, to another.
func (t *translator) resources(data, managed *value) {
	translations, blocks := map[string]func(){}, map[string]*loader.Block{}
	for name, block := range t.module.Resources {
		to := map[bool]*value{true: data, false: managed}[name.Data]
		blocks[addressOf(name)], translations[addressOf(name)] = block, func() { t.resource(to, name) }
	}
	for name, block := range t.module.Calls {
		blocks["module."+name], translations["module."+name] = block, func() { t.moduleCall(managed, name) }
	}
	for _, address := range inOrder(t, blocks) {
		translations[address]()
	}
}

func (t *translator) moves(to *value, blocks []*hclsyntax.Block) {
	for _, block := range blocks {
		t.allowOnly(block.Body, "a moved block", "from", "to")
		to.add(t.commented("", block.Range(), func() *value {
			move := newMap()
			for _, end := range []string{"from", "to"} {
				if x := syntax.Argument(block.Body, end); x == nil {
					t.refuse(block.TypeRange, "a moved block takes from and to")
				} else {
					move.put(end, verbatim(steps(t.traversal(x))))
				}
			}
			return move
		}))
	}
}

func (t *translator) outputs(to *value) {
	for _, name := range inOrder(t, t.module.Outputs) {
		block := t.module.Outputs[name]
		t.allowOnly(block.Body, "an output", "value", "description", "sensitive", "ephemeral", syntax.DependsOn, "deprecated")
		e := t.spaced(to, name, block, func() *value { return t.output(block) })
		for line := range strings.Lines(syntax.ConstantText(block.Attribute("description"))) {
			e.above = append(e.above, commentLine("# "+line))
		}
	}
}

func (t *translator) output(block *loader.Block) *value {
	x := block.Attribute("value")
	if x == nil {
		t.refuse(block.Header, "the output has no value")
		return word("null")
	}
	switch {
	case t.folder != ".":
		defer t.into(holder{t.component, "outputs"})()
	case isSecret(block):
		defer t.into(sensitiveArgument)()
	}
	v := t.argument(x)
	if t.flag(block.Body, "sensitive", false) || t.flag(block.Body, "ephemeral", false) {
		v = expression("sensitive(" + v.hcl() + ")")
	}
	// Nothing waits for an output of the root module.
	a := block.Body.Attributes[syntax.DependsOn]
	if a == nil || t.folder == "." {
		return v
	}
	// What uses the output waits for all that its expression refers to, so the others stand in a list beside the value.
	items := []string{v.hcl()}
	t.option("", a, func(traversal hcl.Traversal) string {
		_, length := t.resolve(traversal)
		items = append(items, t.reference(traversal[:length]))
		return ""
	})
	return expression("[" + strings.Join(items, ", ") + "][0]")
}

// otherBlocks handles the top-level blocks that have no entry in a program.
func (t *translator) otherBlocks(blocks map[string][]*hclsyntax.Block) {
	translated := []string{"variable", "locals", "resource", "data", "module", "moved", "output", "import", "provider"}
	for _, name := range slices.Sorted(maps.Keys(blocks)) {
		for _, block := range blocks[name] {
			switch {
			case slices.Contains(translated, name):
			case name == "terraform":
				t.settings(block)
			case name == "removed":
				t.removed(block)
			default:
				t.refuse(block.TypeRange, "the %s block cannot be converted", name).hint(alternatives[name])
			}
		}
	}
}

// settings handles a terraform block, whose comments go to the top of the document.
func (t *translator) settings(block *hclsyntax.Block) {
	first := t.document.entries[0]
	if lines := withoutLeadingBlanks(append(t.comments.above(block.Range()), t.comments.within(block.Range())...)); len(lines) > 0 {
		first.above = slices.Concat(first.above, lines, []string{""})
	}
	// provider_meta only tells a provider which module is calling, for its statistics.
	t.allowOnly(block.Body, "a terraform block",
		"required_version", "required_providers", "provider_meta", "backend", "cloud", "encryption")
	for _, inner := range block.Body.Blocks {
		if t.folder == "." && slices.Contains([]string{"backend", "cloud", "encryption"}, inner.Type) {
			t.note(t.position(inner.TypeRange),
				"the %s block is left out; the state is local unless Codeinfra.yaml names a backend", inner.Type)
		}
	}
}

// removed lets a block pass that only asks for a delete, which is what becomes of all that a program does not declare.
func (t *translator) removed(block *hclsyntax.Block) {
	t.allowOnly(block.Body, "a removed block", "from", "lifecycle")
	lifecycle := syntax.BlocksIn(block.Body, "lifecycle")
	if len(lifecycle) != 1 || !isTrue(syntax.Argument(lifecycle[0].Body, "destroy")) {
		t.refuse(block.TypeRange, "a removed block that keeps its object cannot be converted").
			hint("apply it first, and then delete the block")
	}
}
