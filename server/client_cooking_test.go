package server_test

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

// forShakshuka puts that dish among the first six, however close the ranking of the others.
const forShakshuka = "eggs, crushed tomatoes, onion, garlic, red bell pepper, cumin, paprika"

// awaitCompletions lets the lists for fewer letters pass.
func (p phone) awaitCompletions(prefix string) {
	p.t.Helper()
	p.Wait(`(options => options.length && options.every(option => option.textContent.includes("` + prefix + `")))([...document.querySelectorAll("[role=option]")])`)
}

func TestFromAnEmptyPantryToARunningTimer(t *testing.T) {
	p := phoneOnDemo(t)
	if address := browser.Eval[string](p.Page, "location.href"); address != p.origin+"/app" {
		t.Errorf("the key stays in the address: %s", address)
	}
	p.See(".empty", "What's in your kitchen?")
	p.inspect("pantry-empty")

	rest := []string{"canned tomatoes", "red bell pepper", "cumin", "paprika", "spinach", "potatoes", "pasta", "butter", "milk", "carrots", "peas", "cheddar"}
	p.Type("#food", "Eggs, onion,garlic , rice, eggs\r")
	p.Type("#food", "fet")
	p.awaitCompletions("fet")
	p.inspect("pantry-autocomplete")
	p.Click("[role=option]", "feta")
	p.Type("#food", strings.Join(rest, ", ")+"\r")
	p.Click(".chip .star", "feta")
	p.Click("button", "Find recipes")
	p.awaitCards()
	p.Wait(`[...document.querySelectorAll(".card")].some(card => card.querySelector("img")?.naturalWidth)`)
	p.inspect("ideas")
	if links := p.Texts(`.card a.source[href*=".localhost:"]`); len(links) != len(p.Texts(".card")) {
		t.Errorf("links to publishers: %q", links)
	}
	if have := p.Texts(".card .have"); !strings.Contains(have[0], "feta") {
		t.Errorf("the first card must use the starred food: %q", have)
	}

	next := fmt.Sprintf(".card:nth-child(%d)", len(p.Texts(".card"))+1)
	p.Click("button", "More ideas")
	p.See(next, "")
	p.awaitCards()
	if titles := slices.Sorted(slices.Values(p.Texts(".card h3"))); len(slices.Compact(titles)) != len(titles) {
		t.Errorf("titles repeat: %q", titles)
	}

	p.visit("#/search?q=shakshuka")
	p.Click(".card h3 a", "Shakshuka")
	p.See(".recipe a.source", "Sample Weeknight Kitchen")
	p.inspect("recipe")
	p.See(".ingredients li", "6 eggs")
	p.Click(`[aria-label="Fewer servings"]`, "")
	p.Click(`[aria-label="Fewer servings"]`, "")
	p.See(".ingredients li", "3 eggs")
	p.See(".recipe .hint", "Scaled from 4")
	p.inspect("recipe-scaled")

	p.Click("button", "Start cooking")
	p.See(".cooking .eyebrow", "Step 1 of")
	p.See(".cooking .ingredients li", "onion")
	p.See(".cooking footer .hint", "screen")
	p.Click(".cooking button", "Start ")
	p.See(".cooking [role=timer]", ":")
	p.Wait(`document.querySelector("[role=timer]").textContent !== "` + p.Texts("[role=timer]")[0] + `"`)
	p.inspect("cooking")

	p.Reload()
	p.See(".cooking [role=timer]", ":")
	p.Press(kb.Escape)
	p.awaitOutOfCooking()
	p.Click(".tabs a", "Cook")
	p.See(`.chip [aria-pressed="true"]`, "feta")
	p.awaitCards()
	if got := browser.Eval[[]string](p.Page, `[...document.querySelectorAll(".chip .star span")].map(name => name.firstChild.data)`); !slices.Equal(got, append([]string{"eggs", "onion", "garlic", "rice", "feta"}, rest...)) {
		t.Errorf("the pantry after a reload: %q", got)
	}
	p.inspect("ideas-timer")
	p.ExpectClean()
}

func TestCookingByKeyboardAlone(t *testing.T) {
	p := phoneOnDemo(t)
	p.TabTo("#food", "")
	p.Press("fet")
	p.awaitCompletions("fet")
	p.Press(kb.ArrowDown + kb.Enter)
	p.See(".chip", "feta")
	p.Press(forShakshuka + kb.Enter)
	p.TabTo("summary", "Filters")
	p.Press(kb.Enter)
	p.TabTo("[value=vegetarian]", "")
	p.Press(" ")
	p.See(".filters .count", "1")
	p.inspect("filters")
	p.TabTo("button", "Find recipes")
	p.Press(kb.Enter)
	p.Wait(`!document.querySelector(".placeholder")`)
	p.TabTo(".card h3 a", "Shakshuka")
	p.Press(kb.Enter)
	p.See("h1:focus", "Shakshuka")

	p.TabTo("button", "Start cooking")
	p.Press(kb.Enter)
	p.See(".cooking .eyebrow", "Step 1 of")
	p.Press(kb.ArrowRight)
	p.See(".cooking .eyebrow", "Step 2 of")
	p.Press(kb.ArrowLeft)
	p.TabTo(".cooking .start", "Start ")
	p.Press(kb.Enter)
	p.See("[role=timer]", ":")
	p.Press(kb.Escape)
	p.awaitOutOfCooking()
	p.See("button:focus", "Start cooking")
	p.See("body > .timers [role=timer]", ":")

	p.TabTo("button", "Back")
	p.Press(kb.Enter)
	p.See(".card h3 a:focus", "Shakshuka")
	p.ExpectClean()
}

func TestCardsAppearOneByOneAndAShortListSaysWhy(t *testing.T) {
	p, l := phoneOnWeb(t)
	late, refusing := l.Web.Site("late.example"), l.Web.Site("refusing.example")
	refusing.Robots("User-agent: *\nDisallow: /")
	l.Keep("omelette", l.Web.Site("a.example").Recipe("/omelette", "Omelette", "3 eggs", "1 tbsp butter", "2 tbsp milk", "1 tsp flour", "30 g cheddar", "1 tbsp chives"))
	released := make(chan struct{})
	late.Handle("/eggs", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
			testkit.HTML(testkit.RecipePage(r.FormValue("dish"), "4 eggs", "1 tbsp butter", "50 ml milk", "100 g flour", "30 g cheddar", "1 tbsp chives"))(w, r)
		case <-r.Context().Done():
		}
	})
	var searches atomic.Int32
	l.Search.Otherwise(func(dish string) []string {
		if searches.Add(1) == 1 {
			return []string{late.URL("/eggs?dish=" + url.QueryEscape(dish))}
		}
		return []string{refusing.URL("/any")}
	})

	p.signIn()
	p.Type("#food", "eggs, butter, milk, flour, cheddar, chives, tomatoe sauze xq\r")
	p.Click("button", "Find recipes")
	p.See(".card", "Omelette")
	p.See(".results .hint", "Looking for recipes")
	close(released)
	p.See(".card", "late.example")
	p.See(".notice", "Why the list is short")
	p.See(".reasons", "does not allow bots")
	p.See(".notice", "We don't know “tomatoe sauze xq”")
	p.inspect("ideas-short")
	p.ExpectClean()
}

func TestMarkupInARecipeStaysText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)><b id=bold>`
	l := apptest.Start(t, testkit.NewWeb(t), unhurried)
	l.Keep("omelette", l.Web.Site("a.example").Recipe("/omelette", "Omelette (MARKUP)", "3 eggs (MARKUP)", "1 tbsp butter"))
	// The extractor strips tags, and the client must not rely on that, so they go into the answers.
	p := openPhone(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		l.Handler.ServeHTTP(answer, r)
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = io.WriteString(w, strings.ReplaceAll(answer.Body.String(), "(MARKUP)", markup))
	}))

	p.signIn()
	p.visit("#/search?q=omelette")
	p.Click(".card h3 a", "Omelette "+markup)
	p.See("h1", "Omelette "+markup)
	p.See(".ingredients li", "3 eggs "+markup)
	p.See(".steps li", "Prepare the Omelette "+markup)
	p.inspect("markup")
	p.Click("button", "Start cooking")
	p.See(".instruction", "Prepare the Omelette "+markup)
	if made := p.Texts(`#bold, img[src="x"]`); len(made) > 0 {
		t.Errorf("the markup made %d elements", len(made))
	}
	p.ExpectClean()
}

func TestATimerRingsWhenItsTimeIsUp(t *testing.T) {
	p, l := phoneOnWeb(t)
	page := strings.Replace(testkit.RecipePage("Omelette"), "10 minutes", "2 seconds", 1)
	id := l.Keep("omelette", l.Web.Site("a.example").Handle("/omelette", testkit.HTML(page)))
	p.signIn()
	p.visit("#/recipes/" + id)
	p.Click("button", "Start cooking")
	p.Click("button", "Next step")
	p.Click("button", "Start 2 s")
	p.See(".timers [role=alert]", "Time's up for Step 2 · Omelette")
	p.inspect("cooking-done")
	p.Click("button", "Finish")
	p.Click(`body > .timers [aria-label^="Stop"]`, "")
	p.expect("[role=timer]")
	p.ExpectClean()
}
