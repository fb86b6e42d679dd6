package publisher_test

import (
	"net/http"
	"slices"
	"testing"

	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestRemovingOnePageOfAScriptLeavesItsOthers(t *testing.T) {
	for _, removed := range []string{"5", "1"} {
		onFakeClock(t, func(t *testing.T, w world) {
			titles := map[string]string{removed: "Pancakes", "6": "Shakshuka", "7": "Frittata"}
			menu := w.kitchen.Handle("/menu.php", func(out http.ResponseWriter, r *http.Request) {
				testkit.HTML(testkit.RecipePage(titles[r.FormValue("m")]))(out, r)
			}) + "?m="
			gone, kept := w.Keep("pancakes", menu+removed), w.Keep("shakshuka", menu+"6")
			w.decide(w.ask("kitchen.example", menu+removed).ID, "approve", "")
			w.expectCopy(gone, http.StatusGone, recipe.Removed)
			w.expectCopy(kept, http.StatusOK, "")
			w.Keep("frittata", menu+"7")
			if reason := w.fetch(w.Agents.Bot, menu+removed+"&print=1"); reason != recipe.OptedOut {
				t.Errorf("the removed page is %q", reason)
			}
		})
	}
}

func TestARequestNamesAndTakesEveryTwinOfAListedPage(t *testing.T) {
	twins := map[string]string{
		"hummus": "http://kitchen.example/hummus", "pancakes": "http://kitchen.example/hummus/amp/",
		"shakshuka": "http://m.kitchen.example/hummus", "frittata": "http://kitchen.example/amp/hummus?m=1",
	}
	for _, listed := range twins {
		onFakeClock(t, func(t *testing.T, w world) {
			w.kitchen.Recipe("/hummus/amp/", "Pancakes")
			w.Web.Site("m.kitchen.example").Recipe("/hummus", "Shakshuka")
			w.kitchen.Recipe("/amp/hummus", "Frittata")
			var ids, pages []string
			for dish, page := range twins {
				ids, pages = append(ids, w.Keep(dish, page)), append(pages, page)
			}
			slices.Sort(pages)
			other := w.Keep("risotto", w.kitchen.Recipe("/hummus/risotto", "Risotto"))
			w.saveImport(twins["shakshuka"], "Hummus", hummusLine)

			sent := w.ask("kitchen.example", listed)
			w.get(sent.path()).says("#held-pages", pages...)
			if named := w.review(sent.ID).HeldPages; !slices.Equal(named, pages) || !slices.Equal(sent.HeldPages, pages) {
				t.Errorf("for %s the reviewer is shown %q, and the sender %q", listed, named, sent.HeldPages)
			}
			w.html(w.Call(http.MethodGet, "/admin/removals/"+sent.ID, "", "Cookie", w.adminCookie()), http.StatusOK).says("#held-pages", pages...)
			if done := w.decide(sent.ID, "approve", ""); done.Removed.Copies != 4 || done.Removed.Imports != 1 || !slices.Equal(done.HeldPages, pages) {
				t.Errorf("%s: %+v, with %+v", listed, done, done.Removed)
			}
			w.Restart()
			for i, id := range ids {
				w.expectCopy(id, http.StatusGone, recipe.Removed)
				if reason := w.fetch(w.Agents.Import, pages[i]); reason != recipe.OptedOut {
					t.Errorf("after %s, %s is %q", listed, pages[i], reason)
				}
			}
			w.expectCopy(other, http.StatusOK, "")
		})
	}
}

func (w world) adminCookie() string {
	return w.postForm("/admin/sign-in", map[string][]string{"key": {apptest.AdminKey}}).Header.Get("Set-Cookie")
}
