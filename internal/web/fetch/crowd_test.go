package fetch_test

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"larder/budget"
	"larder/internal/app"
	"larder/internal/recipe"
	"larder/internal/suggest"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
)

func TestA429WithoutRetryAfterHoldsEveryoneBackForLongerEachTime(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		crowd := func() (requests int) {
			before := len(g.site.Paths())
			var people sync.WaitGroup
			for i := range 5 {
				people.Go(func() { g.getAs(g.Agents.All()[i%2], g.site.URL(fmt.Sprint("/", i))) })
			}
			people.Wait()
			return len(g.site.Paths()) - before
		}
		expectHold := func(hold time.Duration) {
			t.Helper()
			g.site.Handle("*", testkit.Status(http.StatusTooManyRequests))
			first := crowd()
			time.Sleep(hold - 10*time.Second)
			if later := crowd(); first != 1 || later != 0 {
				t.Errorf("the site saw %d requests, and %d more within %v", first, later, hold)
			}
			time.Sleep(10 * time.Second)
		}
		g.expect(g.site.URL("/soup"), "")
		expectHold(time.Minute)
		expectHold(2 * time.Minute)
		g.Restart()
		expectHold(4 * time.Minute)
		g.expect(g.site.Recipe("/soup", "Soup"), "")
		expectHold(time.Minute)
		g.expect(g.site.URL("/soup"), "")
	})
}

func TestASlowPageThatNobodyWaitsForIsRequestedOnceAndKept(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		g.Search.Set("hummus", g.site.Handle("/hummus", testkit.Slow(3*time.Second, testkit.HTML(testkit.RecipePage("Hummus")))))
		g.Search.Set("pancakes", g.Web.Site("b.example").Handle("/pancakes", testkit.Slow(3*time.Second, testkit.Status(500))))
		var answer suggest.Answer
		for range 30 {
			answer = g.Suggest(`{"dishes":["hummus","pancakes"],"budget_ms":600}`)
		}
		if len(answer.Suggestions) != 1 || len(answer.Unfilled) != 1 || answer.Unfilled[0].Reason != recipe.Unreachable {
			t.Errorf("the last answer is %+v", answer)
		}
		expectLog(t, g.site, "/robots.txt", "/hummus")
		expectLog(t, g.Web.Site("b.example"), "/robots.txt", "/pancakes")
	})
}

func TestOnePersonsManyRequestsDoNotKeepAHostFromAnother(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		g.site.Handle("*", testkit.Slow(time.Second, testkit.HTML(testkit.RecipePage("Soup"))))
		save := func(user string, page int) int {
			return g.Call(http.MethodPost, "/v1/imports", fmt.Sprintf(`{"user":%q,"url":"http://a.example/%s/%d"}`, user, user, page)).Status
		}
		var greedy sync.WaitGroup
		for page := range 30 {
			greedy.Go(func() { save("greedy", page) })
		}
		time.Sleep(1500 * time.Millisecond)
		began := time.Now()
		if status := save("modest", 0); status != http.StatusCreated || time.Since(began) > 3*time.Second {
			t.Errorf("status %d after %v, and the site saw %q", status, time.Since(began), g.site.Paths())
		}
		greedy.Wait()
	})
}

func TestAPersonDoesNotWaitBehindAFeedsRereadOfRobotsTxt(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		// A person was turned away here, so feeds stand aside for 30 s after the host's pause.
		g.expect(g.site.Handle("/busy", testkit.Status(503, "Retry-After", "86400")), recipe.Unreachable)
		g.expect(g.site.URL("/soup"), recipe.CrawlDelay)
		time.Sleep(24 * time.Hour)
		var feed sync.WaitGroup
		feed.Go(func() {
			if _, err := g.Gate.Robots(t.Context(), g.Agents.Feeds, "http://a.example"); err != nil {
				t.Error(err)
			}
		})
		synctest.Wait()
		began := time.Now()
		if g.expect(g.site.URL("/soup"), ""); time.Since(began) != 250*time.Millisecond {
			t.Errorf("the person waited %v", time.Since(began))
		}
		feed.Wait()
		expectLog(t, g.site, "/robots.txt", "/busy", "/robots.txt", "/soup")
	})
}

func TestBackgroundWorkThatWaitsForRoomLeavesTheHostToPeople(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		slow := g.Web.Site("slow.example")
		slow.Latency(20 * time.Second)
		var feeds sync.WaitGroup
		for _, origin := range []string{"http://slow.example", "http://a.example"} {
			feeds.Go(func() { _, _ = g.Gate.Robots(t.Context(), g.Agents.Feeds, origin) })
			synctest.Wait()
		}
		g.expect(g.site.URL("/soup"), "")
		feeds.Wait()
		expectLog(t, g.site, "/robots.txt", "/soup")
	}, func(s *app.Settings) { s.MaxFetches = 2 })
}

func TestShuttingDownDoesNotWaitForAHangingSitemap(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		g.site.Handle("/sitemap.xml", testkit.Slow(time.Hour, http.NotFound))
		g.Suggest(`{"dishes":["hummus"],"budget_ms":2000}`)
		expectLog(t, g.site, "/robots.txt", "/sitemap.xml")
		began := time.Now()
		if g.Restart(); time.Since(began) != 0 {
			t.Errorf("it took %v", time.Since(began))
		}
		g.site.Handle("/sitemap.xml", testkit.Text("text/xml", "<urlset><url><loc>"+g.site.Recipe("/hummus", "Hummus")+"</loc></url></urlset>"))
		if answer := g.Suggest(`{"dishes":["hummus"]}`); len(answer.Suggestions) != 1 {
			t.Errorf("the shutdown was held against the site: %+v", answer)
		}
	}, func(s *app.Settings) { s.Sites, s.SearxngURL = []string{"http://a.example"}, "" })
}

func TestSlowSitemapsDoNotMakeASitesPagesCountAsSlow(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		sitemap, _ := url.Parse(g.site.Handle("/sitemap.xml", testkit.Slow(5*time.Second, testkit.Text("text/xml", "<urlset/>"))))
		for range 3 {
			if _, err := g.Gate.Get(t.Context(), fetch.Request{Agent: g.Agents.Bot, URL: sitemap, Stream: func(*fetch.Response, io.Reader) error { return nil }}); err != nil {
				t.Fatal(err)
			}
		}
		var people sync.WaitGroup
		for i := range 6 {
			people.Go(func() { g.expect(g.site.URL(fmt.Sprint("/", i)), "") })
		}
		people.Wait()
	})
}

func TestAPersonsPageIsNotParsedBehindAFeedsPictures(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		var feeds sync.WaitGroup
		for i := range 2 {
			picture, _ := url.Parse(g.Web.Site(fmt.Sprintf("s%d.example", i)).Handle("/large", testkit.Text("image/png", strings.Repeat(" ", 6<<20))))
			feeds.Go(func() {
				_, _ = g.Gate.Get(t.Context(), fetch.Request{Agent: g.Agents.Feeds, URL: picture, Use: func(*fetch.Response) error {
					time.Sleep(10 * time.Second)
					return nil
				}})
			})
		}
		time.Sleep(3 * time.Second)
		began := time.Now()
		if g.expect(g.site.URL("/soup"), ""); time.Since(began) != 250*time.Millisecond {
			t.Errorf("the person waited %v", time.Since(began))
		}
		feeds.Wait()
	})
}

func TestAChallengeThatComesAsA429HoldsEveryoneBackToo(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, g gate) {
		g.expect(g.site.Handle("/soup", testkit.Status(429, "x-vercel-mitigated", "challenge")), recipe.Challenged)
		g.expect(g.site.URL("/stew"), recipe.CrawlDelay)
	})
}

func TestOnePersonsTricklingPagesLeaveRoomForOthers(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		large := strings.Repeat(" ", 1<<20+1<<16)
		greedy := budget.WithPerson(t.Context(), budget.Person{ID: "greedy", Limited: true})
		var fetches sync.WaitGroup
		for i := range 24 {
			u, _ := url.Parse(g.Web.Site(fmt.Sprintf("s%d.example", i)).Handle("/large", func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.WriteString(w, large)
				<-r.Context().Done()
			}))
			fetches.Go(func() { _, _ = g.Gate.Get(greedy, fetch.Request{Agent: g.Agents.Import, URL: u}) })
		}
		time.Sleep(time.Second)
		began := time.Now()
		if g.expect(g.site.Handle("/large", testkit.HTML(large)), ""); time.Since(began) != 250*time.Millisecond {
			t.Errorf("another person waited %v", time.Since(began))
		}
		fetches.Wait()
	}, func(s *app.Settings) { s.MaxFetches = 24 })
}
