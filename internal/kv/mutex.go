package kv

import (
	"context"
	"time"

	"larder/internal/memo"
)

// mutex can be waited for with a context. With room for more than one, it is a semaphore.
type mutex chan struct{}

func newMutex() mutex { return make(mutex, 1) }

func (m mutex) with(ctx context.Context, use func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case m <- struct{}{}:
		defer func() { <-m }()
		return use()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// namedMutexes keeps a mutex for each name, for as long as someone holds or awaits it.
type namedMutexes struct{ inUse memo.InUse[mutex] }

// with holds all the names while use runs. They must be sorted, or two callers could wait for each other.
func (n *namedMutexes) with(ctx context.Context, names []string, use func() error) error {
	if len(names) == 0 {
		return use()
	}
	m, _, leave := n.inUse.Join(names[0], newMutex)
	defer leave()
	return m.with(ctx, func() error { return n.with(ctx, names[1:], use) })
}

// Signal wakes one background job. Raising it again before the job has woken adds nothing.
type Signal chan struct{}

// NewSignal returns a signal that is not raised.
func NewSignal() Signal { return make(Signal, 1) }

// Raise never waits.
func (s Signal) Raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Await returns once the signal is raised, limit has passed or ctx has ended. A nil Signal is never raised.
func (s Signal) Await(ctx context.Context, limit time.Duration) {
	select {
	case <-s:
	case <-time.After(limit):
	case <-ctx.Done():
	}
}

// Lower takes back a Raise that has not woken the job yet.
func (s Signal) Lower() {
	select {
	case <-s:
	default:
	}
}
