package revalidate

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"larder/cache"
	"larder/internal/clock"
	"larder/internal/recipe"
	"larder/internal/web/collect"
	"larder/internal/web/fetch"
)

const (
	expiryInterval = time.Hour
	// rereadTime lets a hanging robots.txt run into the gate's own timeout, which is what counts as a failure.
	rereadTime = 3 * fetch.Timeout
)

// Run sweeps until ctx ends, and then stops all background work. It rereads each
// robots.txt behind a copy at half its greatest age, and fetches no pages.
func (r *Revalidator) Run(ctx context.Context) {
	defer r.chores.stop()
	var readers errgroup.Group
	readers.SetLimit(r.config.Gate.SweepWidth())
	defer func() { _ = readers.Wait() }()
	var expired time.Time
	for r.awaitStore(ctx) {
		// Each reader goes on until the list is empty, so a backlog never waits for the next tick.
		r.listDue()
		for range r.rereads.waiting() {
			if !readers.TryGo(func() error { r.rereadListed(ctx); return nil }) {
				break
			}
		}
		if time.Since(expired) >= expiryInterval {
			expired = time.Now()
			r.chores.start("drop old copies", expiryInterval, r.dropOld)
		}
		clock.Sleep(ctx, r.config.Gate.RobotsRetry()/3)
	}
}

// awaitStore waits while the store may lack an opt-out, as after a restore. It returns false once ctx has ended.
func (r *Revalidator) awaitStore(ctx context.Context) bool {
	for r.config.DB.Current() != nil && ctx.Err() == nil {
		clock.Sleep(ctx, time.Second)
	}
	return ctx.Err() == nil
}

func (r *Revalidator) listDue() {
	holdings := r.config.Copies.Holdings()
	for holding := range holdings {
		if holding.Agent != fetch.RoleBot && holdings[cache.AgentAtOrigin{Origin: holding.Origin, Agent: fetch.RoleBot}] > 0 {
			continue
		}
		if file := r.config.Copies.RobotsSummary(holding.Origin); r.robotsAreDue(file) {
			r.rereads.add(holding, r.config.Gate.Overdue(file))
		}
	}
}

func (r *Revalidator) rereadListed(ctx context.Context) {
	for ctx.Err() == nil {
		holding, ok := r.rereads.next()
		if !ok {
			return
		}
		// A person's request or another replica may have had it read since it was listed.
		if file := r.config.Copies.RobotsSummary(holding.Origin); r.robotsAreDue(file) {
			r.chores.do(ctx, "reread "+holding.Origin, rereadTime, func(ctx context.Context) error { return r.reread(ctx, holding, file) })
		}
		r.rereads.finish(holding.Origin)
	}
}

func (r *Revalidator) robotsAreDue(file *cache.Robots) bool {
	if file == nil {
		return true
	}
	gate := r.config.Gate
	halfSpent := !gate.Fresh(file.ReadAt) || time.Since(file.ReadAt) >= gate.RobotsMaxAge()/2
	return halfSpent && r.restLeft(file) <= 0
}

func (r *Revalidator) reread(ctx context.Context, holding cache.AgentAtOrigin, known *cache.Robots) error {
	if err := r.config.Gate.Sweep(ctx, r.config.Agents.ByRole(holding.Agent), holding.Origin, known); err != nil {
		return err
	}
	// Judged only after a try, so that our own downtime is not held against a site.
	if file := r.config.Copies.RobotsSummary(holding.Origin); file != nil && file.Failure != "" && time.Since(file.FailingSince) >= collect.MaxFailing {
		return r.config.Copies.WithdrawOrigin(ctx, holding.Origin, recipe.RobotsUnreachable)
	}
	return nil
}

// dropOld withdraws the copies that nobody is served, and those whose unavailable_after has come.
// A clock that was set ahead makes no copy idle.
func (r *Revalidator) dropOld(ctx context.Context) error {
	steadySince, err := r.config.DB.SteadySince(ctx)
	if err != nil {
		return err
	}
	old := map[recipe.Reason][]string{}
	for _, entry := range r.config.Copies.Entries() {
		if entry.Lapsed() {
			old[recipe.NotPermitted] = append(old[recipe.NotPermitted], entry.ID)
		} else if min(time.Since(entry.ServedAt), time.Since(steadySince)) >= MaxIdle+servedResolution {
			old[recipe.Expired] = append(old[recipe.Expired], entry.ID)
		}
	}
	for reason, ids := range old {
		// A write for very many sites at once would exclude every other write.
		const batchSize = 40
		for batch := range slices.Chunk(ids, batchSize) {
			err = errors.Join(err, r.config.Copies.Withdraw(ctx, reason, batch...))
		}
	}
	return err
}
