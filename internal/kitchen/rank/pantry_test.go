package rank

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/recipe"
)

var tenFoods = []string{"eggs", "chicken", "rice", "onions", "garlic", "tomatoes", "butter", "milk", "pasta", "cheddar"}

func recipeOf(title string, lines ...string) *recipe.Recipe {
	r := &recipe.Recipe{Card: recipe.Card{Title: title}}
	for _, line := range lines {
		r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line, Quantity: 1})
	}
	return r
}

func cookOf(tb testing.TB, pantry, useFirst []string, f Filters) *Cook {
	tb.Helper()
	c, err := NewCook(pantry, useFirst, f)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func TestFitAndFilters(t *testing.T) {
	p := ProfileOf(recipeOf("Omelette", "2 eggs", "1 egg", "salt", "oil or butter", "butter", "1 cup zorblax"))
	if fit, ok := cookOf(t, []string{"Eggs"}, nil, Filters{}).Fit(p); !ok || fit.Missing != 2 || fit.Used != 1 {
		t.Errorf("got %+v, %v", fit, ok)
	}
	if have, missing := cookOf(t, []string{"zorblax"}, []string{"butter"}, Filters{}).Explain(p); len(have) != 2 || len(missing) != 1 {
		t.Errorf("have %v, missing %v", have, missing)
	}
	for _, f := range []Filters{
		{Allergens: []string{"sesame"}}, {Exclude: []string{"egg"}}, {Exclude: []string{"zorblax"}}, {MaxMinutes: 90}, {MaxMissing: new(2)},
	} {
		if _, ok := cookOf(t, nil, nil, f).Fit(p); ok {
			t.Errorf("passed %+v", f)
		}
	}
	_, err := NewCook(nil, nil, Filters{Diets: []string{"keto"}})
	if e, ok := errors.AsType[*FieldError](err); !ok || e.Field != "diets" {
		t.Errorf("got %v", err)
	}
}

func TestUnknownChoicesAreListed(t *testing.T) {
	for want, f := range map[string]Filters{"dessert": {Courses: []string{"elevenses"}}, "italian": {Cuisines: []string{"martian"}}} {
		if _, err := NewCook(nil, nil, f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v", f, err)
		}
	}
}

func TestWhatRanksFirst(t *testing.T) {
	stew := []string{"1 onion", "2 carrots", "2 cloves garlic", "1 tbsp butter", "salt"}
	with := func(title string, more ...string) *Profile {
		return ProfileOf(recipeOf(title, append(more, stew...)...))
	}
	pantry := []string{"onions", "carrots", "garlic", "butter", "eggs", "vegetable stock", "rice", "leeks"}
	stub := recipeOf("Stew", "Onion")
	stub.Ingredients[0].Quantity = 0
	for why, pair := range map[string][2]*Profile{
		"nothing to buy":               {with("Stew"), with("Stew", "1 tsp thyme")},
		"a herb before a vegetable":    {with("Stew", "1 tsp thyme"), with("Stew", "1 turnip")},
		"two herbs before the meat":    {with("Stew", "1 tsp thyme", "1 tsp oregano"), with("Stew", "500g lamb")},
		"what the dish is named after": {with("Stew", "1 turnip"), with("Turnip Stew", "1 turnip")},
		"what makes the dish":          {with("Stew", "2 aubergines"), with("Moussaka", "2 aubergines")},
		"a substitute at hand":         {with("Stew", "1 cup chicken stock"), with("Stew", "1 cup coconut milk")},
		"more of the pantry":           {with("Stew", "2 leeks"), with("Stew")},
		"a meal before two lines":      {with("Stew", "1 tsp thyme"), ProfileOf(recipeOf("Fried Egg", "1 egg", "1 tsp butter"))},
		"anything before a stub":       {ProfileOf(recipeOf("Stew", "1 onion", "500g lamb", "1 turnip", "1 cup beer")), ProfileOf(stub)},
	} {
		c := cookOf(t, pantry, nil, Filters{})
		first, _ := c.Fit(pair[0])
		if second, _ := c.Fit(pair[1]); first.Compare(second) >= 0 {
			t.Errorf("%s: %+v does not rank before %+v", why, first, second)
		}
	}
	c := cookOf(t, pantry, []string{"spinach"}, Filters{})
	leading, _ := c.Fit(with("Stew", "200g spinach", "500g lamb", "1 turnip", "1 cup beer"))
	if other, _ := c.Fit(with("Stew", "2 leeks")); leading.Compare(other) >= 0 {
		t.Error("a use_first food does not lead")
	}
}

func TestRequireTakesFormsOfAFoodOnly(t *testing.T) {
	for line, want := range map[string]bool{"2 chicken thighs": true, "1 whole chicken": true, "1 cup chicken stock": false, "500g meat": false} {
		if _, got := cookOf(t, nil, nil, Filters{Require: []string{"Chicken", "lemons"}}).Fit(ProfileOf(recipeOf("Stew", line, "1 tbsp lemon juice"))); got != want {
			t.Errorf("%q passes: %t", line, got)
		}
	}
}

func TestADamagedDescriptionPassesNoDiet(t *testing.T) {
	for _, described := range []string{"", "{", `{"certain":true,"wants":[65000]}`, `{"certain":true,"dishes":[65000]}`} {
		x := NewIndex()
		x.Put("a", described)
		if _, passes := cookOf(t, tenFoods, nil, Filters{Diets: []string{"vegan"}}).Fit(x.Profile("a")); passes {
			t.Errorf("%q passes", described)
		}
	}
}

func TestProspectsFollowThePantryAndTheFilters(t *testing.T) {
	top := func(pantry, useFirst []string, f Filters) []Prospect {
		return NewIndex().NewMenu(cookOf(t, pantry, useFirst, f), Wish{Places: 6, Found: func(Prospect) []string { return nil }}).Plan(6, func(Prospect) bool { return true })
	}
	all := func(why string, plan []Prospect, holds func(Prospect) bool) {
		t.Helper()
		if len(plan) != 6 || slices.ContainsFunc(plan, func(p Prospect) bool { return !holds(p) }) {
			t.Errorf("%s: %+v", why, plan)
		}
	}
	uses := func(name string) func(Prospect) bool {
		return func(p Prospect) bool {
			return p.Dish == nil && strings.Contains(p.Name, name) || p.Dish != nil && slices.ContainsFunc(p.Dish.Core, func(f *food.Food) bool { return f.Is(food.Named(name)) })
		}
	}
	all("desserts", top(append(tenFoods, "sugar", "flour"), nil, Filters{Courses: []string{"Dessert"}}), func(p Prospect) bool { return strings.HasSuffix(p.Name, " dessert") || p.Dish.Course&dish.Dessert != 0 })
	all("cuisine", top(tenFoods, nil, Filters{Cuisines: []string{"indian"}}), func(p Prospect) bool {
		return p.Dish == nil && strings.HasPrefix(p.Plain, "indian") || slices.Contains(p.Dish.Cuisine.Names(), "indian")
	})
	if plan := top(tenFoods, []string{"leeks"}, Filters{}); len(plan) != 6 || slices.IndexFunc(plan, func(p Prospect) bool { return !uses("leek")(p) }) != 3 {
		t.Errorf("a use_first food is not in just the first half of %+v", plan)
	}
	all("require", top(tenFoods, nil, Filters{Require: []string{"spinach"}}), uses("spinach"))
	if plan := top(tenFoods, []string{"salsify"}, Filters{}); !uses("salsify")(plan[0]) {
		t.Errorf("a food that no dish has gives %+v", plan)
	}
	if plan := top([]string{"ground beef", "kidney beans", "canned tomatoes", "onions"}, nil, Filters{}); !slices.ContainsFunc(plan, func(p Prospect) bool { return p.Name == "Chili con carne" }) {
		t.Errorf("the makings of chili give %+v", plan)
	}
	baker := top(strings.Fields("flour sugar butter eggs milk chicken potatoes onion carrots lemons rice"), nil, Filters{})
	if mains := slices.DeleteFunc(baker, func(p Prospect) bool { return p.Dish != nil && p.Dish.Course&dish.Main == 0 }); len(mains) < 6 {
		t.Errorf("a baker's pantry gives only the mains %+v", mains)
	}
}

func TestTinsLeadToDishesMadeFromTinsAndFreshTomatoesToSalads(t *testing.T) {
	for _, c := range []struct{ dish, rest, suits, other string }{
		{"Shakshuka", "eggs, onion, garlic, bell pepper", "canned tomatoes", "tomatoes"},
		{"Chili con carne", "ground beef, kidney beans, onion, chili powder", "crushed tomatoes", "tomatoes"},
		{"Caprese salad", "mozzarella, basil", "tomatoes", "canned tomatoes"},
	} {
		rankWith := func(tomatoes string) uint64 {
			prospects := cookOf(t, append(strings.Split(c.rest, ", "), tomatoes), nil, Filters{}).Prospects()
			at := slices.IndexFunc(prospects, func(p Prospect) bool { return p.Name == c.dish })
			if at < 0 {
				t.Fatalf("%s is no prospect with %s", c.dish, tomatoes)
			}
			return prospects[at].rank
		}
		if rankWith(c.suits) >= rankWith(c.other) {
			t.Errorf("%s promises no more with %s than with %s", c.dish, c.suits, c.other)
		}
	}
}

func TestSearchByName(t *testing.T) {
	x := NewIndex()
	for title, lines := range map[string][]string{
		"Chili Oil": {"oil"}, "Slow Cooker Vegan Chili": {"beans"}, "Grilled Eggplant": {"eggplant"}, "Chicken Soup": {"chicken"},
		"Fluffy Pancakes": {"flour", "egg"}, "Beef Stir-Fry": {"beef"}, "Hamburgers": {"beef"}, "Glazed Ham": {"ham"},
		"Mango Sorbet": {"mango", "sugar"}, "Chocolate Mousse": {"chocolate", "egg", "sugar"}, "Meatloaf": {"ground beef", "breadcrumbs"},
	} {
		x.Put(title, Describe(recipeOf(title, lines...)))
	}
	for q, want := range map[string]string{
		"CHILLI": "Slow Cooker Vegan Chili,Chili Oil", "aubergines": "Grilled Eggplant", "chick": "Chicken Soup", "fluffy panc": "Fluffy Pancakes",
		"chiken soup": "Chicken Soup", "chikcen": "Chicken Soup", "stirfry": "Beef Stir-Fry", "meat loaf": "Meatloaf", "ham": "Glazed Ham",
		"vegan dessert": "Mango Sorbet", "egg-free desserts": "Mango Sorbet", "soup": "Chicken Soup", "beef dinner": "Beef Stir-Fry", "qwzx": "",
	} {
		hits, _, err := x.Search(Query{Text: q, Cook: cookOf(t, nil, nil, Filters{})}, nil)
		var got []string
		for _, hit := range hits {
			got = append(got, hit.ID)
		}
		if err != nil || strings.Join(got, ",") != want {
			t.Errorf("%s: got %q, %v", q, got, err)
		}
	}
	for _, q := range []Query{{Text: " "}, {Text: "chili", Cursor: "nonsense"}, {Text: "chili", Sort: "price"}} {
		q.Cook = cookOf(t, nil, nil, Filters{})
		if _, _, err := x.Search(q, nil); err == nil {
			t.Errorf("%+v was accepted", q)
		}
	}
}
