package pantry

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"larder/internal/food"
	"larder/internal/recipe"
)

var tenFoods = []string{"eggs", "chicken", "rice", "onions", "garlic", "tomatoes", "butter", "milk", "pasta", "cheddar"}

func recipeOf(title string, lines ...string) *recipe.Recipe {
	r := &recipe.Recipe{Card: recipe.Card{Title: title}}
	for _, line := range lines {
		r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line})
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
	if fit, ok := cookOf(t, []string{"Eggs"}, nil, Filters{}).Fit(p); !ok || fit != (Fit{Missing: 2, Used: 1}) {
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

func TestDishesAreVariedAndUnusedOnesLast(t *testing.T) {
	c := cookOf(t, tenFoods, nil, Filters{})
	all := slices.Collect(c.Dishes(nil))
	if len(all) != len(food.Dishes()) {
		t.Fatalf("got %d dishes", len(all))
	}
	families := map[string]int{}
	for i, d := range all {
		if families[d.Family]++; i < varietyWindow && families[d.Family] > mostOfFamily {
			t.Errorf("too much %s", d.Family)
		}
		if i > 0 && c.Uses(d) && !c.Uses(all[i-1]) {
			t.Errorf("%s follows a dish that uses nothing", d.ID)
		}
	}
}

func TestABakersPantryStillGetsADinner(t *testing.T) {
	c := cookOf(t, strings.Fields("flour sugar butter eggs milk chicken potatoes onion carrots lemons rice"), nil, Filters{})
	six := slices.Collect(c.Dishes(nil))[:varietyWindow]
	if !slices.ContainsFunc(six, func(d *food.Dish) bool { return d.Course == food.Main }) {
		t.Error("no dish is a main course")
	}
	for _, d := range six {
		if slices.ContainsFunc(d.Core, func(f *food.Food) bool { return c.sources[f.Index] == nowhere }) {
			t.Errorf("%s misses a food, and others miss none", d.Name)
		}
	}
}

func TestSearchByName(t *testing.T) {
	x := NewIndex()
	for _, title := range []string{"Chili Oil", "Slow Cooker Vegan Chili", "Grilled Eggplant"} {
		x.Put(title, Describe(recipeOf(title, "salt")))
	}
	for q, want := range map[string]string{"CHILLI": "Slow Cooker Vegan Chili", "aubergines": "Grilled Eggplant"} {
		if hits, _, err := x.Search(Query{Text: q}, nil); err != nil || len(hits) == 0 || hits[0].ID != want {
			t.Errorf("%s: got %v, %v", q, hits, err)
		}
	}
	for _, q := range []Query{{Text: " "}, {Text: "chili", Cursor: "nonsense"}} {
		if _, _, err := x.Search(q, nil); err == nil {
			t.Errorf("%+v was accepted", q)
		}
	}
}

func TestADishWithoutItsLeadingFoodIsNoNearMiss(t *testing.T) {
	for _, entries := range []string{"pasta tomatoes garlic basil", "chicken rice onion garlic", "potatoes cheese onion butter"} {
		c := cookOf(t, strings.Fields(entries), nil, Filters{})
		for _, d := range slices.Collect(c.Dishes(nil))[:varietyWindow] {
			if c.sources[d.Core[0].Index] == nowhere {
				t.Errorf("%s gets %s, without %s", entries, d.Name, d.Core[0].ID)
			}
		}
	}
}
