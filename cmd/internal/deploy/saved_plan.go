package deploy

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/codeinfra/codeinfra/analyzer/input/planfile"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/analyzer/resource"
	"github.com/codeinfra/codeinfra/engine"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// DiscardSavedPlan removes an earlier plan, so that a failed preview leaves none to be applied. It refuses to remove
// any other file.
func DiscardSavedPlan(path string) error {
	if info, err := os.Stat(path); errors.Is(err, os.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil
	}
	if _, err := planfile.Read(path); err != nil {
		return diag.Errorf(diag.Config, diag.Position{File: path},
			"--out would overwrite this file, which is not an intact saved plan").WithHint("remove it first")
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return os.Remove(target)
}

// readSavedPlan reads the saved plan, if there is one, and takes the options of the run from it.
func (d *deployment) readSavedPlan() (err error) {
	if d.Saved == "" {
		return nil
	}
	if d.saved, err = planfile.Read(d.Saved); err != nil {
		return err
	}
	header := d.saved.Header
	d.Request = engine.Request{Mode: plan.ModeNormal, SkipRefresh: !header.Refresh, Targets: header.Targets, Replace: header.Replace}
	if header.Destroy {
		d.Mode = plan.ModeDestroy
	}
	// Each replace keeps the order that was approved, even if the release that saved the plan chose it by other rules.
	d.DeletesFirst = map[plan.Address]bool{}
	for _, step := range d.saved.Plan.Steps {
		if step.Action == resource.Replace {
			d.DeletesFirst[step.Address] = step.Options.DeleteBeforeReplace
		}
	}
	return nil
}

// saveOrCompare writes the proposal to SaveTo, or compares it with the saved plan. A saved plan is never trusted to say
// what to do: it is applied only if a new preview comes out the same.
func (d *deployment) saveOrCompare(proposal *engine.Proposal) error {
	described := d.engine.Program.Describe()
	header := planfile.Header{
		Project: described.Name, Stack: d.State.Stack, Lineage: proposal.Lineage, Serial: proposal.Serial, ProgramDigest: described.Digest,
		Destroy: d.Mode == plan.ModeDestroy, Refresh: !d.SkipRefresh, Targets: d.Targets, Replace: d.Replace,
		StackOutputs: d.others.Freeze(),
	}
	switch {
	case d.saved != nil:
		difference, err := d.saved.Differs(header, proposal.Plan)
		if err == nil && difference != "" {
			err = diag.Errorf(diag.Input, diag.Position{File: d.Saved}, "the saved plan is stale or altered: %s", difference).
				WithHint("run `codeinfra preview --out` again")
		}
		return err
	case d.SaveTo != "":
		encoded, err := planfile.Encode(header, proposal.Plan)
		if err != nil {
			return err
		}
		return os.WriteFile(d.SaveTo, encoded, 0o600)
	default:
		return nil
	}
}
