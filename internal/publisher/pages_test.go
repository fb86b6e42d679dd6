package publisher_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"larder/cache"
	"larder/internal/app"
	"larder/internal/recipe"
	"larder/internal/store/storetest"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
	"larder/internal/web/robots"
)

func TestTheBotPageStatesTheValuesThatDriveTheGate(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		w.Agents.Feeds.LeastGap = 7 * time.Second
		p := w.get("/bot")
		p.says("#PantryBot", w.kitchen.Requests()[0].Header.Get("User-Agent"), "0.25 seconds", "less than 90 minutes old", "sitemaps only when")
		p.says("#PantryImport", "1 more try", "for that person only")
		p.says("#PantryFeeds", "7 seconds", "never stores the steps", "thumbnail")
		p.says("main", "every 45 minutes", "over 3 days ago", "5,000 a day", "without a valid signature is not ours")
		p.says(`a[href="mailto:operator@larder.test"]`, "operator@larder.test")
		p.says("main", "Content-Usage", "unavailable_after", "We do not read TDMRep or RSL", "its rules stay for 30 days", "stay away for 1 minute")
		p.omits("noindex, nofollow", "Larder")
		if got := w.Call(http.MethodGet, "/", ""); got.Status != http.StatusFound || got.Header.Get("Location") != "/bot" {
			t.Errorf("/ gives %d %v", got.Status, got.Header)
		}
	}, func(s *app.Settings) {
		s.BotName, s.RobotsMaxAge, s.PageMaxAge = "Pantry", 90*time.Minute, 72*time.Hour
	})
}

func TestTheLinesToPasteDoWhatTheySay(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		p := w.get("/bot")
		allows := func(lines *goquery.Selection, agent *fetch.Agent, path string) bool {
			return robots.Parse([]byte(lines.Text())).For(agent.Token).Check(path).Allowed
		}
		for _, agent := range w.Agents.All() {
			lines := p.Find("#" + agent.Token + " pre")
			if allows(lines.Eq(0), agent, "/recipes/soup") || !allows(lines.Eq(1), agent, "/recipes/soup") || allows(lines.Eq(1), agent, "/shop") {
				t.Errorf("%s is offered %q", agent.Token, lines.Text())
			}
			if allows(p.Find("#out ~ pre").First(), agent, "/recipes/soup") {
				t.Errorf("the lines for all agents let %s in", agent.Token)
			}
		}
	})
}

func TestTheLinesToPasteChangeNothingForOthersWhereverTheyGo(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		w.get("/bot").Find("pre:contains(User-agent)").Each(func(_ int, lines *goquery.Selection) {
			for _, file := range []string{
				"", "User-agent: *\nCrawl-delay: 10\n", "User-agent: *\nCrawl-delay: 10", "User-agent: *\n\n", "User-agent: *\nDisallow: /shop\n",
				"User-agent: Googlebot\nSitemap: /s.xml\n", "User-agent: *\nContent-Signal: search=yes\n",
			} {
				before := robots.Parse([]byte(file)).For("Googlebot")
				for _, pasted := range []string{file + lines.Text(), lines.Text() + "\n" + file} {
					after := robots.Parse([]byte(pasted)).For("Googlebot")
					if after.CrawlDelay() != before.CrawlDelay() || !after.Check("/").Allowed || after.Check("/shop").Allowed != before.Check("/shop").Allowed {
						t.Errorf("Googlebot is affected by %q", pasted)
					}
				}
			}
		})
	})
}

func TestTheBotPageAdmitsWhatTheOperatorLeftOut(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, w world) {
		w.get("/bot").says("main", "requests are unsigned", "has given no address")
	}, func(s *app.Settings) { s.PublicURL, s.Contact = "", "" })
}

func TestLinksKeepThePublicURLsPath(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		w.get("/publishers/kitchen.example").Find(`a[href^="/"], form`).Each(func(_ int, s *goquery.Selection) {
			if target := s.AttrOr("href", s.AttrOr("action", "")); !strings.HasPrefix(target, "/larder/") {
				t.Errorf("a link leads to %s", target)
			}
		})
	}, func(s *app.Settings) { s.PublicURL = "http://larder.test/larder" })
}

func TestThePublisherPageShowsCopiesRobotsAndRequestsButNoContent(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		time.Sleep(6 * time.Hour)
		blog := w.Web.Site("blog.kitchen.example")
		blog.Robots("User-agent: *\nCrawl-delay: 2\nDisallow: /drafts\nContent-Signal: use=reference\n\nUser-agent: LarderFeeds\nDisallow: /")
		w.Keep("pancakes", blog.Recipe("/pancakes", "Pancakes"))
		w.Keep("guacamole", w.Web.Site("otherkitchen.example").Recipe("/g", "Guacamole"))
		time.Sleep(24 * time.Hour)

		response := w.Call(http.MethodGet, "/publishers/kitchen.example", "")
		p := w.html(response, http.StatusOK)
		p.says(".records", "Hummus", "http://kitchen.example/hummus", "Pancakes", "Kept 1 Jan 2000")
		p.says("main", "It answered 404", "Read on 2 Jan 2000", "LarderBot, LarderImport: the group for * applies", "We wait 2 seconds",
			"copies keep no steps", "Disallow: /drafts", "Line 7 shuts us out", "Not opted out")
		p.omits(hummusLine, hummusStep, "Guacamole")
		if !strings.Contains(response.Header.Get("X-Robots-Tag"), "noindex") || p.Find(`meta[name=robots][content^=noindex]`).Length() != 1 {
			t.Error("the page may be indexed")
		}
		logged := map[string]int{}
		for _, request := range append(w.kitchen.Requests(), blog.Requests()...) {
			logged[request.At.UTC().Format("2 Jan 2006")]++
		}
		days := p.Find("#days tbody tr").Each(func(_ int, row *goquery.Selection) {
			if day, shown := row.Children().First().Text(), row.Children().Last().Text(); shown != fmt.Sprint(logged[day]) {
				t.Errorf("%s: the page says %s requests, the logs %d", day, shown, logged[day])
			}
		})
		if days.Length() != 30 || len(logged) != 2 {
			t.Errorf("%d days are shown, and the logs have %v", days.Length(), logged)
		}
	})
}

func TestAnImportLeavesNoTraceOnAPublicPage(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		unvisited := w.Web.Site("diary.example")
		request := w.ask("diary.example")
		paths := []string{"/publishers/diary.example", "/publishers/kitchen.example", request.path()}
		var before []string
		for _, path := range paths {
			before = append(before, w.Call(http.MethodGet, path, "").Body)
		}
		unvisited.Robots("# " + request.Code)
		w.saveImport(unvisited.Recipe("/cake", "Cake"), "Cake", "3 eggs")
		w.saveImport(w.kitchen.Recipe("/pie", "Pie"), "Pie", "3 apples")
		w.saveImport(w.Web.Site("members.kitchen.example").Recipe("/tart", "Tart"), "Tart", "3 pears")
		for i, path := range paths {
			if after := w.Call(http.MethodGet, path, ""); after.Body != before[i] {
				t.Errorf("%s has changed: %s", path, w.html(after, http.StatusOK).text("main"))
			}
		}
		for range 2 {
			imported, stranger := w.recheck("diary.example"), w.recheck("stranger.example")
			if imported.Status != stranger.Status || strings.ReplaceAll(imported.Body, "diary", "stranger") != stranger.Body {
				t.Errorf("a recheck gives the import away: %s, but %s", imported.Body, stranger.Body)
			}
		}
		time.Sleep(time.Second)
		if after := w.Call(http.MethodGet, paths[0], ""); len(unvisited.Requests()) != 3 || after.Body != before[0] {
			t.Errorf("the site saw %q, or its page has changed", unvisited.Paths())
		}
	})
}

func TestTheTimeThatARecheckTakesGivesNoImportAway(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		diary, members := w.Web.Site("diary.example"), w.Web.Site("members.kitchen.example")
		took := func(domain string) time.Duration {
			time.Sleep(time.Hour)
			began := time.Now()
			w.recheck(domain)
			return time.Since(began)
		}
		before := []time.Duration{took("diary.example"), took("kitchen.example")}
		for _, site := range []*testkit.Site{diary, members} {
			w.saveImport(site.Recipe("/cake", "Cake"), "Cake", "3 eggs")
			site.Handle("/robots.txt", func(answer http.ResponseWriter, request *http.Request) {
				time.Sleep(10 * time.Second)
				testkit.Text("text/plain", "User-agent: *\nDisallow: /")(answer, request)
			})
		}
		if after := []time.Duration{took("diary.example"), took("kitchen.example")}; !slices.Equal(before, after) {
			t.Errorf("the rechecks took %v, and after the imports %v", before, after)
		}
		time.Sleep(time.Minute)
		for _, site := range []*testkit.Site{diary, members} {
			if reason := w.fetch(w.Agents.Import, site.URL("/pie")); reason != recipe.RobotsDisallowed {
				t.Errorf("the next import gives %q", reason)
			}
		}
	})
}

func TestARobotsTxtThatKeptUsOutIsShown(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, w world) {
		closed, broken := w.Web.Site("closed.example"), w.Web.Site("broken.example")
		closed.Robots("User-agent: *\nDisallow: /")
		broken.Handle("/robots.txt", testkit.Status(http.StatusBadGateway))
		w.fetch(w.Agents.Bot, closed.URL("/soup"))
		w.fetch(w.Agents.Bot, broken.URL("/soup"))
		time.Sleep(72 * time.Hour)
		w.get("/publishers/closed.example").says("main", "Line 2 shuts us out", "0 recipes held", "1 request in 30 days")
		w.get("/publishers/broken.example").says("main", "failed. It answered with status 502")
	})
}

func TestCopiesArePaged(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		var pages []cache.Page
		for i := range 60 {
			content := cache.Content{Recipe: recipe.Recipe{Card: recipe.Card{Title: fmt.Sprint("Soup ", i)}}}
			pages = append(pages, cache.Page{URL: w.kitchen.URL(fmt.Sprint("/soup/", i)), Agent: fetch.RoleBot, Content: content})
		}
		if err := storetest.KeepAll(t.Context(), w.Store, pages...); err != nil {
			t.Fatal(err)
		}
		seen, visited := map[string]bool{}, 0
		for path := "/publishers/kitchen.example"; path != ""; visited++ {
			p := w.get(path)
			p.Find(".records strong").Each(func(_ int, s *goquery.Selection) { seen[s.Text()] = true })
			path = p.Find("a[rel=next]").AttrOr("href", "")
		}
		if len(seen) != 61 || visited != 3 {
			t.Errorf("%d titles on %d pages", len(seen), visited)
		}
		w.get("/publishers/kitchen.example?page=99").says(".pager", "51–61 of 61")
		w.get("/publishers/kitchen.example?page=-x").says(".pager", "1–25 of 61")
	})
}

func TestWhatPeoplePasteFindsTheirPage(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		typed := func(site string) string { return "/publishers?site=" + url.QueryEscape(site) }
		for path, want := range map[string]string{
			typed(" https://WWW.Kitchen.example/hummus?utm_source=x#top "): "kitchen.example",
			typed("m.kitchen.example/hummus"):                              "kitchen.example",
			typed("blog.kitchen.example"):                                  "blog.kitchen.example",
			typed("m.co.uk"):                                               "m.co.uk",
			typed("HTTPS//kitchen.example"):                                "kitchen.example",
			typed("<https:/kitchen.example>"):                              "kitchen.example",
			typed("https://htps;//kitchen.example"):                        "kitchen.example",
			typed("http.example"):                                          "http.example",
			typed("kitchen.example."):                                      "kitchen.example",
			typed("Küche.example"):                                         "xn--kche-0ra.example",
			typed("http://127.0.0.1:8080/x"):                               "127.0.0.1",
			"/publishers/https://www.kitchen.example/hummus":               "kitchen.example",
			"/publishers/https:/kitchen.example":                           "kitchen.example",
			"/publishers/kitchen.example/recheck":                          "kitchen.example",
			"/publishers/" + url.PathEscape("https://kitchen.example/a/b"): "kitchen.example",
		} {
			if got := w.Call(http.MethodGet, path, ""); got.Header.Get("Location") != "/publishers/"+want {
				t.Errorf("%s gives %d %q", path, got.Status, got.Header.Get("Location"))
			}
		}
		w.get("/publishers/WWW.KITCHEN.EXAMPLE").says("main", "Hummus")
		w.get("/publishers/"+url.PathEscape("küche.example")).says("main", "küche.example", "never start")
		w.get("/publishers/2001:db8::1").says("h1", "2001:db8::1")
		for site, cause := range map[string]string{"co.uk": "public suffix", "example": "lacks its ending", "kitchen": "such as kitchen.com", "my site": "not a domain name", "": "Give the site"} {
			p := w.html(w.Call(http.MethodGet, typed(site), ""), http.StatusUnprocessableEntity)
			if p.says("[role=alert]", cause); p.Find("#site").AttrOr("value", "?") != site {
				t.Errorf("%q was not kept", site)
			}
		}
	})
}

func TestOutsideTextStaysText(t *testing.T) {
	const markup = `"></textarea><img id=planted src=x>`
	onFakeClock(t, func(t *testing.T, w world) {
		title := cache.Content{Recipe: recipe.Recipe{Card: recipe.Card{Title: markup}}}
		if _, err := w.Store.Copies.Keep(t.Context(), cache.Page{URL: w.kitchen.URL("/x?" + markup), Agent: fetch.RoleBot, Content: title}); err != nil {
			t.Fatal(err)
		}
		w.kitchen.Robots("User-agent: *\nDisallow: /" + markup)
		w.follow(w.postForm(removalsPath, url.Values{"email": {"a@b.example"}, "message": {markup}}))
		id, session := w.queue("")[0].ID, w.signIn()
		w.decide(id, "reject", fmt.Sprintf(`{"note":%q}`, markup))
		w.Call(http.MethodPut, "/admin/v1/opt-outs/b.example", fmt.Sprintf(`{"note":%q}`, markup))
		for i, p := range []page{
			w.html(w.postForm("/publishers/kitchen.example/recheck", nil), http.StatusOK),
			w.html(w.postForm(removalsPath, url.Values{"email": {markup}, "message": {markup}, "urls": {markup}}), http.StatusUnprocessableEntity),
			w.html(w.Call(http.MethodGet, "/publishers?site="+url.QueryEscape(markup), ""), http.StatusUnprocessableEntity),
			w.get(removalsPath + "/" + id), w.get("/admin/removals/"+id, "Cookie", session.cookie), w.get("/admin/opt-outs", "Cookie", session.cookie),
		} {
			if p.Find("#planted").Length() > 0 || !strings.Contains(p.text("main"), "<img id=planted") {
				t.Errorf("page %d: %s", i, p.text("main"))
			}
		}
	})
}
