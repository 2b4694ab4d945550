package journal

import (
	"os"

	"golang.org/x/sys/windows"
)

// lock waits for a lock on the first byte of the open file.
func lock(file *os.File, exclusive bool) (unlock func(), err error) {
	handle, flags := windows.Handle(file.Fd()), uint32(0)
	if exclusive {
		flags = windows.LOCKFILE_EXCLUSIVE_LOCK
	}
	err = windows.LockFileEx(handle, flags, 0, 1, 0, new(windows.Overlapped))
	return func() { _ = windows.UnlockFileEx(handle, 0, 1, 0, new(windows.Overlapped)) }, err
}
