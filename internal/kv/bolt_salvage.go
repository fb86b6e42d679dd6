package kv

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// DamagedSuffix ends the name under which Salvage leaves the old file.
const DamagedSuffix = ".damaged"

var errNothingReached = fmt.Errorf("%w: no record in %s can be reached: restore it from a backup", ErrDamaged, FileName)

// CheckFile returns what is wrong with the structure of a data folder's file, each fault as a phrase that follows its name.
func CheckFile(dir string) (faults []string, err error) {
	path, lock, err := lockFolder(dir)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	return readPages(path, (*pageReader).readAll)
}

// Salvage replaces a folder's file with one that has every record which can still be reached. Records of
// the precious tables are also taken from pages that nothing leads to, so some may have been deleted since.
// rolledBack says that the list of tables was lost, so that the data is as it was before its last write.
func Salvage(dir string, precious []string) (rolledBack bool, err error) {
	path, lock, err := lockFolder(dir)
	if err != nil {
		return false, err
	}
	defer lock.Close()
	if err := salvageFile(path, precious, false); !errors.Is(err, errNothingReached) {
		return false, err
	}
	return true, salvageFile(path, precious, true)
}

func salvageFile(path string, precious []string, older bool) error {
	fresh, err := openScratchFile(path)
	if err != nil {
		return err
	}
	// Whatever was lost may have been a withdrawal.
	if err := errors.Join(salvageInto(fresh, path, precious, older), putRecord(fresh, lineages, "lineage", restoredLineage)); err != nil {
		return errors.Join(err, discard(fresh))
	}
	freshPath := fresh.Path()
	if err := fresh.Close(); err != nil {
		return err
	}
	// A crash between the two leaves no larder.db, which is refused, and the old file whole.
	if err := os.Rename(path, path+DamagedSuffix); err != nil {
		return err
	}
	return errors.Join(os.Rename(freshPath, path), syncDir(filepath.Dir(path)))
}

func salvageInto(fresh *bolt.DB, path string, precious []string, older bool) (err error) {
	var batch []change
	var size, reached int
	flush := func() {
		err = errors.Join(err, replay(fresh, batch))
		batch, size = nil, 0
	}
	keep := func(table, key string, value []byte) {
		if declared, known := tables[table]; known && declared.validate(key, value) == nil {
			reached++
			batch = append(batch, change{table, key, bytes.Clone(value)})
			if size += len(value); size >= compactionStep {
				flush()
			}
		}
	}
	_, readErr := readPages(path, func(r *pageReader) {
		// These come first, so that the present value replaces an older one.
		r.eachStrayRecord(func(key string, value []byte) {
			for _, table := range precious {
				// Only a checksum says which table a stray record is of.
				if !bytes.HasSuffix(value, []byte("\n")) {
					keep(table, key, value)
				}
			}
		})
		reached, r.visit, r.older = 0, keep, older
		r.readAll()
	})
	if flush(); readErr == nil && reached == 0 {
		return errNothingReached
	}
	return errors.Join(err, readErr)
}

// eachStrayRecord visits the records of everything in the file that looks like a leaf, in use or not.
func (r *pageReader) eachStrayRecord(visit func(key string, value []byte)) {
	if !r.chooseMeta() {
		return
	}
	var readLeaf func(page []byte)
	readLeaf = func(page []byte) {
		if len(page) < pageHeaderSize || native.Uint16(page[8:]) != leafPage {
			return
		}
		elements, _ := splitPage(page)
		for _, e := range elements {
			if e.isBucket && len(e.value) > bucketHeaderSize {
				readLeaf(e.value[bucketHeaderSize:])
			} else {
				visit(string(e.key), e.value)
			}
		}
	}
	for id := uint64(2); (id+1)*r.meta.pageSize <= uint64(len(r.file)); id++ {
		if page := r.file[id*r.meta.pageSize:]; native.Uint64(page) == id {
			readLeaf(page)
		}
	}
}
