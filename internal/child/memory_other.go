//go:build !linux

package child

// groupMemory measures nothing on this system, so no memory limit is ever passed.
func groupMemory(int) int64 { return 0 }
