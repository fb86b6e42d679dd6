package cache

import (
	"context"
	"time"

	"larder/internal/clock"
	"larder/internal/kv"
	"larder/internal/recipe"
)

// Outcome is a refusal or a permanent redirect that is remembered for a while.
type Outcome struct {
	Reason  recipe.Reason `json:"reason,omitempty"`
	Detail  string        `json:"detail,omitempty"`
	MovedTo string        `json:"moved_to,omitempty"`
	// Passing says that the refusal is worth trying again once it is forgotten.
	Passing bool `json:"passing,omitempty"`
	// Dish says that the subject is a search with no result, not a page.
	Dish  bool      `json:"dish,omitempty"`
	Until time.Time `json:"until"`
	// At is when it was stored. The store fills it in.
	At time.Time `json:"at,omitzero"`
}

// Refusal returns the remembered refusal.
func (o *Outcome) Refusal() *recipe.Refusal {
	refusal := &recipe.Refusal{Reason: o.Reason, Detail: o.Detail}
	if o.Passing {
		refusal.RetryAfter = time.Until(o.Until)
	}
	return refusal
}

// holds is false once the outcome has run out, or the clock has been set back to before it was stored.
func (o *Outcome) holds() bool { return time.Now().Before(o.Until) && !clock.IsAhead(o.At) }

// Remember stores the outcome of trying a subject. Only a digest of the subject is kept.
func (s *Store) Remember(ctx context.Context, subject string, outcome Outcome) error {
	outcome.At = time.Now().UTC()
	return outcomes.Save(ctx, s.db, kv.Digest(subject), outcome)
}

// Recall returns what is remembered of a subject, or nil when there is nothing or it has run out.
func (s *Store) Recall(subject string) *Outcome {
	if outcome := s.outcomes.Get(kv.Digest(subject)); outcome != nil && outcome.holds() {
		return outcome
	}
	return nil
}

func forgetEmptySearches(tx *kv.Tx) {
	for _, r := range outcomes.Under(tx, "") {
		if r.Value.Dish {
			outcomes.Delete(tx, r.Key)
		}
	}
}
