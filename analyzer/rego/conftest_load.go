package rego

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/internal/diag"
)

const (
	allNamespaces = "*"
	mainNamespace = "main"
)

var conftestRuleName = regexp.MustCompile(`^(deny|violation|warn)(_[a-zA-Z0-9]+)*$`)

// conftestRule is every definition of one rule name in one namespace.
type conftestRule struct {
	namespace ast.Ref
	name      string
	at        diag.Position
}

// LoadConftest compiles a conftest policy folder. Without namespaces, it runs "main".
func LoadConftest(source Source, namespaces []string) (*ConftestPack, error) {
	modules := map[string]*ast.Module{}
	var faults []error
	for _, file := range source.Modules {
		module, err := parseEitherVersion(file)
		modules[file.Name], faults = module, append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	rules, err := chooseRules(conftestRules(modules), namespaces, source.Info.Name)
	if err != nil {
		return nil, err
	}
	p := &ConftestPack{source: source, rules: map[string]conftestRule{}}
	p.compiler = ast.NewCompiler().WithCapabilities(plainCapabilities(ast.RegoV0))
	if p.compiler.Compile(modules); p.compiler.Failed() {
		return nil, faultsOf(p.compiler.Errors, "")
	}
	p.source.Info.NeedsDocument, p.source.Info.Policies = true, nil
	for _, rule := range rules {
		policy := rule.policy()
		p.rules[policy.Name], p.source.Info.Policies = rule, append(p.source.Info.Policies, policy)
	}
	return p, nil
}

// plainCapabilities are OPA's own, without what reaches outside.
func plainCapabilities(version ast.RegoVersion) *ast.Capabilities {
	c := ast.CapabilitiesForThisVersion(ast.CapabilitiesRegoVersion(version))
	c.AllowNet = []string{}
	c.Builtins = slices.DeleteFunc(c.Builtins, func(b *ast.Builtin) bool { return slices.Contains(refused, b.Name) })
	return c
}

// parseEitherVersion takes a file for Rego v1 unless only v0 allows it.
func parseEitherVersion(file File) (*ast.Module, error) {
	parse := func(version ast.RegoVersion) (*ast.Module, error) {
		return ast.ParseModuleWithOpts(file.Name, file.Text, ast.ParserOptions{RegoVersion: version, ProcessAnnotation: true})
	}
	current, err := parse(ast.RegoV1)
	if err == nil && len(ast.CheckRegoV1(current)) == 0 {
		return current, nil
	}
	old, oldErr := parse(ast.RegoV0)
	switch {
	// To v0, `x := 1 if {...}` is two rules, and the first has no condition.
	case oldErr == nil && !slices.ContainsFunc(old.Rules, func(rule *ast.Rule) bool { return ruleName(rule) == "if" }):
		return old, nil
	case err == nil:
		return current, nil
	case oldErr != nil && strings.Contains(err.Error(), "keyword is required"):
		return nil, faultsOf(oldErr, file.Name)
	default:
		return nil, faultsOf(err, file.Name)
	}
}

// conftestRules returns the rules that give findings, by namespace.
func conftestRules(modules map[string]*ast.Module) map[string][]conftestRule {
	found := map[string][]conftestRule{}
	for _, file := range slices.Sorted(maps.Keys(modules)) {
		path := modules[file].Package.Path
		namespace := namespaceOf(path)
		for _, rule := range modules[file].Rules {
			name := ruleName(rule)
			if conftestRuleName.MatchString(name) && len(rule.Head.Args) == 0 &&
				!slices.ContainsFunc(found[namespace], func(r conftestRule) bool { return r.name == name }) {
				found[namespace] = append(found[namespace], conftestRule{path, name, positionOf(rule.Location)})
			}
		}
	}
	return found
}

func namespaceOf(path ast.Ref) string { return strings.TrimPrefix(path.String(), "data.") }

func chooseRules(found map[string][]conftestRule, namespaces []string, pack string) ([]conftestRule, error) {
	available := slices.Sorted(maps.Keys(found))
	if len(available) == 0 {
		return nil, diag.Errorf(diag.Pack, diag.Position{}, "conftest pack %s has no deny, violation or warn rule, so nothing would be checked", pack)
	}
	if len(namespaces) == 0 {
		namespaces = []string{mainNamespace}
	} else if slices.Contains(namespaces, allNamespaces) {
		namespaces = available
	}
	var rules []conftestRule
	for _, namespace := range slices.Compact(slices.Sorted(slices.Values(namespaces))) {
		if found[namespace] == nil {
			return nil, diag.Errorf(diag.Pack, diag.Position{}, "conftest pack %s has no deny, violation or warn rule in the namespace %q; its rules are in %s",
				pack, namespace, strings.Join(available, ", ")).WithHint("choose among them with ?namespace=A,B after the folder, or all with ?namespace=*")
		}
		rules = append(rules, found[namespace]...)
	}
	return rules, nil
}

func (r conftestRule) policy() analyzer.Policy {
	policy := analyzer.Policy{Name: r.name, Kind: analyzer.StackPolicy, Level: analyzer.Mandatory, File: r.at.File, Line: r.at.Line}
	namespace := namespaceOf(r.namespace)
	if policy.Title = "conftest rule " + namespace + "." + r.name; namespace != mainNamespace {
		policy.Name = namespace + "." + r.name
	}
	if strings.HasPrefix(r.name, "warn") {
		policy.Level = analyzer.Advisory
	}
	return policy
}

// exceptedAs returns what an exception calls the rule: its suffix, which may be empty.
func (r conftestRule) exceptedAs() string {
	if !strings.Contains(r.name, "_") {
		return ""
	}
	name := r.name
	for _, prefix := range []string{"violation_", "deny_", "warn_"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}
