package check

import (
	"context"
	"fmt"

	"github.com/codeinfra/codeinfra/analyzer/input"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/revision"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/cmd/internal/packs"
)

// resolveSince finds the commit of --since, which all stacks must be able to use.
func (s *Stacks) resolveSince(ctx context.Context, name string) (err error) {
	var dirs []string
	for _, r := range s.Requests {
		if !r.IsSource() {
			return refuse("--since is for source, and %s is not a folder or a .tf file", r.Input.Path).
				WithHint("a plan has its own prior values, with which --block introduced compares")
		}
		dirs = append(dirs, r.Input.Path)
	}
	s.since, err = revision.Resolve(ctx, name, dirs)
	return err
}

// readEarlier adds the root module at the commit of --since to a reading. If that cannot be read, it proves no finding to
// exist, and a notice says so.
func (r Request) readEarlier(ctx context.Context, tree *revision.Tree, read *reading) {
	var err error
	read.isCompared = true
	if read.earlier, err = tree.Read(ctx, r.Input); err != nil {
		message := fmt.Sprintf("The source at the commit of --since cannot be read, so all findings count as introduced: %v", err)
		read.input.Plan.Notices = append(read.input.Plan.Notices, plan.Notice{Code: "earlier-source-unreadable", Message: message})
	} else if read.earlier != nil {
		read.types = append(read.types, typesIn(read.earlier.Plan)...)
	}
}

// judgeEarlier judges the earlier source of a reading, with today's policies. It returns nil if there is none.
func (r Request) judgeEarlier(ctx context.Context, loaded *packs.Loaded, read *reading) (*pipeline.Earlier, error) {
	if read.earlier == nil {
		noteUncompared(loaded, read.input, read.isCompared)
		return nil, nil
	}
	then, stack := read.earlier.Plan, r.Stack
	stack.Variables, stack.DryRun = then.Variables, true
	p, err := pipeline.New(ctx, loaded.Packs, pipeline.Options{
		Stack: stack, Secrets: then.Secrets, Types: read.types, Timeout: r.Timeout, Now: r.Now, Group: r.group,
	})
	if err != nil {
		return nil, err
	}
	return p.AnalyzeEarlier(ctx, then, revision.Moved(then, read.input.Plan, r.Input.Path, r.Input.Parsed))
}

// noteUncompared says why --block introduced lets nothing through, on source that is compared with no commit.
func noteUncompared(loaded *packs.Loaded, in *input.Input, isCompared bool) {
	if loaded.OnlyIntroduced() && in.Plan.Mode == plan.ModeSource && !isCompared {
		in.Plan.Notices = append(in.Plan.Notices, plan.Notice{
			Code:    "nothing-to-compare",
			Message: "On source, all findings count as introduced unless --since GIT_REF names a commit to compare with.",
		})
	}
}
