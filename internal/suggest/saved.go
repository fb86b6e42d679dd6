package suggest

import (
	"context"
	"slices"

	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
)

// Saved is one person's own recipes, which are ranked with the copies for that person alone.
type Saved struct {
	Index *rank.Index
	// Recipe returns one of them, annotated.
	Recipe func(ctx context.Context, id string) (*recipe.Recipe, error)
}

// has and index take a nil Saved for an empty one.
func (s *Saved) has(id string) bool { return s != nil && s.Index.Profile(id) != nil }

func (s *Saved) index() *rank.Index {
	if s == nil {
		return nil
	}
	return s.Index
}

// takeSaved answers a dish that the cook named with their own recipe for it, which spares a publisher the visit.
func (r *run) takeSaved(ctx context.Context, t *target) (Suggestion, bool) {
	if r.saved == nil {
		return Suggestion{}, false
	}
	// A name without words is an error here, and finds nothing.
	hits, _, _ := r.saved.Index.Search(rank.Query{Text: t.label, Cook: r.cook, Literal: true}, nil)
	for _, hit := range hits {
		taken := slices.ContainsFunc(r.suggestions, func(s Suggestion) bool { return s.Recipe.ID == hit.ID })
		isTheDish := hit.Near == nil && (t.dish == nil || hit.Profile.Is(t.dish))
		if taken || !isTheDish || hit.Profile.Stub || r.skipped[hit.ID] {
			continue
		}
		if match, err := r.match(ctx, hit.ID, hit.Profile); err == nil {
			return Suggestion{Dish: t.label, From: FromSaved, Match: match, fit: hit.Fit}, true
		}
	}
	return Suggestion{}, false
}
