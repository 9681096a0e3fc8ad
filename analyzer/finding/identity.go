package finding

import (
	"slices"
	"sync/atomic"

	"github.com/codeinfra/codeinfra/analyzer"
	"github.com/codeinfra/codeinfra/analyzer/evidence"
	"github.com/codeinfra/codeinfra/analyzer/resource"
)

// Identity is what is wrong in one violation. It holds unmasked secrets, so it must never be shown or stored.
type Identity struct {
	violation analyzer.Violation
	// evidence is nil if none was looked for.
	evidence *evidence.Evidence
	// sharesPath means that another violation of the same verdict has the same path.
	sharesPath bool
	// masker is shared by the violations of a verdict, and is nil if there is only one.
	masker *atomic.Pointer[stepMasker]
}

// Identities returns an Identity for each violation of one verdict. found has the evidence for the violation at the same index,
// and may be shorter.
func Identities(violations []analyzer.Violation, found []*evidence.Evidence) []Identity {
	identities := make([]Identity, len(violations))
	var perPath map[string]int
	var masker *atomic.Pointer[stepMasker]
	if len(violations) > 1 {
		perPath, masker = make(map[string]int, len(violations)), new(atomic.Pointer[stepMasker])
		for _, violation := range violations {
			perPath[violation.Path.String()]++
		}
	}
	for i, violation := range violations {
		identities[i] = Identity{violation: violation, sharesPath: perPath != nil && perPath[violation.Path.String()] > 1, masker: masker}
		if i < len(found) {
			identities[i].evidence = found[i]
		}
	}
	return identities
}

// RestsOnOthers reports whether other resources are, or may be, a part of the violation's cause.
func (id Identity) RestsOnOthers() bool {
	return id.evidence == nil || !id.evidence.Found || len(id.evidence.Others) > 0
}

// message returns the violation's message. If there is evidence, it is the message that the policy gives when the offending
// element is first in its list, so that it does not depend on the position.
func (id Identity) message() string {
	if id.evidence != nil && id.evidence.Found {
		return id.evidence.Message
	}
	return id.violation.Message
}

// WithoutPositions returns a path without its list indexes.
func WithoutPositions(path resource.Path) resource.Path {
	return slices.DeleteFunc(slices.Clone(path), func(s resource.Segment) bool {
		_, isPosition := s.Position()
		return isPosition
	})
}
