package suggest

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"larder/budget"
	"larder/cache"
	"larder/internal/pantry"
	"larder/internal/recipe"
)

var (
	errDuplicate = recipe.Refuse(recipe.Duplicate, "This recipe is in the answer already.")
	errFiltered  = recipe.Refuse(recipe.Filtered, "The recipe does not pass the filters.")
	errOffTopic  = recipe.Refuse(recipe.OffTopic, "The page is about another dish.")
	errHeldBack  = recipe.Refuse(recipe.RobotsUnreachable, "Our copy is held back until the site's robots.txt can be read.").For(time.Minute)
	errNoSearch  = recipe.Refuse(recipe.SearchFailed, "This server has no search provider, so it serves only the copies that it holds.")
	errNoResults = recipe.Refuse(recipe.NoCandidates, "The search found no page for this dish.")
)

// run is one request at work.
type run struct {
	*Suggester
	cook  *pantry.Cook
	spend *budget.Request
	taken taken
	// failed holds each page's refusal by URL, so that no page is tried twice, even for a passing reason.
	failed sync.Map

	// The rest belongs to the request's own goroutine.
	ready       func(Suggestion)
	suggestions []Suggestion
	unfilled    []Unfilled
}

func (s *Suggester) newRun(cook *pantry.Cook, asked time.Duration) *run {
	return &run{
		Suggester: s, cook: cook, spend: budget.New(s.config.Budget, asked),
		suggestions: make([]Suggestion, 0, budget.MaxDishes), unfilled: []Unfilled{},
	}
}

// outcome has a suggestion or, when that has no recipe, says why not.
type outcome struct {
	suggestion Suggestion
	unfilled   Unfilled
}

func unfilled(t *target, cause *recipe.Refusal, candidates ...Candidate) outcome {
	return outcome{unfilled: Unfilled{Dish: t.label, Why: why(cause), Candidates: append([]Candidate{}, candidates...)}}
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

// fill answers the targets that have a copy at once, and fetches for the rest side by side.
func (r *run) fill(ctx context.Context, targets []*target) {
	var lacking []int
	for position, t := range targets {
		if suggestion, ok := r.fromShelf(ctx, t); ok {
			r.add(position, outcome{suggestion: suggestion})
		} else {
			lacking = append(lacking, position)
		}
	}
	if len(lacking) == 0 {
		return
	}
	ctx, cancel := r.spend.Context(ctx)
	defer cancel()
	outcomes, done := make([]outcome, len(targets)), make(chan int, len(lacking))
	// The group has no context of its own: one dish's failure cancels no other.
	var group errgroup.Group
	for _, position := range lacking {
		if allowance, ok := r.spend.Dish(); ok {
			group.Go(func() error {
				outcomes[position] = r.fetch(ctx, targets[position], allowance)
				done <- position
				return nil
			})
		}
	}
	go func() {
		_ = group.Wait()
		close(done)
	}()
	for position := range done {
		r.add(position, outcomes[position])
	}
	slices.SortFunc(r.unfilled, func(a, b Unfilled) int { return a.position - b.position })
}

func (r *run) fromShelf(ctx context.Context, t *target) (Suggestion, bool) {
	best := r.shelf(t).best
	if best == nil {
		return Suggestion{}, false
	}
	suggestion, err := r.take(ctx, t, best, FromCopy)
	return suggestion, err == nil
}

// take makes a copy this answer's suggestion for a target.
func (r *run) take(ctx context.Context, t *target, entry *cache.Entry, from string) (Suggestion, error) {
	profile := r.config.Index.Profile(entry.ID)
	match, err := r.match(ctx, entry.ID, profile)
	if err != nil {
		return Suggestion{}, err
	}
	fit, passes := r.cook.Fit(profile)
	if !passes {
		return Suggestion{}, errFiltered
	}
	if !r.taken.add(entry) {
		return Suggestion{}, errDuplicate
	}
	return Suggestion{Dish: t.label, From: from, Match: match, fit: fit}, nil
}

func (r *run) match(ctx context.Context, id string, profile *pantry.Profile) (Match, error) {
	held, err := r.config.Revalidator.Recipe(ctx, id)
	if err == nil && profile == nil {
		err = recipe.Refuse(recipe.Unavailable, "The copy is not in the index yet.").For(time.Second)
	}
	if err != nil {
		return Match{}, err
	}
	have, missing := r.cook.Explain(profile)
	return Match{Recipe: &held.Card, Have: have, Missing: missing}, nil
}

// dropWithheld takes back the suggestions that were withdrawn while other dishes were being fetched.
func (r *run) dropWithheld() {
	r.suggestions = slices.DeleteFunc(r.suggestions, func(s Suggestion) bool {
		if r.config.Revalidator.Servable(s.Recipe.ID) {
			return false
		}
		_, err := r.config.Revalidator.Recipe(context.Background(), s.Recipe.ID)
		if err != nil {
			r.add(s.position, unfilled(&target{label: s.Dish}, recipe.AsRefusal(err)))
		}
		return err != nil
	})
}

// fetch finds a recipe for a target that no copy could fill.
func (r *run) fetch(ctx context.Context, t *target, allowance *budget.Dish) outcome {
	held := r.shelf(t)
	if held.heldBack != nil {
		// Half the time, so that a robots.txt that hangs leaves the rest for other publishers.
		brief, cancel := context.WithTimeout(ctx, budget.TimeLeft(ctx)/2)
		r.config.Revalidator.Ready(brief, held.heldBack.ID)
		cancel()
		if suggestion, ok := r.fromShelf(ctx, t); ok {
			return outcome{suggestion: suggestion}
		}
		held = r.shelf(t)
	}
	h := r.newHunt(t, allowance, held.filtered)
	found, err := h.start(ctx)
	for err == nil {
		var suggestion Suggestion
		if suggestion, err = r.take(ctx, t, found.winner, found.from); err == nil {
			return outcome{suggestion: suggestion}
		}
		// The shared result is of no use to this answer, so go on alone with the other results.
		found = found.without(recipe.AsRefusal(err))
		err = h.try(ctx, found)
	}
	cause := recipe.AsRefusal(err)
	if cause.Reason == recipe.NoCandidates || errors.Is(err, errNoSearch) {
		if held.heldBack != nil {
			cause = errHeldBack
		} else if held.filtered {
			cause = errFiltered
		}
	}
	if cause.Reason == recipe.Unavailable {
		r.config.Log.Error("a dish could not be fetched", "error", cause.Detail)
	}
	return unfilled(t, cause, found.candidates()...)
}
