package server

import (
	"hash/maphash"
	"time"

	"golang.org/x/time/rate"

	"larder/internal/memo"
)

// limitedClients bounds a limiter's memory. A forgotten client starts afresh.
const limitedClients = 100_000

// limiter is a token bucket for each client, within this process.
type limiter struct {
	interval time.Duration
	burst    int
	// clients is keyed by a hash, so that a long name takes no more room.
	clients memo.Cache[uint64, *rate.Limiter]
	seed    maphash.Seed
}

func newLimiter(interval time.Duration, burst int) *limiter {
	return &limiter{interval, burst, memo.New[uint64, *rate.Limiter](limitedClients), maphash.MakeSeed()}
}

// wait counts a request and returns 0, or returns how long the client must wait before it may make one.
func (l *limiter) wait(client string) time.Duration {
	bucket, _ := l.clients.SetIfAbsent(maphash.String(l.seed, client), rate.NewLimiter(rate.Every(l.interval), l.burst))
	if bucket.Allow() {
		return 0
	}
	return max(time.Duration((1-bucket.Tokens())*float64(l.interval)), time.Millisecond)
}
