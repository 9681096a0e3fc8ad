package misspelt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/catalog"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/rego"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/spelling"
	"github.com/codeinfra/codeinfra/cmd/internal/lint"
	"github.com/codeinfra/codeinfra/cmd/internal/lint/flow"
	"github.com/codeinfra/codeinfra/engine/provider"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Misspelling is a name that neither the embedded catalogue nor the input has, and that is very close to one that they
// do have.
type Misspelling struct {
	Code    lint.Code
	At      diag.Position
	Message string
	// Meant is the name that the author probably meant.
	Meant string
	// Policy is the ID of a policy that has the name, and Setting the name of the setting that it is in, if any.
	Policy, Setting string
}

// Input is the types and the attributes that a plan has, which count as rightly spelt.
type Input struct {
	// steps has the resources and the data sources, by type.
	steps     map[provider.Schema][]*plan.Step
	providers []*plan.Step
	// managed are the resource types, and all has the data sources too.
	managed, all []string
	// unfollowed is what Unfollowed returns. Misspellings adds to it.
	unfollowed []string
}

// NewInput sorts the resources of a plan by type. It reads none of their values.
func NewInput(proposed *plan.Plan) *Input {
	in := &Input{steps: map[provider.Schema][]*plan.Step{}, providers: proposed.Providers}
	for _, step := range slices.Concat(proposed.Steps, proposed.Untouched) {
		of := provider.Schema{Type: step.Address.Type, Data: step.Address.Data}
		in.steps[of] = append(in.steps[of], step)
	}
	for of := range in.steps {
		if in.all = append(in.all, of.Type); !of.Data {
			in.managed = append(in.managed, of.Type)
		}
	}
	return in
}

// MisspeltType reports whether a type or a pattern is misspelt. With dataSources, it may stand for a data source too.
// The result has no position and no policy.
func (in *Input) MisspeltType(pattern string, dataSources bool) (Misspelling, bool) {
	types := spelling.Types{Present: in.managed}
	if dataSources {
		types = spelling.Types{Present: in.all, DataSources: true}
	}
	meant, found := types.Meant(pattern)
	return Misspelling{Code: lint.UnknownType, Message: flow.TypeUse{Pattern: pattern}.Describe(), Meant: meant}, found
}

// Unfollowed returns the IDs of the policies in which Misspellings could not check the attributes,
// since there are too many ways through their rules.
func (in *Input) Unfollowed() []string { return in.unfollowed }

// Misspellings returns the misspellings in a pack's enabled policies, sorted. It follows the rules of a Rego pack as
// lint does. Of other packs it sees the declared types and the settings, and of a built-in pack only the settings.
func (in *Input) Misspellings(configured *pipeline.Pack, loaded analyzer.Analyzer) ([]Misspelling, error) {
	var found []Misspelling
	for _, policy := range configured.Policies {
		if policy.Enabled() {
			found = append(found, in.misspeltSettings(policy)...)
		}
	}
	if inRego, ok := loaded.(*rego.Pack); !ok || !inRego.Source().Builtin {
		s, err := newSpellCheck(in, configured, inRego)
		if err != nil {
			return nil, err
		}
		found = append(found, s.run()...)
	}
	slices.SortFunc(found, func(a, b Misspelling) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.Message, b.Message),
			cmp.Compare(a.Setting, b.Setting), cmp.Compare(a.Policy, b.Policy))
	})
	// Several policies may reach one line of a library.
	return slices.CompactFunc(found, func(a, b Misspelling) bool {
		return a.At == b.At && a.Message == b.Message && a.Setting == b.Setting && (a.At.File != "" || a.Policy == b.Policy)
	}), nil
}

// misspeltSettings checks the type names in the settings that the user gave. A setting is taken to hold types if its
// name says so, or if it has a known type in it.
func (in *Input) misspeltSettings(policy *pipeline.Policy) (found []Misspelling) {
	for setting, v := range policy.Chosen.Fields() {
		var names []string
		v.Any(func(part resource.Value) bool {
			for name := range part.Fields() {
				names = append(names, name)
			}
			if strings.ContainsAny(part.Text(), "_:") {
				names = append(names, part.Text())
			}
			return false
		})
		isType := func(name string) bool { return catalog.Has(catalog.Resource, name) }
		if !strings.Contains(strings.ToLower(setting), "type") && !slices.ContainsFunc(names, isType) {
			continue
		}
		for _, name := range names {
			if m, isMisspelt := in.MisspeltType(name, true); isMisspelt {
				m.At, m.Policy, m.Setting = flow.PositionOf(&policy.Policy), policy.ID(), setting
				found = append(found, m)
			}
		}
	}
	return found
}
