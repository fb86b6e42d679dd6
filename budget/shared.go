package budget

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"larder/internal/recipe"
)

// Shared lets concurrent callers that want the same thing share one piece of
// work. The work lives until its last waiter leaves, and each waiter keeps its
// own deadline. The zero value is ready to use.
type Shared[V any] struct {
	mu      sync.Mutex
	flights map[string]*flight[V]
}

type flight[V any] struct {
	// waiters holds pointers, so that two calls with one context count as two.
	waiters map[*context.Context]bool
	cancel  context.CancelFunc
	done    chan struct{}
	value   V
	err     error
}

// Do returns the result of work, joining a run for the same key if there is one.
// The context given to work has no deadline: ask TimeLeft instead.
func (s *Shared[V]) Do(ctx context.Context, key string, work func(context.Context) (V, error)) (V, error) {
	var zero V
	for ctx.Err() == nil {
		f, started := s.join(&ctx, key, work)
		select {
		case <-f.done:
		case <-ctx.Done():
			s.leave(&ctx, key, f)
			return zero, ctx.Err()
		}
		s.leave(&ctx, key, f)
		// One person's spent share is no answer to those who joined their work.
		if started || f.err == nil || !recipe.AsRefusal(f.err).Personal {
			return f.value, f.err
		}
	}
	return zero, ctx.Err()
}

func (s *Shared[V]) join(waiter *context.Context, key string, work func(context.Context) (V, error)) (_ *flight[V], started bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f, running := s.flights[key]; running {
		f.waiters[waiter] = true
		return f, false
	}
	f := &flight[V]{waiters: map[*context.Context]bool{waiter: true}, done: make(chan struct{})}
	timeLeft := func() time.Duration { return s.longestTimeLeft(f) }
	ctx, cancel := context.WithCancel(context.WithValue(context.WithoutCancel(*waiter), timeLeftKey{}, timeLeft))
	f.cancel = cancel
	if s.flights == nil {
		s.flights = map[string]*flight[V]{}
	}
	s.flights[key] = f
	go func() {
		defer func() {
			// The work reads foreign pages: one that trips a parser must cost only its waiters.
			if cause := recover(); cause != nil {
				f.err = fmt.Errorf("shared work panicked: %v", cause)
			}
			s.mu.Lock()
			defer s.mu.Unlock()
			s.forgetLocked(key, f)
			close(f.done)
		}()
		f.value, f.err = work(ctx)
	}()
	return f, true
}

func (s *Shared[V]) leave(waiter *context.Context, key string, f *flight[V]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(f.waiters, waiter)
	if len(f.waiters) == 0 {
		s.forgetLocked(key, f)
		f.cancel()
	}
}

func (s *Shared[V]) forgetLocked(key string, f *flight[V]) {
	if s.flights[key] == f {
		delete(s.flights, key)
	}
}

// TimeLeft returns how long anyone will still wait for the work that ctx belongs to.
func TimeLeft(ctx context.Context) time.Duration {
	left := time.Duration(math.MaxInt64)
	if deadline, ok := ctx.Deadline(); ok {
		left = time.Until(deadline)
	}
	if ofWaiters, ok := ctx.Value(timeLeftKey{}).(func() time.Duration); ok {
		left = min(left, ofWaiters())
	}
	return left
}

type timeLeftKey struct{}

func (s *Shared[V]) longestTimeLeft(f *flight[V]) (longest time.Duration) {
	s.mu.Lock()
	waiters := slices.Collect(maps.Keys(f.waiters))
	s.mu.Unlock()
	for _, ctx := range waiters {
		longest = max(longest, TimeLeft(*ctx))
	}
	return longest
}
