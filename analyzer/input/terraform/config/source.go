package config

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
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
	moves   []move
	// imports are the resources that import blocks lead to.
	imports []string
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
	// escaped are the reserved names that the escape block gives to the provider.
	escaped []string
	// firstDefaults is set for a variable whose type is overridden.
	firstDefaults **typeexpr.Defaults
}

// attribute returns an argument, or nil. For a reserved name that is the meta-argument, and never one from the escape block.
func (b *sourceBlock) attribute(name string) hclsyntax.Expression {
	if slices.Contains(b.escaped, name) {
		name = metaPrefix + name
	}
	return argumentOf(b.body, name)
}

// sourceFiles returns the files of a module in the order in which the tool reads them, which has the overrides last.
func sourceFiles(entries []fs.DirEntry, readsTofuFiles, prefersThem bool) []string {
	var names, overrides []string
	present := map[string]bool{}
	for _, entry := range entries {
		present[entry.Name()] = !entry.IsDir()
	}
	for _, entry := range entries {
		name := entry.Name()
		native := strings.TrimSuffix(name, ".json")
		extension := path.Ext(native)
		stem := strings.TrimSuffix(native, extension)
		switch {
		case entry.IsDir() || name[0] == '.':
		case extension != ".tf" && (extension != ".tofu" || !readsTofuFiles):
		case extension == ".tf" && prefersThem && present[stem+".tofu"+name[len(native):]]:
		case extension == ".tofu" && !prefersThem && present[stem+".tf"+name[len(native):]]:
		case stem == "override" || strings.HasSuffix(stem, "_override"):
			overrides = append(overrides, name)
		default:
			names = append(names, name)
		}
	}
	return append(names, overrides...)
}

// readModule parses a module's folder, and returns nil if that has no HCL. declared is the module in plan JSON, or nil.
func (s *Source) readModule(at place, declared *module) (*sourceModule, error) {
	files, dir := s.open(at.key, at.dir), at.dir
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, nil //nolint:nilerr // A module that is not installed has no source; the caller says so.
	}
	// A binary plan has only the files that its tool read.
	isTofu := s.InPlan || s.Tool == hclfunc.OpenTofu
	// A state's tool is only inferred from its providers, and more files can only help to locate its resources.
	names := sourceFiles(entries, isTofu || declared == nil, isTofu)
	if len(names) == 0 {
		return nil, nil
	}
	m := &sourceModule{
		dir: dir, tree: s,
		resources: map[resourceName]*sourceBlock{}, calls: map[string]*sourceBlock{}, variables: map[string]*sourceBlock{},
		outputs: map[string]*sourceBlock{}, providers: map[string]*sourceBlock{}, transients: map[string]*sourceBlock{},
		removed: map[string]*sourceBlock{}, locals: map[string]hclsyntax.Expression{}, texts: map[string][]byte{}, shownAs: map[string]string{},
	}
	for _, name := range names {
		shownAs := path.Join(dir, name)
		file, err := s.parser.read(files, name, shownAs, declared)
		if err != nil {
			return nil, err
		}
		parsedAs := file.body.SrcRange.Filename
		m.texts[parsedAs], m.shownAs[parsedAs] = file.text, shownAs
		for _, block := range file.body.Blocks {
			m.add(block)
		}
	}
	for _, block := range m.resources {
		block.nameEscaped()
	}
	for _, blocks := range []map[string]*sourceBlock{m.calls, m.providers, m.transients} {
		for _, block := range blocks {
			block.nameEscaped()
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
		m.removed[addressIn(removed.attribute("from"))] = removed
	case block.Type == "moved":
		m.moves = append(m.moves, move{addressIn(argumentOf(block.Body, "from")), addressIn(argumentOf(block.Body, "to"))})
	case block.Type == "import":
		m.imports = append(m.imports, addressIn(argumentOf(block.Body, "to")))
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

// addressIn returns the address that an expression spells, without its instance keys.
func addressIn(expression hclsyntax.Expression) string {
	var address string
	var steps hcl.Traversal
	switch x := expression.(type) {
	case *hclsyntax.IndexExpr:
		return addressIn(x.Collection)
	case *hclsyntax.RelativeTraversalExpr:
		address, steps = addressIn(x.Source), x.Traversal
	case *hclsyntax.ScopeTraversalExpr:
		address, steps = x.Traversal.RootName(), x.Traversal[1:]
	}
	for _, step := range steps {
		if attribute, isName := step.(hcl.TraverseAttr); isName {
			address += "." + attribute.Name
		}
	}
	return address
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
	if line = bytes.TrimRight(line, "\r"); len(line) > longestLine {
		return location
	}
	from, to := min(r.Start.Byte-start, len(line)), min(r.End.Byte-start, len(line))
	// So is a line of JSON with other members, which may be other blocks with secrets of their own.
	if !isJSON(r.Filename) || len(memberName.FindAll(line[:from], 2)) < 2 && !memberName.Match(line[min(to+1, len(line)):]) {
		location.Text, location.Start, location.End = string(line), from, to
	}
	return location
}

var memberName = regexp.MustCompile(`[^\\]"\s*:`)

func isJSON(file string) bool { return strings.HasSuffix(file, ".json") }
