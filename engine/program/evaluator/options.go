package evaluator

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine/program"
	"github.com/codeinfra/codeinfra/engine/program/definition"
	"github.com/codeinfra/codeinfra/engine/program/internal/expr"
	"github.com/codeinfra/codeinfra/internal/diag"
)

var (
	dataOptions     = []string{"dependsOn", "parent", "provider", "additionalSecretOutputs"}
	resourceOptions = slices.Concat(dataOptions, []string{
		"protect", "ignoreChanges", "replaceOnChanges", "deleteBeforeReplace", "retainOnDelete",
		"deletedWith", "aliases", "import", "customTimeouts",
	})
	callOptions = []string{"dependsOn", "protect", "retainOnDelete", "aliases", "providers"}
)

func (c *compiler) compileOptions(d *declaration, inside referenceScope) {
	what, allowed := "a resource", resourceOptions
	if d.isCall() {
		what, allowed = "a component's call", callOptions
	} else if d.Address.Data {
		what, allowed = "a data source", dataOptions
	}
	for _, option := range c.distinct(d.written.Options) {
		switch name := option.Name.Text; {
		case !slices.Contains(resourceOptions, name) && !slices.Contains(callOptions, name):
			c.fail(option.Name.At, expr.FailUnknown("option", name, allowed))
		case kindOf(option.Value) == resource.KindNull:
		case !slices.Contains(allowed, name):
			c.failf(option.Value.At, "%s cannot have the option %s", what, name)
		default:
			c.compileOption(d, name, option.Value, inside)
		}
	}
}

func (c *compiler) compileOption(d *declaration, name string, v *definition.Value, inside referenceScope) {
	switch name {
	case "dependsOn":
		for _, item := range itemsOf(v) {
			if kindOf(item) == resource.KindNull {
				continue
			}
			if target := c.dependency(d, item); target != nil {
				d.follows = append(d.follows, &target.node)
			}
		}
	case "parent":
		if d.parent = c.resourceDependency(d, v); d.parent != nil {
			d.Parent = d.parent.Name
		}
	case "deletedWith":
		if target := c.resourceDependency(d, v); target != nil {
			d.DeletedWith = target.Name
		}
	case "provider":
		d.provider = c.namedProvider(d.owner, v)
	case "providers":
		d.passed = map[string]passedProvider{}
		for _, entry := range c.entries("a component's providers", v) {
			if p := c.namedProvider(d.owner, entry.Value); p != nil {
				d.passed[entry.Name.Text] = passedProvider{p, entry.Name.At}
			}
		}
	case "aliases":
		c.compileAliases(d, v)
	case "import":
		d.importID = c.compileExpression(v, inside)
		d.useAll(d.importID)
	case "protect":
		d.protect = c.compileRemovalOption(d, name, v, inside)
	case "retainOnDelete":
		d.retainOnDelete = c.compileRemovalOption(d, name, v, inside)
	default:
		c.compileValueOption(d, name, c.compileExpression(v, inside))
	}
}

// compileValueOption reads an option now if it is constant, and else leaves it for each instance.
func (c *compiler) compileValueOption(d *declaration, name string, x *expression) {
	if !x.isConstant {
		if d.computedOptions == nil {
			d.computedOptions = map[string]*expression{}
		}
		d.computedOptions[name] = x
		d.useAll(x)
	} else if problem := setOption(&d.options, name, x.constantValue()); problem != nil {
		c.fail(x.at, problem)
	}
}

// bareName reads a name that is written x or ${x}.
func bareName(v *definition.Value) string {
	text := wordOf(v)
	if strings.HasPrefix(text, "${") && strings.HasSuffix(text, "}") {
		return strings.TrimSpace(text[2 : len(text)-1])
	}
	return text
}

func (c *compiler) namedProvider(m *component, v *definition.Value) *providerInstance {
	p := m.providers[bareName(v)]
	if p == nil {
		c.fail(v.At, expr.FailUnknown("provider", bareName(v), names(m.providers)))
	}
	return p
}

// dependency reads the name of a resource or a call, and records that d depends on it. It returns nil after an error.
func (c *compiler) dependency(d *declaration, v *definition.Value) *declaration {
	all, name := d.owner.declarations, bareName(v)
	if short, found := strings.CutPrefix(name, "data."); found && all[short] != nil && all[short].Address.Data {
		name = short
	}
	switch end := strings.IndexAny(name, ".["); {
	case all[name] != nil:
		d.use(&all[name].node)
	case end > 0 && all[name[:end]] != nil:
		c.failf(v.At, "expected the name of a whole resource").withHint("write %s", name[:end])
	case d.owner.locals[name] != nil:
		c.failf(v.At, "expected the name of a resource, and %q is a local", name)
	default:
		c.fail(v.At, expr.FailUnknown("resource", name, names(all)))
	}
	return all[name]
}

// resourceDependency is dependency for an option that cannot name a call.
func (c *compiler) resourceDependency(d *declaration, v *definition.Value) *declaration {
	target := c.dependency(d, v)
	if target != nil && target.isCall() {
		c.failf(v.At, "expected the name of a resource, and %q is a component", target.key()).withHint("use dependsOn")
		return nil
	}
	return target
}

// optionsOf returns the options of one instance.
func (p pass) optionsOf(d *declaration, at *instance, key string) (program.Options, *diag.Error) {
	options := d.options
	for _, name := range names(d.computedOptions) {
		x := d.computedOptions[name]
		v, err := p.visibleOption(name, x, d, at, key)
		if err != nil {
			return options, err
		}
		if problem := setOption(&options, name, v); problem != nil {
			return options, errorAt(x.at, d.address(at, key).String(), problem)
		}
	}
	removal, err := p.removal(d, at, key)
	if err == nil && (removal.Protect == nil || removal.RetainOnDelete == nil) {
		err = undeclared("instance", d.address(at, key).String())
	}
	if err == nil {
		options.Protect, options.RetainOnDelete = *removal.Protect, *removal.RetainOnDelete
	}
	return options, err
}

// visibleOption evaluates an option, no part of which may be unknown or secret.
func (p pass) visibleOption(name string, x *expression, d *declaration, at *instance, key string) (resource.Value, *diag.Error) {
	v, err := p.evaluateFor(x, d, at, key)
	if err != nil {
		return resource.Null(), err
	}
	exported, _, problem := expr.Export(v)
	if problem = cmp.Or(expr.RequireWhollyVisible("the option "+name, v), problem); problem != nil {
		return resource.Null(), errorAt(x.at, d.address(at, key).String(), problem)
	}
	return exported, nil
}

// setOption sets one of the options that shape no graph and are not inherited. Null leaves it unset.
func setOption(options *program.Options, name string, v resource.Value) (problem *expr.Failure) {
	if v.IsNull() {
		return nil
	}
	switch name {
	case "ignoreChanges":
		options.IgnoreChanges, problem = readPaths(v)
	case "replaceOnChanges":
		options.ReplaceOnChanges, problem = readPaths(v)
	case "additionalSecretOutputs":
		options.AdditionalSecretOutputs, problem = readPaths(v)
	case "customTimeouts":
		options.Timeouts, problem = readTimeouts(v)
	case "deleteBeforeReplace":
		options.DeleteBeforeReplace, problem = new(v.IsTrue()), requireBool(v)
	}
	return problem
}

func requireBool(v resource.Value) *expr.Failure {
	if v.Kind() != resource.KindBool {
		return expr.Failf("expected true or false")
	}
	return nil
}

func readPaths(v resource.Value) (paths []resource.Path, problem *expr.Failure) {
	if v.Kind() != resource.KindList {
		v = resource.List(v)
	}
	for _, item := range v.Items() {
		switch path, err := resource.ParsePath(cmp.Or(item.Spelling(), item.Text())); {
		case err != nil:
			return nil, expr.Failf("%v", err)
		case len(path) == 0:
			return nil, expr.Failf("expected a property's path, such as tags.Name")
		default:
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func readTimeouts(v resource.Value) (map[resource.Action]time.Duration, *expr.Failure) {
	if !v.HasFields() {
		return nil, expr.Failf("expected a mapping of keys to values")
	}
	actions, timeouts := []string{"create", "update", "delete"}, map[resource.Action]time.Duration{}
	for action, given := range v.Fields() {
		switch limit, err := time.ParseDuration(given.Text()); {
		case !slices.Contains(actions, action):
			return nil, expr.FailUnknown("timeout", action, actions)
		case given.IsNull():
		case err != nil || limit <= 0:
			return nil, expr.Failf("expected a duration, such as 90s or 1h30m")
		default:
			timeouts[resource.Action(action)] = limit
		}
	}
	return timeouts, nil
}
