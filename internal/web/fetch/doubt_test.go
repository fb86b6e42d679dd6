package fetch_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"larder/internal/recipe"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
)

const closedKitchen = "User-agent: *\nDisallow: /private\nDisallow: /_Incapsula_Resource"

// answerRobots has the site give another answer, and lets the stored file grow too old.
func (g gate) answerRobots(handler http.HandlerFunc) {
	g.site.Handle("/robots.txt", handler)
	g.Stop()
	time.Sleep(fetch.MaxRobotsAge)
	g.Restart()
}

func withStoredRules(t *testing.T, test func(*testing.T, gate)) {
	onFakeClock(t, func(t *testing.T, g gate) {
		g.site.Robots(closedKitchen)
		g.expect(g.site.URL("/private"), recipe.RobotsDisallowed)
		test(t, g)
	})
}

func withHeader(name, value string, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(name, value)
		next(w, r)
	}
}

func TestAGuardOrAnUnreadableBodyOnRobotsTxtIsNoPermission(t *testing.T) {
	for name, answer := range map[string]http.HandlerFunc{
		"SiteGround":            testkit.Status(202, "sg-captcha", "challenge"),
		"DataDome":              testkit.Status(403, "x-datadome", "protected"),
		"a price":               testkit.Status(402, "crawler-price", "USD 0.01"),
		"a block":               testkit.Status(403, "crawler-error", "CrawlerForbidden"),
		"Brotli":                withHeader("Content-Encoding", "br", testkit.Text("text/plain", "\x1b\x19\xf8")),
		"UTF-16 without a mark": testkit.Text("text/plain", strings.Join(strings.Split(closedKitchen, ""), "\x00")),
	} {
		t.Run(name, func(t *testing.T) {
			withStoredRules(t, func(t *testing.T, g gate) {
				g.answerRobots(answer)
				g.expect(g.site.URL("/private"), recipe.RobotsUnreachable)
				expectLog(t, g.site, "/robots.txt", "/robots.txt")
			})
		})
	}
}

func TestADoubtfulAnswerLeavesTheStoredRulesForThirtyDays(t *testing.T) {
	for name, answer := range map[string]http.HandlerFunc{
		"HTML": testkit.HTML("<!doctype html><title>One moment</title>"), "202": testkit.Status(202), "403": testkit.Status(403),
		"HTML sent as text": testkit.Text("text/plain", "Please wait.<script>go()</script>"), "JSON": testkit.Text("application/json", `{"error":1}`),
		"a redirect to the home page": redirect("/home"),
		"HTML that allows":            testkit.HTML("<pre>\nUser-agent: LarderBot\nAllow: /private\n</pre>"),
	} {
		t.Run(name, func(t *testing.T) {
			withStoredRules(t, func(_ *testing.T, g gate) {
				g.site.Recipe("/home", "Soup")
				g.answerRobots(answer)
				for range 3 {
					g.expect(g.site.URL("/private"), recipe.RobotsDisallowed)
					g.expect(g.site.URL("/soup"), "")
					g.Stop()
					time.Sleep(14*24*time.Hour + time.Hour)
					g.Restart()
				}
				g.expect(g.site.URL("/private"), "")
			})
		})
	}
}

func TestADoubtfulAnswerCanStillForbidMore(t *testing.T) {
	withStoredRules(t, func(_ *testing.T, g gate) {
		g.answerRobots(testkit.HTML("<pre>\nUser-agent: *\nDisallow: /soup\n</pre>"))
		g.expect(g.site.URL("/soup"), recipe.RobotsDisallowed)
		g.answerRobots(testkit.Status(403))
		g.expect(g.site.URL("/soup"), recipe.RobotsDisallowed)
		g.expect(g.site.URL("/private"), recipe.RobotsDisallowed)
	})
}

func TestAPlain404OrATextFileLoosensTheStoredRules(t *testing.T) {
	for _, answer := range []http.HandlerFunc{
		http.NotFound, testkit.Status(410), testkit.Text("text/plain", ""), testkit.HTML("# Sent as HTML by mistake\nUser-agent: *\nAllow: /"),
	} {
		withStoredRules(t, func(_ *testing.T, g gate) {
			g.answerRobots(testkit.Status(403))
			g.expect(g.site.URL("/private"), recipe.RobotsDisallowed)
			g.answerRobots(answer)
			g.expect(g.site.URL("/private"), "")
		})
	}
}

func TestARealPageThatLoadsAGuardsScriptIsNoChallenge(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, g gate) {
		page := testkit.HTML(testkit.RecipePage("Soup") + `<script src="/_Incapsula_Resource?SWJIYLWA=1"></script>`)
		g.expect(g.site.Handle("/soup", withHeader("X-DataDome", "protected", page)), "")
	})
}

func TestFastlysAndHumansChallengesOnRobotsTxtAreNoPermission(t *testing.T) {
	const assets = `<html><link href="/_fs-ch-1T1w/styles.css">`
	for _, challenge := range []http.HandlerFunc{
		testkit.HTML(assets + "<title>\n Client Challenge </title>"),
		func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `<div id="px-captcha">`, http.StatusForbidden)
		},
	} {
		onFakeClock(t, func(t *testing.T, g gate) {
			g.site.Handle("/robots.txt", challenge)
			g.expect(g.site.URL("/soup"), recipe.RobotsUnreachable)
			expectLog(t, g.site, "/robots.txt")
			good := g.Web.Site("b.example").Handle("/soup", testkit.HTML(assets+`<title>Soup</title><div id="px-captcha">`))
			g.expect(good, "")
		})
	}
}
