package server

import (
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
	clients  memo.Cache[string, *rate.Limiter]
}

func newLimiter(interval time.Duration, burst int) *limiter {
	return &limiter{interval, burst, memo.New[string, *rate.Limiter](limitedClients)}
}

// wait counts a request and returns 0, or returns how long the client must wait before it may make one.
func (l *limiter) wait(client string) time.Duration {
	bucket, _ := l.clients.SetIfAbsent(client, rate.NewLimiter(rate.Every(l.interval), l.burst))
	if bucket.Allow() {
		return 0
	}
	return max(time.Duration((1-bucket.Tokens())*float64(l.interval)), time.Millisecond)
}
