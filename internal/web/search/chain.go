package search

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"larder/budget"
	"larder/internal/panics"
	"larder/internal/recipe"
)

// longestPatience is the most that a provider gets before the next is asked too.
const longestPatience = 3 * time.Second

var errAbandoned = errors.New("no answer by the time the search ended")

// Chain asks providers in order until one answers. It is safe for concurrent use.
type Chain struct {
	log       *slog.Logger
	observe   func(provider string, err error)
	providers []Provider
	country   string
}

// NewChain returns a chain of one or more providers, for a market as ParseCountry gives it.
// observe is told the outcome of every call to one of them.
func NewChain(log *slog.Logger, country string, observe func(provider string, err error), providers ...Provider) *Chain {
	return &Chain{log: log, observe: observe, providers: providers, country: country}
}

// Covers reports whether any provider could find what a query asks for.
func (c *Chain) Covers(q Query) bool {
	return slices.ContainsFunc(c.providers, func(p Provider) bool {
		partial, ok := p.(partialProvider)
		return !ok || partial.Covers(q)
	})
}

// Unsurveyed reports whether all providers know only a few sites, and have yet to learn what those offer.
func (c *Chain) Unsurveyed() (unsurveyed bool) {
	for _, p := range c.providers {
		if _, partial := p.(partialProvider); !partial {
			return false
		}
		if s, ok := p.(surveyor); ok && s.Unsurveyed() {
			unsurveyed = true
		}
	}
	return unsurveyed
}

// Survey has the providers that know only a few sites learn whether they cover a dish.
func (c *Chain) Survey(ctx context.Context, q Query) {
	for _, p := range c.providers {
		if s, ok := p.(surveyor); ok {
			s.Survey(ctx, q)
		}
	}
}

type outcome struct {
	provider int
	hits     []Hit
	err      error
}

// Find returns the first answer. The next provider is asked when one fails,
// is slow, or knows only a few sites and finds nothing. A slow one is left
// running, since the next may fail.
//
// The error is ctx.Err() or a search_failed *recipe.Refusal, whose Detail holds
// neither a key nor the query.
func (c *Chain) Find(ctx context.Context, q Query) (Results, error) {
	q.Country = c.country
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	outcomes := make(chan outcome, len(c.providers))
	running := map[int]bool{}
	defer func() {
		for i := range running {
			c.report(c.providers[i], errAbandoned)
		}
	}()

	var refusals []*recipe.Refusal
	incomplete := false
	for next := 0; ctx.Err() == nil && (next < len(c.providers) || len(running) > 0); {
		var slow <-chan time.Time
		if next < len(c.providers) {
			running[next] = true
			go func(i int) {
				got := outcome{provider: i}
				got.err = panics.Contain(c.log, func() (err error) {
					got.hits, err = c.providers[i].Search(ctx, q)
					return err
				})
				outcomes <- got
			}(next)
			next++
			// Equal shares for this provider, each later one, and the pages.
			shares := time.Duration(len(c.providers) - next + 2)
			slow = time.After(min(budget.TimeLeft(ctx)/shares, longestPatience))
		}
		select {
		case <-ctx.Done():
		case <-slow:
		case got := <-outcomes:
			provider := c.providers[got.provider]
			delete(running, got.provider)
			incomplete = incomplete || errors.Is(got.err, errIncomplete)
			if errors.Is(got.err, errIncomplete) && len(got.hits) > 0 {
				c.report(provider, nil)
				return Results{Hits: got.hits, Incomplete: true}, nil
			}
			c.report(provider, got.err)
			if got.err != nil {
				refusals = append(refusals, explain(provider, got.err))
			} else if _, partial := provider.(partialProvider); len(got.hits) > 0 || !partial {
				return Results{Hits: got.hits}, nil
			}
		}
	}
	if ctx.Err() != nil {
		return Results{}, ctx.Err()
	}
	return Results{Incomplete: incomplete}, combine(refusals)
}

func (c *Chain) report(p Provider, err error) {
	c.observe(p.Name(), err)
	if err != nil {
		c.log.Warn("search failed", "provider", p.Name(), "error", err)
	}
}

// explain keeps the text of an unexpected error out of what people are shown.
func explain(p Provider, err error) *recipe.Refusal {
	if refusal, ok := errors.AsType[*recipe.Refusal](err); ok {
		return refusal
	}
	return failure("The search provider %s failed. The server's log says why.", p.Name())
}

// combine names every cause, and the soonest known time to try again.
func combine(refusals []*recipe.Refusal) error {
	if len(refusals) == 0 {
		return nil
	}
	var details []string
	var soonest time.Duration
	for _, r := range refusals {
		details = append(details, r.Detail)
		if r.RetryAfter > 0 && (soonest == 0 || r.RetryAfter < soonest) {
			soonest = r.RetryAfter
		}
	}
	// A provider that gave no time may be back long before another's quota is.
	if slices.ContainsFunc(refusals, func(r *recipe.Refusal) bool { return r.RetryAfter == 0 }) {
		soonest = min(soonest, time.Minute)
	}
	return failure("%s", strings.Join(details, " ")).For(soonest)
}
