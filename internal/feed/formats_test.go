package feed_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestEveryFormOfListingGivesCopies(t *testing.T) {
	reported, want := testkit.Reported[struct{ Feed string }, struct{ Copies int }](t, "feed-php-notice-first")
	for name, publish := range map[string]func(site *testkit.Site, page string) string{
		"a notice first": func(site *testkit.Site, _ string) string {
			return site.Handle("/feed", tagged("application/rss+xml", strings.ReplaceAll(reported.Feed, "https://example.org", site.URL(""))))
		},
		"an advertised JSON Feed": func(site *testkit.Site, page string) string {
			site.Handle("/feed.json", tagged("application/feed+json", fmt.Sprintf(`{"version":"https://jsonfeed.org/version/1","items":[{"id":"1","url":%q}]}`, page)))
			return site.Handle("/", testkit.HTML(`<link rel=alternate type=application/json href=/wp-json/wp/v2/pages/1>
				<link rel=alternate type=application/json href=/wp-json/feed><link rel=alternate type=application/feed+json href=/feed.json>`))
		},
		"a news sitemap": func(site *testkit.Site, page string) string {
			return site.Handle("/news.xml", document(`<urlset>%s</urlset>`,
				`<url><loc>%s</loc><news:news><news:publication_date>%s</news:publication_date></news:news></url>`, now(page)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
				follow(t, l, publish(site, site.Recipe("/recipes/barley-soup", "Barley Soup")))
				time.Sleep(time.Minute)
				if f := followed(t, l)[0]; f.Copies != want.Copies || f.Reason != "" {
					t.Errorf("%+v", f)
				}
			})
		})
	}
}

func TestAFeedThatAnswersIsUnreadableAndNotGone(t *testing.T) {
	for path, want := range map[string]struct {
		reason recipe.Reason
		says   string
	}{"/feed": {recipe.Unreadable, "<opml>"}, "/": {recipe.Unreadable, "<opml>"}, "/about": {recipe.Unreadable, "/about"}, "/missing": {recipe.Gone, "404"}} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
			site.Handle("/feed", tagged("text/xml", "<opml></opml>"))
			site.Handle("/", testkit.HTML(`<link rel=alternate type=application/rss+xml href=/feed>`))
			site.Handle("/about", testkit.HTML(`<p>About us`))
			follow(t, l, site.URL(path))
			time.Sleep(time.Minute)
			if f := followed(t, l)[0]; f.Reason != want.reason || !strings.Contains(f.LastError, want.says) {
				t.Errorf("%s: %+v", path, f)
			}
		})
	}
}
