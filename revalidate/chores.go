package revalidate

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"larder/internal/panics"
	"larder/internal/recipe"
)

// maxChores bounds the background work. What finds no room comes up again at the next serving.
const maxChores = 1024

// chores runs named background jobs, one at a time for each name, so that a host that hangs delays no other.
type chores struct {
	log    *slog.Logger
	ctx    context.Context
	cancel context.CancelFunc

	mu sync.Mutex
	// running holds a channel for each job, which is closed when it ends.
	running map[string]chan struct{}
	done    sync.WaitGroup
}

func newChores(log *slog.Logger) *chores {
	ctx, cancel := context.WithCancel(context.Background())
	return &chores{log: log, ctx: ctx, cancel: cancel, running: map[string]chan struct{}{}}
}

// start returns a channel that is closed when the job of this name ends, or nil when there is no room for it.
func (c *chores) start(name string, limit time.Duration, job func(context.Context) error) <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running[name] != nil || len(c.running) >= maxChores || c.ctx.Err() != nil {
		return c.running[name]
	}
	ended := make(chan struct{})
	c.running[name] = ended
	c.done.Go(func() {
		defer close(ended)
		c.do(c.ctx, name, limit, job)
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.running, name)
	})
	return ended
}

// do runs a job at once, and logs a fault of ours.
func (c *chores) do(ctx context.Context, name string, limit time.Duration, job func(context.Context) error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := panics.Contain(c.log, func() error { return job(limited) })
	if err != nil && ctx.Err() == nil && recipe.AsRefusal(err).Reason == recipe.Unavailable {
		c.log.Error("background work failed", "work", name, "error", err)
	}
}

func (c *chores) stop() {
	c.mu.Lock()
	c.cancel()
	c.mu.Unlock()
	c.done.Wait()
}
