package search

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"larder/budget"
	"larder/internal/clock"
)

const (
	// braveWindow is Brave's second, and a margin for uneven travel times.
	braveWindow = 1100 * time.Millisecond
	// timeToFetch is what a wait must leave for the search and its pages.
	timeToFetch = time.Second
	// longestWait ends the wait of a caller that has no deadline.
	longestWait = 10 * time.Second
	// quotaRecheck is the pause when Brave does not say when the quota returns.
	quotaRecheck = time.Hour
)

// braveLimits keeps calls within the plan's limits, which it learns from the
// answers. Until the first answer nothing waits.
type braveLimits struct {
	mu         sync.Mutex
	perSecond  int         // 0 while unknown
	recent     []time.Time // when the calls of the last window began
	pauseEnds  time.Time   // after Brave said "too fast"
	quotaEnds  time.Time   // no call is made before this
	quotaReset time.Time   // when Brave last said that the month ends
}

// await returns when a call may begin, or at once if that is too far off.
func (l *braveLimits) await(ctx context.Context) error {
	giveUp := time.Now().Add(longestWait)
	for ctx.Err() == nil {
		wait, err := l.take()
		if err != nil || wait <= 0 {
			return err
		}
		if wait > min(budget.TimeLeft(ctx)-timeToFetch, time.Until(giveUp)) {
			return tooFast(wait)
		}
		clock.Sleep(ctx, wait)
	}
	return ctx.Err()
}

// take counts a call as begun, or says how long to wait before asking again.
func (l *braveLimits) take() (time.Duration, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if now.Before(l.quotaEnds) {
		return 0, quotaUsedUp(l.quotaEnds.Sub(now))
	}
	l.recent = slices.DeleteFunc(l.recent, func(began time.Time) bool { return now.Sub(began) >= braveWindow })
	wait := l.pauseEnds.Sub(now)
	if l.perSecond > 0 && len(l.recent) >= l.perSecond {
		wait = max(wait, braveWindow-now.Sub(l.recent[len(l.recent)-l.perSecond]))
	}
	if wait <= 0 {
		l.recent = append(l.recent, now)
	}
	return wait, nil
}

// giveBack undoes take for a call that was not made.
func (l *braveLimits) giveBack() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.recent = l.recent[:max(len(l.recent)-1, 0)]
}

// learn reads the X-RateLimit headers, which list the second and then the month.
func (l *braveLimits) learn(header http.Header) {
	entries := func(name string) (second, month string) {
		second, month, _ = strings.Cut(strings.Join(header.Values("X-RateLimit-"+name), ","), ",")
		return strings.TrimSpace(second), strings.TrimSpace(month)
	}
	perSecond, perMonth := entries("Limit")
	_, remaining := entries("Remaining")
	_, reset := entries("Reset")

	l.mu.Lock()
	defer l.mu.Unlock()
	if limit, err := strconv.Atoi(perSecond); err == nil && limit > 0 {
		l.perSecond = limit
	}
	// A monthly limit of 0 is no quota, though its remainder reads 0 too.
	if limit, err := strconv.Atoi(perMonth); err == nil && limit > 0 {
		l.quotaReset = time.Now().Add(seconds(reset))
		if remaining == "0" {
			l.quotaEnds = l.quotaReset
		}
	}
}

// slowDown pauses all calls after Brave turned one away as too fast.
func (l *braveLimits) slowDown(perSecond int, retryAfter time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if perSecond > 0 {
		l.perSecond = perSecond
	}
	if ends := time.Now().Add(max(retryAfter, time.Second)); ends.After(l.pauseEnds) {
		l.pauseEnds = ends
	}
}

// exhaust stops all calls until the quota returns, and returns the refusal.
func (l *braveLimits) exhaust() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	wait := time.Until(l.quotaReset)
	if wait <= 0 {
		wait = quotaRecheck
	}
	l.quotaEnds = time.Now().Add(wait)
	return quotaUsedUp(wait)
}

func tooFast(wait time.Duration) error {
	return failure("Brave Search's rate limit left no turn in time. Use a faster plan or add a provider.").For(wait)
}

func quotaUsedUp(wait time.Duration) error {
	return failure("Brave Search's quota is used up. Wait for it to return, or raise the plan and restart.").For(wait)
}
