package suggest

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
)

var (
	errNothingFits = recipe.Refuse(recipe.PoorFit, "No other recipe that was found uses enough of the pantry and passes the filters.")
	errNoDishes    = recipe.Refuse(recipe.NoCandidates, "No other dish is known for this pantry and these filters.")
)

// choice is a request for which Larder chooses the dishes.
type choice struct {
	*run
	menu *rank.Menu
	// failures holds the hunts that settled no place, in the order of their promise.
	failures []Unfilled
	// delayed is the publisher's delay that the same request met a moment ago, or nil.
	delayed *recipe.Refusal
}

// choose gives each place to the best copy that we hold. Places that a good one
// fills are settled first, and fetching is for the others. It says why any stay empty.
func (r *run) choose(ctx context.Context, skipDishes []string) (shortfall *Why) {
	r.cook = r.cook.ForSuggestions()
	c := &choice{run: r, menu: r.config.Index.NewMenu(r.cook, budget.MaxDishes, r.cook.Skip(skipDishes), r.offered)}
	c.menu.Look()
	if c.settle(ctx, true); c.open() == 0 {
		return nil
	}
	if c.improve(ctx, skipDishes) {
		for _, id := range r.dropWithheld() {
			c.menu.Refuse(id)
		}
		c.menu.Look()
	}
	c.settle(ctx, false)
	return c.explain()
}

func (c *choice) open() int {
	places, _ := c.menu.Open()
	return places
}

// settle gives away as many places as it can, and streams each.
func (c *choice) settle(ctx context.Context, onlyGood bool) {
	for hit, ok := c.menu.Next(onlyGood); ok; hit, ok = c.menu.Next(onlyGood) {
		match, err := c.match(ctx, hit.ID, hit.Profile)
		entry := c.config.Copies.Entry(hit.ID)
		if err != nil || entry == nil {
			c.menu.Refuse(hit.ID)
			continue
		}
		c.shown.add(entry)
		c.add(len(c.suggestions), outcome{suggestion: Suggestion{
			Dish: c.cook.DishLabel(hit.Profile, match.Recipe.Title), From: c.from(hit.ID), Match: match, fit: hit.Fit,
		}})
	}
}

// improve searches a new dish for each open place, and reports whether it did.
func (c *choice) improve(ctx context.Context, skipDishes []string) bool {
	if c.config.Providers == nil {
		return false
	}
	// There is always another dish to try, so without this a weak pantry would cost visits each time that it is sent.
	asked := "asked " + c.cook.Key() + " " + spelling(strings.Join(slices.Sorted(slices.Values(skipDishes)), ", "))
	if memory := c.config.Copies.Recall(asked); memory != nil {
		if memory.Passing {
			c.delayed = memory.Refusal()
		}
		return false
	}
	limited, cancel := c.spend.Context(ctx)
	defer cancel()
	plan := surveyed(limited, c.run, c.plan, c.prospectTarget)
	if len(plan) == 0 {
		return false
	}
	_, mainsOwed := c.menu.Open()
	indexes := make([]int, len(plan))
	for i := range plan {
		indexes[i] = i
	}
	c.sideBySide(limited, indexes, func(ctx context.Context, i int, allowance *budget.Dish) outcome {
		return c.hunt(ctx, plan[i], mainsOwed > 0, allowance)
	}, func(i int, o outcome) {
		if o.unfilled.position = i; o.unfilled.Reason != "" {
			c.failures = append(c.failures, o.unfilled)
		}
		c.menu.Look()
		c.settle(ctx, true)
	})
	slices.SortFunc(c.failures, func(a, b Unfilled) int { return a.position - b.position })
	c.rememberAsking(limited, asked)
	return true
}

// rememberAsking leaves a request free to fetch again when that could find more: at once
// if it was cut short, and for a publisher's delay when that has passed.
func (c *choice) rememberAsking(ctx context.Context, subject string) {
	memory, period := cache.Outcome{Dish: true}, c.searchMemory()
	for _, u := range c.failures {
		switch {
		case u.Reason == recipe.CrawlDelay:
			memory.Reason, memory.Detail, memory.Passing = u.Reason, u.Detail, true
			// Less than the whole seconds that the answer gave, so that coming back then works.
			period = min(period, time.Duration(u.RetryAfter-1)*time.Second)
		case cutShort(u.Reason):
			return
		}
	}
	memory.Until = time.Now().Add(period)
	c.remember(ctx, subject, memory)
}

func (c *choice) plan() []rank.Prospect {
	return c.menu.Plan(func(p rank.Prospect) bool {
		t := c.prospectTarget(p)
		return !c.newHunt(t, false).searched() && c.config.Providers.Covers(t.query.Names)
	})
}

// surveyed returns what pick picks. Where only listed sites can supply it, it first
// learns whether they do, for up to a third of the time.
func surveyed[T any](ctx context.Context, r *run, pick func() []T, targetOf func(T) *target) []T {
	picked := pick()
	if !r.config.Providers.Unsurveyed() {
		return picked
	}
	brief, stop := context.WithTimeout(ctx, budget.TimeLeft(ctx)/3)
	defer stop()
	for _, each := range picked {
		if t := targetOf(each); brief.Err() == nil && r.held(t).best == nil {
			r.config.Providers.Survey(brief, t.query)
		}
	}
	return pick()
}

// hunt fetches a prospect's candidates until one would settle a place, whatever its title.
func (c *choice) hunt(ctx context.Context, p rank.Prospect, mainsOwed bool, allowance *budget.Dish) outcome {
	t := c.prospectTarget(p)
	h := c.newHunt(t, false)
	h.allowance, h.needless = allowance, h.searched
	h.titleCost = func(title string) int { return c.cook.TitleCost(p, title) }
	h.judge = func(entry *cache.Entry, profile *rank.Profile) *recipe.Refusal {
		if c.menu.Suits(profile, mainsOwed && p.Main) && !c.shown.has(entry) {
			return nil
		}
		return cmp.Or(c.judgeNamed(t, entry, profile), errPoorFit)
	}
	found, err := h.pursue(ctx, func(*cache.Entry) error { return nil })
	if err != nil {
		return c.failure(t, recipe.AsRefusal(err), found)
	}
	return outcome{}
}

// explain names a dish for each empty place, as far as there are any, and returns the reason most worth acting on.
func (c *choice) explain() *Why {
	c.unfilled = c.unfilled[:0]
	open := c.open()
	if open == 0 {
		return nil
	}
	list := func(u Unfilled) {
		listed := slices.ContainsFunc(c.unfilled, func(other Unfilled) bool { return other.Dish == u.Dish }) ||
			slices.ContainsFunc(c.suggestions, func(s Suggestion) bool { return s.Dish == u.Dish })
		if u.position = len(c.unfilled); !listed && len(c.unfilled) < open {
			c.unfilled = append(c.unfilled, u)
		}
	}
	for _, u := range c.failures {
		list(u)
	}
	if len(c.unfilled) < open {
		for _, p := range c.menu.Plan(func(p rank.Prospect) bool { return p.Style == "" && c.whyNot(p) != nil }) {
			list(unfilled(c.prospectTarget(p), c.whyNot(p)).unfilled)
		}
	}
	for _, u := range slices.Concat(c.failures, c.unfilled) {
		if cutShort(u.Reason) {
			return &u.Why
		}
	}
	if c.delayed != nil {
		return new(why(c.delayed))
	}
	if len(c.unfilled) == 0 {
		return new(why(errNoDishes))
	}
	return new(why(errNothingFits))
}

// whyNot says why a dish that this request did not search for has no place, or is nil if nothing is known of it.
func (c *choice) whyNot(p rank.Prospect) *recipe.Refusal {
	t := c.prospectTarget(p)
	h := c.newHunt(t, false)
	switch memory := c.config.Copies.Recall(h.subject()); {
	case memory != nil:
		return memory.Refusal()
	case h.searched():
		if held := c.held(t); held.best == nil && held.heldBack != nil {
			return errHeldBack
		} else if held.best == nil && held.filtered {
			return errFiltered
		}
		return errPoorFit
	case c.config.Providers == nil:
		return errNoSearch
	}
	return nil
}
