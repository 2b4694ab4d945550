//go:build unix

package job

import (
	"os"
	"syscall"
	"time"
)

func newGroup() *syscall.SysProcAttr     { return &syscall.SysProcAttr{Setpgid: true} }
func stopGroup(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGTERM) }

// endGroup ends whatever a finished command has left running. It does not ask twice, which would cut a clean-up short.
func endGroup(leader *os.Process, asked bool) {
	if !asked {
		_ = stopGroup(leader) // which fails if nothing is left
	}
	for start := time.Now(); syscall.Kill(-leader.Pid, 0) == nil; time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > grace {
			_ = syscall.Kill(-leader.Pid, syscall.SIGKILL)
			return
		}
	}
}
