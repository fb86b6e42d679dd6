package suggest

import (
	"cmp"
	"context"
	"errors"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
)

// fill answers the targets that have a copy at once, and fetches for the rest side by side.
func (r *run) fill(ctx context.Context, targets []*target) {
	var lacking []int
	for position, t := range targets {
		suggestion, ok := r.takeSaved(ctx, t)
		if !ok {
			suggestion, ok = r.takeHeld(ctx, t)
		}
		if ok {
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
	r.sideBySide(ctx, len(lacking), func(ctx context.Context, i int, allowance *budget.Dish) outcome {
		return r.fetch(ctx, targets[lacking[i]], allowance)
	}, func(i int, o outcome) { r.add(lacking[i], o) })
}

func (r *run) takeHeld(ctx context.Context, t *target) (Suggestion, bool) {
	best := r.held(t).best
	if best == nil {
		return Suggestion{}, false
	}
	suggestion, err := r.take(ctx, t, best)
	return suggestion, err == nil
}

// take makes a copy this answer's suggestion for a target.
func (r *run) take(ctx context.Context, t *target, entry *cache.Entry) (Suggestion, error) {
	profile := r.config.Index.Profile(entry.ID)
	match, err := r.match(ctx, entry.ID, profile)
	if err != nil {
		return Suggestion{}, err
	}
	fit, passes := r.cook.Fit(profile)
	if !passes {
		return Suggestion{}, errFiltered
	}
	if !r.shown.add(entry) {
		return Suggestion{}, errDuplicate
	}
	return Suggestion{Dish: t.label, From: r.from(entry.ID), Match: match, fit: fit}, nil
}

// fetch finds a recipe for a target that no copy could fill.
func (r *run) fetch(ctx context.Context, t *target, allowance *budget.Dish) outcome {
	held := r.held(t)
	if held.heldBack != nil {
		r.awaitHeldBack(ctx, held.heldBack)
		if suggestion, ok := r.takeHeld(ctx, t); ok {
			return outcome{suggestion: suggestion}
		}
		held = r.held(t)
	}
	h := r.newHunt(t, held.filtered)
	if r.config.Copies.Recall(h.ownSubject()) != nil {
		return r.empty(t, errFiltered)
	}
	h.allowance, h.judge = allowance, h.judgeByTarget
	h.needless = func() bool { return r.held(t).best != nil }
	var suggestion Suggestion
	found, err := h.pursue(ctx, func(entry *cache.Entry) (err error) {
		suggestion, err = r.take(ctx, t, entry)
		return err
	})
	if suggestion.Recipe == nil {
		// The best of the pages that fit badly is still the dish, even once the time is up.
		suggestion, _ = r.takeHeld(context.WithoutCancel(ctx), t)
	}
	if suggestion.Recipe != nil {
		return outcome{suggestion: suggestion}
	}
	cause := cmp.Or(recipe.AsRefusal(err), errFiltered)
	if cause.Reason == recipe.PoorFit {
		// That was the verdict for the person whose hunt this request joined.
		cause = errFiltered
	}
	if cause.Reason == recipe.Filtered {
		r.remember(ctx, h.ownSubject(), cache.Outcome{Dish: true, Until: time.Now().Add(r.searchMemory())})
	}
	if cause.Reason == recipe.NoCandidates || errors.Is(err, errNoSearch) {
		cause = cmp.Or(r.whyPassedOver(held), cause)
	}
	return r.failure(t, cause, found)
}

// awaitHeldBack waits half the time, so that a robots.txt that hangs leaves the rest for other publishers.
func (r *run) awaitHeldBack(ctx context.Context, entry *cache.Entry) {
	ctx, cancel := context.WithTimeout(ctx, budget.TimeLeft(ctx)/2)
	defer cancel()
	r.config.Revalidator.Ready(ctx, entry.ID)
}

// judgeByTarget passes a copy that is what was asked for, and suits the cook.
func (h *hunt) judgeByTarget(entry *cache.Entry, profile *rank.Profile) *recipe.Refusal {
	switch fit, passes := h.cook.Fit(profile); {
	case !h.target.onTopic(entry):
		return errOffTopic
	case profile.Stub:
		return errStub
	case !passes, h.skipped[entry.ID]:
		return errFiltered
	case h.wantsGoodFit && !h.cook.Good(fit):
		return errPoorFit
	}
	return nil
}

// mostTitled bounds the copies of one dish that are compared for a request that names it.
const mostTitled = 200

// heldCopies is what the copies that we hold can do for a target.
type heldCopies struct {
	best     *cache.Entry
	filtered bool
	heldBack *cache.Entry

	fit rank.Fit
	// repeats counts the places that best's publisher has already.
	repeats int
	// foreign says that best is not in the cook's language.
	foreign bool
}

func (r *run) held(t *target) (found heldCopies) {
	for _, entry := range r.config.Copies.EntriesFor(t.key) {
		r.consider(&found, t, entry)
	}
	if found.best == nil && r.cook.Variant() != "" {
		for _, entry := range r.config.Copies.EntriesFor(r.variantKey(t)) {
			r.consider(&found, t, entry)
		}
	}
	if t.dish != nil && (found.best == nil || !r.cook.Good(found.fit) || found.repeats >= rank.MostOfPublisher) {
		// A copy that Larder or the operator chose may fill a dish by title alone.
		for _, id := range r.config.Index.Titled(t.dish, mostTitled) {
			if entry := r.config.Copies.Entry(id); entry != nil && r.trusts(entry) {
				r.consider(&found, t, entry)
			}
		}
	}
	return found
}

// whyPassedOver says why some of the copies were of no use, or is nil.
func (r *run) whyPassedOver(held heldCopies) *recipe.Refusal {
	switch {
	case held.heldBack != nil:
		return r.whyHeldBack(held.heldBack.ID)
	case held.filtered:
		return errFiltered
	}
	return nil
}

// consider prefers the cook's language, then a publisher that has not had its share, then a good fit, then a publisher that the answer does not have yet, and then the better fit.
func (r *run) consider(found *heldCopies, t *target, entry *cache.Entry) {
	profile := r.config.Index.Profile(entry.ID)
	// A page can turn into another dish after it was attached.
	if profile == nil || profile.Stub || r.skipped[entry.ID] || r.shown.has(entry) || !t.onTopic(entry) {
		return
	}
	fit, passes := r.cook.Fit(profile)
	switch {
	case !passes:
		found.filtered = true
	case !r.config.Revalidator.Servable(entry.ID):
		found.heldBack = entry
	default:
		repeats, foreign := r.shown.placesOf(publisherOf(entry)), profile.Language() != r.cook.Reader().Code
		better := found.best == nil || cmp.Or(
			trueFirst(!foreign, !found.foreign), trueFirst(repeats < rank.MostOfPublisher, found.repeats < rank.MostOfPublisher),
			trueFirst(r.cook.Good(fit), r.cook.Good(found.fit)), trueFirst(repeats == 0, found.repeats == 0),
			fit.Compare(found.fit), cmp.Compare(entry.ID, found.best.ID)) < 0
		if better {
			found.best, found.fit, found.repeats, found.foreign = entry, fit, repeats, foreign
		}
	}
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
