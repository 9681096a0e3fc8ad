package load

import (
	"errors"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/astutil"
	"github.com/codeinfra/codeinfra/analyzer/rego/internal/opa"
)

// These are the names of the rules through which a policy answers.
const (
	DenyRule      = "deny"
	RemediateRule = "remediate"
)

// File is the source of one module. Name is what messages call it.
type File struct {
	Name string
	Text string
}

// Package is the modules that share a package path.
type Package struct {
	Path    ast.Ref
	Modules []*ast.Module
	// Policy is nil if the package is a library.
	Policy *analyzer.Policy
	// configLines has the line of each path in the policy's config schema.
	configLines map[string]int
}

// Parse parses files, groups them into packages in the order in which those first occur, and reads each policy's metadata.
func Parse(files []File) ([]*Package, error) {
	var packages []*Package
	var errs []error
	byPath := map[string]*Package{}
	for _, file := range files {
		module, err := opa.ParseModule(file.Name, file.Text)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		path := module.Package.Path.String()
		if byPath[path] == nil {
			byPath[path] = &Package{Path: module.Package.Path}
			packages = append(packages, byPath[path])
		}
		byPath[path].Modules = append(byPath[path].Modules, module)
	}
	for _, pkg := range packages {
		errs = append(errs, pkg.readMetadata())
	}
	return packages, errors.Join(errs...)
}

// Rules returns the package's rules whose names start with the segment name.
func (pkg *Package) Rules(name string) []*ast.Rule {
	var rules []*ast.Rule
	for _, module := range pkg.Modules {
		for _, rule := range module.Rules {
			if astutil.RuleName(rule) == name {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// RuleRef returns the reference to one of the package's rules.
func (pkg *Package) RuleRef(name string) ast.Ref { return pkg.Path.Append(ast.StringTerm(name)) }

// Modules returns the modules of packages as they were written, by file name.
func Modules(packages []*Package) map[string]*ast.Module {
	modules := map[string]*ast.Module{}
	for _, pkg := range packages {
		for _, module := range pkg.Modules {
			modules[module.Package.Location.File] = module
		}
	}
	return modules
}
