package rego

import (
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/internal/diag"
)

const (
	mainNamespace = "main"
	exceptionRule = "exception"
)

var conftestRuleName = regexp.MustCompile(`^(deny|violation|warn)(_[a-zA-Z0-9]+)*$`)

// conftestRule is every definition of one rule name in one namespace.
type conftestRule struct {
	namespace   ast.Ref
	name        string
	at          diag.Position
	definitions []definition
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
	if p.compiler, err = compileConftest(modules, rules); err != nil {
		return nil, err
	}
	p.source.Info.NeedsDocument, p.source.Info.Policies = true, nil
	finder := pathFinder{compiler: p.compiler, visited: map[ruleCall]*ruleReads{}}
	for _, rule := range rules {
		for _, compiled := range p.compiler.GetRulesWithPrefix(rule.namespace.Append(ast.StringTerm(rule.name))) {
			rule.definitions = append(rule.definitions, definition{positionOf(compiled.Location), finder.pathsOf(compiled)})
		}
		slices.SortFunc(rule.definitions, func(a, b definition) int { return comparePositions(a.at, b.at) })
		policy := rule.policy()
		p.rules[policy.Name], p.source.Info.Policies = rule, append(p.source.Info.Policies, policy)
	}
	p.watched = wrapBuiltins(p.compiler)
	return p, nil
}

// AffectsConftest reports whether a module has a rule that conftest reports or takes exceptions from.
// One that cannot be parsed has none.
func AffectsConftest(file File) bool {
	module, err := parseEitherVersion(file)
	return err == nil && slices.ContainsFunc(module.Rules, func(rule *ast.Rule) bool {
		return conftestRuleName.MatchString(ruleName(rule)) || ruleName(rule) == exceptionRule
	})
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
		ref := modules[file].Package.Path
		namespace := namespaceOf(ref)
		for _, rule := range modules[file].Rules {
			name := ruleName(rule)
			if conftestRuleName.MatchString(name) && len(rule.Head.Args) == 0 &&
				!slices.ContainsFunc(found[namespace], func(r conftestRule) bool { return r.name == name }) {
				found[namespace] = append(found[namespace], conftestRule{namespace: ref, name: name, at: positionOf(rule.Location)})
			}
		}
	}
	return found
}

func namespaceOf(ref ast.Ref) string { return strings.TrimPrefix(ref.String(), "data.") }

func chooseRules(found map[string][]conftestRule, namespaces []string, pack string) ([]conftestRule, error) {
	available := slices.Sorted(maps.Keys(found))
	if len(available) == 0 {
		return nil, diag.Errorf(diag.Pack, diag.Position{}, "conftest pack %s has no deny, violation or warn rule, so nothing would be checked", pack)
	}
	if len(namespaces) == 0 {
		namespaces = []string{mainNamespace}
	}
	var chosen []string
	for _, pattern := range namespaces {
		matching := slices.DeleteFunc(slices.Clone(available), func(namespace string) bool {
			// A name such as a["b/c"] is no pattern for itself, and has a separator of path.Match.
			matches, _ := path.Match(pattern, strings.ReplaceAll(namespace, "/", "."))
			return !matches && namespace != pattern
		})
		if len(matching) == 0 {
			return nil, diag.Errorf(diag.Pack, diag.Position{}, "conftest pack %s has no deny, violation or warn rule in the namespace %q; its rules are in %s",
				pack, pattern, strings.Join(available, ", ")).WithHint("choose among them with ?namespace=A,B after the folder, or all with ?namespace=*")
		}
		chosen = append(chosen, matching...)
	}
	var rules []conftestRule
	for _, namespace := range slices.Compact(slices.Sorted(slices.Values(chosen))) {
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
	if r.warns() {
		policy.Level = analyzer.Advisory
	}
	return policy
}

func (r conftestRule) warns() bool { return strings.HasPrefix(r.name, "warn") }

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
