package importer_test

import (
	"encoding/json"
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
	"larder/internal/importer"
	"larder/internal/testkit"
)

func onFakeClock(t *testing.T, test func(*testing.T, *apptest.Larder), adjust ...func(*app.Settings)) {
	synctest.Test(t, func(t *testing.T) { test(t, apptest.Start(t, testkit.NewPipeWeb(t), adjust...)) })
}

func post(l *apptest.Larder, user, url, html string) apptest.Response {
	body, _ := json.Marshal(map[string]string{"user": user, "url": url, "html": html})
	return l.Call(http.MethodPost, "/v1/imports", string(body))
}

func save(t testing.TB, l *apptest.Larder, user, url, html string) importer.Result {
	t.Helper()
	result := apptest.JSON[importer.Result](t, post(l, user, url, html), http.StatusCreated)
	if len(result.Recipes) == 0 {
		t.Fatalf("%s saved nothing", url)
	}
	return result
}

func wantRefusal(t *testing.T, response apptest.Response, reason string) {
	t.Helper()
	if p := apptest.JSON[apptest.Problem](t, response, http.StatusUnprocessableEntity); p.Reason != reason || !strings.HasSuffix(p.Detail, ".") {
		t.Errorf("want %s with a sentence, got %+v", reason, p)
	}
}

func wantLog(t *testing.T, site *testkit.Site, paths ...string) {
	t.Helper()
	if !slices.Equal(site.Paths(), paths) {
		t.Errorf("%s saw %q, want %q", site.Host, site.Paths(), paths)
	}
}

func titles(t *testing.T, l *apptest.Larder, query string, header ...string) (found []string, next string) {
	t.Helper()
	list := apptest.JSON[importer.List](t, l.Call(http.MethodGet, "/v1/imports?"+query, "", header...), http.StatusOK)
	for _, r := range list.Recipes {
		found = append(found, r.Title)
	}
	return found, list.NextCursor
}

func TestAPlainImportCostsRobotsTxtAndThePage(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		url := site.Handle("/soup", testkit.HTML(strings.Replace(testkit.RecipePage("Soup"), `"name"`, `"image":"/soup.jpg","name"`, 1)))
		site.Latency(time.Second)
		var people sync.WaitGroup
		for _, user := range []string{"u1", "u2", "u3"} {
			people.Go(func() {
				if r := save(t, l, user, url, "").Recipes[0]; r.Source.URL != url || r.ImageURL != site.URL("/soup.jpg") || len(r.Lacks) != 0 || r.Ingredients[0].Foods[0] != "egg" {
					t.Errorf("saved %+v", r)
				}
			})
		}
		people.Wait()
		wantLog(t, site, "/robots.txt", "/soup")
		for _, r := range site.Requests() {
			if r.Header.Get("User-Agent") != "LarderImport/1.0 (+http://larder.test/bot)" || r.Header.Get("Signature-Agent") != `"http://larder.test"` {
				t.Errorf("%s came with %v", r.Path, r.Header)
			}
		}
		if len(l.Store.Copies.Entries()) != 0 || l.Index.Len() != 0 {
			t.Error("an import became a shared copy")
		}
	})
}

func TestEachRedirectHopIsOnePageAndAnotherSiteOneRobotsTxt(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		short, site := l.Web.Site("short.example"), l.Web.Site("a.example")
		site.Handle("/old", testkit.Status(http.StatusMovedPermanently, "Location", "/soup"))
		final := site.Recipe("/soup", "Soup")
		url := short.Handle("/x", testkit.Status(http.StatusFound, "Location", site.URL("/old")))
		if r := save(t, l, "u", url, "").Recipes[0]; r.Source.URL != final {
			t.Errorf("saved under %s", r.Source.URL)
		}
		wantLog(t, short, "/robots.txt", "/x")
		wantLog(t, site, "/robots.txt", "/old", "/soup")
	})
}

func TestAFailingRobotsTxtIsTriedTwiceAndThePageNever(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		site.Handle("/robots.txt", testkit.Status(http.StatusServiceUnavailable))
		wantRefusal(t, post(l, "u", site.Recipe("/soup", "Soup"), ""), "robots_unreachable")
		wantLog(t, site, "/robots.txt", "/robots.txt")
	})
}

func TestARefusedImportSavesNothingAndChangesNothingShared(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		site.Robots("User-agent: LarderImport\nDisallow: /private")
		for reason, url := range map[string]string{
			"robots_disallowed": site.Recipe("/private", "Soup"),
			"paywalled":         site.Handle("/paid", testkit.HTML(paywalled)),
			"no_recipe":         site.Handle("/about", testkit.HTML("<p>About us")),
			"gone":              site.URL("/hummus"),
			"challenged":        site.Handle("/guarded", testkit.Status(http.StatusForbidden, "Cf-Mitigated", "challenge")),
			"deadline":          l.Web.Site("slow.example").Handle("/soup", testkit.Slow(time.Minute, http.NotFound)),
		} {
			wantRefusal(t, post(l, "u", url, ""), reason)
		}
		if saved, _ := titles(t, l, "user=u"); saved != nil {
			t.Errorf("saved %q", saved)
		}
		l.Keep("hummus", site.Recipe("/hummus", "Hummus"))
	})
}

var paywalled = strings.Replace(testkit.RecipePage("Soup"), `"name"`, `"isAccessibleForFree":"False","name"`, 1)

func TestAPhonesPageCausesNoRequest(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("a.example")
		url := site.URL("/soup")
		page := strings.Replace(testkit.RecipePage("Crème Soup"), "<head>", `<head><meta charset="windows-1252">`, 1)
		if r := save(t, l, "u", url, page).Recipes[0]; r.Title != "Crème Soup" {
			t.Errorf("saved %q", r.Title)
		}
		stepless := `<script type="application/ld+json">{"@type":"Recipe","name":"Toast","recipeIngredient":["bread"]}</script>`
		if r := save(t, l, "u", site.URL("/toast"), stepless).Recipes[0]; !slices.Equal(r.Lacks, []string{"steps"}) {
			t.Errorf("it lacks %q", r.Lacks)
		}
		wantRefusal(t, post(l, "u", url, paywalled), "paywalled")
		wantRefusal(t, post(l, "u", url, `<meta property="og:description" content="Recipe: http://a.example/stew">`), "no_recipe")
		wantRefusal(t, post(l, "u", url, strings.Repeat("x", 10<<20+1)), "too_large")
		if _, err := l.Store.Removals.OptOut(t.Context(), "a.example", ""); err != nil {
			t.Fatal(err)
		}
		wantRefusal(t, post(l, "u", url, page), "opted_out")
		wantLog(t, site)
	})
}

func TestAURLImportsAsPeoplePasteIt(t *testing.T) {
	l := apptest.Start(t, testkit.NewWeb(t))
	page := testkit.RecipePage("Soup")
	for clean, pasted := range map[string][]string{
		"https://example.com/soup": {
			" https://example.com/soup\n", "example.com/soup", "HTTPS://Example.COM:443/soup#recipe", "<https://example.com/soup>",
			"https://example.com/soup.", "Try this (https://example.com/soup)!", "Best Soup | Example.com https://example.com/soup?utm_source=share&fbclid=1",
			"“Soup” on Example.com: example.com/soup", "https://example.com/soup\nhttps://example.com/soup", "看看这个：https://example.com/soup。",
			"https://www.google.com/url?q=https%3A%2F%2Fexample.com%2Fsoup&sa=D", "\u00a0https://example.com/soup\u200b", "[Soup](https://example.com/soup)",
			"“https://example.com/soup”", "‘example.com/soup’", "https://example.com/soup😋👍🏽", "so good❤️https://example.com/soup❤️", "https://example.com/soup，很好吃",
			"https://example.com/soup?utm_source=a&amp;utm_medium=b", "https://www.google.co.uk/url?url=https://example.com/soup",
		},
		"https://xn--kche-0ra.de/suppe":          {"https://küche.de/suppe", "KÜCHE.de/suppe"},
		"https://example.com/Soup_(food)?p=2":    {"see https://example.com/Soup_(food)?p=2&utm_medium=x, it is good"},
		"https://example.com/r?ids={1}&x=2":      {"https://example.com/r?ids={1}&x=2"},
		"https://example.com/mum%E2%80%99s-soup": {"‘https://example.com/mum’s-soup’"},
		"http://127.0.0.1:8123/soup":             {"127.0.0.1:8123/soup"},
		"http://localhost:8123/soup":             {"localhost:8123/soup"},
	} {
		for _, text := range pasted {
			if got := save(t, l, "u", text, page).Recipes[0].Source.URL; got != clean {
				t.Errorf("%q gives %s", text, got)
			}
		}
	}
	for _, text := range []string{
		"", "soup", "lovely soup", "ftp://example.com/soup", "javascript:alert(1)", "file:///etc/hosts", "cook@example.com", "https://cook:secret@example.com/",
		"https://example.com/a https://example.org/b", "https://example.com/" + strings.Repeat("a", 5000), "http://",
	} {
		wantRefusal(t, post(l, "u", text, page), "invalid_url")
	}
}

func TestAPersonListsSearchesReadsAndDeletesOnlyTheirOwn(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		var ids []string
		for i, page := range []string{
			testkit.RecipePage("Moussaka", "2 eggplants", "100g cheddar"), testkit.RecipePage("Draft"), testkit.RecipePage("Leek Soup", "3 leeks"),
		} {
			ids = append(ids, save(t, l, "u1", fmt.Sprint("https://a.example/", i), page).Recipes[0].ID)
			time.Sleep(time.Second)
		}
		save(t, l, "u1", "https://a.example/1", testkit.RecipePage("Omelette"))
		save(t, l, "u2", "https://a.example/0", testkit.RecipePage("Other"))
		for query, want := range map[string]string{
			"": "Omelette,Leek Soup,Moussaka", "SOUPS": "Leek Soup", "aubergine": "Moussaka", "cheese+eggplant": "Moussaka", "eggs": "Omelette", "leek+cheese": "",
			"mouss": "Moussaka", "CHED": "Moussaka", "egg": "Omelette", "a.example+leek": "Leek Soup", "b.example": "",
		} {
			if got, _ := titles(t, l, "user=u1&q="+query); strings.Join(got, ",") != want {
				t.Errorf("%q finds %q", query, got)
			}
		}
		_, cursor := titles(t, l, "user=u1&limit=2")
		if rest, next := titles(t, l, "user=u1&limit=2&cursor="+cursor); !slices.Equal(rest, []string{"Moussaka"}) || next != "" {
			t.Errorf("the second page is %q", rest)
		}
		r := apptest.JSON[importer.Saved](t, l.Call(http.MethodGet, "/v1/imports/"+ids[0]+"?user=u1&servings=2", ""), http.StatusOK)
		if r.Ingredients[0].Quantity != 1 || r.Steps[1].Timers[0].Seconds != 600 {
			t.Errorf("for two: %+v", r)
		}

		token := apptest.JSON[struct{ Token string }](t, l.Call(http.MethodPost, "/v1/tokens", `{"user":"u2"}`), http.StatusOK).Token
		asOther := []string{"Authorization", "Bearer " + token}
		for _, c := range []struct {
			method, path string
			header       []string
			want         int
		}{
			{"GET", "/v1/imports/" + ids[0], asOther, 404}, {"DELETE", "/v1/imports/" + ids[0], asOther, 404},
			{"GET", "/v1/imports?user=u1", asOther, 403}, {"DELETE", "/v1/imports?user=u1", asOther, 403},
			{"GET", "/v1/recipes/" + ids[0], nil, 404}, {"DELETE", "/v1/imports", nil, 422}, {"GET", "/v1/imports?user=u1&cursor=x", nil, 422},
			{"DELETE", "/v1/imports/?user=u1", nil, 404}, {"DELETE", "/v1/imports?user=u1&q=soup", nil, 422},
			{"DELETE", "/v1/imports/" + ids[0] + "?user=u1", nil, 204}, {"DELETE", "/v1/imports", asOther, 204},
		} {
			if got := l.Call(c.method, c.path, "", c.header...); got.Status != c.want {
				t.Errorf("%s %s: %d %s", c.method, c.path, got.Status, got.Body)
			}
		}
		own, _ := titles(t, l, "user=u1")
		if other, _ := titles(t, l, "", asOther...); len(own) != 2 || other != nil {
			t.Errorf("left: %q and %q", own, other)
		}
	})
}

func BenchmarkImport(b *testing.B) {
	const roundTrip = 400 * time.Millisecond
	l, worst := apptest.Start(b, testkit.NewWeb(b)), 0.0
	for i := range 5 {
		site := l.Web.Site(fmt.Sprintf("s%d.example", i))
		site.Latency(roundTrip)
		url, began := site.Recipe("/soup", "Soup"), time.Now()
		save(b, l, "u", url, "")
		worst = max(worst, float64(time.Since(began))/float64(2*roundTrip))
	}
	if b.ReportMetric(worst, "x-round-trips"); worst > 1.15 {
		b.Errorf("an import took %.2f times its two round trips, want 1.15 at most", worst)
	}
}
