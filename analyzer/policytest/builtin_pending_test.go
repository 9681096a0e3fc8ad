package policytest

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// partlyPending returns a copy of v for each of its scalars, in which that is pending: wholly, and for a string also in
// its second half. It goes on into the JSON that a string holds.
func partlyPending(v resource.Value) (copies []resource.Value) {
	for s, child := range v.Children() {
		for _, changed := range partlyPending(child) {
			whole, _ := resource.Path{s}.Set(v, changed) // The child exists.
			copies = append(copies, whole)
		}
	}
	if v.Len() > 0 || v.IsEmpty() || v.IsSecret() || v.IsUnknown() {
		return copies
	}
	if document, err := resource.ParseJSON([]byte(v.Text())); err == nil && document.Len() > 0 {
		for _, changed := range partlyPending(document) {
			copies = append(copies, resource.Unknown(resource.Pending{Pattern: `(?s:.*)`, Document: changed}))
		}
	} else if text := []rune(v.Text()); v.Kind() == resource.KindString {
		copies = append(copies, resource.Unknown(resource.Pending{Pattern: regexp.QuoteMeta(string(text[:len(text)/2])) + `(?s:.*)`}))
	}
	return append(copies, resource.Unknown(resource.Pending{}))
}

// TestBuiltinVerdictsHoldWithAValuePending takes each case of the built-in policies as the filling of a plan
// in which one of its values is pending. The verdict on that plan is the case's, or undecided.
func TestBuiltinVerdictsHoldWithAValuePending(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every case of the built-in packs many times")
	}
	seen := map[pipeline.Status]int{}
	for r, s := range builtinSuites(t) {
		for _, c := range s.cases {
			if !canHavePendingValues(c) {
				continue
			}
			prepared, err := r.prepare(t.Context(), c)
			if err != nil {
				t.Fatal(err)
			}
			// The source does not spell a pending value out, so a policy on what it spells rightly passes one.
			mayPass := c.expect == pipeline.Fail && asksWhatTheSourceSpells(t, prepared.pack, cmp.Or(c.policy, c.policyOfFile))
			known := c.subject
			for _, planned := range partlyPending(known.Properties()) {
				c.subject = known.WithPlanned(planned)
				result, err := prepared.pipeline.Check(t.Context(), c.inlinePlan(prepared.pack.Policies[0].SeesWholeStack()))
				if err != nil {
					t.Fatal(err)
				}
				got := append(result.Verdicts, pipeline.Verdict{Status: pipeline.Pass})[0].Status
				if seen[got]++; got != c.expect && got != pipeline.Undecided && (got != pipeline.Pass || !mayPass) {
					t.Errorf("%s, %s: %s on %s, but %s once known", c.at, c.name, got, withDocuments(planned), c.expect)
				}
			}
		}
	}
	if t.Log(seen); min(seen[pipeline.Pass], seen[pipeline.Fail], seen[pipeline.Undecided]) < 300 {
		t.Errorf("too few verdicts of some kind: %v", seen)
	}
}

// canHavePendingValues reports whether a case has a decided verdict on values that a plan could leave pending. An id by which
// others point at the subject cannot be pending, and neither can what was read back.
func canHavePendingValues(c *testCase) bool {
	if c.expect != pipeline.Pass && c.expect != pipeline.Fail || c.subject == nil || len(c.others) > 0 {
		return false
	}
	config, _ := c.subject.Config.(configuration)
	return len(config.readBack) == 0 && c.subject.Action != resource.NoOp && !c.subject.Action.Removes()
}

func asksWhatTheSourceSpells(t *testing.T, pack *pipeline.Pack, name string) bool {
	t.Helper()
	at := slices.IndexFunc(pack.Policies, func(policy *pipeline.Policy) bool { return policy.Name == name })
	text, err := os.ReadFile(pack.Policies[at].File)
	if err != nil {
		t.Fatal(err)
	}
	return bytes.Contains(text, []byte("codeinfra.is_literal(")) || bytes.Contains(text, []byte("codeinfra.known_text("))
}

func withDocuments(v resource.Value) string {
	text := v.String()
	v.Any(func(part resource.Value) bool {
		if pending := part.Pending(); pending.IsString() {
			text += fmt.Sprintf(" (%s %s)", pending.Pattern, pending.Document)
		}
		return false
	})
	return text
}
