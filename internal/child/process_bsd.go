//go:build unix && !linux

package child

import "syscall"

func isolation() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
