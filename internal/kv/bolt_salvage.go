package kv

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	bolt "go.etcd.io/bbolt"

	"larder/internal/kv/boltfile"
)

// DamagedSuffix ends the name under which Salvage leaves the old file, until the next erasure.
const DamagedSuffix = ".damaged"

// CheckFile returns what is wrong with the structure of a data folder's file, each fault as a phrase that follows its name.
func CheckFile(dir string) (faults []string, err error) {
	path, lock, err := lockFolder(dir)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	return boltfile.Check(path, TableNames())
}

// Salvaged is what a Salvage could not save.
type Salvaged struct {
	Damaged []DamagedRecord
	// RolledBack says that the list of tables was lost, so that the data is as it was before its last write.
	RolledBack bool
}

// Salvage replaces a folder's file with one that has every record which can still be reached. Records of
// the precious tables are also taken from pages that nothing leads to, so some may have been deleted since.
func Salvage(dir string, precious []string) (Salvaged, error) {
	path, lock, err := lockFolder(dir)
	if err != nil {
		return Salvaged{}, err
	}
	defer lock.Close()
	fresh, err := openScratchFile(path)
	if err != nil {
		return Salvaged{}, err
	}
	done, err := salvageInto(fresh, path, precious)
	if err := errors.Join(err, putRecord(fresh, lineages, lineageKey, salvagedLineage)); err != nil {
		return done, errors.Join(err, discard(fresh))
	}
	freshPath := fresh.Path()
	if err := fresh.Close(); err != nil {
		return done, err
	}
	// A crash between the two leaves no larder.db, which is refused, and the old file whole.
	if err := os.Rename(path, path+DamagedSuffix); err != nil {
		return done, err
	}
	return done, errors.Join(os.Rename(freshPath, path), syncDir(dir))
}

func salvageInto(fresh *bolt.DB, path string, precious []string) (done Salvaged, err error) {
	var batch []change
	var size int
	flush := func() {
		err = errors.Join(err, replay(fresh, batch))
		batch, size = nil, 0
	}
	keep := func(table, key string, value []byte) {
		batch, size = append(batch, change{table, key, bytes.Clone(value)}), size+len(value)
		if size >= compactionStep {
			flush()
		}
	}
	saved, rolledBack, readErr := boltfile.Salvage(path, boltfile.Rescuer{
		Stray: func(key string, value []byte) {
			for _, table := range precious {
				// Its checksum says which table it is of.
				if tables[table].validate(key, value) == nil {
					keep(table, key, value)
				}
			}
		},
		Reached: func(table, key string, value []byte) bool {
			declared, known := tables[table]
			cause := errors.New("there is no such table")
			if known {
				cause = declared.validate(key, withChecksum(table, key, value))
			}
			if cause == nil {
				keep(table, key, value)
			} else {
				done.Damaged = append(done.Damaged, DamagedRecord{table, key, cause})
			}
			return cause == nil
		},
	})
	flush()
	if readErr == nil && saved == 0 {
		return done, fmt.Errorf("%w: no record in %s can be reached: restore it from a backup", ErrDamaged, FileName)
	}
	done.RolledBack = rolledBack
	return done, errors.Join(err, readErr)
}
