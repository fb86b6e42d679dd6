package suggest_test

import (
	"net/http"
	"slices"
	"testing"

	"larder/cache"
	"larder/internal/app/apptest"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
	"larder/internal/store"
)

func TestFoodsCompleteRegionalNames(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for prefix, want := range map[string]pantry.Item{
			"Auberg": {ID: "eggplant", Name: "aubergine"}, "caps": {ID: "bell-pepper", Name: "capsicum"},
			"silverb": {ID: "chard", Name: "silverbeet"}, "+jalap": {ID: "jalapeno", Name: "jalapeño"},
		} {
			answer := apptest.JSON[struct{ Foods []pantry.Item }](t, l.Call(http.MethodGet, "/v1/foods?prefix="+prefix, ""), http.StatusOK)
			if len(answer.Foods) == 0 || answer.Foods[0] != want {
				t.Errorf("%s gives %v, want %v first", prefix, answer.Foods, want)
			}
		}
	})
}

func TestAnUnrecognisedEntryMatchesByItsOwnWords(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		l.Keep("omelette", site.Recipe("/1", "Omelette", "2 eggs", "1 cup chopped zorbles, rinsed"))
		l.Keep("frittata", site.Recipe("/2", "Frittata", "6 eggs", "1 tbsp zorble paste"))
		results, titles := find(t, l, "ingredient=2+Zorbles&ingredient=broccli&fetch=false")
		if !slices.Equal(titles, []string{"Omelette"}) || len(results.Results[0].Have) != 1 || len(results.Results[0].Missing) != 1 {
			t.Fatalf("%q: %+v", titles, results)
		}
		if got := results.Unrecognised; len(got) != 2 || got[0].Entry != "2 Zorbles" || !slices.Contains(got[1].DidYouMean, "broccoli") {
			t.Errorf("unrecognised: %+v", got)
		}
	})
}

func TestUseFirstFoodsLead(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		l.Keep("omelette", site.Recipe("/1", "Omelette", "2 eggs", "10g butter", "salt"))
		l.Keep("frittata", site.Recipe("/2", "Frittata", "6 eggs", "2 courgettes", "50g feta"))
		for rest, want := range map[string]string{`"pantry":["eggs","butter","zucchini"]`: "omelette", `"pantry":["eggs","butter"],"use_first":["zucchini"]`: "frittata"} {
			if got := dishes(l.Suggest(`{"dishes":["omelette","frittata"],` + rest + `}`)); len(got) != 2 || got[0] != want {
				t.Errorf("%s gives %q", rest, got)
			}
		}
	})
}

func TestSubstitutesGoOneWayAndBreakNoFilter(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		l.Keep("minestrone", site.Recipe("/1", "Minestrone", "1 litre chicken stock"))
		l.Keep("pea soup", site.Recipe("/2", "Pea Soup", "1 litre vegetable stock"))
		for body, want := range map[string][]pantry.Item{
			`{"dishes":["minestrone"],"pantry":["veggie broth"]}`:                      {{ID: "vegetable-stock", Name: "vegetable stock"}},
			`{"dishes":["minestrone"],"pantry":["turkey stock"],"exclude":["turkey"]}`: nil,
			`{"dishes":["pea soup"],"pantry":["chicken stock"]}`:                       nil,
		} {
			answer := l.Suggest(body)
			if s := only(t, answer.Suggestions, answer); len(s.Have) != 0 || !slices.Equal(only(t, s.Missing, answer).Substitutes, want) {
				t.Errorf("%s gives %+v", body, s.Match)
			}
		}
	})
}

func TestFiltersSeeEveryFoodOnALine(t *testing.T) {
	for _, c := range []struct {
		line, filter string
		passes       bool
	}{
		{"1 tbsp oil, plus butter for greasing", "exclude=butter", false},
		{"2 scoops pistachio ice cream", "exclude=pistachios", false},
		{"1 cup rice (or use zorbles)", "exclude=zorble", false},
		{"2 tbsp peanut butter", "exclude=nuts", false},
		{"2 sheets gelatine", "exclude=pork", false},
		{"1 cup forestière potatoes", "diets=vegetarian", false},
		{"1 tbsp zorblax", "allergens=sesame", false},
		{"1 tbsp zorblax", "exclude=sesame+oil", true},
		{"2 tbsp peanut butter", "exclude=butter", true},
		{"salt, for the pasta water", "exclude=pasta", true},
	} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
			l.Keep("omelette", l.Web.Site("a.example").Recipe("/", "Omelette", "2 eggs", c.line))
			if _, titles := find(t, l, "q=omelette&fetch=false&"+c.filter); (len(titles) == 1) != c.passes {
				t.Errorf("%q with %s gives %q", c.line, c.filter, titles)
			}
		})
	}
}

func TestHeadingsAreNeverMissingOrUnsafe(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		id := l.Keep("hummus", l.Web.Site("a.example").Recipe("/", "Hummus",
			"For the hummus", "1 can chickpeas", "Cheese-style topping:", "salt", "DRESSING", "1 lemon", "To serve", "1 tbsp olive oil"))
		answer := l.Suggest(`{"dishes":["hummus"],"pantry":["chickpeas","lemons"],"diets":["vegan"],"exclude":["cheese"],"max_missing":0}`)
		only(t, answer.Suggestions, answer)
		r := apptest.JSON[recipe.Recipe](t, l.Call(http.MethodGet, "/v1/recipes/"+id, ""), http.StatusOK)
		if !slices.Contains(r.Categories, "vegan") {
			t.Errorf("the categories are %q", r.Categories)
		}
	})
}

// olderVocabulary stands for an earlier release, which knew none of the foods.
type olderVocabulary struct{ *rank.Index }

func (olderVocabulary) Version() string               { return "older" }
func (olderVocabulary) Profile(*recipe.Recipe) string { return rank.Describe(&recipe.Recipe{}) }
func (olderVocabulary) Annotate(*recipe.Recipe)       {}

func TestANewVocabularyMatchesCopiesAnewWithoutAFetch(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		id := l.Keep("ratatouille", site.Recipe("/", "Ratatouille", "2 aubergines"))
		l.Stop()
		requests, older := len(site.Requests()), olderVocabulary{rank.NewIndex()}
		store, err := store.Open(t.Context(), l.Config.Data, "", cache.Options{Index: older, Log: l.Log})
		if err != nil {
			t.Fatal(err)
		}
		if err := store.DB.Close(); err != nil || older.Index.Profile(id).Size != 0 {
			t.Fatalf("the copy was not given the older profile: %v", err)
		}
		l.Restart()
		if _, titles := find(t, l, "ingredient=eggplant&diets=vegan&fetch=false"); len(titles) != 1 || len(site.Requests()) != requests {
			t.Errorf("%q after the requests %q", titles, site.Paths())
		}
	})
}
