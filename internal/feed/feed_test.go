package feed_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/feed"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

const gap = 2500 * time.Millisecond

func onFakeClock(t *testing.T, test func(*testing.T, *apptest.Larder, *testkit.Site)) {
	synctest.Test(t, func(t *testing.T) {
		web := testkit.NewPipeWeb(t)
		test(t, apptest.Start(t, web), web.Site("a.example"))
	})
}

// tagged answers 304 while the body is the same.
func tagged(contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Etag", fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE([]byte(body))))
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(body))
	}
}

type listed struct {
	url string
	at  time.Time
}

func now(urls ...string) (all []listed) {
	for _, url := range urls {
		all = append(all, listed{url, time.Now()})
	}
	return all
}

func document(root, entry string, entries []listed) http.HandlerFunc {
	body := ""
	for _, e := range entries {
		body += fmt.Sprintf(entry, e.url, e.at.UTC().Format(time.RFC3339))
	}
	return tagged("application/xml", fmt.Sprintf(root, body))
}

func rss(entries ...listed) http.HandlerFunc {
	return document(`<rss version="2.0"><channel>%s</channel></rss>`,
		`<item><link>%s</link><pubDate>%s</pubDate><description>The whole post, as a feed has it.</description></item>`, entries)
}

func urlset(entries ...listed) http.HandlerFunc {
	return document(`<urlset>%s</urlset>`, `<url><loc>%s</loc><lastmod>%s</lastmod></url>`, entries)
}

func sitemapIndex(entries ...listed) http.HandlerFunc {
	return document(`<sitemapindex>%s</sitemapindex>`, `<sitemap><loc>%s</loc><lastmod>%s</lastmod></sitemap>`, entries)
}

func pageWith(title, fields string) http.HandlerFunc {
	return tagged("text/html", strings.Replace(testkit.RecipePage(title), `"name"`, fields+`"name"`, 1)+`<a href="/linked">more</a>`)
}

func picture(width, height int) http.HandlerFunc {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, height)))
	return testkit.Text("image/png", encoded.String())
}

func follow(t testing.TB, l *apptest.Larder, url string) feed.Followed {
	t.Helper()
	return apptest.JSON[feed.Followed](t, l.Call(http.MethodPost, "/admin/v1/feeds", `{"url":"`+url+`"}`), http.StatusCreated)
}

func followed(t testing.TB, l *apptest.Larder) []feed.Followed {
	t.Helper()
	return apptest.JSON[struct{ Feeds []feed.Followed }](t, l.Call(http.MethodGet, "/admin/v1/feeds", ""), http.StatusOK).Feeds
}

// watch returns a check of the requests that a site gets in the next stretch of time. A "?" marks a conditional one.
func watch(t *testing.T, site *testkit.Site) func(time.Duration, ...string) {
	seen := 0
	return func(period time.Duration, want ...string) {
		t.Helper()
		time.Sleep(period)
		var got []string
		for _, r := range site.Requests()[seen:] {
			if seen++; r.Header.Get("If-None-Match") != "" {
				r.Path += "?"
			}
			got = append(got, r.Path)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s saw %q, want %q", site.Host, got, want)
		}
	}
}

func copies(t *testing.T, l *apptest.Larder, query string) []suggest.Found {
	t.Helper()
	return apptest.JSON[suggest.Results](t, l.Call(http.MethodGet, "/v1/search?fetch=false&"+query, ""), http.StatusOK).Results
}

func TestAFeedIsPolledPolitelyAndOnlyChangesCostRequests(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		other, saw := l.Web.Site("b.example"), watch(t, site)
		site.Handle("/", testkit.HTML(`<link rel="alternate" type="application/rss+xml" title="Comments Feed" href="/comments/feed/">
			<link rel="alternate" type="application/rss+xml" href="/feed"><a href="/linked">more</a>`))
		site.Handle("/soup.png", picture(960, 480))
		entries := now(
			site.Handle("/1-soup", pageWith("Lentil Soup", `"image":"/soup.png",`)), site.Handle("/2-news", testkit.HTML("News")),
			site.Handle("/3-paid", pageWith("Paid Soup", `"isAccessibleForFree":false,`)),
			site.Handle("/4-away", testkit.Status(http.StatusFound, "Location", other.URL("/stew"))), other.Recipe("/stew", "Stew"))
		site.Handle("/feed", rss(entries...))
		follow(t, l, site.URL("/"))
		saw(time.Minute, "/robots.txt", "/", "/feed", "/1-soup", "/soup.png", "/2-news", "/3-paid", "/4-away")
		saw(time.Hour, "/feed?")
		l.Restart()
		saw(time.Hour, "/feed?")

		entries[0].at, entries[1].at = time.Now(), time.Now()
		site.Handle("/1-soup", pageWith("Red Lentil Soup", `"image":"/soup.png",`))
		site.Recipe("/2-news", "Hummus")
		site.Handle("/feed", rss(entries...))
		saw(time.Hour, "/feed?", "/1-soup?", "/2-news")
		if found := copies(t, l, "ingredient=egg"); len(found) != 2 || len(copies(t, l, "q=red+lentil")) != 1 {
			t.Errorf("the copies are %+v", found)
		}
		if agent := site.Requests()[0].Header.Get("User-Agent"); site.ShortestGap() < gap || other.Paths() != nil || !strings.HasPrefix(agent, "LarderFeeds/") {
			t.Errorf("%s left a gap of %v, and the other site saw %q", agent, site.ShortestGap(), other.Paths())
		}

		l.Call(http.MethodPut, "/admin/v1/opt-outs/a.example", "")
		saw(48 * time.Hour)
		if status := followed(t, l)[0]; status.Reason != recipe.OptedOut || status.Source != site.URL("/feed") {
			t.Errorf("after the opt-out: %+v", status)
		}
	})
}

func TestAFeedsCopyLinksOutHasOurThumbnailAndKeepsNoSteps(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		site.Handle("/good.png", picture(960, 480))
		site.Handle("/bad.png", testkit.Text("image/png", "not a picture"))
		ours := site.Recipe("/pancakes", "Pancakes")
		ourID := l.Keep("pancakes", ours)
		site.Handle("/feed", rss(now(
			site.Handle("/hummus", pageWith("Hummus", `"image":"/good.png","recipeCategory":"Their Own Tag",`)),
			site.Handle("/stew", pageWith("Stew", `"image":"/bad.png",`)), ours)...))
		follow(t, l, site.URL("/feed"))
		time.Sleep(time.Minute)

		answer := l.Suggest(`{"dishes":["hummus","pancakes"]}`)
		card := answer.Suggestions[0].Recipe
		if card.HasSteps || card.ImageURL != "" || card.PublishedAt.IsZero() || slices.Contains(card.Categories, "Their Own Tag") || answer.Spent.Searches != 0 {
			t.Errorf("the card is %+v, for %+v", card, answer.Spent)
		}
		if kept := answer.Suggestions[1].Recipe; kept.ID != ourID || !kept.HasSteps {
			t.Errorf("the bot's copy became %+v", kept)
		}
		if stew := copies(t, l, "q=stew"); len(stew) != 1 || stew[0].Recipe.ThumbnailURL != "" {
			t.Errorf("with a bad image: %+v", stew)
		}
		path := strings.TrimPrefix(card.ThumbnailURL, "http://larder.test")
		if size, err := jpeg.DecodeConfig(strings.NewReader(l.Call(http.MethodGet, path, "").Body)); err != nil || size.Width != 480 {
			t.Errorf("the thumbnail is %+v: %v", size, err)
		}
		stored, _ := os.ReadFile(filepath.Join(l.Config.Data, kv.FileName))
		if bytes.Contains(stored, []byte("Prepare the Hummus")) || bytes.Contains(stored, []byte("The whole post")) || !bytes.Contains(stored, []byte("Prepare the Pancakes")) {
			t.Error("the data file must hold the bot's steps, and no others and no entry's body")
		}

		site.Robots("User-agent: LarderFeeds\nDisallow: /")
		time.Sleep(13 * time.Hour)
		if l.Call(http.MethodGet, path, "").Status != http.StatusNotFound || len(l.Store.Copies.Entries()) != 1 {
			t.Error("the feeds' copies and thumbnails must go under their own token, and the bot's stay")
		}
	})
}

func TestWithoutAUsableFeedRecentSitemapEntriesAreFollowed(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		saw, longAgo := watch(t, site), time.Now().AddDate(-1, 0, 0)
		site.Robots("Sitemap: " + site.URL("/index.xml"))
		site.Handle("/", testkit.HTML(`<link rel="alternate" type="application/atom+xml" href="/broken">`))
		old := listed{site.Recipe("/old", "Old Soup"), longAgo}
		site.Handle("/index.xml", sitemapIndex(
			listed{site.Handle("/new.xml", urlset(append(now(site.Recipe("/soup", "Soup")), old)...)), time.Now()},
			listed{site.Handle("/archive.xml", urlset(old)), longAgo}))
		added := follow(t, l, site.URL(""))
		saw(time.Minute, "/robots.txt", "/", "/broken", "/index.xml", "/new.xml", "/soup")
		saw(time.Hour, "/index.xml?")
		if status := followed(t, l)[0]; status.Source != "sitemaps" || status.LastError != "" {
			t.Errorf("%+v", status)
		}
		if removed := l.Call(http.MethodDelete, "/admin/v1/feeds/"+added.ID, ""); removed.Status != http.StatusNoContent || len(followed(t, l)) != 0 {
			t.Errorf("removing: %+v", removed)
		}
		saw(5 * time.Hour)
	})
}

func TestAListingThatCannotBeUsedShowsItsCause(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		causes := map[string]string{
			site.Handle("/loop.xml", sitemapIndex(now(site.Handle("/inner.xml", sitemapIndex(now(site.URL("/loop.xml"))...)))...)): "loops",
			site.Handle("/huge.xml", testkit.Text("text/plain", strings.Repeat(site.URL("/soup\n"), 50_001))):                      "50,000",
			site.Handle("/foreign.xml", rss(now("http://b.example/soup")...)):                                                      "another site",
			site.URL("/missing.xml"): "404",
		}
		for url := range causes {
			follow(t, l, url)
		}
		time.Sleep(time.Minute)
		for _, status := range followed(t, l) {
			if !strings.Contains(status.LastError, causes[status.URL]) {
				t.Errorf("%+v", status)
			}
		}
		if len(site.Paths()) != 6 {
			t.Errorf("the site saw %q", site.Paths())
		}
	})
}

func TestAnUnreadableRobotsTxtForbidsAllAndFailuresBackOff(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		saw := watch(t, site)
		site.Handle("/robots.txt", testkit.Status(http.StatusInternalServerError))
		l.Config.Feeds = []string{site.Handle("/feed", rss(now(site.Recipe("/soup", "Soup"))...))}
		l.Restart()
		saw(13*time.Hour, "/robots.txt", "/robots.txt", "/robots.txt")
		if status := followed(t, l)[0]; status.Failures != 3 || status.Reason != recipe.RobotsUnreachable {
			t.Errorf("%+v", status)
		}
		site.Robots("")
		saw(90*time.Minute, "/robots.txt", "/feed", "/soup")
		l.Config.Feeds = nil
		l.Restart()
		saw(5 * time.Hour)
	})
}

func TestABacklogDelaysNoPersonAndSurvivesARestart(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		var urls []string
		for i := range 50 {
			urls = append(urls, site.Recipe(fmt.Sprint("/", i), fmt.Sprint("Soup ", i)))
		}
		follow(t, l, site.Handle("/feed", rss(now(urls...)...)))
		time.Sleep(20*time.Second + time.Millisecond)
		began := time.Now()
		if l.Keep("hummus", site.Recipe("/hummus", "Hummus")); time.Since(began) > 250*time.Millisecond {
			t.Errorf("a person waited %v", time.Since(began))
		}
		time.Sleep(time.Second)
		l.Restart()
		time.Sleep(10 * time.Minute)
		if held, asked := len(l.Store.Copies.Entries()), len(site.Paths()); held != 51 || asked != 53 {
			t.Errorf("%d copies for %d requests", held, asked)
		}
	})
}

func BenchmarkPollingManyHosts(b *testing.B) {
	round := func(hosts int) time.Duration {
		web := testkit.NewWeb(b)
		var feeds []string
		for i := range hosts {
			site := web.Site(fmt.Sprintf("s%d.example", i))
			site.Latency(200 * time.Millisecond)
			site.Handle("/soup.png", picture(64, 64))
			feeds = append(feeds, site.Handle("/feed", rss(now(site.Handle("/soup", pageWith("Soup", `"image":"/soup.png",`)), site.Recipe("/stew", "Stew"))...)))
		}
		began := time.Now()
		l := apptest.Start(b, web, func(s *app.Settings) { s.Feeds = feeds })
		for len(l.Store.Copies.Entries()) < 2*hosts && time.Since(began) < time.Minute {
			time.Sleep(20 * time.Millisecond)
		}
		return time.Since(began)
	}
	ratio := float64(round(200)) / float64(round(1))
	if b.ReportMetric(ratio, "x-one-host"); ratio > 1.2 {
		b.Errorf("200 hosts take %.2f times as long as one, want 1.2 at most", ratio)
	}
}
