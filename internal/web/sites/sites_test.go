package sites_test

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

func withSite(t *testing.T, test func(*testing.T, *apptest.Larder, *testkit.Site)) {
	synctest.Test(t, func(t *testing.T) {
		web := testkit.NewPipeWeb(t)
		site := web.Site("a.example")
		test(t, apptest.Start(t, web, func(s *app.Settings) { s.SearxngURL, s.Sites = "", []string{site.URL("")} }), site)
	})
}

func listing(root, entry string, urls ...string) http.HandlerFunc {
	body := ""
	for _, url := range urls {
		body += fmt.Sprintf("<%s><loc>%s</loc></%[1]s>", entry, url)
	}
	return testkit.Text("application/xml", fmt.Sprintf("<%s>%s</%[1]s>", root, body))
}

func urlset(urls ...string) http.HandlerFunc { return listing("urlset", "url", urls...) }
func sitemapIndex(urls ...string) http.HandlerFunc {
	return listing("sitemapindex", "sitemap", urls...)
}

func sitemapRequests(site *testkit.Site) []string {
	return slices.DeleteFunc(site.Paths(), func(path string) bool { return !strings.HasSuffix(path, ".xml") })
}

func TestDishesAreFoundInASitemapThatIsReadOnDemandAndAtMostDaily(t *testing.T) {
	withSite(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		site.Handle("/sitemap.xml", urlset(
			site.URL("/tag/hummus/"), site.URL("/hummus-sandwich/"), site.Recipe("/2026/01/easy-hummus-recipe.html", "Easy Hummus"),
			site.Recipe("/recipes/lasagna/1234", "Lasagna"), site.Recipe("/shakshuka-55", "Shakshuka"), "http://b.example/pancakes"))
		if time.Sleep(time.Hour); site.Paths() != nil {
			t.Errorf("unasked, it requested %q", site.Paths())
		}
		answer := l.Suggest(`{"dishes":["hummus","lasagne","pancakes"]}`)
		if len(answer.Suggestions) != 2 || answer.Unfilled[0].Reason != recipe.NoCandidates || len(site.Paths()) != 4 {
			t.Errorf("%+v for %q", answer, site.Paths())
		}
		if agent := site.Requests()[1].Header.Get("User-Agent"); !strings.HasPrefix(agent, "LarderBot/") {
			t.Errorf("read by %s", agent)
		}
		if answer = l.Suggest(`{"pantry":["eggs","onions"]}`); len(answer.Suggestions) != 3 || answer.Spent.Pages != 1 {
			t.Errorf("a pantry must get the dishes that the site has: %+v", answer)
		}
		l.Restart()
		time.Sleep(23 * time.Hour)
		l.Suggest(`{"dishes":["pancakes"]}`)
		if got := sitemapRequests(site); len(got) != 1 {
			t.Errorf("within a day: %q", got)
		}
		time.Sleep(7 * time.Hour)
		site.Handle("/sitemap.xml", urlset(site.Recipe("/pancakes", "Pancakes")))
		if answer = l.Suggest(`{"dishes":["pancakes"]}`); len(answer.Suggestions) != 1 {
			t.Errorf("the next day: %+v", answer)
		}
		l.Call(http.MethodPut, "/admin/v1/opt-outs/a.example", "")
		before := len(site.Paths())
		time.Sleep(48 * time.Hour)
		if l.Suggest(`{"dishes":["guacamole"]}`); len(site.Paths()) != before {
			t.Errorf("after the opt-out: %q", site.Paths()[before:])
		}
	})
}

func TestALargeIndexIsReadAcrossRequestsEachWithinItsBudget(t *testing.T) {
	for _, obstacle := range []string{"many sitemaps", "a Crawl-delay", "a slow answer"} {
		withSite(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
			last, parts := urlset(site.Recipe("/hummus", "Hummus")), 0
			switch obstacle {
			case "many sitemaps":
				parts = 40
			case "a Crawl-delay":
				site.Robots("User-agent: *\nCrawl-delay: 10")
			default:
				last = testkit.Slow(9*time.Second, last)
			}
			var children []string
			for i := range parts {
				children = append(children, site.Handle(fmt.Sprintf("/%d.xml", i), urlset(site.URL("/news"))))
			}
			site.Handle("/index.xml", sitemapIndex(append(children, site.Handle("/last.xml", last))...))
			site.Handle("/sitemap.xml", testkit.Status(http.StatusMovedPermanently, "Location", "/index.xml"))
			asked := 1
			for ; asked < 10; asked++ {
				answer := l.Suggest(`{"dishes":["hummus"]}`)
				if len(answer.Suggestions) == 1 {
					break
				}
				if answer.Spent.MS > 8000 || answer.Unfilled[0].RetryAfter == 0 {
					t.Errorf("with %s: %+v", obstacle, answer)
				}
				time.Sleep(11 * time.Second)
			}
			if got := sitemapRequests(site); asked == 1 || asked == 10 || len(got) != parts+3 {
				t.Errorf("with %s, %d requests for %q", obstacle, asked, got)
			}
		})
	}
}

func TestASitemapThatIsRefusedSaysWhyAndIsNotAskedForAgain(t *testing.T) {
	for cause, sitemap := range map[string]http.HandlerFunc{
		"loops":  sitemapIndex("http://a.example/sitemap.xml"),
		"50,000": testkit.Text("text/plain", strings.Repeat("http://a.example/hummus\n", 50_001)),
		"404":    http.NotFound,
	} {
		withSite(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
			site.Handle("/sitemap.xml", sitemap)
			for range 2 {
				if answer := l.Suggest(`{"dishes":["hummus"]}`); len(answer.Unfilled) != 1 || !strings.Contains(answer.Unfilled[0].Detail, cause) || answer.Unfilled[0].RetryAfter == 0 {
					t.Errorf("want %q in %+v", cause, answer)
				}
			}
			if len(site.Paths()) != 2 {
				t.Errorf("the site saw %q", site.Paths())
			}
		})
	}
}

func TestTheVeryFirstPantryGetsDishesThatTheSiteHas(t *testing.T) {
	withSite(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		site.Handle("/sitemap.xml", urlset(site.Recipe("/spanakopita", "Spanakopita"), site.Recipe("/tabbouleh", "Tabbouleh")))
		answer := l.Suggest(`{"pantry":["eggs","tomatoes"]}`)
		if len(answer.Suggestions) != 2 || len(answer.Unfilled) != 0 || len(sitemapRequests(site)) != 1 {
			t.Errorf("%+v after the requests %q", answer, site.Paths())
		}
	})
}

func TestAFreshFoodLeadsToDinnersThatAreNoDishByName(t *testing.T) {
	withSite(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		site.Handle("/sitemap.xml", urlset(
			site.Recipe("/cod-under-a-leek-blanket", "Cod Under a Leek Blanket", "4 cod fillets", "2 leeks", "600g potatoes", "30g butter", "salt"),
			site.Recipe("/walnut-whirls", "Walnut Whirls", "200g walnuts", "100g sugar", "100g butter")))
		const cook = `{"pantry":["cod","leeks","potatoes","butter","onions","rice"]}`
		answer := l.Suggest(cook)
		if len(answer.Suggestions) != 1 || answer.Suggestions[0].ToBuy != 0 || slices.Contains(site.Paths(), "/walnut-whirls") {
			t.Errorf("%+v for %q", answer, site.Paths())
		}
		if again := l.Suggest(cook); len(again.Suggestions) != 1 || again.Spent.Searches+again.Spent.Pages != 0 {
			t.Errorf("the same request again: %+v", again)
		}
	})
}
