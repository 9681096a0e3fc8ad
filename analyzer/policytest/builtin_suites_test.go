package policytest

import (
	"iter"
	"path/filepath"
	"testing"
	"time"
)

// builtinSuites yields the cases of each built-in pack, with a runner that has loaded the pack.
func builtinSuites(t *testing.T) iter.Seq2[*runner, *suite] {
	return func(yield func(*runner, *suite) bool) {
		for _, name := range []string{"aws", "azure", "gcp", "governance", "kubernetes"} {
			r := &runner{dir: filepath.Join("../../policies", name), options: Options{Now: time.Now()}}
			s, err := readSuite(r.dir)
			if err != nil || r.loadFirst(t.Context(), s.data()) != nil || r.describePack(t.Context()) != nil {
				t.Fatalf("%s does not load: %v", name, err)
			}
			if !yield(r, s) {
				return
			}
		}
	}
}
