package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/web/robots"
)

// errReplaced ends a reread that another has made needless.
var errReplaced = recipe.Refuse(recipe.Duplicate, "The robots.txt has been read meanwhile.")

// reread is one reading of an origin's robots.txt, across its redirects.
type reread struct {
	agent  *Agent
	origin string
	// known is the stored file that is to be replaced.
	known   *cache.Robots
	asked   budget.TurnRequest
	urgency urgency
	pay     func() error

	requestedAt time.Time
	settled     bool
}

// reread fetches and stores a robots.txt, unless someone has replaced the known one meanwhile.
//
// People share one reading and background work another, so that nobody waits at a feed's pace.
// The host's turn keeps the two apart: each stores its result before it lets go, and looks again once it has it.
func (g *Gate) reread(ctx context.Context, r *reread) error {
	name := "robots " + r.origin
	if r.urgency != awaited {
		name = "background " + name
	}
	_, err := g.rereads.Do(ctx, name, func(ctx context.Context) (none struct{}, err error) {
		ctx, release, err := g.config.DB.Claim(ctx, name)
		if err != nil {
			return none, err
		}
		defer release()
		if g.replaced(r) {
			return none, nil
		}
		err = g.fetchRobots(ctx, r)
		switch {
		case errors.Is(err, errReplaced):
			return none, nil
		case r.settled:
			return none, err
		}
		return none, g.saveRobots(ctx, r, nil, err)
	})
	return err
}

func (g *Gate) replaced(r *reread) bool {
	return LastTry(g.config.Copies.RobotsSummary(r.origin)).After(LastTry(r.known))
}

// fetchRobots skips the robots.txt step and joins no other fetch, at each hop.
func (g *Gate) fetchRobots(ctx context.Context, r *reread) error {
	start, err := url.Parse(r.origin + "/robots.txt")
	if err != nil {
		return err
	}
	return Follow(start, func(u *url.URL) (*url.URL, error) {
		u, err := g.admit(u)
		if err != nil {
			return nil, err
		}
		response, err := g.send(ctx, outgoing{
			Request: Request{Agent: r.agent, URL: u, Accept: "text/plain, */*;q=0.1", OnSend: func() { r.requestedAt = cmp.Or(r.requestedAt, time.Now()) }},
			asked:   r.asked, urgency: r.urgency,
			prepare:   func(ctx context.Context) error { return g.prepareReread(ctx, r) },
			objection: func() *recipe.Refusal { return g.config.Copies.Barred(u.String()) },
			read:      readRobots,
			settle: func(response *Response, err error) error {
				r.settled = err != nil || response.Redirect == nil
				if !r.settled {
					return nil
				}
				return g.saveRobots(ctx, r, response, err)
			},
		})
		if r.settled || err != nil {
			return nil, err
		}
		return response.Redirect, nil
	})
}

func (g *Gate) prepareReread(ctx context.Context, r *reread) error {
	switch err := g.config.DB.CatchUp(ctx); {
	case err != nil:
		return err
	case g.replaced(r):
		return errReplaced
	case r.pay != nil:
		return r.pay()
	}
	return nil
}

// saveRobots stores the response or else the failure, unless that says nothing of the site.
func (g *Gate) saveRobots(ctx context.Context, r *reread, response *Response, err error) error {
	// What a publisher has told us counts even if nobody waits for it any more.
	ctx = context.WithoutCancel(ctx)
	switch {
	case err != nil:
	case !isDoubtful(response):
		return g.config.Copies.SaveRobots(ctx, r.origin, response.status, response.Body, r.requestedAt)
	default:
		// Of a page that is no robots.txt, only any rules that it holds are worth keeping.
		if robots.Parse(response.Body).Empty() {
			response.Body = nil
		}
		return g.config.Copies.SaveDoubtfulRobots(ctx, r.origin, response.status, response.Body, r.requestedAt, MaxDoubt)
	}
	failure := *recipe.AsRefusal(err)
	if failure.Reason.Circumstantial() || g.config.Copies.Barred(r.origin+"/robots.txt") != nil {
		return err
	}
	switch failure.Reason {
	case recipe.AddressRefused:
	case recipe.Challenged, recipe.Paywalled, recipe.NotPermitted:
		// No agent tries a guard again at once.
		failure.Reason = recipe.Challenged
	default:
		failure.Reason = recipe.RobotsUnreachable
	}
	return g.config.Copies.SaveRobotsFailure(ctx, r.origin, &failure)
}

func readRobots(_ context.Context, _ Request, response *Response, body io.Reader) (err error) {
	switch status := response.status; {
	case status/100 == 4 && status != http.StatusTooManyRequests:
		return nil
	case status/100 != 2:
		return recipe.Refuse(recipe.RobotsUnreachable, "It answered with status %d.", status)
	}
	if err := refuseEncoding(response.Header); err != nil {
		return err
	}
	// One byte past the limit tells the parser that the last line may be cut short.
	response.Body, err = io.ReadAll(io.LimitReader(body, robots.MaxBytes+1))
	switch {
	case err != nil:
		return err
	case isInterstitial(response.Body):
		return errChallenged
	case robots.Parse(response.Body).Garbled():
		return errUnknownEncoding
	}
	return nil
}

// isDoubtful reports whether an answer could come from a guard that we do not know: any but a text file, or a plain "there is none".
func isDoubtful(response *Response) bool {
	switch response.status {
	case http.StatusNotFound, http.StatusGone, http.StatusNoContent:
		return false
	case http.StatusOK:
		text := bytes.TrimLeft(response.Body, "\ufeff \t\r\n")
		if len(text) == 0 {
			return strings.Contains(strings.ToLower(response.Header.Get("Content-Type")), "html")
		}
		// The declared type is no guide, since many a real robots.txt is sent as text/html.
		return text[0] == '<' || text[0] == '{' || htmlTag.Match(text) && robots.Parse(text).Empty()
	}
	return true
}

var htmlTag = regexp.MustCompile(`(?i)</?(html|body|script|meta|p|div|a|br|h1)[\s/>]`)
