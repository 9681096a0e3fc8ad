package tfcli

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/codeinfra/codeinfra/internal/diag"
)

// stage is a set of the tool's runs that one apply is split into.
type stage uint8

const (
	planning stage = 1 << iota
	showing
	applying
	both = planning | applying
)

// flag describes one of the tool's flags.
type flag struct {
	// stages are the runs that the flag is passed to.
	stages     stage
	takesValue bool
	// anywhere marks a display flag, which the tool also accepts after the plan file.
	anywhere bool
}

// flags are those of apply and destroy in either tool. Each tool refuses the other's.
var flags = map[string]flag{
	// Ephemeral variables are not saved in a plan, and OpenTofu needs some others to open one.
	"var":      {stages: both | showing, takesValue: true},
	"var-file": {stages: both | showing, takesValue: true},

	"destroy":      {stages: planning},
	"exclude":      {stages: planning, takesValue: true},
	"exclude-file": {stages: planning, takesValue: true},
	"invoke":       {stages: planning, takesValue: true},
	"refresh":      {stages: planning},
	"refresh-only": {stages: planning},
	"replace":      {stages: planning, takesValue: true},
	"target":       {stages: planning, takesValue: true},
	"target-file":  {stages: planning, takesValue: true},

	"auto-approve":           {stages: applying},
	"backup":                 {stages: applying, takesValue: true},
	"state-out":              {stages: applying, takesValue: true},
	"suppress-forget-errors": {stages: applying},

	"allow-deferral": {stages: both},
	"input":          {stages: both},
	"json":           {stages: both},
	"lock":           {stages: both},
	"lock-timeout":   {stages: both, takesValue: true},
	"parallelism":    {stages: both, takesValue: true},
	"show-sensitive": {stages: both},
	"state":          {stages: both, takesValue: true},

	"compact-warnings":     {stages: both, anywhere: true},
	"concise":              {stages: both, anywhere: true},
	"consolidate-errors":   {stages: both, anywhere: true},
	"consolidate-warnings": {stages: both, anywhere: true},
	"deprecation":          {stages: both, anywhere: true, takesValue: true},
	"no-color":             {stages: both, anywhere: true},
}

// targeting are the flags that choose which resources a run covers.
var targeting = []string{"target", "target-file", "exclude", "exclude-file"}

// option is one use of a flag.
type option struct {
	name, value string
	// words are as the user wrote them.
	words           []string
	fromEnvironment bool
}

// addArguments adds options and a plan file to the command. Its errors quote no value, since that may be a secret.
func (c *Command) addArguments(words []string, fromEnvironment bool) error {
	for flagsEnded := false; len(words) > 0; {
		switch word := words[0]; {
		case word == "--" && !flagsEnded:
			flagsEnded, words = true, words[1:]
		case flagsEnded || len(word) < 2 || word[0] != '-':
			if c.planFile != "" || word == "" {
				return usageError("%s takes at most one plan file, and no empty argument", c.verb)
			}
			c.planFile, words = word, words[1:]
		default:
			o, err := readOption(words)
			if err != nil {
				return err
			}
			if c.planFile != "" && !flags[o.name].anywhere {
				return usageError("-%s must come before the plan file", o.name)
			}
			o.fromEnvironment = fromEnvironment
			c.options, words = append(c.options, o), words[len(o.words):]
		}
	}
	return nil
}

// readOption reads the flag that words start with.
func readOption(words []string) (option, error) {
	name, value, hasValue := strings.Cut(strings.TrimPrefix(words[0][1:], "-"), "=")
	known, isKnown := flags[name]
	switch {
	case name == "help" || name == "h":
		return option{}, usageError("-%s applies nothing, so there is nothing to gate", name).WithHint("run it without the gate")
	case name == "chdir":
		return option{}, usageError("-chdir=DIR must come right after the tool's name")
	case !isKnown:
		name, _, _ = strings.Cut(name, " ")
		return option{}, diag.Unknown(diag.Config, diag.Position{}, "flag of apply or destroy", name, slices.Sorted(maps.Keys(flags)))
	case known.takesValue && !hasValue:
		if len(words) < 2 {
			return option{}, usageError("-%s needs a value", name)
		}
		return option{name: name, value: words[1], words: words[:2]}, nil
	case !hasValue:
		value = "true"
	}
	if _, err := strconv.ParseBool(value); err != nil && !known.takesValue {
		return option{}, usageError("-%s is either true or false", name)
	}
	return option{name: name, value: value, words: words[:1]}, nil
}

// isOn reports whether the last use of a boolean flag turned it on.
func (c *Command) isOn(name string) (on bool) {
	for _, o := range c.options {
		if o.name == name {
			on, _ = strconv.ParseBool(o.value) // readOption has checked it.
		}
	}
	return on
}

var plainWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)

// ShellJoin quotes words for a POSIX shell, and for TF_CLI_ARGS.
func ShellJoin(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
