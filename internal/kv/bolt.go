package kv

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// OpenBolt opens the store in a data folder, which it creates if need be. Only one process can have it open.
func OpenBolt(dir string, log *slog.Logger) (*DB, error) {
	created, err := createStore(dir)
	if err != nil {
		return nil, err
	}
	e, err := openBoltEngine(dir)
	if err != nil {
		return nil, err
	}
	db := newDB(e, log)
	db.witness.resume(e.lock.Path())
	db.isNew, db.hasDamagedFile = created, exists(e.path+DamagedSuffix)
	return db, nil
}

const folderLineage = "folder"

type boltEngine struct {
	path string
	lock *flock.Flock
	db   atomic.Pointer[bolt.DB]
	// waiting has no buffer, so a write can be given up until the writer has taken it.
	waiting chan *boltWrite
	// writer guards follower and journal.
	writer   mutex
	follower *mirrors
	// journal collects the writes made while a compaction runs.
	journal *[]change
	claims  sync.Map
}

func openBoltEngine(dir string) (*boltEngine, error) {
	path, lock, err := lockFolder(dir)
	if err != nil {
		return nil, err
	}
	if err := refuseBrokenFile(path); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	db, err := openBoltFile(path)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	e := &boltEngine{path: path, lock: lock, writer: newMutex(), waiting: make(chan *boltWrite)}
	e.db.Store(db)
	if err := removeScratchFiles(dir); err != nil {
		return nil, errors.Join(err, e.close())
	}
	return e, nil
}

func openBoltFile(path string) (*bolt.DB, error) {
	db, err := bolt.Open(path, 0o600, &bolt.Options{
		Timeout: time.Second,
		// Growing the map waits for every reader and stalls new ones, so reserve address space once.
		InitialMmapSize: 8 << 30,
		FreelistType:    bolt.FreelistMapType,
	})
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	db.AllocSize = 1 << 20
	return db, nil
}

// guarded turns the panic or fault with which bbolt meets a page that broke after the start into an error.
func guarded(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged("a page of %s cannot be read (%v)", FileName, cause)
		}
	}()
	return use()
}

func (e *boltEngine) view(_ context.Context, read func(rows) error) error {
	return e.withDB(func(db *bolt.DB) error {
		return db.View(func(tx *bolt.Tx) error { return read(&boltRows{tx: tx}) })
	})
}

// withDB tries again when a compaction closed the file before use could begin on it.
func (e *boltEngine) withDB(use func(*bolt.DB) error) error {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	for {
		db := e.db.Load()
		if err := use(db); !errors.Is(err, bolterrors.ErrDatabaseNotOpen) || db == e.db.Load() {
			return err
		}
	}
}

func (e *boltEngine) follow(ctx context.Context, f *mirrors) error {
	if err := f.prepare(ctx); err != nil {
		return err
	}
	return e.writer.with(ctx, func() error {
		e.follower = f
		return e.view(ctx, f.load)
	})
}

func (e *boltEngine) catchUp(context.Context) error           { return nil }
func (e *boltEngine) current() bool                           { return true }
func (e *boltEngine) replicated() bool                        { return false }
func (e *boltEngine) lineage(context.Context) (string, error) { return folderLineage, nil }

func (e *boltEngine) tryClaim(_ context.Context, name string) (context.Context, func(), error) {
	_, held := e.claims.LoadOrStore(name, struct{}{})
	if held {
		return nil, nil, nil
	}
	return context.Background(), func() { e.claims.Delete(name) }, nil
}

func (e *boltEngine) close() error {
	return e.writer.with(context.Background(), func() error {
		return errors.Join(e.db.Load().Close(), e.lock.Unlock())
	})
}

// boltRows keeps each table in a bucket, made at its first write.
type boltRows struct {
	tx      *bolt.Tx
	written []change
}

func (r *boltRows) now() time.Time                 { return time.Now() }
func (r *boltRows) lock(string) error              { return nil }
func (r *boltRows) preload(string, []string) error { return nil }

func (r *boltRows) get(table, key string) (value []byte, err error) {
	err = guarded(func() error {
		if bucket := r.tx.Bucket([]byte(table)); bucket != nil {
			value = bucket.Get([]byte(key))
		}
		return nil
	})
	return value, err
}

func (r *boltRows) put(table, key string, value []byte) error {
	r.written = append(r.written, change{table, key, value})
	return guarded(func() error {
		bucket, err := r.tx.CreateBucketIfNotExists([]byte(table))
		switch {
		case err != nil:
			return err
		case value == nil:
			return bucket.Delete([]byte(key))
		}
		return bucket.Put([]byte(key), value)
	})
}

// walk lends visit a cursor on a table, if that has rows.
func (r *boltRows) walk(table string, visit func(*bolt.Cursor)) error {
	return guarded(func() error {
		if bucket := r.tx.Bucket([]byte(table)); bucket != nil {
			visit(bucket.Cursor())
		}
		return nil
	})
}

func (r *boltRows) scan(table, from, to string, _ int, each func(string, []byte) bool) error {
	return r.walk(table, func(cursor *bolt.Cursor) {
		for key, value := cursor.Seek([]byte(from)); key != nil && string(key) < to && each(string(key), value); {
			key, value = cursor.Next()
		}
	})
}

func (r *boltRows) keys(table string, prefixes []string, most int) (keys []string, err error) {
	err = r.walk(table, func(cursor *bolt.Cursor) {
		for _, prefix := range prefixes {
			start, before := []byte(prefix), len(keys)
			for key, _ := cursor.Seek(start); isUnder(key, start) && len(keys)-before < most; key, _ = cursor.Next() {
				keys = append(keys, string(key))
			}
		}
	})
	return keys, err
}

func (r *boltRows) count(table, prefix string) (count int, err error) {
	err = r.walk(table, func(cursor *bolt.Cursor) {
		start := []byte(prefix)
		for key, _ := cursor.Seek(start); isUnder(key, start); key, _ = cursor.Next() {
			count++
		}
	})
	return count, err
}

func isUnder(key, prefix []byte) bool { return key != nil && bytes.HasPrefix(key, prefix) }
