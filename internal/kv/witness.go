package kv

import (
	"os"
	"strconv"
	"sync"
)

// witness is what a process knows of the data apart from the database. A promoted standby looks just like a recovery
// to an earlier time, and an old copy of a file like the original. Only who saw the data before can tell what is missing.
type witness struct {
	// file, unless empty, keeps the count of deletions from one process to the next.
	file string

	mu sync.Mutex
	// lineage is empty while nothing has been seen.
	lineage   string
	deletions int64
}

// resume goes on from what a folder's last process saw.
func (w *witness) resume(file string) {
	w.file, w.lineage = file, folderLineage
	// A file that is empty or unreadable proves no loss.
	text, _ := os.ReadFile(file)
	w.deletions, _ = strconv.ParseInt(string(text), 10, 64)
}

// see comes after the commit, so that the witness is never ahead of sound data.
func (w *witness) see(deletions int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if deletions > w.deletions {
		w.set(deletions)
	}
}

func (w *witness) set(deletions int64) {
	w.deletions = deletions
	if w.file != "" {
		// The commit stands whether or not this is written.
		_ = os.WriteFile(w.file, strconv.AppendInt(nil, deletions, 10), 0o600)
	}
}

func (w *witness) saw() (lineage string, deletions int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.lineage, w.deletions
}

// beginAgain follows a comparison whose outcome is stored.
func (w *witness) beginAgain(lineage string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lineage = lineage
	w.set(0)
}
