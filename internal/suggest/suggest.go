// Package suggest answers suggestions and searches: from copies where it can,
// and else by a fan-out of searches and fetches within the budget.
package suggest

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"larder/budget"
	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/web/collect"
	"larder/internal/web/fetch"
	"larder/internal/web/search"
	"larder/revalidate"
)

// Config is what a Suggester is made of.
type Config struct {
	*store.Store
	Index       *rank.Index
	Gate        *fetch.Gate
	Agent       *fetch.Agent
	Collector   *collect.Collector
	Revalidator *revalidate.Revalidator
	// Providers is nil when there are none.
	Providers *search.Chain
	// Searches and Fetches are each person's daily shares. The gate spends the second.
	Searches, Fetches *budget.Share
	Budget            time.Duration
	// Skipped is told why each candidate gave no suggestion.
	Skipped func(recipe.Reason)
	Log     *slog.Logger
}

// Suggester is safe for concurrent use.
type Suggester struct {
	config    Config
	catalogue map[*dish.Dish]*target
	hunts     budget.Shared[*progress]
}

// New returns a suggester.
func New(config Config) *Suggester {
	s := &Suggester{config: config, catalogue: map[*dish.Dish]*target{}}
	for _, dish := range dish.All() {
		s.catalogue[dish] = s.catalogueTarget(dish)
	}
	return s
}

// Wish is a request for suggestions.
type Wish struct {
	Cook *rank.Cook
	// Dishes, when there are any, take the place of those chosen for the pantry.
	Dishes     []string
	SkipDishes []string
	// Seed and Like steer the choice, as in rank.Wish.
	Seed string
	Like []string
	// Saved is nil unless the cook's own recipes are ranked too.
	Saved *Saved
	// Budget can shorten the server's own.
	Budget time.Duration
}

// Match is a recipe, and how it stands to a pantry.
type Match struct {
	Recipe  *recipe.Card   `json:"recipe" doc:"The recipe's card. GET /v1/recipes/{id} has the rest."`
	Have    []pantry.Item  `json:"have" doc:"The foods that the recipe needs and the cook has."`
	Missing []rank.Missing `json:"missing" doc:"The foods that the recipe needs and the cook lacks. Staples are never missing."`
	ToBuy   int            `json:"to_buy" doc:"How many of missing must be bought."`
	Short   []pantry.Item  `json:"short" doc:"Foods of have that the cook, by their stated amount, has under half enough of."`
}

// Where a suggestion came from.
const (
	FromCopy  = "copy"
	FromFetch = "fetch"
	FromSaved = "saved"
)

// Suggestion is the recipe found for one dish.
type Suggestion struct {
	Dish string `json:"dish" doc:"The dish's name, or the recipe's title if it is no dish that Larder knows. skip_dishes takes it."`
	From string `json:"from" enum:"copy,fetch,saved" doc:"Whether a copy was at hand, or the page was fetched for this request."`
	Match

	position int
	fit      rank.Fit
}

// Why is a refusal as the API gives it.
type Why struct {
	Reason     recipe.Reason `json:"reason" doc:"Why, as a code for a program to act on."`
	Detail     string        `json:"detail,omitempty" doc:"The reason, as a sentence."`
	RetryAfter int           `json:"retry_after,omitempty" doc:"Seconds until a passing reason may have passed."`
	Filters    []string      `json:"filters,omitempty" doc:"With the reason filtered: the fields of the request that the recipes failed, such as allergens."`
}

func why(r *recipe.Refusal) Why {
	return Why{Reason: r.Reason, Detail: r.Detail, RetryAfter: r.RetrySeconds()}
}

// Unfilled is a dish that got no recipe.
type Unfilled struct {
	Dish string `json:"dish" doc:"The dish's name. skip_dishes takes it."`
	Why
	Candidates []Candidate `json:"candidates" doc:"Up to three pages that were tried. Empty when the outcome was remembered."`

	position int
}

// Candidate is a page that did not fill its dish.
type Candidate struct {
	URL string `json:"url" doc:"The page that was tried."`
	Why

	copyID string
}

// Summary is all of an answer but its suggestions.
type Summary struct {
	Unfilled     []Unfilled            `json:"unfilled" doc:"The dishes that gave no recipe, each with the reason."`
	Spent        budget.Spent          `json:"spent" doc:"What this request caused to be sent. Work that it only joined is free."`
	Unrecognised []pantry.Unrecognised `json:"unrecognised" doc:"The entries that name no food that Larder knows."`
	Shortfall    *Why                  `json:"shortfall,omitempty" doc:"Why Larder chose fewer than six."`
	WorthBuying  []rank.Unlock         `json:"worth_buying" doc:"Up to three foods, each of which alone would let further dinners be cooked. Empty for named dishes."`
}

// Answer is the answer to a Wish.
type Answer struct {
	Suggestions []Suggestion `json:"suggestions" doc:"Up to six recipes."`
	Summary
}

// Suggest calls ready, unless it is nil, with each suggestion as it is found, and
// then answer with all of them, best first. Old pages are checked after that.
func (s *Suggester) Suggest(ctx context.Context, wish Wish, ready func(Suggestion), answer func(Answer)) {
	r := s.newRun(wish.Cook, wish.Budget)
	r.ready, r.saved = ready, wish.Saved
	named := slices.ContainsFunc(wish.Dishes, isNamed)
	summary := Summary{Unrecognised: wish.Cook.Unrecognised(), WorthBuying: []rank.Unlock{}}
	if named {
		r.skipped, r.wantsGoodFit = r.keysOf(wish.SkipDishes), true
		r.fill(ctx, slices.DeleteFunc(r.named(wish.Dishes), func(t *target) bool { return r.skipped[t.key] }))
		r.dropWithheld()
	} else {
		summary.Shortfall, summary.WorthBuying = r.choose(ctx, wish)
	}

	slices.SortFunc(r.unfilled, func(a, b Unfilled) int { return a.position - b.position })
	slices.SortFunc(r.suggestions, func(a, b Suggestion) int {
		switch {
		case !named:
			return cmp.Or(a.fit.Compare(b.fit), cmp.Compare(a.Recipe.ID, b.Recipe.ID))
		case wish.Cook.Empty():
			return a.position - b.position
		}
		return cmp.Or(a.fit.Compare(b.fit), a.position-b.position)
	})
	summary.Unfilled, summary.Spent = r.unfilled, r.spend.Spent()
	answer(Answer{r.suggestions, summary})
	r.countPlaces(named)

	served := make([]string, 0, len(r.suggestions))
	for _, suggestion := range r.suggestions {
		if suggestion.From != FromSaved {
			served = append(served, suggestion.Recipe.ID)
		}
	}
	s.config.Revalidator.Served(r.spend, served...)
}
