package yamlruntime

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/analyzer/resource/yamldoc"
	"github.com/codeinfra/codeinfra/engine/program"
)

var (
	// commonOptions apply to data sources too, and managedOptions only to resources.
	commonOptions  = []string{"dependsOn", "parent", "provider", "additionalSecretOutputs"}
	managedOptions = []string{
		"protect", "ignoreChanges", "replaceOnChanges", "deleteBeforeReplace", "retainOnDelete",
		"deletedWith", "aliases", "import", "customTimeouts",
	}
)

func (p *parser) readOptions(d *declaration, node yamldoc.Node, inside referenceScope) {
	fields := node.Fields("option", slices.Concat(commonOptions, managedOptions)...)
	for _, name := range managedOptions {
		if d.Data && fields[name].Exists() {
			fields[name].Failf("a data source cannot have the option %s", name)
		}
	}
	for _, item := range fields["dependsOn"].Items() {
		p.dependency(d, item)
	}
	if provider := fields["provider"]; provider.Exists() {
		if d.Provider = bareName(provider); p.providers[d.Provider] == nil {
			provider.FailUnknown("provider", d.Provider, slices.Collect(maps.Keys(p.providers)))
		}
	}
	d.options, d.importID = fields, p.compileOptional(fields["import"], inside)
	d.Options = declaredOptions{
		Parent:          p.dependency(d, fields["parent"]),
		DeletedWith:     p.dependency(d, fields["deletedWith"]),
		Aliases:         p.readAliases(d, fields["aliases"]),
		InstanceAliases: p.readInstanceAliases(d, fields["aliases"]),
		Options: program.Options{
			Protect:                 readBool(fields["protect"]),
			RetainOnDelete:          readBool(fields["retainOnDelete"]),
			IgnoreChanges:           readPaths(fields["ignoreChanges"]),
			ReplaceOnChanges:        readPaths(fields["replaceOnChanges"]),
			AdditionalSecretOutputs: readPaths(fields["additionalSecretOutputs"]),
			Timeouts:                readTimeouts(fields["customTimeouts"]),
		},
	}
	if given := fields["deleteBeforeReplace"]; given.Exists() {
		d.Options.DeleteBeforeReplace = new(readBool(given))
	}
}

// bareName reads a name that is written x or ${x}.
func bareName(node yamldoc.Node) string {
	text := node.Text()
	if strings.HasPrefix(text, "${") && strings.HasSuffix(text, "}") {
		return strings.TrimSpace(text[2 : len(text)-1])
	}
	return text
}

// dependency reads a resource's name, and records that d depends on it. It returns "" if the node does not exist.
func (p *parser) dependency(d *declaration, node yamldoc.Node) string {
	if !node.Exists() {
		return ""
	}
	name := bareName(node)
	if short, found := strings.CutPrefix(name, "data."); found && p.resources[short] != nil && p.resources[short].Data {
		name = short
	}
	switch end := strings.IndexAny(name, ".["); {
	case p.resources[name] != nil:
		d.uses[name] = true
	case end > 0 && p.resources[name[:end]] != nil:
		node.Failf("expected the name of a whole resource").WithHint("write " + name[:end])
	default:
		node.FailUnknown("resource", name, p.resourceNames())
	}
	return name
}

func readBool(node yamldoc.Node) bool {
	value := node.Value()
	if node.Exists() && value.Kind() != resource.KindBool {
		node.Failf("expected true or false")
	}
	return value.IsTrue()
}

func readPaths(node yamldoc.Node) (paths []resource.Path) {
	for _, item := range node.Items() {
		switch path, err := resource.ParsePath(item.Text()); {
		case err != nil:
			item.Failf("%v", err)
		case len(path) == 0 || strings.Contains(item.Text(), "${"):
			item.Failf("expected a property's path, such as tags.Name")
		default:
			paths = append(paths, path)
		}
	}
	return paths
}

func readTimeouts(node yamldoc.Node) map[resource.Action]time.Duration {
	if !node.Exists() {
		return nil
	}
	timeouts := map[resource.Action]time.Duration{}
	for action, given := range node.Fields("timeout", "create", "update", "delete") {
		if !given.Exists() {
			continue
		}
		limit, err := time.ParseDuration(given.Text())
		if err != nil || limit <= 0 {
			given.Failf("expected a duration, such as 90s or 1h30m")
		}
		timeouts[resource.Action(action)] = limit
	}
	return timeouts
}
