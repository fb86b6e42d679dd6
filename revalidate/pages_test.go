package revalidate_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

// everyRoute holds a request for each way in which a copy is served. ID stands for its id.
var everyRoute = map[string][3]string{
	"recipe":   {http.MethodGet, "/v1/recipes/ID"},
	"search":   {http.MethodGet, "/v1/search?q=hummus"},
	"dish":     {http.MethodPost, "/v1/suggestions", `{"dishes":["hummus"]}`},
	"pantry":   {http.MethodPost, "/v1/suggestions", `{"pantry":["eggs","onion"]}`},
	"shopping": {http.MethodPost, "/v1/shopping-list", `{"recipes":[{"id":"ID"}]}`},
}

func (l life) call(route [3]string) string {
	return l.Call(route[0], strings.ReplaceAll(route[1], "ID", l.id), strings.ReplaceAll(route[2], "ID", l.id)).Body
}

func TestAnOldCopyIsCheckedBeforeItIsServedOnEveryRoute(t *testing.T) {
	if testkit.RanWithoutRace(t) {
		return
	}
	for name, route := range everyRoute {
		withCopy(t, func(t *testing.T, l life) {
			l.site.Recipe("/hummus", "Hummus", "4 eggs", "1 onion", "50 g walnuts")
			l.site.Latency(time.Second)
			l.downFor(80 * day)
			time.Sleep(time.Minute)
			if answer := l.call(route); !strings.Contains(answer, "walnut") || len(l.pageRequests()) != 2 {
				t.Errorf("%s: the site saw %q, and the answer is %s", name, l.site.Paths(), answer)
			}
			if checked := l.expectServed().CheckedAt; time.Since(checked) > time.Minute {
				t.Errorf("%s: checked at %v", name, checked)
			}
		})
	}
}

func TestAnOldCopyIsFilteredAsItsPageIsNow(t *testing.T) {
	if testkit.RanWithoutRace(t) {
		return
	}
	for _, route := range [][3]string{
		{http.MethodGet, "/v1/search?q=hummus&allergens=tree_nut"},
		{http.MethodPost, "/v1/suggestions", `{"dishes":["hummus"],"allergens":["tree_nut"]}`},
		{http.MethodPost, "/v1/suggestions", `{"pantry":["eggs","onion"],"allergens":["tree_nut"]}`},
	} {
		withCopy(t, func(t *testing.T, l life) {
			if !strings.Contains(l.call(route), `"title":"Hummus"`) {
				t.Fatalf("%s does not serve the copy", route)
			}
			l.site.Recipe("/hummus", "Hummus", "4 eggs", "1 onion", "50 g walnuts")
			l.downFor(80 * day)
			time.Sleep(time.Minute)
			if answer := l.call(route); strings.Contains(answer, `"title":"Hummus"`) {
				t.Errorf("%s: %s", route, answer)
			}
		})
	}
}

func TestAnOldCopyWhosePageCannotBeCheckedInTimeIsLeftOut(t *testing.T) {
	if testkit.RanWithoutRace(t) {
		return
	}
	for name, route := range everyRoute {
		withCopy(t, func(t *testing.T, l life) {
			l.site.Handle("/hummus", testkit.Slow(20*time.Second, testkit.HTML(testkit.RecipePage("Hummus"))))
			l.downFor(29 * day)
			time.Sleep(time.Minute)
			began := time.Now()
			answer := l.call(route)
			if strings.Contains(answer, `"title":"Hummus"`) || strings.Contains(answer, "eggs\"") || time.Since(began) > 8*time.Second {
				t.Errorf("%s: after %v, %s", name, time.Since(began), answer)
			}
			time.Sleep(20 * time.Second)
			l.expectServed()
			if len(l.pageRequests()) != 2 {
				t.Errorf("%s: the site saw %q", name, l.site.Paths())
			}
		})
	}
}

func TestAnOldCopyWhosePageFailsIsHeldBackAndThePageLeftAlone(t *testing.T) {
	withCopy(t, func(t *testing.T, l life) {
		l.site.Handle("/hummus", testkit.Status(500))
		l.downFor(29 * day)
		for range 3 {
			l.expectWithheld(http.StatusServiceUnavailable, recipe.Unreachable)
		}
		if answer := l.Suggest(`{"dishes":["hummus"]}`); len(answer.Unfilled) != 1 || answer.Unfilled[0].Reason != recipe.Unreachable || len(l.pageRequests()) != 2 {
			t.Errorf("%+v, and the site saw %q", answer, l.site.Paths())
		}
	})
}

func TestASearchThatMayNotFetchLeavesAnOldCopyOutAndSaysSo(t *testing.T) {
	withCopy(t, func(t *testing.T, l life) {
		search := func() suggest.Results {
			return apptest.JSON[suggest.Results](t, l.Call(http.MethodGet, "/v1/search?q=hummus&fetch=false", ""), http.StatusOK)
		}
		l.site.Latency(time.Second)
		l.downFor(time.Minute)
		time.Sleep(time.Minute)
		if got := search(); len(got.Results) != 0 || !got.Partial || got.Spent.MS != 0 {
			t.Errorf("%+v", got)
		}
		time.Sleep(2 * time.Second)
		if got := search(); len(got.Results) != 1 || got.Partial {
			t.Errorf("%+v", got)
		}
	}, func(s *app.Settings) { s.PageMaxAge = 10 * time.Second })
}

func TestWhileASiteTurnsUsAwayItsDueCopiesAreHeldBackUnasked(t *testing.T) {
	withCopy(t, func(t *testing.T, l life) {
		var others []string
		for _, dish := range []string{"pancakes", "shakshuka", "frittata"} {
			others = append(others, l.Keep(dish, l.site.Recipe("/"+dish, dish)))
			l.site.Handle("/"+dish, testkit.Status(403))
		}
		l.downFor(8 * day)
		for _, id := range others {
			l.Call(http.MethodGet, "/v1/recipes/"+id, "")
			time.Sleep(time.Second)
		}
		asked := len(l.pageRequests())
		l.expectWithheld(http.StatusServiceUnavailable, recipe.Unreachable)
		if len(l.pageRequests()) != asked {
			t.Errorf("the site saw %q", l.site.Paths())
		}
		time.Sleep(6 * time.Hour)
		l.expectServed()
	})
}

func TestADescriptionIsCutToTheMaxSnippetOfItsPage(t *testing.T) {
	const description = "Smooth, très crémeux and quick to make."
	page := strings.Replace(testkit.RecipePage("Hummus"), `"name"`, `"description":"`+description+`","name"`, 1)
	for directives, want := range map[string]string{
		"max-snippet:22": "Smooth, très crémeux…", "MAX-SNIPPET: 13": "Smooth, très…", "max-snippet:4": "Smo…",
		"max-snippet:100, max-snippet:10": "Smooth,…", "max-snippet:39": description, "max-snippet:-1": description,
		"otherbot: max-snippet:4": description, "max-snippet:0": "",
	} {
		withCopy(t, func(t *testing.T, l life) {
			l.site.Handle("/hummus", testkit.HTML(strings.Replace(page, "<head>", `<head><meta name="robots" content="`+directives+`">`, 1)))
			l.downFor(29 * day)
			if got := l.expectServed().Description; got != want {
				t.Errorf("with %s the description is %q", directives, got)
			}
		})
	}
}

func TestACopyThatWasSeenWhileTheClockRanAheadIsChecked(t *testing.T) {
	folder := t.TempDir()
	sameData := func(s *app.Settings) { s.Data = folder }
	// Each bubble's clock starts at the same time, so the second is one that has been set right again.
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(365 * day)
		newLife(t, sameData)
	})
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t), sameData)
		l.Web.Site("a.example").Recipe("/hummus", "Hummus", "400 g chickpeas", "50 g walnuts")
		time.Sleep(time.Minute)
		if got := l.Call(http.MethodGet, "/v1/search?q=hummus&allergens=tree_nut", ""); strings.Contains(got.Body, `"title":"Hummus"`) {
			t.Error(got.Body)
		}
		if got := l.Call(http.MethodGet, "/v1/search?q=hummus", ""); !strings.Contains(got.Body, `"title":"Hummus"`) {
			t.Error(got.Body)
		}
	})
}
