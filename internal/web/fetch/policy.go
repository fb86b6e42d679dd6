package fetch

import (
	"context"
	"net/url"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/clock"
	"larder/internal/recipe"
	"larder/internal/weburl"
)

// RobotsMaxAge is how long a robots.txt is relied on after it was requested.
func (g *Gate) RobotsMaxAge() time.Duration { return g.config.RobotsMaxAge }

// RobotsRetry is how long a failing robots.txt is left alone: 15 minutes at the full RobotsMaxAge.
func (g *Gate) RobotsRetry() time.Duration {
	return max(g.config.RobotsMaxAge/96, 250*time.Millisecond)
}

// Fresh reports whether a robots.txt that was requested at readAt may still be relied on.
func (g *Gate) Fresh(readAt time.Time) bool { return clock.Age(readAt) < g.config.RobotsMaxAge }

func (g *Gate) usable(agent *Agent, file *cache.Robots) bool {
	return file != nil && g.Fresh(file.ReadAt) && (file.Failure == "" || agent.TrustsEarlierRobots)
}

func (g *Gate) restingAfterFailure(agent *Agent, file *cache.Robots) bool {
	if file == nil || file.Failure == "" || clock.Age(file.FailedAt) >= g.RobotsRetry() {
		return false
	}
	return agent.RobotsRetries == 0 || file.Failure != recipe.RobotsUnreachable
}

func (g *Gate) unreadable(file *cache.Robots) *recipe.Refusal {
	if file == nil || file.Failure == "" {
		return recipe.Refuse(recipe.RobotsUnreachable, "The site's robots.txt could not be read in time.").For(time.Second)
	}
	if file.Failure == recipe.AddressRefused {
		return recipe.Refuse(recipe.AddressRefused, "%s", file.FailureDetail)
	}
	return recipe.Refuse(recipe.RobotsUnreachable, "The site's robots.txt cannot be read, so we leave its pages alone. %s", file.FailureDetail).
		For(max(g.RobotsRetry()-clock.Age(file.FailedAt), time.Second))
}

// policy returns a robots.txt that the agent may rely on for u, reading it if need be.
// pay, unless nil, is called before a request goes out.
func (g *Gate) policy(ctx context.Context, agent *Agent, u *url.URL, pay func() error) (*cache.Robots, error) {
	for tries := 0; ; tries++ {
		file := g.config.Copies.Robots(weburl.Origin(u))
		if g.usable(agent, file) {
			return file, nil
		}
		if tries > agent.RobotsRetries || g.restingAfterFailure(agent, file) {
			return nil, g.unreadable(file)
		}
		err := g.reread(ctx, &reread{
			agent: agent, origin: weburl.Origin(u), known: file, pay: pay,
			asked: budget.TurnRequest{Priority: agent.Priority, StartsDelay: true}, urgency: agent.urgency(),
		})
		if err != nil {
			if refusal := recipe.AsRefusal(err); tries > 0 && refusal.Reason == recipe.CrawlDelay {
				return nil, g.unreadable(file).For(refusal.RetryAfter)
			}
			return nil, err
		}
	}
}

// Robots returns an origin's robots.txt for a fetch that is about to be made, reading it if need be.
func (g *Gate) Robots(ctx context.Context, agent *Agent, origin string) (*cache.Robots, error) {
	u, err := g.admitOrigin(origin)
	if err != nil {
		return nil, err
	}
	return g.policy(ctx, agent, u, nil)
}

// Recheck reads an origin's robots.txt now, for someone who is waiting. It returns
// nil when a success or a failure was stored, and else why nothing was learned.
func (g *Gate) Recheck(ctx context.Context, agent *Agent, origin string) error {
	return g.rereadOrigin(ctx, &reread{agent: agent, origin: origin, known: g.config.Copies.RobotsSummary(origin), asked: budget.TurnRequest{Priority: budget.ForPerson}})
}

// Sweep is Recheck behind people's requests. It does nothing if the stored file is no longer known.
func (g *Gate) Sweep(ctx context.Context, agent *Agent, origin string, known *cache.Robots) error {
	r := &reread{agent: agent, origin: origin, known: known, asked: budget.TurnRequest{Priority: budget.ForUpkeep}, urgency: routine}
	if g.Overdue(known) {
		r.urgency = overdue
	}
	return g.rereadOrigin(ctx, r)
}

// Overdue reports whether a robots.txt has grown too old through no fault of its site, as it does while we are down.
func (g *Gate) Overdue(file *cache.Robots) bool {
	return file == nil || file.Failure == "" && !g.Fresh(file.ReadAt)
}

// SweepWidth is the most calls of Sweep that can have a request in flight at once.
func (g *Gate) SweepWidth() int { return cap(g.capacity[overdue]) }

func (g *Gate) rereadOrigin(ctx context.Context, r *reread) error {
	if _, err := g.admitOrigin(r.origin); err != nil {
		return err
	}
	return g.reread(ctx, r)
}

func (g *Gate) admitOrigin(origin string) (*url.URL, error) {
	u, err := weburl.Parse(origin + "/robots.txt")
	if err != nil {
		return nil, err
	}
	return g.admit(u)
}

// LastTry returns when a robots.txt was last read or failed, or the zero time for nil.
func LastTry(file *cache.Robots) time.Time {
	switch {
	case file == nil:
		return time.Time{}
	case file.Failure != "":
		return file.FailedAt
	}
	return file.ReadAt
}
