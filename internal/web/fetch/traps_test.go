package fetch_test

import (
	"compress/gzip"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/recipe"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
)

// Each test here is a fault that another fetcher shipped.

func TestTrapRulesNotCheckedOnRedirectHops(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		other := g.Web.Site("b.example")
		other.Robots("User-agent: *\nDisallow: /")
		g.site.Robots("User-agent: *\nDisallow: /private")
		g.expect(g.site.Handle("/in", redirect("/private")), recipe.RobotsDisallowed)
		g.expect(g.site.Handle("/out", redirect(other.URL("/soup"))), recipe.RobotsDisallowed)
		expectLog(t, g.site, "/robots.txt", "/in", "/out")
		expectLog(t, other, "/robots.txt")
	})
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func TestTrapUnreachableRobotsTxtReadAsPermission(t *testing.T) {
	for _, failure := range []http.HandlerFunc{testkit.Status(500), testkit.Status(503), testkit.Status(429), hangUp, redirect("/robots.txt")} {
		onFakeClock(t, func(t *testing.T, g gate) {
			g.site.Handle("/robots.txt", failure)
			g.expect(g.site.URL("/soup"), recipe.RobotsUnreachable)
			g.expect(g.site.URL("/stew"), recipe.RobotsUnreachable)
			expectLog(t, g.site, "/robots.txt")
		})
	}
}

func TestTrapRedirectedRobotsTxtMisfiledOrCutShort(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		other := g.Web.Site("b.example")
		g.site.Handle("/robots.txt", redirect(other.URL("/1")))
		for i := 1; i < 5; i++ {
			other.Handle(fmt.Sprint("/", i), redirect(fmt.Sprint("/", i+1)))
		}
		other.Handle("/5", testkit.Text("text/plain", "User-agent: *\nDisallow: /"))
		g.expect(g.site.URL("/soup"), recipe.RobotsDisallowed)
		g.expect(other.Recipe("/soup", "Soup"), "")
		expectLog(t, other, "/1", "/2", "/3", "/4", "/5", "/robots.txt", "/soup")
	})
}

func TestTrapByteOrderMarkOrBadBytesVoidTheRules(t *testing.T) {
	for _, file := range []string{
		"\xef\xbb\xbfUser-agent: *\nDisallow: /", "# caf\xe9 \xff\x00\nUser-agent: *\rDisallow: /",
		"User-agent: *\nDisallow: /\n" + strings.Repeat("# a very long file\n", 100_000),
	} {
		onFakeClock(t, func(_ *testing.T, g gate) {
			g.site.Robots(file)
			g.expect(g.site.URL("/soup"), recipe.RobotsDisallowed)
		})
	}
}

func TestTrapCrawlDelayIgnoredUndercuttingOrNotAppliedAfterRobotsTxt(t *testing.T) {
	for delay, want := range map[string]time.Duration{"3": 3 * time.Second, "0.01": 250 * time.Millisecond} {
		onFakeClock(t, func(t *testing.T, g gate) {
			g.site.Robots("User-agent: *\nCrawl-delay: " + delay)
			g.expect(g.site.URL("/soup"), "")
			g.expect(g.site.URL("/stew"), "")
			if gap := g.site.ShortestGap(); gap != want {
				t.Errorf("with a delay of %s the gap was %v", delay, gap)
			}
		})
	}
}

func TestTrapDelayForgottenWithIdleState(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		g.site.Robots("User-agent: *\nCrawl-delay: 43200")
		g.expect(g.site.URL("/soup"), recipe.CrawlDelay)
		time.Sleep(11 * time.Hour)
		g.Restart()
		g.expect(g.site.URL("/soup"), recipe.CrawlDelay)
		time.Sleep(time.Hour)
		g.expect(g.site.URL("/soup"), "")
		expectLog(t, g.site, "/robots.txt", "/soup")
	})
}

func TestTrapBurstsFromParallelWork(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		var open atomic.Int32
		g.site.Handle("*", func(http.ResponseWriter, *http.Request) {
			if open.Add(1) > 1 {
				t.Error("two requests at once")
			}
			time.Sleep(300 * time.Millisecond)
			open.Add(-1)
		})
		var callers sync.WaitGroup
		for i := range 12 {
			callers.Go(func() { g.getAs(g.Agents.All()[i%2], g.site.URL(fmt.Sprint("/", i))) })
		}
		callers.Wait()
		if n, gap := len(g.site.Paths()), g.site.ShortestGap(); n != 13 || gap < 250*time.Millisecond {
			t.Errorf("%d requests, %v apart", n, gap)
		}
	})
}

func TestTrapSizeCapBeforeDecompression(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, g gate) {
		for size, want := range map[int]recipe.Reason{fetch.MaxPageBytes: "", fetch.MaxPageBytes + 1: recipe.TooLarge} {
			g.expect(g.site.Handle("/bomb", func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Encoding", "gzip")
				packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
				_, _ = packer.Write(make([]byte, size))
				_ = packer.Close()
			}), want)
		}
	})
}

func TestTrapNameOrRedirectToAPrivateAddress(t *testing.T) {
	// Every name of the web leads to loopback, which is not allowed here.
	g := newGate(t, testkit.NewWeb(t), func(s *app.Settings) { s.AllowNetwork = nil })
	g.expect(g.site.URL("/soup"), recipe.AddressRefused)
	expectLog(t, g.site)

	var reached atomic.Bool
	private := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) }))
	defer private.Close()
	g.Stop()
	larder, err := app.Start(t.Context(), g.Config, app.Surroundings{Log: g.Log, Route: func(guarded fetch.DialFunc) fetch.DialFunc {
		// Only the named site goes round the guard, as a public one would pass it.
		public := g.Web.Route((&net.Dialer{}).DialContext)
		return func(ctx context.Context, network, address string) (net.Conn, error) {
			if strings.HasPrefix(address, "b.example:") {
				return public(ctx, network, address)
			}
			return guarded(ctx, network, address)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	g.App = larder
	g.expect(g.Web.Site("b.example").Handle("/out", redirect(private.URL+"/soup")), recipe.AddressRefused)
	if reached.Load() {
		t.Error("the private server was reached")
	}
}

// The guard is a function: nothing is dialled here.
func TestTheAddressGuard(t *testing.T) {
	network := fetch.Network{Allow: []netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")}}
	for _, address := range []string{"93.184.216.34:80", "93.184.216.34:443", "[2606:4700::1]:443", "10.1.2.3:8080", "[::ffff:10.1.2.3]:81"} {
		if err := network.Check(address); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
	for _, address := range []string{
		"93.184.216.34:8080", "127.0.0.1:80", "0.0.0.0:80", "10.2.0.1:80", "172.16.0.1:80", "192.168.1.1:443", "100.64.0.1:80",
		"169.254.169.254:80", "168.63.129.16:80", "224.0.0.1:80", "[::1]:80", "[::ffff:127.0.0.1]:80", "[fe80::1%eth0]:80",
		"[fc00::1]:80", "[64:ff9b::7f00:1]:80", "[2002:7f00:1::]:80", "localhost:80",
	} {
		if network.Check(address) == nil {
			t.Errorf("%s is admitted", address)
		}
	}
}

func TestTrapOneGetSentTwice(t *testing.T) {
	g := newGate(t, testkit.NewWeb(t))
	g.expect(g.site.Handle("/soup", hangUp), recipe.Unreachable)
	expectLog(t, g.site, "/robots.txt", "/soup")
}

func TestTrapSharedWorkCancelledWithItsFirstCaller(t *testing.T) {
	onFakeClock(t, func(t *testing.T, g gate) {
		g.site.Latency(2 * time.Second)
		go func() {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			_, _ = g.Gate.Get(ctx, fetch.Request{Agent: g.Agents.Bot, URL: &url.URL{Scheme: "http", Host: g.site.Host, Path: "/stew"}})
		}()
		time.Sleep(500 * time.Millisecond)
		g.expect(g.site.URL("/soup"), "")
		expectLog(t, g.site, "/robots.txt", "/soup")
	})
}
