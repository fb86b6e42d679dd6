// Package revalidate keeps copies true. It decides whether a copy may be served,
// rereads robots.txt before it grows old, checks old pages after they are served,
// and withdraws what may no longer be kept.
package revalidate

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"larder/cache"
	"larder/internal/kv"
	"larder/internal/recipe"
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
	Copies     *cache.Store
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
	// Withdrawn is false for a copy that is only held back until its robots.txt can be read.
	Withdrawn bool
}

func (w *Withheld) Unwrap() error { return w.Refusal }

// Servable is the promise itself: the copy is still held and has not lapsed, and its site's
// robots.txt was read less than the greatest age ago and allows it.
func (r *Revalidator) Servable(id string) bool {
	entry := r.config.Copies.Entry(id)
	if entry == nil || entry.Lapsed() || r.config.Copies.Current() != nil {
		return false
	}
	ruling, readAt := r.config.Copies.Ruling(entry)
	return ruling.Refusal == nil && r.config.Gate.Fresh(readAt)
}

// Ready is Servable after rereading, if need be, a robots.txt that has grown too old.
func (r *Revalidator) Ready(ctx context.Context, id string) bool {
	// Another replica may have made the copy, and served it, a moment ago.
	if r.config.Copies.Entry(id) == nil && r.config.Copies.CatchUp(ctx) != nil {
		return false
	}
	if r.Servable(id) {
		return true
	}
	entry := r.config.Copies.Entry(id)
	if entry != nil && entry.Lapsed() {
		// If this fails, the sweep does it.
		_ = r.config.Copies.Withdraw(ctx, recipe.NotPermitted, id)
		return false
	}
	if entry == nil || r.restLeft(r.config.Copies.RobotsSummary(entry.Origin())) > 0 {
		return false
	}
	err := r.config.Gate.Recheck(ctx, r.config.Agents.ByRole(entry.Agent), entry.Origin())
	return err == nil && r.Servable(id)
}

// restLeft is how much longer a robots.txt that failed is left alone.
func (r *Revalidator) restLeft(file *cache.Robots) time.Duration {
	if file == nil || file.Failure == "" {
		return 0
	}
	return r.config.Gate.RobotsRetry() - time.Since(file.FailedAt)
}

// Recipe returns a copy's recipe if it may be served now, sending nothing. It is
// shared: do not modify it. The error is a *Withheld, kv.ErrNotFound or a fault of the store.
func (r *Revalidator) Recipe(ctx context.Context, id string) (*recipe.Recipe, error) {
	if err := r.config.Copies.Current(); err != nil {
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
