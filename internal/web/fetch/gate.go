// Package fetch is the gate: the only code that sends a request to a publisher.
// Every request passes, in order, the URL check, opt-outs, robots.txt, the host's
// turn, the address guard and the caps.
package fetch

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"larder/budget"
	"larder/cache"
	"larder/internal/memo"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/weburl"
)

// The caps on what is sent and read.
const (
	MaxRedirects    = 5
	MaxPageBytes    = 10 << 20
	MaxSitemapBytes = 50 << 20
	Timeout         = budget.MaxTurn
	DailyRequests   = 5000
	// MaxRobotsAge is how long a robots.txt may be relied on. It can only be shortened.
	MaxRobotsAge = cache.MaxRobotsAge
	// MaxDoubt is how long a stored robots.txt keeps its rules while its site answers with something else.
	MaxDoubt = 30 * 24 * time.Hour
	// DefaultInFlight is the default cap on requests that are under way at once.
	DefaultInFlight = 128
)

// Config is what a Gate is made of.
type Config struct {
	*store.Store
	Turns        *budget.Turns
	Rulebook     *Rulebook
	Network      Network
	Sign         func(*http.Request)
	RobotsMaxAge time.Duration
	MaxInFlight  int
	// Share is how many fetches one person may cause in a day.
	Share *budget.Share
	Log   *slog.Logger
}

// Gate sends requests to publishers. It is safe for concurrent use.
type Gate struct {
	config    Config
	transport *http.Transport
	capacity  capacity
	// largeBodies has a lock for each limited person with fetches in flight, which is held while a large body is read.
	largeBodies memo.InUse[*semaphore.Weighted]
	bodies      bodies
	rereads     budget.Shared[struct{}]

	// open ends with Close.
	open  context.Context
	close context.CancelFunc
}

// New returns a gate.
func New(c Config) *Gate {
	c.RobotsMaxAge = min(c.RobotsMaxAge, MaxRobotsAge)
	g := &Gate{config: c, transport: c.Network.transport(), capacity: newCapacity(c.MaxInFlight), bodies: newBodies()}
	g.open, g.close = context.WithCancel(context.Background())
	return g
}

// Close breaks off the requests under way. That is held against no site.
func (g *Gate) Close() { g.close() }

// Request asks for one resource.
type Request struct {
	Agent *Agent
	URL   *url.URL
	// Accept defaults to HTML, and MaxBytes to MaxPageBytes.
	Accept   string
	MaxBytes int64
	// Validators make the request conditional. They are sent to URL only, not to where it redirects.
	Validators cache.Validators
	// Stream, when set, reads a successful response in place of Response.Body, during the host's turn.
	Stream func(*Response, io.Reader) error
	// Use, when set, is given a successful response or a "not modified" during the host's turn, and
	// is the only one to see its Body. That keeps parsing within the gate's bound on memory.
	Use func(*Response) error
	// OnSend, when set, is called just before a request for the resource goes out.
	OnSend func()
	// Objection, when set, is asked at the last moment before each request, and can stop it.
	Objection func(*url.URL) *recipe.Refusal
	// OnAnswer, when set, is told of each answer but a redirect or a server's fault, before the host's turn ends.
	// turnedAway is nil unless the answer was a challenge, or a status that forbids or asks for payment.
	OnAnswer func(u *url.URL, turnedAway *recipe.Refusal) error
	// Follows, when set, is asked by Get before each redirect, and stops it with an error.
	Follows func(*url.URL) error

	// largeBody is nil unless the request is for a limited person.
	largeBody *semaphore.Weighted
}

// Response is a success, a "not modified" or, from Hop only, a redirect.
type Response struct {
	URL         *url.URL
	Header      http.Header
	Body        []byte
	NotModified bool
	// Validators are those to send next time.
	Validators cache.Validators
	Redirect   *url.URL
	Permanent  bool

	status int
	// holdsBack is how long the host is now left alone.
	holdsBack time.Duration
	// turnedAway is set when the site, or a guard in front of it, would not give us the resource.
	turnedAway *recipe.Refusal
}

// Get fetches a resource, taking each redirect through the gate. Whatever the
// publisher did wrong or did not allow is a *recipe.Refusal. ctx bounds
// the waits: a request that has been sent is read to its end, within Timeout.
func (g *Gate) Get(ctx context.Context, request Request) (response *Response, err error) {
	err = Follow(request.URL, func(u *url.URL) (*url.URL, error) {
		request.URL = u
		response, err = g.Hop(ctx, request)
		if err != nil {
			return nil, err
		}
		request.Validators = cache.Validators{}
		if response.Redirect != nil && request.Follows != nil {
			err = request.Follows(response.Redirect)
		}
		return response.Redirect, err
	})
	if err != nil {
		return nil, err
	}
	return response, nil
}

// Follow calls visit for start, and then for each URL that visit returns, within the cap on redirects.
func Follow(start *url.URL, visit func(*url.URL) (next *url.URL, err error)) error {
	seen := map[string]bool{}
	for u := start; u != nil; {
		if seen[u.String()] {
			return recipe.Refuse(recipe.Unreachable, "The site redirects in a circle.")
		}
		if len(seen) > MaxRedirects {
			return recipe.Refuse(recipe.Unreachable, "The site redirects more than %d times.", MaxRedirects)
		}
		seen[u.String()] = true
		var err error
		u, err = visit(u)
		if err != nil {
			return err
		}
	}
	return nil
}

// Hop is one request of Get: it returns a redirect instead of following it.
func (g *Gate) Hop(ctx context.Context, request Request) (*Response, error) {
	u, err := g.admit(request.URL)
	if err != nil {
		return nil, err
	}
	request.URL = u
	agent := request.Agent
	if refusal := g.refusesHidden(agent, u); refusal != nil {
		return nil, refusal
	}
	if agent.Priority == budget.ForPerson && g.config.DB.Backlogged() {
		return nil, errSaturated
	}
	if err := g.config.Share.Check(ctx); err != nil {
		return nil, err
	}
	// A page and the robots.txt that it needs count as one fetch.
	pay := sync.OnceValue(func() error { return g.config.Share.Spend(context.WithoutCancel(ctx)) })
	file, err := g.policy(ctx, agent, u, pay)
	if err != nil {
		return nil, err
	}
	if refusal := g.config.Rulebook.Judge(file, agent.Role, u.RequestURI()).Refusal; refusal != nil {
		return nil, refusal
	}
	return g.send(ctx, outgoing{
		Request: request,
		asked: budget.TurnRequest{
			Priority: agent.Priority, CrawlDelay: g.config.Rulebook.CrawlDelay(file, agent), StartsDelay: true,
		},
		urgency: agent.urgency(), quota: DailyRequests,
		prepare: func(context.Context) error { return pay() },
		// The rules may have changed during the wait for the turn.
		objection: func() *recipe.Refusal {
			refusal := g.refuses(agent, u, errRulesOutOfReach)
			if refusal == nil && request.Objection != nil {
				return request.Objection(u)
			}
			return refusal
		},
		read: g.readResource,
	})
}

// admit is the first two steps: the URL, and opt-outs.
func (g *Gate) admit(raw *url.URL) (*url.URL, error) {
	u, err := weburl.Exact(raw)
	if err != nil {
		return nil, err
	}
	if err := g.config.DB.Current(); err != nil {
		return nil, err
	}
	if refusal := g.config.Copies.Barred(u.String()); refusal != nil {
		return nil, refusal
	}
	return u, nil
}

var errRulesOutOfReach = recipe.Refuse(recipe.Unavailable, "The stored robots.txt cannot be read just now.").For(time.Second)

// Refuses returns the refusal that a request would meet, if that is known without sending anything.
func (g *Gate) Refuses(agent *Agent, u *url.URL) *recipe.Refusal { return g.refuses(agent, u, nil) }

// refusesHidden returns a refusal for what the operator has hidden. A person can still import it.
func (g *Gate) refusesHidden(agent *Agent, u *url.URL) *recipe.Refusal {
	if agent.Private || g.config.Copies.HiddenBy(u.String()) == nil {
		return nil
	}
	return recipe.Refuse(recipe.Hidden, "This server's operator has chosen not to show it.")
}

// refuses returns ifUnknown when no robots.txt is stored, or the stored one cannot be read.
func (g *Gate) refuses(agent *Agent, u *url.URL, ifUnknown *recipe.Refusal) *recipe.Refusal {
	if refusal := cmp.Or(g.config.Copies.Barred(u.String()), g.refusesHidden(agent, u)); refusal != nil {
		return refusal
	}
	switch file := g.config.Copies.Robots(weburl.Origin(u)); {
	case file == nil:
		return ifUnknown
	case g.usable(agent, file):
		return g.config.Rulebook.Judge(file, agent.Role, u.RequestURI()).Refusal
	case g.restingAfterFailure(agent, file):
		return g.unreadable(file)
	}
	return nil
}

// Saturated returns a refusal while the cap on fetches in flight is reached or the store cannot keep up, else nil.
func (g *Gate) Saturated() *recipe.Refusal {
	if g.capacity.full() || g.config.DB.Backlogged() {
		return errSaturated
	}
	return nil
}

// Wait estimates how long a person's request for u would wait for the host's turn.
func (g *Gate) Wait(u *url.URL) time.Duration { return g.config.Turns.Wait(u.Hostname()) }
