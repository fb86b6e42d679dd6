// Package budget decides what one request may spend: dishes, searches,
// candidate pages, time, and each host's next free turn.
package budget

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// The limits of one request.
const (
	MaxDishes         = 6
	CandidatesPerDish = 3
	MaxPages          = MaxDishes * CandidatesPerDish
	DefaultTime       = 8 * time.Second
)

// Request is one request's allowance. Whatever it grants is gone for good, so
// it cannot be overspent. It is safe for concurrent use.
type Request struct {
	began    time.Time
	limit    time.Duration
	dishes   quota
	slots    quota
	searches atomic.Int32
	pages    atomic.Int32
}

// Spent is what a request caused to be sent. Work that it only joined is not counted.
type Spent struct {
	Searches int `json:"searches" doc:"Queries to search providers."`
	Pages    int `json:"pages" doc:"Pages fetched from publishers."`
	MS       int `json:"ms" doc:"The time taken, in milliseconds."`
}

// New starts the clock of a request that may take limit. A positive asked can only shorten it.
func New(limit, asked time.Duration) *Request {
	if asked > 0 {
		limit = min(limit, asked)
	}
	return &Request{began: time.Now(), limit: limit}
}

// answerTime is kept back from the budget, since on a busy server a request queues before it is read and after.
const answerTime = 100 * time.Millisecond

// Context returns a context that ends when the request must stop waiting and answer.
func (r *Request) Context(parent context.Context) (context.Context, context.CancelFunc) {
	return context.WithDeadline(context.WithValue(parent, requestKey{}, r), r.began.Add(r.limit-min(answerTime, r.limit/5)))
}

type requestKey struct{}

// RequestOf returns the request whose Context ctx comes from, or nil. Shared work is for the request that started it.
func RequestOf(ctx context.Context) *Request {
	request, _ := ctx.Value(requestKey{}).(*Request)
	return request
}

// Dish grants the allowance of one more dish, if any is left.
func (r *Request) Dish() (*Dish, bool) {
	if !r.dishes.take(MaxDishes) {
		return nil, false
	}
	return &Dish{request: r}, true
}

// Page grants one of the request's pages. Call sent whenever a request for it
// goes out: it counts as one page, however many redirects it takes.
func (r *Request) Page() (sent func(), ok bool) {
	if !r.slots.take(MaxPages) {
		return nil, false
	}
	return sync.OnceFunc(func() { r.pages.Add(1) }), true
}

// Spent reports the spending so far.
func (r *Request) Spent() Spent {
	return Spent{
		Searches: int(r.searches.Load()),
		Pages:    int(r.pages.Load()),
		MS:       int(time.Since(r.began).Milliseconds()),
	}
}

// Dish is the allowance of one dish within a request.
type Dish struct {
	request    *Request
	searches   quota
	candidates quota
}

// Search grants the dish's one search.
func (d *Dish) Search() bool {
	if !d.searches.take(1) {
		return false
	}
	d.request.searches.Add(1)
	return true
}

// Candidate is Request.Page for one of the dish's candidates.
func (d *Dish) Candidate() (sent func(), ok bool) {
	if !d.candidates.take(CandidatesPerDish) {
		return nil, false
	}
	return d.request.Page()
}

type quota struct{ asked atomic.Int64 }

func (q *quota) take(limit int64) bool { return q.asked.Add(1) <= limit }
