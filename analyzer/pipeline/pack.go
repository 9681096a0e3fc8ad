package pipeline

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/framework/scope"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/settings"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// OnUndecided says what an undecided verdict of a blocking policy does before
// an apply. The zero value is "not set".
type OnUndecided string

// What an undecided verdict can do.
const (
	Warn  OnUndecided = "warn"
	Block OnUndecided = "block"
)

// Settings are a user's choices for one pack.
type Settings struct {
	// Level applies to every policy that is not declared disabled.
	Level     analyzer.Level
	Undecided OnUndecided
	Policies  map[string]PolicySettings
	// Data is the policy set's data, as in analyzer.Config.
	Data resource.Value
}

// PolicySettings are a user's choices for one policy. They win over the pack's.
type PolicySettings struct {
	Level     analyzer.Level
	Undecided OnUndecided
	Config    resource.Value
	// File and Line say where the choices are written; ConfigLines has the line
	// of each path in Config.
	File        string
	Line        int
	ConfigLines map[string]int
}

// Pack is an Analyzer with the user's settings applied.
type Pack struct {
	Info   analyzer.Info
	Plugin analyzer.PluginInfo
	// IsBuiltin means that the pack is embedded in this program. Whoever loads the pack sets it.
	IsBuiltin bool
	// Policies are sorted by name, disabled ones included.
	Policies []*Policy
	// MissingModule is the policy of the verdict on a module that is not downloaded. The pipeline gives that verdict itself.
	MissingModule *Policy

	analyzer analyzer.Analyzer
	data     resource.Value
}

// Policy is a policy as it takes effect: its Level is always set.
type Policy struct {
	analyzer.Policy
	Pack      *Pack
	Undecided OnUndecided
	// Settings are the policy's config, with the defaults filled in.
	Settings resource.Value
	// Chosen are those of the settings that the user gave.
	Chosen resource.Value
	// Scopes say which verdicts count for those of its controls that are not about all. It is nil for most policies.
	Scopes scope.ByControl
}

// Enabled reports whether the policy runs.
func (p *Policy) Enabled() bool { return p.Level != analyzer.Disabled }

// ID returns "pack/policy".
func (p *Policy) ID() string { return p.Pack.Info.Name + "/" + p.Name }

// NewPack applies settings to a pack. The error joins every invalid declaration and setting.
func NewPack(ctx context.Context, a analyzer.Analyzer, chosen Settings) (*Pack, error) {
	info, err := a.GetAnalyzerInfo(ctx)
	if err != nil {
		return nil, err
	}
	plugin, err := a.GetPluginInfo(ctx)
	if err != nil {
		return nil, err
	}
	pack := &Pack{Info: info, Plugin: plugin, analyzer: a, data: chosen.Data}
	var names []string
	var errs []error
	for _, declared := range info.Policies {
		if err := checkDeclaration(info, declared, names); err != nil {
			errs = append(errs, err)
		}
		policy, err := pack.resolve(declared, chosen)
		errs, names, pack.Policies = append(errs, err), append(names, declared.Name), append(pack.Policies, policy)
	}
	for _, name := range slices.Sorted(maps.Keys(chosen.Policies)) {
		if entry := chosen.Policies[name]; !slices.Contains(names, name) {
			at := diag.Position{File: entry.File, Line: entry.Line}
			errs = append(errs, diag.Errorf(diag.Config, at, "pack %s has no policy %q", info.Name, name).
				WithHint("%s", diag.Suggest(name, append(names, "all"))))
		}
	}
	slices.SortFunc(pack.Policies, func(a, b *Policy) int { return strings.Compare(a.Name, b.Name) })
	pack.MissingModule = newMissingModulePolicy(pack)
	return pack, errors.Join(errs...)
}

// checkDeclaration validates a policy as its pack declares it. earlier has the names of the policies before it.
func checkDeclaration(info analyzer.Info, policy analyzer.Policy, earlier []string) error {
	at := diag.Position{File: policy.File, Line: policy.Line}
	switch {
	case slices.Contains(earlier, policy.Name):
		return diag.Errorf(diag.Pack, at, "pack %s has two policies named %q", info.Name, policy.Name)
	case policy.Name == "all" || policy.Name == "":
		return diag.Errorf(diag.Pack, at, "a policy cannot be named %q", policy.Name)
	case !slices.Contains(analyzer.Kinds(), policy.Kind):
		return diag.Errorf(diag.Pack, at, "policy %s has the unknown kind %q", policy.Name, policy.Kind)
	case policy.Kind.SeesDeclarations() && (len(policy.Types)+len(policy.Actions) > 0 || policy.Remediates):
		return diag.Errorf(diag.Pack, at, "policy %s is of the kind %s, which cannot have types, actions or fixes",
			policy.Name, policy.Kind)
	}
	return nil
}

// resolve gives a declared policy its effective level and settings. It returns the policy even with an error.
func (pack *Pack) resolve(declared analyzer.Policy, chosen Settings) (*Policy, error) {
	entry := chosen.Policies[declared.Name]
	policy := &Policy{Policy: declared, Pack: pack, Chosen: entry.Config, Undecided: cmp.Or(entry.Undecided, chosen.Undecided, Warn)}
	forAll := chosen.Level
	if declared.Level == analyzer.Disabled {
		forAll = ""
	}
	policy.Level = cmp.Or(entry.Level, forAll, declared.Level, pack.Info.Level, analyzer.Advisory)
	policy.Severity = cmp.Or(policy.Severity, analyzer.Medium)
	policy.Scopes = scope.Of(policy.ID(), declared.File)

	at := diag.Position{File: cmp.Or(entry.File, declared.File), Line: cmp.Or(entry.Line, declared.Line)}
	if !slices.Contains(analyzer.Levels(), policy.Level) {
		return policy, diag.Unknown(diag.Config, at, "level", string(policy.Level), diag.Strings(analyzer.Levels()))
	}
	if !policy.Enabled() && entry.Config.IsNull() {
		policy.Settings = settings.Defaults(declared.ConfigSchema)
		return policy, nil // A disabled policy may lack the settings that it requires.
	}
	var problems []settings.Problem
	policy.Settings, problems = settings.Resolve(declared.ConfigSchema, entry.Config)
	var errs []error
	for _, problem := range problems {
		errs = append(errs, problem.ErrorAt(diag.Config, "config of "+policy.ID(), at, entry.ConfigLines))
	}
	return policy, errors.Join(errs...)
}
