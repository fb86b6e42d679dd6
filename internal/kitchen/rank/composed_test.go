package rank

import (
	"slices"
	"strings"
	"testing"
)

func TestAFoodIsSearchedForInTheWaysThatItIsCooked(t *testing.T) {
	for _, c := range []struct {
		pantry    string
		filters   Filters
		sent, not string
	}{
		{pantry: "salmon, garlic", sent: "baked salmon", not: "salmon meatballs"},
		{pantry: "ground turkey, garlic", sent: "ground turkey meatballs", not: "marinated ground turkey"},
		{pantry: "sausages, potatoes, lemons", sent: "sausage potato", not: "sausage lemon"},
		{pantry: "leftover roast chicken, garlic", sent: "leftover chicken", not: "grilled leftover chicken"},
		{pantry: "zucchini, pasta", sent: "zucchini penne", not: "grilled zucchini"},
		{pantry: "zucchini, rice", sent: "zucchini soup", not: "zucchini penne"},
		{pantry: "zucchini, pasta", filters: Filters{Allergens: []string{"gluten"}}, sent: "zucchini soup", not: "zucchini penne"},
	} {
		var names []string
		for _, p := range cookOf(t, strings.Split(c.pantry, ", "), nil, c.filters).forSuggestions().composed() {
			names = append(names, p.Name)
		}
		if !slices.Contains(names, c.sent) || slices.Contains(names, c.not) {
			t.Errorf("%s gives %q; want %q and not %q", c.pantry, names, c.sent, c.not)
		}
	}
}

func TestATitleThatNamesTwoLackingFoodsIsNotVisited(t *testing.T) {
	menu := NewIndex().NewMenu(cookOf(t, strings.Fields("salmon garlic rice onion butter lemon"), nil, Filters{}), Wish{Places: 6})
	for title, visited := range map[string]bool{
		"Salmon with Fennel and Pistachios": false,
		"Salmon with Fennel":                true,
		"The Very Best Weeknight Salmon with Garlic, Butter and Lemon That You Will Ever Make at Home": true,
	} {
		if cost := menu.TitleCost(Prospect{}, title); (cost < Hopeless) != visited {
			t.Errorf("%q costs %d", title, cost)
		}
	}
}
