package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// The first release saved this plan. It creates first, which is no longer the default, and has a credential in the clear.
func TestAReplaceThatTheFirstReleaseSavedIsApplied(t *testing.T) {
	s := newDemoStack(t)
	if err := os.CopyFS(s.dir, os.DirFS("testdata/saved-replace")); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(filepath.Join(s.dir, "states"), filepath.Join(s.dir, ".codeinfra")); err != nil {
		t.Fatal(err)
	}
	s.expectError("up --plan saved.json --config zone=east", "stale or altered")
	s.expect("up --plan saved.json --config zone=south", 0, "create a-south, delete a-north")
}
