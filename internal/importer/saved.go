package importer

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"larder/cache"
	"larder/internal/food"
	"larder/internal/kitchen"
	"larder/internal/pantry"
	"larder/internal/recipe"
)

// Saved is one of a person's recipes.
type Saved struct {
	recipe.Recipe
	Lacks   []string  `json:"lacks" doc:"Which of title, ingredients and steps it does not have."`
	SavedAt time.Time `json:"saved_at"`
	Removed bool      `json:"removed,omitempty" doc:"The publisher had it cut down to its title and link."`
}

func present(record cache.Import) Saved {
	r := record.Recipe
	// People who saved one page at the same moment share its lines.
	r.Ingredients = slices.Clone(r.Ingredients)
	if record.Removed {
		r.Courses, r.Cuisines = []string{}, []string{}
	} else {
		kitchen.Annotate(&r)
	}
	return Saved{Recipe: r, Lacks: r.Lacks(), SavedAt: record.SavedAt, Removed: record.Removed}
}

// Get returns one of a user's recipes, or cache.ErrNotFound.
func (i *Importer) Get(ctx context.Context, user, id string) (Saved, error) {
	record, err := i.config.Store.Import(ctx, user, id)
	if err != nil {
		return Saved{}, err
	}
	return present(record), nil
}

// List is one page of a person's recipes.
type List struct {
	Recipes    []Saved `json:"recipes"`
	NextCursor string  `json:"next_cursor,omitempty" doc:"Absent on the last page."`
}

var cursorForm = regexp.MustCompile(`^[0-9a-f]{40}$`)

// position sorts the newest first, and is the cursor.
func position(record cache.Import) string {
	return fmt.Sprintf("%016x%s", math.MaxInt64-record.SavedAt.UnixNano(), record.Recipe.ID)
}

// List returns up to limit of a user's recipes after cursor, newest first. q,
// unless blank, keeps those with that name or those ingredients.
func (i *Importer) List(ctx context.Context, user, q, cursor string, limit int) (List, error) {
	if cursor != "" && !cursorForm.MatchString(cursor) {
		return List{}, &pantry.FieldError{Field: "cursor", Message: "expected the next_cursor of an earlier answer, or none"}
	}
	records, err := i.config.Store.Imports(ctx, user)
	if err != nil {
		return List{}, err
	}
	slices.SortFunc(records, func(a, b cache.Import) int { return strings.Compare(position(a), position(b)) })
	list, last := List{Recipes: []Saved{}}, ""
	for _, record := range records {
		if position(record) <= cursor || !answers(&record.Recipe, q) {
			continue
		}
		if len(list.Recipes) == limit {
			list.NextCursor = last
			break
		}
		list.Recipes, last = append(list.Recipes, present(record)), position(record)
	}
	return list, nil
}

// answers reports whether a recipe has all of a search, as a whole or word by word.
func answers(r *recipe.Recipe, q string) bool {
	if strings.TrimSpace(q) == "" {
		return true
	}
	words := food.Words(r.Title)
	for _, line := range r.Ingredients {
		words = append(words, food.Words(line.Text)...)
	}
	asked := food.Keywords(q)
	return goesBy(r, q) || len(asked) > 0 && !slices.ContainsFunc(asked, func(word string) bool {
		return !slices.Contains(words, word) && !goesBy(r, word)
	})
}

// goesBy knows other names and kinds, so that "aubergine" finds eggplant and "cheese" finds cheddar.
func goesBy(r *recipe.Recipe, name string) bool {
	if food.TitleMatches(name, r.Title) {
		return true
	}
	wanted := food.Named(name)
	if wanted == nil {
		return false
	}
	for _, line := range r.Ingredients {
		for _, need := range food.ReadLine(line).Needs {
			if slices.ContainsFunc(need.AnyOf, func(f *food.Food) bool { return slices.Contains(food.Satisfies(f), wanted) }) {
				return true
			}
		}
	}
	return false
}
