package secret

import (
	"regexp"
	"strings"
)

// shortOptions are the one-letter options that take a password. They mean other things to other commands.
var shortOptions = []struct {
	option string
	// command matches the line up to the option, and value what follows it.
	command, value *regexp.Regexp
}{
	{"-u", curl, userAndPassword},
	{"--user", curl, userAndPassword},
	{"-p", commandPattern(`mysql(dump|admin|import)?|mariadb(-\w+)?`), regexp.MustCompile(`^` + shellWord)},
	{"-p", commandPattern(`(docker|podman|az|oc|registry) login|mongo(sh|dump|restore)?`), nextShellWord},
	{"-p", regexp.MustCompile(`\bsshpass +$`), regexp.MustCompile(`^ ?` + shellWord)},
	{"-a", commandPattern(`redis-cli`), nextShellWord},
}

// shellWord has one group for each way of quoting.
const shellWord = `(?:'([^'\n]+)'|\\?"([^"\\\n]+)|([^\s"'\\;|&-][^\s"'\\;|&]*))`

var (
	curl            = regexp.MustCompile(`curl `)
	nextShellWord   = regexp.MustCompile(`^ +` + shellWord)
	userAndPassword = regexp.MustCompile(`^ ["']?[\w.@-]+:([^\s"'\\]+)`)
	// pipedAccount matches the line up to chpasswd.
	pipedAccount = regexp.MustCompile(`[ "'][\w.-]+:([^\s"'\\]+)\\?["']? *\| *(?:sudo +)?$`)
)

// commandPattern matches a command and its arguments, which may go on over several lines. A name after an option is no command.
func commandPattern(names string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\n;|&("'/]|\\n|sudo|then|do|exec(?: [\w -]+)?) *(?:` + names + `) (?:[^\n;|]|\\\r?\n)*$`)
}

// behind returns the text up to an offset, as far as the scanner looks.
func (s *scanner) behind(until int) string { return s.text[max(0, until-lookaround):until] }

// shortOption reports whether the word at start is one of shortOptions with its value.
func (s *scanner) shortOption(start int) bool {
	for _, o := range shortOptions {
		if !strings.HasPrefix(s.text[start:], o.option) {
			continue
		}
		from := start + len(o.option)
		if at := o.value.FindStringSubmatchIndex(s.ahead(from)); at != nil && o.command.MatchString(s.behind(start)) {
			s.addPassword(from, at)
			return true
		}
	}
	return false
}

// chpasswd takes the offset of that command, and finds the password that is piped to it.
func (s *scanner) chpasswd(start int) {
	before := s.behind(start)
	s.addPassword(start-len(before), pipedAccount.FindStringSubmatchIndex(before))
}

// addPassword adds the groups of a match in the text from an offset.
func (s *scanner) addPassword(from int, match []int) {
	for i := 2; i < len(match); i += 2 {
		if start, end := from+match[i], from+match[i+1]; match[i] >= 0 {
			s.add(start, end, kindPassword, judge(passwordName, s.text[start:end]))
		}
	}
}

// switchOption matches the start of an option that takes no value, as --disabled-password and --no-password.
var switchOption = regexp.MustCompile(`^--(no|disabled?|ask|prompt|skip|show|use|with|without|generate|random)-`)

// takesValue reports whether an argument is a long option whose value is the next argument.
func takesValue(argument string) bool {
	return strings.HasPrefix(argument, "--") && !strings.ContainsAny(argument, "= ") && !switchOption.MatchString(argument)
}

// nextArgument matches what leads from one item of a JSON, HCL or YAML list to the next, unless that is an option.
var nextArgument = regexp.MustCompile(`^\\*["']?(?:,\s*(\\*["'])|\r?\n *- +(["']?))[^-"']`)

// nextArgumentAt returns where the item after the one that ends at an offset starts, with its quote, or 0.
func (s *scanner) nextArgumentAt(end int) int {
	if at := nextArgument.FindStringSubmatchIndex(s.ahead(end)); at != nil {
		return end + max(at[2], at[4])
	}
	return 0
}
