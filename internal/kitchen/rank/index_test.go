package rank

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

// anyFood favours a few texts, so that pantries and recipes often meet.
func anyFood() *rapid.Generator[string] {
	tricky := rapid.SampledFrom([]string{
		"zorblax", "quux or zorblax", "zorblax or leeks", "walnut milk", "Zorbo potatoes", "cheese", "oil or butter",
		"salt", "salt and pepper", "egg yolks", "gluten-free pasta", "For the sauce:",
	})
	listed := rapid.Map(rapid.SampledFrom(food.All()), func(f *food.Food) string { return f.Name })
	return rapid.OneOf(rapid.SampledFrom(tenFoods), tricky, listed)
}

func anyRecipe() *rapid.Generator[*recipe.Recipe] {
	lines := rapid.OneOf(rapid.SliceOfN(anyFood(), 0, 8), rapid.SliceOfN(anyFood(), 0, 8), rapid.SliceOfN(anyFood(), 0, 40))
	return rapid.Custom(func(t *rapid.T) *recipe.Recipe {
		r := recipeOf(anyFood().Draw(t, "title")+" stew", lines.Draw(t, "lines")...)
		r.TotalMinutes = rapid.IntRange(0, 60).Draw(t, "minutes")
		for i := range r.Ingredients {
			r.Ingredients[i].Optional = rapid.IntRange(0, 9).Draw(t, "optional") == 9
		}
		return r
	})
}

func anyFilters() *rapid.Generator[Filters] {
	foods := rapid.SliceOfN(anyFood(), 0, 2)
	return rapid.Custom(func(t *rapid.T) Filters {
		return rapid.SampledFrom([]Filters{
			{}, {Diets: []string{"vegetarian"}}, {Allergens: []string{"gluten"}}, {MaxMinutes: 30}, {MaxMissing: new(1)},
			{Exclude: foods.Draw(t, "exclude")}, {Staples: foods.Draw(t, "staples")}, {Require: foods.Draw(t, "require")},
		}).Draw(t, "filters")
	})
}

// scan ranks without the index.
func scan(profiles map[string]*Profile, q Query, servable func(string) bool) []string {
	fits := map[string]Fit{}
	for id, p := range profiles {
		if fit, ok := q.Cook.InOwnLanguage().Fit(p); ok && (fit.sought || !q.Cook.seeking) && servable(id) {
			fits[id] = fit
		}
	}
	return slices.SortedFunc(maps.Keys(fits), func(x, y string) int {
		a, b, byTime := fits[x], fits[y], 0
		if q.Sort == "time" && a.rank>>leadingAt == b.rank>>leadingAt {
			byTime = cmp.Compare(profiles[x].Minutes-1, profiles[y].Minutes-1)
		}
		return cmp.Or(byTime, a.Compare(b), cmp.Compare(x, y))
	})
}

func allPages(t *rapid.T, x *Index, q Query, servable func(string) bool) (ids []string) {
	for {
		hits, next, err := x.Search(q, servable)
		if err != nil {
			t.Fatal(err)
		}
		for _, h := range hits {
			ids = append(ids, h.ID)
		}
		if q.Cursor = next; next == "" {
			return ids
		}
		if _, _, err := x.Search(Query{Text: "stew", Cook: q.Cook, Cursor: next}, nil); err == nil {
			t.Fatal("another search took the cursor")
		}
	}
}

func TestIndexRanksAsAScanDoes(t *testing.T) {
	anyID, recipes, foods, filters := rapid.Map(rapid.IntRange(0, 300), strconv.Itoa), anyRecipe(), anyFood(), anyFilters()
	rapid.Check(t, func(t *rapid.T) {
		x, stored := NewIndex(), map[string]*Profile{}
		for i := range 200 {
			id := anyID.Draw(t, "id")
			if i%5 == 4 {
				x.Remove(id)
				delete(stored, id)
				continue
			}
			r := recipes.Draw(t, "recipe")
			stored[id] = ProfileOf(r)
			x.Put(id, Describe(r))
		}
		// Holding most copies back makes a page take more than one batch.
		lowest := rapid.ByteRange('0', '9').Draw(t, "lowest servable digit")
		servable := func(id string) bool { return id[len(id)-1] >= lowest }
		for range 5 {
			c, err := NewSeeker(rapid.SliceOfN(foods, 1, 20).Draw(t, "pantry"), rapid.SliceOfN(foods, 0, 5).Draw(t, "sought"), filters.Draw(t, "filters"))
			if err != nil {
				t.Fatal(err)
			}
			q := Query{Cook: c, Limit: rapid.IntRange(1, 30).Draw(t, "limit"), Sort: rapid.SampledFrom(Sorts[:2]).Draw(t, "sort")}
			if got, want := allPages(t, x, q, servable), scan(stored, q, servable); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

// The index and `larder ingredients --have` must agree on what a pantry has.
func TestFitAgreesWithTheVocabulary(t *testing.T) {
	foods := anyFood()
	rapid.Check(t, func(t *rapid.T) {
		pantry, r := rapid.SliceOfN(foods, 1, 20).Draw(t, "pantry"), recipeOf("Stew", foods.Draw(t, "line"))
		c, err := NewCook(pantry, nil, Filters{Staples: []string{}})
		if err != nil {
			t.Fatal(err)
		}
		line := parse.ReadRecipe(food.English(), &recipe.Recipe{Ingredients: r.Ingredients[:1]}).Lines[0]
		fit, _ := c.Fit(ProfileOf(r))
		if has := c.Has(line); has != (fit.Missing == 0) {
			t.Fatalf("has is %t, but the fit is %+v", has, fit)
		}
	})
}

// The shortcuts of a scan work only beyond the first block, and on recipes that can be made.
func TestIndexRanksRealRecipesAsAScanDoes(t *testing.T) {
	x, stored := NewIndex(), map[string]*Profile{}
	var names []string
	for i, published := range testkit.PublishedRecipes(t, 600) {
		r := recipeOf(published.Title, published.Ingredients...)
		p := ProfileOf(r)
		for repeat := range 4 {
			own := *p
			own.id = fmt.Sprint(repeat, "-", i)
			stored[own.id] = &own
		}
		names = append(names, published.Ingredients...)
	}
	for _, id := range slices.Sorted(maps.Keys(stored)) {
		x.put(stored[id])
	}
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(n int) (foods []string) {
		for range n {
			foods = append(foods, names[random.IntN(len(names))])
		}
		return foods
	}
	for round := range 24 {
		filters := []Filters{{}, {Diets: []string{"vegetarian"}}, {MaxMissing: new(1)}}[round%3]
		c, err := NewSeeker(draw(5+random.IntN(80)), draw(round%4), filters)
		if err != nil {
			t.Fatal(err)
		}
		q := Query{Cook: c, Limit: 1 + random.IntN(20)}
		hits, _, _ := x.Search(q, nil)
		want := scan(stored, q, func(string) bool { return true })
		if !slices.EqualFunc(hits, want[:min(q.Limit, len(want))], func(h Result, id string) bool { return h.ID == id }) {
			t.Errorf("round %d gives %v, want %q", round, hits, want[:min(q.Limit, len(want))])
		}
	}
}
