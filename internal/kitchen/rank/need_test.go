package rank

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/parse"
	"larder/internal/testkit"
)

func TestWhatMustBeDoneAboutALine(t *testing.T) {
	for _, c := range []struct{ title, line, have, want string }{
		{"Stew", "1/4 tsp nutmeg", "", "skip"},
		{"Stew", "a pinch of chili flakes", "", "skip"},
		{"Stew", "2 green onions, sliced, for garnish", "", "skip"},
		{"Stew", "2 cups basil", "", "buy"},
		{"Stew", "3 tbsp paprika", "", "buy"},
		{"Stew", "4 slices American cheese", "cheddar", "swap cheddar"},
		{"Stew", "2 shallots", "onions", "swap onion"},
		{"Stew", "2 tbsp pickled jalapeños", "jalapeño", "swap jalapeno"},
		{"Stew", "2 beef stock cubes", "chicken stock", "swap chicken-stock"},
		{"Stew", "1/2 cup mayonnaise", "Greek yogurt", "buy"},
		{"Shallot Stew", "6 shallots", "onions", "buy"},
		{"Rigatoni Bake", "200g rigatoni", "penne", "swap penne"},
		{"Thyme Stew", "1 tsp thyme", "", "buy"},
		{"Stew", "2 tbsp barbecue sauce, for garnish", "", "skip"},
		{"Barbecued Stew", "2 tbsp barbecue sauce, for garnish", "", "buy"},
		{"Stew", "rice, to serve", "", "buy"},
		{"Lentil Curry", "1 tsp turmeric", "", "buy"},
		{"Plain Cake", "a pinch of baking soda", "", "buy"},

		{"Stew", "2 cups frozen mixed vegetables", "garlic", "buy"},
		{"Stew", "1 bag stir-fry vegetables", "leek", "buy"},
		{"Stew", "1 package Ready Rice Garden Vegetable", "beetroot", "buy"},
		{"Stew", "2 cups fresh fruit", "an apple", "buy"},
		{"Stew", "1 (4-lb.) chicken", "chicken thighs", "buy"},
		{"Stew", "1 (4-lb.) chicken", "chicken", "had"},
		{"Stew", "1 lb chicken, cubed", "chicken thighs", "had"},
		{"Stew", "1 cup raw rice", "leftover rice", "buy"},
		{"Stew", "2 cups cooked rice", "leftover rice", "had"},
		{"Stew", "2 cups cooked rice", "rice", "had"},
		{"Stew", "2 salmon fillets", "canned salmon", "buy"},
		{"Stew", "100g nut-free chocolate", "chocolate", "swap chocolate"},
		{"Stew", "100g nut-free chocolate", "nut-free chocolate", "had"},
		{"Stew", "1 cup dairy-free milk", "oat milk", "had"},
	} {
		cook := cookOf(t, []string{"celery", c.have}, nil, Filters{})
		r := recipeOf(c.title, "1 stalk celery", c.line)
		got := "had"
		if _, missing := cook.Explain(ProfileOf(r)); len(missing) > 0 {
			if got = missing[0].Need; got == NeedSwap {
				got += " " + missing[0].Substitutes[0].ID
			}
		}
		if _, line := parse.ReadLine(cook.Reader(), c.line); got != c.want || cook.Has(line) != (got == "had") {
			t.Errorf("%q in %s with %q: %s, and had is %t; want %s", c.line, c.title, c.have, got, cook.Has(line), c.want)
		}
	}
}

func TestDriedTomatoesAreNotFreshOnesInGerman(t *testing.T) {
	r := recipeOf("Nudelsalat", "100 g Tomaten getrocknet", "500 g Nudeln", "2 Zwiebeln")
	r.Language = "de"
	if have, _ := cookOf(t, []string{"Tomaten"}, nil, Filters{Language: "de"}).Explain(ProfileOf(r)); len(have) > 0 {
		t.Errorf("%v are had", have)
	}
}

func TestNoSwapBreaksAFilter(t *testing.T) {
	for line, c := range map[string]*Cook{
		"1 cup soy milk":          cookOf(t, []string{"milk"}, nil, Filters{Allergens: []string{"dairy"}}),
		"2 shallots":              cookOf(t, []string{"onions"}, nil, Filters{Exclude: []string{"onion"}}),
		"100g nut-free chocolate": cookOf(t, []string{"chocolate"}, nil, Filters{Allergens: []string{"tree_nut"}}),
	} {
		if _, missing := c.Explain(ProfileOf(recipeOf("Stew", line))); len(missing) != 1 || missing[0].Need != NeedBuy || missing[0].Substitutes != nil {
			t.Errorf("%s: %+v", line, missing)
		}
	}
}

func TestADishDoesWithoutFewOfItsSeasonings(t *testing.T) {
	p := ProfileOf(recipeOf("Chicken Stew", "500g chicken", "2 carrots", "1 tsp thyme", "1 tsp sage", "1 tsp rosemary", "1 tsp dill", "1 tsp tarragon"))
	if fit, _ := cookOf(t, []string{"chicken", "carrots"}, nil, Filters{}).Fit(p); fit.Missing != 5 || fit.ToBuy != 3 {
		t.Errorf("%+v", fit)
	}
}

func chosen(x *Index, c *Cook, seed string) (ids []string) {
	m := x.NewMenu(c, Wish{Places: 6, Seed: seed, Offered: func(id string) (string, bool) { return id, true }})
	m.Look()
	for hit, ok := m.Next(AnyFit); ok; hit, ok = m.Next(AnyFit) {
		ids = append(ids, hit.ID)
	}
	return ids
}

func TestWhatIsNoSuggestion(t *testing.T) {
	x := NewIndex()
	for title, lines := range map[string][]string{
		"Quick Pierogies":           {"1 package frozen pierogies", "1 onion", "2 tbsp butter", "1/2 cup sour cream", "salt"},
		"Hard-Boiled Eggs":          {"12 eggs"},
		"Stir Fry Tomato and Eggs":  {"4 eggs", "3 tomatoes", "1 tbsp oil", "1 green onion"},
		"Stir-Fried Egg and Tomato": {"6 eggs", "2 tomatoes", "1 tsp sugar", "1 onion", "salt"},
	} {
		x.Put(title, Describe(recipeOf(title, lines...)))
	}
	if got := chosen(x, cookOf(t, append(tenFoods, "sour cream"), nil, Filters{}), ""); len(got) != 1 || !strings.HasPrefix(got[0], "Stir") {
		t.Errorf("%q", got)
	}
}

// The shortlist must have the best copy for each of the cook's foods, whatever the sketches rule out.
func TestTheShortlistHasWhatAScanFinds(t *testing.T) {
	x, stored := NewIndex(), map[string]*Profile{}
	var names []string
	for i, published := range testkit.PublishedRecipes(t, 1500) {
		p := ProfileOf(recipeOf(published.Title, published.Ingredients...))
		p.id = fmt.Sprint(i)
		stored[p.id], names = p, append(names, published.Ingredients...)
		x.put(p)
	}
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 20 {
		have := slices.Clone(tenFoods[:round%len(tenFoods)])
		for range 3 + 2*round {
			have = append(have, names[random.IntN(len(names))])
		}
		m := x.NewMenu(cookOf(t, have, have[:round%2], Filters{}), Wish{Places: 6, Seed: fmt.Sprint(round), Offered: func(id string) (string, bool) { return id, true }})
		m.Look()
		best := map[uint8]position{}
		for _, id := range slices.Sorted(maps.Keys(stored)) {
			p := stored[id]
			fit, passes := m.cook.Fit(p)
			shelf, at := m.shelves.of[heartKeyOf(p)&noFood], position{fit.rank + uint64(m.taste.cost(p))<<costAt, id}
			if other, found := best[shelf]; passes && p.Meal != noDinner && m.wants(p, fit) && (!found || at.compare(other) < 0) {
				best[shelf] = at
			}
		}
		for _, at := range best {
			if !slices.ContainsFunc(m.listed, func(o option) bool { return o.position() == at }) {
				t.Errorf("round %d lacks %s", round, stored[at.id].Title)
			}
		}
	}
}
