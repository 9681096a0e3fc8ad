package gating

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/engine/gate/terragrunt"
	"github.com/codeinfra/codeinfra/engine/gate/tfcli"
)

func TestTheResultOfSeveralUnits(t *testing.T) {
	dir := terragrunt.Physical(t.TempDir())
	for _, c := range []struct {
		// applies has FOLDER=RESULT for each, with "?" after one that is retryable. units has NAME=RESULT for Terragrunt's report.
		applies, units string
		status         int
		want           report.Result
	}{
		{"a=allowed,b=allowed", "a=succeeded,b=succeeded,c=excluded", 0, report.Allowed},
		{"a=error?,a=allowed", "a=succeeded", 0, report.Allowed},
		{"a=error,a=allowed", "a=succeeded", 0, report.Errored},
		{"a=blocked,a=allowed", "a=succeeded", 0, report.Blocked},
		{"a=blocked?,b=allowed", "a=succeeded,b=succeeded", 0, report.Blocked},
		{"a=blocked", "a=failed,b=early exit", 1, report.Blocked},
		{"a=blocked", "a=failed,b=failed", 1, report.Errored},
		{"a=blocked,b=allowed", "a=failed,b=failed", 1, report.Errored},
		{"a=allowed", "a=succeeded,b=succeeded", 0, report.Errored},
		{"x/a=allowed", "a=succeeded,x/a=succeeded", 0, report.Errored},
		{"a=allowed", "a=succeeded", 1, report.Errored},
		{"a=allowed", "", 0, report.Errored},
		{"", "a=excluded", 0, report.Errored},
	} {
		run := &terragruntRun{
			program: "terragrunt", command: &terragrunt.Command{WorkingDir: dir}, settings: settings{Dir: dir},
			outcome: &terragrunt.Outcome{Exit: tfcli.Exit{Status: c.status}},
		}
		isComma := func(r rune) bool { return r == ',' }
		for text := range strings.FieldsFuncSeq(c.applies, isComma) {
			text, retryable := strings.CutSuffix(text, "?")
			folder, result, _ := strings.Cut(text, "=")
			run.applies = append(run.applies,
				&unitApply{started{Folder: filepath.Join(dir, folder)}, &report.Report{Result: report.Result(result)}, retryable})
		}
		for text := range strings.FieldsFuncSeq(c.units, isComma) {
			name, result, _ := strings.Cut(text, "=")
			run.outcome.Units = append(run.outcome.Units, terragrunt.Unit{Name: name, Result: result})
		}
		if c.units == "" {
			run.outcome.UnitsErr = errors.New("no report")
		}
		if got := run.report(); got.Result != c.want {
			t.Errorf("%+v: got %s, with %v", c, got.Result, got.Errors)
		}
	}
}
