package cache

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
)

const (
	// MaxRobotsAge is the longest that a robots.txt is relied on.
	MaxRobotsAge = 24 * time.Hour
	// robotsRetention is how long a robots.txt with no copy behind it is kept.
	robotsRetention = 30 * 24 * time.Hour
)

// todo is a set of keys that a background job has yet to see to.
type todo struct {
	added kv.Signal

	mu  sync.Mutex
	ids map[string]bool
}

func newTodo() *todo { return &todo{added: kv.NewSignal(), ids: map[string]bool{}} }

func (t *todo) add(id string) {
	t.putBack([]string{id})
	t.added.Raise()
}

// putBack does not wake the job, which has just failed.
func (t *todo) putBack(ids []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, id := range ids {
		t.ids[id] = true
	}
}

func (t *todo) take() []string {
	t.mu.Lock()
	ids := t.ids
	t.ids = map[string]bool{}
	t.mu.Unlock()
	return slices.Sorted(maps.Keys(ids))
}

// RunUpkeep profiles the copies that replicas of other releases store, and withdraws those that are found damaged, until ctx ends.
func (s *Store) RunUpkeep(ctx context.Context) {
	var jobs sync.WaitGroup
	jobs.Go(func() { s.db.Repeat(ctx, "match copies anew", time.Minute, s.outdated.added, s.Reprofile) })
	jobs.Go(func() { s.db.Repeat(ctx, "withdraw damaged copies", time.Minute, s.damaged.added, s.withdrawDamaged) })
	jobs.Go(func() {
		s.db.Repeat(ctx, "forget damaged robots.txt files", time.Minute, s.lostBodies.added, s.forgetRobotsWithoutBody)
	})
	jobs.Wait()
}

// withdrawDamaged frees the URLs of copies that cannot be read, so that they can be fetched afresh.
func (s *Store) withdrawDamaged(ctx context.Context) error {
	ids := s.damaged.take()
	if len(ids) == 0 {
		return nil
	}
	err := s.db.Write(ctx, kv.Under(s.siteLocks(ids...)...), func(tx *kv.Tx) {
		eachCopy(tx, ids, func(id string) {
			if _, _, whole := lockCopy(tx, id); !whole {
				withdraw(tx, id, recipe.Expired)
			}
		})
	})
	if err != nil {
		// Reading them has woken this job again, which must wait out its interval.
		s.damaged.putBack(ids)
		s.damaged.added.Lower()
	}
	return err
}

// forgetRobotsWithoutBody has the sweep read such a file again.
func (s *Store) forgetRobotsWithoutBody(ctx context.Context) (err error) {
	for _, origin := range s.lostBodies.take() {
		err = errors.Join(err, s.db.Write(ctx, kv.Under(sitekey.Lock(origin)), func(tx *kv.Tx) {
			if robots := getRobotsOrLoss(tx, origin); !robots.LostAt.IsZero() {
				putRobots(tx, robots)
			}
		}))
	}
	return err
}

// Prune deletes the outcomes that have run out, and the old robots.txt files that have no copy behind them.
func (s *Store) Prune(ctx context.Context) error {
	held := map[string]bool{}
	for holding := range s.Holdings() {
		held[holding.Origin] = true
	}
	isIdle := func(r Robots, now time.Time) bool {
		lastTouched := slices.MaxFunc([]time.Time{r.ReadAt, r.FailedAt, r.LostAt}, time.Time.Compare)
		return !held[r.Origin] && now.Sub(lastTouched) > robotsRetention
	}
	return errors.Join(
		outcomes.Prune(ctx, s.db, func(o Outcome, now time.Time) bool { return o.Until.Before(now) }),
		robotsFiles.PruneWith(ctx, s.db, isIdle, sitekey.Lock, func(tx *kv.Tx, origin string) {
			robotsFiles.Delete(tx, origin)
			robotsBodies.Delete(tx, origin)
		}),
	)
}

// AfterRestore ages every robots.txt past use. The backup may be from before a publisher changed
// one and had copies withdrawn, so none is served, and no page is fetched, until it has been read again.
func AfterRestore(tx *kv.Tx) {
	expired := tx.Now().Add(-MaxRobotsAge)
	for _, r := range robotsFiles.Under(tx, "") {
		if r.Value.ReadAt.After(expired) {
			r.Value.ReadAt = expired
			robotsFiles.Put(tx, r.Key, r.Value)
		}
	}
}
