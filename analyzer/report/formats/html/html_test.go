package html

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/reporttest"
)

// element returns the content of the first element with this opening tag.
func element(t *testing.T, page, opening, closing string) string {
	t.Helper()
	_, rest, opened := strings.Cut(page, opening)
	content, _, closed := strings.Cut(rest, closing)
	if !opened || !closed {
		t.Fatalf("the page has no %s", opening)
	}
	return content
}

func TestTheVerdictNeedsNoScript(t *testing.T) {
	undecided := reporttest.Allowed()
	undecided.Findings = reporttest.Blocked().Findings[3:4]
	for sentence, r := range map[string]*report.Report{
		"<h1>Allowed</h1>\n      <p>No finding blocks.":                           reporttest.Allowed(),
		"<h1>Allowed</h1>\n      <p>Nothing blocks yet, with 1 mandatory verdict": undecided,
		"<h1>Blocked</h1>\n      <p>1 finding must be resolved or waived.":        reporttest.Blocked(),
		"<h1>Error</h1>\n      <p>Nothing was checked. This is not a pass.":       reporttest.Failed(),
	} {
		reporttest.ExpectInOrder(t, element(t, reporttest.Written(t, Format{}.Write, r), "<main>", "</main>"), sentence)
	}
}

func TestTheSecurityPolicyAllowsTheStyleAndScriptAsWritten(t *testing.T) {
	page := reporttest.Written(t, Format{}.Write, reporttest.Blocked())
	policy := element(t, page, `"Content-Security-Policy" content="`, `"`)
	reporttest.ExpectInOrder(t, strings.NewReplacer("&#39;", "'", "&#43;", "+").Replace(policy), "default-src 'none'",
		"style-src "+hashSource(element(t, page, "<style>", "</style>")),
		"script-src "+hashSource(element(t, page, `<script type="module">`, "</script>")))
}

func TestEachFileOfTheStyleAndScriptIsInThePage(t *testing.T) {
	for folder, listed := range map[string][]string{"style": styleFiles, "script": scriptFiles} {
		entries, err := pageFiles.ReadDir(folder)
		var embedded []string
		for _, entry := range entries {
			embedded = append(embedded, entry.Name())
		}
		if err != nil || !slices.Equal(slices.Sorted(slices.Values(listed)), embedded) {
			t.Errorf("%s has %v, and %v are listed (%v)", folder, embedded, listed, err)
		}
	}
}

func TestTheUsersTextStaysData(t *testing.T) {
	const hostile = "</script><img src=x>"
	r := reporttest.Blocked()
	r.Findings[1].Message, r.Notices = hostile, []report.Notice{{Message: hostile}}
	page := reporttest.Written(t, Format{}.Write, r)
	if strings.Contains(page, "<img") {
		t.Error("the text became markup")
	}
	var data pageData
	if err := json.Unmarshal([]byte(element(t, page, `type="application/json">`, "</script>")), &data); err != nil {
		t.Fatal(err)
	}
	first := data.Findings[0]
	if len(data.Findings) != 5 || first.Message != hostile || !slices.Equal(first.Line, []string{"encrypted = ", "false", ""}) {
		t.Errorf("got %+v", data.Findings)
	}
}
