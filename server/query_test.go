package server_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"larder/internal/app/apptest"
	"larder/internal/importer"
	"larder/internal/suggest"
)

func TestEveryRouteRefusesAQueryThatItWouldNotReadWhole(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		pathParameter := regexp.MustCompile(`\{\w+\}`)
		for route, operations := range documentOf(t, l).Paths {
			if !strings.Contains(route, "/v1/") {
				continue
			}
			for method, op := range operations {
				cases := map[string]string{"a=b;c": "malformed", "q=100%+rye": "malformed", "alergens=dairy": "alergens: unknown", "stray": "stray: unknown", "=x": "unknown"}
				for _, p := range op.Parameters {
					if p.In != "query" {
						continue
					}
					cases[p.Name+"=c%E9leri"] = "UTF-8"
					if p.Schema.Type != "array" {
						cases[p.Name+"=1&"+p.Name+"=2"] = p.Name + ": expected one value"
					}
				}
				for query, want := range cases {
					got := l.Call(strings.ToUpper(method), pathParameter.ReplaceAllString(route, "a.example")+"?"+query, "")
					if got.Status != http.StatusBadRequest && got.Status != http.StatusUnprocessableEntity || !strings.Contains(got.Body, want) {
						t.Errorf("%s %s?%s: %d %s", method, route, query, got.Status, got.Body)
					}
				}
			}
		}
	})
}

func TestNoSpellingOfAQueryDropsAFilter(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		l.Keep("brownies", l.Web.Site("kitchen.example").Recipe("/brownies", "Brownies", "100 g walnuts", "200 g chocolate"))
		search := func(filter string) apptest.Response {
			return l.Call(http.MethodGet, "/v1/search?q=brownies&fetch=false&"+filter, "")
		}
		for filter, want := range map[string]int{"allergens=": 1, "allergens=&allergens=tree_nut": 0, "exclude=&exclude=walnuts&exclude=": 0, "exclude=walnuts,2%25+milk": 0} {
			if got := apptest.JSON[suggest.Results](t, search(filter), http.StatusOK); len(got.Results) != want {
				t.Errorf("%s gives %d results, want %d", filter, len(got.Results), want)
			}
		}
		for _, filter := range []string{"allergens=tree_nut;dairy", "exclude=walnuts,2%+milk"} {
			apptest.JSON[apptest.Problem](t, search(filter), http.StatusBadRequest)
		}
		apptest.JSON[apptest.Problem](t, l.Call(http.MethodGet, "/v1/search?q=brownies", `{"allergens":["tree_nut"]}`), http.StatusBadRequest)
		apptest.JSON[apptest.Problem](t, l.Call(http.MethodPost, "/v1/suggestions?allergens=tree_nut", `{}`), http.StatusUnprocessableEntity)
	})
}

func TestNoPartOfABodyIsDroppedInSilence(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		l.Keep("brownies", l.Web.Site("kitchen.example").Recipe("/brownies", "Brownies", "100 g walnuts", "200 g chocolate"))
		for _, c := range []struct{ path, body, cause string }{
			{"/v1/suggestions", `{"dishes":["brownies"],"allergens":["tree_nut"],"allergens":["egg"]}`, "allergens is given twice"},
			{"/v1/suggestions", `{"dishes":["brownies"],"allergens":["tree_nut"],"Allergens":null}`, "allergens is given twice"},
			{"/v1/suggestions", "{\"dishes\":[\"brownies\"],\"exclude\":[\"N\xfcsse\"]}", "UTF-8"},
			{"/admin/v1/signing-key/rotate", `{"immediately":true}`, "takes no body"},
		} {
			if got := l.Call(http.MethodPost, c.path, c.body); got.Status != http.StatusBadRequest || !strings.Contains(got.Body, c.cause) {
				t.Errorf("%s %s: %d %.200s", c.path, c.body, got.Status, got.Body)
			}
		}
	})
}

func TestOnlyAPlainRequestDeletesAllOfAPersonsImports(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		page := l.Web.Site("kitchen.example").Recipe("/rye", "Rye bread", "500 g rye flour")
		apptest.JSON[importer.Result](t, l.Call(http.MethodPost, "/v1/imports", `{"user":"ana","url":"`+page+`"}`), http.StatusCreated)
		token := []string{"Authorization", "Bearer " + tokenBy(t, l, apptest.APIKey)}
		kept := func() int {
			return len(apptest.JSON[importer.List](t, l.Call(http.MethodGet, "/v1/imports?user=ana", ""), http.StatusOK).Recipes)
		}
		for _, call := range []string{
			"?q=100%+rye", "?q=rye", "?q=", "?q", "?id=1;2", "?user=ana;q=rye", "?user=ana&user=bo", "?user=&user=bo", "?allergens=dairy", "?limit=1",
			"/", "//", "/?user=ana", "/%2F", "/%20", "/export", ` {"id":"1"}`, " id=1", ` ["1"]`,
		} {
			rest, body, _ := strings.Cut(call, " ")
			got := l.Call(http.MethodDelete, "/v1/imports"+rest, body, token...)
			if next := got.Header.Get("Location"); next != "" {
				got = l.Call(http.MethodDelete, next, body, token...)
			}
			if got.Status < http.StatusBadRequest || kept() != 1 {
				t.Fatalf("DELETE /v1/imports%s: %d, and %d are left", call, got.Status, kept())
			}
		}
		if got := l.Call(http.MethodDelete, "/v1/imports", "{}", token...); got.Status != http.StatusNoContent || kept() != 0 {
			t.Errorf("a plain DELETE: %d, and %d are left", got.Status, kept())
		}
	})
}

func TestAListJoinedWithCommasCountsAgainstItsLimit(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		id := l.Keep("hummus", l.Web.Site("kitchen.example").Recipe("/hummus", "Hummus", "400 g chickpeas"))
		for start, limit := range map[string]int{
			"/v1/search?fetch=false&exclude=": 500, "/v1/search?fetch=false&require=": 20, "/v1/search?fetch=false&q=hummus&staples=": 500,
			"/v1/recipes/" + id + "?pantry=": 500, "/v1/recipes/" + id + "?pantry=&staples=": 500,
		} {
			full := start + strings.Repeat("egg,", limit)
			if got := l.Call(http.MethodGet, full, ""); got.Status != http.StatusOK {
				t.Errorf("%s at its limit: %d %s", start, got.Status, got.Body)
			}
			got := apptest.JSON[apptest.Problem](t, l.Call(http.MethodGet, full+"egg", ""), http.StatusUnprocessableEntity)
			if !strings.Contains(got.Detail, fmt.Sprintf("at most %d entries", limit)) {
				t.Errorf("%s past its limit: %s", start, got.Detail)
			}
		}
	})
}
