package budget

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"larder/internal/memo"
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
	// We look whether another replica has released a turn this often: less so the longer it has held it.
	quickestPoll = 40 * time.Millisecond
	slowestPoll  = 500 * time.Millisecond
	// forecastHosts bounds the hosts of which Wait knows.
	forecastHosts = 10_000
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

// TurnRequest describes the request that a turn is for.
type TurnRequest struct {
	Host     string
	Priority Priority
	// Gap is the least time since the start of any request to the host.
	Gap time.Duration
	// CrawlDelay is the least time since the start of a request that had StartsDelay.
	CrawlDelay  time.Duration
	StartsDelay bool
}

// spacing is how far apart such requests are at a host that takes this long to answer.
func (w TurnRequest) spacing(answerTime time.Duration) time.Duration {
	return max(w.Gap, w.CrawlDelay, answerTime)
}

// Turns gives out one turn at a time for each host, properly spaced. It never
// forgets a host's state, and reserves nothing for a caller that it turns away.
type Turns struct {
	ledger    Ledger
	queues    queues
	process   string
	began     time.Time
	forecasts memo.Cache[string, forecast]

	// closing is read-locked while a turn is being taken, so that Close misses none.
	closing sync.RWMutex
	// open ends with Close.
	open  context.Context
	close context.CancelFunc
	held  sync.WaitGroup
}

// NewTurns returns the turns kept in ledger.
func NewTurns(ledger Ledger) *Turns {
	t := &Turns{ledger: ledger, process: rand.Text(), began: time.Now(), forecasts: memo.New[string, forecast](forecastHosts)}
	t.open, t.close = context.WithCancel(context.Background())
	return t
}

// Take waits for the host's turn. It refuses at once with crawl_delay when the wait cannot
// fit in TimeLeft, or when the answer cannot and another caller's can. Turns go round between
// the people of the callers' contexts. The turn must end with End or Abandon.
func (t *Turns) Take(ctx context.Context, asked TurnRequest) (turn *Turn, err error) {
	place := t.queues.join(ctx, asked)
	defer func() { place.leave(turn != nil) }()
	for {
		s := place.look()
		var alarm <-chan time.Time
		if s.first && !s.hopeless {
			var next opening
			turn, next, err = t.try(ctx, asked)
			if err != nil {
				return nil, err
			}
			place.expect(next)
			if turn != nil {
				return turn, nil
			}
			alarm = time.After(next.lookAgain)
			s.wait, s.hopeless = next.likely, tooLong(ctx, next.wait)
		}
		if s.hopeless {
			t.noteTurnedAway(ctx, asked)
			return nil, recipe.Refuse(recipe.CrawlDelay, "The next free turn at %s is too far off.", asked.Host).For(max(s.wait, asked.Gap))
		}
		select {
		case <-alarm:
		case <-s.changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func tooLong(ctx context.Context, wait time.Duration) bool {
	return wait > 0 && wait > TimeLeft(ctx)-leastUsefulTime
}

// forecast is what this process last saw of a host.
type forecast struct {
	opens   time.Time
	spacing time.Duration
	// heldSince is zero unless this process holds the turn.
	heldSince time.Time
}

// Wait estimates how long a person would now wait for a host's turn. It reads only
// this process's memory, and gives 0 for a host of which that has nothing.
func (t *Turns) Wait(host string) time.Duration {
	f, _ := t.forecasts.GetIfPresent(host)
	wait := max(time.Until(f.opens), 0)
	if !f.heldSince.IsZero() {
		// An answer that is overdue is likely to take as long again.
		wait = max(wait, time.Since(f.heldSince))
	}
	return min(wait, MaxRetryAfter) + time.Duration(t.queues.people(host))*min(f.spacing, MaxRetryAfter)
}

// noteTurnedAway keeps a backlog from taking every turn of a host whose Crawl-delay outlasts a person's patience.
func (t *Turns) noteTurnedAway(ctx context.Context, asked TurnRequest) {
	if asked.Priority != ForPerson {
		return
	}
	// The refusal stands whether or not this is stored.
	_ = t.update(ctx, asked.Host, func(host *hostState, _ time.Time) bool {
		news := !host.PersonTurnedAway
		host.PersonTurnedAway = true
		return news
	})
}

// Close gives out no more turns, and returns once those that were taken have ended.
func (t *Turns) Close() {
	t.closing.Lock()
	t.close()
	t.closing.Unlock()
	t.held.Wait()
}

// opening says when a turn may come: not before wait, and likely once the request under way has been answered.
type opening struct{ wait, likely, lookAgain, answerTime time.Duration }

func (t *Turns) opening(host *hostState, asked TurnRequest, now time.Time) (next opening) {
	next.wait, next.answerTime = max(host.opensAt(asked, t.process).Sub(now), 0), host.answerTime()
	next.likely, next.lookAgain = next.wait, next.wait
	if host.Holder == "" {
		return next
	}
	next.lookAgain = host.LeaseEnds.Sub(now)
	held := lease - next.lookAgain
	next.likely = max(next.wait, next.answerTime-held)
	if t.elsewhere(host) {
		next.lookAgain = max(next.wait, quickestPoll, min((held-next.answerTime).Abs()/4, slowestPoll))
	}
	return next
}

// elsewhere reports whether another replica had the host's last turn.
func (t *Turns) elsewhere(host *hostState) bool {
	return host.Process != t.process && t.ledger.Replicated()
}

func (t *Turns) try(ctx context.Context, asked TurnRequest) (turn *Turn, next opening, err error) {
	t.closing.RLock()
	defer t.closing.RUnlock()
	if t.open.Err() != nil {
		return nil, next, recipe.Refuse(recipe.Unavailable, "This server is shutting down.").For(time.Second)
	}
	err = t.update(ctx, asked.Host, func(host *hostState, now time.Time) bool {
		t.buryDeadHolder(host, now)
		next = t.opening(host, asked, now)
		if host.Holder != "" || next.wait > 0 {
			callsNext := asked.Priority == ForPerson && host.NextProcess == "" && t.elsewhere(host) && !tooLong(ctx, next.likely)
			if callsNext {
				host.NextProcess = t.process
			}
			return callsNext
		}
		turn = &Turn{turns: t, asked: asked, id: rand.Text(), before: *host, began: time.Now()}
		host.Holder, host.Process, host.LeaseEnds, host.NextProcess = turn.id, t.process, now.Add(lease), ""
		host.start(now, asked.StartsDelay)
		host.PersonTurnedAway = host.PersonTurnedAway && !asked.StartsDelay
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
	spacing := asked.spacing(next.answerTime)
	t.forecasts.Set(asked.Host, forecast{opens: turn.began.Add(spacing), spacing: spacing, heldSince: turn.began})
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
		moved := host.followClock(now)
		changed := change(&host, now)
		if !moved && !changed {
			return nil, nil
		}
		return json.Marshal(host)
	})
}
