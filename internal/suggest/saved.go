package suggest

import (
	"context"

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
