package loader

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/syntax"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/hclfunc"
	"github.com/codeinfra/codeinfra/internal/textfile"
)

// Module is the HCL of one module folder. Blocks are keyed by their name unless a field says otherwise.
type Module struct {
	// Resources has the resource blocks and the data blocks, including those inside check blocks.
	Resources map[syntax.ResourceName]*Block
	// Calls has the module blocks.
	Calls     map[string]*Block
	Variables map[string]*Block
	Outputs   map[string]*Block
	// Providers is keyed by name and alias, such as "aws.west".
	Providers map[string]*Block
	// EphemeralsAndActions is keyed as references name them, such as "ephemeral.TYPE.NAME".
	EphemeralsAndActions map[string]*Block
	// Removed is keyed by each block's `from` address, without instance keys.
	Removed map[string]*Block
	// Moves has the moved blocks, in the order in which they are read.
	Moves []Move
	// MovedBlocks has the bodies of the same blocks, for a caller that needs the instance keys.
	MovedBlocks []*hclsyntax.Body
	// Imports has the `to` address of each import block, without instance keys.
	Imports []string
	Locals  map[string]hclsyntax.Expression
	// Requirements has the required providers, by their local names.
	Requirements map[string]Requirement
	// Bodies has each file as it is written, in the order in which the tool reads them.
	Bodies []*hclsyntax.Body
	// Dir is the folder relative to the root module's, which is the value of path.module.
	Dir string
	// Source is the tree that the module was read from.
	Source *Source

	fileSet
}

// Variable returns the block of an input variable, or nil. The module may be nil.
func (m *Module) Variable(name string) *Block {
	if m == nil {
		return nil
	}
	return m.Variables[name]
}

// sourceFiles returns the configuration files among a folder's entries in the order in which the tool reads them, with
// override files last. Where a .tf and a .tofu file have the same name, prefersThem chooses the .tofu file.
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
		case isOverride(name):
			overrides = append(overrides, name)
		default:
			names = append(names, name)
		}
	}
	return append(names, overrides...)
}

func isOverride(name string) bool {
	native := strings.TrimSuffix(name, ".json")
	stem := strings.TrimSuffix(native, path.Ext(native))
	return stem == "override" || strings.HasSuffix(stem, "_override")
}

// readModule parses a module's folder. It returns nil if the folder is missing or has no configuration files.
func (s *Source) readModule(at ModulePath, options Options) (*Module, error) {
	files, dir := s.open(at.Key, at.Dir), at.Dir
	entries, err := fs.ReadDir(files, ".")
	if err != nil && options.Strict && !errors.Is(err, fs.ErrNotExist) {
		return nil, diag.Errorf(diag.Input, diag.Position{File: dir}, "cannot list the folder: %v", errors.Unwrap(err))
	} else if err != nil {
		return nil, nil //nolint:nilerr // A module that is not installed has no source; the caller says so.
	}
	// A binary plan has only the files that its tool read.
	isTofu := s.InPlan || s.Tool == hclfunc.OpenTofu
	names := sourceFiles(entries, isTofu || options.IncludeTofuFiles, isTofu)
	if len(names) == 0 {
		return nil, nil
	}
	m := &Module{
		Resources:            map[syntax.ResourceName]*Block{},
		Calls:                map[string]*Block{},
		Variables:            map[string]*Block{},
		Outputs:              map[string]*Block{},
		Providers:            map[string]*Block{},
		EphemeralsAndActions: map[string]*Block{},
		Removed:              map[string]*Block{},
		Locals:               map[string]hclsyntax.Expression{},
		Requirements:         map[string]Requirement{},
		Dir:                  dir,
		Source:               s,
		fileSet:              fileSet{},
	}
	declared := declarations{}
	for _, name := range names {
		body, err := m.readFile(files, name, options)
		if err == nil && options.Strict {
			err = declared.addFile(body, path.Join(dir, name), isOverride(name))
		}
		if err != nil {
			return nil, err
		}
		m.Bodies = append(m.Bodies, body)
		for _, block := range body.Blocks {
			m.add(block)
		}
	}
	for _, block := range m.Resources {
		block.nameEscaped()
	}
	for _, blocks := range []map[string]*Block{m.Calls, m.Providers, m.EphemeralsAndActions} {
		for _, block := range blocks {
			block.nameEscaped()
		}
	}
	return m, nil
}

// readFile parses a file in the module's folder, and adds it to the module's files.
func (m *Module) readFile(folder fs.FS, name string, options Options) (*hclsyntax.Body, error) {
	shownAs := path.Join(m.Dir, name)
	text, err := textfile.Read(folder, name, shownAs)
	if err != nil {
		return nil, err
	}
	file, err := m.Source.parser.read(text, name, shownAs, options)
	if err != nil {
		return nil, err
	}
	m.fileSet[file.body.SrcRange.Filename] = newFileText(shownAs, file.text)
	return file.body, nil
}

// add adds a top-level block, or merges it into an earlier block of the same name. Other types of block are ignored.
func (m *Module) add(block *hclsyntax.Block) {
	named := map[string]map[string]*Block{"module": m.Calls, "variable": m.Variables, "output": m.Outputs}
	switch labels := block.Labels; {
	case block.Type == "locals":
		for name, attribute := range block.Body.Attributes {
			m.Locals[name] = attribute.Expr
		}
	case block.Type == "terraform":
		m.addRequirements(block.Body)
	case block.Type == "removed":
		removed := m.merged(nil, block)
		m.Removed[addressIn(removed.Attribute("from"))] = removed
	case block.Type == "moved":
		m.MovedBlocks = append(m.MovedBlocks, block.Body)
		m.Moves = append(m.Moves, Move{addressIn(syntax.Argument(block.Body, "from")), addressIn(syntax.Argument(block.Body, "to"))})
	case block.Type == "import":
		m.Imports = append(m.Imports, addressIn(syntax.Argument(block.Body, "to")))
	case block.Type == "check":
		for _, scoped := range block.Body.Blocks {
			m.add(scoped)
		}
	case (block.Type == "resource" || block.Type == "data") && len(labels) == 2:
		name := syntax.ResourceName{Data: block.Type == "data", Type: labels[0], Name: labels[1]}
		m.Resources[name] = m.merged(m.Resources[name], block)
	case (block.Type == "ephemeral" || block.Type == "action") && len(labels) == 2:
		name := block.Type + "." + labels[0] + "." + labels[1]
		m.EphemeralsAndActions[name] = m.merged(m.EphemeralsAndActions[name], block)
	case block.Type == "provider" && len(labels) == 1:
		name := labels[0]
		if alias := block.Body.Attributes["alias"]; alias != nil {
			name += "." + syntax.ConstantText(alias.Expr)
		}
		m.Providers[name] = m.merged(m.Providers[name], block)
	case named[block.Type] != nil && len(labels) == 1:
		named[block.Type][labels[0]] = m.merged(named[block.Type][labels[0]], block)
	}
}

// addressIn returns the address that an expression spells, without its instance keys. The expression may be nil.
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

// Move is a moved block. Its addresses are relative to its module, and have no instance keys.
type Move struct{ From, To string }
