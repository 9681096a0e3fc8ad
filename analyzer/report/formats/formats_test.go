package formats

import (
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/reporttest"
	"github.com/codeinfra/codeinfra/analyzer/report/testreport"
)

// The tests in this file apply the contract of Format to every format in the table.

func eachFormat(t *testing.T, test func(*testing.T, Format)) {
	for name, format := range table(Display{}) {
		t.Run(string(name), func(t *testing.T) { test(t, format) })
	}
}

func samples() map[string]*report.Report {
	large := reporttest.Blocked()
	large.Findings = slices.Repeat(large.Findings, 40)
	first, second := reporttest.Blocked(), reporttest.Failed()
	first.StackName, second.StackName = "first", "second"
	return map[string]*report.Report{
		"allowed": reporttest.Allowed(), "blocked": reporttest.Blocked(), "failed": reporttest.Failed(),
		"large": large, "stacks": report.Join([]*report.Report{first, second}),
	}
}

func isRecognized(t *testing.T, text string) bool {
	t.Helper()
	recognized, err := Recognize(strings.NewReader(text), int64(len(text)))
	if err != nil {
		t.Fatal(err)
	}
	return recognized
}

func TestAFormatRecognizesWhatItWrites(t *testing.T) {
	eachFormat(t, func(t *testing.T, format Format) {
		for name, r := range samples() {
			text := []byte(reporttest.Written(t, format.Write, r))
			start, end := text[:min(len(text), sampleBytes)], text[max(0, len(text)-sampleBytes):]
			if !format.Recognize(start, end) || !isRecognized(t, string(text)) {
				t.Errorf("the %s report is not recognized", name)
			}
		}
	})
}

func TestOtherFilesAreNotRecognized(t *testing.T) {
	for _, text := range []string{
		"resource \"t\" \"n\" {}\n", `{"version": 4, "lineage": "x"}`, `{"format_version": "1.2"}`, `["a"]`, "name,size\na,1\n",
		"# Ours\n\nALLOWED: 0 fail, 0 undecided\n\nMore.\n", "ERROR: it broke\n", "<!DOCTYPE html><title>Ours</title>",
		`<?xml version="1.0"?><testsuites><testsuite name="ours"/></testsuites>`, `{"runs": [{"tool": {"driver": {"name": "other"}}}]}`,
	} {
		if isRecognized(t, text) {
			t.Errorf("--output would overwrite %q", text)
		}
	}
}

func TestWritingIsRepeatableAndChangesNothing(t *testing.T) {
	eachFormat(t, func(t *testing.T, format Format) {
		reports := samples()
		for name, r := range reports {
			if first := reporttest.Written(t, format.Write, r); first != reporttest.Written(t, format.Write, r) {
				t.Errorf("the %s report differs the second time", name)
			}
		}
		if !reflect.DeepEqual(reports, samples()) {
			t.Error("a report was changed")
		}
	})
}

func TestARunThatIsNotAllowedDoesNotLookAllowed(t *testing.T) {
	eachFormat(t, func(t *testing.T, format Format) {
		allowed := reporttest.Written(t, format.Write, reporttest.Allowed())
		for _, result := range []report.Result{report.Blocked, report.Errored} {
			unexplained := reporttest.Allowed()
			unexplained.Result = result
			if reporttest.Written(t, format.Write, unexplained) == allowed {
				t.Errorf("the result %q is lost when no finding explains it", result)
			}
		}
		reporttest.ExpectInOrder(t, reporttest.Written(t, format.Write, reporttest.Failed()), "the plan is unreadable")
	})
}

func TestTheUsersTextCannotControlATerminalOrALog(t *testing.T) {
	const hostile = "\x1b[2J\r\u009b\u202e##[error]\n::stop-commands::x"
	r := reporttest.Many()
	for i := range r.Findings {
		r.Findings[i].Address, r.Findings[i].Message, r.Findings[i].Path = hostile, hostile, hostile
	}
	r.Notices, r.Errors = []report.Notice{{Message: hostile}}, []report.Error{{Message: hostile, File: hostile}}
	dangerous := regexp.MustCompile("(?m)[\x1b\r\u009b\u202e]|##\\[|^\\s*::stop")
	eachFormat(t, func(t *testing.T, format Format) {
		if found := dangerous.FindString(reporttest.Written(t, format.Write, r)); found != "" {
			t.Errorf("the output has %q", found)
		}
	})
}

var errFull = errors.New("the disk is full")

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFailedWriteIsAnError(t *testing.T) {
	for _, name := range Names() {
		if err := Write(fullDisk{}, name, reporttest.Allowed(), false); !errors.Is(err, errFull) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if Write(io.Discard, "no such format", reporttest.Allowed(), false) == nil {
		t.Error("an unknown format is no error")
	}
}

func TestTestResultsAreRecognized(t *testing.T) {
	for _, name := range TestNames() {
		for _, r := range []*testreport.Report{
			{Pack: "acme", Tests: []testreport.Test{{Name: "a", Passed: true}}},
			{Pack: "acme", Tests: []testreport.Test{{Name: "a", Failure: []string{"expected fail"}}}},
			{Errors: []report.Error{{Message: "no such pack", Line: 1, Source: "name: x"}}},
		} {
			var out strings.Builder
			if err := WriteTests(&out, name, r, false); err != nil || !isRecognized(t, out.String()) {
				t.Errorf("%s: %v, or this is not recognized:\n%s", name, err, &out)
			}
		}
	}
}
