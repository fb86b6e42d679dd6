package suggest_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/budget"
	"larder/internal/app/apptest"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

// publishMany answers every query with the same pages, each on a host of its own. It returns how often each was visited.
func publishMany(l *apptest.Larder, pages int, title string, lines ...string) (visits func() []int) {
	var sites []*testkit.Site
	var urls []string
	for i := range pages {
		sites = append(sites, l.Web.Site(fmt.Sprintf("many%d.example", i)))
		urls = append(urls, sites[i].Recipe("/recipe", title, append(lines, fmt.Sprint(i+1, " g salt"))...))
	}
	l.Search.Otherwise(func(string) []string { return urls })
	return func() (counts []int) {
		for _, site := range sites {
			counts = append(counts, strings.Count(strings.Join(site.Paths(), " "), "/recipe"))
		}
		return counts
	}
}

func TestASearchGoesAsDeepAsThereAreResults(t *testing.T) {
	for q, title := range map[string]string{"spag+bol": "Spaghetti Bolognese", "prawn+curry": "Shrimp Curry", "zorblax": "Zorblax"} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
			visits := publishMany(l, 20, title, "200 g spaghetti", "200 g shrimp", "1 onion")
			results, titles := find(t, l, "q="+q)
			if want := map[bool]int{false: 6, true: 3}[q == "zorblax"]; len(titles) < want || !results.CanFetchMore {
				t.Fatalf("%s first gives %d results, and more: %t", q, len(titles), results.CanFetchMore)
			}
			if again, _ := find(t, l, "q="+q); again.Spent.Searches+again.Spent.Pages > 0 {
				t.Errorf("%s again costs %+v", q, again.Spent)
			}
			for round := 0; results.CanFetchMore; round++ {
				results, titles = find(t, l, "fetch_more=true&q="+q)
				if results.Spent.Pages > budget.MaxPages || results.Spent.Searches > budget.MaxDishes || round > 8 {
					t.Fatalf("%s, round %d: %+v", q, round, results.Spent)
				}
			}
			if len(titles) != 20 || slices.Max(visits()) != 1 {
				t.Errorf("%s ends with %d results, after visits %v", q, len(titles), visits())
			}
		})
	}
}

func TestProvidersGetNoFillerAndNoNegatedFood(t *testing.T) {
	for q, unsent := range map[string]string{
		"pasta without tomato please": "tomato please without", "peanut free cookies": "peanut nut free", "easy chili -beans": "easy bean",
		"what to do with leftover rice": "what with", "my zorblax-free dinner, no eggs": "zorblax egg my", "halal stew": "pork halal",
	} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
			for _, more := range []string{"false", "true", "true"} {
				find(t, l, url.Values{"q": {q}, "fetch_more": {more}}.Encode())
			}
			if len(l.Search.Queries()) == 0 {
				t.Errorf("%q is not searched for", q)
			}
			for _, sent := range l.Search.Queries() {
				for word := range strings.FieldsSeq(unsent) {
					if slices.ContainsFunc(strings.Fields(sent), func(w string) bool { return strings.HasPrefix(w, word) }) {
						t.Errorf("%q sends %q", q, sent)
					}
				}
			}
		})
	}
}

func TestTwoIngredientsAreLookedForTogether(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		for i := range 7 {
			l.Keep(fmt.Sprint("Supper ", i), site.Recipe(fmt.Sprint("/", i), fmt.Sprint("Supper ", i), "4 chicken wings", "1 onion"))
		}
		const both = "ingredient=chicken&ingredient=mango"
		results, _ := find(t, l, both+"&fetch=false")
		if !results.NoneHasAll || len(results.Results) != 7 || !slices.Equal(results.Results[0].Near, []string{"ingredient"}) {
			t.Errorf("before fetching: %+v", results)
		}
		page := l.Web.Site("b.example").Recipe("/", "Mango Chicken", "500 g ground chicken", "1 mango")
		l.Search.Set("chicken mango", page)
		l.Search.Set("mango chicken", page)
		results, titles := find(t, l, both)
		if results.NoneHasAll || titles[0] != "Mango Chicken" || results.Results[0].Near != nil {
			t.Errorf("after fetching: %q, none has all: %t", titles, results.NoneHasAll)
		}
	})
}

func TestASlowCandidateDoesNotHoldUpASearch(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		slow := l.Web.Site("slow.example").Handle("/", testkit.Slow(time.Minute, testkit.HTML(testkit.RecipePage("Zorblax"))))
		l.Search.Set("zorblax", slow, l.Web.Site("fast.example").Recipe("/", "Zorblax"))
		if results, titles := find(t, l, "q=zorblax"); len(titles) != 1 || results.Spent.MS > 4000 || !results.CanFetchMore {
			t.Errorf("%q: %+v", titles, results)
		}
	})
}

func TestTheAnswerSaysHowTheQueryWasRead(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		var answer struct{ Understood, Unrecognised json.RawMessage }
		for query, want := range map[string]string{
			"q=vegan+beef+stew":              `{"words":"beef stew","diets":["vegan"],"phrases":[{"text":"vegan","filter":"diets","values":["vegan"],"q_without":"beef stew"}]}`,
			"q=vegan+beef+stew&literal=true": `{"words":"vegan beef stew","phrases":[]}`,
			"q=soup+no+mushroms":             `[{"entry":"mushroms","did_you_mean":["mushroom"],"also_excluded":["mushroom"]}]`,
		} {
			body := l.Call(http.MethodGet, "/v1/search?fetch=false&"+query, "").Body
			if err := json.Unmarshal([]byte(body), &answer); err != nil || string(answer.Understood) != want && string(answer.Unrecognised) != want {
				t.Errorf("%s gives %s", query, body)
			}
		}
	})
}

func TestNutrientsAndEquipmentFilterSuggestionsAndSearches(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		page := strings.NewReplacer(
			`"totalTime"`, `"nutrition":{"proteinContent":"31 g","carbohydrateContent":"0 g"},"totalTime"`, "Simmer gently", "Bake in the oven",
		).Replace(testkit.RecipePage("Frittata"))
		l.Keep("frittata", l.Web.Site("a.example").Handle("/", testkit.HTML(page)))
		for filter, passes := range map[string]bool{
			`"min_protein":31`: true, `"min_protein":32`: false, `"max_carbs":0`: true,
			`"equipment":["grill","oven"]`: true, `"equipment":["grill"]`: false, `"without_equipment":["oven"]`: false,
		} {
			suggested := l.Suggest(`{"dishes":["frittata"],` + filter + `}`).Suggestions
			_, titles := find(t, l, "fetch=false&"+strings.NewReplacer(`"`, "", ":", "=", "[", "", "]", "").Replace(filter))
			if len(suggested) == 1 != passes || len(titles) == 1 != passes || passes && !slices.Equal(suggested[0].Recipe.Equipment, []string{"oven"}) {
				t.Errorf("%s gives %+v and %q", filter, suggested, titles)
			}
		}
		refused := apptest.JSON[apptest.Problem](t, l.Call(http.MethodPost, "/v1/suggestions", `{"pantry":["eggs"],"equipment":["wok"]}`), 422)
		if !strings.Contains(refused.Detail, "air_fryer") {
			t.Errorf("unknown equipment gives %q", refused.Detail)
		}
	})
}

func TestReportedSearches(t *testing.T) {
	type input struct {
		Recipes map[string][]string
		Query   map[string]string
	}
	type expected struct {
		Titles    []string
		TitlesHas string `json:"titles_has"`
	}
	for name, language := range map[string]string{
		"exclude-named-in-product": "en", "exclude-hidden-in-sauce": "en", "search-umlaut-spelt-out": "de", "search-stroke-letters": "en", "search-decomposed": "en",
	} {
		in, want := testkit.Reported[input, expected](t, name)
		onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
			for title, lines := range in.Recipes {
				page := strings.Replace(testkit.RecipePage(title, lines...), `lang="en"`, `lang="`+language+`"`, 1)
				l.Keep(title, l.Web.Site("a.example").Handle(fmt.Sprint("/", len(title)), testkit.HTML(page)))
			}
			query := url.Values{"fetch": {"false"}, "language": {language}}
			for field, value := range in.Query {
				query.Set(field, value)
			}
			_, titles := find(t, l, query.Encode())
			if want.TitlesHas == "" && !slices.Equal(titles, want.Titles) || want.TitlesHas != "" && !slices.Contains(titles, want.TitlesHas) {
				t.Errorf("%s gives %q", name, titles)
			}
		})
	}
}

func TestAPageFarDownADishsResultsIsSuggestedToNobody(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		publishMany(l, 20, "Frittata", "6 eggs", "1 onion", "100 g spinach")
		find(t, l, "q=frittata")
		results, _ := find(t, l, "q=frittata&fetch_more=true")
		fetched := slices.DeleteFunc(results.Results, func(r suggest.Found) bool { return r.From != suggest.FromFetch })
		for _, result := range fetched {
			if keys := l.Store.Copies.Entry(result.Recipe.ID).Dishes; slices.Contains(keys, "frittata") {
				t.Errorf("%s has the keys %q", result.Recipe.Source.URL, keys)
			}
		}
		if len(fetched) == 0 {
			t.Error("nothing more was fetched")
		}
	})
}
