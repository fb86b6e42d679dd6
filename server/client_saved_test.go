package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"larder/internal/app/apptest"
	"larder/internal/importer"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

func TestADoubleTapRemovesOneAndItsUndoNeedsNoNetwork(t *testing.T) {
	p, l := phoneOnWeb(t)
	for _, title := range []string{"Stew", "Soup", "Pie"} {
		saveFor(t, l, "cook", "http://a.example/"+title, testkit.RecipePage(title))
	}
	p.Go(p.origin + "/app#key=" + tokenFor(t, l, "cook"))
	p.Type("#food", "rice, ham, peas, leek\r")
	p.Click(".chip .star", "ham")
	p.ClickTwice(`[aria-label="Remove ham"]`, "")
	p.expect(".chip:not(.removed)", "rice", "peas", "leek")
	p.inspect("pantry-undo")
	p.Click(".chip button", "Undo")
	p.expect(".chip", "rice", "ham", "peas", "leek")
	p.See(`.chip [aria-pressed="true"]`, "ham")

	p.Click(".tabs a", "Saved")
	p.expect(".card h3", "Pie", "Soup", "Stew")
	p.Offline(true)
	p.ClickTwice(`[aria-label="Remove Soup"]`, "")
	p.expect(".card h3", "Pie", "Stew")
	p.Wait(`(box => box.top > 0 && box.bottom < innerHeight)(document.querySelector(".gap button").getBoundingClientRect())`)
	p.Click(".gap button", "Undo")
	p.expect(".card h3", "Pie", "Soup", "Stew")

	p.Offline(false)
	p.Click(`[aria-label="Remove Pie"]`, "")
	p.inspect("saved-undo")
	p.Reload()
	p.expect(".card h3", "Soup", "Stew")
	if left := apptest.JSON[importer.List](t, l.Call(http.MethodGet, "/v1/imports?user=cook", ""), http.StatusOK).Recipes; len(left) != 2 {
		t.Errorf("the server holds %d recipes", len(left))
	}
	// A removal that was sent as the page closed is sent once more.
	p.ExpectClean("status of 404", "ERR_INTERNET_DISCONNECTED")
}

func TestSavedRecipesAreFoundAndTheListKeepsItsPlace(t *testing.T) {
	p, l := phoneOnWeb(t)
	saveFor(t, l, "cook", "http://a.example/cake", testkit.RecipePage("Chocolate Cake"))
	saveFor(t, l, "cook", "http://b.example/pie", strings.Replace(testkit.RecipePage("Fish Pie"), `"name"`, `"publisher":{"name":"Harbour Kitchen"},"name"`, 1))
	for i := range 21 {
		saveFor(t, l, "cook", fmt.Sprint("http://c.example/", i), testkit.RecipePage(fmt.Sprint("Stew ", i)))
	}
	p.Go(p.origin + "/app#key=" + tokenFor(t, l, "cook"))
	p.Click(".tabs a", "Saved")
	p.Click("button", "More recipes")
	p.Click(".card h3 a", "Chocolate Cake")
	p.See("h1", "Chocolate Cake")
	const inSight = `(card => card && card.getBoundingClientRect().top > 0 && card.getBoundingClientRect().top < innerHeight)(document.querySelectorAll(".card")[22])`
	p.Click("button", "Back")
	p.See(".card h3 a:focus", "Chocolate Cake")
	p.expect(".busy")
	p.Wait(inSight)
	p.Reload()
	p.Wait(inSight)

	p.Type(".find input", "choc")
	p.expect(".card h3", "Chocolate Cake")
	p.Type(".find input", "harbour")
	p.expect(".card h3", "Fish Pie")
	p.Reload()
	p.expect(".card h3", "Fish Pie")
	if words := browser.Eval[string](p.Page, `document.querySelector(".find input").value`); words != "harbour" {
		t.Errorf("after a reload the search is %q", words)
	}
	p.ExpectClean()
}
