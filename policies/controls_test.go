package policies_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/framework"
	"github.com/codeinfra/codeinfra/analyzer/framework/scope"
	"github.com/codeinfra/codeinfra/analyzer/pack"
)

// builtinPolicies returns the built-in policies by "pack/policy".
func builtinPolicies(t *testing.T) map[string]analyzer.Policy {
	t.Helper()
	all := map[string]analyzer.Policy{}
	for _, reference := range pack.Builtins() {
		loaded, err := pack.Load(t.Context(), reference, pack.Options{})
		if err != nil {
			t.Fatal(err)
		}
		info, _ := loaded.GetAnalyzerInfo(t.Context()) // It cannot fail for Rego.
		for _, policy := range info.Policies {
			all[info.Name+"/"+policy.Name] = policy
		}
	}
	return all
}

func TestScopesFitTheirPolicies(t *testing.T) {
	policies := builtinPolicies(t)
	for id, scopes := range scope.Builtin() {
		policy := policies[id]
		named := slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(policy.Controls))...)))
		if len(slices.Compact(slices.Clone(named))) != len(named) {
			t.Errorf("%s names one id in two frameworks", id)
		}
		for control, s := range scopes {
			if !slices.Contains(named, control) {
				t.Errorf("%s has a scope for %s, which it does not name", id, control)
			}
			for _, pattern := range s.Types {
				scoped := analyzer.Policy{Types: []string{pattern}}
				if !policy.SeesType(pattern) && !slices.ContainsFunc(policy.Types, scoped.SeesType) {
					t.Errorf("%s of %s is about %s, which the policy does not see", control, id, pattern)
				}
			}
		}
	}
}

// TestPoliciesWithSeveralControlsHaveScopes makes the author of such a policy say which findings each control is about.
func TestPoliciesWithSeveralControlsHaveScopes(t *testing.T) {
	// Every finding of these is about all of their controls. A key or a secret does not show which kind of vault it is in.
	alike := []string{
		"aws/efs-encrypted", "azure/databricks-logging", "azure/key-vault-logging", "azure/key-vault-key-expiry",
		"azure/key-vault-secret-expiry",
	}
	for id, policy := range builtinPolicies(t) {
		for name, controls := range policy.Controls {
			// PCI's requirements overlap: each is about an aim, and not about a kind of resource.
			if len(controls) > 1 && name != "pci-dss-4.0" && scope.Of(id, policy.File) == nil && !slices.Contains(alike, id) {
				t.Errorf("%s names %v, and has no scopes in analyzer/framework/scope", id, controls)
			}
		}
	}
}

// TestNoPolicyCoversAManualControl checks that the built-in frameworks and policies agree on what a plan can decide.
func TestNoPolicyCoversAManualControl(t *testing.T) {
	claims := framework.Claims{}
	for id, policy := range builtinPolicies(t) {
		claims.Add(id, policy.Controls)
	}
	var catalog framework.Catalog
	for _, id := range catalog.IDs() {
		f := catalog.Get(id)
		for _, c := range catalog.Cover(f, claims) {
			if f.Control(c.ID).Manual && len(c.Policies) > 0 {
				t.Errorf("%s %s is manual, and is covered by %v", id, c.ID, c.Policies)
			}
		}
	}
}
