package config

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/plan"
)

// sourceModule is the HCL of one module folder.
type sourceModule struct {
	resources map[resourceName]*sourceBlock
	calls     map[string]*sourceBlock
	variables map[string]*sourceBlock
	outputs   map[string]*sourceBlock
	// providers are keyed by name and alias, such as "aws.west".
	providers map[string]*sourceBlock
	// transients are ephemeral resources and actions, keyed as they are referred to.
	transients map[string]*sourceBlock
	// removed blocks are keyed by their `from`.
	removed map[string]*sourceBlock
	locals  map[string]hclsyntax.Expression
	// texts and shownAs are keyed by the file name in a range, which may be that of an identical file of another module.
	texts   map[string][]byte
	shownAs map[string]string
	// dir is relative to the root module, as path.module is.
	dir  string
	tree *Source
}

// variable returns nil if the module, which may be nil, does not declare it.
func (m *sourceModule) variable(name string) *sourceBlock {
	if m == nil {
		return nil
	}
	return m.variables[name]
}

// sourceBlock is a top-level block, with its overrides merged in.
type sourceBlock struct {
	header hcl.Range
	body   *hclsyntax.Body
	module *sourceModule
}

func (b *sourceBlock) attribute(name string) hclsyntax.Expression {
	if attribute := b.body.Attributes[name]; attribute != nil {
		return attribute.Expr
	}
	return nil
}

// readModule parses a folder, whose files it names as if it were dir. It returns
// nil if there is no HCL, or if part of the module is in JSON syntax.
func (s *Source) readModule(at place) (*sourceModule, error) {
	files, dir := s.open(at.key, at.dir), at.dir
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, nil //nolint:nilerr // A module that is not installed has no source; the caller says so.
	}
	var names, overrides []string
	present := map[string]bool{}
	for _, entry := range entries {
		present[entry.Name()] = true
	}
	for _, entry := range entries {
		name := entry.Name()
		stem, extension := strings.TrimSuffix(name, path.Ext(name)), path.Ext(name)
		shadowed := extension == ".tf" && present[stem+".tofu"]
		switch {
		case entry.IsDir() || name[0] == '.' || shadowed:
		case extension == ".json" && (path.Ext(stem) == ".tf" || path.Ext(stem) == ".tofu"):
			return nil, nil
		case extension != ".tf" && extension != ".tofu":
		case stem == "override" || strings.HasSuffix(stem, "_override"):
			overrides = append(overrides, name)
		default:
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	m := &sourceModule{
		dir: dir, tree: s,
		resources: map[resourceName]*sourceBlock{}, calls: map[string]*sourceBlock{}, variables: map[string]*sourceBlock{},
		outputs: map[string]*sourceBlock{}, providers: map[string]*sourceBlock{}, transients: map[string]*sourceBlock{},
		removed: map[string]*sourceBlock{}, locals: map[string]hclsyntax.Expression{}, texts: map[string][]byte{}, shownAs: map[string]string{},
	}
	for _, name := range append(names, overrides...) {
		shownAs := path.Join(dir, name)
		file, err := s.parser.read(files, name, shownAs)
		if err != nil {
			return nil, err
		}
		parsedAs := file.body.SrcRange.Filename
		m.texts[parsedAs], m.shownAs[parsedAs] = file.text, shownAs
		for _, block := range file.body.Blocks {
			m.add(block)
		}
	}
	return m, nil
}

func (m *sourceModule) add(block *hclsyntax.Block) {
	named := map[string]map[string]*sourceBlock{"module": m.calls, "variable": m.variables, "output": m.outputs}
	switch labels := block.Labels; {
	case block.Type == "locals":
		for name, attribute := range block.Body.Attributes {
			m.locals[name] = attribute.Expr
		}
	case block.Type == "removed":
		removed := m.merged(nil, block)
		m.removed[dottedName(removed.attribute("from"))] = removed
	case block.Type == "check":
		for _, scoped := range block.Body.Blocks {
			m.add(scoped)
		}
	case (block.Type == "resource" || block.Type == "data") && len(labels) == 2:
		name := resourceName{block.Type == "data", labels[0], labels[1]}
		m.resources[name] = m.merged(m.resources[name], block)
	case (block.Type == "ephemeral" || block.Type == "action") && len(labels) == 2:
		name := block.Type + "." + labels[0] + "." + labels[1]
		m.transients[name] = m.merged(m.transients[name], block)
	case block.Type == "provider" && len(labels) == 1:
		name := labels[0]
		if alias := block.Body.Attributes["alias"]; alias != nil {
			name += "." + constantText(alias.Expr)
		}
		m.providers[name] = m.merged(m.providers[name], block)
	case named[block.Type] != nil && len(labels) == 1:
		named[block.Type][labels[0]] = m.merged(named[block.Type][labels[0]], block)
	}
}

// merged applies an override: its attributes replace their namesakes, and its
// blocks all blocks of their type, except that lifecycle blocks add up.
func (m *sourceModule) merged(base *sourceBlock, block *hclsyntax.Block) *sourceBlock {
	if base == nil {
		return &sourceBlock{header: block.DefRange(), body: block.Body, module: m}
	}
	// Other modules may share the parsed file.
	own := *base.body
	own.Attributes, own.Blocks = maps.Clone(own.Attributes), slices.Clone(own.Blocks)
	base.body = &own
	maps.Copy(base.body.Attributes, block.Body.Attributes)
	base.body.Blocks = append(slices.DeleteFunc(base.body.Blocks, func(old *hclsyntax.Block) bool {
		return old.Type != "lifecycle" && slices.ContainsFunc(block.Body.Blocks, func(b *hclsyntax.Block) bool { return blockName(b) == blockName(old) })
	}), block.Body.Blocks...)
	return base
}

func isDynamic(block *hclsyntax.Block) bool { return block.Type == "dynamic" && len(block.Labels) == 1 }

// blockName returns the attribute that a nested block makes.
func blockName(block *hclsyntax.Block) string {
	if isDynamic(block) {
		return block.Labels[0]
	}
	return block.Type
}

// longestLine bounds the source text that is kept with a finding.
const longestLine = 4096

func (m *sourceModule) location(r hcl.Range) plan.Location {
	text := m.texts[r.Filename]
	location := plan.Location{File: m.shownAs[r.Filename], Line: r.Start.Line}
	// The search goes just far enough to see that a line is too long, so a file of one line costs no more.
	earliest := max(r.Start.Byte-longestLine-1, 0)
	start := earliest + bytes.LastIndexByte(text[earliest:r.Start.Byte], '\n') + 1
	line, _, _ := bytes.Cut(text[start:min(start+2*longestLine, len(text))], []byte("\n"))
	// A long line is left out, not cut: half a secret would not be recognised.
	if line = bytes.TrimRight(line, "\r"); len(line) <= longestLine {
		location.Text = string(line)
		location.Start, location.End = min(r.Start.Byte-start, len(line)), min(r.End.Byte-start, len(line))
	}
	return location
}
