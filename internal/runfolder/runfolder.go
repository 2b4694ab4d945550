// Package runfolder lets a run be named by the folder that the command line made for it.
package runfolder

import (
	"os"
	"path/filepath"
)

// JournalName is the journal's name in the folder of a run.
const JournalName = "journal.jsonl"

// Journal returns the journal of a run that is named by its journal or by its folder.
func Journal(run string) string {
	if info, err := os.Stat(run); err == nil && info.IsDir() {
		return filepath.Join(run, JournalName)
	}
	return run
}
