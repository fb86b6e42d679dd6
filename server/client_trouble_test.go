package server_test

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

func TestSigningInWithAWrongKeyAndThenAToken(t *testing.T) {
	p, l := phoneOnWeb(t)
	token := tokenFor(t, l, "cook")
	l.Call(http.MethodPost, "/v1/imports", `{"user":"cook","url":"`+l.Web.Site("a.example").Recipe("/stew", "Bean Stew")+`"}`)

	p.Go(p.origin + "/app#/saved")
	p.See("h1", "Welcome to Larder")
	p.inspect("signin")
	p.Type("#credential", "wrong\r")
	p.See(".problem", "was not accepted")
	p.inspect("signin-wrong")
	p.Type("#credential", " Bearer "+token+" \r")
	p.See(".card", "Bean Stew")
	if tools := p.Texts("#tools button"); len(tools) != 1 {
		t.Errorf("outside the demo there is %q", tools)
	}

	p.Click(`[aria-label="Sign out"]`, "")
	p.See("h1", "Welcome to Larder")
	if kept := browser.Eval[string](p.Page, `JSON.stringify([localStorage, sessionStorage]) + document.body.textContent`); strings.Contains(kept, token) || strings.Contains(kept, "Bean Stew") {
		t.Errorf("after signing out the browser holds %s", kept)
	}
	p.ExpectClean("status of 401")
}

func TestASessionThatIsNoLongerAcceptedAsksForANewOne(t *testing.T) {
	p, _ := phoneOnWeb(t)
	p.signIn()
	browser.Eval[string](p.Page, `sessionStorage["larder.session"] = JSON.stringify({credential: "retired", user: ""})`)
	p.Reload()
	p.See(".problem", "Your sign-in has expired")
	p.Type("#credential", apptest.APIKey+"\r")
	p.See("h1", "Your pantry")
	p.ExpectClean("status of 401")
}

func TestOfflineSaysSoAndRecovers(t *testing.T) {
	p, l := phoneOnWeb(t)
	l.Keep("omelette", l.Web.Site("a.example").Recipe("/omelette", "Omelette", "3 eggs", "1 tbsp butter"))
	p.signIn()
	p.Offline(true)
	p.Type("#food", "eggs, butter\r")
	p.Click("button", "Find recipes")
	p.See(".problem", "You are offline")
	p.Wait(`document.querySelector(".chip .icon").getBBox().width`)
	p.inspect("offline")
	p.Offline(false)
	p.Click(".problem button", "Try again")
	p.See(".results .hint", "1 recipe")

	p.Offline(true)
	p.Click(".card h3 a", "Omelette")
	p.See("h1", "The recipe did not load")
	p.inspect("offline-recipe")
	p.Offline(false)
	p.Click(".problem button", "Try again")
	p.See("h1", "Omelette")
	p.ExpectClean("ERR_INTERNET_DISCONNECTED")
}

func TestMisspeltFoodsAreMendedWithATap(t *testing.T) {
	p := phoneOnDemo(t)
	p.Type("#food", "eggs, mushrom\r")
	p.Click("summary", "Filters")
	p.Type("[name=exclude]", "chiken\r")
	p.Click("button", "Find recipes")
	p.See(".notice", "We don't know “mushrom”")
	p.Wait(`(box => box.top > 0 && box.bottom < innerHeight)(document.querySelector(".results .notice").getBoundingClientRect())`)
	p.inspect("ideas-misspelt")
	p.Click(".notice button", "mushroom")
	p.See(".chip", "mushroom")
	p.Click(".notice button", "chicken")
	p.Wait(`document.querySelector("[name=exclude]").value === "chicken"`)
	p.Wait(`document.querySelector(".card") && !document.querySelector(".placeholder")`)
	if notices := strings.Join(p.Texts(".notice"), " "); strings.Contains(notices, "We don't know") {
		t.Errorf("left over: %s", notices)
	}
	p.ExpectClean()
}

func TestAFrozenServerIsReportedWithinTheBudgetAndCanBeCancelled(t *testing.T) {
	const budget = 200 * time.Millisecond
	l := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.Budget = budget })
	var frozen atomic.Bool
	p := openPhone(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !frozen.Load() || !strings.HasPrefix(r.URL.Path, "/v1/") {
			l.Handler.ServeHTTP(w, r)
			return
		}
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server notice that the browser has left.
		<-r.Context().Done()
	}))
	// A loaded machine fires timers late, so the test goes by how long the page means to wait.
	p.BeforeEachLoad(`{ const timeout = AbortSignal.timeout; AbortSignal.timeout = ms => timeout.call(AbortSignal, window.waitsFor = ms) }`)
	p.signIn()
	frozen.Store(true)

	p.Click("button", "Find recipes")
	p.Click(".busy button", "Cancel")
	p.See(".problem", "Cancelled")
	p.expect(".placeholder")
	p.Click(".problem button", "Try again")
	p.See(".problem", "Larder is not answering")
	if wait := time.Duration(browser.Eval[int](p.Page, "waitsFor")) * time.Millisecond; wait <= budget || wait > budget+5*time.Second {
		t.Errorf("the page waits for %v", wait)
	}

	for _, route := range []string{"#/search?q=soup", "#/saved", "#/recipes/any"} {
		p.visit(route)
		p.See(".busy", "Cancel")
		p.inspect("waiting")
		p.Click(".busy button", "Cancel")
		p.See(".problem", "Cancelled")
	}
	p.ExpectClean()
}

func TestAShortListGivesItsTrueReason(t *testing.T) {
	l := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.Budget = 1500 * time.Millisecond })
	p := openPhone(t, l.Handler)
	p.signIn()
	findWith := func(foods, reason string) {
		t.Helper()
		p.Type("#food", foods+"\r")
		p.Click("button", "Find recipes")
		p.See(".reasons", reason)
		p.expectNowhere("oosen", "your filters", "publisher did not answer")
		for _, query := range l.Search.Queries() {
			if reasons := strings.ToLower(p.Texts(".reasons")[0]); strings.Contains(reasons, query) {
				t.Errorf("our query %q is in %q", query, reasons)
			}
		}
	}

	broken := l.Web.Site("broken.example").Handle("/", testkit.Status(http.StatusInternalServerError))
	l.Search.Otherwise(func(string) []string { return []string{broken} })
	findWith("eggs, cheddar", "site is not working")

	german := l.Web.Site("a.example").Handle("/", testkit.HTML(strings.Replace(
		testkit.RecipePage("Lachs mit Reis", "400 g Lachs", "200 g Reis", "2 Zwiebeln"), `lang="en"`, `lang="de"`, 1)))
	l.Search.Otherwise(func(string) []string { return []string{german} })
	findWith("salmon, rice", "we found")

	l.Search.Handle("/search", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	findWith("tofu, broccoli", "The web search did not answer in time.")
	p.ExpectClean()
}

func TestFailuresAreToldInACooksWords(t *testing.T) {
	p, l := phoneOnWeb(t)
	l.Search.Handle("/search", testkit.Status(http.StatusInternalServerError))
	p.Go(p.origin + "/app#key=not.a.token")
	p.See(".problem", "ask for a new sign-in link")
	p.Type("#credential", p.origin+"/app#key="+apptest.APIKey+"\r")

	p.Type("#food", "eggs, butter\r")
	p.Click("button", "Find recipes")
	p.See(".reasons", "We cannot search the web just now.")
	p.visit("#/search?q=omelette")
	p.See(".notice", "could not ask everywhere")

	p.visit("#/saved")
	for address, words := range map[string]string{
		l.Web.Site("a.example").Handle("/", testkit.HTML("<p>About us")):                    "Paste the address of the recipe's own page",
		l.Web.Site("b.example").Handle("/", testkit.Status(http.StatusInternalServerError)): "site is not working",
		"lasagne": "There is no web address in this text.",
	} {
		p.Type("#address", address+"\r")
		p.See(".problem", words)
		p.expectNowhere("schema.org", "SearXNG", "status 5", "Bearer")
	}
	p.ExpectClean("status of 401", "status of 422")
}
