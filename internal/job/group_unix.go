//go:build unix

package job

import (
	"os"
	"syscall"
)

func newGroup() *syscall.SysProcAttr     { return &syscall.SysProcAttr{Setpgid: true} }
func stopGroup(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGTERM) }

// killGroup ends whatever a finished command has left running.
func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
