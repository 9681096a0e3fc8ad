package terraform

import (
	"errors"
	"fmt"
	"strings"
)

// Format is the kind of a document.
type Format string

// The formats. The zero Format is any other JSON.
const (
	PlanJSON  Format = "terraform-plan"
	StateJSON Format = "terraform-state"
	RawState  Format = "terraform-raw-state"
)

// Format tells the document's kind from its keys.
func (d *Document) Format() Format {
	switch {
	case d.Has("format_version") && (d.Has("planned_values") || d.Has("resource_changes") || d.errored):
		return PlanJSON
	case d.Has("format_version") && (d.Has("values") || len(d.keys) == 1 || len(d.keys) == 2 && d.Has("terraform_version")):
		return StateJSON
	case d.Has("version") && d.Has("serial") && !d.Has("encrypted_data") && !d.Has("backend"):
		return RawState
	default:
		return ""
	}
}

// ToolVersion returns the version of the tool that wrote the document.
func (d *Document) ToolVersion() string { return d.toolVersion }

func (d *Document) checkVersion() error {
	if d.Format() == RawState {
		if version := string(d.stateVersion); version != "4" {
			return fmt.Errorf("state file version %.20s is not supported, only version 4 (Terraform 0.12 and later); pass the output of `tofu show -json`", version)
		}
		return nil
	}
	if major, _, _ := strings.Cut(d.formatVersion, "."); major != "0" && major != "1" {
		return fmt.Errorf("format_version %.20q is not supported, only 0.x and 1.x; a newer codeinfra is needed", d.formatVersion)
	}
	if d.errored {
		return errors.New("the plan is marked errored, so it is not the whole change; fix what `tofu plan` reports and plan again")
	}
	return nil
}
