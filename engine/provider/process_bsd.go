//go:build unix && !linux

package provider

import "syscall"

func isolation() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
