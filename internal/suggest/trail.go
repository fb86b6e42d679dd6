package suggest

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"sync"

	"larder/budget"
	"larder/cache"
	"larder/internal/recipe"
)

// trail is the progress of a hunt. A request whose time is up reads its attempts
// while the hunt goes on for others; the rest is read only once it has ended.
type trail struct {
	// rest holds the search results that were not looked at. They are never stored.
	rest   []*url.URL
	winner *cache.Entry
	from   string

	mu       sync.Mutex
	attempts []*attempt
}

type attempt struct {
	url string
	// fetched is false for a result that was judged from what we knew of it.
	fetched bool
	// refusal is nil while the attempt runs.
	refusal *recipe.Refusal
}

func (t *trail) begin(u *url.URL, fetched bool) *attempt {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.attempts = append(t.attempts, &attempt{url: u.String(), fetched: fetched})
	return t.attempts[len(t.attempts)-1]
}

func (t *trail) refuse(a *attempt, refusal *recipe.Refusal) {
	t.mu.Lock()
	defer t.mu.Unlock()
	a.refusal = refusal
}

func (t *trail) win(entry *cache.Entry, from string) { t.winner, t.from = entry, from }

func (t *trail) winWith(a *attempt, entry *cache.Entry) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.win(entry, FromCopy); a.fetched {
		t.from = FromFetch
	}
}

// without returns a trail of its own for a request that cannot use the winner.
func (t *trail) without(refusal *recipe.Refusal) *trail {
	own := &trail{rest: slices.Clone(t.rest)}
	for _, a := range t.attempts {
		if a.refusal != nil {
			own.attempts = append(own.attempts, a)
		}
	}
	own.attempts = append(own.attempts, &attempt{url: t.winner.URL, fetched: t.from == FromFetch, refusal: refusal})
	return own
}

// verdict gives the dish the reason that is most worth acting on: one that depends
// on the request, else the first to pass, else that of the best candidate.
func (t *trail) verdict() *recipe.Refusal {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.attempts) == 0 {
		return errNoResults
	}
	rank := func(r *recipe.Refusal) int {
		switch {
		case r.Reason.Circumstantial():
			return 0
		case r.RetryAfter > 0:
			return 1
		}
		return 2
	}
	return slices.MinFunc(t.attempts, func(a, b *attempt) int {
		return cmp.Or(rank(a.refusal)-rank(b.refusal), cmp.Compare(a.refusal.RetryAfter, b.refusal.RetryAfter))
	}).refusal
}

// candidates lists the pages that were fetched and, as far as there is room, those known to be refused.
func (t *trail) candidates() (list []Candidate) {
	t.mu.Lock()
	defer t.mu.Unlock()
	room := budget.CandidatesPerDish
	for _, a := range t.attempts {
		if a.fetched {
			room--
		}
	}
	for _, a := range t.attempts {
		if !a.fetched {
			if room--; room < 0 {
				continue
			}
		}
		list = append(list, Candidate{URL: a.url, Why: why(cmp.Or(a.refusal, recipe.AsRefusal(context.DeadlineExceeded)))})
	}
	return list
}
