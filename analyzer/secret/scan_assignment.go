package secret

import (
	"regexp"
	"strings"

	"github.com/codeinfra/codeinfra/internal/lazy"
)

// separator is what stands between a name and its value.
type separator uint8

const (
	noSeparator separator = iota
	// tight is the "=" of a shell, a query or a connection string, or the space after an option.
	tight
	// spaced is " = " or ": ", which code and prose have too.
	spaced
	// element is the ">" of an XML tag.
	element
)

var (
	// nameField matches the first half of a pair such as {name = "DB_PASSWORD", value = "..."}.
	nameField = regexp.MustCompile(`(?i)\b(?:parameter_?)?(?:name|key)\\*["']?\s*[:=]\s*\\*["']?([\w./-]+)`)
	// codeValue matches a variable's field, an index, a call or a YAML tag.
	codeValue = regexp.MustCompile(`^[A-Za-z_][\w-]*(\.[A-Za-z_*]|[\[(]|::)|^[\[{(]|^![A-Z][a-z]+( |$)`)
	// nextParameter matches the start of another parameter of a query.
	nextParameter = lazy.Regexp(`^&[\w.-]{1,64}=`)
	// blockScalar matches YAML's "|" or ">" and the first line of the value.
	blockScalar = regexp.MustCompile(`^[|>][+-]?\r?\n +([^\s{\[-]\S*)(?:\r?\n|$)`)
	// cmdlet matches a PowerShell command, which is assigned with no brackets around it.
	cmdlet = regexp.MustCompile(`^[A-Z][A-Za-z]+-[A-Z][A-Za-z\d]+$`)
	// computed matches a value that a script makes from a variable, or a pattern that it searches for.
	computed     = regexp.MustCompile(`(^|[ /=])\$[A-Za-z_]|^\.[*+]`)
	awsSecretKey = lazy.Regexp(`^[A-Za-z0-9+/]{40,}$`)
	azureKey     = lazy.Regexp(`^[A-Za-z0-9+/]{86}==$`)
)

// scanAssignment looks for a value that the word from start to end is the name of.
func (s *scanner) scanAssignment(start, end int) {
	from, by := s.separator(start, end)
	if by == noSeparator || s.isProse && s.text[end] != '=' {
		return
	}
	name := s.text[start:end]
	class := classOf(name)
	isPair := strings.EqualFold(name, "value") || name == "ParameterValue"
	switch name {
	case "BY", "by":
		class = classIf(hasSuffixFold(strings.TrimSpace(s.text[:start]), "identified"), passwordName)
	case "sig", "X-Amz-Signature", "sshkey":
		class = classIf(by == tight, keyName)
	}
	if class <= addressName && !isPair {
		return
	}
	v := s.value(start, from, by)
	if isPair {
		name = s.pairedName(start, v.end)
		class = classOf(name)
	}
	if at := blockScalar.FindStringSubmatchIndex(s.ahead(from)); at != nil && by == spaced {
		// It may be a document of its own, so the scan goes on inside it.
		s.add(from+at[2], from+at[3], kindSecret, min(possible, certaintyOf(class, s.text[from+at[2]:from+at[3]])))
		return
	}
	level := s.assignedCertainty(class, v, by)
	// A harmless value may be a command with assignments of its own.
	if level != harmless || v.end-v.start > maxLookaround {
		s.assignedUntil = v.end
	}
	s.add(v.start, v.end, kindOf(class, name, s.text[v.start:v.end]), level)
}

// separator returns where the value starts, if the word from start to end is followed by one.
func (s *scanner) separator(start, end int) (from int, by separator) {
	text, isOption := s.text, takesValue(s.text[start:end])
	if isOption {
		if item := s.nextArgumentAt(end); item > 0 {
			return item, tight
		}
	}
	at := skip(text, end, `\`)
	isQuoted := at < len(text) && isQuote(text[at])
	if at = end; isQuoted {
		at = skip(text, at, `\"']`)
	}
	next := skip(text, at, " \t")
	switch rest := text[next:]; {
	case rest == "" || strings.HasPrefix(rest, "=="):
		return 0, noSeparator
	case strings.HasPrefix(rest, "=>") || strings.HasPrefix(rest, ":="):
		return skip(text, next+2, " \t"), spaced
	case rest[0] == '=' && next == end:
		return next + 1, tight
	case rest[0] == '=' || rest[0] == ':' && (isQuoted || strings.HasPrefix(rest, ": ")):
		return skip(text, next+1, " \t"), spaced
	case rest[0] == '>' && start > 0 && text[start-1] == '<':
		return next + 1, element
	case isQuoted || next == end:
		return 0, noSeparator
	case rest[0] == '\'' || isOption && rest[0] != '-':
		return next, tight // as in SQL's PASSWORD 'x', and --password x
	default:
		return 0, noSeparator
	}
}

// assigned is the byte range of an assigned value, without its quotes.
type assigned struct {
	start, end int
	isQuoted   bool
	// ownsLine means that nothing but indentation comes before the name.
	ownsLine bool
}

// value reads the value at from, of the name that starts at nameStart.
func (s *scanner) value(nameStart, from int, by separator) assigned {
	text := s.text
	before := strings.TrimRight(text[max(0, nameStart-maxLookaround):nameStart], " \t-")
	v := assigned{start: from, end: from, ownsLine: before == "" || strings.HasSuffix(before, "\n")}
	if quote := skip(text, from, `\`); quote < len(text) && isQuote(text[quote]) {
		v.start, v.isQuoted = quote+1, true
		v.end = closingQuote(text, v.start, text[from:v.start])
		return v
	}
	stops := " \t\r\n;\"'"
	switch {
	case by == element:
		stops = "<\r\n"
	case by == spaced && s.isSource:
		v.end = expressionEnd(text, from, v.ownsLine)
		return v
	case by == spaced && v.ownsLine:
		stops = "\r\n"
	case strings.HasSuffix(before, ";") && !strings.HasSuffix(text[:nameStart], " "):
		stops = ";\r\n\"" // A connection string's values may have spaces.
	}
	for v.end < len(text) && strings.IndexByte(stops, text[v.end]) < 0 && !endsBareValue(text[v.end:]) {
		if v.end++; strings.HasPrefix(text[v.end-1:], "${") {
			v.end = templateEnd(text, v.end+1)
		}
	}
	if by == spaced && !substitution.MatchString(text[from:v.end]) {
		v.end = from + len(strings.TrimRight(text[from:v.end], ",}]) "))
	} else if value := text[from:v.end]; strings.HasSuffix(value, ")") && strings.Contains(before, "(") && !strings.Contains(value, "(") {
		v.end--
	}
	return v
}

func endsBareValue(rest string) bool {
	return rest[0] == '\\' && len(rest) > 1 && (rest[1] == 'n' || rest[1] == '"') || rest[0] == '&' && nextParameter().MatchString(rest)
}

// assignedCertainty is certaintyOf for a value in free text, which may also be code or prose.
func (s *scanner) assignedCertainty(class nameClass, v assigned, by separator) certainty {
	value := s.text[v.start:v.end]
	isCode := !v.isQuoted && codeValue.MatchString(value)
	switch {
	case class <= addressName:
		return harmless
	case s.isSource && (isCode || strings.Contains(value, "${")) && strings.ContainsAny(value, `"'`):
		return possible // The literal is wrapped, as in base64encode("...").
	case isCode && (by == spaced || strings.Contains(value, "(")), strings.HasPrefix(value, " "),
		value == "|", value == "|-", value == ">", value == ">-":
		return harmless
	}
	level := certaintyOf(class, value)
	isBareWord := !v.isQuoted && by == spaced && (isPlainName(value) || strings.Contains(value, " "))
	switch {
	case isBareWord && !v.ownsLine && !s.isSource:
		return harmless // It is prose, as in "rotate the token: see the manual".
	case !v.isQuoted && by == spaced && cmdlet.MatchString(value) && !v.ownsLine:
		return harmless
	case isBareWord, strings.Contains(value, "${"), computed.MatchString(value), len(value) < minSubstringLength:
		return min(level, possible)
	default:
		return level
	}
}

// pairedName returns the name that goes with a field called "value": the nearest one before it in the same object, or else the next.
func (s *scanner) pairedName(start, end int) string {
	before := s.text[max(s.lastPair, start-maxLookaround):start]
	s.lastPair = start
	if all := nameField.FindAllStringSubmatch(before[strings.LastIndexAny(before, "{}")+1:], -1); len(all) > 0 {
		return all[len(all)-1][1]
	}
	after, _, _ := strings.Cut(s.ahead(end), "}")
	after, _, _ = strings.Cut(after, s.text[start:start+len("value")])
	if found := nameField.FindStringSubmatch(after); found != nil {
		return found[1]
	}
	return ""
}

// kindOf names the kind of an assigned credential, for KindsIn.
func kindOf(class nameClass, name, value string) string {
	switch {
	case class == passwordName:
		return kindPassword
	case hasSuffixFold(strings.ReplaceAll(name, "_", ""), "secretaccesskey") && awsSecretKey().MatchString(value):
		return "an AWS secret key"
	case name == "AccountKey" && azureKey().MatchString(value):
		return "an Azure storage key"
	default:
		return kindSecret
	}
}

// closingQuote returns the end of a string's content, or of its line if it is not closed. The quote may be an escaped one.
func closingQuote(text string, from int, quote string) int {
	for i := from; i < len(text); i++ {
		switch rest := text[i:]; {
		case quote == "'" && strings.HasPrefix(rest, "''"):
			i++
		case strings.HasPrefix(rest, quote) || rest[0] == '\n':
			return i
		case rest[0] == '\\' && quote != "'":
			i++
		case strings.HasPrefix(rest, "${"):
			i = templateEnd(text, i+2) - 1
		}
	}
	return len(text)
}

// templateEnd returns the offset after the brace that closes a "${", or from if there is none nearby.
func templateEnd(text string, from int) int {
	for i, depth := from, 1; i < min(len(text), from+maxLookaround) && text[i] != '\n'; i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return from
}

// expressionEnd returns the end of an HCL expression or a plain YAML scalar. One that shares its line ends at a comma.
func expressionEnd(text string, from int, ownsLine bool) int {
	depth, i := 0, from
	for ; i < len(text) && text[i] != '\n' && !strings.HasPrefix(text[i:], " #"); i++ {
		switch b := text[i]; {
		case b == '"':
			i = min(closingQuote(text, i+1, `"`), len(text)-1)
		case b == '(' || b == '[' || b == '{':
			depth++
		case depth > 0 && (b == ')' || b == ']' || b == '}'):
			depth--
		case depth == 0 && !ownsLine && (b == ',' || b == ']' || b == '}'):
			return from + len(strings.TrimRight(text[from:i], " "))
		}
	}
	return from + len(strings.TrimRight(text[from:i], " \r"))
}

// skip returns the first offset, at or after from, whose byte is not among bytes.
func skip(text string, from int, bytes string) int {
	for from < len(text) && strings.IndexByte(bytes, text[from]) >= 0 {
		from++
	}
	return from
}

func isQuote(b byte) bool { return b == '"' || b == '\'' }
