package rego

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// The rules that a policy answers with.
const (
	denyRule      = "deny"
	remediateRule = "remediate"
)

// regoPackage is the modules that share a package path. Without a policy, it is a library.
type regoPackage struct {
	path    ast.Ref
	modules []*ast.Module
	policy  *analyzer.Policy
	// configLines has the line of each path in the policy's config schema.
	configLines map[string]int
}

// refused are the built-ins that reach the network, files or the environment.
// The schema built-ins follow a $ref to any file.
var refused = []string{"http.send", "net.lookup_ip_addr", "opa.runtime", "json.match_schema", "json.verify_schema"}

var capabilities = sync.OnceValue(func() *ast.Capabilities {
	c := plainCapabilities(ast.RegoV2)
	c.Builtins = append(c.Builtins, libraryDeclarations()...)
	return c
})

func parsePackages(files []File) ([]*regoPackage, error) {
	var packages []*regoPackage
	var faults []error
	byPath := map[string]*regoPackage{}
	for _, file := range files {
		module, err := ast.ParseModuleWithOpts(file.Name, file.Text, ast.ParserOptions{RegoVersion: ast.RegoV2, Capabilities: capabilities()})
		if err != nil {
			faults = append(faults, faultsOf(err, file.Name))
			continue
		}
		path := module.Package.Path.String()
		if byPath[path] == nil {
			byPath[path] = &regoPackage{path: module.Package.Path}
			packages = append(packages, byPath[path])
		}
		byPath[path].modules = append(byPath[path].modules, module)
	}
	for _, pkg := range packages {
		faults = append(faults, pkg.describe())
	}
	return packages, errors.Join(faults...)
}

func (pkg *regoPackage) rules(name string) []*ast.Rule {
	var rules []*ast.Rule
	for _, module := range pkg.modules {
		for _, rule := range module.Rules {
			if ruleName(rule) == name {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

func ruleName(rule *ast.Rule) string { return rule.Head.Ref()[0].Value.String() }

// isSetRule reports whether rule has the form `name contains x`.
func isSetRule(rule *ast.Rule) bool {
	return rule.Head.RuleKind() == ast.MultiValue && rule.Head.Ref().IsGround()
}

func positionOf(location *ast.Location) diag.Position {
	if location == nil {
		return diag.Position{}
	}
	return diag.Position{File: location.File, Line: location.Row}
}

// faultsOf converts the errors of OPA's parser and compiler.
func faultsOf(err error, file string) error {
	list, ok := errors.AsType[ast.Errors](err)
	if !ok {
		single, ok := errors.AsType[*ast.Error](err)
		if !ok {
			return diag.Errorf(diag.Pack, diag.Position{File: file}, "%v", err)
		}
		list = ast.Errors{single}
	}
	var faults []error
	for _, e := range list {
		fault := diag.Errorf(diag.Pack, positionOf(e.Location), "%s", e.Message)
		if fault.At.File == "" {
			fault.At.File = file
		}
		if name, undefined := strings.CutPrefix(e.Message, "undefined function "); undefined {
			fault.Hint = hintForFunction(name)
		}
		faults = append(faults, fault)
	}
	return errors.Join(faults...)
}

func hintForFunction(name string) string {
	if slices.Contains(refused, name) {
		return "it is refused: a policy has no network, files or environment; ship what it needs as data in the pack"
	}
	var known []string
	for _, builtin := range capabilities().Builtins {
		known = append(known, builtin.Name)
	}
	return diag.Suggest(name, known)
}
