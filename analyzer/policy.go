package analyzer

import (
	"path"
	"slices"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Level says what a violation does. The zero Level is "not set".
type Level string

// The enforcement levels.
const (
	// Advisory violations are reported.
	Advisory Level = "advisory"
	// Mandatory violations block.
	Mandatory Level = "mandatory"
	// Remediate violations are fixed where that is possible, and block otherwise.
	Remediate Level = "remediate"
	// Disabled policies do not run.
	Disabled Level = "disabled"
)

// Levels returns every level.
func Levels() []Level { return []Level{Advisory, Mandatory, Remediate, Disabled} }

// Blocks reports whether a violation that remains stops the change.
func (l Level) Blocks() bool { return l == Mandatory || l == Remediate }

// Severity says how much a violation matters. It has no bearing on what blocks.
type Severity string

// The severities.
const (
	Low      Severity = "low"
	Medium   Severity = "medium"
	High     Severity = "high"
	Critical Severity = "critical"
)

// Severities returns every severity, the least first.
func Severities() []Severity { return []Severity{Low, Medium, High, Critical} }

// Kind says which call evaluates a policy.
type Kind string

// The kinds of policy.
const (
	// ResourcePolicy sees one resource, in Analyze.
	ResourcePolicy Kind = "resource"
	// StackPolicy may follow links or see every resource, in AnalyzeStack.
	StackPolicy Kind = "stack"
	// ProviderPolicy sees one provider configuration.
	ProviderPolicy = Kind(plan.KindProvider)
	// ProvisionerPolicy sees one provisioner that a plan runs.
	ProvisionerPolicy = Kind(plan.KindProvisioner)
	// ActionPolicy sees one invocation of a Terraform action.
	ActionPolicy = Kind(plan.KindAction)
	// ModulePolicy sees one module call.
	ModulePolicy = Kind(plan.KindModule)
	// OutputPolicy sees one root output.
	OutputPolicy = Kind(plan.KindOutput)
)

// Kinds returns every kind of policy.
func Kinds() []Kind {
	return []Kind{ResourcePolicy, StackPolicy, ProviderPolicy, ProvisionerPolicy, ActionPolicy, ModulePolicy, OutputPolicy}
}

// SeesDeclarations reports whether policies of the kind judge declarations: in Analyze, they see the steps whose
// plan.Kind has the same name. Such policies have no types, actions, links or fixes.
func (k Kind) SeesDeclarations() bool { return k != "" && k != ResourcePolicy && k != StackPolicy }

// Policy describes one policy.
type Policy struct {
	Name  string
	Title string
	// Description says why the policy matters.
	Description string
	// Fix says what to do about a violation.
	Fix string
	// Links are the URLs of further reading.
	Links []string
	Kind  Kind
	// Level is empty if the policy leaves it to the pack.
	Level    Level
	Severity Severity
	// Types are the resource types that the policy sees, as path.Match
	// patterns. With none, it sees every type.
	Types []string
	// Actions are the actions that the policy sees. With none, it sees the
	// managed resources that exist after the change.
	Actions []resource.Action
	// Controls maps a compliance framework to the controls that the policy checks.
	Controls map[string][]string
	// Aliases are other tools' ids for the same check, such as CKV_AWS_3.
	Aliases []string
	// Identity has the paths of values that are part of each finding's identity, such as the member of a role that the
	// policy objects to.
	Identity []resource.Path
	// ConfigSchema is a JSON Schema for the policy's settings; null if it has none.
	ConfigSchema resource.Value
	// Remediates means that the policy answers Remediate or, if it is a stack policy, a Request with Remediate.
	Remediates bool
	// FixIsViolation means that a fix counts as a violation, because the policy may propose one without reporting any.
	FixIsViolation bool
	// File and Line say where the policy is defined.
	File string
	Line int
}

// SeesWholeStack reports whether the policy runs once, over every resource.
func (p *Policy) SeesWholeStack() bool { return p.Kind == StackPolicy && len(p.Types) == 0 }

// IsGeneral reports whether the policy declares that it is about no type in particular, by naming the type "*".
func (p *Policy) IsGeneral() bool { return slices.Contains(p.Types, "*") }

// SeesType reports whether the policy looks at resources of the type.
func (p *Policy) SeesType(resourceType string) bool {
	return len(p.Types) == 0 || slices.ContainsFunc(p.Types, func(pattern string) bool {
		// A run compares every policy with every type, and most patterns are plain names that soon differ from it.
		same := 0
		for same < min(len(pattern), len(resourceType)) && pattern[same] == resourceType[same] && !isWildcard(pattern[same]) {
			same++
		}
		if same == len(pattern) || !isWildcard(pattern[same]) {
			return pattern == resourceType
		}
		matched, _ := path.Match(withoutSlashes(pattern), withoutSlashes(resourceType)) // patterns are checked when a pack loads
		return matched
	})
}

func isWildcard(c byte) bool { return c == '*' || c == '?' || c == '[' || c == '\\' }

// withoutSlashes lets a wildcard match the slash in a type such as aws:s3/bucket:Bucket, which path.Match takes for a
// separator.
func withoutSlashes(s string) string { return strings.ReplaceAll(s, "/", "\x00") }

// SeesAction reports whether the policy looks at what the step does. An import that also changes the object counts as
// an import too, and a replace that leaves the old object running counts as a forget too. A declaration is seen only by
// the policies of its own kind.
func (p *Policy) SeesAction(step *plan.Step) bool {
	if p.Kind.SeesDeclarations() || step.Kind() != plan.KindResource {
		return p.Kind == Kind(step.Kind())
	}
	if len(p.Actions) == 0 {
		return step.Remains()
	}
	if step.Action == "" {
		return step.Remains() && p.SeesSource()
	}
	if step.Address.Data && step.Action != resource.Read {
		return false
	}
	return slices.Contains(p.Actions, step.Action) ||
		step.Options.Importing && slices.Contains(p.Actions, resource.Import) ||
		step.Options.ForgetsReplaced && slices.Contains(p.Actions, resource.Forget)
}

// SeesSource reports whether the policy runs on source, which has no actions. One that selects neither create, update
// nor no-op does not: it is about what happens to an existing object, which no edit of the source could decide.
func (p *Policy) SeesSource() bool {
	return len(p.Actions) == 0 || slices.ContainsFunc(p.Actions, func(action resource.Action) bool {
		return action == resource.Create || action == resource.Update || action == resource.NoOp
	})
}

// SeesEveryLastingAction reports whether the policy sees a resource that is in the source, whether a plan creates,
// updates, replaces or keeps it.
func (p *Policy) SeesEveryLastingAction() bool {
	return len(p.Actions) == 0 || slices.Contains(p.Actions, resource.Create) && slices.Contains(p.Actions, resource.Update) &&
		slices.Contains(p.Actions, resource.Replace) && slices.Contains(p.Actions, resource.NoOp)
}
