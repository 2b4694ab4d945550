package job

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

func newGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func stopGroup(leader *os.Process) error {
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
}

// endGroup does nothing: Windows cannot find the children of a process that has ended.
func endGroup(*os.Process, bool) {}
