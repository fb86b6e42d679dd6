package suggest

import (
	"strings"

	"larder/budget"
	"larder/internal/recipe"
	"larder/internal/store/sitekey"
	"larder/internal/store/usage"
)

// These feed the operator's overview, which must learn nothing that a person typed or saved.

func (r *run) countPlaces(named bool) {
	counts := usage.Counts{Places: budget.MaxDishes}
	if named {
		counts.Places = len(r.suggestions) + len(r.unfilled)
	}
	for _, card := range r.suggestions {
		if card.From == FromSaved {
			counts.Places--
			continue
		}
		counts.PlacesFilled++
		if r.cook.Empty() {
			continue
		}
		counts.Cards++
		if card.ToBuy == 0 {
			counts.NothingToBuy++
		}
	}
	r.config.Usage.Count(counts)
}

func (h *hunt) countRefusal(page string, reason recipe.Reason) {
	h.config.Skipped(reason)
	switch reason {
	case recipe.RobotsDisallowed, recipe.Challenged, recipe.Paywalled, recipe.NotPermitted:
		h.config.Usage.TurnedAway(strings.TrimPrefix(sitekey.Host(page), "www."), reason)
	}
}

func (h *hunt) countEmptyQuery() {
	if h.target.shared() {
		h.config.Usage.FoundNothing(h.query.Text)
	}
}
