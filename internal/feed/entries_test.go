package feed_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

func hasThumbnail(t *testing.T, l *apptest.Larder, title string) bool {
	t.Helper()
	found := copies(t, l, "q="+title)
	if len(found) != 1 {
		t.Fatalf("%s has the copies %+v", title, found)
	}
	return found[0].Recipe.ThumbnailURL != ""
}

func TestAChangedEntryIsNotFollowedToAnotherSite(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		other, soup := l.Web.Site("b.example"), site.Recipe("/soup", "Soup")
		follow(t, l, site.Handle("/feed", rss(now(soup)...)))
		time.Sleep(time.Minute)
		site.Handle("/soup", testkit.Status(http.StatusMovedPermanently, "Location", other.Recipe("/soup", "Soup")))
		site.Handle("/feed", rss(now(soup)...))
		time.Sleep(3 * time.Hour)
		if status := followed(t, l)[0]; other.Paths() != nil || len(l.Store.Copies.Entries()) != 0 || status.Skipped[recipe.NotFollowed] != 1 {
			t.Errorf("the other site saw %q: %+v", other.Paths(), status)
		}
	})
}

func TestAThumbnailGoesWhenItsImageIsForbidden(t *testing.T) {
	for name, forbid := range map[string]func(l *apptest.Larder, site *testkit.Site){
		"by robots.txt": func(_ *apptest.Larder, site *testkit.Site) { site.Robots("User-agent: *\nDisallow: /*.png") },
		"by taking it off the page": func(_ *apptest.Larder, site *testkit.Site) {
			site.Handle("/feed", rss(now(site.Handle("/soup", pageWith("Soup", "")))...))
		},
		"by noimageindex": func(_ *apptest.Larder, site *testkit.Site) {
			site.Handle("/feed", rss(now(site.Handle("/soup", func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("X-Robots-Tag", "noimageindex")
				pageWith("Soup", `"image":"/soup.png", `)(w, r)
			}))...))
		},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
				site.Handle("/soup.png", picture(64, 64))
				follow(t, l, site.Handle("/feed", rss(now(site.Handle("/soup", pageWith("Soup", `"image":"/soup.png",`)))...)))
				time.Sleep(time.Minute)
				before := hasThumbnail(t, l, "soup")
				forbid(l, site)
				time.Sleep(13 * time.Hour)
				if !before || hasThumbnail(t, l, "soup") {
					t.Errorf("there was a thumbnail: %v. It must go", before)
				}
			})
		})
	}
}

func TestAnImageHostCanSayNo(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		images := l.Web.Site("b.example")
		marked := images.Handle("/stew.png", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("X-Robots-Tag", "noindex")
			picture(64, 64)(w, r)
		})
		follow(t, l, site.Handle("/feed", rss(now(
			site.Handle("/soup", pageWith("Soup", `"image":"`+images.Handle("/soup.png", picture(64, 64))+`",`)),
			site.Handle("/stew", pageWith("Stew", `"image":"`+marked+`",`)))...)))
		time.Sleep(time.Minute)
		if !hasThumbnail(t, l, "soup") || hasThumbnail(t, l, "stew") {
			t.Error("only the image without noindex must have a thumbnail")
		}
		if l.Call(http.MethodPut, "/admin/v1/opt-outs/b.example", ""); hasThumbnail(t, l, "soup") {
			t.Error("the thumbnail outlived the opt-out of its image's site")
		}
	})
}

func TestAnImageThatFailsInPassingIsTriedAgainAlone(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		saw := watch(t, site)
		site.Handle("/soup.png", testkit.Status(http.StatusServiceUnavailable))
		site.Handle("/bad.png", testkit.Text("image/png", "not a picture"))
		follow(t, l, site.Handle("/feed", rss(now(
			site.Handle("/soup", pageWith("Soup", `"image":"/soup.png",`)), site.Handle("/stew", pageWith("Stew", `"image":"/bad.png",`)))...)))
		saw(time.Minute, "/robots.txt", "/feed", "/soup", "/soup.png", "/stew", "/bad.png")
		site.Handle("/soup.png", picture(64, 64))
		if saw(time.Hour, "/feed?", "/soup.png"); !hasThumbnail(t, l, "soup") {
			t.Error("there is no thumbnail")
		}
	})
}

func TestAnEntryThatIsAlwaysRateLimitedHoldsUpNoOther(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		follow(t, l, site.Handle("/feed", rss(now(site.Handle("/1", testkit.Status(http.StatusTooManyRequests)), site.Recipe("/2", "Soup"))...)))
		time.Sleep(3 * time.Hour)
		if status := followed(t, l)[0]; status.Copies != 1 || status.Skipped[recipe.RateLimited] != 1 {
			t.Errorf("%+v", status)
		}
	})
}

func TestCopiesComeBackWhenRobotsTxtAllowsThemAgain(t *testing.T) {
	for _, refusal := range []string{"User-agent: *\nDisallow: /soup", "User-agent: *\nContent-Signal: search=no"} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
			follow(t, l, site.Handle("/feed", rss(now(site.Recipe("/soup", "Soup"))...)))
			time.Sleep(time.Minute)
			site.Robots(refusal)
			time.Sleep(24 * time.Hour)
			meanwhile := len(l.Store.Copies.Entries())
			site.Robots("")
			time.Sleep(72 * time.Hour)
			if meanwhile != 0 || len(l.Store.Copies.Entries()) != 1 {
				t.Errorf("%q: %d copies under it, and %d after", refusal, meanwhile, len(l.Store.Copies.Entries()))
			}
		})
	}
}

func TestAFeedThatGivesNothingSaysWhy(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		follow(t, l, site.Handle("/1-feed", rss(now(site.Handle("/soup", testkit.Status(http.StatusForbidden)))...)))
		follow(t, l, site.Handle("/2-undated.xml", tagged("application/xml", "<urlset><url><loc>"+site.Recipe("/stew", "Stew")+"</loc></url></urlset>")))
		time.Sleep(90 * time.Minute)
		if all := followed(t, l); all[0].Skipped[recipe.NotPermitted] != 1 || all[1].Reason != recipe.NoCandidates || all[1].Failures != 0 {
			t.Errorf("%+v", all)
		}
	})
}

func TestWithoutAPublicURLAThumbnailHasTheCallersScheme(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		web := testkit.NewPipeWeb(t)
		l, site := apptest.Start(t, web, func(s *app.Settings) { s.PublicURL = "" }), web.Site("a.example")
		site.Handle("/soup.png", picture(64, 64))
		follow(t, l, site.Handle("/feed", rss(now(site.Handle("/soup", pageWith("Soup", `"image":"/soup.png",`)))...)))
		time.Sleep(time.Minute)
		for header, scheme := range map[[2]string]string{{"X-Forwarded-Proto", "https"}: "https", {"Origin", "https://app.example"}: "http"} {
			if got := l.Call(http.MethodGet, "/v1/search?q=soup&fetch=false", "", header[:]...).Body; !strings.Contains(got, `"thumbnail_url":"`+scheme+"://") {
				t.Errorf("with %v the thumbnail is not over %s: %s", header, scheme, got)
			}
		}
	})
}
