package importer

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"larder/internal/kitchen/scale"
	"larder/internal/recipe"
	"larder/internal/store/imports"
)

// Saved is one of a person's recipes.
type Saved struct {
	recipe.Recipe
	Lacks    []string  `json:"lacks" doc:"Which of title, ingredients and steps it does not have."`
	SavedAt  time.Time `json:"saved_at" doc:"When the person saved it."`
	EditedAt time.Time `json:"edited_at,omitzero" required:"false" doc:"When the person last edited it."`
	Removed  bool      `json:"removed,omitempty" doc:"The publisher had it cut down to its title and link."`
}

func present(record imports.Import) Saved {
	r := record.Recipe
	// People who saved one page at the same moment share its lines.
	r.Ingredients = slices.Clone(r.Ingredients)
	if !record.Own && !record.Removed && record.EditedAt.IsZero() {
		r.CheckedAt = record.SavedAt
	}
	if record.Removed {
		r.Courses, r.Cuisines = []string{}, []string{}
	} else {
		scale.Annotate(&r)
	}
	return Saved{Recipe: r, Lacks: r.Lacks(), SavedAt: record.SavedAt, EditedAt: record.EditedAt, Removed: record.Removed}
}

// Get returns one of a user's recipes, or kv.ErrNotFound.
func (i *Importer) Get(ctx context.Context, user, id string) (Saved, error) {
	record, err := i.config.Imports.Get(ctx, user, id)
	if err != nil {
		return Saved{}, err
	}
	return present(record), nil
}

// MarshalJSON gives the title even when the page had none, since the API promises one on every recipe.
func (s Saved) MarshalJSON() ([]byte, error) {
	type fields Saved
	return json.Marshal(struct {
		fields
		Title string `json:"title"`
	}{fields(s), s.Title})
}
