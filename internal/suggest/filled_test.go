package suggest_test

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/kitchen/food"
	"larder/internal/recipe"
	"larder/internal/store/storetest"
	"larder/internal/suggest"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
)

var fortyFoods = strings.Split("chicken breasts,ground beef,salmon,sausages,bacon,eggs,milk,butter,cheddar,parmesan,sour cream,onions,garlic,carrots,"+
	"potatoes,tomatoes,bell peppers,broccoli,mushrooms,spinach,lemons,rice,pasta,bread,tortillas,flour,sugar,canned tomatoes,black beans,"+
	"chicken stock,soy sauce,mustard,honey,ketchup,vinegar,cumin,paprika,oregano,chili powder,parsley", ",")

// filled returns a server without a provider that holds real recipes, as if feeds had brought them.
func filled(t *testing.T) *apptest.Larder {
	const sites = 40
	published := testkit.PublishedRecipes(t, math.MaxInt)
	l := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.SearxngURL = "" })
	var pages []cache.Page
	// They are in alphabetical order, so every sixth is a fair sample.
	for i := range len(published) / 6 {
		p := published[6*i]
		origin := fmt.Sprintf("http://s%d.example", i%sites)
		if i < sites {
			if err := l.Store.Copies.SaveRobots(t.Context(), origin, http.StatusNotFound, nil, time.Now()); err != nil {
				t.Fatal(err)
			}
		}
		r := recipe.Recipe{Card: recipe.Card{Title: p.Title, Language: "en"}}
		for _, line := range p.Ingredients {
			r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line, Quantity: 1})
		}
		pages = append(pages, cache.Page{URL: fmt.Sprint(origin, "/", i), Agent: fetch.RoleFeeds, Content: cache.Content{Recipe: r}})
	}
	if err := storetest.KeepAll(t.Context(), l.Store, pages...); err != nil {
		t.Fatal(err)
	}
	return l
}

func suggestFor(l *apptest.Larder, pantry, starred []string, seed string) suggest.Answer {
	body, _ := json.Marshal(struct {
		Pantry   []string `json:"pantry"`
		UseFirst []string `json:"use_first,omitempty"`
		Seed     string   `json:"seed,omitempty"`
	}{pantry, starred, seed})
	return l.Suggest(string(body))
}

func TestOnAFilledServer(t *testing.T) {
	if testkit.RanWithoutRace(t) {
		return
	}
	l := filled(t)
	t.Run("seven seeds give a week of different dinners", func(t *testing.T) {
		seen := map[string]bool{}
		for day := range 7 {
			seed := fmt.Sprint("2027-01-0", day+1)
			answer := suggestFor(l, fortyFoods, nil, seed)
			for _, s := range answer.Suggestions {
				seen[s.Recipe.Title] = true
				if s.ToBuy > 1 || !slices.Contains(s.Recipe.Courses, "main") {
					t.Errorf("%s is %q, with %d to buy", s.Recipe.Title, s.Recipe.Courses, s.ToBuy)
				}
			}
			if again := suggestFor(l, fortyFoods, nil, seed); !slices.Equal(ids(again), ids(answer)) {
				t.Errorf("one seed gives %q and then %q", titles(answer), titles(again))
			}
		}
		if t.Log(len(seen), "different dinners"); len(seen) < 20 {
			t.Error("want 20 or more")
		}
	})
	t.Run("what is had or starred is in the card's own lines", func(t *testing.T) {
		for i, starred := range []string{"leek", "garlic", "beet", "apple", "zucchini", "cod", "chicken thigh", "cabbage", "tofu", "feta"} {
			answer := suggestFor(l, fortyFoods[i:i+30], []string{starred}, "")
			for place, s := range answer.Suggestions {
				r := apptest.JSON[recipe.Recipe](t, l.Call(http.MethodGet, "/v1/recipes/"+s.Recipe.ID, ""), http.StatusOK)
				for _, had := range s.Have {
					if !hasLineFor(&r, food.ByID(had.ID)) {
						t.Errorf("%s has no line for %s", r.Title, had.ID)
					}
				}
				if place == 0 && !hasLineFor(&r, food.Named(starred)) {
					t.Errorf("a starred %s leads to %s", starred, r.Title)
				}
			}
		}
	})
}

// hasLineFor reports whether a line asks for the food, or for something narrower than "vegetables" or "fruit" that it does for.
func hasLineFor(r *recipe.Recipe, had *food.Food) bool {
	return slices.ContainsFunc(r.Ingredients, func(line recipe.Ingredient) bool {
		return slices.ContainsFunc(line.Foods, func(id string) bool {
			return id != "vegetable" && id != "fruit" && slices.Contains(food.Satisfies(had), food.ByID(id))
		})
	})
}
