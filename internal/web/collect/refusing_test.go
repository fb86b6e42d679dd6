package collect_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

var dishes = []string{"hummus", "pancakes", "shakshuka", "frittata", "risotto", "lasagna", "falafel", "goulash", "paella", "ramen", "moussaka", "gazpacho"}

// closedSite is a site with an open robots.txt, and a page for each dish.
type closedSite struct {
	*apptest.Larder
	site *testkit.Site
}

func withSiteThatAnswers(t *testing.T, answer http.HandlerFunc, test func(*testing.T, closedSite)) {
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t))
		site := l.Web.Site("closed.example")
		site.Robots("")
		site.Handle("*", answer)
		for _, dish := range dishes {
			l.Search.Set(dish, site.URL("/"+dish))
		}
		test(t, closedSite{l, site})
	})
}

func (c closedSite) ask(dish string) recipe.Reason {
	if answer := c.Suggest(`{"dishes":["` + dish + `"]}`); len(answer.Unfilled) > 0 {
		return answer.Unfilled[0].Reason
	}
	return ""
}

func (c closedSite) pagesAsked() int {
	return len(slices.DeleteFunc(c.site.Paths(), func(path string) bool { return path == "/robots.txt" }))
}

func forbidding(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, http.StatusForbidden) }
}

func TestASiteThatSaysNoThreeTimesIsPassedOver(t *testing.T) {
	for _, c := range []struct {
		reason recipe.Reason
		answer http.HandlerFunc
	}{
		{recipe.NotPermitted, testkit.Status(403)},
		{recipe.Paywalled, testkit.Status(402)},
		{recipe.Challenged, testkit.Status(403, "cf-mitigated", "challenge")},
		{recipe.Challenged, forbidding(`<div id="px-captcha"></div>`)},
		{recipe.Challenged, testkit.HTML(`<html><link href="/_fs-ch-1T1w/styles.css"><title>Client Challenge</title>`)},
	} {
		withSiteThatAnswers(t, c.answer, func(t *testing.T, l closedSite) {
			for i, dish := range dishes {
				if i == 6 {
					l.Restart()
				}
				if reason := l.ask(dish); reason != c.reason {
					t.Errorf("%s is %q, want %q", dish, reason, c.reason)
				}
			}
			if l.pagesAsked() != 3 {
				t.Errorf("%s: the site saw %q", c.reason, l.site.Paths())
			}
		})
	}
}

func TestRequestsThatWaitTheirTurnStopAtTheThirdRefusal(t *testing.T) {
	withSiteThatAnswers(t, testkit.Status(403), func(t *testing.T, l closedSite) {
		l.Suggest(`{"dishes":["hummus","pancakes","shakshuka","frittata","risotto","lasagna"]}`)
		if l.pagesAsked() != 3 {
			t.Errorf("the site saw %q", l.site.Paths())
		}
	})
}

func TestASiteThatIsPassedOverCostsNoCandidateSlot(t *testing.T) {
	withSiteThatAnswers(t, testkit.Status(403), func(t *testing.T, l closedSite) {
		for _, dish := range dishes[:3] {
			l.ask(dish)
		}
		var results []string
		for i := range 5 {
			results = append(results, l.site.URL(fmt.Sprint("/paella-", i)))
		}
		l.Search.Set("paella", append(results, l.Web.Site("open.example").Recipe("/paella", "Paella"))...)
		if answer := l.Suggest(`{"dishes":["paella"]}`); len(answer.Suggestions) != 1 || answer.Spent.Pages != 1 {
			t.Errorf("%+v", answer)
		}
	})
}

func TestThePauseDoublesUntilTheSiteGivesAPage(t *testing.T) {
	withSiteThatAnswers(t, testkit.Status(403), func(t *testing.T, l closedSite) {
		rest := dishes
		expectAfter := func(pause time.Duration, want int) {
			t.Helper()
			time.Sleep(pause)
			l.ask(rest[0])
			rest = rest[1:]
			if l.pagesAsked() != want {
				t.Errorf("the site saw %q, want %d pages", l.site.Paths(), want)
			}
		}
		for i := range 3 {
			expectAfter(0, i+1)
		}
		expectAfter(5*time.Hour, 3)
		expectAfter(time.Hour, 4)
		expectAfter(11*time.Hour, 4)
		l.site.Recipe("/"+rest[0], rest[0])
		expectAfter(time.Hour, 5)
		expectAfter(0, 6)
		expectAfter(0, 7)
	})
}

func TestAPersonsImportsCannotCloseASiteToOthers(t *testing.T) {
	withSiteThatAnswers(t, testkit.Status(403), func(t *testing.T, l closedSite) {
		for i := range 4 {
			l.Call(http.MethodPost, "/v1/imports", fmt.Sprintf(`{"user":"ana","url":%q}`, l.site.URL(fmt.Sprint("/members/", i))))
		}
		l.site.Recipe("/hummus", "Hummus")
		if reason := l.ask("hummus"); reason != "" || l.pagesAsked() != 5 {
			t.Errorf("hummus is %q, and the site saw %q", reason, l.site.Paths())
		}
	})
}
