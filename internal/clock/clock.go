// Package clock judges stored times by a clock that may have been set back since, and waits by it.
package clock

import (
	"context"
	"math"
	"time"
)

// skew is how far ahead of ours the clock of a replica or of the database may run.
const skew = 5 * time.Minute

// IsAhead reports whether a time in the past is well ahead of now, and so was stored before the clock was set back.
func IsAhead(t time.Time) bool { return time.Until(t) > skew }

// Age returns how long ago t was. The age of one that IsAhead is unknown, so it counts as longer ago than any limit.
func Age(t time.Time) time.Duration {
	if IsAhead(t) {
		return math.MaxInt64
	}
	return time.Since(t)
}

// Sleep returns after d, or as soon as ctx ends.
func Sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
