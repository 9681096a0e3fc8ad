package install

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

func TestConcurrentMirrorsKeepEveryEntry(t *testing.T) {
	const platforms = 8
	source, mirror, lockFile := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "lock")
	for i := range platforms {
		putUnpacked(t, source, demo, "1.0.0", fmt.Sprint("plan9_arch", i))
	}
	var group errgroup.Group
	for i := range platforms {
		f := newFinder(t, source)
		f.LockFile = lockFile
		group.Go(func() error {
			return f.Mirror(t.Context(), []Requirement{{Source: demo}}, mirror, []string{fmt.Sprint("plan9_arch", i)})
		})
	}
	must(0, group.Wait())
	expect(t, strings.Count(contentOf(lockFile), " h1:"), platforms)
	expect(t, strings.Count(contentOf(filepath.Join(mirror, demo, "1.0.0.json")), `"h1:`), platforms)
}
