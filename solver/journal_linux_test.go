package solver

import (
	"errors"
	"os"
	"syscall"
	"testing"
)

// A limit on the size of files stands in for the disk: the write is cut short, and then fails.
func TestFullDisk(t *testing.T) {
	path := journalPath(t)
	o := must(New(square, Settings{Journal: path}))
	trial := must(o.Ask())
	before := must(os.ReadFile(path))

	var usual syscall.Rlimit
	check(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(len(before) + 10), Max: usual.Max}))
	tell, retell := o.Tell(trial.ID, []float64{4}), o.Tell(trial.ID, []float64{4})
	_, ask := o.Ask()
	check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	for _, err := range []error{tell, retell, ask} {
		if !errors.Is(err, syscall.EFBIG) {
			t.Errorf("got error %v", err)
		}
	}
	wantEqual(t, must(os.ReadFile(path)), before)
	wantEqual(t, o.Result().Best.Values, []float64{4})

	check(o.Tell(trial.ID, []float64{4}))
	wantEqual(t, must(o.Ask()).ID, 2)
	wantEqual(t, must(ReadJournal(path)).Result(), o.Result())
}
