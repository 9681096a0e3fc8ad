package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// JudgingTranslation returns the policies that judge plan.Plan.Translated, in place of an input of another family than Terraform's.
//
// In a pack that names Terraform's types and none of the input's family, every policy does. In a pack that names both, a policy
// does if all of its own types are Terraform's. A pack that reads the input document is never given a translation.
func (pack *Pack) JudgingTranslation(input plan.TypeFamily) []*Policy {
	if input.Pattern == "" || pack.Info.NeedsDocument {
		return nil
	}
	switch patterns := pack.typePatterns(); {
	case slices.ContainsFunc(patterns, input.Contains):
		mayBeOwn := func(pattern string) bool { return input.Contains(pattern) || !strings.Contains(pattern, "_") }
		return slices.DeleteFunc(slices.Clone(pack.Policies), func(p *Policy) bool {
			return len(p.Types) == 0 || slices.ContainsFunc(p.Types, mayBeOwn)
		})
	case slices.ContainsFunc(patterns, func(pattern string) bool { return !plan.FitsAnyFamily(pattern) }):
		return pack.Policies
	default:
		return nil
	}
}

// typePatterns returns the types that the pack's policies name, each once.
func (pack *Pack) typePatterns() []string {
	var patterns []string
	for _, policy := range pack.Policies {
		patterns = append(patterns, policy.Types...)
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// splitOffTranslated moves the policies that judge the translation to a pipeline of their own.
func (p *Pipeline) splitOffTranslated(input plan.TypeFamily) {
	var own, translated []*Pack
	for _, pack := range p.packs {
		kept, moved := *pack, *pack
		kept.Policies, moved.Policies = nil, pack.JudgingTranslation(input)
		for _, policy := range pack.Policies {
			if !slices.Contains(moved.Policies, policy) {
				kept.Policies = append(kept.Policies, policy)
			}
		}
		if own = append(own, &kept); len(moved.Policies) > 0 {
			moved.Info.Notices = nil
			translated = append(translated, &moved)
		}
	}
	if len(translated) > 0 {
		p.packs = own
		p.translated = &Pipeline{
			packs: translated, progress: progress{report: p.progress.report}, waivers: p.waivers,
			onlyIntroduced: p.onlyIntroduced, noEvidence: p.noEvidence, namer: p.namer, group: p.group, copies: p.copies,
		}
	}
}

// Translated returns the pipeline of the policies that judge translated steps, or nil if there are none. Check runs it. A caller that
// runs the stages itself passes each result through Result.InOriginalTerms.
func (p *Pipeline) Translated() *Pipeline { return p.translated }

// checkTranslation adds the verdicts on a plan's translation to a result.
func (p *Pipeline) checkTranslation(ctx context.Context, proposed *plan.Plan, result *Result) error {
	if p.translated == nil {
		return nil
	}
	if proposed.Translated == nil {
		return errors.New("the input has not been translated, so the policies for Terraform's types cannot judge it")
	}
	translated, err := p.translated.Check(ctx, proposed.Translated)
	if err == nil {
		result.Add(translated.InOriginalTerms())
	}
	return err
}

// InOriginalTerms returns a result on translated steps with the steps, paths, messages and fixes of their originals.
func (r *Result) InOriginalTerms() *Result {
	restored := *r
	restored.Verdicts = make([]Verdict, len(r.Verdicts))
	for i, v := range r.Verdicts {
		restored.Verdicts[i] = v.inOriginalTerms()
	}
	return &restored
}

// AsJudged returns the result with each verdict in the terms in which its policy gave it.
func (r *Result) AsJudged() *Result {
	judged := *r
	judged.Verdicts = make([]Verdict, len(r.Verdicts))
	for i, v := range r.Verdicts {
		judged.Verdicts[i] = v.AsJudged()
	}
	return &judged
}

// AsJudged returns the verdict in the terms in which its policy gave it.
func (v Verdict) AsJudged() Verdict {
	if v.judged != nil {
		return *v.judged
	}
	return v
}

// originalOf returns the step that a translated one stands for, and any other step, or nil, as it is.
func originalOf(step *plan.Step) *plan.Step {
	if step == nil || step.Translation == nil {
		return step
	}
	return step.Translation.Original
}

func (v Verdict) inOriginalTerms() Verdict {
	judged := v
	v.judged, v.identities, v.Step = &judged, judged.Identities(), originalOf(v.Step)
	v.Violations, v.Reads, v.Companions = slices.Clone(v.Violations), slices.Clone(v.Reads), nil
	for i, read := range v.Reads {
		if read.Step != nil && read.Step.Translation != nil {
			v.Reads[i].Step, v.Reads[i].Path = originalOf(read.Step), read.Step.Translation.Path(read.Path)
		}
	}
	if judged.Step == nil || judged.Step.Translation == nil {
		return v
	}
	t := judged.Step.Translation
	for i, violation := range v.Violations {
		violation.Message, violation.Path, violation.Step = t.Text(violation.Message), t.Path(violation.Path), originalOf(violation.Step)
		v.Violations[i] = violation
	}
	v.Fix = originalChanges(judged.Step, v.Fix)
	for _, companion := range judged.Companions {
		restored, exists := companion.inOriginalTerms(t)
		if !exists { // A part of a fix may do harm.
			v.Fix, v.Companions = nil, nil
			break
		}
		v.Companions = append(v.Companions, restored)
	}
	return v
}

// originalChanges returns the changes to the original of a step that have the effect of some changes to the step.
func originalChanges(step *plan.Step, changes []resource.Change) []resource.Change {
	if len(changes) == 0 {
		return nil
	}
	t := step.Translation
	return resource.Diff(t.Original.Properties(), t.Properties(resource.Apply(step.Properties(), changes)))
}

// inOriginalTerms reports false for a missing companion whose type the original's tool lacks. parent is of the judged step.
func (c CompanionFix) inOriginalTerms(parent *plan.Translation) (_ CompanionFix, exists bool) {
	if c.Step != nil {
		c.Step, c.Patch, c.Changes = originalOf(c.Step), nil, originalChanges(c.Step, c.Changes)
		return c, true
	}
	references := map[string]string{}
	for name, attribute := range c.References {
		_, named, _ := parent.Resource(c.Type, resource.Map(resource.Field{Name: name, Value: resource.Unknown(resource.Pending{})}))
		for property := range named.Fields() {
			references[property] = parent.Path(resource.Path{resource.Key(attribute)}).String()
		}
	}
	c.References = references
	c.Type, c.Properties, exists = parent.Resource(c.Type, c.Properties)
	return c, exists
}

// Advice returns the Fix text of each policy that has a verdict on a translated step, in the terms of that step's original.
func (r *Result) Advice() map[*Policy]string {
	advice := map[*Policy]string{}
	for _, v := range r.Verdicts {
		if step := v.AsJudged().Step; step != nil && step.Translation != nil {
			advice[v.Policy] = step.Translation.Text(cmp.Or(advice[v.Policy], v.Policy.Fix))
		}
	}
	return advice
}
