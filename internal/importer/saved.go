package importer

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
	"larder/internal/kitchen/rank"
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

// List is one page of a person's recipes.
type List struct {
	Recipes    []Saved `json:"recipes" doc:"A page of the person's saved recipes."`
	NextCursor string  `json:"next_cursor,omitempty" doc:"Absent on the last page."`
}

var cursorForm = regexp.MustCompile(`^[0-9a-f]{40}$`)

// searchBatch is how many recipes a search reads at a time.
const searchBatch = 20

// List returns up to limit of a user's recipes after cursor, newest first. q,
// unless blank, keeps those with that name, those ingredients or that publisher.
func (i *Importer) List(ctx context.Context, user, q, cursor string, limit int) (List, error) {
	if cursor != "" && !cursorForm.MatchString(cursor) {
		return List{}, &rank.FieldError{Field: "cursor", Message: "expected the next_cursor of an earlier answer, or none"}
	}
	// One more than the page shows whether there is another.
	batch := limit + 1
	if strings.TrimSpace(q) != "" {
		batch = max(batch, searchBatch)
	}
	list, last := List{Recipes: []Saved{}}, ""
	for {
		records, err := i.config.Imports.After(ctx, user, cursor, batch)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return List{}, err
		}
		for _, record := range records {
			if cursor = record.Position(); !answers(&record.Recipe, q) {
				continue
			}
			if len(list.Recipes) == limit {
				list.NextCursor = last
				return list, nil
			}
			list.Recipes, last = append(list.Recipes, present(record)), cursor
		}
		if len(records) < batch {
			return list, nil
		}
	}
}

// answers reports whether a recipe has all of a search, as a whole or word by word.
func answers(r *recipe.Recipe, q string) bool {
	if strings.TrimSpace(q) == "" {
		return true
	}
	names := food.Words(r.Title + " " + r.Source.Publisher + " " + siteOf(r.Source.URL))
	var ingredients []string
	for _, line := range r.Ingredients {
		ingredients = append(ingredients, food.Words(line.Text)...)
	}
	has := func(word string) bool {
		begins := func(whole string) bool { return strings.HasPrefix(whole, word) }
		// Among ingredients a food's name is no beginning, or "pea" would find all that have peanuts.
		return slices.ContainsFunc(names, begins) || slices.Contains(ingredients, word) ||
			food.Named(word) == nil && slices.ContainsFunc(ingredients, begins) || goesBy(r, word)
	}
	asked := dish.Keywords(q)
	return goesBy(r, q) || len(asked) > 0 && !slices.ContainsFunc(asked, func(word string) bool { return !has(word) })
}

// siteOf is the host name, which an app shows where a page names no publisher.
func siteOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

// goesBy knows other names and kinds, so that "aubergine" finds eggplant and "cheese" finds cheddar.
func goesBy(r *recipe.Recipe, name string) bool {
	if dish.TitleMatches(name, r.Title) {
		return true
	}
	reader := parse.ReaderOf(r)
	wanted := cmp.Or(reader.Named(name), food.Named(name))
	if wanted == nil {
		return false
	}
	for _, line := range parse.ReadLines(reader, r.Ingredients) {
		for _, need := range line.Needs {
			if slices.ContainsFunc(need.AnyOf, func(f *food.Food) bool { return slices.Contains(food.Satisfies(f), wanted) }) {
				return true
			}
		}
	}
	return false
}
