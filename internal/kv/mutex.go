package kv

import (
	"context"
	"sync"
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
type namedMutexes struct {
	mu     sync.Mutex
	byName map[string]*countedMutex
}

type countedMutex struct {
	mutex
	users int
}

// with holds all the names while use runs. They must be sorted, or two callers could wait for each other.
func (n *namedMutexes) with(ctx context.Context, names []string, use func() error) error {
	if len(names) == 0 {
		return use()
	}
	defer n.count(names[0], -1)
	return n.count(names[0], +1).with(ctx, func() error { return n.with(ctx, names[1:], use) })
}

func (n *namedMutexes) count(name string, users int) mutex {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.byName == nil {
		n.byName = map[string]*countedMutex{}
	}
	m := n.byName[name]
	if m == nil {
		m = &countedMutex{mutex: newMutex()}
		n.byName[name] = m
	}
	m.users += users
	if m.users == 0 {
		delete(n.byName, name)
	}
	return m.mutex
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

// Lower takes back a Raise that has not woken the job yet.
func (s Signal) Lower() {
	select {
	case <-s:
	default:
	}
}
