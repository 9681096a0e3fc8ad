//go:build linux

package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// eventually waits for something that another process does.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// hangingUp starts an `up`, and returns once its provider has made the object b and hangs.
func hangingUp(s *demoStack) *exec.Cmd {
	s.t.Helper()
	s.declare(`a:`, `b: parent: "${a.id}", fail: hang`, `c: parent: "${b.id}"`)
	up := s.command(s.t, "up", "--yes")
	if err := up.Start(); err != nil {
		s.t.Fatal(err)
	}
	eventually(s.t, "b exists", func() bool {
		files, _ := filepath.Glob(filepath.Join(s.dir, "cloud", "objects", "*.json"))
		return len(files) == 2
	})
	s.newCalls()
	return up
}

// providersRunning counts the demo providers that work in the stack's folder.
func providersRunning(s *demoStack) (count int) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		dir, _ := os.Readlink(process + "/cwd")
		if command, _ := os.ReadFile(process + "/cmdline"); dir == s.dir && bytes.Contains(command, []byte("terraform-provider-demo")) {
			count++
		}
	}
	return count
}

func TestKillDuringUp(t *testing.T) {
	s := newDemoStack(t)
	up := hangingUp(s)
	if providersRunning(s) != 1 {
		t.Fatal("the provider cannot be seen")
	}
	if err := up.Process.Kill(); err != nil || up.Wait() == nil {
		t.Fatal("cannot kill it", err)
	}
	eventually(t, "the provider has ended", func() bool { return providersRunning(s) == 0 })

	for _, command := range []string{"preview", "up", "destroy", "refresh"} {
		s.expectError(command, "codeinfra state settle 'demo_item.b'")
	}
	if got := s.run(t, "state", "settle", "demo_item.b"); got.status != 0 {
		t.Fatalf("%+v", got)
	}
	s.declare(`a:`, `b: parent: "${a.id}" | options: {import: `+s.objects()["b"].ID+`}`, `c: parent: "${b.id}"`)
	s.expect("up", 0, "update b, create c")
	s.expect("destroy", 0, "delete c, delete b, delete a")
}

func TestTwoUpsAndAnInterrupt(t *testing.T) {
	s := newDemoStack(t)
	up := hangingUp(s)
	s.expectError("up", "lock")

	if err := up.Process.Signal(os.Interrupt); err != nil || up.Wait() == nil || up.ProcessState.ExitCode() != 2 {
		t.Fatal("an interrupted run ends with", up.ProcessState, err)
	}
	if listed := s.run(t, "state", "list").stdout; providersRunning(s) > 0 || !strings.Contains(listed, "demo_item.b") {
		t.Errorf("%d providers run, and the state has %s", providersRunning(s), listed)
	}
	s.edit(", fail: hang", "")
	s.expect("up", 0, "delete b, create b, create c")
}
