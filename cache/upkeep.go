package cache

import (
	"context"
	"time"
)

const (
	// ordinaryErasure leaves half of the promised day for downtime and retries.
	ordinaryErasure = 12 * time.Hour
	upkeepInterval  = time.Minute
	pruneInterval   = time.Hour
	// turnRetention outlasts any Crawl-delay that a site could mean to be kept.
	turnRetention = 365 * day

	// Counters that hold a time, in Unix milliseconds.
	erasureDue   = "erasure_due"
	erasureBegun = "erasure_begun"
)

// eraseWithin records that deleted content must be gone from the files by then.
func eraseWithin(tx *txn, limit time.Duration) {
	due := tx.now().Add(limit).UnixMilli()
	if earlier, ok := counters.get(tx, erasureDue); !ok || due < earlier {
		counters.put(tx, erasureDue, due)
	}
}

// Run keeps the store in order until ctx ends: it erases what was deleted when
// that is due, and prunes records that have run out.
func (s *Store) Run(ctx context.Context) {
	var pruned time.Time
	for {
		// A replica of another release may have stored profiles of its own vocabulary.
		s.report(ctx, "match copies anew", s.Reprofile(ctx))
		if due := s.mirror.counter(erasureDue); s.mirror.counter(erasureBegun) != 0 || due != 0 && due <= time.Now().Add(time.Second).UnixMilli() {
			s.report(ctx, "erase deleted content", s.Erase(ctx))
		}
		if time.Since(pruned) >= pruneInterval {
			pruned = time.Now()
			s.report(ctx, "prune old records", s.prune(ctx))
		}
		select {
		case <-s.mirror.erasureMoved:
		case <-time.After(upkeepInterval):
		case <-ctx.Done():
			return
		}
	}
}

func (s *Store) report(ctx context.Context, job string, err error) {
	if err != nil && ctx.Err() == nil {
		s.log.Error("the store could not "+job, "error", err)
	}
}

// Erase makes all that was deleted so far unreadable in the database's files.
// Reads and writes go on meanwhile. If it is cut short, Run starts it again.
func (s *Store) Erase(ctx context.Context) error {
	release, err := s.Claim(ctx, "erasure")
	if err != nil {
		return err
	}
	defer release()
	// What is deleted from here on sets a new due time, since this erasure may miss it.
	err = s.update(ctx, func(tx *txn) error {
		counters.put(tx, erasureBegun, tx.now().UnixMilli())
		if _, ok := counters.get(tx, erasureDue); ok {
			counters.delete(tx, erasureDue)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := s.engine.erase(ctx); err != nil {
		return err
	}
	return s.update(ctx, func(tx *txn) error {
		counters.delete(tx, erasureBegun)
		return nil
	})
}

// Erasing reports whether deleted content may still be readable in the database's files.
func (s *Store) Erasing() bool {
	return s.mirror.counter(erasureDue) != 0 || s.mirror.counter(erasureBegun) != 0
}

func (s *Store) prune(ctx context.Context) error {
	held := map[string]bool{}
	for holding := range s.Holdings() {
		held[holding.Origin] = true
	}
	return s.update(ctx, func(tx *txn) error {
		now := tx.now()
		horizon := now.Add(-VisitDays * day)
		memories.deleteWhere(tx, "", func(m Memory) bool { return m.Until.Before(now) })
		// These are written under locks of their own, so only rows long out of use may go.
		tallies.deleteWhere(tx, "", func(t tally) bool { return t.Until.Before(now.Add(-day)) })
		turns.deleteWhere(tx, "", func(t storedTurn) bool { return t.ChangedAt.Before(now.Add(-turnRetention)) })
		visits.deleteWhere(tx, "", func(v Visits) bool { return v.Day.Before(horizon) })
		robotsFiles.deleteWhere(tx, "", func(r Robots) bool {
			return !held[r.Origin] && r.ReadAt.Before(horizon) && r.FailedAt.Before(horizon)
		})
		return nil
	})
}
