package server_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

func TestTheSessionNamesATokensUserAndTheBudget(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		type session struct {
			User     string
			BudgetMS int `json:"budget_ms"`
		}
		for credential, want := range map[string]session{apptest.APIKey: {"", 30_000}, tokenFor(t, l, "alice"): {"alice", 30_000}} {
			if got := apptest.JSON[session](t, l.Call(http.MethodGet, "/v1/session", "", "Authorization", "Bearer "+credential), http.StatusOK); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
	}, unhurried)
}

func TestTheNextPersonSeesNothingOfTheLast(t *testing.T) {
	p, l := phoneOnWeb(t)
	alice, bob := tokenFor(t, l, "alice"), tokenFor(t, l, "bob")
	saveFor(t, l, "alice", "http://a.example/stew", testkit.RecipePage("Secret Stew"))
	startTimer := func() {
		p.visit("#/saved?q=secret")
		p.Click(".card h3 a", "Secret Stew")
		p.Click("button", "Add to shopping list")
		p.Click(".cook", "")
		p.Press(kb.ArrowRight)
		p.Click(".start", "10 min")
		p.Press(kb.Escape)
		p.awaitOutOfCooking()
		p.See("body > .timers", "Secret Stew")
	}
	expectBobAlone := func() {
		t.Helper()
		p.See(".empty", "What's in your kitchen?")
		p.expectNowhere("Secret", "secret", "rhubarb", "No peanut")
		p.visit("#/shopping")
		p.See(".empty", "Nothing on the list yet")
		p.visit("#/saved")
		p.See(".empty", "Nothing saved yet")
		p.expect("[role=timer]")
	}

	p.Go(p.origin + "/app#key=" + alice)
	p.Type("#food", "rhubarb\r")
	p.tick("Peanut")
	startTimer()
	p.visit("#key=" + bob)
	expectBobAlone()

	p.visit("#key=" + alice)
	p.See(".chip", "rhubarb")
	p.See(".filters summary", "No peanut")
	p.See("body > .timers", "Secret Stew")
	browser.Eval[string](p.Page, `sessionStorage["larder.session"] = sessionStorage["larder.session"].replace("`+alice+`", "expired")`)
	p.visit("#/saved")
	p.See(".problem", "Your sign-in has expired")
	p.Type("#credential", bob+"\r")
	expectBobAlone()
	p.ExpectClean("status of 401")
}

func TestTwoTabsKeepEachOthersChanges(t *testing.T) {
	p, _ := phoneOnWeb(t)
	other := phone{p.Tab(), t, p.origin}
	p.signIn()
	other.signIn()
	p.tick("Peanut")
	other.See(".filters summary", "No peanut")
	other.Type("#food", "rice\r")
	other.tick("Sesame")
	p.See(".chip", "rice")
	p.Type("#food", "eggs\r")
	other.See(".chip", "eggs")
	for _, tab := range []phone{p, other} {
		tab.Reload()
		tab.See(".filters summary", "No peanut · No sesame")
		tab.expect(".chip", "rice", "eggs")
		tab.ExpectClean()
	}
}

func TestAPantryAndAllergiesFromVersion1AreKept(t *testing.T) {
	p, _ := phoneOnWeb(t)
	p.Go(p.origin + "/app")
	browser.Eval[string](p.Page, `localStorage["larder.pantry"] = '[{"name":"rice","useFirst":true}]', localStorage["larder.filters"] = '{"allergens":["egg"],"max_missing":2}'`)
	p.signIn()
	p.See(`.chip [aria-pressed="true"]`, "rice")
	p.See(".filters summary", "No egg · Up to 2 to buy")
	p.ExpectClean()
}
