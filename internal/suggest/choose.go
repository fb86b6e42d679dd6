package suggest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"larder/budget"
	"larder/cache"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
)

// choice is a request for which Larder chooses the dishes.
type choice struct {
	*run
	wish Wish
	menu *rank.Menu
	// failures holds the hunts that settled no place, in the order of their promise.
	failures []Unfilled
	// delayed is the publisher's delay that the same request met a moment ago, or nil.
	delayed    *recipe.Refusal
	checkedOld bool
}

// choose gives each place to the best copy that we hold. Good ones are settled at once, but for
// as many places as a search could fill better. It says why any stay empty, and what is worth buying.
func (r *run) choose(ctx context.Context, wish Wish) (shortfall *Why, purchases []rank.Unlock) {
	c := &choice{run: r, wish: wish}
	c.menu = c.newMenu(r.offered)
	c.menu.Look()
	c.checkOld(ctx)
	if searches := c.searches(); searches > 0 {
		c.settle(ctx, rank.GoodFit, searches)
		c.improve(ctx, searches)
	}
	c.settle(ctx, rank.AnyFit, 0)
	// Other courses are looked at only once the dinners have run out.
	c.checkOld(ctx)
	c.settle(ctx, rank.AnyFit, 0)
	return c.explain(), c.menu.WorthBuying()
}

func (c *choice) newMenu(offered func(id string) (publisher string, ok bool)) *rank.Menu {
	return c.config.Index.NewMenu(c.cook, rank.Wish{
		Places: budget.MaxDishes, Skip: c.cook.Skip(c.wish.SkipDishes), Seed: c.wish.Seed, Like: c.wish.Like,
		Offered: offered, Found: c.foundBy, Saved: c.saved.index(),
	})
}

// foundBy returns the ids of the copies that a prospect's plain query has found.
func (c *choice) foundBy(p rank.Prospect) (ids []string) {
	for _, entry := range c.config.Copies.EntriesFor(c.prospectTarget(p).key) {
		ids = append(ids, entry.ID)
	}
	return ids
}

// searches returns how many this request is to send.
func (c *choice) searches() int {
	searches := c.menu.Searches()
	if searches == 0 || c.config.Providers == nil {
		return 0
	}
	memory := c.config.Copies.Recall(c.subject())
	if memory == nil {
		return searches
	}
	if memory.Passing {
		c.delayed = memory.Refusal()
	}
	return 0
}

// subject names the request in the store's memory. There is always another query
// to try, so without it a weak pantry would cost visits each time that it is sent.
func (c *choice) subject() string {
	sorted := func(list []string) string { return strings.Join(slices.Sorted(slices.Values(list)), ", ") }
	return fmt.Sprintln("asked", c.cook.Key(), spelling(sorted(c.wish.SkipDishes)), "seed", c.wish.Seed, "like", sorted(c.wish.Like))
}

// settle gives places to recipes of a standard, and streams each, until so many are left.
func (c *choice) settle(ctx context.Context, least rank.Standard, left int) {
	for c.menu.Open() > left {
		hit, ok := c.menu.Next(least)
		if !ok {
			return
		}
		match, err := c.match(ctx, hit.ID, hit.Profile)
		if err != nil {
			c.menu.Refuse(hit.ID)
			continue
		}
		if entry := c.config.Copies.Entry(hit.ID); entry != nil {
			c.shown.add(entry)
		}
		c.add(len(c.suggestions), outcome{suggestion: Suggestion{
			Dish: c.cook.DishLabel(hit.Profile, match.Recipe.Title), From: c.from(hit.ID), Match: match, fit: hit.Fit,
		}})
	}
}

// improve sends the most promising queries that have not been sent yet. Each keeps a place open until it ends.
func (c *choice) improve(ctx context.Context, searches int) {
	limited, cancel := c.spend.Context(ctx)
	defer cancel()
	plan := surveyed(limited, c.run, func() []rank.Prospect { return c.menu.Plan(searches, c.unsent) }, c.prospectTarget)
	if len(plan) == 0 {
		return
	}
	improves, running := c.menu.Improves(), len(plan)
	c.sideBySide(limited, len(plan), func(ctx context.Context, i int, allowance *budget.Dish) outcome {
		return c.hunt(ctx, plan[i], improves, allowance)
	}, func(i int, o outcome) {
		o.unfilled.position = i
		if o.unfilled.Reason != "" {
			c.failures = append(c.failures, o.unfilled)
		}
		running--
		if running > 0 && c.ready != nil {
			c.menu.Look()
			c.settle(ctx, rank.ReadyFit, running)
		}
	})
	slices.SortFunc(c.failures, func(a, b Unfilled) int { return a.position - b.position })
	c.rememberAsking(limited)
	c.lookAgain()
}

// lookAgain follows each wait, in which copies may have come and gone.
func (c *choice) lookAgain() {
	for _, id := range c.dropWithheld() {
		c.menu.Refuse(id)
	}
	c.menu.Look()
}

// rememberAsking leaves a request free to fetch again when that could find more: at once
// if it was cut short, and for a publisher's delay when that has passed.
func (c *choice) rememberAsking(ctx context.Context) {
	memory, period := cache.Outcome{Dish: true}, c.searchMemory()
	for _, u := range c.failures {
		switch {
		case u.Reason == recipe.CrawlDelay, u.Reason == recipe.SearchFailed && u.RetryAfter > 0:
			memory.Reason, memory.Detail, memory.Passing = u.Reason, u.Detail, true
			// Less than the whole seconds that the answer gave, so that coming back then works.
			period = min(period, time.Duration(u.RetryAfter-1)*time.Second)
		case cutShort(u.Reason):
			return
		}
	}
	memory.Until = time.Now().Add(period)
	c.remember(ctx, c.subject(), memory)
}

// unsent reports whether a prospect's query is new, and a provider may have something for it.
func (c *choice) unsent(p rank.Prospect) bool {
	t := c.prospectTarget(p)
	return !c.newHunt(t, false).searched() && c.config.Providers.Covers(t.query)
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

// hunt fetches a prospect's candidates until one improves the answer, whatever its title.
func (c *choice) hunt(ctx context.Context, p rank.Prospect, improves func(*rank.Profile) bool, allowance *budget.Dish) outcome {
	t := c.prospectTarget(p)
	h := c.newHunt(t, false)
	h.allowance, h.needless = allowance, h.searched
	h.titleCost = func(title string) int { return c.menu.TitleCost(p, title) }
	h.judge = func(entry *cache.Entry, profile *rank.Profile) *recipe.Refusal {
		if improves(profile) && !c.shown.has(entry) {
			return nil
		}
		return cmp.Or(h.judgeByTarget(entry, profile), errPoorFit)
	}
	found, err := h.pursue(ctx, func(*cache.Entry) error { return nil })
	if err != nil {
		return c.failure(t, recipe.AsRefusal(err), found)
	}
	return outcome{}
}
