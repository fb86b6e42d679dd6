package server_test

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

const dinner = `"recipeCategory":"Dinner","totalTime":"PT30M"`

// expectOnCard waits until the card of this title has a line of this class with the text.
func (p phone) expectOnCard(title, class, text string) {
	p.t.Helper()
	p.Wait(`[...document.querySelectorAll(".card")].find(card => card.checkVisibility() && card.querySelector("h3").textContent === "` + title + `")
		?.querySelector(".` + class + `")?.textContent.includes("` + text + `")`)
}

func TestCardsSayWhatToBuySwapAndLeaveOutAndOnePurchaseIsOffered(t *testing.T) {
	p, l := phoneOnWeb(t)
	keep(l, "Salmon Pasta", dinner, "2 salmon fillets", "300 g penne", "2 shallots", "100 g spinach", "parsley, to garnish")
	keep(l, "Spinach Frittata", dinner, "12 eggs", "200 g spinach", "1 onion", "400 g potatoes")
	keep(l, "Coconut Salmon", dinner, "2 salmon fillets", "400 ml coconut milk", "1 onion", "200 g rice")
	keep(l, "Coconut Tofu Stew", dinner, "400 g tofu", "400 ml coconut milk", "1 onion", "400 g potatoes")
	p.signIn()
	p.Type("#food", "salmon, tofu, pasta, rice, onion, spinach, potatoes, 1 egg\r")
	p.Click("button", "Find recipes")
	p.expectOnCard("Salmon Pasta", "ready", "Ready tonight")
	p.expectOnCard("Salmon Pasta", "swap", "your onion for the shallot")
	p.expectOnCard("Salmon Pasta", "skip", "parsley")
	p.expectOnCard("Spinach Frittata", "short", "egg")
	p.expectOnCard("Coconut Salmon", "buy", "coconut milk")
	p.expect(".card .ready", "Ready tonight")

	p.Click(".choice", "Ready tonight")
	p.expectOnCard("Salmon Pasta", "ready", "")
	p.See(".worth button", "coconut milkfor 2 more dinners")
	p.expect(".card .buy")
	p.See(".reasons", "turn off “Ready tonight”")
	p.inspect("ideas-tonight")

	p.Click(".worth button", "coconut milk")
	p.See(".results .chip", "If you buy coconut milk")
	p.expect(".card .foods.buy", "Buy coconut milk", "Buy coconut milk")
	p.expect(".card .ready")
	p.Click(`[aria-label="Remove If you buy coconut milk"]`, "")
	p.See(".card", "Salmon Pasta")
	p.ExpectClean()
}

func TestNotThisMoreLikeThisAndANewDayOnTheDemo(t *testing.T) {
	p := phoneOnDemo(t)
	p.Type("#food", demoPantry+"\r")
	p.Click("button", "Find recipes")
	p.awaitCards()
	p.Click(".choice", "Ready tonight")
	p.awaitCards()
	first := p.Texts(".card h3")
	p.expect(".card .ready", slices.Repeat([]string{"Ready tonight"}, 6)...)
	p.inspect("readme")

	p.ClickTwice(".verdict button", "Not this")
	p.expect(".card h3", first[1:]...)
	p.inspect("ideas-not-this")
	p.Click(".gap button", "Undo")
	p.expect(".card h3", first...)
	p.Click(".verdict button", "Not this")
	p.Click("button", "Find recipes")
	p.awaitCards()
	p.See(".declined", "1 recipe left out")
	second := p.Texts(".card h3")
	if len(second) != 6 || slices.Contains(second, first[0]) {
		t.Errorf("without %q: %q", first[0], second)
	}

	p.Click(".verdict button", "More like this")
	p.See(".results .chip", "Like "+second[0])
	p.awaitCards()
	if like := p.Texts(".card h3"); slices.Contains(like, second[0]) || !strings.Contains(p.lastIdeasRequest(), `"like":["`) {
		t.Errorf("like %q: %q, for %s", second[0], like, p.lastIdeasRequest())
	}
	p.inspect("ideas-like")
	p.Click(`[aria-label^="Remove Like"]`, "")
	p.Click(".declined button", "Bring back")
	p.awaitCards()

	monday := p.Texts(".card h3")
	browser.Eval[bool](p.Page, `window.day = "Tuesday", document.dispatchEvent(new Event("visibilitychange"))`)
	p.awaitCards()
	if tuesday := p.Texts(".card h3"); slices.Equal(monday, tuesday) || !strings.Contains(p.lastIdeasRequest(), `"seed":"Tuesday"`) {
		t.Errorf("a new day gives %q again, for %s", tuesday, p.lastIdeasRequest())
	}
	p.ExpectClean()
}

// lastIdeasRequest is the wish that the list on show answers.
func (p phone) lastIdeasRequest() string {
	return browser.Eval[string](p.Page, `JSON.parse(Object.entries(sessionStorage).find(([key]) => key.startsWith("larder.ideas"))[1]).asked`)
}

func TestASearchShowsHowItWasReadAndMarksNearResults(t *testing.T) {
	p, l := phoneOnWeb(t)
	keep(l, "Tomato Pasta", `"totalTime":"PT15M"`, "300 g pasta", "400 g tomatoes", "1 onion")
	keep(l, "Lemon Pasta", `"totalTime":"PT15M"`, "300 g pasta", "1 lemon", "50 g butter")
	keep(l, "Leek Pasta", `"recipeCategory":"Dinner"`, "300 g pasta", "2 leeks", "50 g butter")
	p.signIn()
	p.Click(".tabs a", "Search")
	p.Type("#dish", "pasta without tomato under 20 minutes\r")
	p.expect(".results .chip", "“pasta”", "No tomato", "Up to 20 min")
	p.expect(".card h3", "Lemon Pasta", "Leek Pasta")
	p.expect(".card .near", "Close match: it may take longer.")
	p.inspect("search-understood")

	p.Click(`[aria-label="Remove No tomato"]`, "")
	p.See(".card", "Tomato Pasta")
	p.expect(".results .chip", "“pasta”", "Up to 20 min")
	p.expectValue("#dish", "pasta under 20 minutes")

	p.Type("#dish", "pasta\r")
	p.Type("#ingredients", "lemon, leek\r")
	p.See(".notice", "No recipe uses all of these foods")
	p.ExpectClean()
}

func TestARecipeIsPastedSuggestedEditedExportedAndTakenBack(t *testing.T) {
	p, l := phoneOnWeb(t)
	address := l.Web.Site("a.example").Handle("/stew", testkit.HTML("<p>No markup here"))
	p.BeforeEachLoad(`{ const create = URL.createObjectURL; URL.createObjectURL = blob => create(window.exported = blob) }
		HTMLAnchorElement.prototype.click = function () { window.downloaded = this.download }`)
	p.signIn()
	p.Type("#food", "chicken thighs, leeks, potatoes, milk\r")
	p.Click(".tabs a", "Saved")
	p.Type("#address", address+"\r")
	p.Click("button", "Paste its text instead")
	p.expectValue("#link", address)
	p.Type("#link", "\b")
	p.Type("#text", "Lovely weather today")
	p.Click("button", "Save recipe")
	p.See(".problem", "ingredients")

	browser.Eval[string](p.Page, `document.querySelector("#text").value = "Gran's Chicken Stew\nServes 4\n\nIngredients\n- 4 chicken thighs\n- 2 leeks\n- 500 g potatoes\n- 100 ml milk\n\nMethod\n1. Brown the chicken for 5 minutes.\n2. Add the leeks, the potatoes and 100 ml milk, and simmer for 30 minutes."`)
	p.inspect("saved-text")
	p.Click("button", "Save recipe")
	p.See(".card", "Your own recipe")

	p.Click(".tabs a", "Cook")
	p.expectOnCard("Gran's Chicken Stew", "saved", "Saved")
	p.Click(".card h3 a", "Gran's")
	p.Click("button", "×2")
	p.See(".steps li", "200 ml milk")
	p.Click("button", "Start cooking")
	p.Click("button", "Next step")
	p.See(".instruction", "200 ml milk")
	p.Click("button", "Finish")
	p.awaitOutOfCooking()

	p.Click("a", "Edit")
	p.Type("[name=title]", "Sunday Stew")
	browser.Eval[string](p.Page, `document.querySelector("[name=ingredients]").value += "\n2 carrots"`)
	p.inspect("editor")
	p.Click("button", "Save changes")
	p.See("h1", "Sunday Stew")
	p.expectSize("Serves", 4)
	p.See(".ingredients li", "2 carrots")
	p.Click(".tabs a", "Cook")
	p.expectOnCard("Sunday Stew", "have", "leek")

	p.Click(".tabs a", "Saved")
	p.Click("button", "Export all")
	p.Wait(`window.downloaded === "larder-recipes.json"`)
	p.Click(`[aria-label="Remove Sunday Stew"]`, "")
	p.Click(".choice", "File")
	browser.Eval[bool](p.Page, `{
		const chosen = new DataTransfer();
		chosen.items.add(new File([exported], downloaded));
		document.querySelector("#file").files = chosen.files;
		true
	}`)
	p.Click("button", "Save recipe")
	p.See(".notice", "Saved “Sunday Stew”")
	p.expect(".gap")
	p.Click(".card h3 a", "Sunday Stew")
	p.See(".ingredients li", "2 carrots")
	p.ExpectClean("status of 422")
}
