package budget_test

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"larder/budget"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/store/storetest"
)

func withLedger(t *testing.T, test func(*testing.T, budget.Ledger)) {
	synctest.Test(t, func(t *testing.T) {
		store, err := store.Open(t.Context(), t.TempDir(), "", storetest.Options(""))
		if err != nil {
			t.Fatal(err)
		}
		defer store.DB.Close()
		test(t, store.Coordination)
	})
}

var page = budget.TurnRequest{Host: "a.example", Gap: 250 * time.Millisecond, CrawlDelay: 3 * time.Second, StartsDelay: true}

// visit takes and releases a turn, and returns how long it waited or why it got none.
func visit(t *testing.T, turns *budget.Turns, want budget.TurnRequest, patience time.Duration) (time.Duration, *recipe.Refusal) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	began := time.Now()
	turn, err := turns.Take(ctx, want)
	if err == nil {
		turn.End(budget.Outcome{Arrived: time.Now()})
	}
	return time.Since(began), recipe.AsRefusal(err)
}

func TestThoseWhoCannotFitAreTurnedAwayAtOnceAndReserveNothing(t *testing.T) {
	withLedger(t, func(t *testing.T, ledger budget.Ledger) {
		turns := budget.NewTurns(ledger)
		var mu sync.Mutex
		waits := map[time.Duration]int{}
		var callers sync.WaitGroup
		for range 10 {
			callers.Go(func() {
				waited, refusal := visit(t, turns, page, 8*time.Second)
				mu.Lock()
				defer mu.Unlock()
				if refusal == nil {
					waits[waited]++
				} else if refusal.Reason != recipe.CrawlDelay || waited != 0 || refusal.RetryAfter < 8*time.Second {
					t.Errorf("turned away after %v: %+v", waited, refusal)
				}
			})
		}
		callers.Wait()
		if len(waits) != 3 || waits[0] != 1 || waits[3*time.Second] != 1 || waits[6*time.Second] != 1 {
			t.Errorf("turns came after %v", waits)
		}
		if waited, _ := visit(t, turns, page, time.Hour); waited != 3*time.Second {
			t.Errorf("the next caller waited %v", waited)
		}
	})
}

func TestOneRequestAtATime(t *testing.T) {
	withLedger(t, func(t *testing.T, ledger budget.Ledger) {
		turns := budget.NewTurns(ledger)
		slow, _ := turns.Take(t.Context(), page)
		began := time.Now()
		time.AfterFunc(5*time.Second, func() { slow.End(budget.Outcome{Arrived: began}) })
		if waited, _ := visit(t, turns, budget.TurnRequest{Host: "b.example"}, time.Hour); waited != 0 {
			t.Errorf("another host waited %v", waited)
		}
		if waited, _ := visit(t, turns, page, time.Hour); waited != 5*time.Second {
			t.Errorf("waited %v", waited)
		}
	})
}

func TestAPersonGoesBeforeABacklog(t *testing.T) {
	withLedger(t, func(t *testing.T, ledger budget.Ledger) {
		turns := budget.NewTurns(ledger)
		feed := page
		feed.Priority = budget.ForSchedule
		var backlog sync.WaitGroup
		for range 20 {
			backlog.Go(func() { _, _ = visit(t, turns, feed, time.Hour) })
		}
		time.Sleep(time.Second)
		if waited, refusal := visit(t, turns, page, 8*time.Second); refusal != nil || waited != 2*time.Second {
			t.Errorf("waited %v: %v", waited, refusal)
		}
		backlog.Wait()
	})
}

func TestABacklogLeavesTheNextTurnToAPersonWhoWasTurnedAway(t *testing.T) {
	withLedger(t, func(t *testing.T, ledger budget.Ledger) {
		turns := budget.NewTurns(ledger)
		person := page
		person.CrawlDelay = time.Minute
		feed := person
		feed.Priority = budget.ForSchedule
		var backlog sync.WaitGroup
		for range 5 {
			backlog.Go(func() {
				if _, refusal := visit(t, turns, feed, time.Hour); refusal != nil {
					t.Errorf("the backlog was refused: %v", refusal)
				}
			})
		}
		time.Sleep(time.Second)
		_, refusal := visit(t, turns, person, 8*time.Second)
		time.Sleep(refusal.RetryAfter + 5*time.Second)
		if waited, refusal := visit(t, turns, person, 8*time.Second); refusal != nil || waited != 0 {
			t.Errorf("coming back as told, the person waited %v: %v", waited, refusal)
		}
		backlog.Wait()
	})
}

func TestRetryAfterIsCappedAndAnAbandonedTurnCostsNothing(t *testing.T) {
	withLedger(t, func(t *testing.T, ledger budget.Ledger) {
		turns := budget.NewTurns(ledger)
		unused, _ := turns.Take(t.Context(), page)
		unused.Abandon()
		began := time.Now()
		turn, _ := turns.Take(t.Context(), page)
		turn.End(budget.Outcome{Arrived: time.Now(), RetryAfter: 1000 * time.Hour})
		if _, refusal := visit(t, turns, budget.TurnRequest{Host: page.Host}, time.Hour); time.Since(began) != 0 || refusal == nil || refusal.RetryAfter != 24*time.Hour {
			t.Errorf("after %v: %+v", time.Since(began), refusal)
		}
	})
}

func TestCloseWaitsForTheTurnsUnderWayAndGivesNoMore(t *testing.T) {
	withLedger(t, func(t *testing.T, ledger budget.Ledger) {
		turns := budget.NewTurns(ledger)
		turn, _ := turns.Take(t.Context(), page)
		began := time.Now()
		time.AfterFunc(time.Second, turn.Abandon)
		turns.Close()
		if _, refusal := visit(t, turns, page, time.Hour); time.Since(began) != time.Second || refusal == nil || refusal.Reason != recipe.Unavailable {
			t.Errorf("after %v: %v", time.Since(began), refusal)
		}
	})
}

func TestATurnThatDiedWithItsProcessStillSpacesTheNext(t *testing.T) {
	withLedger(t, func(t *testing.T, ledger budget.Ledger) {
		if _, err := budget.NewTurns(ledger).Take(t.Context(), page); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Second)
		if waited, refusal := visit(t, budget.NewTurns(ledger), page, 8*time.Second); refusal != nil || waited != 3*time.Second {
			t.Errorf("waited %v: %v", waited, refusal)
		}
	})
}

func TestATurnGoesToACallerThatCanStillUseIt(t *testing.T) {
	withLedger(t, func(t *testing.T, ledger budget.Ledger) {
		turns, want := budget.NewTurns(ledger), budget.TurnRequest{Host: "slow.example"}
		for range 3 {
			turn, _ := turns.Take(t.Context(), want)
			time.AfterFunc(3*time.Second, func() { turn.End(budget.Outcome{Arrived: time.Now()}) })
		}
		var hasty sync.WaitGroup
		hasty.Go(func() {
			if waited, refusal := visit(t, turns, want, 4*time.Second); refusal == nil || waited != time.Second {
				t.Errorf("the caller with no time for the answer waited %v: %v", waited, refusal)
			}
		})
		time.Sleep(time.Second)
		if waited, refusal := visit(t, turns, want, 8*time.Second); refusal != nil || waited != 2*time.Second {
			t.Errorf("the caller behind it waited %v: %v", waited, refusal)
		}
		hasty.Wait()
		if _, refusal := visit(t, turns, want, time.Second); refusal != nil {
			t.Errorf("a hasty caller was refused a turn that nobody else wanted: %v", refusal)
		}
	})
}

// replicated stands for a database that several processes share.
type replicated struct{ budget.Ledger }

func (replicated) Replicated() bool { return true }

func TestABusyReplicaDoesNotKeepAHostFromAnother(t *testing.T) {
	withLedger(t, func(t *testing.T, ledger budget.Ledger) {
		busy, other := budget.NewTurns(replicated{ledger}), budget.NewTurns(replicated{ledger})
		want := budget.TurnRequest{Host: "a.example", Gap: 250 * time.Millisecond}
		var crowd sync.WaitGroup
		for range 20 {
			crowd.Go(func() {
				turn, _ := busy.Take(t.Context(), want)
				began := time.Now()
				time.Sleep(time.Second)
				turn.End(budget.Outcome{Arrived: began})
			})
		}
		time.Sleep(2345 * time.Millisecond)
		if waited, refusal := visit(t, other, want, 8*time.Second); refusal != nil || waited > time.Second {
			t.Errorf("waited %v: %v", waited, refusal)
		}
		crowd.Wait()
	})
}
