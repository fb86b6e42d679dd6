package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

func (p phone) addToList(route string) {
	p.t.Helper()
	p.visit(route)
	p.Click("button", "Add to shopping list")
	p.See(".notice", "It is on your")
}

func optOut(t *testing.T, l *apptest.Larder, domain string) {
	t.Helper()
	if got := l.Call(http.MethodPut, "/admin/v1/opt-outs/"+domain, "{}"); got.Status != http.StatusOK {
		t.Fatal(got)
	}
}

func TestUnderAPathTheListIsReloadedWithNoConnectionAndStillLosesWhatIsWithdrawn(t *testing.T) {
	proxy := httptest.NewUnstartedServer(nil)
	root := "http://" + proxy.Listener.Addr().String() + "/larder"
	l := apptest.Start(t, testkit.NewWeb(t), unhurried, func(s *app.Settings) { s.PublicURL = root })
	// The browser's offline mode does not reach a service worker, so the connections are really cut.
	var cut atomic.Bool
	proxy.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if cut.Load() {
			panic(http.ErrAbortHandler)
		}
		http.StripPrefix("/larder", l.Handler).ServeHTTP(w, r)
	})
	proxy.Start()
	t.Cleanup(proxy.Close)
	soup := l.Keep("leek soup", l.Web.Site("a.example").Recipe("/soup", "Leek Soup", "2 leeks", "3 potatoes"))
	stew := l.Keep("bean stew", l.Web.Site("b.example").Recipe("/stew", "Bean Stew", "2 carrots", "1 secret blorp"))

	p := phone{browser.Open(t), t, root}
	p.Go(root + "/app/#key=" + apptest.APIKey)
	p.See("h1", "Your pantry")
	p.addToList("#/recipes/" + soup)
	p.Click(".notice a", "shopping list")
	p.Click(".aisles label", "leeks")
	// The second recipe is added at home, and the list is next opened in the shop.
	p.addToList("#/recipes/" + stew)
	p.Wait(`document.querySelector(".aisles").textContent.includes("blorp")`)
	p.Wait(`navigator.serviceWorker.ready`)

	cut.Store(true)
	p.visit("#/shopping")
	p.Click(".aisles label", "blorp")
	p.Reload()
	p.See(".toast", "this is your last list")
	p.See(".aisles :checked + span", "leeks")
	p.See(".aisles :checked + span", "blorp")
	p.See(".aisles :not(:checked) + span", "carrots")
	p.Wait(`document.querySelector(".brand img").naturalWidth && getComputedStyle(document.querySelector(".tabs")).position === "fixed"`)
	p.inspect("shopping-offline")

	optOut(t, l, "b.example")
	cut.Store(false)
	p.Click(".toast button", "Try again")
	p.See(".listed", "Not available")
	p.See(".aisles :checked + span", "leeks")
	p.expectForgotten("Bean Stew", "blorp")
	p.ExpectClean("net::ERR_")
}

func TestTicksOutlastAChangeOfUnitsAndADeletedRecipeLeavesTheList(t *testing.T) {
	p, l := phoneOnWeb(t)
	cake := saveFor(t, l, "cook", "http://a.example/cake", testkit.RecipePage("Cake", "2 cups flour", "8 oz butter", "1 cup blorp", "2 eggs"))
	pie := saveFor(t, l, "cook", "http://a.example/pie", testkit.RecipePage("Pie", "3 eggs", "2 leeks"))
	p.Go(p.origin + "/app#key=" + tokenFor(t, l, "cook"))
	p.See("h1", "Your pantry")
	p.addToList("#/imports/" + cake)
	p.visit("#/shopping")
	for _, item := range []string{"flour", "butter", "blorp", "eggs"} {
		p.Click(".aisles label", item)
	}
	p.Click(".choice", "Metric")
	p.See(".aisles :checked + span", "g flour")
	p.expect(".aisles :not(:checked) + span")

	// More eggs are needed than were bought.
	p.addToList("#/imports/" + pie)
	p.visit("#/shopping")
	p.See(".aisles :not(:checked) + span", "5 eggs")
	p.See(".aisles :checked + span", "flour")

	p.visit("#/saved")
	p.Click(`[aria-label="Remove Pie"]`, "")
	p.Click(".tabs a", "Shopping")
	p.expect(".listed .title b", "Cake")
	p.See(".aisles :checked + span", "2 eggs")
	p.expect(".listed .wrong")

	// The other is deleted on another device.
	l.Call(http.MethodDelete, "/v1/imports/"+cake+"?user=cook", "")
	p.Reload()
	p.See(".empty", "Nothing on the list yet")
	p.expect(".listed li, .aisles li")
	p.ExpectClean()
}

func TestATimerOutlivesItsTabAndLosesOnlyAWithdrawnTitle(t *testing.T) {
	p, l := phoneAtTheStove(t)
	p.cookToStep3()
	p.Click(".start", "20 min")
	p.Press(kb.Escape)
	p.awaitOutOfCooking()
	p.Go("about:blank")

	for _, label := range []string{"Step 3 · Omelette", "Step 3"} {
		// A new tab has none of the last one's session.
		again := phone{p.Tab(), t, p.origin}
		again.signIn()
		again.expect(".timers .label", label)
		again.Wait(`/^(20|1\d):/.test(document.querySelector("[role=timer]").textContent)`)
		if !strings.Contains(label, "Omelette") {
			again.expectForgotten("Omelette")
		}
		again.ExpectClean()
		again.Go("about:blank")
		optOut(t, l, "a.example")
	}
}
