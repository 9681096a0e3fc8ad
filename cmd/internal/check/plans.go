package check

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/cmd/internal/clock"
	"github.com/codeinfra/codeinfra/cmd/internal/migrate/skips"
	"github.com/codeinfra/codeinfra/cmd/internal/packs"
	"github.com/codeinfra/codeinfra/internal/diag"
)

// Inputs are the arguments of one `policy check`, with their source folders and stack names. Plans may also have folders
// and files of source. Stacks is empty or has one for each plan. So has Sources, or else it has one for all.
type Inputs struct {
	Plans, Sources, Stacks []string
	// Since, if not empty, names the Git commit with which source is compared.
	Since string
	// Amend, if set, is called once all inputs are judged, and may add to their reports. The inputs are then all kept in memory.
	Amend func(context.Context, *packs.Loaded, []*Judged)
}

// Plans loads the packs once, and judges each plan, state or root module by itself. Whatever goes wrong is in the report.
func Plans(ctx context.Context, request Request, inputs Inputs) *report.Report {
	stacks, err := inputs.find(ctx, request)
	if err == nil && inputs.Since != "" {
		err = stacks.resolveSince(ctx, inputs.Since)
	}
	if err != nil {
		return report.OfError(request.Now, err)
	}
	loaded, err := stacks.Load(ctx)
	var parts []*report.Report
	var joiner report.Joiner
	if err == nil {
		var all []*Judged
		pointed := false
		for judged := range stacks.Judge(ctx, loaded) {
			part := judged.Report
			if judged.Err != nil {
				part = report.OfError(request.Now, judged.Err)
			}
			pointed = pointed || judged.Err == nil && judged.pointToMigrate(loaded)
			part.StackName, parts = judged.Request.Stack.Name, append(parts, part)
			if inputs.Amend != nil {
				all = append(all, judged)
			} else if len(parts) > 1 || !joiner.IsEmpty() {
				joiner.Add(parts...)
				parts = nil
			}
		}
		if inputs.Amend != nil {
			inputs.Amend(ctx, loaded, all)
		}
	}
	if err = errors.Join(err, loaded.Close()); err != nil {
		return report.OfError(request.Now, err)
	}
	var whole *report.Report
	if len(parts) == 1 {
		whole = parts[0]
	} else {
		joiner.Add(parts...)
		whole = joiner.Report()
	}
	whole.StackName = ""
	for _, notice := range stacks.notices {
		whole.Notices = append(whole.Notices, report.Notice(notice))
	}
	return whole
}

// pointToMigrate adds a notice to the report if the HCL has other tools' comments that are not waivers yet, and says if it did.
func (j *Judged) pointToMigrate(loaded *packs.Loaded) bool {
	in, stack := j.Prepared.Input, j.Request.Stack
	source := skips.Stack{Name: stack.Name, Dir: in.SourceDir, Plan: in.Plan, Findings: j.Report.Findings}
	notice, found := skips.Notice(loaded, source, stack.Project, clock.Expiry(j.Request.Now))
	if found {
		j.Report.Notices = append(j.Report.Notices, notice)
	}
	return found
}

// Requests returns a copy of common for each plan, with that plan's file, source folder and stack name.
func (in Inputs) Requests(common Request) ([]Request, error) {
	if len(in.Sources) == 1 {
		in.Sources = slices.Repeat(in.Sources, len(in.Plans)) // The plans of several workspaces share one source folder.
	}
	if len(in.Stacks) == 0 && len(in.Plans) > 1 {
		in.Stacks = stackNames(in.Plans)
	}
	n := len(in.Plans)
	if len(in.Sources) > 0 && len(in.Sources) != n || len(in.Stacks) > 0 && len(in.Stacks) != n {
		return nil, refuse("the numbers of plans (%d), --source and --stack do not agree", n).
			WithHint("give one for each plan, in their order")
	}
	requests := slices.Repeat([]Request{common}, len(in.Plans))
	for i := range requests {
		r := &requests[i]
		if r.Input.Path = in.Plans[i]; len(in.Sources) > 0 {
			r.Input.SourceDir = in.Sources[i]
		}
		if len(in.Stacks) > 0 {
			r.Stack.Name = in.Stacks[i]
		}
	}
	if err := refuseSharedNames(requests); err != nil {
		return nil, err
	}
	return requests, nil
}

// refuse returns the error for a command line that cannot be carried out.
func refuse(format string, args ...any) *diag.Error {
	return diag.Errorf(diag.Config, diag.Position{}, format, args...)
}

func refuseSharedNames(requests []Request) error {
	named := map[string]bool{}
	for _, r := range requests {
		if named[r.Stack.Name] || r.Stack.Name == "" && len(requests) > 1 {
			return refuse("each input needs a stack name of its own, and %s would be %q", r.Input.Path, r.Stack.Name)
		}
		named[r.Stack.Name] = true
	}
	return nil
}

// stackNames names each plan after its folder or, if two plans share a folder, after its file.
func stackNames(plans []string) []string {
	var folders, files []string
	for _, plan := range plans {
		folders, files = append(folders, filepath.ToSlash(filepath.Dir(plan))), append(files, filepath.ToSlash(filepath.Clean(plan)))
	}
	if len(slices.Compact(slices.Sorted(slices.Values(folders)))) == len(plans) {
		return folders
	}
	return files
}
