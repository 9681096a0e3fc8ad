//go:build unix

package child

import (
	"os"
	"syscall"
)

// killGroup ends what a child has started and left behind.
func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // fails if there is nothing
}
