package server_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"larder/internal/app/apptest"
	"larder/internal/kitchen/dish"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

// keep makes a copy of a recipe with these fields of schema.org, from a site of its own.
func keep(l *apptest.Larder, title, fields string, lines ...string) string {
	page := strings.Replace(testkit.RecipePage(title, lines...), `"totalTime":"PT30M"`, fields, 1)
	return keepForIdeas(l, title, l.Web.Site(strings.ToLower(strings.ReplaceAll(title, " ", "-"))+".example").Handle("/", testkit.HTML(page)))
}

// keepForIdeas makes a copy as if one of Larder's own queries had found it, since no other is suggested.
func keepForIdeas(l *apptest.Larder, dish, url string) string {
	id := l.Keep(dish, url)
	if err := l.Store.Copies.Attach(context.Background(), id, "dinner"); err != nil {
		panic(err)
	}
	return id
}

func TestTickingAnAllergyTakesAwayTheCardsThatBreakIt(t *testing.T) {
	p, l := phoneOnWeb(t)
	keep(l, "Chicken Satay", `"totalTime":"PT30M"`, "500 g chicken breast", "1 onion", "200 g rice", "3 tbsp peanut butter")
	keep(l, "Chicken Pilaf", `"totalTime":"PT30M"`, "500 g chicken breast", "1 onion", "200 g rice", "1 carrot")
	p.signIn()
	p.Type("#food", "chicken breast, onion, rice\r")
	p.Click("button", "Find recipes")
	p.See(".card", "Chicken Satay")
	p.visit("#/search?q=chicken")
	p.See(".card", "Chicken Satay")

	p.Offline(true)
	p.tick("Peanut")
	p.expectNowhere("Satay")
	p.Offline(false)
	p.Click(".tabs a", "Cook")
	p.expect(".card h3", "Chicken Pilaf")
	p.tick("Peanut")
	p.See(".card", "Chicken Satay")
	p.ExpectClean("ERR_INTERNET_DISCONNECTED")
}

func TestMoreIdeasAddsSomeOrEndsPlainly(t *testing.T) {
	p, l := phoneOnWeb(t)
	dishes := map[string]string{
		"Spanish Omelette": "4 eggs", "Aloo Gobi": "1 cauliflower", "Potato Gratin": "200 ml cream", "Chickpea Curry": "400 g chickpeas",
		"Lentil Stew": "200 g lentils", "Leek Soup": "2 leeks", "Mushroom Pie": "300 g mushrooms", "Corned Beef Hash": "300 g corned beef",
	}
	for title, line := range dishes {
		keep(l, title, `"recipeCategory":"Dinner"`, line, "500 g potatoes", "1 onion", "2 cloves garlic")
	}
	p.signIn()
	p.Type("#food", "potatoes, onion, garlic\r")
	p.tick("Vegetarian")
	p.Click("button", "Find recipes")
	p.See(".results .hint", "6 recipes")
	for shown := 6; slices.Contains(p.Texts(".more"), "More ideas"); shown = len(p.Texts(".card")) {
		p.pressMore("More ideas")
		p.expect(".busy")
		if len(p.Texts(".card")) == shown && len(p.Texts(".more")) > 0 {
			t.Fatal("a press added nothing, and the button is still there")
		}
	}
	p.See(".notice", "That is all we found")
	p.See(".results .hint", "7 recipes")
	p.expectNowhere("Corned Beef")

	titles := p.Texts(".card h3")
	top := browser.Eval[float64](p.Page, `scrollTo(0, 2000), scrollY`)
	p.Reload()
	p.expect(".card h3", titles...)
	p.See(".notice", "That is all we found")
	p.Wait(fmt.Sprintf("scrollY > 1000 && Math.abs(scrollY - %f) < 2", top))
	optOut(t, l, "lentil-stew.example")
	p.Reload()
	p.See(".results .hint", "6 recipes")
	p.expectForgotten(`Lentil Stew\",\"source`)
	p.expectNowhere("Lentil Stew")
	p.ExpectClean()
}

func TestBrowsingSortingAndSearchingWithThePantry(t *testing.T) {
	p, l := phoneOnWeb(t)
	const fields = `"recipeCategory":%q,"recipeCuisine":%q,"totalTime":"PT%dM","nutrition":{"calories":"%d kcal","proteinContent":"%d g"}`
	keep(l, "Mushroom Risotto", fmt.Sprintf(fields, "Dinner", "Italian", 40, 450, 10), "300 g rice", "200 g mushrooms", "1 onion")
	keep(l, "Egg Fried Rice", fmt.Sprintf(fields, "Dinner", "Chinese", 15, 700, 25), "300 g rice", "2 eggs", "1 onion")
	keep(l, "Rice Pudding", fmt.Sprintf(fields, "Dessert", "British", 60, 300, 8), "100 g rice", "1 l milk", "50 g sugar")
	p.signIn()
	p.Type("#food", "rice, onions, button mushrooms\r")
	p.Click(".tabs a", "Search")
	p.Click(".empty button", "Main")
	p.expect(".card h3", "Mushroom Risotto", "Egg Fried Rice")
	p.See(".card .kind", "Main · Italian · 450 kcal")
	p.See(".card .buy", "egg")
	p.choose("sort", "Quickest")
	p.expect(".card h3", "Egg Fried Rice", "Mushroom Risotto")
	p.Reload()
	p.expect(".card h3", "Egg Fried Rice", "Mushroom Risotto")
	p.inspect("browse")

	// A course that is browsed binds neither the ideas nor the next search.
	p.Click(`[aria-label="Remove Main"]`, "")
	p.See(".card", "Rice Pudding")
	p.visit("#/search?course=dessert")
	p.expect(".card h3", "Rice Pudding")
	p.Click(".tabs a", "Cook")
	p.See(".card", "Mushroom Risotto")
	p.Click(".tabs a", "Search")
	p.Type("#dish", "risotto\r")
	p.expect(".card h3", "Mushroom Risotto")
	p.Type("#dish", kb.Backspace+"\r")

	p.Click("summary", "Filters")
	for _, c := range []struct{ menu, choice, left string }{
		{"cuisines", "Chinese", "Egg Fried Rice"}, {"max_calories", "Up to 500 kcal", "Mushroom Risotto"}, {"max_to_buy", "Nothing to buy", "Mushroom Risotto"},
		{"min_protein", "20+ g protein", "Egg Fried Rice"},
	} {
		p.Click("button", "Clear all")
		p.choose("courses", "Main")
		p.choose(c.menu, c.choice)
		p.expect(".card h3", c.left)
	}
	p.Click("button", "Clear all")
	p.Type("[name=require]", "milk\r")
	p.expect(".card h3", "Rice Pudding")
	p.inspect("browse-filters")
	searched := len(l.Search.Queries())
	p.Click("button", "Look further")
	p.awaitCards()
	if len(l.Search.Queries()) == searched {
		t.Error("looking further searched for nothing")
	}

	for name, want := range map[string][]string{"courses": dish.AllCourses.Names(), "cuisines": dish.AllCuisines.Names()} {
		if got := browser.Eval[[]string](p.Page, `[...document.querySelectorAll("[name=`+name+`] option")].slice(1).map(option => option.value)`); !slices.Equal(got, want) {
			t.Errorf("the client offers the %s %q, and the server knows %q", name, got, want)
		}
	}
	p.ExpectClean()
}
