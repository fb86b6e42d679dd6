package fetch

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/robots"
	"larder/internal/weburl"
)

// purpose is why a robots.txt is read.
type purpose int

const (
	// forPage starts the Crawl-delay clock; the others do not.
	forPage purpose = iota
	forPerson
	forSweep
)

// RobotsMaxAge is how long a robots.txt is relied on after it was requested.
func (g *Gate) RobotsMaxAge() time.Duration { return g.robotsMaxAge }

// RobotsRetry is how long a failing robots.txt is left alone: 15 minutes at the full RobotsMaxAge.
func (g *Gate) RobotsRetry() time.Duration { return max(g.robotsMaxAge/96, 250*time.Millisecond) }

// Fresh reports whether a robots.txt that was requested at readAt may still be relied on.
func (g *Gate) Fresh(readAt time.Time) bool {
	// A time well ahead of ours means that a clock was set back, so the age is unknown.
	age := time.Since(readAt)
	return age < g.robotsMaxAge && age > -time.Minute
}

func (g *Gate) usable(agent *Agent, file *cache.Robots) bool {
	return file != nil && g.Fresh(file.ReadAt) && (file.Failure == "" || agent.TrustsEarlierRobots)
}

func (g *Gate) restingAfterFailure(agent *Agent, file *cache.Robots) bool {
	if file == nil || file.Failure == "" || time.Since(file.FailedAt) >= g.RobotsRetry() {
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
		For(max(g.RobotsRetry()-time.Since(file.FailedAt), time.Second))
}

// policy returns a robots.txt that the agent may rely on for u, reading it if need be.
func (g *Gate) policy(ctx context.Context, agent *Agent, u *url.URL, why purpose) (*cache.Robots, error) {
	for tries := 0; ; tries++ {
		file := g.store.Robots(weburl.Origin(u))
		if g.usable(agent, file) {
			return file, nil
		}
		if tries > agent.RobotsRetries || g.restingAfterFailure(agent, file) {
			return nil, g.unreadable(file)
		}
		if err := g.reread(ctx, agent, u, why, file); err != nil {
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
	return g.policy(ctx, agent, u, forPage)
}

// Recheck reads an origin's robots.txt now, for someone who is waiting. It returns
// nil when a success or a failure was stored, and else why nothing was learned.
func (g *Gate) Recheck(ctx context.Context, agent *Agent, origin string) error {
	return g.rereadOrigin(ctx, agent, origin, forPerson, g.store.Robots(origin))
}

// Sweep is Recheck behind people's requests. It does nothing if the stored file is no longer known.
func (g *Gate) Sweep(ctx context.Context, agent *Agent, origin string, known *cache.Robots) error {
	return g.rereadOrigin(ctx, agent, origin, forSweep, known)
}

func (g *Gate) rereadOrigin(ctx context.Context, agent *Agent, origin string, why purpose, known *cache.Robots) error {
	u, err := g.admitOrigin(origin)
	if err != nil {
		return err
	}
	return g.reread(ctx, agent, u, why, known)
}

func (g *Gate) admitOrigin(origin string) (*url.URL, error) {
	u, err := weburl.Parse(origin + "/robots.txt")
	if err != nil {
		return nil, err
	}
	return g.admit(u)
}

// reread fetches and stores the robots.txt that governs u, unless someone has replaced known meanwhile.
func (g *Gate) reread(ctx context.Context, agent *Agent, u *url.URL, why purpose, known *cache.Robots) error {
	origin := weburl.Origin(u)
	_, err := g.rereads.Do(ctx, origin, func(ctx context.Context) (none struct{}, err error) {
		release, err := g.store.Claim(ctx, "robots "+origin)
		if err != nil {
			return none, err
		}
		defer release()
		if LastTry(g.store.Robots(origin)).After(LastTry(known)) {
			return none, nil
		}
		response, requestedAt, err := g.fetchRobots(ctx, agent, &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/robots.txt"}, why)
		// What a publisher has told us counts even if nobody waits for it any more.
		keep := context.WithoutCancel(ctx)
		if err == nil {
			return none, g.store.SaveRobots(keep, origin, response.status, response.Body, requestedAt)
		}
		failure := *recipe.AsRefusal(err)
		if failure.Reason.Circumstantial() || g.store.Barred(origin+"/robots.txt") != nil {
			return none, err
		}
		if failure.Reason != recipe.AddressRefused && failure.Reason != recipe.Challenged {
			failure.Reason = recipe.RobotsUnreachable
		}
		return none, g.store.SaveRobotsFailure(keep, origin, &failure)
	})
	return err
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

// fetchRobots skips the robots.txt step and joins no other fetch, at each hop.
func (g *Gate) fetchRobots(ctx context.Context, agent *Agent, start *url.URL, why purpose) (response *Response, requestedAt time.Time, err error) {
	priority := map[purpose]budget.Priority{forPage: agent.Priority, forPerson: budget.ForPerson, forSweep: budget.ForUpkeep}[why]
	err = Follow(start, func(u *url.URL) (*url.URL, error) {
		if u, err = g.admit(u); err != nil {
			return nil, err
		}
		response, err = g.send(ctx, errand{
			Request: Request{Agent: agent, URL: u, Accept: "text/plain, */*;q=0.1", OnSend: func() {
				if requestedAt.IsZero() {
					requestedAt = time.Now()
				}
			}},
			want:      budget.Want{Priority: priority, StartsDelay: why == forPage},
			objection: func() *recipe.Refusal { return g.store.Barred(u.String()) },
			read:      readRobots,
		})
		if err != nil {
			return nil, err
		}
		return response.Redirect, nil
	})
	return response, requestedAt, err
}

func readRobots(_ context.Context, _ *Gate, _ Request, response *Response, body io.Reader) (err error) {
	switch status := response.status; {
	case status/100 == 2:
		// One byte past the limit tells the parser that the last line may be cut short.
		response.Body, err = io.ReadAll(io.LimitReader(body, robots.MaxBytes+1))
		return err
	case status/100 == 4 && status != http.StatusTooManyRequests:
		return nil
	default:
		return recipe.Refuse(recipe.RobotsUnreachable, "It answered with status %d.", status)
	}
}
