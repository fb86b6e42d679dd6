package revalidate_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

const (
	day      = 24 * time.Hour
	disallow = "User-agent: *\nDisallow: /"
)

// life is one copy of a.example/hummus, on a fake clock with the real ages.
type life struct {
	*apptest.Larder
	t    *testing.T
	site *testkit.Site
	id   string
}

func withCopy(t *testing.T, test func(*testing.T, life), adjust ...func(*app.Settings)) {
	synctest.Test(t, func(t *testing.T) { test(t, newLife(t, adjust...)) })
}

func newLife(t *testing.T, adjust ...func(*app.Settings)) life {
	l := apptest.Start(t, testkit.NewPipeWeb(t), adjust...)
	site := l.Web.Site("a.example")
	site.Handle("/hummus", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `W/"1"`)
		http.ServeContent(w, r, "hummus.html", time.Unix(1e8, 0), strings.NewReader(testkit.RecipePage("Hummus")))
	})
	return life{l, t, site, l.Keep("hummus", site.URL("/hummus"))}
}

// read asks for the copy, and then lets whatever that set off finish.
func (l life) read() apptest.Response {
	defer time.Sleep(time.Second)
	return l.Call(http.MethodGet, "/v1/recipes/"+l.id, "")
}

func (l life) expectServed() recipe.Recipe {
	l.t.Helper()
	return apptest.JSON[recipe.Recipe](l.t, l.read(), http.StatusOK)
}

func (l life) expectWithheld(status int, reason recipe.Reason) {
	l.t.Helper()
	if p := apptest.JSON[apptest.Problem](l.t, l.read(), status); p.Reason != string(reason) || p.Source.URL != l.site.URL("/hummus") {
		l.t.Errorf("the problem is %+v, want %s", p, reason)
	}
}

func (l life) downFor(d time.Duration) {
	l.Stop()
	time.Sleep(d)
	l.Restart()
}

func (l life) pageRequests() []testkit.Request {
	return slices.DeleteFunc(l.site.Requests(), func(r testkit.Request) bool { return r.Path == "/robots.txt" })
}

func TestTheSweepRereadsAtHalfTheAgeAndFetchesNoPages(t *testing.T) {
	for _, age := range []time.Duration{day, 4 * time.Second} {
		withCopy(t, func(t *testing.T, l life) {
			time.Sleep(2*age + age/4)
			if want := []string{"/robots.txt", "/hummus", "/robots.txt", "/robots.txt", "/robots.txt", "/robots.txt"}; !slices.Equal(l.site.Paths(), want) {
				t.Errorf("with a greatest age of %v the site saw %q", age, l.site.Paths())
			}
		}, func(s *app.Settings) { s.RobotsMaxAge = age })
	}
}

func TestARereadThatDisallowsWithdrawsAndLeavesARecord(t *testing.T) {
	withCopy(t, func(t *testing.T, l life) {
		other := l.Keep("pancakes", l.site.Recipe("/pancakes", "Pancakes"))
		l.site.Robots("User-agent: LarderBot\nDisallow: /hummus")
		time.Sleep(13 * time.Hour)
		l.expectWithheld(http.StatusGone, recipe.RobotsDisallowed)
		list := l.Call(http.MethodGet, "/v1/withdrawals", "").Body
		if !strings.Contains(list, l.id) || strings.Contains(list, other) || l.Store.Copies.Entry(other) == nil {
			t.Errorf("the withdrawals are %s", list)
		}
		if later := l.Call(http.MethodGet, "/v1/withdrawals?cursor=1", "").Body; !strings.Contains(later, `"withdrawals":[],"next_cursor":"1"`) {
			t.Errorf("polling gives %s", later)
		}

		l.site.Robots("")
		time.Sleep(day)
		l.Keep("hummus", l.site.URL("/hummus"))
		l.expectServed()
	})
}

func TestAFailingRobotsTxtServesOutItsDayThenHoldsBackThenWithdraws(t *testing.T) {
	withCopy(t, func(_ *testing.T, l life) {
		l.site.Handle("/robots.txt", testkit.Status(503))
		time.Sleep(day - time.Minute)
		l.expectServed()
		time.Sleep(time.Minute)
		l.expectWithheld(http.StatusServiceUnavailable, recipe.RobotsUnreachable)

		l.site.Robots("")
		time.Sleep(20 * time.Minute)
		l.expectServed()

		l.site.Handle("/robots.txt", testkit.Slow(time.Hour, http.NotFound))
		time.Sleep(12*time.Hour + 7*day - time.Hour)
		l.expectWithheld(http.StatusServiceUnavailable, recipe.RobotsUnreachable)
		time.Sleep(2 * time.Hour)
		l.expectWithheld(http.StatusGone, recipe.RobotsUnreachable)
	})
}

func TestAfterDowntimeRobotsTxtIsReadBeforeServing(t *testing.T) {
	withCopy(t, func(t *testing.T, l life) {
		l.site.Latency(2 * time.Second)
		l.downFor(2 * day)
		if answer := l.Suggest(`{"dishes":["hummus"]}`); len(answer.Suggestions) != 1 || answer.Spent.MS != 2000 || answer.Spent.Searches != 0 {
			t.Errorf("%+v", answer)
		}
		l.site.Robots(disallow)
		l.downFor(2 * day)
		l.expectWithheld(http.StatusGone, recipe.RobotsDisallowed)
	})
}

func TestANewBotNameIsJudgedAtOnce(t *testing.T) {
	withCopy(t, func(_ *testing.T, l life) {
		l.site.Robots("User-agent: OtherBot\nDisallow: /")
		time.Sleep(13 * time.Hour)
		l.Config.BotName = "Other"
		l.Restart()
		l.expectWithheld(http.StatusGone, recipe.RobotsDisallowed)
	})
}

func TestAnOldPageGetsOneConditionalRequestAfterItIsServed(t *testing.T) {
	withCopy(t, func(t *testing.T, l life) {
		l.downFor(7*day - time.Minute)
		l.expectServed()
		time.Sleep(time.Hour)
		if len(l.pageRequests()) != 1 {
			t.Fatalf("the site saw %q", l.site.Paths())
		}
		l.site.Latency(5 * time.Second)
		for range 10 {
			if answer := l.Suggest(`{"dishes":["hummus"]}`); len(answer.Suggestions) != 1 || answer.Spent.MS != 0 {
				t.Errorf("%+v", answer)
			}
			time.Sleep(time.Second)
		}
		if log := l.pageRequests(); len(log) != 2 || log[1].Header.Get("If-None-Match") != `W/"1"` || log[1].Header.Get("If-Modified-Since") == "" {
			t.Errorf("the page's log is %v", log)
		}
	})
}

func TestChecksStayWithinTheRequestsPageCount(t *testing.T) {
	withCopy(t, func(t *testing.T, l life) {
		for i := range 24 {
			title := fmt.Sprintf("Wobble %c%c", 'b'+i, 'b'+i)
			l.Keep(title, l.site.Recipe(fmt.Sprint("/", i), title))
		}
		l.downFor(8 * day)
		time.Sleep(time.Second)
		l.Call(http.MethodGet, "/v1/search?ingredient=egg&limit=100", "")
		time.Sleep(time.Hour)
		if checks := len(l.pageRequests()) - 25; checks != 18 {
			t.Errorf("%d checks", checks)
		}
	})
}

func TestAChangedOrMovedPageRefreshesTheCopyUnderItsID(t *testing.T) {
	withCopy(t, func(t *testing.T, l life) {
		moved := l.Web.Site("b.example").Recipe("/new", "Creamy Hummus")
		l.site.Handle("/hummus", testkit.Status(301, "Location", moved))
		l.downFor(8 * day)
		l.expectServed()
		if r := l.expectServed(); r.Title != "Creamy Hummus" || r.ID != l.id || r.Source.URL != moved {
			t.Errorf("the copy is %+v", r.Card)
		}
		if answer := l.Suggest(`{"dishes":["hummus"]}`); len(answer.Suggestions) != 1 || answer.Spent.Searches != 0 {
			t.Errorf("%+v", answer)
		}
	})
}

func TestAPageThatIsNoLongerOursToKeepIsWithdrawn(t *testing.T) {
	for _, c := range []struct {
		reason  recipe.Reason
		handler http.HandlerFunc
	}{
		{recipe.Gone, testkit.Status(410)},
		{recipe.NoRecipe, testkit.HTML("<p>We have moved on.</p>")},
		{recipe.Paywalled, testkit.HTML(strings.Replace(testkit.RecipePage("Hummus"), `"name"`, `"isAccessibleForFree":false,"name"`, 1))},
		{recipe.NotPermitted, testkit.Status(304, "X-Robots-Tag", "larderbot: noarchive")},
		{recipe.NotPermitted, testkit.Status(403)},
		{recipe.Paywalled, testkit.Status(402, "crawler-price", "USD 0.01")},
		{recipe.NotPermitted, testkit.Status(403, "crawler-error", "CrawlerForbidden")},
		{recipe.NotPermitted, testkit.Status(304, "Content-Usage", "train-ai=n, search=n")},
		{recipe.NotPermitted, testkit.Status(304, "Content-Signal", "search=no")},
		{recipe.NotPermitted, testkit.Status(304, "X-Robots-Tag", "unavailable_after: 1999-12-31")},
	} {
		reason, handler := c.reason, c.handler
		withCopy(t, func(t *testing.T, l life) {
			l.site.Handle("/hummus", handler)
			l.downFor(8 * day)
			l.expectServed()
			l.expectWithheld(http.StatusGone, reason)
			if answer := l.Suggest(`{"dishes":["hummus"]}`); len(answer.Suggestions) != 0 || len(l.pageRequests()) != 2 {
				t.Errorf("after %s: %+v, and the site saw %q", reason, answer, l.site.Paths())
			}
		})
	}
}

func TestAPageThatFailsOrSlowsUsDownForSevenDaysIsWithdrawn(t *testing.T) {
	for _, failure := range []http.HandlerFunc{testkit.Status(500), testkit.Status(429), testkit.Status(429, "Retry-After", "3600")} {
		withCopy(t, func(_ *testing.T, l life) {
			l.site.Handle("/hummus", failure)
			for _, pause := range []time.Duration{8 * day, 6 * day} {
				l.downFor(pause)
				l.expectServed()
			}
			l.downFor(day)
			l.expectWithheld(http.StatusGone, recipe.Unreachable)
		})
	}
}

func TestACopyThatNobodyWasServedForNinetyDaysIsDropped(t *testing.T) {
	withCopy(t, func(t *testing.T, l life) {
		// In steps, since a stop of over a week looks like a clock that was set ahead.
		idleFor := func(days int) {
			for ; days > 0; days -= 6 {
				l.downFor(time.Duration(min(days, 6)) * day)
				time.Sleep(time.Second)
			}
		}
		for range 2 {
			idleFor(89)
			l.expectServed()
		}
		l.downFor(30 * day)
		time.Sleep(time.Second)
		idleFor(89)
		if l.Store.Copies.Entry(l.id) == nil {
			t.Error("the long stop was counted")
		}
		idleFor(2)
		l.expectWithheld(http.StatusGone, recipe.Expired)
	})
}

func TestAFetchInFlightCannotBringAWithdrawnCopyBack(t *testing.T) {
	withCopy(t, func(t *testing.T, l life) {
		l.site.Handle("/hummus", testkit.Slow(10*time.Second, testkit.HTML(testkit.RecipePage("Hummus"))))
		l.downFor(8 * day)
		l.expectServed()
		if err := l.Store.Copies.Withdraw(t.Context(), recipe.Removed, l.id); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Minute)
		l.expectWithheld(http.StatusGone, recipe.Removed)
	})
}
