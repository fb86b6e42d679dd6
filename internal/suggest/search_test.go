package suggest_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestSearchSelectsAndOrders(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for i, r := range []struct {
			title, details string
			lines          []string
		}{
			{"Leek and Potato Soup", `"totalTime":"PT40M","datePublished":"2020-01-01","aggregateRating":{"ratingValue":4.8,"ratingCount":300},"nutrition":{"calories":"250 kcal"}`,
				[]string{"2 leeks", "3 potatoes", "1 litre chicken stock", "100ml cream", "1 onion", "1 stick celery"}},
			{"Roast Potatoes", `"totalTime":"PT1H","datePublished":"2024-01-01","aggregateRating":{"ratingValue":5,"ratingCount":1}`,
				[]string{"1kg potatoes", "2 tbsp oil", "salt"}},
			{"Chicken Risotto", `"totalTime":"PT30M","datePublished":"2022-01-01","nutrition":{"calories":"600"}`,
				[]string{"2 chicken breasts", "300g risotto rice", "1 leek", "1 tbsp butter", "salt"}},
		} {
			page := strings.Replace(testkit.RecipePage(r.title, r.lines...), `"totalTime":"PT30M"`, r.details, 1)
			l.Keep(r.title, l.Web.Site(fmt.Sprintf("s%d.example", i)).Handle("/", testkit.HTML(page)))
		}
		for query, want := range map[string]string{
			"ingredient=leek&ingredient=potato": "Leek Roast Chicken",
			"sort=time":                         "Chicken Leek Roast",
			"sort=Rating":                       "Leek Roast Chicken",
			"sort=newest":                       "Roast Chicken Leek",
			"require=chicken":                   "Chicken",
			"require=leeks,potatoes":            "Leek",
			"cuisines=Italian":                  "Chicken",
			"courses=side":                      "Roast",
			"max_calories=300":                  "Leek",
			"languages=de":                      "",
			"pantry=chicken+breasts&pantry=arborio+rice&pantry=leeks":          "Chicken Leek Roast",
			"ingredient=leek&pantry=chicken&pantry=arborio+rice&max_missing=1": "Chicken",
			"q=potato&pantry=potatoes&max_missing=0":                           "Roast",
		} {
			_, titles := find(t, l, query+"&fetch=false")
			for i := range titles {
				titles[i], _, _ = strings.Cut(titles[i], " ")
			}
			if got := strings.Join(titles, " "); got != want {
				t.Errorf("%s gives %q, want %q", query, got, want)
			}
		}
		for query, choice := range map[string]string{"sort=price": "newest", "courses=elevenses": "dessert", "cuisines=martian": "italian", "fetch=false": "filter"} {
			if problem := apptest.JSON[apptest.Problem](t, l.Call(http.MethodGet, "/v1/search?"+query, ""), 422); !strings.Contains(problem.Detail, choice) {
				t.Errorf("%s gives %q", query, problem.Detail)
			}
		}
	})
}

func TestAShortFirstPageCanBeFollowedByMoreFetching(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		publishEverything(l)
		for _, step := range []struct {
			more              string
			results, searches int
		}{{"", 6, 6}, {"", 6, 0}, {"&fetch_more=true", 12, 6}} {
			if results, titles := find(t, l, "q=soup"+step.more); len(titles) < step.results-1 || results.Spent.Searches != step.searches || !results.CanFetchMore {
				t.Errorf("%q: %+v", titles, results)
			}
		}
		if results, _ := find(t, l, "q=soup&limit=5"); !results.CanFetchMore || results.Spent.Searches != 0 {
			t.Errorf("a full page: %+v", results)
		}
	})
}

func TestFiltersAndSlipsSteerWhatIsSearched(t *testing.T) {
	for query, want := range map[string]string{
		"q=chiken+soup": "chicken soup", "q=panc": "pancakes", "courses=dessert&cuisines=italian": "tiramisu", "require=salsify": "salsify",
	} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
			if find(t, l, query); !slices.Contains(l.Search.Queries(), want) {
				t.Errorf("%s searches for %q", query, l.Search.Queries())
			}
		})
	}
}

func TestAskingAgainSoonCostsNothing(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		publishEverything(l, "2 carrots", "1 onion", "100g bacon")
		for range 2 {
			find(t, l, "ingredient=carrot&diets=vegan")
		}
		if results, _ := find(t, l, "ingredient=carrot&diets=vegan"); results.Spent.Searches != 0 {
			t.Errorf("a search whose pages all fail its filter: %+v", results)
		}
		slow := l.Web.Site("slow.example")
		slow.Robots("User-agent: *\nCrawl-delay: 600")
		l.Search.Otherwise(func(query string) []string {
			return []string{slow.Recipe("/"+strings.ReplaceAll(query, " ", "-"), query)}
		})
		l.Suggest(`{"pantry":["eggs"]}`)
		again := l.Suggest(`{"pantry":["eggs"]}`)
		if again.Spent.Searches != 0 || again.Shortfall == nil || again.Shortfall.Reason != recipe.CrawlDelay {
			t.Fatalf("behind a long Crawl-delay: %+v", again)
		}
		time.Sleep(601 * time.Second)
		if later := l.Suggest(`{"pantry":["eggs"]}`); len(later.Suggestions) == 0 {
			t.Errorf("after the delay: %+v", later)
		}
	})
}
