package budget

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"larder/internal/recipe"
)

const (
	// MaxTurn is the longest that one request may hold a host's turn.
	MaxTurn = 30 * time.Second
	// MaxRetryAfter is the furthest that a host can push our requests back.
	MaxRetryAfter = 24 * time.Hour

	// lease outlasts MaxTurn, so that only a dead holder's turn is ever taken over.
	lease = MaxTurn + 2*time.Second
	// leastUsefulTime keeps us from troubling a host with a request that nobody can wait for.
	leastUsefulTime = 50 * time.Millisecond
	// standAside is how long scheduled work leaves a free turn to a person who was told to come back for it.
	standAside = 30 * time.Second
	// We look whether another replica has released a turn this often: less so the longer it has held it.
	quickestPoll = 40 * time.Millisecond
	slowestPoll  = 500 * time.Millisecond
)

// Ledger keeps each host's state where it outlives the process, and where replicas share it.
type Ledger interface {
	// UpdateTurn runs change atomically, on the ledger's clock, and stores its result unless that is nil.
	UpdateTurn(ctx context.Context, host string, change func(state []byte, now time.Time) ([]byte, error)) error
	// Replicated reports whether other processes use the ledger too.
	Replicated() bool
}

// Priority orders the callers that wait for one host. Lower goes first.
type Priority int

// The priorities.
const (
	ForPerson Priority = iota
	ForUpkeep
	ForSchedule
)

// Want describes the request that a turn is wanted for.
type Want struct {
	Host     string
	Priority Priority
	// Gap is the least time since the start of any request to the host.
	Gap time.Duration
	// CrawlDelay is the least time since the start of a request that had StartsDelay.
	CrawlDelay  time.Duration
	StartsDelay bool
}

// Turns gives out one turn at a time for each host, properly spaced. It never
// forgets a host's state, and reserves nothing for a caller that it turns away.
type Turns struct {
	ledger  Ledger
	queues  queues
	process string
	began   time.Time

	// closing is read-locked while a turn is being taken, so that Close misses none.
	closing sync.RWMutex
	closed  bool
	held    sync.WaitGroup
}

// NewTurns returns the turns kept in ledger.
func NewTurns(ledger Ledger) *Turns {
	return &Turns{ledger: ledger, process: rand.Text(), began: time.Now()}
}

// Take waits for the host's turn. When the wait cannot fit in TimeLeft it
// refuses at once with crawl_delay. The turn must end with Release or Abandon.
func (t *Turns) Take(ctx context.Context, want Want) (*Turn, error) {
	place := t.queues.join(want)
	defer place.leave()
	for {
		first, wait, changed := place.look()
		var alarm <-chan time.Time
		if first {
			turn, opening, err := t.try(ctx, want)
			if turn != nil || err != nil {
				return turn, err
			}
			wait, alarm = opening.wait, time.After(opening.lookAgain)
			place.expect(wait)
		}
		if wait > 0 && wait > TimeLeft(ctx)-leastUsefulTime {
			t.noteTurnedAway(ctx, want)
			return nil, recipe.Refuse(recipe.CrawlDelay, "The next free turn at %s is too far off.", want.Host).For(wait)
		}
		select {
		case <-alarm:
		case <-changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// noteTurnedAway keeps a backlog from taking every turn of a host whose Crawl-delay outlasts a person's patience.
func (t *Turns) noteTurnedAway(ctx context.Context, want Want) {
	if want.Priority != ForPerson {
		return
	}
	// The refusal stands whether or not this is stored.
	_ = t.update(ctx, want.Host, func(host *hostState, _ time.Time) bool {
		news := !host.PersonTurnedAway
		host.PersonTurnedAway = true
		return news
	})
}

// Close gives out no more turns, and returns once those that were taken have ended.
func (t *Turns) Close() {
	t.closing.Lock()
	t.closed = true
	t.closing.Unlock()
	t.held.Wait()
}

// opening says when a turn may come. While the host is busy, wait is only a lower bound.
type opening struct{ wait, lookAgain time.Duration }

func (t *Turns) try(ctx context.Context, want Want) (turn *Turn, next opening, err error) {
	t.closing.RLock()
	defer t.closing.RUnlock()
	if t.closed {
		return nil, next, recipe.Refuse(recipe.Unavailable, "This server is shutting down.").For(time.Second)
	}
	err = t.update(ctx, want.Host, func(host *hostState, now time.Time) bool {
		t.buryDeadHolder(host, now)
		next.wait = max(host.opensAt(want).Sub(now), 0)
		next.lookAgain = next.wait
		if host.Holder != "" {
			next.lookAgain = host.LeaseEnds.Sub(now)
			if host.Process != t.process && t.ledger.Replicated() {
				held := lease - next.lookAgain
				next.lookAgain = max(next.wait, quickestPoll, min(held/4, slowestPoll))
			}
		}
		if host.Holder != "" || next.wait > 0 {
			return false
		}
		turn = &Turn{turns: t, want: want, id: rand.Text(), before: *host}
		host.Holder, host.Process, host.LeaseEnds = turn.id, t.process, now.Add(lease)
		host.start(now, want.StartsDelay)
		host.PersonTurnedAway = host.PersonTurnedAway && !want.StartsDelay
		return true
	})
	if turn == nil {
		return nil, next, err
	}
	t.held.Add(1)
	if err != nil {
		// The write may have landed although its answer was lost.
		go turn.Abandon()
		return nil, next, err
	}
	return turn, next, nil
}

// buryDeadHolder frees a turn that was never released, as if its request began as late as it could have.
func (t *Turns) buryDeadHolder(host *hostState, now time.Time) {
	if host.Holder == "" {
		return
	}
	died := host.LeaseEnds
	if !t.ledger.Replicated() && host.Process != t.process && t.began.Before(died) {
		died = t.began
	}
	if !now.Before(died) {
		host.Holder = ""
		host.start(died, true)
	}
}

func (t *Turns) update(ctx context.Context, name string, change func(*hostState, time.Time) bool) error {
	return t.ledger.UpdateTurn(ctx, name, func(stored []byte, now time.Time) ([]byte, error) {
		var host hostState
		if stored != nil {
			if err := json.Unmarshal(stored, &host); err != nil {
				return nil, fmt.Errorf("read the turn of %s: %w", name, err)
			}
		}
		if !change(&host, now) {
			return nil, nil
		}
		return json.Marshal(host)
	})
}

type hostState struct {
	Holder    string    `json:"holder,omitempty"`
	Process   string    `json:"process,omitempty"`
	LeaseEnds time.Time `json:"lease_ends,omitzero"`
	LastStart time.Time `json:"last_start,omitzero"`
	DelayFrom time.Time `json:"delay_from,omitzero"`
	NotBefore time.Time `json:"not_before,omitzero"`

	PersonTurnedAway bool `json:"person_turned_away,omitempty"`
}

func (h *hostState) opensAt(want Want) time.Time {
	opens := latest(h.NotBefore, latest(h.LastStart.Add(want.Gap), h.DelayFrom.Add(want.CrawlDelay)))
	if h.PersonTurnedAway && want.Priority == ForSchedule {
		return opens.Add(standAside)
	}
	return opens
}

func (h *hostState) start(at time.Time, startsDelay bool) {
	h.LastStart = latest(h.LastStart, at)
	if startsDelay {
		h.DelayFrom = latest(h.DelayFrom, at)
	}
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// Turn is the right to send one request to a host, within MaxTurn.
type Turn struct {
	turns  *Turns
	want   Want
	id     string
	before hostState
}

// Release ends a turn whose request reached the host at arrived. A positive
// retryAfter pushes every later request back.
func (t *Turn) Release(arrived time.Time, retryAfter time.Duration) {
	// An age, not a time, since the ledger's clock need not be ours.
	age := time.Since(arrived)
	t.end(func(host *hostState, now time.Time) {
		host.start(now.Add(-age), t.want.StartsDelay)
		if retryAfter > 0 {
			host.NotBefore = latest(host.NotBefore, now.Add(min(retryAfter, MaxRetryAfter)))
		}
		if host.Holder == t.id {
			host.Holder = ""
		}
	})
}

// Abandon ends a turn in which nothing was sent.
func (t *Turn) Abandon() {
	t.end(func(host *hostState, _ time.Time) {
		if host.Holder == t.id {
			host.Holder, host.LastStart, host.DelayFrom = "", t.before.LastStart, t.before.DelayFrom
		}
	})
}

func (t *Turn) end(change func(*hostState, time.Time)) {
	defer t.turns.held.Done()
	defer t.turns.queues.wake(t.want.Host)
	ctx, cancel := context.WithTimeout(context.Background(), lease)
	defer cancel()
	// If the ledger stays out of reach the lease runs out, which errs on the host's side.
	_, _ = backoff.Retry(ctx, func() (struct{}, error) {
		return struct{}{}, t.turns.update(ctx, t.want.Host, func(host *hostState, now time.Time) bool {
			change(host, now)
			return true
		})
	}, backoff.WithMaxTries(6))
}
