// Package revalidate keeps copies true. It decides whether a copy may be served,
// rereads robots.txt before it grows old, checks pages that have grown old,
// and withdraws what may no longer be kept.
package revalidate

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/clock"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/web/collect"
	"larder/internal/web/fetch"
)

const (
	// DefaultPageMaxAge is how long a page goes unchecked.
	DefaultPageMaxAge = 7 * 24 * time.Hour
	// MaxIdle is how long a copy is kept without being served.
	MaxIdle = 90 * 24 * time.Hour
)

// Config is what a Revalidator is made of.
type Config struct {
	*store.Store
	Gate       *fetch.Gate
	Collector  *collect.Collector
	Agents     fetch.Agents
	PageMaxAge time.Duration
	Log        *slog.Logger
}

// Revalidator stands on every path by which a copy is read. It is safe for concurrent use.
type Revalidator struct {
	config  Config
	chores  *chores
	rereads rereads
}

// New returns a revalidator. Its background work happens while Run runs.
func New(config Config) *Revalidator {
	r := &Revalidator{config: config, chores: newChores(config.Log), rereads: rereads{listed: map[string]bool{}}}
	// So that CatchingUp is right from the first request on.
	r.listDue()
	return r
}

// Withheld says why a copy that we hold, or held, is not served.
type Withheld struct {
	*recipe.Refusal
	Source recipe.Source
	// Withdrawn is false for a copy that is only held back until its robots.txt can be read, or its page checked.
	Withdrawn bool
}

func (w *Withheld) Unwrap() error { return w.Refusal }

// Servable reports whether a copy may be served now: it is allowed, and its page was seen lately enough.
func (r *Revalidator) Servable(id string) bool {
	entry := r.allowed(id)
	return entry != nil && !r.isOld(entry)
}

// allowed returns a copy if it is still held, is not hidden and has not lapsed, and its site's
// robots.txt was read less than the greatest age ago and allows it. Else it returns nil.
func (r *Revalidator) allowed(id string) *cache.Entry {
	entry := r.config.Copies.Entry(id)
	if entry == nil || entry.Lapsed() || r.config.Copies.IsHidden(entry) || r.config.DB.Current() != nil {
		return nil
	}
	if ruling, readAt := r.config.Copies.Ruling(entry); ruling.Refusal != nil || !r.config.Gate.Fresh(readAt) {
		return nil
	}
	return entry
}

// Ready is Servable after rereading a robots.txt and checking a page that have grown too old.
// The check takes a page of the request whose budget ctx comes from.
func (r *Revalidator) Ready(ctx context.Context, id string) bool {
	if r.allowed(id) == nil {
		r.renewPermission(ctx, id)
	}
	if spend := budget.RequestOf(ctx); spend != nil {
		checks, _ := r.startOldChecks(spend, []string{id})
		awaitAll(ctx, checks)
	}
	return r.Servable(id)
}

// renewPermission does what may make a copy allowed again. Whether it has is for the caller to see.
func (r *Revalidator) renewPermission(ctx context.Context, id string) {
	// Another replica may have made the copy, and served it, a moment ago.
	if r.config.Copies.Entry(id) == nil && r.config.DB.CatchUp(ctx) != nil {
		return
	}
	switch entry := r.config.Copies.Entry(id); {
	case entry == nil || r.allowed(id) != nil || r.config.Copies.IsHidden(entry):
	case entry.Lapsed():
		// If this fails, the sweep does it.
		_ = r.config.Copies.Withdraw(ctx, recipe.NotPermitted, id)
	case r.restLeft(r.config.Copies.RobotsSummary(entry.Origin())) <= 0:
		_ = r.config.Gate.Recheck(ctx, r.config.Agents.ByRole(entry.Agent), entry.Origin())
	}
}

// restLeft is how much longer a robots.txt that failed is left alone.
func (r *Revalidator) restLeft(file *cache.Robots) time.Duration {
	if file == nil || file.Failure == "" {
		return 0
	}
	return r.config.Gate.RobotsRetry() - clock.Age(file.FailedAt)
}

// Recipe returns a copy's recipe if it may be served now, sending nothing. It is
// shared: do not modify it. The error is a *Withheld, kv.ErrNotFound or a fault of the store.
func (r *Revalidator) Recipe(ctx context.Context, id string) (*recipe.Recipe, error) {
	if err := r.config.DB.Current(); err != nil {
		return nil, err
	}
	if entry := r.config.Copies.Entry(id); entry != nil {
		held, err := r.config.Copies.Recipe(ctx, entry)
		switch {
		case errors.Is(err, kv.ErrNotFound):
		case err != nil:
			return nil, err
		// Asked after the read, so that a withdrawal during it counts.
		case r.Servable(id):
			return held, nil
		case entry.Lapsed():
			return nil, withdrawn(held.Source, recipe.NotPermitted)
		case r.config.Copies.IsHidden(entry):
			return nil, &Withheld{Source: held.Source, Withdrawn: true, Refusal: recipe.Refuse(recipe.Hidden,
				"This server no longer shows this recipe. Link to its source instead.")}
		case r.allowed(id) != nil:
			return nil, &Withheld{Source: held.Source, Refusal: recipe.Refuse(recipe.Unreachable,
				"This recipe is held back until its page can be checked for changes.").For(max(r.nextCheckIn(entry), time.Second))}
		case r.config.Copies.Entry(id) != nil:
			wait := max(r.restLeft(r.config.Copies.RobotsSummary(entry.Origin())), time.Second)
			return nil, &Withheld{Source: held.Source, Refusal: recipe.Refuse(recipe.RobotsUnreachable,
				"This recipe is held back until the publisher's robots.txt can be read again.").For(wait)}
		}
	}
	record, err := r.config.Copies.Withdrawn(ctx, id)
	if err != nil {
		return nil, err
	}
	return nil, withdrawn(record.Source, record.Reason)
}

func withdrawn(source recipe.Source, reason recipe.Reason) *Withheld {
	return &Withheld{Source: source, Withdrawn: true, Refusal: recipe.Refuse(reason, "This recipe was withdrawn. Link to its source instead.")}
}
