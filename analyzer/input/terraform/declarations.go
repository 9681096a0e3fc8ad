package terraform

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/config"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/config/blocks"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/lazyjson"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// declare adds a declaration to the plan, and the secrets in its properties to the plan's secrets.
func (b *builder) declare(step *plan.Step) {
	b.plan.Declarations, b.plan.Secrets = append(b.plan.Declarations, step), append(b.plan.Secrets, step.Properties())
}

func (b *builder) addProvisioners(provisioners []blocks.Provisioner) {
	for _, p := range provisioners {
		address := p.Owner.Address
		address.Block = fmt.Sprintf("provisioner[%d]", p.Index)
		step := plan.NewDeclaration(plan.KindProvisioner, address, resource.Map(
			resource.Field{Name: "config", Value: withCredentialsMarked(resource.Segment{}, p.Arguments)},
			resource.Field{Name: "connection", Value: withCredentialsMarked(resource.Segment{}, p.Connection)},
			resource.Field{Name: "on_failure", Value: p.OnFailure},
			resource.Field{Name: "resource", Value: resource.String(p.Owner.Address.String())},
			resource.Field{Name: "resource_type", Value: resource.String(p.Owner.Address.Type)},
			resource.Field{Name: "type", Value: resource.String(p.Type)},
			resource.Field{Name: "when", Value: p.When},
		))
		step.Owner, step.Config, step.ModuleSource, step.Options.Deposed = p.Owner, p.Config, p.Owner.ModuleSource, p.Owner.Options.Deposed
		b.declare(step)
	}
}

// invocation is an entry of action_invocations.
type invocation struct {
	Address   string        `json:"address"`
	Type      string        `json:"type"`
	Name      string        `json:"name"`
	Provider  string        `json:"provider_name"`
	Values    lazyjson.Text `json:"config_values"`
	Unknown   *markTree     `json:"config_unknown"`
	Sensitive *markTree     `json:"config_sensitive"`
	// Trigger is empty after `plan -invoke`.
	Trigger struct {
		Resource string `json:"triggering_resource_address"`
		Event    string `json:"action_trigger_event"`
	} `json:"lifecycle_action_trigger"`
}

// addActions declares each action that the plan invokes. The evaluator is nil for a plan without its configuration.
func (b *builder) addActions(evaluator *config.Evaluator) error {
	if len(b.invocations) == 0 {
		return nil
	}
	owners := make(map[string]*plan.Step, len(b.plan.Steps))
	for _, step := range b.plan.Steps {
		if step.Options.Deposed == "" {
			owners[step.Address.String()] = step
		}
	}
	for i, invoked := range b.invocations {
		name := invoked.Type + "." + invoked.Name
		module, key, found := strings.Cut(invoked.Address, "action."+name)
		if !found || invoked.Type == "" || invoked.Name == "" {
			return fmt.Errorf("action_invocations[%d] has no type, no name, or an address that lacks them", i)
		}
		address := plan.Address{Module: strings.TrimSuffix(module, "."), Type: "action", Name: name, Key: key}
		step := plan.NewDeclaration(plan.KindAction, address, invoked.properties())
		step.Owner = owners[invoked.Trigger.Resource]
		step.Provider = plan.Provider{Source: invoked.Provider, Name: path.Base(invoked.Provider)}
		if evaluator != nil {
			blocks.BindAction(evaluator.Config(), step)
		}
		b.declare(step)
	}
	return nil
}

// wordStart finds the word boundaries in an event such as AfterCreate, which a configuration spells after_create.
var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func (i invocation) properties() resource.Value {
	arguments := marked(marked(i.Values.Value(), i.Unknown, asUnknown), i.Sensitive, asSecret)
	if arguments.IsNull() {
		arguments = resource.Map()
	}
	trigger := resource.Null()
	if i.Trigger.Resource != "" {
		trigger = resource.Map(
			resource.Field{Name: "event", Value: resource.String(strings.ToLower(wordStart.ReplaceAllString(i.Trigger.Event, "${1}_$2")))},
			resource.Field{Name: "resource", Value: resource.String(i.Trigger.Resource)},
		)
	}
	return resource.Map(
		resource.Field{Name: "config", Value: withCredentialsMarked(resource.Segment{}, arguments)},
		resource.Field{Name: "name", Value: resource.String(i.Name)},
		resource.Field{Name: "provider", Value: resource.String(i.Provider)},
		resource.Field{Name: "trigger", Value: trigger},
		resource.Field{Name: "type", Value: resource.String(i.Type)},
	)
}
