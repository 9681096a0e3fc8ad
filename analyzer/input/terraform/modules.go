package terraform

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/config/blocks"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

var (
	// registrySource matches [HOST/]NAMESPACE/NAME/SYSTEM[//FOLDER]; gitShorthand has that form too.
	registrySource = regexp.MustCompile(`^([^/:@]+(:\d+)?/)?[\w-]+/[\w-]+/\w+(//.*)?$`)
	gitShorthand   = regexp.MustCompile(`^(github\.com|bitbucket\.org)/`)
	gitRef         = regexp.MustCompile(`^(?:git::|git@|github\.com/|bitbucket\.org/)[^?]*\?(?:.*&)?ref=([^&]+)`)
	// sourceCredential matches a password in a URL, and a key in its query.
	sourceCredential = regexp.MustCompile(`://[^/:@]*:([^/@]+)@|[?&](?:sshkey|aws_access_key_secret|aws_access_token)=([^&]+)`)
	callInAddress    = regexp.MustCompile(`module\.([^.\[]+)(?:\[(?:"(?:[^"\\]|\\.)*"|\d+)\])?`)
)

// declareModules declares each module call. It declares none for a destroy, so that a module that a policy forbids can
// be removed.
func (b *builder) declareModules() {
	switch {
	case b.plan.Mode == plan.ModeDestroy:
	case b.evaluator == nil:
		b.declareUnconfiguredModules()
	default:
		for _, c := range blocks.Calls(&b.declared) {
			version := c.Version
			if ref := gitRef.FindStringSubmatch(c.Source); ref != nil {
				version = ref[1]
			}
			step := plan.NewModuleStep(c.Parent, c.Name, resource.String(c.Source), textOrNull(version), b.installedVersion(c))
			step.Config, step.ModuleSource = c.Config, c.ParentSource
			call := step.Properties()
			planned := func() resource.Value { return plan.WithArguments(call, c.Instances(b.evaluator)) }
			step.Values = callValues{planned: sync.OnceValue(planned)}
			b.declare(step)
			for _, found := range sourceCredential.FindAllStringSubmatch(c.Source, -1) {
				b.plan.Secrets = append(b.plan.Secrets, resource.String(found[1]+found[2]).AsSecret())
			}
		}
	}
}

// callValues are the values of a module call. They evaluate its arguments only if a policy looks at the call.
type callValues struct {
	plan.NoShortcuts
	planned func() resource.Value
}

func (callValues) Prior() resource.Value     { return resource.Null() }
func (v callValues) Planned() resource.Value { return v.planned() }
func (v callValues) Raw() resource.Value     { return v.planned() }

// installedVersion returns the version of a module that `init` has installed. It is null for a module that is not from
// a registry, and pending if the list of installed modules is not at hand.
func (b *builder) installedVersion(c blocks.Call) resource.Value {
	if !registrySource.MatchString(c.Source) || gitShorthand.MatchString(c.Source) || strings.HasPrefix(c.Source, ".") {
		return resource.Null()
	}
	if b.trustsSource() {
		key := strings.Join(append(callNames(c.Parent), c.Name), ".")
		if version := b.source.InstalledVersion(key, c.Source); version != "" {
			return resource.String(version)
		}
	}
	return resource.Unknown(resource.Pending{WaitsFor: []string{"the list of installed modules, which the input does not hold"}})
}

// declareUnconfiguredModules derives the module calls from the addresses of the resources, for an input without a
// configuration. Their properties are pending, so that a module policy is undecided and does not pass unevaluated.
func (b *builder) declareUnconfiguredModules() {
	pending := resource.Unknown(resource.Pending{MaybeUnset: true, WaitsFor: []string{"a plan with its configuration"}})
	steps, seen := map[string]*plan.Step{}, map[string]bool{}
	for _, step := range b.plan.Steps {
		if step.Action.Removes() || seen[step.Address.Module] {
			continue
		}
		seen[step.Address.Module] = true
		parent := ""
		for _, name := range callNames(step.Address.Module) {
			call := plan.NewModuleStep(parent, name, pending, pending, pending)
			call = call.WithPlanned(plan.WithArguments(call.Properties(), pending))
			parent = call.Address.String()
			steps[parent] = call
		}
	}
	for _, address := range slices.Sorted(maps.Keys(steps)) {
		b.declare(steps[address])
	}
}

// callNames returns a and b for `module.a["x"].module.b`.
func callNames(module string) []string {
	var names []string
	for _, found := range callInAddress.FindAllStringSubmatch(module, -1) {
		names = append(names, found[1])
	}
	return names
}

func textOrNull(text string) resource.Value {
	if text == "" {
		return resource.Null()
	}
	return resource.String(text)
}
