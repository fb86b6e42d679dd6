package fetch

import (
	"bytes"
	"context"
	"io"
	"time"

	"larder/budget"
	"larder/internal/recipe"
)

const (
	// ordinaryBody holds nine pages in ten. Only largeBodies at once are read past it,
	// so that a crowd of compression bombs cannot fill the memory.
	ordinaryBody = 1 << 20
	largeBodies  = 4
)

var errSaturated = recipe.Refuse(recipe.RateLimited, "Too many fetches are under way.").For(time.Second)

type semaphore chan struct{}

func (s semaphore) wait(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return errSaturated
	}
}

func (s semaphore) leave() { <-s }

// capacity caps the fetches in flight. People are turned away at once when it is
// full; background work waits, and never takes more than half.
type capacity struct{ all, background, large semaphore }

func newCapacity(limit int) *capacity {
	return &capacity{all: make(semaphore, limit), background: make(semaphore, (limit+1)/2), large: make(semaphore, largeBodies)}
}

func (c *capacity) full() bool { return len(c.all) == cap(c.all) }

func (c *capacity) enter(ctx context.Context, priority budget.Priority) (leave func(), err error) {
	if priority == budget.ForPerson {
		select {
		case c.all <- struct{}{}:
			return c.all.leave, nil
		default:
			return nil, errSaturated
		}
	}
	// The wait is part of the turn's time, and must leave the host enough of it to answer in.
	ctx, cancel := context.WithTimeout(ctx, Timeout/3)
	defer cancel()
	if err := c.background.wait(ctx); err != nil {
		return nil, err
	}
	if err := c.all.wait(ctx); err != nil {
		c.background.leave()
		return nil, err
	}
	return func() { c.all.leave(); c.background.leave() }, nil
}

func (c *capacity) readAll(ctx context.Context, body io.Reader) ([]byte, error) {
	start, err := io.ReadAll(io.LimitReader(body, ordinaryBody))
	if err != nil || len(start) < ordinaryBody {
		return start, err
	}
	if err := c.large.wait(ctx); err != nil {
		return nil, err
	}
	defer c.large.leave()
	return io.ReadAll(io.MultiReader(bytes.NewReader(start), body))
}
