package report

import (
	"time"

	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// schemaVersion is the version of the JSON form, which schemas/report.v1.schema.json describes. Within a version, fields are only
// added.
const schemaVersion = 1

// Result says whether the change may go ahead.
type Result string

// The results. Errored wins over Blocked, since the findings of a run that met an error may be incomplete.
const (
	Allowed Result = "allowed"
	Blocked Result = "blocked"
	Errored Result = "error"
)

// Report is the outcome of a run.
type Report struct {
	Version   int       `json:"version"`
	Result    Result    `json:"result"`
	Timestamp time.Time `json:"timestamp"`
	Summary   Summary   `json:"summary"`
	// Errors kept the run from finishing. A policy that crashed is not here: it is a finding with the status "error".
	Errors   []Error   `json:"errors"`
	Findings []Finding `json:"findings"`
	Notices  []Notice  `json:"notices"`
	// Fixed lists what Summary.Fixed counts.
	Fixed []Fixed `json:"fixed,omitempty"`
	// Input is nil if the run ended before a plan was judged, and in a report on several inputs.
	Input *Input `json:"input,omitempty"`
	// Deployment is set for a run of the engine.
	Deployment *Deployment `json:"deployment,omitempty"`
	// Gate is set for a run of the gate.
	Gate    *Gate    `json:"gate,omitempty"`
	Packs   []Pack   `json:"packs"`
	Waivers []Waiver `json:"waivers"`
	// Sources are the files and published artifacts that the run was configured from.
	Sources []Source `json:"sources"`
	// Unchecked are the addresses of the resources to which no policy is specific. Policies on every type may have run on them.
	Unchecked []string `json:"unchecked"`
	Changes   []Change `json:"changes"`
	Drift     []Drift  `json:"drift"`
	Outputs   []Output `json:"outputs"`

	// Compliance has the frameworks that were asked for, and those of which an enabled policy covers a control. It is empty in the
	// reports that Parts returns for several inputs.
	Compliance []Framework `json:"compliance,omitempty"`

	// Stacks is set for a run on several inputs. Each stack then has its own Input, Notices, Unchecked, Changes, Drift and
	// Outputs; see Parts.
	Stacks []Stack `json:"stacks,omitempty"`

	// StackName names the input, in a report that is given to Join or that Parts returns.
	StackName string `json:"-"`
	// ErrorsShown says that Errors were already printed on standard error, so the text format leaves them out.
	ErrorsShown bool `json:"-"`
}

// Counts are the number of passes, and the number of findings of each status.
type Counts struct {
	Pass       int `json:"pass"`
	Fail       int `json:"fail"`
	Undecided  int `json:"undecided"`
	Remediated int `json:"remediated"`
	Waived     int `json:"waived"`
	Error      int `json:"error"`
}

// Summary counts the whole run.
type Summary struct {
	// Resources is the number of steps in the plan, including those that change nothing.
	Resources int `json:"resources"`
	Counts
	// Introduced and Existing divide Fail by the findings' Origin. Fixed counts the earlier violations that the change ends.
	Introduced int `json:"introduced"`
	Existing   int `json:"existing"`
	Fixed      int `json:"fixed"`
}

// Error is a problem that ended the run, such as an unreadable input or a pack that does not load.
type Error struct {
	Code    diag.Code `json:"code"`
	File    string    `json:"file,omitempty"`
	Line    int       `json:"line,omitzero"`
	Message string    `json:"message"`
	Hint    string    `json:"hint,omitempty"`
	// Source is the text of the line at File and Line, if it is known.
	Source string `json:"source,omitempty"`
	// RepositoryPath is File as a code host knows it. It is set only if that differs from File.
	RepositoryPath string `json:"repositoryPath,omitempty"`
	// Stack names the input, in a report on several.
	Stack string `json:"stack,omitempty"`
}

// Notice is something that a reader of the result should know. Its Code is stable; its Message may be reworded.
type Notice struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Count returns the number of findings for which test is true.
func (r *Report) Count(test func(Finding) bool) (n int) {
	for _, f := range r.Findings {
		if test(f) {
			n++
		}
	}
	return n
}

// ExitCode returns the command's exit status: 0 if allowed, 1 if blocked, and otherwise 2.
func (r *Report) ExitCode() int { return r.Result.exitCode() }

func (r Result) exitCode() int {
	switch r {
	case Allowed:
		return 0
	case Blocked:
		return 1
	default:
		return 2
	}
}

func (c *Counts) add(status pipeline.Status, n int) {
	counters := map[pipeline.Status]*int{
		pipeline.Pass: &c.Pass, pipeline.Fail: &c.Fail, pipeline.Undecided: &c.Undecided,
		pipeline.Remediated: &c.Remediated, pipeline.Waived: &c.Waived, pipeline.Error: &c.Error,
	}
	*counters[status] += n
}
