package pipeline

import (
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// retargeted returns the resources whose replacement belongs to something else than they did, as when
// a rule moves to another group. What was wrong with the old one is then new where it arrives.
func retargeted(before, proposed *plan.Plan) map[plan.Address]bool {
	replaced := map[plan.Address]*plan.Step{}
	for _, step := range proposed.Steps {
		if step.Action == resource.Replace {
			replaced[step.Address] = step
		}
	}
	found := map[plan.Address]bool{}
	for _, old := range before.Steps {
		step := replaced[old.Address]
		if step == nil {
			continue
		}
		found[step.Address] = slices.ContainsFunc(step.Options.ReplacePaths, func(path resource.Path) bool {
			return len(path) > 0 && namesOwner(step.Address.Type, path[0].Name()) ||
				!slices.EqualFunc(before.Referents(old, path).Steps, proposed.Referents(step, path).Steps, sameAddress)
		})
	}
	return found
}

func sameAddress(a, b *plan.Step) bool { return a.Address == b.Address }

// namesOwner reports whether an attribute names what its type is named after, as bucket does in
// aws_s3_bucket_policy. That shows a new owner even where no link does, since it is outside the plan.
func namesOwner(resourceType, attribute string) bool {
	for _, suffix := range []string{"_id", "_arn", "_name", "_url"} {
		attribute = strings.TrimSuffix(attribute, suffix)
	}
	return strings.Contains(resourceType+"_", "_"+attribute+"_")
}
