package fetch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"larder/budget"
	"larder/internal/panics"
	"larder/internal/recipe"
	"larder/internal/store/coordination"
	"larder/internal/weburl"
)

// transitAllowance is how long a written request may take to show in the host's log.
const transitAllowance = 100 * time.Millisecond

var errShuttingDown = recipe.Refuse(recipe.Unavailable, "This server is shutting down.").For(time.Second)

var errTooManyOwn = &recipe.Refusal{
	Reason: recipe.RateLimited, Detail: "Too many of your fetches are still under way.", RetryAfter: 5 * time.Second, Personal: true,
}

// outgoing is one request that has passed the steps before the turn.
type outgoing struct {
	Request
	asked   budget.TurnRequest
	urgency urgency
	// quota is the day's cap that the request counts against, or 0 for none.
	quota int
	// prepare is called once the turn has come, and can stop the request.
	prepare func(context.Context) error
	// objection is asked again at the last moment before sending.
	objection func() *recipe.Refusal
	// read takes any response that is neither a guard's nor a redirect.
	read func(ctx context.Context, request Request, response *Response, body io.Reader) error
	// settle, when set, is given the outcome of the exchange before the turn ends, and returns the error to report.
	settle func(*Response, error) error
}

// isRobotsTxt goes by the quota, from which only robots.txt is exempt.
func (o outgoing) isRobotsTxt() bool { return o.quota == 0 }

// send is the last three steps: the turn, the address, and the request itself.
func (g *Gate) send(ctx context.Context, o outgoing) (*Response, error) {
	o.asked.Host, o.asked.Gap = o.URL.Hostname(), o.Agent.LeastGap
	turn, leave, err := g.takeTurn(ctx, o.asked, o.urgency)
	if err != nil {
		return nil, err
	}
	trip := trip{turn: turn, outcome: budget.Outcome{Untimed: o.isRobotsTxt() || o.Stream != nil}}
	defer trip.end()
	defer leave()
	// One person's slow fetches, which outlive their requests, must not take the room that all share.
	if person := budget.PersonOf(ctx); person.Limited {
		largeBody, inFlight, letGo := g.largeBodies.Join(person.ID, func() *semaphore.Weighted { return semaphore.NewWeighted(1) })
		defer letGo()
		if inFlight > budget.MaxPages {
			return nil, errTooManyOwn
		}
		o.largeBody = largeBody
	}
	ends := time.Now().Add(Timeout)
	if err := g.clear(ctx, o, ends); err != nil {
		return nil, err
	}

	// From here on the host does the work whether or not anybody waits, so only shutting down cuts it short.
	ctx, abort := context.WithCancelCause(context.WithoutCancel(ctx))
	defer abort(nil)
	defer context.AfterFunc(g.open, func() { abort(errShuttingDown) })()
	ctx, cancel := context.WithDeadlineCause(ctx, ends, errTooSlow)
	defer cancel()
	response, err := g.exchange(ctx, o, &trip)
	if err != nil {
		response, err = nil, explain(ctx, err)
	}
	if o.settle != nil {
		err = o.settle(response, err)
	}
	if err != nil {
		return nil, err
	}
	return response, nil
}

// clear makes the last checks, and counts the request.
func (g *Gate) clear(ctx context.Context, o outgoing, ends time.Time) error {
	ctx, cancel := context.WithDeadline(ctx, ends)
	defer cancel()
	if refusal := o.objection(); refusal != nil {
		return refusal
	}
	if err := cmp.Or(ctx.Err(), g.config.Network.checkProxied(o.URL)); err != nil {
		return err
	}
	if err := o.prepare(ctx); err != nil {
		return err
	}
	return g.config.Coordination.RecordVisit(ctx, coordination.Visit{
		URL: o.URL.String(), Agent: o.Agent.Role,
		Quota: coordination.Quota{Name: "requests to " + weburl.Registrable(o.asked.Host), Limit: o.quota, Period: 24 * time.Hour},
	})
}

func (g *Gate) exchange(ctx context.Context, o outgoing, trip *trip) (*Response, error) {
	if o.OnSend != nil {
		o.OnSend()
	}
	conn, err := connect(ctx, g.transport, o.URL)
	trip.sent = !errors.Is(err, errAddressRefused)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	// Connecting can take seconds, and an opt-out holds from the moment it is made.
	if refusal := o.objection(); refusal != nil {
		return nil, refusal
	}
	request, err := g.newRequest(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		WroteRequest:         func(httptrace.WroteRequestInfo) { trip.arrivedBy(time.Now().Add(transitAllowance)) },
		GotFirstResponseByte: func() { trip.arrivedBy(time.Now()) },
	}), o.Request)
	if err != nil {
		return nil, err
	}
	// No Client stands between: no redirects are followed and no cookies kept.
	answer, err := conn.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	trip.outcome.RetryAfter = retryAfter(answer.StatusCode, answer.Header)
	trip.outcome.SlowDown = answer.StatusCode == http.StatusTooManyRequests && trip.outcome.RetryAfter == 0
	response := &Response{URL: o.URL, Header: answer.Header, status: answer.StatusCode}
	// A guard is looked for before the status, since a challenge can come as a 202.
	response.turnedAway = refuseGuard(answer)
	if response.turnedAway != nil {
		return nil, cmp.Or(o.reportAnswer(response), error(response.turnedAway))
	}
	if err := response.readRedirect(); err != nil || response.Redirect != nil {
		return response, err
	}
	// A robots.txt is often served by a cache in front of the site, and says nothing of its load.
	trip.outcome.Served = !o.isRobotsTxt() && answer.StatusCode < http.StatusBadRequest
	response.holdsBack = trip.outcome.RetryAfter
	if trip.outcome.SlowDown {
		response.holdsBack = trip.turn.SlowDown()
	}
	err = panics.Contain(g.config.Log, func() error { return o.read(ctx, o.Request, response, answer.Body) })
	return response, cmp.Or(o.reportAnswer(response), err)
}

func (r Request) reportAnswer(response *Response) error {
	saysNothing := response.turnedAway == nil && (response.status == http.StatusTooManyRequests || response.status >= http.StatusInternalServerError)
	if r.OnAnswer == nil || saysNothing {
		return nil
	}
	if err := r.OnAnswer(r.URL, response.turnedAway); err != nil {
		return recipe.AsRefusal(err)
	}
	return nil
}

func (g *Gate) newRequest(ctx context.Context, r Request) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.URL.String(), nil)
	if err != nil {
		return nil, err
	}
	for name, value := range map[string]string{
		"User-Agent":        r.Agent.UserAgent,
		"Accept":            cmp.Or(r.Accept, "text/html, application/xhtml+xml;q=0.9"),
		"If-None-Match":     r.Validators.ETag,
		"If-Modified-Since": r.Validators.LastModified,
	} {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	g.config.Sign(request)
	return request, nil
}

// trip collects what the host's next turn depends on.
type trip struct {
	turn    *budget.Turn
	sent    bool
	outcome budget.Outcome

	mu sync.Mutex
	// arrived is the earliest time by which the host surely had the request.
	// Counting gaps from it, a slow connection never shortens one in the host's log.
	arrived time.Time
}

func (t *trip) arrivedBy(at time.Time) time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.arrived.IsZero() || at.Before(t.arrived) {
		t.arrived = at
	}
	return t.arrived
}

func (t *trip) end() {
	if !t.sent {
		t.turn.Abandon()
		return
	}
	t.outcome.Arrived = t.arrivedBy(time.Now().Add(transitAllowance))
	t.turn.End(t.outcome)
}
