package search

import (
	"context"
	"fmt"
	"time"
)

// A lateBiller may decide not to call its service, and pays only when it does.
type lateBiller interface {
	searchPaying(ctx context.Context, q Query, pay func(context.Context) error) ([]Hit, error)
}

type capped struct {
	Provider
	take func(context.Context) (bool, error)
}

// Capped returns p under a daily cap. take spends one of the UTC day's paid
// searches and reports whether there was one. If take fails, nothing is sent.
func Capped(p Provider, take func(context.Context) (bool, error)) Provider {
	return capped{p, take}
}

func (c capped) Search(ctx context.Context, q Query) ([]Hit, error) {
	if p, ok := c.Provider.(lateBiller); ok {
		return p.searchPaying(ctx, q, c.pay)
	}
	if err := c.pay(ctx); err != nil {
		return nil, err
	}
	return c.Provider.Search(ctx, q)
}

func (c capped) pay(ctx context.Context) error {
	granted, err := c.take(ctx)
	if err != nil {
		return fmt.Errorf("counting today's paid searches: %w", err)
	}
	if !granted {
		const day = 24 * time.Hour
		midnight := time.Now().Truncate(day).Add(day)
		return failure("Today's cap on paid searches (%s) is reached. Raise it, or wait for midnight UTC.", c.Name()).For(time.Until(midnight))
	}
	return nil
}
