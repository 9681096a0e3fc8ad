package child

import (
	"os"
	"strconv"
	"strings"
	"syscall"
)

// groupMemory returns the bytes that the processes of a group have resident or swapped out. A process that cannot be read,
// such as one that has just ended, counts as nothing.
func groupMemory(group int) (total int64) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if its, err := syscall.Getpgid(pid); err != nil || its != group {
			continue
		}
		status, _ := os.ReadFile("/proc/" + entry.Name() + "/status")
		for line := range strings.Lines(string(status)) {
			if name, size, _ := strings.Cut(line, ":"); name == "VmRSS" || name == "VmSwap" {
				kibibytes, _ := strconv.ParseInt(strings.Trim(size, " \tkB\n"), 10, 64)
				total += kibibytes << 10
			}
		}
	}
	return total
}
