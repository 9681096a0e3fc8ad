package child_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/codeinfra/codeinfra/internal/child"
)

func TestMemoryLimitIsThatOfTheGroup(t *testing.T) {
	// Each dd fills a block of 40 MiB, and holds it while it waits to write to a pipe that nothing reads.
	const hoard = "dd if=/dev/zero bs=40M count=1 | sleep 60 & "
	t.Setenv(child.MemoryVariable, "100MiB")
	limit, err := child.UserMemoryLimit()
	if err != nil {
		t.Fatal(err)
	}
	start := func(hoards int) *child.Process {
		process, err := child.StartWithin(exec.Command("sh", "-c", strings.Repeat(hoard, hoards)+"wait"), limit)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			process.Kill()
			<-process.Exited()
		})
		return process
	}
	modest, greedy := start(1), start(3)
	if greedy.Wait() == nil || !strings.Contains(fmt.Sprint(greedy.OverMemoryLimit()), "memory limit of 100MiB") {
		t.Errorf("three processes that pass the limit together end with %v and %v", greedy.Wait(), greedy.OverMemoryLimit())
	}
	if err := modest.OverMemoryLimit(); err != nil {
		t.Errorf("a group below the limit ends with %v", err)
	}
}
