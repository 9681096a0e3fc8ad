package child

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/codeinfra/codeinfra/internal/bytesize"
)

const (
	// MemoryVariable sets the memory limit of packs and programs.
	MemoryVariable = "CODEINFRA_MAX_PROCESS_MEMORY"
	defaultMemory  = "4GiB"
	// memoryInterval is the time between two measurements.
	memoryInterval = 50 * time.Millisecond
)

// MemoryLimit is the most that a process may use together with those that it starts. The zero value is no limit.
//
// It is enforced by measuring, and only on Linux. The kernel's own limits do not fit: an rlimit counts address space, of which Go
// and Node.js reserve far more than they use, and a cgroup needs rights that a user may not have.
type MemoryLimit struct {
	Bytes int64
	// shown is the limit as the user wrote it.
	shown string
}

// UserMemoryLimit returns the limit for users' code: that of MemoryVariable, or the default.
func UserMemoryLimit() (MemoryLimit, error) {
	text := cmp.Or(strings.TrimSpace(os.Getenv(MemoryVariable)), defaultMemory)
	size, err := bytesize.Parse(text)
	if err != nil {
		return MemoryLimit{}, fmt.Errorf("%s is not valid: %w", MemoryVariable, err)
	}
	return MemoryLimit{size, text}, nil
}

// OverMemoryLimit returns an error that names the limit, if the process was ended for passing it. It does not wait.
func (p *Process) OverMemoryLimit() error {
	if !p.overLimit.Load() {
		return nil
	}
	return fmt.Errorf("its process was stopped at the memory limit of %s; %s raises that", p.limit.shown, MemoryVariable)
}

// watchMemory ends the process and its group once they are past the limit. It returns when the process has ended.
func (p *Process) watchMemory() {
	ticker := time.NewTicker(memoryInterval)
	defer ticker.Stop()
	// One measurement is not enough, since a process that is starting another is counted twice for a moment.
	for timesOver := 0; timesOver < 2; {
		select {
		case <-p.exited:
			return
		case <-ticker.C:
		}
		if timesOver++; groupMemory(p.cmd.Process.Pid) <= p.limit.Bytes {
			timesOver = 0
		}
	}
	p.overLimit.Store(true)
	// The leader goes first, so that it cannot answer with what is left of a helper's work.
	p.Kill()
	killGroup(p.cmd.Process)
}
