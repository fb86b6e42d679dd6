package fetch

import (
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"larder/budget"
	"larder/internal/recipe"
)

var errTooManyOwn = &recipe.Refusal{
	Reason: recipe.RateLimited, Detail: "Too many of your fetches are still under way.", RetryAfter: 5 * time.Second, Personal: true,
}

// holdings keeps one limited person's slow fetches, which outlive their requests, from taking the room that all share.
type holdings struct {
	mu       sync.Mutex
	byPerson map[string]*holding
}

type holding struct {
	inFlight int
	// largeBody is held while one is read.
	largeBody *semaphore.Weighted
}

// enter allows a limited person as many fetches in flight as one request may need. Others have no holding.
func (h *holdings) enter(person budget.Person) (held *holding, leave func(), err error) {
	if !person.Limited {
		return nil, func() {}, nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	held = h.byPerson[person.ID]
	if held == nil {
		held = &holding{largeBody: semaphore.NewWeighted(1)}
		h.byPerson[person.ID] = held
	}
	if held.inFlight >= budget.MaxPages {
		return nil, nil, errTooManyOwn
	}
	held.inFlight++
	return held, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		held.inFlight--
		if held.inFlight == 0 {
			delete(h.byPerson, person.ID)
		}
	}, nil
}
