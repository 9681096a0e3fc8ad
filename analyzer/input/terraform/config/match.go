package config

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/hcltext"
)

// Attach joins the HCL to the configuration, and returns the modules whose HCL
// is not at hand. If the HCL is not what the plan was made from, as far as plan
// JSON shows, it says where they differ and attaches nothing.
func (d *Declared) Attach(source *Source) (missing []string, err error) {
	d.Root.tidy()
	m := matcher{source: source}
	if err := m.module(d.Root, place{dir: "."}); err != nil {
		return nil, err
	}
	if slices.Contains(m.missing, "") {
		return nil, ErrNoSource
	}
	for _, attach := range m.attachments {
		attach()
	}
	return m.missing, nil
}

type matcher struct {
	source      *Source
	missing     []string
	attachments []func()
}

func (m *matcher) module(declared *module, at place) error {
	written, err := m.source.module(at, declared)
	if err != nil {
		return err
	}
	if written == nil {
		m.missing = append(m.missing, at.key)
	} else if difference := m.blocks(declared, written); difference != "" {
		if at.key != "" {
			difference = "in module " + at.key + ", " + difference
		}
		return fmt.Errorf("it is not what the plan was made from: %s", difference)
	}
	for _, name := range slices.Sorted(maps.Keys(declared.Calls)) {
		c := declared.Calls[name]
		if err := m.module(c.Module, m.source.child(at, name, c.Source)); err != nil {
			return err
		}
	}
	return nil
}

// blocks returns the first difference between a module and its HCL, or "".
func (m *matcher) blocks(declared *module, written *sourceModule) string {
	inPlan, inSource := map[string]*Block{}, map[string]*sourceBlock{}
	for _, r := range declared.Resources {
		if r.Mode == "managed" || r.Mode == "data" {
			inPlan[r.name().String()] = &r.Block
		}
	}
	for name, c := range declared.Calls {
		inPlan["module."+name] = &c.Block
	}
	for name, block := range written.resources {
		inSource[name.String()] = block
	}
	for name, block := range written.calls {
		inSource["module."+name] = block
	}
	for _, name := range slices.Sorted(maps.Keys(inSource)) {
		// `plan -generate-config-out` writes a block for an import after it has planned.
		if inPlan[name] == nil && !slices.Contains(written.imports, name) {
			return name + " is not in the plan"
		}
	}
	for _, name := range slices.Sorted(maps.Keys(inPlan)) {
		block, source := inPlan[name], inSource[name]
		if source == nil {
			return name + " is not in the source"
		}
		if attribute := blockDifference(block, source, strings.HasPrefix(name, "module.")); attribute != "" {
			return name + " has another " + attribute
		}
		m.attachments = append(m.attachments, func() { block.source = source })
	}
	m.attachments = append(m.attachments, func() { declared.source = written })
	return ""
}

// The names in a block that are for Terraform itself, and not among its expressions.
var (
	resourceMeta = []string{"count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection"}
	callMeta     = []string{"count", "for_each", "depends_on", "providers", "lifecycle", "source", "version"}
)

func blockDifference(declared *Block, written *sourceBlock, isCall bool) string {
	if !sameExpression(declared.Count.Value(), written.attribute(byCount)) {
		return byCount
	}
	if !sameExpression(declared.ForEach.Value(), written.attribute(byForEach)) {
		return byForEach
	}
	if isCall {
		return bodyDifference(declared.expressions(), written.body, callMeta)
	}
	return bodyDifference(declared.expressions(), written.body, resourceMeta)
}

func bodyDifference(declared resource.Value, written *hclsyntax.Body, meta []string) string {
	for _, name := range slices.Sorted(maps.Keys(written.Attributes)) {
		expression, declares := declared.Field(name)
		if !slices.Contains(meta, name) && !strings.HasPrefix(name, metaPrefix) && (!declares || !sameExpression(expression, written.Attributes[name].Expr)) {
			return name
		}
	}
	static := map[string][]*hclsyntax.Block{}
	dynamic := map[string]bool{"dynamic": true}
	for _, block := range written.Blocks {
		if _, declares := declared.Field(block.Type); isDynamic(block) {
			dynamic[blockName(block)] = true
		} else if static[block.Type] = append(static[block.Type], block); !declares && !slices.Contains(meta, block.Type) {
			return block.Type
		}
	}
	for name, expression := range declared.Fields() {
		blocks := static[name]
		switch {
		case written.Attributes[name] != nil || dynamic[name]:
		case len(blocks) == 0 || expression.Kind() == resource.KindList && expression.Len() != len(blocks):
			return name
		default:
			for i, inner := range expression.Items() {
				if difference := bodyDifference(inner, blocks[i].Body, nil); difference != "" {
					return name + "." + difference
				}
			}
		}
	}
	return ""
}

func sameExpression(declared resource.Value, written hclsyntax.Expression) bool {
	if written == nil {
		return declared.IsNull()
	}
	constant, isConstant := declared.Field("constant_value")
	isRaw := isConstant && isJSON(written.Range().Filename)
	if isRaw {
		constant, isConstant = interpolated(constant)
	}
	if isConstant {
		v, problems := written.Value(nil)
		// Blocks written as an attribute gain their defaults in the plan.
		return !problems.HasErrors() && covers(constant, dataFrom(v))
	}
	if references, _ := declared.Field("references"); references.Len() > 0 || declared.Len() == 0 || isRaw {
		inPlan, inSource := map[string]bool{}, map[string]bool{}
		for _, reference := range references.Items() {
			inPlan[subjectOf(parseReference(reference.Text()))] = true
		}
		for _, traversal := range written.Variables() {
			inSource[subjectOf(referenceOf(traversal))] = true
		}
		delete(inPlan, "")
		delete(inSource, "")
		// A plain constant would be in the plan as one.
		_, problems := written.Value(nil)
		return maps.Equal(inPlan, inSource) && problems.HasErrors()
	}
	return true
}

// interpolated evaluates the templates in a value. For JSON syntax, the plan's constant is the value as it is written.
func interpolated(raw resource.Value) (_ resource.Value, isConstant bool) {
	text, err := json.Marshal(raw)
	if err != nil || !bytes.Contains(text, []byte("${")) && !bytes.Contains(text, []byte("%{")) {
		return raw, true
	}
	parsed, problems := new(hcltext.Budget).ParseJSON(text, "plan.json")
	if problems.HasErrors() {
		return raw, false
	}
	expression, problems := parsed.Expression(hcltext.Templates)
	if problems.HasErrors() {
		return raw, false
	}
	v, problems := expression.Value(nil)
	return dataFrom(v), !problems.HasErrors()
}

// covers reports whether the plan's constant is the written one, line endings and added nulls aside.
func covers(constant, written resource.Value) bool {
	var withoutReturns func(resource.Segment, resource.Value) resource.Value
	withoutReturns = func(_ resource.Segment, v resource.Value) resource.Value {
		if v.Kind() == resource.KindString {
			return resource.String(strings.ReplaceAll(v.Text(), "\r", ""))
		}
		return v.MapChildren(withoutReturns)
	}
	return withoutReturns(resource.Segment{}, constant).Equal(withoutReturns(resource.Segment{}, written))
}

// subjectOf returns the variable, local, module or resource that a reference starts with, or "".
func subjectOf(r reference) string {
	if len(r.keys) == 0 || !slices.Contains([]string{"var", "local", "module", "data"}, r.root) && !strings.Contains(r.root, "_") {
		return ""
	}
	return r.root + "." + r.keys[0].Text()
}

// deepestModule stops a module that calls itself.
const deepestModule = 64

// FromSource returns a configuration that only says where each resource is
// written, for a state, which has no configuration of its own.
func FromSource(source *Source) (*Declared, error) {
	described := map[*sourceModule]*module{}
	var describe func(at place, depth int) (*module, error)
	describe = func(at place, depth int) (*module, error) {
		written, err := source.module(at, nil)
		if written == nil || depth > deepestModule {
			return &module{}, err
		}
		if described[written] != nil {
			return described[written], nil
		}
		m := &module{source: written, Calls: map[string]*call{}, byName: map[resourceName]*declaredResource{}}
		for name, block := range written.resources {
			m.byName[name] = &declaredResource{Block: Block{source: block}}
		}
		for name, block := range written.calls {
			c := &call{Block: Block{source: block}, Source: constantText(block.attribute("source"))}
			if c.Module, err = describe(source.child(at, name, c.Source), depth+1); err != nil {
				return nil, err
			}
			m.Calls[name] = c
		}
		m.followMoves()
		described[written] = m
		return m, nil
	}
	root, err := describe(place{dir: "."}, 0)
	if err == nil && root.source == nil {
		err = ErrNoSource
	}
	return &Declared{Root: root}, err
}

func constantText(expression hcl.Expression) string {
	if expression == nil {
		return ""
	}
	v, _ := expression.Value(nil)
	return dataFrom(v).Text()
}
