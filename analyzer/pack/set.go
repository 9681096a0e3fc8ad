package pack

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/internal/diag"
	"github.com/codeinfra/codeinfra/internal/textfile"
	"github.com/codeinfra/codeinfra/internal/yamldoc"
)

// SetName is the policy set that is used from the working folder.
const SetName = "policyset.yaml"

// Choice is one pack with a user's settings for it.
type Choice struct {
	// Reference is what Load takes.
	Reference string
	Settings  pipeline.Settings
	// Environment names the variables that the pack may see, if it is a process.
	Environment []string
	// PulumiConfig is the file of a Pulumi pack's settings; see ReadPulumiConfig.
	PulumiConfig string
	// File and Line say where the pack is chosen, if in a file.
	File string
	Line int
}

// Set is a policy set: the packs to run, in order.
type Set struct {
	Packs []Choice
	// Undecided is the setting for packs and policies that have none.
	Undecided pipeline.OnUndecided
}

// ReadSet reads a policy set file.
func ReadSet(file string) (*Set, error) {
	text, err := textfile.ReadFile(file)
	if err != nil {
		return nil, err
	}
	document := yamldoc.Parse(text, diag.Position{File: file}, diag.Config)
	fields := document.Root().Fields("key", formatKey, "undecided", "packs")
	checkFormat(fields[formatKey])
	set := &Set{Undecided: onUndecided(fields["undecided"])}
	for _, item := range fields["packs"].Items() {
		choice := readChoice(item)
		if strings.HasPrefix(choice.Reference, conftestPrefix) {
			choice.Reference = conftestFrom(filepath.Dir(file), choice.Reference)
		} else if !strings.HasPrefix(choice.Reference, builtinPrefix) && !filepath.IsAbs(choice.Reference) {
			choice.Reference = filepath.Join(filepath.Dir(file), strings.ReplaceAll(choice.Reference, `\`, "/"))
		}
		choice.Settings.Undecided = cmp.Or(choice.Settings.Undecided, set.Undecided)
		set.Packs = append(set.Packs, choice)
	}
	if len(set.Packs) == 0 && document.Err() == nil {
		fields["packs"].Failf("the policy set names no packs, so nothing would be checked").WithHint("list them under `packs`")
	}
	return set, document.Err()
}

func onUndecided(node yamldoc.Node) pipeline.OnUndecided {
	return yamldoc.OneOf(node, "value for undecided", []pipeline.OnUndecided{pipeline.Warn, pipeline.Block})
}

func readChoice(item yamldoc.Node) Choice {
	choice := Choice{File: item.Position().File, Line: item.Position().Line}
	source := item
	if item.IsMapping() {
		fields := item.Fields("key", "source", "policies", "env")
		choice.Environment = readEnvironment(fields["env"])
		source, choice.Settings = fields["source"], readSettings(fields["policies"])
	}
	if choice.Reference = source.Text(); choice.Reference == "" {
		item.Failf("the pack has no source")
	}
	return choice
}

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func readEnvironment(list yamldoc.Node) []string {
	var names []string
	for _, item := range list.Items() {
		if !variableName.MatchString(item.Text()) {
			item.Failf("env takes the names of variables, with no values or patterns")
		}
		names = append(names, item.Text())
	}
	return names
}

func readSettings(policies yamldoc.Node) pipeline.Settings {
	settings := pipeline.Settings{Policies: map[string]pipeline.PolicySettings{}}
	for _, entry := range policies.Entries() {
		chosen := pipeline.PolicySettings{File: entry.Key.Position().File, Line: entry.Key.Position().Line}
		level := entry.Value
		if entry.Value.IsMapping() {
			fields := entry.Value.Fields("key", "level", "undecided", "config")
			level, chosen.Undecided = fields["level"], onUndecided(fields["undecided"])
			chosen.Config, chosen.ConfigLines = fields["config"].Value(), fields["config"].Lines()
		}
		chosen.Level = yamldoc.OneOf(level, "level", analyzer.Levels())
		switch {
		case !entry.Value.Exists():
			entry.Key.Failf("%s has no level and no settings", entry.Name)
		case entry.Name != "all":
			settings.Policies[entry.Name] = chosen
		case !chosen.Config.IsNull():
			entry.Key.Failf("all cannot have a config").WithHint("give it to each policy by name")
		default:
			settings.Level, settings.Undecided = chosen.Level, chosen.Undecided
		}
	}
	return settings
}
