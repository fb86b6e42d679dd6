package suggest_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

func TestSuggestionsAreRankedByTheirRealLines(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		l.Keep("shakshuka", site.Recipe("/1", "Shakshuka", "4 eggs", "2 tomatoes", "100g feta", "1 tsp cumin"))
		l.Keep("omelette", site.Recipe("/2", "Omelette", "2 eggs", "salt", "chives (optional)"))
		l.Keep("frittata", site.Recipe("/3", "Frittata", "6 eggs", "2 tomatoes", "1 tbsp olive oil"))
		answer := l.Suggest(`{"dishes":["shakshuka","omelette","frittata"],"pantry":["2 Large Eggs","Tomato","qwzx"]}`)
		if !slices.Equal(dishes(answer), []string{"frittata", "omelette", "shakshuka"}) {
			t.Fatalf("the order is %q", dishes(answer))
		}
		if last := answer.Suggestions[2]; len(last.Have) != 2 || len(last.Missing) != 2 || only(t, answer.Unrecognised, answer).Entry != "qwzx" {
			t.Errorf("%+v", answer)
		}
	})
}

func TestSkipDishesGivesTheNextSix(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		publishEverything(l)
		first := dishes(l.Suggest(`{"pantry":["eggs","potatoes"]}`))
		skip, _ := json.Marshal(first)
		next := dishes(l.Suggest(`{"pantry":["eggs","potatoes"],"skip_dishes":` + strings.ToUpper(string(skip)) + `}`))
		if len(first) != 6 || len(next) != 6 || slices.ContainsFunc(next, func(d string) bool { return slices.Contains(first, d) }) {
			t.Errorf("%q, then %q, after %q", first, next, l.Search.Queries())
		}
	})
}

func TestPublishersAreVariedWhereThereIsAChoice(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		l.Search.Otherwise(func(query string) (urls []string) {
			for _, host := range []string{"a.example", "b.example", "c.example"} {
				urls = append(urls, l.Web.Site(host).Recipe("/"+query, query))
			}
			return urls
		})
		hosts := map[string]bool{}
		for _, s := range l.Suggest(`{"dishes":["hummus","pancakes","guacamole"]}`).Suggestions {
			hosts[l.Store.Copies.Entry(s.Recipe.ID).Host()] = true
		}
		if len(hosts) != 3 {
			t.Errorf("the publishers are %v", hosts)
		}
	})
}

func TestACopyThatFailsAFilterLeadsToAVariantAndBothAreKept(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		plain := l.Keep("hummus", site.Recipe("/1", "Hummus", "1 can chickpeas", "1 tsp honey"))
		l.Search.Set("vegan hummus", site.URL("/1"),
			site.Recipe("/2", "Vegan Hummus", "1 can chickpeas", "2 tbsp qwzx"), site.Recipe("/3", "Easy Vegan Hummus", "1 can chickpeas", "1 lemon"))
		for _, searches := range []int{1, 0} {
			answer := l.Suggest(`{"dishes":["hummus"],"diets":["Vegan"]}`)
			if only(t, answer.Suggestions, answer).Recipe.Source.URL != site.URL("/3") || answer.Spent.Searches != searches {
				t.Errorf("%+v", answer)
			}
		}
		if answer := l.Suggest(`{"dishes":["hummus"]}`); only(t, answer.Suggestions, answer).Recipe.ID != plain {
			t.Errorf("without the filter: %+v", answer)
		}
		for _, filter := range []string{`"exclude":["garbanzo beans"]`, `"max_minutes":29`, `"max_missing":0`} {
			if answer := l.Suggest(`{"dishes":["hummus"],` + filter + `}`); only(t, answer.Unfilled, answer).Reason != recipe.Filtered {
				t.Errorf("with %s: %+v", filter, answer)
			}
		}
	})
}

func find(t *testing.T, l *apptest.Larder, query string) (suggest.Results, []string) {
	t.Helper()
	results := apptest.JSON[suggest.Results](t, l.Call(http.MethodGet, "/v1/search?"+query, ""), http.StatusOK)
	var titles []string
	for _, match := range results.Results {
		titles = append(titles, match.Recipe.Title)
	}
	return results, titles
}

func TestSearchAnswersFromCopies(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		l.Keep("tomato soup", site.Recipe("/1", "Tomato Soup", "6 tomatoes", "1 onion", "100ml cream"))
		l.Keep("lentil soup", site.Recipe("/2", "Lentil Soup", "200g red lentils", "1 onion"))
		l.Keep("pancakes", site.Recipe("/3", "Pancakes", "2 eggs", "100g flour"))
		for query, want := range map[string][]string{
			"ingredient=Onions":                          {"Lentil Soup", "Tomato Soup"},
			"ingredient=onion&ingredient=tomato&q=soups": {"Tomato Soup", "Lentil Soup"},
			"q=PANCAKE":                                      {"Pancakes"},
			"q=soup&diets=vegan,vegetarian":                  {"Lentil Soup"},
			"q=soup&allergens=dairy&allergens=egg":           {"Lentil Soup"},
			"ingredient=onion&max_missing=0":                 nil,
			"ingredient=onion&max_missing=0&staples=lentils": {"Lentil Soup"},
			"q=pancakes&ingredient=onion":                    nil,
		} {
			if results, got := find(t, l, query+"&fetch=false"); !slices.Equal(got, want) || results.Spent.Searches != 0 {
				t.Errorf("%s gives %q, want %q", query, got, want)
			}
		}
	})
}

func TestSearchFetchesWhenCopiesAreTooFew(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		publishEverything(l, "2 leeks", "1 tsp salt")
		for _, searches := range []int{6, 0} {
			if results, titles := find(t, l, "ingredient=leek"); len(titles) != 6 || results.Spent.Searches != searches || results.Partial {
				t.Errorf("%q: %+v", titles, results)
			}
		}
		l.Search.Latency(time.Hour)
		if results, _ := find(t, l, "q=goulash"); !results.Partial || results.Spent.MS > 8000 {
			t.Errorf("with a provider that hangs: %+v", results)
		}
	})
}

func TestCursorsStayStableWhileCopiesComeAndGo(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		keep := func(i int) {
			title := fmt.Sprintf("Wobble %c%c", 'b'+i, 'b'+i)
			l.Keep(title, l.Web.Site(fmt.Sprintf("s%d.example", i)).Recipe("/", title))
		}
		for i := range 7 {
			keep(i)
		}
		_, all := find(t, l, "ingredient=egg&fetch=false")
		first, seen := find(t, l, "ingredient=egg&limit=3")
		if err := l.Store.Copies.Withdraw(t.Context(), recipe.Removed, first.Results[0].Recipe.ID, first.Results[2].Recipe.ID); err != nil {
			t.Fatal(err)
		}
		keep(7)
		l.Restart()
		_, rest := find(t, l, "ingredient=egg&cursor="+first.NextCursor)
		if seen = append(seen, slices.DeleteFunc(rest, func(title string) bool { return title == "Wobble ii" })...); !slices.Equal(seen, all) {
			t.Errorf("paging gave %q, want %q", seen, all)
		}
	})
}

func TestHeldBackCopiesAreInNoAnswer(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		l.Keep("hummus", site.Recipe("/", "Hummus"))
		site.Handle("/robots.txt", testkit.Status(503))
		time.Sleep(24 * time.Hour)
		answer := l.Suggest(`{"dishes":["hummus"]}`)
		if _, titles := find(t, l, "q=hummus"); len(titles) != 0 || only(t, answer.Unfilled, answer).Reason != recipe.RobotsUnreachable {
			t.Errorf("search gives %q, suggestions %+v", titles, answer)
		}
	})
}
