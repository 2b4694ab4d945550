//go:build unix

package journal

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// lock waits for a lock on the open file itself, so that no second file is needed.
// Closing the file would not do to unlock it: a child that the host forks meanwhile shares the lock.
func lock(file *os.File, exclusive bool) (unlock func(), err error) {
	fd, how := int(file.Fd()), unix.LOCK_SH
	if exclusive {
		how = unix.LOCK_EX
	}
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		err = unix.Flock(fd, how)
	}
	return func() { _ = unix.Flock(fd, unix.LOCK_UN) }, err
}
