package report

import (
	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Origin says whether the stack would have a finding without the change.
type Origin string

// The origins. A finding is Introduced unless it is known to have existed.
const (
	Introduced Origin = "introduced"
	Existing   Origin = "existing"
)

// Finding is one violation, or another verdict that is not a pass.
type Finding struct {
	// Stack names the input, in a report on several.
	Stack  string `json:"stack,omitempty"`
	Pack   string `json:"pack"`
	Policy string `json:"policy"`
	// Address is empty for a finding on the whole stack. Deposed is the key of a deposed object at that address.
	Address  string            `json:"address"`
	Deposed  string            `json:"deposed,omitempty"`
	Action   resource.Action   `json:"action,omitempty"`
	Status   pipeline.Status   `json:"status"`
	Origin   Origin            `json:"origin"`
	Level    analyzer.Level    `json:"level"`
	Severity analyzer.Severity `json:"severity"`
	// Blocks says that this finding keeps the change from being applied.
	Blocks  bool   `json:"blocks"`
	Message string `json:"message"`
	// Path leads to the offending value among the resource's properties. It is empty if the policy names none.
	Path string `json:"path,omitempty"`
	// Value is the offending value, if it is set and short enough to quote. Only an undecided verdict quotes an unknown one.
	Value *resource.Value `json:"value,omitzero"`
	// WaitsFor names the values that an undecided verdict needs, sorted.
	WaitsFor []string  `json:"waitsFor,omitempty"`
	Location *Location `json:"location,omitempty"`
	// Fix is what the policy's remediation changes, or would change.
	Fix []Edit `json:"fix,omitempty"`
	// Replacements are the edits of the source that make the fix. Only a check that writes SARIF looks for them.
	Replacements []Replacement `json:"replacements,omitempty"`
	// Companions are the other resources that the remediation would add or change.
	Companions []Companion `json:"companions,omitempty"`
	// Fingerprint identifies the finding from one plan to the next. A waiver can be bound to it.
	Fingerprint string `json:"fingerprint"`
	// Waiver is set if the status is "waived".
	Waiver *WaiverDetails `json:"waiver,omitempty"`
	// ExpiredWaiver is a waiver that would have applied if it had not expired.
	ExpiredWaiver *WaiverDetails `json:"expiredWaiver,omitempty"`
	// NotAbout has the controls that the policy covers, and that this finding is not about, such as one on IPv6 for a rule on IPv4.
	NotAbout ControlIDs `json:"notAbout,omitempty"`
	// LeavesUndecided has those of NotAbout that a pending value of the same resource may still break.
	LeavesUndecided ControlIDs `json:"leavesUndecided,omitempty"`
}

// Fixed is the number of one policy's earlier violations on one resource that the change ends. An empty Address is the whole stack.
type Fixed struct {
	// Stack names the input, in a report on several.
	Stack      string `json:"stack,omitempty"`
	Pack       string `json:"pack"`
	Policy     string `json:"policy"`
	Address    string `json:"address"`
	Violations int    `json:"violations"`
}

// PolicyID returns the finding's policy as "pack/policy".
func (f Finding) PolicyID() string { return f.Pack + "/" + f.Policy }

// MayBlockLater reports whether the finding is an undecided verdict of a mandatory policy that does not block now. It blocks
// during the apply if it turns into a failure.
func (f Finding) MayBlockLater() bool {
	return f.Status == pipeline.Undecided && f.Level.Blocks() && !f.Blocks
}

// Location is a line of the configuration's source. File is relative to Input.Source. Text is the line with its secrets masked, or
// empty if it cannot be quoted.
type Location struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text,omitempty"`
	// Start and End are the byte offsets in Text of the part to underline.
	Start int `json:"start"`
	End   int `json:"end"`
	// RepositoryPath and RepositoryLine say where a code host should show the finding. That is the same line if the file is in the
	// repository, or else the nearest module call that is, or else line 1 of Input.RepositoryPath.
	RepositoryPath string `json:"repositoryPath,omitempty"`
	RepositoryLine int    `json:"repositoryLine,omitzero"`
	// Omitted names an argument that the block leaves out, and whose default is the offending value.
	Omitted string `json:"omitted,omitempty"`
	// Chain has the module calls that lead to the resource, and then the line that uses the value if it is set elsewhere.
	Chain []Place `json:"chain,omitempty"`
}

// Place is one line of a Location's Chain. Call is the address of the module call there, or empty for a use of the value.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Call string `json:"call,omitempty"`
}

// Replacement puts Text in place of a range of a file, up to and not including its end. Lines and columns count from 1, and
// columns in UTF-16 code units, as editors do. A byte order mark is not counted.
type Replacement struct {
	RepositoryPath string `json:"repositoryPath"`
	StartLine      int    `json:"startLine"`
	StartColumn    int    `json:"startColumn"`
	EndLine        int    `json:"endLine"`
	EndColumn      int    `json:"endColumn"`
	Text           string `json:"text"`
}

// Companion is another resource that a remediation would add or change.
type Companion struct {
	Type string `json:"type"`
	// Address is empty if the resource is missing, and the remediation adds it.
	Address string `json:"address,omitempty"`
	// Fix has the changes to a resource that exists, or the constant arguments of a missing one.
	Fix []Edit `json:"fix,omitempty"`
	// References maps each other argument of a missing resource to an attribute of the finding's resource.
	References map[string]string `json:"references,omitempty"`
}

// Edit is the change of one value, in a fix or a diff. Null stands for a value that is not set.
type Edit struct {
	Path   string         `json:"path"`
	Before resource.Value `json:"before"`
	After  resource.Value `json:"after"`
}
