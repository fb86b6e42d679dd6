package kv

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	scratchSuffix = ".compacting"
	// compactionStep bounds the memory of one transaction on the new file.
	compactionStep = 16 << 20
)

// ErrNoBackup says that the store is not one that Larder backs up itself.
var ErrNoBackup = errors.New("this store is in PostgreSQL: back it up with pg_dump")

func (e *boltEngine) erase(ctx context.Context) (map[string]int64, error) { return nil, e.compact(ctx) }

// compact replaces the file with a compacted one, since bbolt leaves deleted values
// readable, and deletes the one that a repair has left.
// Until the rename the old file is whole, and after it the new one is, so a crash at any point loses nothing.
// Writers wait only while the writes made during the compaction are repeated on the new file; readers never wait.
func (e *boltEngine) compact(ctx context.Context) error {
	if err := os.Remove(e.path + DamagedSuffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var journal []change
	setJournal := func(j *[]change) error {
		return e.writer.with(context.WithoutCancel(ctx), func() error { e.journal = j; return nil })
	}
	_ = setJournal(&journal)
	defer func() { _ = setJournal(nil) }()

	fresh, err := e.compactedCopy()
	if err != nil {
		return err
	}
	retired := fresh
	err = e.writer.with(ctx, func() error {
		if err := replay(fresh, journal); err != nil {
			return err
		}
		if err := os.Rename(fresh.Path(), e.path); err != nil {
			return err
		}
		retired = e.db.Swap(fresh)
		return syncDir(filepath.Dir(e.path))
	})
	if retired == fresh {
		return errors.Join(err, discard(fresh))
	}
	return errors.Join(err, retired.Close())
}

func openScratchFile(beside string) (*bolt.DB, error) {
	fresh, err := openBoltFile(beside + "." + rand.Text() + scratchSuffix)
	if err != nil {
		return nil, err
	}
	if err := matchOwner(fresh.Path(), beside); err != nil {
		return nil, errors.Join(err, discard(fresh))
	}
	return fresh, nil
}

// compactedCopy writes one snapshot into a new file beside the database.
func (e *boltEngine) compactedCopy() (*bolt.DB, error) {
	fresh, err := openScratchFile(e.path)
	if err != nil {
		return nil, err
	}
	// Not bolt.Compact: it makes its last commit after it has left the snapshot, when
	// live writes may already have reused the pages that the values point into.
	err = e.withDB(func(db *bolt.DB) error {
		return db.View(func(snapshot *bolt.Tx) error {
			return guarded(func() error {
				return snapshot.ForEach(func(name []byte, bucket *bolt.Bucket) error { return copyBucket(fresh, name, bucket) })
			})
		})
	})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("compact the data file: %w", err), discard(fresh))
	}
	return fresh, nil
}

// copyBucket syncs each step, which keeps the disk from stalling live writes behind one huge flush.
func copyBucket(into *bolt.DB, name []byte, from *bolt.Bucket) (err error) {
	cursor := from.Cursor()
	for key, value := cursor.First(); key != nil && err == nil; {
		err = into.Update(func(tx *bolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists(name)
			for size := 0; key != nil && err == nil && size < compactionStep; key, value = cursor.Next() {
				bucket.FillPercent = 1
				size += len(key) + len(value)
				err = bucket.Put(key, value)
			}
			return err
		})
	}
	return err
}

func replay(db *bolt.DB, journal []change) error {
	return db.Update(func(tx *bolt.Tx) error {
		r := &boltRows{tx: tx}
		for _, c := range journal {
			if err := r.put(c.table, c.key, c.value); err != nil {
				return err
			}
		}
		return nil
	})
}

// putRecord writes to a file that is not yet a store's.
func putRecord[V any](db *bolt.DB, t Table[V], key string, value V) error {
	stored, err := encodeRecord(string(t), key, value)
	return errors.Join(err, replay(db, []change{{string(t), key, stored}}))
}

func discard(db *bolt.DB) error {
	path := db.Path()
	return errors.Join(db.Close(), os.Remove(path))
}

// Backup returns a consistent, compacted bbolt file and its size, or ErrNoBackup. Close it after reading.
func (db *DB) Backup() (io.ReadCloser, int64, error) {
	e, ok := db.engine.(*boltEngine)
	if !ok {
		return nil, 0, ErrNoBackup
	}
	began := time.Now().UTC()
	snapshot, err := e.compactedCopy()
	if err != nil {
		return nil, 0, err
	}
	var size int64
	err = errors.Join(putRecord(snapshot, lineages, lineageKey, restoredLineage), putRecord(snapshot, moments, lastRunKey, began),
		snapshot.View(func(tx *bolt.Tx) error { size = tx.Size(); return nil }))
	// The open file outlives its name, so no copy of the data stays in the folder.
	file, openErr := os.Open(snapshot.Path())
	if err := errors.Join(err, openErr, discard(snapshot)); err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{io.LimitReader(file, size), file}, size, nil
}
