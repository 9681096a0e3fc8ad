package install

import (
	"github.com/codeinfra/codeinfra/internal/diag"
)

// pinFor returns the pin that a candidate is held to, which is empty if it is a new choice.
func (s *search) pinFor(c *candidate) *pin {
	if s.pin == nil || s.upgrade && (s.pin.version != c.version || s.pin.address != c.address && !c.anyHost) {
		return &pin{address: c.address, version: c.version}
	}
	return s.pin
}

// verify holds a package to its pin.
func (s *search) verify(p *pin, c *candidate, b *bundle, platform string) error {
	checksum, archive := p.checksums[platform], p.archives[platform]
	switch {
	case p != s.pin, checksum == b.checksum:
		return nil
	case checksum != "":
		fault := diag.Errorf(diag.Config, p.at, "checksum mismatch: %s has %s, but %s is pinned for %s", b.shownAs, b.checksum, checksum, platform).
			WithHint("restore the package, or delete it if it is in a cache; if the change is intended, remove the entry for %s from the lock file", p.address)
		if c.address == p.address || c.anyHost {
			return fault
		}
		// The two public registries publish different builds, and the pinned one may be in a later place.
		return s.refuse(c, fault, "another registry's build")
	case archive != "" && archive == b.archiveChecksum, archive == "" && s.mayAddPlatform:
		return nil
	case archive != "" && b.downloaded && c.address == p.address:
		return diag.Errorf(diag.Config, p.at, "checksum mismatch: the archive has %s, but %s is pinned for %s", b.archiveChecksum, archive, platform).
			WithHint("%s", howToAdd(platform, true))
	default:
		fault := diag.Errorf(diag.Config, p.at, "the lock file has no checksum for %s that vouches for %s", platform, b.shownAs).
			WithHint("%s", howToAdd(platform, archive != ""))
		return s.refuse(c, fault, "not pinned for "+platform)
	}
}

func howToAdd(platform string, fromRegistry bool) string {
	from := "against a source that you trust"
	if fromRegistry {
		from = "against the registry, without --plugin-dir or --provider-mirror"
	}
	return "to add the platform, run `codeinfra providers mirror DIR --platform " + platform + "` " + from + ", and commit the lock file"
}

// refuse skips a candidate, and keeps the first such fault in case no other candidate is better.
func (s *search) refuse(c *candidate, fault *diag.Error, reason string) error {
	if s.refusal == nil {
		s.refusal = s.describe(c, fault)
	}
	return skip(reason)
}
