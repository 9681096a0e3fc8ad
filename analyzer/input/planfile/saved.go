package planfile

import (
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// savedPlan is the file's "plan", as schemas/plan.v2.schema.json describes it.
// Each resource.Value in it is plain JSON with markers; see values.go.
type savedPlan struct {
	Mode       plan.Mode      `json:"mode"`
	Incomplete bool           `json:"incomplete,omitzero"`
	Steps      []savedStep    `json:"steps"`
	Providers  []savedStep    `json:"providers,omitempty"`
	Modules    []savedStep    `json:"modules,omitempty"`
	Untouched  []savedStep    `json:"untouched,omitempty"`
	Drift      []savedStep    `json:"drift,omitempty"`
	Outputs    []savedOutput  `json:"outputs,omitempty"`
	Variables  resource.Value `json:"variables,omitzero"`
	Notices    []savedNotice  `json:"notices,omitempty"`
}

type savedStep struct {
	Address      savedAddress    `json:"address"`
	URN          resource.URN    `json:"urn,omitzero"`
	Action       resource.Action `json:"action"`
	Reason       plan.Reason     `json:"reason,omitzero"`
	Options      savedOptions    `json:"options,omitzero"`
	Provider     savedProvider   `json:"provider,omitzero"`
	ModuleSource string          `json:"moduleSource,omitzero"`
	Prior        resource.Value  `json:"prior,omitzero"`
	Planned      resource.Value  `json:"planned,omitzero"`
	Config       *savedConfig    `json:"configuration,omitzero"`
}

// savedAddress has the fields of plan.FlatAddress.
type savedAddress struct {
	Module string `json:"module,omitzero"`
	Data   bool   `json:"data,omitzero"`
	Type   string `json:"type"`
	Name   string `json:"name"`
	Key    string `json:"key,omitzero"`
}

type savedProvider struct {
	Source string `json:"source,omitzero"`
	Name   string `json:"name,omitzero"`
	Alias  string `json:"alias,omitzero"`
}

type savedOptions struct {
	DeleteBeforeReplace bool     `json:"deleteBeforeReplace,omitzero"`
	ForgetsReplaced     bool     `json:"forgetsReplaced,omitzero"`
	ReplacePaths        []string `json:"replacePaths,omitempty"`
	Deposed             string   `json:"deposed,omitzero"`
	PreviousAddress     string   `json:"previousAddress,omitzero"`
	Importing           bool     `json:"importing,omitzero"`
	ImportID            string   `json:"importId,omitzero"`
}

// savedConfig holds a plan.Configuration's answers by path; "" is the step itself.
// A path that Assigns or Locations lacks has its parent's answer.
type savedConfig struct {
	Assigns   map[string]string         `json:"assigns,omitempty"`
	Origins   map[string]savedOrigin    `json:"origins,omitempty"`
	Locations map[string]*savedLocation `json:"locations,omitempty"`
}

// answerNames is indexed by plan.Answer.
var answerNames = []string{plan.No: "no", plan.Unsure: "unsure", plan.Yes: "yes"}

type savedOrigin struct {
	Certain  []savedSource `json:"certain,omitempty"`
	Possible []savedSource `json:"possible,omitempty"`
	Hidden   []string      `json:"hidden,omitempty"`
	Anything bool          `json:"anything,omitzero"`
	// Formula numbers the distinct formulas, whose text may hold a secret.
	Formula     int  `json:"formula,omitzero"`
	NeedsSource bool `json:"needsSource,omitzero"`
}

type savedSource struct {
	Address   string `json:"address"`
	Attribute string `json:"attribute,omitzero"`
}

type savedLocation struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Text  string `json:"text,omitzero"`
	Start int    `json:"start,omitzero"`
	End   int    `json:"end,omitzero"`
}

type savedOutput struct {
	Name   string          `json:"name"`
	Action resource.Action `json:"action"`
	Before resource.Value  `json:"before,omitzero"`
	After  resource.Value  `json:"after,omitzero"`
	// Exposes means that After holds, or waits for, a secret that the output does not mark as sensitive. After alone
	// does not show that, since the file treats all secrets alike.
	Exposes bool `json:"exposes,omitzero"`
}

type savedNotice struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}
