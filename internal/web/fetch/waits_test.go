package fetch_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestRetryAfterIsKeptHoweverItIsSpelt(t *testing.T) {
	type answer struct {
		Status  int
		Headers map[string]string
	}
	reported, expected := testkit.Reported[answer, struct {
		Between [2]int `json:"retry_after_between"`
	}](t, "retry-after-decimal")
	// The fake clock starts at midnight on 1 January 2000.
	for _, text := range []string{reported.Headers["Retry-After"], " 600 ", "6e2", "Sat, 01 Jan 2000 00:10:00 GMT", "Sat, 1 Jan 2000 01:10:00 +0100", "2000-01-01T00:10:00Z"} {
		onFakeClock(t, func(t *testing.T, g gate) {
			g.expect(g.site.Handle("/busy", testkit.Status(reported.Status, "Retry-After", text)), recipe.RateLimited)
			next := g.Call(http.MethodPost, "/v1/imports", fmt.Sprintf(`{"user":"ana","url":%q}`, g.site.URL("/soup")))
			if wait := apptest.JSON[apptest.Problem](t, next, next.Status).RetryAfter; wait < expected.Between[0] || wait > expected.Between[1] {
				t.Errorf("after %q: %s", text, next.Body)
			}
		})
	}
}

// Each fake clock starts at the same time, so the second run's is a day behind the first's end.
func TestAClockThatIsSetBackBlocksNoSiteAndKeepsItsCrawlDelay(t *testing.T) {
	folder := t.TempDir()
	sameData := func(s *app.Settings) { s.Data = folder }
	const delayed = "User-agent: *\nCrawl-delay: 5"
	onFakeClock(t, func(_ *testing.T, g gate) {
		time.Sleep(24 * time.Hour)
		g.site.Robots(delayed)
		g.expect(g.site.URL("/soup"), "")
		down := g.Web.Site("down.example")
		down.Handle("*", testkit.Status(500))
		g.expect(down.URL("/soup"), recipe.RobotsUnreachable)
		g.Search.Set("hummus", down.URL("/hummus"))
		g.Suggest(`{"dishes":["hummus"]}`)
		g.Call(http.MethodPost, "/publishers/a.example/recheck", "", "Accept", "application/json")
	}, sameData)
	onFakeClock(t, func(t *testing.T, g gate) {
		g.site.Robots(delayed)
		g.expect(g.site.URL("/soup"), "")
		if gap := g.site.ShortestGap(); gap < 5*time.Second {
			t.Errorf("a gap of %v", gap)
		}
		g.Keep("hummus", g.Web.Site("down.example").Recipe("/hummus", "Hummus"))
		recheck := g.Call(http.MethodPost, "/publishers/a.example/recheck", "", "Accept", "application/json")
		if wait := apptest.JSON[apptest.Problem](t, recheck, recheck.Status).RetryAfter; wait > 60 {
			t.Errorf("a recheck must wait %d s", wait)
		}
	}, sameData)
}
