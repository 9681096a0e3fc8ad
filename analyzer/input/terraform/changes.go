package terraform

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/input/terraform/config"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/lazyjson"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Identity is how plans and states name an instance. It is exported so that the JSON decoder can fill it.
type Identity struct {
	Address  string         `json:"address"`
	Module   string         `json:"module_address"`
	Mode     string         `json:"mode"`
	Type     string         `json:"type"`
	Name     string         `json:"name"`
	Index    resource.Value `json:"index"`
	Provider string         `json:"provider_name"`
}

// resourceChange is an entry of resource_changes or of resource_drift.
type resourceChange struct {
	Identity
	PreviousAddress string `json:"previous_address"`
	Deposed         string `json:"deposed"`
	Reason          string `json:"action_reason"`
	Change          change `json:"change"`
}

// change is the change to a resource or an output.
type change struct {
	Actions         []string       `json:"actions"`
	Before          lazyjson.Text  `json:"before"`
	After           lazyjson.Text  `json:"after"`
	AfterUnknown    *markTree      `json:"after_unknown"`
	BeforeSensitive *markTree      `json:"before_sensitive"`
	AfterSensitive  *markTree      `json:"after_sensitive"`
	ReplacePaths    resource.Value `json:"replace_paths"`
	Importing       *struct {
		ID string `json:"id"`
	} `json:"importing"`
}

// newInstance returns a no-op step with no values yet.
func (id Identity) newInstance() (*config.Instance, error) {
	if id.Type == "" || id.Name == "" {
		return nil, errors.New("it has no type or no name")
	}
	if id.Mode != "managed" && id.Mode != "data" {
		return nil, fmt.Errorf("it has the unknown mode %q", id.Mode)
	}
	address := plan.Address{Module: id.Module, Data: id.Mode == "data", Type: id.Type, Name: id.Name}
	if !id.Index.IsNull() {
		// The tool's own quoting is kept where the address has the key; Terraform 0.12 leaves it out of a state.
		key, found := strings.CutPrefix(id.Address, address.String())
		if address.Key = key; !found || key == "" {
			address.Key = config.FormatKey(id.Index)
		}
	}
	// Terraform 0.12 writes "aws" or "aws.west" for a provider.
	provider := plan.Provider{Source: id.Provider, Name: path.Base(id.Provider)}
	if !strings.Contains(id.Provider, "/") {
		provider.Name, provider.Alias, _ = strings.Cut(id.Provider, ".")
		provider.Source = provider.Name
	}
	return &config.Instance{Step: &plan.Step{Address: address, Action: resource.NoOp, Provider: provider}, Key: id.Index}, nil
}

// instance returns the step for a change, or nil if there is nothing to judge.
func (c *resourceChange) instance() (*config.Instance, error) {
	instance, err := c.newInstance()
	if err != nil {
		return nil, err
	}
	step := instance.Step
	if step.Action, step.Options, err = actionOf(c.Change.Actions); err != nil {
		return nil, err
	}
	step.Reason, step.Options.Deposed, step.Options.PreviousAddress = plan.Reason(c.Reason), c.Deposed, c.PreviousAddress
	if importing := c.Change.Importing; importing != nil {
		step.Options.Importing, step.Options.ImportID = true, importing.ID
		if step.Action == resource.NoOp {
			step.Action = resource.Import
		}
	}
	for _, steps := range c.Change.ReplacePaths.Items() {
		step.Options.ReplacePaths = append(step.Options.ReplacePaths, pathOf(steps))
	}
	// A step without the values that it is judged by would pass every policy.
	side, judged := "after", c.Change.After
	if step.Action.Removes() {
		side, judged = "before", c.Change.Before
	}
	if step.Action != resource.Read && !judged.IsObject() && (step.Action != resource.NoOp || c.Change.Before.IsObject()) {
		return nil, fmt.Errorf("its action is %s, but change.%s is not an object", step.Action, side)
	}
	if step.Action == resource.NoOp && !judged.IsObject() {
		return nil, nil // The object is gone, and so is its block: there is nothing to do or to judge.
	}
	attachValues(instance, &c.Change)
	return instance, nil
}

// actionOf converts a list of actions, which has two for a replace.
func actionOf(actions []string) (resource.Action, plan.Options, error) {
	switch joined := strings.Join(actions, ","); joined {
	case "no-op", "create", "read", "update", "delete", "forget":
		return resource.Action(joined), plan.Options{}, nil
	case "create,delete":
		return resource.Replace, plan.Options{}, nil
	case "delete,create":
		return resource.Replace, plan.Options{DeleteBeforeReplace: true}, nil
	case "create,forget", "forget,create":
		return resource.Replace, plan.Options{ForgetsReplaced: true}, nil
	default:
		return "", plan.Options{}, fmt.Errorf("it has the unknown action %q, so a newer codeinfra is needed", actions)
	}
}

// pathOf reads a list of keys and indexes.
func pathOf(steps resource.Value) resource.Path {
	var p resource.Path
	for _, step := range steps.Items() {
		segment := resource.Key(step.Text())
		if i, isIndex := segment.Position(); isIndex && step.Kind() == resource.KindNumber {
			segment = resource.Index(i)
		}
		p = append(p, segment)
	}
	return p
}
