package budget

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// Turn is the right to send one request to a host, within MaxTurn.
type Turn struct {
	turns  *Turns
	asked  TurnRequest
	id     string
	began  time.Time
	before hostState
}

// Outcome is what a host's later turns depend on, of a request that was sent.
type Outcome struct {
	// Arrived is when the request reached the host.
	Arrived time.Time
	// RetryAfter, when positive, pushes every later request back.
	RetryAfter time.Duration
	// SlowDown says that the host asked for that and named no time. It pushes every later request back by Turn.SlowDown.
	SlowDown bool
	// Served says that the host gave a page, so that its next request to slow down counts as the first.
	Served bool
	// Untimed says that this was no page, so its time is no guide to how long the host's pages take.
	Untimed bool
}

// SlowDown returns how long the host is left alone if this turn ends with Outcome.SlowDown.
func (t *Turn) SlowDown() time.Duration { return t.before.nextSlowDown() }

// End ends a turn whose request was sent.
func (t *Turn) End(outcome Outcome) {
	// Ages, not times, since the ledger's clock need not be ours.
	age, took := time.Since(outcome.Arrived), time.Since(t.began)
	t.end(func(host *hostState, now time.Time) {
		host.start(now.Add(-age), t.asked.StartsDelay)
		host.learn(outcome, took, now)
		if host.Holder == t.id {
			host.Holder, host.LastEnd = "", now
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
	defer t.turns.queues.wake(t.asked.Host)
	ctx, cancel := context.WithTimeout(context.Background(), lease)
	defer cancel()
	// If the ledger stays out of reach the lease runs out, which errs on the host's side.
	// Once Close has been called there is one try, so that a stalled ledger does not hold up a shutdown.
	_, _ = backoff.Retry(t.turns.open, func() (struct{}, error) {
		return struct{}{}, t.turns.update(ctx, t.asked.Host, func(host *hostState, now time.Time) bool {
			change(host, now)
			t.forecast(host, now)
			return true
		})
	}, backoff.WithMaxTries(6))
}

// forecast supposes that a person's next request is spaced like this one.
func (t *Turn) forecast(host *hostState, now time.Time) {
	asked := t.asked
	asked.Priority = ForPerson
	next := t.turns.opening(host, asked, now)
	t.turns.forecasts.Set(asked.Host, forecast{opens: time.Now().Add(next.likely), spacing: asked.spacing(next.answerTime)})
}
