package kv

import (
	"context"
	"errors"
	"slices"
	"time"
)

const (
	pruneInterval = time.Hour
	prunePage     = 1000
)

var pruneTimes = Table[time.Time](housekeeping) // one record, "pruned"

// Expiry says which records of a table have run out.
type Expiry[V any] struct {
	Expired func(value V, now time.Time) bool
	// Lock names the lock under which a record is written.
	Lock func(Row[V]) string
	// Also, unless nil, deletes what belongs to a record.
	Also func(tx *Tx, key string)
}

// Prune deletes the records that have run out, a few at a time, so that no other write waits long.
func (t Table[V]) Prune(ctx context.Context, db *DB, expiry Expiry[V]) error {
	for from := ""; ; {
		page, err := Read(ctx, db, func(tx *Tx) []Row[V] { return t.Between(tx, from, EndOfKeys, prunePage) })
		if len(page) == 0 || err != nil {
			return err
		}
		from = page[len(page)-1].Key + "\x00"
		page = slices.DeleteFunc(page, func(r Row[V]) bool { return !expiry.Expired(r.Value, time.Now()) })
		for batch := range slices.Chunk(page, MaxLocks) {
			if err := t.pruneBatch(ctx, db, batch, expiry); err != nil {
				return err
			}
		}
	}
}

func (t Table[V]) pruneBatch(ctx context.Context, db *DB, batch []Row[V], expiry Expiry[V]) error {
	var keys, locks []string
	for _, r := range batch {
		keys, locks = append(keys, r.Key), append(locks, expiry.Lock(r))
	}
	return db.Write(ctx, Under(locks...), func(tx *Tx) {
		t.Preload(tx, keys)
		for _, key := range keys {
			if value, ok := t.Get(tx, key); ok && expiry.Expired(value, tx.Now()) {
				if t.Delete(tx, key); expiry.Also != nil {
					expiry.Also(tx, key)
				}
			}
		}
	})
}

// RunPruning calls prune once an hour on one of the replicas, until ctx ends.
func (db *DB) RunPruning(ctx context.Context, prune func(context.Context) error) {
	db.Repeat(ctx, "prune old records", pruneInterval/6, nil, func(ctx context.Context) error {
		ctx, release, ok, err := db.TryClaim(ctx, "pruning")
		if !ok {
			return err
		}
		defer release()
		last, err := pruneTimes.Find(ctx, db, "pruned")
		if err != nil && !errors.Is(err, ErrNotFound) || time.Since(last).Abs() < pruneInterval {
			return err
		}
		if err := prune(ctx); err != nil {
			return err
		}
		return db.Write(ctx, Apart("pruning"), func(tx *Tx) { pruneTimes.Put(tx, "pruned", tx.Now()) })
	})
}
