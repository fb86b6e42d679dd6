package suggest

import (
	"cmp"
	"context"

	"larder/budget"
	"larder/cache"
	"larder/internal/fetch"
	"larder/internal/food"
	"larder/internal/pantry"
)

// choose picks the catalogue dishes that best match the pantry. Where only listed sites
// can supply them, it first learns whether they do, for up to a third of the time.
func (r *run) choose(ctx context.Context, wanted func(*target) bool) []*target {
	targets := r.bestDishes(wanted)
	providers := r.config.Providers
	if providers == nil || !providers.Unsurveyed() {
		return targets
	}
	ctx, cancel := r.spend.Context(ctx)
	defer cancel()
	brief, stop := context.WithTimeout(ctx, budget.TimeLeft(ctx)/3)
	defer stop()
	for _, t := range targets {
		if brief.Err() == nil && r.shelf(t).best == nil {
			providers.Survey(brief, t.query)
		}
	}
	return r.bestDishes(wanted)
}

// bestDishes does not let what we hold change the order, so that the same request costs nothing the second time.
func (r *run) bestDishes(wanted func(*target) bool) []*target {
	providers := r.config.Providers
	targets := make([]*target, 0, budget.MaxDishes)
	for dish := range r.cook.Dishes(func(dish *food.Dish) bool {
		t := r.catalogue[dish]
		return wanted(t) && (providers == nil || providers.Covers(t.query.Names) || r.shelf(t).best != nil)
	}) {
		if targets = append(targets, r.catalogue[dish]); len(targets) == budget.MaxDishes {
			break
		}
	}
	return targets
}

// standIn gives the places of unfilled dishes to the next best that we hold a copy of, which costs nothing.
func (r *run) standIn(ctx context.Context, wanted func(*target) bool) {
	for dish := range r.cook.Dishes(func(dish *food.Dish) bool {
		return wanted(r.catalogue[dish]) && (r.cook.Empty() || r.cook.Uses(dish))
	}) {
		t, last := r.catalogue[dish], len(r.unfilled)-1
		if best := r.shelf(t).best; best != nil {
			if suggestion, err := r.take(ctx, t, best, FromCopy); err == nil {
				r.add(budget.MaxDishes+len(r.suggestions), outcome{suggestion: suggestion})
				if r.unfilled = r.unfilled[:last]; last == 0 {
					return
				}
			}
		}
	}
}

// shelf is what the copies that we hold can do for a target.
type shelf struct {
	best     *cache.Entry
	filtered bool
	heldBack *cache.Entry

	fit      pantry.Fit
	repeated bool
}

func (r *run) shelf(t *target) (found shelf) {
	store := r.config.Store
	for _, entry := range store.EntriesFor(t.key) {
		r.consider(&found, t, entry)
	}
	if found.best == nil && r.cook.FilterKey() != "" {
		for _, entry := range store.EntriesFor(t.variantKey) {
			r.consider(&found, t, entry)
		}
	}
	if found.best == nil && t.dish != nil {
		// The operator chose the feeds, so their copies may fill a dish by title alone.
		for _, id := range r.config.Index.Titled(t.dish) {
			if entry := store.Entry(id); entry != nil && entry.Agent == fetch.RoleFeeds {
				r.consider(&found, t, entry)
			}
		}
	}
	return found
}

// consider prefers a publisher that the answer does not have yet, and then the better fit.
func (r *run) consider(found *shelf, t *target, entry *cache.Entry) {
	profile := r.config.Index.Profile(entry.ID)
	// A page can turn into another dish after it was attached.
	if profile == nil || r.taken.has(entry) || !t.onTopic(entry) {
		return
	}
	fit, passes := r.cook.Fit(profile)
	switch {
	case !passes:
		found.filtered = true
	case !r.config.Revalidator.Servable(entry.ID):
		found.heldBack = entry
	default:
		repeated := r.taken.hasHost(entry.Host())
		if found.best == nil || found.repeated && !repeated ||
			found.repeated == repeated && cmp.Or(fit.Compare(found.fit), cmp.Compare(entry.ID, found.best.ID)) < 0 {
			found.best, found.fit, found.repeated = entry, fit, repeated
		}
	}
}
