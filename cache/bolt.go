package cache

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// FileName is the name of the bbolt file in a data folder.
const FileName = "larder.db"

// OpenBolt opens the store in a data folder, which it creates if need be. Only one process can have it open.
func OpenBolt(ctx context.Context, dir string, options Options) (*Store, error) {
	e, err := openBoltEngine(dir)
	if err != nil {
		return nil, err
	}
	return open(ctx, e, options)
}

type boltEngine struct {
	path string
	// lock is a file of its own, since compaction replaces the database file.
	lock *flock.Flock
	db   atomic.Pointer[bolt.DB]
	// writer guards follower and journal.
	writer   mutex
	follower follower
	// journal collects the writes made while a compaction runs.
	journal *[]change
	claims  sync.Map
}

func openBoltEngine(dir string) (*boltEngine, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	e := &boltEngine{
		path:   filepath.Join(dir, FileName),
		lock:   flock.New(filepath.Join(dir, "larder.lock")),
		writer: newMutex(),
	}
	switch locked, err := e.lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("lock the data folder: %w", err)
	case !locked:
		return nil, fmt.Errorf("the data folder %s is in use by another Larder process", dir)
	}
	if err := refuseCutShort(e.path); err != nil {
		return nil, errors.Join(err, e.lock.Unlock())
	}
	db, err := openBoltFile(e.path)
	if err != nil {
		return nil, errors.Join(err, e.lock.Unlock())
	}
	e.db.Store(db)
	if err := removeScratchFiles(dir); err != nil {
		return nil, errors.Join(err, e.close())
	}
	return e, nil
}

// refuseCutShort spares the crash that bbolt has on a file with a missing end, such as a broken download.
func refuseCutShort(path string) error {
	file, _ := os.Stat(path)
	if file == nil || file.Size() == 0 {
		return nil
	}
	// Opened for reading, bbolt looks only at the file's first pages.
	db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, Timeout: time.Second})
	if err != nil {
		return fmt.Errorf("open %s: %w", path, err)
	}
	defer db.Close()
	return db.View(func(tx *bolt.Tx) error {
		if tx.Size() > file.Size() {
			return fmt.Errorf("%s is cut short, at %d of %d bytes: restore it from a backup", path, file.Size(), tx.Size())
		}
		return nil
	})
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

func (e *boltEngine) view(_ context.Context, read func(rows) error) error {
	return e.withDB(func(db *bolt.DB) error {
		return db.View(func(tx *bolt.Tx) error { return read(&boltRows{tx: tx}) })
	})
}

// withDB tries again when a compaction closed the file before use could begin on it.
func (e *boltEngine) withDB(use func(*bolt.DB) error) error {
	for {
		db := e.db.Load()
		if err := use(db); !errors.Is(err, bolterrors.ErrDatabaseNotOpen) || db == e.db.Load() {
			return err
		}
	}
}

func (e *boltEngine) update(ctx context.Context, _ string, change func(rows) error) error {
	return e.writer.with(ctx, func() error {
		tx, err := e.db.Load().Begin(true)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }()
		r := &boltRows{tx: tx}
		if err := change(r); err != nil || len(r.written) == 0 {
			return err
		}
		if err := tx.Commit(); err != nil {
			return fmt.Errorf("the data folder cannot be written, and its disk may be full: %w", err)
		}
		if e.journal != nil {
			*e.journal = append(*e.journal, r.written...)
		}
		if e.follower != nil {
			e.follower.apply(r.written)
		}
		return nil
	})
}

func (e *boltEngine) follow(ctx context.Context, f follower) error {
	return e.writer.with(ctx, func() error {
		e.follower = f
		return e.view(ctx, f.load)
	})
}

func (e *boltEngine) catchUp(context.Context) error { return nil }

func (e *boltEngine) current() bool    { return true }
func (e *boltEngine) replicated() bool { return false }

func (e *boltEngine) tryClaim(_ context.Context, name string) (func(), bool, error) {
	if _, held := e.claims.LoadOrStore(name, struct{}{}); held {
		return nil, false, nil
	}
	return func() { e.claims.Delete(name) }, true, nil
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

func (r *boltRows) now() time.Time { return time.Now() }

func (r *boltRows) get(table, key string) ([]byte, error) {
	if bucket := r.tx.Bucket([]byte(table)); bucket != nil {
		return bucket.Get([]byte(key)), nil
	}
	return nil, nil
}

func (r *boltRows) put(table, key string, value []byte) error {
	return r.write(change{table, key, value})
}

func (r *boltRows) delete(table, key string) error { return r.write(change{table, key, nil}) }

func (r *boltRows) write(c change) error {
	bucket, err := r.tx.CreateBucketIfNotExists([]byte(c.table))
	if err != nil {
		return err
	}
	r.written = append(r.written, c)
	if c.value == nil {
		return bucket.Delete([]byte(c.key))
	}
	return bucket.Put([]byte(c.key), c.value)
}

func (r *boltRows) scan(table, from, to string, each func(string, []byte) bool) error {
	bucket := r.tx.Bucket([]byte(table))
	if bucket == nil {
		return nil
	}
	cursor := bucket.Cursor()
	for key, value := cursor.Seek([]byte(from)); key != nil && string(key) < to; key, value = cursor.Next() {
		if !each(string(key), value) {
			break
		}
	}
	return nil
}
