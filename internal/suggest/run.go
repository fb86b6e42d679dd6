package suggest

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"larder/budget"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
)

var (
	errDuplicate  = recipe.Refuse(recipe.Duplicate, "This recipe is in the answer already.")
	errFiltered   = recipe.Refuse(recipe.Filtered, "The recipe does not pass the filters.")
	errPoorFit    = recipe.Refuse(recipe.PoorFit, "The recipe needs too much that is not in the pantry.")
	errStub       = recipe.Refuse(recipe.Incomplete, "The page lists hardly any of its recipe's ingredients.")
	errNotIndexed = recipe.Refuse(recipe.Unavailable, "The copy is not in the index yet.").For(time.Second)
	errOffTopic   = recipe.Refuse(recipe.OffTopic, "The page is about another dish.")
	errHeldBack   = recipe.Refuse(recipe.RobotsUnreachable, "Our copy is held back until the site's robots.txt can be read.").For(time.Minute)
	errOld        = recipe.Refuse(recipe.Unreachable, "Our copy is held back until its page can be checked for changes.").For(time.Minute)
	errNoSearch   = recipe.Refuse(recipe.SearchFailed, "This server has no search provider, so it serves only the copies that it holds.")
	errNoResults  = recipe.Refuse(recipe.NoCandidates, "The search found no page for this dish.")
)

// run is one request at work.
type run struct {
	*Suggester
	cook *rank.Cook
	// variant gives the spelling of the cook's words for a variant.
	variant func() string
	// saved is nil unless the cook's own recipes are ranked too.
	saved *Saved
	// skipped has the keys of the dishes, and the ids of the recipes, that are to be left out of named dishes.
	skipped map[string]bool
	spend   *budget.Request
	shown   shown
	// failed holds each page's refusal by URL, so that no page is tried twice, even for a passing reason.
	failed sync.Map
	// fetched holds the ids of the copies that were made while this request waited.
	fetched sync.Map
	// wantsGoodFit makes a named dish go on to its other candidates when one fits the pantry badly.
	wantsGoodFit bool

	// The rest belongs to the request's own goroutine.
	ready       func(Suggestion)
	suggestions []Suggestion
	unfilled    []Unfilled
	// leftOutOld says that a copy was passed over only because its page has yet to be checked.
	leftOutOld bool
}

func (s *Suggester) newRun(cook *rank.Cook, asked time.Duration) *run {
	return &run{
		Suggester: s, cook: cook, spend: budget.New(s.config.Budget, asked),
		variant:     sync.OnceValue(func() string { return spelling(cook.Variant()) }),
		suggestions: make([]Suggestion, 0, budget.MaxDishes), unfilled: []Unfilled{},
	}
}

// outcome has a suggestion or, when that has no recipe, says why not.
type outcome struct {
	suggestion Suggestion
	unfilled   Unfilled
}

func (r *run) add(position int, o outcome) {
	if o.suggestion.Recipe == nil {
		o.unfilled.position = position
		r.unfilled = append(r.unfilled, o.unfilled)
		return
	}
	o.suggestion.position = position
	r.suggestions = append(r.suggestions, o.suggestion)
	if r.ready != nil {
		r.ready(o.suggestion)
	}
}

// sideBySide runs work for each index below n at once, as far as the budget has dishes, and calls
// done on the request's own goroutine as each ends. ctx must end with the budget.
func (r *run) sideBySide(ctx context.Context, n int, work func(context.Context, int, *budget.Dish) outcome, done func(int, outcome)) {
	type ended struct {
		index int
		outcome
	}
	ends := make(chan ended, n)
	// The group has no context of its own: one dish's failure cancels no other.
	var group errgroup.Group
	for i := range n {
		if allowance, ok := r.spend.Dish(); ok {
			group.Go(func() error {
				ends <- ended{i, work(ctx, i, allowance)}
				return nil
			})
		}
	}
	go func() {
		_ = group.Wait()
		close(ends)
	}()
	for end := range ends {
		done(end.index, end.outcome)
	}
}

func (r *run) from(id string) string {
	if r.saved.has(id) {
		return FromSaved
	}
	if _, fetched := r.fetched.Load(id); fetched {
		return FromFetch
	}
	return FromCopy
}

// failure is the outcome of a hunt that found nothing for its place.
func (r *run) failure(t *target, cause *recipe.Refusal, found *progress) outcome {
	if cause.Reason == recipe.Unavailable {
		r.config.Log.Error("a dish could not be fetched", "error", cause)
	}
	return r.empty(t, cause, found.candidates()...)
}

// match makes the card of a recipe that was ranked by a profile. If the page has
// changed since, the new version must pass the filters itself.
func (r *run) match(ctx context.Context, id string, ranked *rank.Profile) (Match, error) {
	read := r.config.Revalidator.Recipe
	if r.saved.has(id) {
		read = r.saved.Recipe
	}
	held, err := read(ctx, id)
	if err == nil && ranked == nil {
		err = errNotIndexed
	}
	if err != nil {
		return Match{}, err
	}
	profile := ranked.For(held)
	if profile != ranked && !r.cook.Passes(profile) {
		return Match{}, errFiltered
	}
	match := Match{Recipe: &held.Card, Short: r.cook.Short(held)}
	match.Have, match.Missing = r.cook.Explain(profile)
	for _, missing := range match.Missing {
		if missing.Need == rank.NeedBuy {
			match.ToBuy++
		}
	}
	return match, nil
}

// dropWithheld takes back the suggestions that were withdrawn while other dishes were being fetched.
// A stream has sent them already.
func (r *run) dropWithheld() (ids []string) {
	r.suggestions = slices.DeleteFunc(r.suggestions, func(s Suggestion) bool {
		if r.ready != nil || s.From == FromSaved || r.config.Revalidator.Servable(s.Recipe.ID) {
			return false
		}
		_, err := r.config.Revalidator.Recipe(context.Background(), s.Recipe.ID)
		if err != nil {
			r.add(s.position, r.empty(&target{label: s.Dish}, recipe.AsRefusal(err)))
			ids = append(ids, s.Recipe.ID)
		}
		return err != nil
	})
	return ids
}
