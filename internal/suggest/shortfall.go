package suggest

import (
	"cmp"
	"slices"

	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
)

var (
	errNothingFits = recipe.Refuse(recipe.PoorFit, "No other recipe that was found uses enough of the pantry and passes the filters.")
	errNoDishes    = recipe.Refuse(recipe.NoCandidates, "No other dish is known for this pantry and these filters.")
)

// explain names a dish for each empty place, as far as there are any, and returns the reason most worth acting on.
func (c *choice) explain() *Why {
	c.unfilled = c.unfilled[:0]
	open := c.menu.Open()
	if open == 0 {
		return nil
	}
	list := func(u Unfilled) (added bool) {
		listed := slices.ContainsFunc(c.unfilled, func(other Unfilled) bool { return other.Dish == u.Dish }) ||
			slices.ContainsFunc(c.suggestions, func(s Suggestion) bool { return s.Dish == u.Dish })
		u.position = len(c.unfilled)
		if listed || len(c.unfilled) == open {
			return false
		}
		c.unfilled = append(c.unfilled, u)
		return true
	}
	for _, u := range c.failures {
		list(u)
	}
	if len(c.unfilled) < open {
		c.menu.Plan(open-len(c.unfilled), func(p rank.Prospect) bool {
			cause := c.whyNot(p)
			return cause != nil && list(c.empty(c.prospectTarget(p), cause).unfilled)
		})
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
		if held := c.held(t); held.best == nil {
			return cmp.Or(c.whyPassedOver(held), errPoorFit)
		}
		return errPoorFit
	case c.config.Providers == nil:
		return errNoSearch
	}
	return nil
}
