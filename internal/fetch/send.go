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

	"larder/budget"
	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/weburl"
)

// transitAllowance is how long a written request may take to show in the host's log.
const transitAllowance = 100 * time.Millisecond

// errand is one request that has passed the steps before the turn.
type errand struct {
	Request
	want budget.Want
	// quota is the day's cap that the request counts against, or 0 for none.
	quota int
	// objection is asked again at the last moment before sending.
	objection func() *recipe.Refusal
	// read takes any response that is neither a challenge nor a redirect.
	read func(ctx context.Context, g *Gate, request Request, response *Response, body io.Reader) error
}

// send is the last three steps: the turn, the address, and the request itself.
func (g *Gate) send(ctx context.Context, e errand) (*Response, error) {
	e.want.Host, e.want.Gap = e.URL.Hostname(), e.Agent.LeastGap
	turn, err := g.turns.Take(ctx, e.want)
	if err != nil {
		return nil, err
	}
	var trip trip
	defer trip.end(turn)
	if e.Finish {
		ctx = context.WithoutCancel(ctx)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, Timeout, errTooSlow)
	defer cancel()

	leave, err := g.capacity.enter(ctx, e.want.Priority)
	if err != nil {
		return nil, err
	}
	defer leave()
	if refusal := e.objection(); refusal != nil {
		return nil, refusal
	}
	if err := g.network.checkProxied(e.URL); err != nil {
		return nil, explain(ctx, err)
	}
	err = g.store.RecordVisit(ctx, cache.Visit{
		URL: e.URL.String(), Agent: e.Agent.Role,
		Quota: cache.Quota{Name: "requests to " + weburl.Registrable(e.want.Host), Limit: e.quota, Period: 24 * time.Hour},
	})
	if err != nil {
		return nil, err
	}
	response, err := g.exchange(ctx, e, &trip)
	if err != nil {
		return nil, explain(ctx, err)
	}
	return response, nil
}

func (g *Gate) exchange(ctx context.Context, e errand, trip *trip) (*Response, error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	request, err := g.newRequest(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(info httptrace.GotConnInfo) {
			// Connecting can take seconds, and an opt-out holds from the moment it is made.
			if refusal := e.objection(); refusal != nil {
				abort(refusal)
				_ = info.Conn.Close()
			}
		},
		WroteRequest:         func(httptrace.WroteRequestInfo) { trip.arrivedBy(time.Now().Add(transitAllowance)) },
		GotFirstResponseByte: func() { trip.arrivedBy(time.Now()) },
	}), e.Request)
	if err != nil {
		return nil, err
	}
	if e.OnSend != nil {
		e.OnSend()
	}
	// RoundTrip, not a Client: no redirects are followed and no cookies kept.
	answer, err := g.transport.RoundTrip(request)
	trip.sent = !errors.Is(err, errAddressRefused)
	if err != nil {
		return nil, explain(ctx, err)
	}
	defer answer.Body.Close()
	trip.retryAfter = retryAfter(answer.StatusCode, answer.Header)
	response, err := classify(e.URL, answer)
	if err != nil || response.Redirect != nil {
		return response, err
	}
	return response, e.read(ctx, g, e.Request, response, answer.Body)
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
	g.sign(request)
	return request, nil
}

// trip collects what the host's next turn depends on.
type trip struct {
	sent       bool
	retryAfter time.Duration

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

func (t *trip) end(turn *budget.Turn) {
	if !t.sent {
		turn.Abandon()
		return
	}
	turn.Release(t.arrivedBy(time.Now().Add(transitAllowance)), t.retryAfter)
}
