package importer_test

import (
	"fmt"
	"html"
	"net/http"
	"strings"
	"testing"

	"larder/internal/app/apptest"
	"larder/internal/importer"
	"larder/internal/recipe"
	"larder/internal/store/storetest"
	"larder/internal/testkit"
)

func metaRefresh(content string) string {
	return `<META HTTP-EQUIV="Refresh" content="` + html.EscapeString(content) + `">`
}

func TestARefreshIsARedirect(t *testing.T) {
	type answer struct {
		Status  int
		Headers struct{ Refresh string }
	}
	reported, want := testkit.Reported[struct{ Answer answer }, struct {
		Status int
		Title  string
	}](t, "link-refresh-redirect")
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		final := site.Recipe("/recipes/barley-soup", "Barley Soup")
		for i, handler := range []http.HandlerFunc{
			testkit.Status(reported.Answer.Status, "Refresh", strings.Replace(reported.Answer.Headers.Refresh, "https://example.org", site.URL(""), 1)),
			testkit.Status(http.StatusOK, "Refresh", "0;/recipes/barley-soup", "Content-Type", "text/plain"),
			testkit.HTML(metaRefresh("5;URL='recipes/barley-soup?si=abc#top'")),
			testkit.HTML(metaRefresh(` 0.5 , url = "` + final + `"`)),
		} {
			response := post(l, "u", site.Handle(fmt.Sprint("/", i), handler), "")
			if r := apptest.JSON[importer.Result](t, response, want.Status).Recipes[0]; r.Title != want.Title || r.Source.URL != final {
				t.Errorf("%d: saved %q from %s", i, r.Title, r.Source.URL)
			}
		}
	})
}

func TestARefreshPassesTheGateAndCountsAsARedirect(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site, closed := l.Web.Site("a.example"), l.Web.Site("closed.example")
		closed.Robots("User-agent: *\nDisallow: /")
		wantRefusal(t, post(l, "u", site.Handle("/out", testkit.HTML(metaRefresh("0;url="+closed.Recipe("/soup", "Soup")))), ""), "robots_disallowed")
		wantLog(t, closed, "/robots.txt")

		next := l.Web.Site("last.example").Recipe("/soup", "Soup")
		for hops := 1; hops <= 6; hops++ {
			handler := testkit.HTML(metaRefresh("0;url=" + next))
			if hops%2 == 0 {
				handler = testkit.Status(http.StatusFound, "Location", next)
			}
			if next = l.Web.Site(fmt.Sprintf("hop%d.example", hops)).Handle("/", handler); hops == 5 {
				save(t, l, "u", next, "")
			}
		}
		wantRefusal(t, post(l, "u", next, ""), "unreachable")
	})
}

func TestARefreshThatIsNoRedirectIsNotFollowed(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for i, c := range []struct {
			handler http.HandlerFunc
			reason  string
		}{
			{testkit.Status(http.StatusOK, "Cf-Mitigated", "challenge", "Refresh", "0;url=/soup"), "challenged"},
			{testkit.HTML(metaRefresh("0;/.well-known/sgcaptcha/?r=%2Fsoup")), "challenged"},
			{testkit.HTML(metaRefresh("2; url=/.within.website/x/cmd/anubis/api/pass-challenge?redir=%2F")), "challenged"},
			{testkit.HTML(metaRefresh("5; URL='/page?bm-verify=AAQ'")), "challenged"},
			{testkit.HTML(metaRefresh("0;url=/soup") + paywalled), "paywalled"},
			{testkit.HTML(metaRefresh("5")), "no_recipe"},
			{testkit.HTML(metaRefresh("0;url=/page")), "no_recipe"},
			{testkit.HTML(metaRefresh("1800;url=/logout")), "no_recipe"},
			{testkit.HTML(metaRefresh("0;url=recipes-app://soup")), "no_recipe"},
			{testkit.HTML("<noscript>" + metaRefresh("0;url=/enable-scripts") + "</noscript>"), "no_recipe"},
			{testkit.HTML(metaRefresh("0;url=/soup") + testkit.RecipePage("Stew")), ""},
		} {
			site := l.Web.Site(fmt.Sprintf("site%d.example", i))
			if url := site.Handle("/page", c.handler); c.reason == "" {
				save(t, l, "u", url, "")
			} else {
				wantRefusal(t, post(l, "u", url, ""), c.reason)
			}
			wantLog(t, site, "/robots.txt", "/page")
		}
	})
}

func TestAShareButtonsParametersMakeNoSecondImport(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		url := site.Recipe("/soup", "Soup")
		stored, err := storetest.SaveImports(t.Context(), l.Store.Imports, "early", recipe.Recipe{Card: recipe.Card{Title: "Old", Source: recipe.Source{URL: url + "?si=old"}}})
		if err != nil {
			t.Fatal(err)
		}
		for _, query := range []string{"?si=old", "?si=new&ref=share", ""} {
			if r := save(t, l, "early", url+query, "").Recipes[0]; r.ID != stored[0].Recipe.ID || r.Title != "Soup" {
				t.Errorf("%q did not update the stored import: %+v", query, r.Card)
			}
		}
		wantLog(t, site, "/robots.txt", "/soup", "/soup", "/soup")
		for query, want := range map[string]string{"?SI=x&ref=Share": "", "?ref=1042&si=x&size=2": "?ref=1042&size=2"} {
			if r := save(t, l, "late", url+query, "").Recipes[0]; r.Source.URL != url+want {
				t.Errorf("%q was saved under %s", query, r.Source.URL)
			}
		}
	})
}
