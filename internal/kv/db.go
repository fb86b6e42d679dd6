// Package kv gives the parts of the store ordered tables, transactions and a mirror in memory,
// alike on bbolt and PostgreSQL. It knows nothing of recipes or sites.
package kv

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"larder/internal/memo"
	"larder/internal/recipe"
)

// longestLockWait is how long a write keeps asking for a lock that a live writer holds.
const longestLockWait = 30 * time.Second

// ErrNotFound says that there is no such record.
var ErrNotFound = errors.New("not found")

// DB is safe for concurrent use once Start has returned. Before that, the parts say what they mirror.
type DB struct {
	engine  engine
	log     *slog.Logger
	schema  Schema
	mirrors mirrors
	backlog backlog

	onDamage     map[string]func(key string)
	loggedDamage memo.Cache[string, time.Time]

	counters     *Map[int64]
	erasureMoved Signal
	// superseded says that a newer Larder has upgraded the data since this one started.
	superseded atomic.Bool
	// sequenceFloor is explained at Tx.NextInSequence.
	sequenceFloor atomic.Int64
	// isNew is true until the first load of a store that this process made.
	isNew bool
	// hasDamagedFile says that the file from before a repair was in the folder at the start.
	hasDamagedFile bool

	restores *Map[restoreRecord]
	witness  witness
}

func newDB(e engine, log *slog.Logger) *DB {
	db := &DB{engine: e, log: log, erasureMoved: NewSignal(), onDamage: map[string]func(string){}, loggedDamage: memo.New[string, time.Time](maxReported)}
	db.mirrors.db = db
	db.counters = NewMap(db, Counters, func(name string) {
		switch name {
		case erasureDue:
			db.erasureMoved.Raise()
		case formatCounter:
			db.noticeFormat()
		case deletionCount:
			db.witness.see(db.Counter(deletionCount))
		}
	})
	db.restores = NewMap(db, restores, func(string) { db.logRestore() })
	return db
}

// Start upgrades the data if need be, and loads the mirrored tables.
func (db *DB) Start(ctx context.Context, schema Schema) error {
	db.schema = schema
	if err := db.engine.follow(ctx, &db.mirrors); err != nil || !db.hasDamagedFile {
		return err
	}
	// It holds all that has been deleted since the repair.
	return db.Write(ctx, Under(), (*Tx).EraseSoon)
}

// Log returns the store's logger.
func (db *DB) Log() *slog.Logger { return db.log }

// Close releases the store. Operations after it fail.
func (db *DB) Close() error { return db.engine.close() }

// Replicated reports whether other processes may use the same data.
func (db *DB) Replicated() bool { return db.engine.replicated() }

// Current returns a refusal when this process may have missed a change, such as a withdrawal: one by
// another process, or one that a restored backup lacks. Nothing may be served or fetched meanwhile.
func (db *DB) Current() error {
	if db.superseded.Load() {
		return errSuperseded
	}
	if !db.engine.current() {
		return recipe.Refuse(recipe.Unavailable, "This server has lost its database.").For(time.Second)
	}
	if restore := db.Restored(); restore != nil {
		return restore.refusal()
	}
	return nil
}

// CatchUp returns once this process knows all that the others have written so far.
func (db *DB) CatchUp(ctx context.Context) error { return db.engine.catchUp(ctx) }

// Counter returns a counter from the mirror, or 0.
func (db *DB) Counter(name string) int64 {
	if value := db.counters.Get(name); value != nil {
		return *value
	}
	return 0
}

// View runs read on one consistent snapshot.
func (db *DB) View(ctx context.Context, read func(*Tx) error) error {
	if db.superseded.Load() {
		return errSuperseded
	}
	return db.engine.view(ctx, func(r rows) error { return (&Tx{db: db, rows: r}).run(read) })
}

// Read is View for a read that has one result, and no error of its own.
func Read[V any](ctx context.Context, db *DB, read func(*Tx) V) (result V, err error) {
	err = db.View(ctx, func(tx *Tx) error {
		result = read(tx)
		return nil
	})
	return result, err
}

// Update runs change atomically and durably, under the locks. Unless those are Apart,
// change may be rolled back and run again, so it must set its results afresh each time.
func (db *DB) Update(ctx context.Context, locks Locks, change func(*Tx) error) error {
	if db.superseded.Load() {
		return errSuperseded
	}
	if !locks.apart {
		defer db.backlog.join()()
	}
	for began := time.Now(); ; {
		var tx *Tx
		err := db.engine.update(ctx, locks, func(r rows) error {
			tx = &Tx{db: db, rows: r, locks: locks}
			return tx.run(change)
		})
		mayRunAgain := tx == nil || !locks.apart
		switch {
		case errors.Is(err, errLocksMissing):
			locks = Under(append(tx.missing, locks.names...)...)
		case errors.Is(err, errLockBusy) && mayRunAgain && time.Since(began) < longestLockWait:
		case err == nil:
			db.witness.see(tx.deletion)
			return nil
		default:
			return err
		}
	}
}

// Write is Update for a change that has no error of its own.
func (db *DB) Write(ctx context.Context, locks Locks, change func(*Tx)) error {
	return db.Update(ctx, locks, func(tx *Tx) error {
		change(tx)
		return nil
	})
}

// Repeat runs a job until ctx ends: at once, then at each interval and whenever
// wake, which may be nil, is raised. A failure is logged as "the store could not " + what.
func (db *DB) Repeat(ctx context.Context, what string, interval time.Duration, wake Signal, job func(context.Context) error) {
	repeat(ctx, interval, wake, func() {
		if err := job(ctx); err != nil && ctx.Err() == nil {
			db.log.Error("the store could not "+what, "error", err)
		}
	})
}

func repeat(ctx context.Context, interval time.Duration, wake Signal, job func()) {
	for ctx.Err() == nil {
		job()
		wake.Await(ctx, interval)
	}
}
