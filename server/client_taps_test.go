package server_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

func (p phone) paste(selector, text string) {
	p.t.Helper()
	browser.Eval[bool](p.Page, fmt.Sprintf(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %q);
		document.querySelector(%q).dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
	}`, text, selector))
}

func (p phone) expectValue(selector, value string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf(`document.querySelector(%q)?.value === %q`, selector, value))
}

func (p phone) expectSize(word string, amount float64) {
	p.t.Helper()
	p.See(".stepper label", word)
	p.expectValue(".stepper input", strconv.FormatFloat(amount, 'f', -1, 64))
}

func TestAPastedListStaysSeparateFoods(t *testing.T) {
	p, _ := phoneOnWeb(t)
	p.signIn()
	for pasted, want := range map[string]string{
		"pears\nplums":                "apples, pears, plums",
		"pears, plums":                "apples, pears, plums",
		"pears\tplums\r\nfigs\r\n":    "apples, pears, plums, figs",
		"2\teggs\nflour\t500 g\n\t\n": "apples, 2 eggs, flour 500 g",
	} {
		p.Type("#food", "apples")
		p.paste("#food", pasted)
		p.expectValue("#food", want)
	}
	p.Type("#food", "apples")
	p.paste("#food", "pears\tplums")
	p.Press("\r")
	p.expect(".chip", "apples", "pears", "plums")

	p.Click("summary", "Filters")
	p.Type("[name=exclude]", "ham")
	p.paste("[name=exclude]", "olives\ncapers")
	p.Press("\r")
	p.See(".filters summary", "No ham · No olives · No capers")
	p.ExpectClean()
}

func TestFortyCookiesAreDoubledWithATapOrTyped(t *testing.T) {
	p, l := phoneOnWeb(t)
	page := strings.Replace(testkit.RecipePage("Butter Cookies", "200 g butter", "2 eggs", "300 g flour"), "4 servings", "40 cookies", 1)
	id := l.Keep("butter cookies", l.Web.Site("a.example").Handle("/", testkit.HTML(page)))
	p.signIn()
	p.visit("#/recipes/" + id)
	p.expectSize("Makes", 40)
	p.Click("button", "×2")
	p.See(".ingredients li", "4 eggs")
	p.expectSize("Makes", 80)
	p.Type(".stepper input", "20\r")
	p.See(".ingredients li", "100 g butter")
	p.Type(".stepper input", "lots\r")
	p.See(".recipe .wrong", "a whole number from 1 to 1000")
	p.expectSize("Makes", 20)
	p.Click("button", "Add to shopping list")
	p.visit("#/shopping")
	p.See(".listed", "Makes 20")
	p.ExpectClean()
}

func TestOneTapTooManyAndBackLeaveNoMoreThanWasMeant(t *testing.T) {
	p, _ := phoneAtTheStove(t)
	p.cookToStep3()
	p.ClickTwice("button", "Next step")
	p.See(".cooking .eyebrow", "Step 4 of 4")
	p.inspect("cooking-last")

	back := func() { browser.Eval[bool](p.Page, "history.back(), true") }
	back()
	p.expect(".cooking")
	p.See("h1", "Omelette")
	p.Click("button", "Resume at step 4")
	p.Click("button", "Finish")
	p.awaitOutOfCooking()
	// Cooking mode has left no place of its own behind.
	back()
	p.See("h1", "Your pantry")
	p.ExpectClean()
}
