package suggest

import (
	"context"

	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
)

// checkOld has the pages checked of the old copies that would get a place if they were not too old to be served.
// It does so once in a request, when the menu has met one.
func (c *choice) checkOld(ctx context.Context) {
	if !c.leftOutOld || c.checkedOld || c.menu.Open() == 0 {
		return
	}
	c.checkedOld = true
	defer c.lookAgain()
	menu := c.newMenu(func(id string) (string, bool) {
		publisher, trusted := c.trusted(id)
		return publisher, trusted && c.config.Revalidator.Promising(id)
	})
	menu.Look()
	var ids []string
	for hit, ok := menu.Next(rank.AnyFit); ok; hit, ok = menu.Next(rank.AnyFit) {
		ids = append(ids, hit.ID)
	}
	c.config.Revalidator.CheckOld(ctx, c.spend, ids...)
}

// searchChecked searches the copies, having the pages of the old ones among the results checked first.
// A search that may not fetch does not wait for that. Those that stay old are left out, and r.leftOutOld says so.
func (r *run) searchChecked(ctx context.Context, q Search) (hits []rank.Result, next string, err error) {
	hits, next, err = r.config.Index.Search(q.Query, r.config.Revalidator.Promising)
	ids := make([]string, len(hits))
	for i, hit := range hits {
		ids[i] = hit.ID
	}
	ctx, stopWaiting := context.WithCancel(ctx)
	defer stopWaiting()
	if !q.Fetch {
		stopWaiting()
	}
	if !r.config.Revalidator.CheckOld(ctx, r.spend, ids...) {
		return hits, next, err
	}
	for _, id := range ids {
		r.leftOutOld = r.leftOutOld || r.awaitsCheck(id)
	}
	return r.config.Index.Search(q.Query, r.config.Revalidator.Servable)
}

// awaitsCheck reports whether a copy is held back only until its page has been checked.
func (s *Suggester) awaitsCheck(id string) bool {
	return !s.config.Revalidator.Servable(id) && s.config.Revalidator.Promising(id)
}

// whyHeldBack says why a copy that we hold cannot be served.
func (s *Suggester) whyHeldBack(id string) *recipe.Refusal {
	if s.config.Revalidator.IsOld(id) {
		return errOld
	}
	return errHeldBack
}
