package scope

import (
	"strings"

	"github.com/codeinfra/codeinfra/analyzer/plan"
)

func azureScopes() map[string]ByControl {
	return map[string]ByControl{
		"azure/flow-log-retention":  {"7.5": flowLogNotOf("/virtualnetworks/"), "7.8": flowLogNotOf("/networksecuritygroups/")},
		"azure/nsg-admin-ports":     {"7.1": openingPort("3389"), "7.2": openingPort("22")},
		"azure/storage-soft-delete": {"9.2.1": saying("blobs"), "9.2.2": saying("containers")},
	}
}

// flowLogNotOf has the flow logs but those whose target is known to have a segment in its id.
func flowLogNotOf(segment string) Scope {
	return Scope{resource: func(step *plan.Step) bool {
		for _, attribute := range []string{"target_resource_id", "network_security_group_id"} {
			if id, _ := step.Attribute(attribute); !id.IsSecret() && strings.Contains(strings.ToLower(id.Text()), segment) {
				return false
			}
		}
		return true
	}}
}
