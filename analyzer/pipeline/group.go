package pipeline

import (
	"context"
	"runtime"

	"github.com/codeinfra/codeinfra/analyzer"
)

// copier is an Analyzer whose copies can be configured for different stacks, and evaluate at the same time.
type copier interface {
	// Copy returns a copy that is not configured, and that need not be closed.
	Copy() analyzer.Analyzer
}

// Group lets the pipelines of several stacks run at the same time. Each of them configures copies of the packs.
type Group struct {
	// busy has an element for each batch that is being evaluated, so that all pipelines together use each core once.
	busy chan struct{}
}

// NewGroup returns nil if some pack cannot be copied, such as one that is a process. The stacks must then take turns.
func NewGroup(packs []*Pack) *Group {
	for _, pack := range packs {
		if _, canCopy := pack.analyzer.(copier); !canCopy {
			return nil
		}
	}
	return &Group{busy: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// onCore calls work once a core is free or, without a group, at once.
func (g *Group) onCore(work func()) {
	if g != nil {
		g.busy <- struct{}{}
		defer func() { <-g.busy }()
	}
	work()
}

// configure configures a pack or, in a group, a copy of it.
func (p *Pipeline) configure(ctx context.Context, pack *Pack, config analyzer.Config) (err error) {
	if p.group != nil {
		own := *pack
		own.analyzer = pack.analyzer.(copier).Copy()
		if own.Info, err = own.analyzer.GetAnalyzerInfo(ctx); err != nil {
			return err
		}
		p.copies[pack] = &own
	}
	return p.configured(pack).analyzer.Configure(ctx, config)
}

// configured returns what evaluates a pack's policies for this pipeline: the pack itself, or its copy.
func (p *Pipeline) configured(pack *Pack) *Pack {
	if own := p.copies[pack]; own != nil {
		return own
	}
	return pack
}
