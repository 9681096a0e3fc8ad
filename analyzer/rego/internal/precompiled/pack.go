package precompiled

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/load"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/internal/graph"
)

// Pack is a pack in the stored form.
type Pack struct {
	Policies []analyzer.Policy
	// rules has the lines of the rules.
	rules string
}

// definition is the line of the rules that have one name, such as data.aws.lib.iam.statements.
type definition struct{ name, file, uses, rules string }

// Open reads the policies' metadata. It returns nil if the text was made from another source than the one with that key.
func Open(text, key string) (*Pack, error) {
	text, isCurrent := strings.CutPrefix(text, key+"\n")
	if !isCurrent {
		return nil, nil //nolint:nilnil // The caller compiles the source.
	}
	line, text, _ := strings.Cut(text, "\n")
	count, err := strconv.Atoi(line)
	if err != nil {
		return nil, err
	}
	p, reader := &Pack{Policies: make([]analyzer.Policy, count)}, strings.NewReader(text)
	decoder := jsontext.NewDecoder(reader, json.WithUnmarshalers(json.UnmarshalFromFunc(readPath)))
	for i := range p.Policies {
		if err := json.UnmarshalDecode(decoder, &p.Policies[i]); err != nil {
			return nil, err
		}
	}
	p.rules = text[decoder.InputOffset()+1:]
	return p, nil
}

func readPath(d *jsontext.Decoder, path *resource.Path) error {
	token, err := d.ReadToken()
	if err == nil {
		*path, err = resource.ParsePath(token.String())
	}
	return err
}

// Packages returns the wanted policies with the rules that they use, directly or not, in compiled form.
func (p *Pack) Packages(wanted func(policy string) bool) ([]*load.Package, error) {
	policyOf := p.policiesByFile(wanted)
	byPath, byFile := map[string]*load.Package{}, map[string]*ast.Module{}
	for _, d := range p.reach(policyOf, false) {
		if byFile[d.file] == nil {
			path := d.name[:strings.LastIndexByte(d.name, '.')]
			if byPath[path] == nil {
				byPath[path] = &load.Package{Path: packagePath(path), Policy: policyOf[d.file]}
			}
			module := &ast.Module{Package: &ast.Package{Path: byPath[path].Path, Location: &ast.Location{File: d.file}}}
			byFile[d.file], byPath[path].Modules = module, append(byPath[path].Modules, module)
		}
		if err := decodeRules(d.rules, byFile[d.file]); err != nil {
			return nil, fmt.Errorf("the compiled rules of %s: %w", d.name, err)
		}
	}
	return slices.Collect(maps.Values(byPath)), nil
}

// Files returns the names of the source files that the wanted policies cannot be compiled without.
func (p *Pack) Files(wanted func(policy string) bool) map[string]bool {
	files := map[string]bool{}
	for _, d := range p.reach(p.policiesByFile(wanted), true) {
		files[d.file] = true
	}
	return files
}

func (p *Pack) policiesByFile(wanted func(policy string) bool) map[string]*analyzer.Policy {
	byFile := map[string]*analyzer.Policy{}
	for i := range p.Policies {
		if policy := &p.Policies[i]; wanted(policy.Name) {
			byFile[policy.File] = policy
		}
	}
	return byFile
}

// reach returns, in order, the definitions in the policies' files and those that they use. With wholeFiles, each definition also
// brings the others of its file.
func (p *Pack) reach(policyOf map[string]*analyzer.Policy, wholeFiles bool) []*definition {
	var all, starts []*definition
	byName, byFile := map[string][]*definition{}, map[string][]*definition{}
	for line := range strings.Lines(p.rules) {
		d := &definition{}
		d.name, line, _ = strings.Cut(line, "\t")
		d.file, line, _ = strings.Cut(line, "\t")
		d.uses, d.rules, _ = strings.Cut(line, "\t")
		all, byName[d.name] = append(all, d), append(byName[d.name], d)
		if wholeFiles {
			byFile[d.file] = append(byFile[d.file], d)
		}
		if policyOf[d.file] != nil {
			starts = append(starts, d)
		}
	}
	reached := graph.Closure(starts, func(d *definition) []*definition {
		used := slices.Clone(byFile[d.file])
		for name := range strings.FieldsSeq(d.uses) {
			used = append(used, byName[name]...)
		}
		return used
	})
	return slices.DeleteFunc(all, func(d *definition) bool { return !reached[d] })
}

func packagePath(dotted string) ast.Ref {
	path := ast.Ref{ast.DefaultRootDocument}
	for _, segment := range strings.Split(dotted, ".")[1:] {
		path = append(path, ast.StringTerm(segment))
	}
	return path
}
