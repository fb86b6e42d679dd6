package server

import (
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"
)

// limitedClients bounds a limiter's memory. A forgotten client starts afresh.
const limitedClients = 100_000

// limiter is a token bucket for each client, within this process.
type limiter struct {
	interval time.Duration
	burst    int
	clients  *otter.Cache[string, *rate.Limiter]
}

func newLimiter(interval time.Duration, burst int) *limiter {
	return &limiter{interval, burst, otter.Must(&otter.Options[string, *rate.Limiter]{MaximumSize: limitedClients})}
}

// wait counts a request and returns 0, or returns how long the client must wait before it may make one.
func (l *limiter) wait(client string) time.Duration {
	bucket, _ := l.clients.ComputeIfAbsent(client, func() (*rate.Limiter, bool) {
		return rate.NewLimiter(rate.Every(l.interval), l.burst), false
	})
	if bucket.Allow() {
		return 0
	}
	return max(time.Duration((1-bucket.Tokens())*float64(l.interval)), time.Millisecond)
}
