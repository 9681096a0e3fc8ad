package planfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/secret"
)

// encoder turns one plan into its saved form, and keeps the secrets out of it.
type encoder struct {
	masker *secret.Masker
	// showsCredentials selects the form that the first release saved, which hid only what was marked secret. That form
	// is used to compare with such a file, and is never written.
	showsCredentials bool
	// secretKeys and formulas give numbers to texts that cannot be written, but have to stay distinct.
	secretKeys, formulas numbering
	// locations are all that have been saved so far, for dropHiddenLines.
	locations []*savedLocation
	// hiddenLines are source lines that may spell a secret in a way that the masker does not know. Their text is left
	// out.
	hiddenLines map[sourceLine]bool
}

// numbering gives each distinct text a number, from 1, in the order of first use.
type numbering map[string]int

func (n numbering) of(text string) int {
	if n[text] == 0 {
		n[text] = len(n) + 1
	}
	return n[text]
}

func newEncoder(p *plan.Plan) *encoder { return encoderOf(secret.WithCredentials(secretsOf(p)...)) }

func encoderOf(secrets []resource.Value) *encoder {
	return &encoder{
		masker:      secret.NewMasker(secrets...),
		secretKeys:  numbering{},
		formulas:    numbering{},
		hiddenLines: map[sourceLine]bool{},
	}
}

func (e *encoder) markCredentials(name string, v resource.Value) resource.Value {
	if e.showsCredentials {
		return v
	}
	return secret.MarkCredentials(name, v)
}

// secretsOf returns p.Secrets together with all values of the plan, in case a value has a secret mark and p.Secrets
// lacks it.
func secretsOf(p *plan.Plan) []resource.Value {
	secrets := append(slices.Clone(p.Secrets), p.Variables)
	for _, step := range slices.Concat(p.Steps, p.Providers, moduleCalls(p), p.Untouched, p.Drift) {
		secrets = append(secrets, step.Values.Prior(), step.Values.Planned())
	}
	for _, output := range p.Outputs {
		secrets = append(secrets, output.Before, output.After)
	}
	return secrets
}

func (e *encoder) plan(p *plan.Plan) savedPlan {
	exposing := exposingOutputs(p)
	saved := savedPlan{
		Mode: cmp.Or(p.Mode, plan.ModeNormal), Incomplete: p.Incomplete, Variables: e.root(p.Variables),
		Steps: convert(p.Steps, e.step), Providers: convert(p.Providers, e.step), Modules: convert(moduleCalls(p), e.step),
		Untouched: convert(p.Untouched, e.step), Drift: convert(p.Drift, e.step),
		Outputs: convert(p.Outputs, func(o plan.OutputChange) savedOutput {
			before, after := e.value(e.markCredentials(o.Name, o.Before)), e.value(e.markCredentials(o.Name, o.After))
			return savedOutput{Name: o.Name, Action: o.Action, Before: before, After: after, Exposes: exposing[o.Name]}
		}),
		Notices: convert(p.Notices, func(n plan.Notice) savedNotice { return savedNotice{n.Code, e.mask(n.Message)} }),
	}
	e.dropHiddenLines()
	return saved
}

func moduleCalls(p *plan.Plan) []*plan.Step {
	return slices.DeleteFunc(slices.Clone(p.Declarations), func(step *plan.Step) bool { return step.Kind() != plan.KindModule })
}

// exposingOutputs reports for each output's name whether the output holds a secret without being sensitive.
func exposingOutputs(p *plan.Plan) map[string]bool {
	exposing := map[string]bool{}
	for _, step := range p.Declarations {
		if sensitive, _ := step.Properties().Field("sensitive"); step.Kind() == plan.KindOutput {
			exposing[step.Address.Name] = step.Properties().HasSecret() && !sensitive.IsTrue()
		}
	}
	return exposing
}

func (e *encoder) step(step *plan.Step) savedStep {
	o := step.Options
	return savedStep{
		Address: savedAddress(e.address(step.Address).Flat()), Action: step.Action, Reason: plan.Reason(e.mask(string(step.Reason))),
		Provider: savedProvider(step.Provider), ModuleSource: e.mask(step.ModuleSource), URN: resource.URN(e.mask(string(step.URN))),
		Options: savedOptions{
			DeleteBeforeReplace: o.DeleteBeforeReplace, ForgetsReplaced: o.ForgetsReplaced, ReplacePaths: convert(o.ReplacePaths, e.path),
			Deposed: o.Deposed, PreviousAddress: e.maskKeys(o.PreviousAddress), Importing: o.Importing, ImportID: e.mask(o.ImportID),
		},
		Prior: e.root(step.Values.Prior()), Planned: e.root(step.Values.Planned()), Config: e.configuration(step),
	}
}

func (e *encoder) mask(text string) string { return e.masker.Mask(text) }

func (e *encoder) address(a plan.Address) plan.Address {
	a.Module, a.Key = e.maskKeys(a.Module), e.maskKeys(a.Key)
	return a
}

var instanceKey = regexp.MustCompile(`\["(?:[^"\\]|\\.)*"\]`)

// maskKeys replaces each instance key of an address that holds a secret by a placeholder with a number of its own. The
// names in the address stay, since they are written in the configuration.
func (e *encoder) maskKeys(address string) string {
	return instanceKey.ReplaceAllStringFunc(address, func(key string) string {
		if !e.masker.Finds(key) {
			return key
		}
		return fmt.Sprintf(`["%s %d"]`, resource.SecretText, e.secretKeys.of(key))
	})
}

func (e *encoder) hasSecretKey(address string) bool {
	return slices.ContainsFunc(instanceKey.FindAllString(address, -1), e.masker.Finds)
}

// path returns the text of a path, cut off before the first key that holds a secret. The first segment always stays,
// since it is an attribute's name.
func (e *encoder) path(path resource.Path) string {
	for i, s := range path {
		if i > 0 && s == resource.Key(s.Name()) && e.masker.Finds(s.Name()) {
			return path[:i].String()
		}
	}
	return path.String()
}

// convert returns the result of change for each item, or nil if there are none.
func convert[From, To any](items []From, change func(From) To) []To {
	var changed []To
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}
