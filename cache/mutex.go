package cache

import "context"

// mutex can be waited for with a context.
type mutex chan struct{}

func newMutex() mutex { return make(mutex, 1) }

func (m mutex) with(ctx context.Context, use func() error) error {
	select {
	case m <- struct{}{}:
		defer func() { <-m }()
		return use()
	case <-ctx.Done():
		return ctx.Err()
	}
}
