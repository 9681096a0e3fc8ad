package plan

import (
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Relinked says where Replace has changed the answers of Referents and Referrers, other than by putting one step in the place of
// another with the same address.
type Relinked struct {
	// Ends has both ends of each link that was made or lost, maybe more than once.
	Ends []Address
	// Anywhere means that any answer may have changed.
	Anywhere bool
}

// TrackLinks makes the plan record what Relinked returns. It must be called before any link is asked for.
func (p *Plan) TrackLinks() { p.index().relinked = &Relinked{} }

// Relinked returns the changes since its last call, of the attributes that were asked about on steps that remain. It does not
// report that a pending link is gone.
func (p *Plan) Relinked() Relinked {
	x := p.index()
	x.mutex.Lock()
	defer x.mutex.Unlock()
	for key, table := range x.referrers.Range {
		x.referrerTable(key.(referrerKey).ofType, table.(*referrerTable).attribute)
	}
	found := *x.relinked
	*x.relinked = Relinked{}
	return found
}

// noteRelinked records how the links of one attribute of from have changed.
func (x *linkIndex) noteRelinked(from *Step, before, now []link) {
	x.relinkedMutex.Lock()
	defer x.relinkedMutex.Unlock()
	if slices.ContainsFunc(now, link.isOpen) {
		x.relinked.Anywhere = true
	} else if !slices.EqualFunc(before, now, link.leadsAlike) {
		x.relinked.Ends = append(x.relinked.Ends, from.Address)
		for _, changed := range slices.Concat(before, now) {
			for _, target := range changed.targets {
				x.relinked.Ends = append(x.relinked.Ends, target.Address)
			}
		}
	}
}

// isOpen reports whether the link can make an answer pending.
func (p link) isOpen() bool { return p.isUncertain() || len(p.possible)+len(p.sharing) > 0 }

func (p link) leadsAlike(other link) bool {
	sameAddress := func(a, b *Step) bool { return a.Address == b.Address }
	return p.isOpen() == other.isOpen() && slices.EqualFunc(p.targets, other.targets, sameAddress) &&
		slices.EqualFunc(p.external, other.external, resource.Value.Equal)
}
