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

// progress is how far a hunt has come. A request whose time is up reads its attempts
// while the hunt goes on for others; the rest is read only once it has ended.
type progress struct {
	// rest holds the search results that were not looked at. They are never stored.
	rest   []*url.URL
	winner *cache.Entry
	// incomplete says that some of the provider's engines did not answer.
	incomplete bool

	mu       sync.Mutex
	attempts []*attempt
}

type attempt struct {
	url string
	// fetched is false for a result that was judged from what we knew of it.
	fetched bool
	// copyID is set once the page has given a copy.
	copyID string
	// refusal is nil while the attempt runs.
	refusal *recipe.Refusal
}

func (t *progress) begin(u *url.URL, fetched bool) *attempt {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.attempts = append(t.attempts, &attempt{url: u.String(), fetched: fetched})
	return t.attempts[len(t.attempts)-1]
}

// end records what a page gave: a copy, a refusal, or both.
func (t *progress) end(a *attempt, entry *cache.Entry, refusal *recipe.Refusal) {
	t.mu.Lock()
	defer t.mu.Unlock()
	a.refusal = refusal
	if entry != nil {
		a.copyID = entry.ID
	}
	if refusal == nil {
		t.winner = entry
	}
}

// fetchedCopies returns the ids of the copies that the hunt has made so far.
func (t *progress) fetchedCopies() (ids []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, a := range t.attempts {
		if a.fetched && a.copyID != "" {
			ids = append(ids, a.copyID)
		}
	}
	return ids
}

// without returns a progress of its own for a request that cannot use the winner.
func (t *progress) without(refusal *recipe.Refusal) *progress {
	own := &progress{rest: slices.Clone(t.rest)}
	for _, a := range t.attempts {
		if a.refusal != nil {
			own.attempts = append(own.attempts, a)
		} else if a.copyID == t.winner.ID {
			own.attempts = append(own.attempts, &attempt{a.url, a.fetched, a.copyID, refusal})
		}
	}
	if refusal.Reason == recipe.PoorFit {
		// However many people share a hunt, a poor fit takes them only through the same few pages.
		own.rest = own.rest[:min(len(own.rest), max(budget.CandidatesPerDish-len(t.fetchedCopies()), 0))]
	}
	return own
}

// verdict gives the dish the reason that is most worth acting on: one that cut the hunt short,
// then one that depends on the request, else the first to pass, else that of the best candidate.
func (t *progress) verdict() *recipe.Refusal {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.attempts) == 0 {
		return errNoResults
	}
	rank := func(r *recipe.Refusal) int {
		switch {
		case cutShort(r.Reason):
			return 0
		case r.Reason.Circumstantial():
			return 1
		case r.RetryAfter > 0:
			return 2
		}
		return 3
	}
	return slices.MinFunc(t.attempts, func(a, b *attempt) int {
		return cmp.Or(rank(a.refusal)-rank(b.refusal), cmp.Compare(a.refusal.RetryAfter, b.refusal.RetryAfter))
	}).refusal
}

// cutShort reports whether asking again may find what this request could not.
func cutShort(reason recipe.Reason) bool {
	return reason.Circumstantial() && reason != recipe.Filtered && reason != recipe.Duplicate && reason != recipe.PoorFit
}

// candidates lists the pages that were fetched and, as far as there is room, those known to be refused.
func (t *progress) candidates() (list []Candidate) {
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
			room--
			if room < 0 {
				continue
			}
		}
		list = append(list, Candidate{URL: a.url, copyID: a.copyID, Why: why(cmp.Or(a.refusal, recipe.AsRefusal(context.DeadlineExceeded)))})
	}
	return list
}
