package server_test

import (
	"net/http"
	"strings"
	"testing"

	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

func TestADinnerFromRealPages(t *testing.T) {
	folder := testkit.Shared(t, "data", "pages")
	p, l := phoneOnWeb(t)
	for dish, file := range map[string]string{
		"grilled chicken with spinach": "skinnytaste.com/skinnytaste_1", "sesame chicken": "skinnytaste.com/skinnytaste_2",
		"marry me chicken": "chefjackovens.com/chefjackovens_1", "chicken caesar salad": "damndelicious.net/damndelicious_2",
		"sriracha lime chicken bowls": "mealprepmanual.com/mealprepmanual_2",
	} {
		_, name, _ := strings.Cut(file, "/")
		keepForIdeas(l, dish, l.Web.Site(strings.ReplaceAll(name, "_", "-")+".example").Handle("/recipe", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.Header().Set("Content-Encoding", "gzip")
			http.ServeFile(w, r, folder+"/"+file+".html.gz")
		}))
	}
	// The pages name their publishers' pictures, which a test must not ask for.
	p.BeforeEachLoad(`Object.defineProperty(HTMLImageElement.prototype, "src", {set() {}})`)
	p.signIn()

	p.Type("#food", "chicken breasts, chicken thighs, spinach, garlic, rice, soy sauce, spring onions, ginger\r")
	p.Click("button", "Find recipes")
	p.See(".card", "Sesame Chicken")
	p.Click(".chip .star", "spinach")
	p.tick("Sesame")
	p.See(".card", "Grilled Chicken with Spinach")
	p.expect(".busy")
	if titles, have := p.Texts(".card h3"), p.Texts(".card .have"); strings.Contains(strings.Join(titles, " "), "Sesame") || !strings.Contains(have[0], "spinach") {
		t.Errorf("without sesame, and with spinach first: %q, having %q", titles, have)
	}

	p.Click(".card h3 a", "Grilled Chicken with Spinach")
	p.See(`.recipe a.source[href="http://skinnytaste-1.example/recipe"]`, "")
	p.See(".ingredients .have", "3 cloves garlic")
	p.See(".ingredients li:not(.have)", "3 oz shredded part skim mozzarella")
	p.Click(`[aria-label="More servings"]`, "")
	p.Click(`[aria-label="More servings"]`, "")
	p.expectSize("Serves", 8)
	p.See(".ingredients .have", "4 cloves garlic")
	p.inspect("real-recipe")

	p.Click("button", "Add to shopping list")
	p.Click(".notice a", "shopping list")
	p.See(".listed", "Serves 8")
	p.See(".aisles h2", "Dairy")
	p.Click(".aisles label", "4 oz")
	if list := strings.Join(p.Texts(".aisles label"), "\n"); strings.Contains(list, "garlic") || strings.Contains(list, "chicken") || !strings.Contains(list, "pepper") {
		t.Errorf("the list must have only what the pantry lacks:\n%s", list)
	}
	p.Reload()
	p.See(".aisles :checked + span", "mozzarella")
	p.inspect("shopping")
	p.Click(".listed button", "")
	p.See(".empty", "Nothing on the list yet")
	p.inspect("shopping-empty")
	p.ExpectClean()
}

func TestSectionsUnitsAndARecipeForNoNumberOfPeople(t *testing.T) {
	p, l := phoneOnWeb(t)
	page := strings.NewReplacer("4 servings", "1 cake", "Simmer gently", "Bake at 350°F").Replace(
		testkit.RecipePage("Sponge Cake", "For the cake:", "2 cups flour", "4 eggs", "For the icing:", "1 cup milk"))
	id := l.Keep("sponge cake", l.Web.Site("a.example").Handle("/cake", testkit.HTML(page)))
	p.signIn()
	p.visit("#/recipes/" + id)
	p.expect(".ingredients li", "For the cake", "2 cups flour", "4 eggs", "For the icing", "1 cup milk")
	p.See(".steps .degrees", "180 °C / 350 °F")
	p.Click(`[aria-label="More servings"]`, "")
	p.See(".ingredients li", "6 eggs")
	p.Click(".choice", "Metric")
	p.See(".ingredients li", " g flour")
	p.Reload()
	p.expectSize("Batches", 1.5)
	p.See(".ingredients li", " ml milk")
	p.inspect("recipe-sections")
	p.ExpectClean()
}

func TestThePantrySaysHowEachEntryWasRead(t *testing.T) {
	p, _ := phoneOnWeb(t)
	p.signIn()
	p.Type("#food", "eggs, 2 x 400g tins garbanzo beans, mushrom, bin bags\r")
	p.expect(".chip small", "read as chickpea", "not known: mushroom?", "not known")
	p.inspect("pantry-read")
	p.ExpectClean()
}

// A browser drops a tap whose target is replaced between the press and the release.
func TestAChipStaysUnderTheFingerWhenItsReadingArrives(t *testing.T) {
	p, _ := phoneOnWeb(t)
	p.signIn()
	p.Type("#food", "garbanzo beans")
	browser.Eval[bool](p.Page, `document.querySelector("#food").form.requestSubmit();
		window.pressed = [...document.querySelectorAll(".chip *")]; true`)
	p.expect(".chip small", "read as chickpea")
	if !browser.Eval[bool](p.Page, "pressed.length > 0 && pressed.every(part => part.isConnected)") {
		t.Error("the chip was replaced")
	}
	p.Wait(`document.querySelector(".chip .star").ariaDescription === "read as chickpea"`)
	p.ExpectClean()
}
