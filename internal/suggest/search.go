package suggest

import (
	"context"
	"slices"
	"strings"

	"larder/budget"
	"larder/cache"
	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/rank"
	"larder/internal/web/search"
)

// Search is a search by name, by ingredients, by filters or all of them.
type Search struct {
	rank.Query
	// Ingredients are the foods that Query.Cook seeks, as typed.
	Ingredients []string
	// Fetch allows fetching when the copies are too few. FetchMore asks for dishes
	// that were not searched yet, as long as the first page has room.
	Fetch, FetchMore bool
}

// Results is one page of a search.
type Results struct {
	Results      []Match               `json:"results" doc:"A page of recipes, in the order that sort names."`
	NextCursor   string                `json:"next_cursor,omitempty" doc:"Absent on the last page."`
	Unrecognised []pantry.Unrecognised `json:"unrecognised" doc:"The entries that name no food that Larder knows."`
	Partial      bool                  `json:"partial" doc:"Fetching was cut short, or copies are held back while their pages or robots.txt files are reread, so asking again may find more."`
	CanFetchMore bool                  `json:"can_fetch_more" doc:"This first page is short, and the same search with fetch_more=true would search for more."`
	Spent        budget.Spent          `json:"spent" doc:"What this request caused to be sent. Work that it only joined is free."`
}

// Search returns one page of results. Old pages among them are checked in the background.
func (s *Suggester) Search(ctx context.Context, q Search) (Results, error) {
	r := s.newRun(q.Cook, 0)
	// Asked first, since the sweep may end after the search has missed its copies.
	catchingUp := s.config.Revalidator.CatchingUp()
	hits, next, err := r.searchChecked(ctx, q)
	hasRoom := func() bool { return err == nil && q.Cursor == "" && len(hits) < q.Limit && s.config.Providers != nil }
	if hasRoom() && q.Fetch && (q.FetchMore || len(hits) < budget.MaxDishes) {
		r.fetchFor(ctx, q)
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
	results.Partial = catchingUp || r.leftOutOld || slices.ContainsFunc(r.unfilled, func(u Unfilled) bool { return cutShort(u.Reason) })
	results.CanFetchMore = hasRoom() && len(r.searchTargets(q, true)) > 0
	results.Spent = r.spend.Spent()
	s.config.Revalidator.Served(r.spend, served...)
	return results, nil
}

func (r *run) fetchFor(ctx context.Context, q Search) {
	limited, cancel := r.spend.Context(ctx)
	defer cancel()
	r.fill(ctx, surveyed(limited, r, func() []*target { return r.searchTargets(q, q.FetchMore) }, func(t *target) *target { return t }))
}

// searchTargets is the search in the person's own words, and then the dishes that it suggests. Unless onlyNew,
// what we hold does not change them, so that the same search costs nothing the second time.
func (r *run) searchTargets(q Search, onlyNew bool) (targets []*target) {
	add := func(t *target) (full bool) {
		listed := slices.ContainsFunc(targets, func(other *target) bool { return other.key == t.key })
		if !listed && (!t.shared() || r.config.Providers.Covers(t.query.Names)) && (!onlyNew || r.unsearched(t)) {
			targets = append(targets, t)
		}
		return len(targets) == budget.MaxDishes
	}
	if slices.ContainsFunc(q.Ingredients, isNamed) {
		text := search.Clean(q.Text + " " + strings.Join(q.Ingredients, " "))
		add(r.typedTarget(text, typedIngredients, text, r.usesPantry))
	}
	wanted := func(rank.Prospect) bool { return true }
	if isNamed(q.Text) {
		meant := rank.Meant(q.Text)
		if q.Cook.Reader() == food.English() && dish.Named(q.Text) == nil && dish.Named(meant) != nil {
			add(r.targetNamed(meant))
		} else {
			add(r.targetNamed(q.Text))
		}
		like := q.Cook.DishesFound(q.Text)
		wanted = func(p rank.Prospect) bool { return slices.Contains(like, p.Dish) }
	}
	for _, p := range q.Cook.Prospects() {
		if wanted(p) && add(r.prospectTarget(p)) {
			break
		}
	}
	return targets
}

// unsearched reports whether filling a target would take a search.
func (r *run) unsearched(t *target) bool {
	held := r.held(t)
	return held.best == nil && !r.newHunt(t, held.filtered).searched()
}

func (r *run) usesPantry(entry *cache.Entry) bool {
	profile := r.config.Index.Profile(entry.ID)
	if profile == nil {
		return false
	}
	have, _ := r.cook.Explain(profile)
	return len(have) > 0
}
