package kv

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/gofrs/flock"

	"larder/internal/kv/boltfile"
)

const (
	// FileName is the name of the bbolt file in a data folder.
	FileName = "larder.db"
	// lockFileName is a file of its own, since compaction replaces the database file.
	// It is made after that file, so it also shows that the folder has had a store. It holds the folder's witness.
	lockFileName = "larder.lock"
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// createStore gives a folder that has never had a store an empty one. The file appears
// whole or not at all, so an empty or missing file is never what a crash here left.
func createStore(dir string) (created bool, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return false, fmt.Errorf("create the data folder: %w", err)
	}
	folder := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if err := folder.Lock(); err != nil {
		return false, fmt.Errorf("lock the data folder: %w", err)
	}
	defer folder.Close()
	path := filepath.Join(dir, FileName)
	if exists(path) || exists(filepath.Join(dir, lockFileName)) {
		return false, nil
	}
	fresh, err := openScratchFile(path)
	if err != nil {
		return false, err
	}
	if err := putRecord(fresh, Counters, formatCounter, Format); err != nil {
		return false, errors.Join(err, discard(fresh))
	}
	return true, errors.Join(os.Rename(fresh.Path(), path), fresh.Close(), syncDir(dir))
}

// lockFolder refuses a folder whose store has gone: starting afresh there would forget its opt-outs.
func lockFolder(dir string) (path string, lock *flock.Flock, err error) {
	path, lock = filepath.Join(dir, FileName), flock.New(filepath.Join(dir, lockFileName))
	file, err := os.Stat(path)
	switch {
	case err != nil && !exists(lock.Path()):
		return "", nil, fmt.Errorf("%s is not a Larder data folder: %w", dir, err)
	case errors.Is(err, fs.ErrNotExist), err == nil && file.Size() == 0:
		return "", nil, fmt.Errorf("%w: %s is missing or empty, and with it the record of who has opted out: "+
			"restore it from a backup, which `larder check` can test, or to start afresh use a new folder", ErrDamaged, path)
	}
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return "", nil, fmt.Errorf("lock the data folder: %w", err)
	case !locked:
		return "", nil, fmt.Errorf("the data folder %s is in use by another Larder process", dir)
	}
	if err := matchOwner(lock.Path(), path); err != nil {
		return "", nil, errors.Join(err, lock.Unlock())
	}
	return path, lock, nil
}

// matchOwner gives a file that root has made the owner of the data file, or the server's own account could not open it.
func matchOwner(path, dataFile string) error {
	if os.Geteuid() != 0 || !exists(dataFile) {
		return nil
	}
	want, err := os.Stat(dataFile)
	if err != nil {
		return err
	}
	owner, _ := want.Sys().(*syscall.Stat_t)
	// Where root may not give files away, as in some containers, it is the server's own account.
	if err := os.Chown(path, int(owner.Uid), int(owner.Gid)); err != nil && !errors.Is(err, fs.ErrPermission) {
		return err
	}
	return nil
}

// refuseBrokenFile spares the crashes and silent losses that bbolt has on a file whose structure is damaged.
func refuseBrokenFile(path string) error {
	faults, err := boltfile.Check(path, TableNames())
	if err == nil && len(faults) > 0 {
		return damaged("%s %s", path, faults[0])
	}
	return err
}

func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// removeScratchFiles clears away what a crash during a compaction or a backup left.
func removeScratchFiles(dir string) error {
	files, err := os.ReadDir(dir)
	for _, file := range files {
		if filepath.Ext(file.Name()) == scratchSuffix {
			err = errors.Join(err, os.Remove(filepath.Join(dir, file.Name())))
		}
	}
	return err
}
