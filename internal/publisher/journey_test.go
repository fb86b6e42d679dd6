package publisher_test

import (
	"net/http"
	"strings"
	"testing"

	"larder/internal/app/apptest"
	"larder/internal/recipe"
)

// The policy lets no page run a script, so this is also the journey without JavaScript.
func TestTheWholeJourneyInABrowser(t *testing.T) {
	w, tab := inBrowser(t)
	w.Keep("pancakes", w.kitchen.Recipe("/recipes/breakfast/2026/the-fluffiest-buttermilk-pancakes-for-a-slow-sunday", "Buttermilk pancakes"))
	w.saveImport(w.kitchen.Recipe("/jelly", "Jelly"), "Jelly", "2 medlars")
	root, arrive := tab.root, tab.arrive

	_, link, _ := strings.Cut(w.kitchen.Requests()[0].Header.Get("User-Agent"), "(+")
	tab.Go(strings.TrimSuffix(link, ")"))
	arrive("bot", "h1", "Why Larder visited")
	tab.Type("#site", "https://www.Kitchen.example/hummus?utm_source=log\r")
	arrive("site", ".records", "Buttermilk pancakes")

	tab.Type("#email", "editor@kitchen")
	tab.Type("#message", "Please remove our recipes.")
	tab.Click("#send", "")
	arrive("fault", "#email-fault", "name@example.com")
	tab.Type("#email", "editor@kitchen.example\r")
	arrive("pending", "#status", "We have your request")
	statusLink := tab.Texts("#link")[0]
	w.kitchen.Robots(tab.Texts("#code")[0] + "\nUser-agent: *\nDisallow: /drafts/\n")
	tab.Click("#recheck", "")
	arrive("rechecked", "#rechecked", "was read just now")
	w.expectCopy(w.id, http.StatusOK, "")

	tab.Go(root + "/admin")
	arrive("sign-in", "h1", "Sign in")
	tab.Type("#key", apptest.AdminKey+"\r")
	arrive("queue", ".records", "would remove 2 copies and 1 saved import")
	tab.Click("a.review", "kitchen.example")
	arrive("review", "dl", "Please remove our recipes.")
	tab.See("#evidence", "Code found")
	tab.See("#evidence", "Address on the domain")
	tab.Type("#note", "Done. Sorry for the trouble.")
	tab.Click("#approve", "")
	arrive("decided", "#status", "Approved")
	w.expectCopy(w.id, http.StatusGone, recipe.Removed)

	tab.Click("nav a", "Opt-outs")
	tab.Type("#site", "https://other.example/about\r")
	arrive("opt-outs", "h3", "Opting other.example out")
	tab.Click("#opt-out", "")
	tab.Click(`[id="other.example"] summary`, "Lift")
	tab.Click(`[id="other.example"] button`, "Lift")
	tab.See(".records", "had its opt-out lifted")
	tab.Click("nav a", "Decided")
	tab.See(".records", "Removed 2 copies")
	tab.Click("#sign-out", "")
	tab.See("h1", "Sign in")

	tab.Go(statusLink)
	arrive("approved", "main", "Sorry for the trouble")
	tab.Click("main a", "What we hold")
	arrive("opted-out", "#standing", "Opted out since")
	tab.ExpectClean("status of 422")
}
