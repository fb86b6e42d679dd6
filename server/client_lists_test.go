package server_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

func TestSearchPagesAndSurvivesAReload(t *testing.T) {
	p, l := phoneOnWeb(t)
	const soups = 14
	for i := range soups {
		name := fmt.Sprintf("Village %c Soup", 'B'+i)
		l.Keep(name, l.Web.Site(fmt.Sprintf("soup%d.example", i)).Recipe("/soup", name, "2 leeks", fmt.Sprintf("%d potatoes", i+2)))
	}
	p.signIn()
	p.Click(".tabs a", "Search")
	p.See(".empty", "Find a recipe")
	p.inspect("search-empty")
	p.Type("#dish", " SOUP \r")
	p.See(".results .hint", "12 recipes")
	p.ClickTwice("button", "More recipes")
	p.See(".results .hint", "14 recipes")
	if titles := slices.Sorted(slices.Values(p.Texts(".card h3"))); len(slices.Compact(titles)) != soups || slices.Contains(p.Texts(".more"), "More recipes") {
		t.Errorf("titles: %q", titles)
	}

	p.Wait(`scrollY > 0`)
	top := browser.Eval[float64](p.Page, "scrollY")
	p.Reload()
	p.See(".results .hint", "14 recipes")
	p.Wait(fmt.Sprintf("Math.abs(scrollY - %f) < 2", top))

	p.Type("#ingredients", "Leek")
	p.awaitCompletions("leek")
	p.Click("form .primary", "Search")
	p.expectValue("#ingredients", "Leek")
	p.See(".card .buy", "potato")
	p.Reload()
	p.See(".card .have", "leek")
	p.inspect("search")

	p.Type("#ingredients", kb.Backspace)
	p.Type("#dish", "zzyzx\r")
	p.See(".empty", "Nothing found")
	p.inspect("search-nothing")
	p.ExpectClean()
}

func TestSavingByAddress(t *testing.T) {
	p, l := phoneOnWeb(t)
	site := l.Web.Site("a.example")
	site.Robots("User-agent: *\nDisallow: /private")
	address := site.Recipe("/stew", "Bean Stew")
	p.signIn()
	p.Click(".tabs a", "Saved")
	p.See(".empty", "Nothing saved yet")
	p.inspect("saved-empty")

	p.Type("#address", site.URL("/private")+"\r")
	p.See(".problem", "does not allow bots on that page. You can still read it on their site.")
	p.inspect("saved-refused")
	p.Type("#address", "Look at this! "+address+"?utm_source=share.\r")
	p.See(".notice", "Saved “Bean Stew”")
	p.See(`.card a.source[href="`+address+`"]`, "a.example")
	p.inspect("saved")
	p.Click(".card h3 a", "Bean Stew")
	p.Click(`[aria-label="More servings"]`, "")
	p.See(".ingredients li", "5 eggs")

	p.Click("button", "Back")
	p.Type(".find input", "pancakes\r")
	p.See(".empty", "No saved recipe matches")
	p.Type(".find input", "stew\r")
	p.See(".card", "Bean Stew")

	optOut(t, l, "a.example")
	p.Reload()
	p.See(".card", "keep only the link")
	p.Click(".card h3 a", "Bean Stew")
	p.See(`a.button[href="`+address+`"]`, "Look for it at")
	p.ExpectClean("status of 422")
}

func TestAWithdrawnCopySaysSoAndLinksOut(t *testing.T) {
	p, l := phoneOnWeb(t)
	address := l.Web.Site("a.example").Recipe("/omelette", "Omelette")
	l.Keep("omelette", address)
	p.signIn()
	p.visit("#/search?q=omelette")
	p.See(".card", "Omelette")
	optOut(t, l, "a.example")

	p.Click(".card h3 a", "Omelette")
	p.See("h1", "This recipe was withdrawn")
	p.See(`a.button[href="`+address+`"]`, "Look for it at")
	p.inspect("withdrawn")
	p.Click("button", "Back")
	p.See(`.card.withdrawn a[href="`+address+`"]`, "a.example")

	p.visit("#/recipes/unknown")
	p.See("h1", "There is no such recipe")
	p.ExpectClean("status of 410", "status of 404")
}

func TestACopyWithoutStepsLinksOutAndShowsOurThumbnail(t *testing.T) {
	p, l := phoneOnWeb(t)
	site := l.Web.Site("a.example")
	var photo bytes.Buffer
	if err := png.Encode(&photo, image.NewGray(image.Rect(0, 0, 400, 300))); err != nil {
		t.Fatal(err)
	}
	photoField := fmt.Sprintf(`"image":%q,"name"`, site.Handle("/omelette.png", testkit.Text("image/png", photo.String())))
	address := site.Handle("/omelette", testkit.HTML(strings.Replace(testkit.RecipePage("Omelette"), `"name"`, photoField, 1)))
	feed := site.Handle("/feed", testkit.Text("application/xml", fmt.Sprintf(
		`<rss version="2.0"><channel><item><link>%s</link><pubDate>%s</pubDate></item></channel></rss>`, address, time.Now().Format(time.RFC1123Z))))
	if got := l.Call(http.MethodPost, "/admin/v1/feeds", `{"url":"`+feed+`"}`); got.Status != http.StatusCreated {
		t.Fatal(got)
	}

	p.signIn()
	p.Wait(`fetch("/v1/search?q=omelette&fetch=false", {headers: {Authorization: "Bearer ` + apptest.APIKey + `"}})
		.then(answer => answer.json()).then(({results}) => results[0]?.recipe.thumbnail_url)`)
	p.visit("#/search?q=omelette")
	p.Click(".card h3 a", "Omelette")
	p.See(`.hero a.primary[href="`+address+`"]`, "Steps at a.example")
	p.See(".method", "The steps are on the publisher's page.")
	p.Wait(`document.querySelector('.hero img[src*="/thumbnails/"]').naturalWidth`)
	p.inspect("stepless")
	p.ExpectClean()
}

func TestTheDemoPanelShowsAFetchACopyAndAWithdrawal(t *testing.T) {
	p := phoneOnDemo(t)
	p.Viewport(1280, 860)
	p.Click("button", "Behind the scenes")
	p.See(".visits", "None yet")
	p.Type("#food", forShakshuka+"\r")
	p.Click("button", "Find recipes")
	p.awaitCards()
	p.See(".card .origin", "Just fetched")
	p.See(".visits li", "weeknight.localhost/recipes/shakshuka")
	p.See(".visits li", "LarderBot · signed · 200")
	p.inspect("demo")

	p.Click("button", "Find recipes")
	p.See(".card .origin", "From our copy")
	p.awaitCards()
	p.Click(`[name="weeknight.localhost"]`, "")
	p.See(".card.withdrawn", "Sample Weeknight Kitchen")
	p.See(".demo", "withdrawn so far")
	p.See(".demo .notice", "now forbids bots. Larder has reread it.")
	if titles := p.Texts(".card h3"); slices.Contains(titles, "Shakshuka") {
		t.Errorf("still on show: %q", titles)
	}
	p.inspect("demo-withdrawn")

	p.Click(`[name="weeknight.localhost"]`, "")
	p.See(".demo .notice", "now allows bots. Larder will go by it within two minutes.")
	p.Click(".demo a", "Save a sample page")
	p.Click("button", "Save recipe")
	p.See(".notice", "Saved “")
	p.See(".visits li", "LarderImport")
	p.ExpectClean("status of 429") // The second recheck came within the minute.
}
