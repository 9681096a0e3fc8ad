package child

import (
	"os"
	"syscall"
)

func isolation() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killGroup does nothing: a process group on Windows only routes console signals.
func killGroup(*os.Process) {}
