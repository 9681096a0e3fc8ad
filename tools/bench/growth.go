//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// growth runs the built-in packs on one network ACL of 200 rules, and of ten times as many.
func (b bench) growth() error {
	var sizes []contender
	for _, rules := range []int{200, 2000} {
		plan := filepath.Join(b.dir, fmt.Sprint("acl-", rules, ".json"))
		if err := os.WriteFile(plan, networkACLPlan(rules), 0o600); err != nil {
			return err
		}
		ours := contender{name: fmt.Sprint(rules, " rules"), command: []string{b.codeinfra, "policy", "check", "--format", "json", plan}}
		var report struct {
			Findings []struct{ Policy, Status string }
		}
		if err := decodeOutput(b, ours, &report); err != nil {
			return err
		}
		if !strings.Contains(fmt.Sprint(report.Findings), "{network-acl-admin-ports fail}") {
			return fmt.Errorf("the open rule among %d is not reported", rules)
		}
		sizes = append(sizes, ours)
	}
	return b.compare("A network ACL", sizes...)
}

// networkACLPlan returns a plan of an ACL whose rules allow and deny one port each for the internet, in turn. The last allows SSH.
func networkACLPlan(count int) []byte {
	rules := make([]string, count)
	for i := range rules {
		action, port := []string{"deny", "allow"}[i%2], 10_000+i
		if i == count-1 {
			action, port = "allow", 22
		}
		rules[i] = fmt.Sprintf(`{"rule_no": %d, "action": %q, "from_port": %d, "to_port": %[3]d,
			"protocol": "tcp", "cidr_block": "0.0.0.0/0"}`, i+1, action, port)
	}
	return fmt.Appendf(nil, `{"format_version": "1.2", "terraform_version": "1.11.5", "planned_values": {"root_module": {}},
		"resource_changes": [{"address": "aws_network_acl.a", "mode": "managed", "type": "aws_network_acl", "name": "a",
			"provider_name": "registry.terraform.io/hashicorp/aws",
			"change": {"actions": ["create"], "before": null, "after": {"ingress": [%s]}, "after_unknown": {}}}]}`,
		strings.Join(rules, ","))
}
