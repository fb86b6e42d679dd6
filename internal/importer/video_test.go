package importer_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/importer"
	"larder/internal/testkit"
)

const watch = "https://www.youtube.com/watch?v=abcdefghijk"

func withKey(s *app.Settings) { s.YoutubeKey = "secret-key" }

func publishVideo(l *apptest.Larder, title, description string) *testkit.Site {
	snippet, _ := json.Marshal(map[string]string{"title": title, "description": description})
	api := l.Web.Site("www.googleapis.com")
	api.Handle("/youtube/v3/videos", testkit.Text("application/json", fmt.Sprintf(`{"items":[{"snippet":%s}]}`, snippet)))
	return api
}

func outcomes(links []importer.Link) (all []string) {
	for _, link := range links {
		all = append(all, link.URL+" "+string(link.Reason))
	}
	return all
}

func TestAVideoCostsItsThreeLikeliestLinksOnePageEach(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		blog, short, youtube := l.Web.Site("blog.example"), l.Web.Site("short.example"), l.Web.Site("www.youtube.com")
		social, home := l.Web.Site("www.instagram.com"), l.Web.Site("home.example")
		blog.Recipe("/lentil-soup", "Lentil Soup")
		blog.Handle("/stock", testkit.HTML(`<meta property="og:description" content="See http://blog.example/deeper">`))
		short.Handle("/x", testkit.Status(http.StatusFound, "Location", "http://www.instagram.com/cook"))
		api := publishVideo(l, "The Best Lentil Soup", `My site: http://home.example
Follow me http://www.instagram.com/cook and buy my pan: https://amzn.to/123 or write to cook@home.example
Everything else http://short.example/x
Stock recipe: http://blog.example/stock

FULL RECIPE:
https://www.youtube.com/redirect?event=video_description&q=http%3A%2F%2Fblog.example%2Flentil-soup%3Futm_source%3Dyt
Again http://blog.example/lentil-soup`)

		result := save(t, l, "u", "Watch this https://youtu.be/abcdefghijk?si=123", "")
		want := []string{
			"http://blog.example/lentil-soup ", "http://blog.example/stock no_recipe", "http://short.example/x not_followed",
			"http://www.instagram.com/cook not_followed", "http://home.example/ not_followed", "https://amzn.to/123 not_followed",
		}
		if len(result.Recipes) != 1 || !slices.Equal(outcomes(result.Links), want) {
			t.Errorf("%d recipes, links %q", len(result.Recipes), outcomes(result.Links))
		}
		wantLog(t, api, "/youtube/v3/videos?id=abcdefghijk&key=secret-key&part=snippet")
		wantLog(t, blog, "/robots.txt", "/lentil-soup", "/stock")
		wantLog(t, short, "/robots.txt", "/x")
		for _, site := range []*testkit.Site{youtube, social, home} {
			wantLog(t, site)
		}
	}, withKey)
}

func TestAnotherSitesVideoIsReadFromItsPageAndAHangingLinkCostsOnlyItself(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		videos, blog := l.Web.Site("videos.example"), l.Web.Site("blog.example")
		l.Web.Site("slow.example").Latency(time.Minute)
		blog.Recipe("/soup", "Soup")
		url := videos.Handle("/v/1", testkit.HTML(`<script type="application/ld+json">{"@type":"VideoObject",
			"description":"Recipe http://slow.example/soup or http://blog.example/soup and http://blog.example/cut-sh..."}</script>`))
		if got := outcomes(save(t, l, "u", url, "").Links); !slices.Equal(got, []string{"http://slow.example/soup deadline", "http://blog.example/soup "}) {
			t.Errorf("links %q", got)
		}
		wantLog(t, videos, "/robots.txt", "/v/1")
		wantLog(t, blog, "/robots.txt", "/soup")
	})
}

func TestYouTubesRefusalsHaveTheirReasons(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		api := publishVideo(l, "Soup", "Recipe: http://nowhere.example/soup")
		response := post(l, "u", watch, "")
		wantRefusal(t, response, "no_recipe")
		if links := apptest.JSON[importer.Result](t, response, http.StatusUnprocessableEntity).Links; len(links) != 1 || links[0].Reason != "robots_unreachable" {
			t.Errorf("links %+v", links)
		}
		wantRefusal(t, post(l, "u", "https://www.youtube.com/embed/videoseries?list=1", ""), "no_recipe")
		for reason, answer := range map[string]struct {
			status int
			body   string
		}{
			"gone": {200, `{"items":[]}`}, "unreachable": {200, `<html>`}, "no_youtube_key": {400, `{}`},
			"rate_limited": {403, `{"error":{"errors":[{"reason":"quotaExceeded"}]}}`},
		} {
			api.Handle("/youtube/v3/videos", func(w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(answer.status)
				fmt.Fprint(w, answer.body)
			})
			wantRefusal(t, post(l, "u", "m.youtube.com/shorts/abcdefghijk", ""), reason)
		}
		l.Config.YoutubeKey = ""
		l.Restart()
		wantRefusal(t, post(l, "u", l.Web.Site("short.example").Handle("/v", testkit.Status(http.StatusFound, "Location", watch)), ""), "no_youtube_key")
	}, withKey)
}
