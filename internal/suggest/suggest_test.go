package suggest_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

const sixDishes = `{"dishes":["shakshuka","pancakes","guacamole","lasagne","pad thai","hummus"]}`

func onFakeClock(t *testing.T, test func(*testing.T, *apptest.Larder), adjust ...func(*app.Settings)) {
	synctest.Test(t, func(t *testing.T) { test(t, apptest.Start(t, testkit.NewPipeWeb(t), adjust...)) })
}

// publishEverything gives each query a page of that title on a host of its own.
func publishEverything(l *apptest.Larder, ingredients ...string) (pages func() int) {
	var mu sync.Mutex
	var sites []*testkit.Site
	l.Search.Otherwise(func(query string) []string {
		mu.Lock()
		defer mu.Unlock()
		sites = append(sites, l.Web.Site(fmt.Sprintf("s%d.example", len(sites))))
		return []string{sites[len(sites)-1].Recipe("/recipe", query, ingredients...)}
	})
	return func() (n int) {
		mu.Lock()
		defer mu.Unlock()
		for _, site := range sites {
			n += len(site.Paths())
		}
		return n
	}
}

func dishes(a suggest.Answer) (names []string) {
	for _, s := range a.Suggestions {
		names = append(names, s.Dish)
	}
	return names
}

func reasons(u suggest.Unfilled) (all []recipe.Reason) {
	for _, c := range u.Candidates {
		all = append(all, c.Reason)
	}
	return all
}

func only[T any](t *testing.T, list []T, answer suggest.Answer) T {
	t.Helper()
	if len(list) != 1 {
		t.Fatalf("the answer is %+v", answer)
	}
	return list[0]
}

func TestAWarmRequestCostsNothingEvenAfterARestart(t *testing.T) {
	for _, body := range []string{sixDishes, `{"pantry":["eggs","tomatoes","onion","rice"]}`} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
			requests := publishEverything(l)
			cold := l.Suggest(body)
			if len(cold.Suggestions) != 6 || cold.Spent.Searches != 6 || cold.Spent.Pages != 6 || cold.Suggestions[0].From != "fetch" {
				t.Fatalf("cold: %q for %+v, after %q", dishes(cold), cold.Spent, l.Search.Queries())
			}
			l.Restart()
			warm := l.Suggest(body)
			if !slices.Equal(dishes(warm), dishes(cold)) || warm.Spent.Searches+warm.Spent.Pages != 0 || warm.Suggestions[0].From != "copy" {
				t.Errorf("warm: %+v", warm)
			}
			synctest.Wait()
			if searches := len(l.Search.Queries()); searches != 6 || requests() != 12 {
				t.Errorf("%d searches and %d requests", searches, requests())
			}
		})
	}
}

func TestFiftyPeopleCostOneSearchOneRobotsTxtAndOnePage(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		site.Latency(400 * time.Millisecond)
		l.Search.Set("shakshuka", site.Recipe("/1", "Shakshuka"), site.Recipe("/2", "Best Shakshuka"))
		var people sync.WaitGroup
		for i := range 50 {
			people.Go(func() {
				time.Sleep(time.Duration(i) * 20 * time.Millisecond)
				// The first to ask does not wait for the answer.
				answer := l.Suggest(fmt.Sprintf(`{"dishes":[" SHAKSHUKA"],"pantry":["%d eggs"],"budget_ms":%d}`, i+1, min(100+i*8000, 8000)))
				if i > 0 && !slices.Equal(dishes(answer), []string{" SHAKSHUKA"}) {
					t.Errorf("person %d: %+v", i, answer)
				}
			})
		}
		people.Wait()
		if !slices.Equal(site.Paths(), []string{"/robots.txt", "/1"}) || len(l.Search.Queries()) != 1 {
			t.Errorf("requests %q, searches %q", site.Paths(), l.Search.Queries())
		}
	})
}

func TestASlowHostIsNotAskedForASecondPage(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		slow, quick := l.Web.Site("a.example"), l.Web.Site("b.example")
		slow.Latency(3 * time.Second)
		l.Search.Set("shakshuka", slow.Recipe("/1", "Shakshuka"), slow.Recipe("/2", "Shakshuka"), quick.Recipe("/3", "Shakshuka"))
		began := time.Now()
		answer := l.Suggest(`{"dishes":["shakshuka"]}`)
		if len(answer.Suggestions) != 1 || time.Since(began) > 3*time.Second || !slices.Equal(slow.Paths(), []string{"/robots.txt"}) {
			t.Errorf("after %v, the slow host saw %q: %+v", time.Since(began), slow.Paths(), answer)
		}
	})
}

func TestNeverMoreThanEighteenCandidates(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		var sites []*testkit.Site
		for i := range 10 {
			sites = append(sites, l.Web.Site(fmt.Sprintf("s%d.example", i)))
		}
		l.Search.Otherwise(func(query string) (urls []string) {
			for _, site := range sites {
				urls = append(urls, site.Handle("/"+strings.ReplaceAll(query, " ", "-"), testkit.HTML("no recipe here")))
			}
			return urls
		})
		for range 2 {
			answer := l.Suggest(sixDishes)
			pages := 0
			for _, site := range sites {
				pages += len(slices.DeleteFunc(site.Paths(), func(p string) bool { return p == "/robots.txt" }))
			}
			if pages != 18 || len(answer.Unfilled) != 6 || answer.Unfilled[0].Reason != recipe.NoRecipe || len(l.Search.Queries()) != 6 {
				t.Fatalf("%d pages for %+v", pages, answer)
			}
		}
	})
}

func TestEachKindOfBadPageCostsOnlyItsOwnCandidate(t *testing.T) {
	page := testkit.RecipePage("Shakshuka")
	for want, handler := range map[recipe.Reason]http.HandlerFunc{
		recipe.OffTopic:     testkit.HTML(testkit.RecipePage("Chocolate cake")),
		recipe.Incomplete:   testkit.HTML(strings.Replace(page, "recipeInstructions", "keywords", 1)),
		recipe.Paywalled:    testkit.HTML(strings.Replace(page, `"name"`, `"isAccessibleForFree":"False","name"`, 1)),
		recipe.NotPermitted: testkit.HTML(strings.Replace(page, "<head>", `<head><meta name="robots" content="noindex">`, 1)),
		recipe.NoRecipe:     testkit.Text("image/png", "\x89PNG"),
		recipe.Gone:         http.NotFound,
		recipe.Unreachable:  func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		recipe.Challenged:   testkit.Status(403, "cf-mitigated", "challenge"),
	} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
			site := l.Web.Site("bad.example")
			bad := site.Handle("/1", handler)
			l.Search.Set("shakshuka", bad)
			answer := l.Suggest(`{"dishes":["shakshuka"]}`)
			if u := only(t, answer.Unfilled, answer); u.Reason != want || !slices.Equal(reasons(u), []recipe.Reason{want}) || u.Candidates[0].URL != bad {
				t.Errorf("want %s: %+v", want, u)
			}
			l.Search.Set("green shakshuka surprise", bad, l.Web.Site("good.example").Recipe("/2", "Green Shakshuka Surprise"))
			if answer := l.Suggest(`{"dishes":["green shakshuka surprise"]}`); len(answer.Suggestions) != 1 || answer.Spent.Pages != 1 || len(site.Paths()) != 2 {
				t.Errorf("after %s: %+v, and the site saw %q", want, answer, site.Paths())
			}
		})
	}
}

func TestOffTopicHoldsOnlyForThatDish(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		l.Search.Set("shakshuka", site.Recipe("/1", "Pancakes"))
		l.Suggest(`{"dishes":["shakshuka"]}`)
		l.Keep("pancakes", site.URL("/1"))
		if len(site.Paths()) != 2 {
			t.Errorf("the site saw %q", site.Paths())
		}
	})
}

func TestKnownRefusalsTakeNoSlot(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		closed := l.Web.Site("closed.example")
		closed.Robots("User-agent: *\nDisallow: /")
		l.Search.Set("pancakes", closed.URL("/0"))
		l.Suggest(`{"dishes":["pancakes"]}`)
		l.Search.Set("shakshuka", "ftp://a.example/", closed.URL("/1"), closed.URL("/2"), closed.URL("/3"), l.Web.Site("a.example").Recipe("/4", "Shakshuka"))
		if answer := l.Suggest(`{"dishes":["shakshuka"]}`); len(answer.Suggestions) != 1 || len(closed.Paths()) != 1 {
			t.Errorf("%+v", answer)
		}
	})
}

func TestASlowCandidateIsHedged(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		slow, quick, spare := l.Web.Site("slow.example"), l.Web.Site("quick.example"), l.Web.Site("spare.example")
		slow.Latency(time.Hour)
		l.Search.Set("shakshuka", slow.Recipe("/", "Shakshuka"), quick.Recipe("/", "Shakshuka"), spare.Recipe("/", "Shakshuka"))
		answer := l.Suggest(`{"dishes":["shakshuka"]}`)
		if s := only(t, answer.Suggestions, answer); s.Recipe.Source.URL != quick.URL("/") || answer.Spent.MS != 2250 || len(spare.Paths()) != 0 {
			t.Errorf("%+v from %s", answer.Spent, s.Recipe.Source.URL)
		}
	})
}

func TestAtTheDeadlineTheAnswerHoldsWhatIsReadyAndNothingIsRemembered(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		publishEverything(l)
		slow := l.Web.Site("slow.example")
		slow.Latency(3 * time.Second)
		l.Search.Set("hummus", slow.Recipe("/", "Hummus"))
		answer := l.Suggest(`{"dishes":["hummus","pancakes"],"budget_ms":1000}`)
		u := only(t, answer.Unfilled, answer)
		if len(answer.Suggestions) != 1 || answer.Spent.MS != 900 || u.Reason != recipe.Deadline || u.RetryAfter == 0 || len(u.Candidates) != 1 {
			t.Errorf("%+v", answer)
		}
		if answer := l.Suggest(`{"dishes":["hummus"]}`); len(answer.Suggestions) != 1 {
			t.Errorf("the second time: %+v", answer)
		}
	})
}

func TestCrawlDelayIsKeptOrTheSourceIsSkipped(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		site.Robots("User-agent: *\nCrawl-delay: 5")
		l.Search.Set("hummus", site.Recipe("/1", "Hummus"))
		l.Search.Set("pancakes", site.Recipe("/2", "Pancakes"))
		answer := l.Suggest(`{"dishes":["hummus","pancakes"]}`)
		if u := only(t, answer.Unfilled, answer); u.Reason != recipe.CrawlDelay || u.RetryAfter != 10 || answer.Spent.MS != 5000 {
			t.Errorf("%+v", answer)
		}
		if answer := l.Suggest(`{"dishes":["hummus","pancakes"]}`); len(answer.Suggestions) != 2 || site.ShortestGap() != 5*time.Second {
			t.Errorf("%+v with a gap of %v", answer, site.ShortestGap())
		}
	})
}

func TestNoRecipeAppearsTwice(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		l.Search.Otherwise(func(string) []string {
			return []string{site.Recipe("/1", "Zesty Lemon Wobble"), site.Recipe("/2", "Zesty Lemon Wobble Pots")}
		})
		answer := l.Suggest(`{"dishes":["zesty wobble","lemon wobble","zesty lemon wobble","Zesty  Wobbles",""]}`)
		if u := only(t, answer.Unfilled, answer); len(answer.Suggestions) != 2 || answer.Suggestions[0].Recipe.ID == answer.Suggestions[1].Recipe.ID || u.Reason != recipe.Duplicate {
			t.Errorf("%+v", answer)
		}
		if len(site.Paths()) != 3 {
			t.Errorf("the site saw %q", site.Paths())
		}
	})
}

func TestACopyBelongsToItsFinalURL(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		page := strings.Replace(testkit.RecipePage("Hummus Pancakes"), "<head>", `<head><link rel="canonical" href="http://b.example/x">`, 1)
		final := site.Handle("/new", testkit.HTML(page))
		old := site.Handle("/old", testkit.Status(301, "Location", "/new?utm_source=old"))
		id := l.Keep("pancakes", old+"?utm_medium=search#top")
		if l.Store.Copies.Entry(id).URL != final || l.Keep("hummus pancakes", old) != id || len(site.Paths()) != 3 {
			t.Errorf("%+v after %q", l.Store.Copies.Entry(id), site.Paths())
		}
	})
}

func TestNoPersonChoosesWhatOthersAreServed(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		publishEverything(l)
		planted := l.Keep("shakshuka plantedword", l.Web.Site("planted.example").Recipe("/", "Shakshuka plantedword"))
		answer := l.Suggest(`{"dishes":["\"shakshuka\" site:planted.example !!g http://planted.example/", "site:planted.example"]}`)
		if s := only(t, answer.Suggestions, answer); s.Recipe.ID == planted || !slices.Equal(l.Search.Queries()[1:], []string{"shakshuka"}) {
			t.Errorf("%+v after searching for %q", s.Recipe, l.Search.Queries())
		}
	})
}

func TestAFailedSearchIsNotRememberedButAnEmptyOneIs(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for range 2 {
			if answer := l.Suggest(`{"dishes":["hummus"]}`); only(t, answer.Unfilled, answer).Reason != recipe.NoCandidates || len(l.Search.Paths()) != 1 {
				t.Errorf("%+v", answer)
			}
		}
		time.Sleep(6 * time.Hour)
		l.Search.Handle("/search", testkit.Status(500))
		for i := range 2 {
			if answer := l.Suggest(`{"dishes":["hummus"]}`); only(t, answer.Unfilled, answer).Reason != recipe.SearchFailed || len(l.Search.Paths()) != 2+i {
				t.Errorf("%+v", answer)
			}
		}
	})
}

func TestWithoutAProviderCopiesAreServed(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		l.Keep("moussaka", l.Web.Site("a.example").Recipe("/", "Moussaka"))
		l.Config.SearxngURL = ""
		l.Restart()
		answer := l.Suggest(`{"pantry":["onion","eggs","aubergine","flour","milk","rice"]}`)
		if only(t, answer.Suggestions, answer).Recipe.Title != "Moussaka" || len(answer.Unfilled) != 5 ||
			!strings.Contains(answer.Unfilled[0].Detail, "no search provider") || answer.Spent.Searches != 0 {
			t.Errorf("%+v", answer)
		}
	})
}

func TestOnePageWithAndWithoutWWWIsOneRecipe(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		l.Search.Set("zesty wobble", l.Web.Site("a.example").Recipe("/1", "Zesty Lemon Wobble"))
		l.Search.Set("lemon wobble", l.Web.Site("www.a.example").Recipe("/1", "Zesty Lemon Wobble"))
		if answer := l.Suggest(`{"dishes":["zesty wobble","lemon wobble"]}`); only(t, answer.Unfilled, answer).Reason != recipe.Duplicate {
			t.Errorf("%+v", answer)
		}
	})
}
