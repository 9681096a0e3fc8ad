package report

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
)

// volumeReport has one policy for EC2.3, which passed once and has a finding of each status on one address.
func volumeReport(stack string, level analyzer.Level, statuses ...pipeline.Status) *Report {
	pack := &pipeline.Pack{Info: analyzer.Info{Name: "k"}}
	policy := &pipeline.Policy{Pack: pack}
	policy.Name, policy.Level, policy.Controls = "p", level, map[string][]string{"aws-fsbp": {"EC2.3"}}
	pack.Policies = []*pipeline.Policy{policy}
	r := &Report{Version: schemaVersion, Result: Blocked, Input: &Input{}, StackName: stack}
	for _, status := range statuses {
		r.Findings = append(r.Findings, Finding{Pack: "k", Policy: "p", Address: "a", Status: status, Severity: analyzer.Severities()[0]})
	}
	r.listControls(Frameworks{Requested: []string{"aws-fsbp"}}, []*pipeline.Pack{pack}, map[*pipeline.Policy]int{policy: 1})
	r.assessControls()
	return r
}

func volumeControl(r *Report) Control {
	controls := r.Compliance[0].Controls
	return controls[slices.IndexFunc(controls, func(c Control) bool { return c.ID == "EC2.3" })]
}

func TestTheWorstFindingDecidesAControl(t *testing.T) {
	rising := []pipeline.Status{pipeline.Remediated, pipeline.Waived, pipeline.Undecided, pipeline.Fail, pipeline.Error}
	for i, want := range []ControlStatus{ControlPassed, ControlWaived, ControlUndecided, ControlFailed, ControlError} {
		r := volumeReport("", analyzer.Advisory, rising[:i+1]...)
		if got := volumeControl(r); got.Status != want || !slices.Equal(got.Resources, []ControlResource{{"", "a", rising[i]}}) {
			t.Errorf("want %s, got %+v", want, got)
		}
		if f := r.Compliance[0]; f.Counts.Of(want) != 1 || f.Counts.NotCovered != f.Total-1 || f.Incomplete {
			t.Errorf("%+v", f.Counts)
		}
	}
	if r := volumeReport("", analyzer.Disabled); volumeControl(r).Status != ControlNotCovered || len(r.Compliance) != 1 {
		t.Errorf("a disabled policy covers %+v", volumeControl(r))
	}
}

func TestJoinedControls(t *testing.T) {
	unread := OfError(time.Time{}, errors.New("no such file"))
	unread.StackName = "unread"
	r := Join([]*Report{unread, volumeReport("x", analyzer.Advisory, pipeline.Waived), volumeReport("y", analyzer.Advisory, pipeline.Fail)})
	want := []ControlResource{{"y", "a", pipeline.Fail}, {"x", "a", pipeline.Waived}}
	got := volumeControl(r)
	if got.Status != ControlFailed || got.Passes != 2 || !slices.Equal(got.Resources, want) || !r.Compliance[0].Incomplete {
		t.Errorf("%+v", got)
	}
}
