package secret

import (
	"regexp"
	"strings"

	"github.com/codeinfra/codeinfra/internal/lazy"
)

// span is the byte range of a credential in a text.
type span struct {
	start, end int
	kind       string
	certainty  certainty
}

// The kinds of credential that have no shape of their own.
const (
	kindPassword = "a password"
	kindSecret   = "a secret"
)

// tokenShapes are the tokens whose issuers give them a recognisable form. marker is a substring of every match, which
// is cheaper to look for than the pattern.
var tokenShapes = []struct {
	marker, kind string
	pattern      func() *regexp.Regexp
}{
	{"gh", "a GitHub token", lazy.Regexp(`\bgh[oprsu]_[A-Za-z0-9]{36,}`)},
	{"github_pat_", "a GitHub token", lazy.Regexp(`\bgithub_pat_\w{82,}`)},
	{"glpat-", "a GitLab token", lazy.Regexp(`\bglpat-[\w.-]{20,}`)},
	{"GOCSPX-", "a Google OAuth client secret", lazy.Regexp(`\bGOCSPX-[\w-]{28,}`)},
	{"xox", "a Slack token", lazy.Regexp(`\bxox[abpr]-\d+-[\w-]{20,}`)},
	{"k_live_", "a Stripe key", lazy.Regexp(`\b[rs]k_live_[A-Za-z0-9]{24,}`)},
	{".atlasv1.", "a Terraform Cloud token", lazy.Regexp(`\w*\.atlasv1\.[\w-]{60,}`)},
	{"hvs.", "a Vault token", lazy.Regexp(`\bhvs\.[\w-]{24,}`)},
	{"IA", "an AWS access key", lazy.Regexp(`\b(AKIA|ASIA)[A-Z2-7]{16}\b`)},
	{"npm_", "an npm token", lazy.Regexp(`\bnpm_[A-Za-z0-9]{36,}`)},
	{".eyJ", kindSecret, lazy.Regexp(`\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}`)},
}

// minTokenLength is the length of the shortest of tokenShapes.
const minTokenLength = 20

var (
	keyHeader = regexp.MustCompile(`^-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----`)
	// keyBody matches what follows the header of a real key, as opposed to a mention of the header.
	keyBody = regexp.MustCompile(`^["']?\s*$|Proc-Type:|Version:|[A-Za-z0-9+/]{40}|^(\s|\\[nr])+[\w+/=-]+(\s|\\[nr])+-----END`)
	// userInfo matches what follows a URL's scheme. A password may have an "@" that nobody has escaped.
	userInfo    = regexp.MustCompile(`^://([^\s/:@"'\\]*)(?::([^\s/"\\]+))?@`)
	tokenAsUser = regexp.MustCompile(`^(gh[a-z]_|github_pat_|glpat-)|^[0-9a-f]{32,}$`)
	webhookPath = regexp.MustCompile(`^://(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/([\w/-]{20,})`)
	// headerValue matches what follows "Bearer" or "Basic".
	headerValue = regexp.MustCompile(`^ ([\w.~+/-]{8,}=*)`)
)

// maxLookaround bounds how far from a word the scanner searches, which keeps its time linear.
const maxLookaround = 512

// scanner finds the credentials in free text, in one pass over its words.
type scanner struct {
	text string
	// isSource means that the text is a line of HCL or YAML, whose literals may be wrapped in calls.
	isSource bool
	// isProse means that only NAME=VALUE is an assignment.
	isProse bool
	found   []span
	// assignedUntil is the end of the last value that was read, and keyUntil that of the last private key.
	assignedUntil, keyUntil int
	// lastPair is where the last field called "value" starts.
	lastPair int
	// passwordOption is that of the last command that has one, whose name ends at commandAt.
	passwordOption *regexp.Regexp
	commandAt      int
}

func scan(text string) []span { return (&scanner{text: text}).run() }

// wordBytes marks the bytes that a word consists of.
var wordBytes = func() (table [256]bool) {
	for b := range 128 {
		table[b] = isLetter(byte(b)) || isDigit(byte(b)) || b == '_' || b == '-' || b == '.'
	}
	return table
}()

func (s *scanner) run() []span {
	text := s.text
	for i := 0; i < len(text); {
		start := i
		for i < len(text) && wordBytes[text[i]] {
			i++
		}
		if i > start {
			s.scanWord(start, i)
		} else if i++; text[start] == '\\' && i < len(text) && (text[i] == 'n' || text[i] == 't') {
			i++
		}
	}
	return s.found
}

func (s *scanner) add(start, end int, kind string, c certainty) {
	if c == certain && isExample(s.text[start:end]) {
		c = possible
	}
	if c != harmless && start < end {
		s.found = append(s.found, span{start, end, kind, c})
	}
}

// ahead returns the text from an offset, as far as the scanner looks.
func (s *scanner) ahead(from int) string { return s.text[from:min(len(s.text), from+maxLookaround)] }

// scanWord looks for the credentials that the word from start to end is, or introduces.
func (s *scanner) scanWord(start, end int) {
	word := s.text[start:end]
	if len(word) >= minTokenLength {
		s.scanTokens(start, word)
	}
	if s.scanCommand(start, end) || end == len(s.text) {
		return
	}
	switch {
	case strings.HasPrefix(s.text[end:], "://"):
		s.scanURL(end)
	case strings.HasSuffix(word, "-----BEGIN"):
		s.scanPrivateKey(end - len("-----BEGIN"))
	case word == "Bearer" || word == "Basic":
		if at := headerValue.FindStringSubmatchIndex(s.ahead(end)); at != nil && !isPlainName(s.text[end+at[2]+1:end+at[3]]) {
			s.add(end+at[2], end+at[3], kindSecret, certaintyOf(keyName, s.text[end+at[2]:end+at[3]]))
		}
	case start >= s.assignedUntil:
		s.scanAssignment(start, end)
	}
}

func (s *scanner) scanTokens(start int, word string) {
	for _, shape := range tokenShapes {
		if strings.Contains(word, shape.marker) {
			for _, at := range shape.pattern().FindAllStringIndex(word, -1) {
				s.add(start+at[0], start+at[1], shape.kind, certain)
			}
		}
	}
}

// scanURL looks for credentials in a URL, whose "://" is at the offset from.
func (s *scanner) scanURL(from int) {
	rest := s.ahead(from)
	if at := webhookPath.FindStringSubmatchIndex(rest); at != nil {
		s.add(from+at[2], from+at[3], kindSecret, possible)
	}
	if !strings.Contains(rest, "@") {
		return
	}
	at := userInfo.FindStringSubmatchIndex(rest)
	if at == nil {
		return
	}
	if tokenAsUser.MatchString(rest[at[2]:at[3]]) {
		s.add(from+at[2], from+at[3], kindSecret, certain)
	}
	if at[4] >= 0 && !substitution.MatchString(rest[at[4]:at[5]]) {
		// In this place, even a word such as "secret" is the password.
		s.add(from+at[4], from+at[5], kindPassword, certain)
	}
}

// scanPrivateKey adds the body of a PEM private key whose header may begin at start.
func (s *scanner) scanPrivateKey(start int) {
	header := keyHeader.FindString(s.ahead(start))
	body := start + len(header)
	if header == "" || start < s.keyUntil || !keyBody.MatchString(s.ahead(body)) {
		return
	}
	s.keyUntil = len(s.text)
	if length := strings.Index(s.text[body:], "-----END"); length >= 0 {
		s.keyUntil = body + length
	}
	s.found = append(s.found, span{body, s.keyUntil, "a private key", certain})
}
