package suggest

import (
	"context"
	"slices"
	"strings"

	"larder/budget"
	"larder/cache"
	"larder/internal/food"
	"larder/internal/pantry"
	"larder/internal/recipe"
	"larder/internal/search"
)

// Search is a search by name, by ingredients or both.
type Search struct {
	pantry.Query
	// Ingredients are the entries of Query.Cook's pantry, as typed.
	Ingredients []string
	// Fetch allows fetching more when the copies are too few.
	Fetch bool
}

// Results is one page of a search.
type Results struct {
	Results      []Match               `json:"results"`
	NextCursor   string                `json:"next_cursor,omitempty" doc:"Absent on the last page."`
	Unrecognised []pantry.Unrecognised `json:"unrecognised"`
	Partial      bool                  `json:"partial" doc:"Fetching was cut short, so asking again may find more."`
	Spent        budget.Spent          `json:"spent"`
}

// Search returns one page of results. Old pages among them are checked in the background.
func (s *Suggester) Search(ctx context.Context, q Search) (Results, error) {
	r := s.newRun(q.Cook, 0)
	hits, next, err := s.config.Index.Search(q.Query, s.config.Revalidator.Servable)
	if err == nil && q.Fetch && q.Cursor == "" && len(hits) < min(q.Limit, budget.MaxDishes) && s.config.Providers != nil {
		r.fill(ctx, r.searchTargets(ctx, q))
		hits, next, err = s.config.Index.Search(q.Query, s.config.Revalidator.Servable)
	}
	if err != nil {
		return Results{}, err
	}
	results := Results{Results: []Match{}, NextCursor: next, Unrecognised: q.Cook.Unrecognised()}
	var served []string
	for _, hit := range hits {
		if match, err := r.match(ctx, hit.ID, hit.Profile); err == nil {
			results.Results, served = append(results.Results, match), append(served, hit.ID)
		}
	}
	results.Partial = slices.ContainsFunc(r.unfilled, func(u Unfilled) bool {
		return u.Reason.Circumstantial() && u.Reason != recipe.Filtered && u.Reason != recipe.Duplicate
	})
	results.Spent = r.spend.Spent()
	s.config.Revalidator.Served(r.spend, served...)
	return results, nil
}

// searchTargets is the search in the person's own words, and then the catalogue dishes that it suggests.
func (r *run) searchTargets(ctx context.Context, q Search) []*target {
	var targets []*target
	if !q.Cook.Empty() {
		text := search.Clean(q.Text + " " + strings.Join(q.Ingredients, " "))
		targets = append(targets, typedTarget(text, "ingredients", text, r.usesPantry))
	}
	if isNamed(q.Text) {
		targets = append(targets, r.targetNamed(q.Text))
	}
	var like []*food.Dish
	if isNamed(q.Text) {
		like = food.DishesLike(q.Text)
	}
	more := r.choose(ctx, func(t *target) bool {
		return (q.Cook.Empty() || q.Cook.Uses(t.dish)) && (!isNamed(q.Text) || slices.Contains(like, t.dish)) &&
			!slices.ContainsFunc(targets, func(other *target) bool { return other.key == t.key })
	})
	targets = append(targets, more...)
	return targets[:min(len(targets), budget.MaxDishes)]
}

func (r *run) usesPantry(entry *cache.Entry) bool {
	profile := r.config.Index.Profile(entry.ID)
	if profile == nil {
		return false
	}
	have, _ := r.cook.Explain(profile)
	return len(have) > 0
}
