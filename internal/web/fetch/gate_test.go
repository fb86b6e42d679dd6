package fetch_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/store/coordination"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
)

// gate is the real gate on a fake clock, with one site that allows everything.
type gate struct {
	*apptest.Larder
	t    *testing.T
	site *testkit.Site
}

func onFakeClock(t *testing.T, test func(*testing.T, gate), adjust ...func(*app.Settings)) {
	synctest.Test(t, func(t *testing.T) { test(t, newGate(t, testkit.NewPipeWeb(t), adjust...)) })
}

func newGate(t *testing.T, web *testkit.Web, adjust ...func(*app.Settings)) gate {
	site := web.Site("a.example")
	site.Handle("*", testkit.HTML("hello"))
	site.Robots("")
	return gate{apptest.Start(t, web, adjust...), t, site}
}

// getAs fetches within the usual budget, and returns "" or the reason why not.
func (g gate) getAs(agent *fetch.Agent, address string) recipe.Reason {
	ctx, cancel := context.WithTimeout(g.t.Context(), 8*time.Second)
	defer cancel()
	u, _ := url.Parse(address)
	if _, err := g.Gate.Get(ctx, fetch.Request{Agent: agent, URL: u}); err != nil {
		return recipe.AsRefusal(err).Reason
	}
	return ""
}

func (g gate) expect(address string, want recipe.Reason) {
	g.t.Helper()
	if got := g.getAs(g.Agents.Bot, address); got != want {
		g.t.Errorf("%s: reason %q, want %q", address, got, want)
	}
}

func expectLog(t *testing.T, site *testkit.Site, want ...string) {
	t.Helper()
	if got := site.Paths(); !slices.Equal(got, want) {
		t.Errorf("%s saw %q, want %q", site.Host, got, want)
	}
}

func redirect(to string) http.HandlerFunc { return testkit.Status(http.StatusFound, "Location", to) }

func TestRequestsSayWhoWeAreAndCarryNoCookies(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		g.expect(g.site.Handle("/in", testkit.Status(http.StatusFound, "Location", "/soup", "Set-Cookie", "a=b")), "")
		expectLog(t, g.site, "/robots.txt", "/in", "/soup")
		for _, r := range g.site.Requests() {
			if r.Header.Get("User-Agent") != "PantryBot/1.0 (+http://larder.test/bot)" || r.Header.Get("Cookie") != "" || r.Header.Get("Signature") == "" {
				t.Errorf("%s came with %v", r.Path, r.Header)
			}
		}
	}, func(s *app.Settings) { s.BotName = "Pantry" })
}

func TestOnlyPlainWebAddressesPass(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		g.expect("ftp://a.example/soup", recipe.InvalidURL)
		g.expect("http://cook:secret@a.example/soup", recipe.InvalidURL)
		expectLog(t, g.site)
		g.expect(g.site.Handle("/out", redirect("http://cook:secret@a.example/soup")), recipe.Unreachable)
		expectLog(t, g.site, "/robots.txt", "/out")
	})
}

func TestAnOptOutStopsEvenRobotsTxt(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		sub := g.Web.Site("blog.a.example")
		if _, err := g.Store.Removals.OptOut(t.Context(), "a.example", ""); err != nil {
			t.Fatal(err)
		}
		for _, agent := range g.Agents.All() {
			if got := g.getAs(agent, sub.URL("/soup")); got != recipe.OptedOut {
				t.Errorf("%s: %q", agent.Token, got)
			}
		}
		other := g.Web.Site("b.example")
		other.Handle("/robots.txt", redirect(sub.URL("/robots.txt")))
		g.expect(other.URL("/soup"), recipe.RobotsUnreachable)
		expectLog(t, sub)
	})
}

func TestEachAgentGoesByItsOwnToken(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		g.site.Robots("User-agent: GPTBot\nUser-agent: larderimport\nDisallow: /\n\nUser-agent: *\nDisallow: /private")
		g.expect(g.site.URL("/soup"), "")
		g.expect(g.site.URL("/private/soup"), recipe.RobotsDisallowed)
		if got := g.getAs(g.Agents.Import, g.site.URL("/soup")); got != recipe.RobotsDisallowed {
			t.Errorf("the import agent: %q", got)
		}
		expectLog(t, g.site, "/robots.txt", "/soup")
	})
}

func TestAClientErrorOnRobotsTxtMeansNoRules(t *testing.T) {
	for _, status := range []int{400, 401, 403, 404, 410} {
		onFakeClock(t, func(_ *testing.T, g gate) {
			g.site.Handle("/robots.txt", testkit.Status(status))
			g.expect(g.site.URL("/soup"), "")
		})
	}
}

func TestEachAgentMeetsAFailedRereadInItsOwnWay(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		g.expect(g.site.URL("/1"), "")
		g.site.Handle("/robots.txt", testkit.Status(500))
		if err := g.Gate.Recheck(t.Context(), g.Agents.Bot, "http://a.example"); err != nil {
			t.Fatal(err)
		}
		g.expect(g.site.URL("/2"), "")
		if feeds, saver := g.getAs(g.Agents.Feeds, g.site.URL("/3")), g.getAs(g.Agents.Import, g.site.URL("/4")); feeds != recipe.RobotsUnreachable || saver != feeds {
			t.Errorf("feeds %q, import %q", feeds, saver)
		}
		time.Sleep(24 * time.Hour)
		g.expect(g.site.URL("/5"), recipe.RobotsUnreachable)
		expectLog(t, g.site, "/robots.txt", "/1", "/robots.txt", "/2", "/robots.txt", "/robots.txt", "/robots.txt")
	})
}

func TestChallengesAreKnownByTheirHeadersAndNeverRetried(t *testing.T) {
	for _, challenge := range []http.HandlerFunc{
		testkit.Status(403, "cf-mitigated", "challenge"), testkit.Status(202, "x-amzn-waf-action", "challenge"),
		testkit.Status(405, "x-amzn-waf-action", "captcha"), testkit.Status(202, "sg-captcha", "challenge"),
		testkit.Status(502, "crawler-error", "InternalError"), testkit.Status(403, "x-datadome", "protected"), testkit.Status(403, "x-dd-b", "1"),
		testkit.HTML(`<html><head><meta name="robots" content="noindex"><script src="/_Incapsula_Resource?SWJIYLWA=1"></script></head></html>`),
		testkit.HTML(`<!doctype html><script id="anubis_challenge" type="application/json">{}</script>`),
	} {
		onFakeClock(t, func(t *testing.T, g gate) {
			g.expect(g.site.Handle("/soup", challenge), recipe.Challenged)
			g.expect(g.site.Handle("/text", testkit.HTML("Just a moment: captcha")), "")
			expectLog(t, g.site, "/robots.txt", "/soup", "/text")
			guarded := g.Web.Site("b.example")
			guarded.Handle("/robots.txt", challenge)
			if got := g.getAs(g.Agents.Import, guarded.URL("/soup")); got != recipe.RobotsUnreachable {
				t.Errorf("behind a challenged robots.txt: %q", got)
			}
			expectLog(t, guarded, "/robots.txt")
		})
	}
}

func TestStatusesHaveReasons(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, g gate) {
		for status, want := range map[int]recipe.Reason{
			404: recipe.Gone, 410: recipe.Gone, 401: recipe.NotPermitted, 403: recipe.NotPermitted, 402: recipe.Paywalled,
			202: recipe.Unreachable, 500: recipe.Unreachable, 304: recipe.Unreachable, 302: recipe.Unreachable,
		} {
			g.expect(g.site.Handle(fmt.Sprint("/", status), testkit.Status(status)), want)
		}
	})
}

func TestRetryAfterPushesEveryRequestBack(t *testing.T) {
	for name, value := range map[string]func() string{
		"seconds": func() string { return "3600" },
		"date":    func() string { return time.Now().Add(time.Hour).UTC().Format(http.TimeFormat) },
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, g gate) {
				g.expect(g.site.Handle("/busy", testkit.Status(429, "Retry-After", value())), recipe.RateLimited)
				time.Sleep(59 * time.Minute)
				g.expect(g.site.URL("/soup"), recipe.CrawlDelay)
				ctx, cancel := context.WithTimeout(t.Context(), 8*time.Second)
				defer cancel()
				if g.Gate.Recheck(ctx, g.Agents.Bot, "http://a.example") == nil {
					t.Error("robots.txt was not pushed back")
				}
				time.Sleep(time.Minute)
				g.expect(g.site.URL("/soup"), "")
				expectLog(t, g.site, "/robots.txt", "/busy", "/soup")
			})
		})
	}
}

func TestARecheckDoesNotStartTheCrawlDelayClock(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		g.site.Robots("User-agent: *\nCrawl-delay: 60")
		if err := g.Gate.Recheck(t.Context(), g.Agents.Bot, "http://a.example"); err != nil {
			t.Fatal(err)
		}
		g.expect(g.site.URL("/soup"), "")
		if err := g.Gate.Recheck(t.Context(), g.Agents.Bot, "http://a.example"); err != nil {
			t.Fatal(err)
		}
		if log := g.site.Requests(); len(log) != 3 || log[2].At.Sub(log[0].At) != 500*time.Millisecond {
			t.Errorf("the log is %v", log)
		}
	})
}

func TestFiveRedirectsAreFollowedAndNoMore(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		for i := range 6 {
			g.site.Handle(fmt.Sprint("/", i), redirect(fmt.Sprint("/", i+1)))
		}
		g.expect(g.site.URL("/0"), recipe.Unreachable)
		expectLog(t, g.site, "/robots.txt", "/0", "/1", "/2", "/3", "/4", "/5")
		g.expect(g.site.URL("/1"), "")
	})
}

func TestASiteThatHangsIsGivenUpAfter30Seconds(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		u, _ := url.Parse(g.site.Handle("/soup", testkit.Slow(time.Hour, http.NotFound)))
		began := time.Now()
		_, err := g.Gate.Get(t.Context(), fetch.Request{Agent: g.Agents.Bot, URL: u})
		if took := time.Since(began); recipe.AsRefusal(err).Reason != recipe.Unreachable || took != 30250*time.Millisecond {
			t.Errorf("after %v: %v", took, err)
		}
	})
}

func TestTheDailyCapCoversARegistrableDomainButNotRobotsTxt(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		quota := coordination.Quota{Name: "requests to a.example", Limit: fetch.DailyRequests, Period: 24 * time.Hour}
		for range fetch.DailyRequests - 1 {
			if _, err := g.Store.Coordination.Spend(t.Context(), quota); err != nil {
				t.Fatal(err)
			}
		}
		sub := g.Web.Site("blog.a.example")
		g.expect(g.site.URL("/last"), "")
		g.expect(sub.Recipe("/soup", "Soup"), recipe.RateLimited)
		expectLog(t, sub, "/robots.txt")
		time.Sleep(24 * time.Hour)
		g.expect(sub.URL("/soup"), "")
	})
}

func TestPastTheCapOnFetchesInFlightPeopleAreTurnedAway(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		go g.expect(g.site.Handle("/slow", testkit.Slow(5*time.Second, testkit.HTML("hello"))), "")
		time.Sleep(time.Second)
		other := g.Web.Site("b.example")
		g.expect(other.Recipe("/soup", "Soup"), recipe.RateLimited)
		expectLog(t, other)
		time.Sleep(5 * time.Second)
		g.expect(other.URL("/soup"), "")
	}, func(s *app.Settings) { s.MaxFetches = 1 })
}

func TestAProxyCarriesEveryRequest(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		// The web's one server answers for the proxy too, and goes by the Host header.
		g.Web.Site("proxy.example")
		g.expect(g.site.URL("/soup"), "")
		for _, r := range g.site.Requests() {
			if !strings.HasPrefix(r.Header.Get("Proxy-Authorization"), "Basic ") {
				t.Errorf("%s went round the proxy", r.Path)
			}
		}
		g.expect("http://127.0.0.2/soup", recipe.AddressRefused)
	}, func(s *app.Settings) { s.Proxy = "http://larder:secret@proxy.example:3128" })
}

func TestAProxyIsHandedNoNameOfThisMachineOrItsNetwork(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		// All connections are in memory, and end at the web's one server, which stands for the proxy.
		g.Web.Site("proxy.example")
		for _, host := range []string{"localhost", "app.localhost", "localhost.localdomain", "127.1", "2130706433", "0x7f.0.0.1", "intranet", "printer.local"} {
			g.expect("http://"+host+"/soup", recipe.AddressRefused)
			expectLog(t, g.Web.Site(host))
		}
		g.expect("http://LOCALHOST./soup", recipe.AddressRefused)
		g.expect(g.site.URL("/soup"), "")
	}, func(s *app.Settings) { s.Proxy, s.AllowNetwork = "http://proxy.example:3128", nil })
}
