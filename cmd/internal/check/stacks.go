package check

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/input/terraform/revision"
	"github.com/codeinfra/codeinfra/analyzer/pipeline"
	"github.com/codeinfra/codeinfra/analyzer/plan"
	"github.com/codeinfra/codeinfra/cmd/internal/packs"
	"github.com/codeinfra/codeinfra/internal/cores"
)

// Stacks are the plans, states and root modules that the arguments of a command stand for.
type Stacks struct {
	// Requests has one request for each stack, and at least one. Those of root modules come first, with the folder as Input.Path.
	Requests []Request
	// notices are about the arguments as a whole.
	notices []plan.Notice
	// folders are the folders among the arguments.
	folders []string
	// since is the commit to compare source with, or nil.
	since *revision.Revision
}

// FindStacks returns a copy of common for each stack that some paths stand for. No path means the working folder. It fails
// if there is nothing to check. If common has a stack name, there must be only one stack.
func FindStacks(ctx context.Context, common Request, paths ...string) (*Stacks, error) {
	inputs := Inputs{Plans: paths}
	if common.Stack.Name != "" {
		inputs.Stacks = []string{common.Stack.Name}
	}
	if common.Input.SourceDir != "" {
		inputs.Sources = []string{common.Input.SourceDir}
	}
	return inputs.find(ctx, common)
}

// Load loads the packs once for all stacks. The result must be closed, even after an error.
func (s *Stacks) Load(ctx context.Context) (*packs.Loaded, error) {
	first := s.Requests[0]
	for _, folder := range s.folders {
		first.Selection.NotePlan("", folder)
	}
	for _, r := range s.Requests {
		if r.IsSource() {
			first.Selection.NotePlan("", r.Input.Path)
		} else {
			first.Selection.NotePlan(r.Input.Path, r.Input.SourceDir)
		}
	}
	return first.Load(ctx)
}

// Judge reads and judges the stacks, and yields them in the order of Requests. An error in one does not stop the others.
// Root modules are read several at a time. Plans may be huge, so only one is in memory.
func (s *Stacks) Judge(ctx context.Context, loaded *packs.Loaded) iter.Seq[*Judged] {
	return func(yield func(*Judged) bool) {
		var tree *revision.Tree
		if s.since != nil {
			var err error
			if tree, err = s.since.LayOut(ctx); err != nil {
				yield(&Judged{Request: s.Requests[0], Err: fmt.Errorf("--since: %w", err)})
				return
			}
			defer tree.Close()
		}
		requests := slices.Clone(s.Requests)
		if len(requests) > 1 {
			loaded.Frameworks.Remember(loaded.Packs)
			var shared callbacks
			for i := range requests {
				requests[i] = shared.sharedBy(requests[i])
				requests[i].Trace.stack = requests[i].Stack.Name
			}
		}
		plans := slices.DeleteFunc(slices.Clone(requests), Request.IsSource)
		for roots := range slices.Chunk(requests[:len(requests)-len(plans)], rootsPerCore*runtime.GOMAXPROCS(0)) {
			if !judgeRoots(ctx, loaded, roots, readRoots(ctx, loaded, roots, tree), yield) {
				return
			}
		}
		for _, r := range plans {
			if !yield(r.judge(ctx, loaded, nil)) {
				return
			}
		}
	}
}

// rootsPerCore bounds the root modules that are in memory together. With several for each core, few cores wait for the last one.
const rootsPerCore = 4

// readRoots reads root modules. Each reading gets the resource types of all, so that the packs compile their policies once.
func readRoots(ctx context.Context, loaded *packs.Loaded, roots []Request, earlier *revision.Tree) []*reading {
	readings := make([]*reading, len(roots))
	cores.Each(len(roots), func(i int) {
		if readings[i] = roots[i].read(ctx, loaded); earlier != nil && readings[i].err == nil {
			roots[i].readEarlier(ctx, earlier, readings[i])
		}
	})
	types := []string{}
	for _, read := range readings {
		types = append(types, read.types...)
	}
	slices.Sort(types)
	types = slices.Compact(types)
	for _, read := range readings {
		read.types = types
	}
	return readings
}

// judgeRoots judges root modules that have been read, and yields them in order. It reports whether yield wants more. They take
// turns if a pack can be configured for only one stack at a time, and also for a trace, which is written at once.
func judgeRoots(ctx context.Context, loaded *packs.Loaded, roots []Request, readings []*reading, yield func(*Judged) bool) bool {
	judged := make([]*Judged, len(roots))
	if group := pipeline.NewGroup(loaded.Packs); group != nil && len(roots) > 1 && len(roots[0].Trace.Policies) == 0 {
		cores.Each(len(roots), func(i int) {
			r := roots[i]
			r.group = group
			judged[i] = r.judge(ctx, loaded, readings[i])
		})
	}
	for i, r := range roots {
		if judged[i] == nil {
			judged[i] = r.judge(ctx, loaded, readings[i])
		}
		if !yield(judged[i]) {
			return false
		}
	}
	return true
}

// callbacks serializes the calls of OnRead and Progress by stacks that may be judged at the same time.
type callbacks struct {
	mutex sync.Mutex
	// done and total are the sums of the stacks' counts.
	done, total int
}

// sharedBy returns a request whose callbacks go through c.
func (c *callbacks) sharedBy(r Request) Request {
	if onRead := r.OnRead; onRead != nil {
		r.OnRead = func(asked Request, loaded *packs.Loaded, digest string, stack analyzer.Stack) {
			c.mutex.Lock()
			defer c.mutex.Unlock()
			onRead(asked, loaded, digest, stack)
		}
	}
	if progress := r.Progress; progress != nil {
		var ownDone, ownTotal int
		r.Progress = func(done, total int) {
			c.mutex.Lock()
			defer c.mutex.Unlock()
			c.done, c.total = c.done+done-ownDone, c.total+total-ownTotal
			ownDone, ownTotal = done, total
			progress(c.done, c.total)
		}
	}
	return r
}
