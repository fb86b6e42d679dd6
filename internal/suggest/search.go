package suggest

import (
	"context"
	"slices"

	"larder/budget"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/query"
	"larder/internal/kitchen/rank"
)

// Search is a search by name, by ingredients, by filters or all of them.
type Search struct {
	rank.Query
	// Typed is the whole of what the person typed. It is never sent anywhere.
	Typed string
	// Saved is nil unless the person's own recipes are searched too.
	Saved *Saved
	// Fetch allows fetching when the exact matches are too few. FetchMore asks for it however many there are.
	Fetch, FetchMore bool
}

// Results is one page of a search.
type Results struct {
	Results      []Found               `json:"results" doc:"A page of recipes: the exact matches in the order that sort names, and then the near ones."`
	NextCursor   string                `json:"next_cursor,omitempty" doc:"Absent on the last page."`
	Understood   *query.Understood     `json:"understood,omitempty" doc:"How q was read. Absent without q."`
	NoneHasAll   bool                  `json:"none_has_all,omitempty" doc:"On a first page: two or three ingredients were sought, and no recipe that was found uses them all."`
	Unrecognised []pantry.Unrecognised `json:"unrecognised" doc:"The entries that name no food that Larder knows."`
	Partial      bool                  `json:"partial" doc:"Fetching was cut short, or copies are held back while their pages or robots.txt files are reread, so asking again may find more."`
	CanFetchMore bool                  `json:"can_fetch_more" doc:"Search results or variants of the dish are still untried. The same search with fetch_more=true and no cursor goes on to them."`
	Spent        budget.Spent          `json:"spent" doc:"What this request caused to be sent. Work that it only joined is free."`
}

// Found is one recipe that a search has found.
type Found struct {
	Match
	From string   `json:"from" enum:"copy,fetch,saved" doc:"Whether Larder held the recipe, fetched it just now, or has it from the person's own imports."`
	Near []string `json:"near,omitempty" doc:"For a recipe that matches only nearly, what it does not meet: words, ingredient, or the name of a filter that was read from q."`
}

// Search returns one page of results, less their Understood. Old pages among them are checked in the background.
func (s *Suggester) Search(ctx context.Context, q Search) (Results, error) {
	r := s.newRun(q.Cook, 0)
	r.saved, q.Query.Saved = q.Saved, q.Saved.index()
	// Asked first, since the sweep may end after the search has missed its copies.
	catchingUp := s.config.Revalidator.CatchingUp()
	hits, next, err := r.searchChecked(ctx, q)
	if err != nil {
		return Results{}, err
	}
	d := &dig{run: r, search: q}
	tooFew := rank.Exact(hits) < min(rank.Enough, q.Limit)
	if q.Fetch && q.Cursor == "" && s.config.Providers != nil && (q.FetchMore || tooFew) {
		d.fetch(ctx)
		hits, next, err = s.config.Index.Search(q.Query, s.config.Revalidator.Servable)
		if err != nil {
			return Results{}, err
		}
	}
	hasAll := func(hit rank.Result) bool { return !slices.Contains(hit.Near, "ingredient") }
	results := Results{
		Results: r.resultsOf(ctx, hits), NextCursor: next, Unrecognised: q.Cook.Unrecognised(),
		NoneHasAll:   q.Cursor == "" && q.Cook.SeeksSeveral() && !slices.ContainsFunc(hits, hasAll),
		Partial:      catchingUp || r.leftOutOld || slices.ContainsFunc(r.unfilled, func(u Unfilled) bool { return cutShort(u.Reason) }),
		CanFetchMore: s.config.Providers != nil && d.hasUntried(),
		Spent:        r.spend.Spent(),
	}
	var served []string
	for _, result := range results.Results {
		if result.From != FromSaved {
			served = append(served, result.Recipe.ID)
		}
	}
	s.config.Revalidator.Served(r.spend, served...)
	return results, nil
}

func (r *run) resultsOf(ctx context.Context, hits []rank.Result) []Found {
	results := []Found{}
	for _, hit := range hits {
		if match, err := r.match(ctx, hit.ID, hit.Profile); err == nil {
			results = append(results, Found{Match: match, From: r.from(hit.ID), Near: hit.Near})
		}
	}
	saved := map[string]bool{}
	for _, result := range results {
		if result.From == FromSaved {
			saved[result.Recipe.Source.URL] = true
		}
	}
	// A person who has saved a page is shown their own version of it.
	return slices.DeleteFunc(results, func(result Found) bool { return result.From != FromSaved && saved[result.Recipe.Source.URL] })
}
