package kv

import (
	"context"
	"slices"
	"time"
)

const (
	pruneInterval = time.Hour
	prunePage     = 1000
	// clockJump is a gap since the last run that may come from a wrong clock, and not from time that has passed.
	clockJump = 7 * 24 * time.Hour
	// pauseAfterJump gives the operator time to set the clock right before anything is pruned by it.
	pauseAfterJump = 24 * time.Hour
)

// The keys of moments.
const (
	// lastRunKey is written each hour, at the pruning.
	lastRunKey  = "pruned"
	lastJumpKey = "clock jumped"
)

var moments = Table[time.Time](housekeeping)

// Prune deletes the records that have run out, each under its Lock.
func (t Table[V]) Prune(ctx context.Context, db *DB, expired func(value V, now time.Time) bool) error {
	return t.PruneWith(ctx, db, expired, t.Lock, t.Delete)
}

// PruneWith is Prune for records that are written under another lock, or to which more belongs.
// It deletes a few at a time, so that no other write waits long.
func (t Table[V]) PruneWith(ctx context.Context, db *DB, expired func(V, time.Time) bool, lock func(key string) string, remove func(tx *Tx, key string)) error {
	for from := ""; ; {
		page, err := Read(ctx, db, func(tx *Tx) []Row[V] { return t.Between(tx, from, EndOfKeys, prunePage) })
		if len(page) == 0 || err != nil {
			return err
		}
		from = page[len(page)-1].Key + "\x00"
		page = slices.DeleteFunc(page, func(r Row[V]) bool { return !expired(r.Value, time.Now()) })
		for batch := range slices.Chunk(page, MaxLocks) {
			var keys, locks []string
			for _, r := range batch {
				keys, locks = append(keys, r.Key), append(locks, lock(r.Key))
			}
			err := db.Write(ctx, Under(locks...), func(tx *Tx) {
				t.Preload(tx, keys)
				for _, key := range keys {
					if value, ok := t.Get(tx, key); ok && expired(value, tx.Now()) {
						remove(tx, key)
					}
				}
			})
			if err != nil {
				return err
			}
		}
	}
}

// RunPruning calls prune once an hour on one of the replicas, until ctx ends.
func (db *DB) RunPruning(ctx context.Context, prune func(context.Context) error) {
	db.Repeat(ctx, "prune old records", pruneInterval/6, nil, func(ctx context.Context) error {
		ctx, release, ok, err := db.TryClaim(ctx, "pruning")
		if !ok {
			return err
		}
		defer release()
		lastRun, lastJump, err := db.readClock(ctx)
		if err != nil || time.Since(lastRun).Abs() < pruneInterval {
			return err
		}
		if time.Since(lastJump) >= pauseAfterJump {
			err = prune(ctx)
		}
		if err != nil {
			return err
		}
		return db.Write(ctx, Apart("pruning"), func(tx *Tx) {
			moments.Put(tx, lastRunKey, time.Now().UTC())
			moments.Put(tx, lastJumpKey, lastJump)
		})
	})
}

// readClock counts a jump that is not yet on record as made just now.
func (db *DB) readClock(ctx context.Context) (lastRun, lastJump time.Time, err error) {
	err = db.View(ctx, func(tx *Tx) error {
		lastRun, _ = moments.Get(tx, lastRunKey)
		lastJump, _ = moments.Get(tx, lastJumpKey)
		return nil
	})
	now := time.Now().UTC()
	if jumped := !lastRun.IsZero() && now.Sub(lastRun).Abs() > clockJump; jumped || lastJump.After(now) {
		lastJump = now
	}
	return lastRun, lastJump, err
}

// SteadySince returns when the clock last jumped by more than a week, or the server was down for as
// long: the two look the same. An age that reaches back past it is no reason to delete anything.
func (db *DB) SteadySince(ctx context.Context) (time.Time, error) {
	_, lastJump, err := db.readClock(ctx)
	return lastJump, err
}
