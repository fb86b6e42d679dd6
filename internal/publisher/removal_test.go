package publisher_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/cache"
	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/publisher"
	"larder/internal/recipe"
	"larder/internal/store/removals"
	"larder/internal/testkit"
)

func TestAfterApprovalTheSiteSeesNoRequestEvenAcrossARestart(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		blog, neighbour := w.Web.Site("blog.kitchen.example"), w.Web.Site("otherkitchen.example")
		onBlog, kept := w.Keep("pancakes", blog.Recipe("/p", "Pancakes")), w.Keep("guacamole", neighbour.Recipe("/g", "Guacamole"))
		detour := neighbour.Handle("/moved", testkit.Status(http.StatusFound, "Location", w.kitchen.URL("/hummus")))
		if done := w.decide(w.ask("kitchen.example").ID, "approve", ""); done.Removed.Copies != 2 {
			t.Errorf("approval gives %+v", done)
		}
		sent := len(w.kitchen.Requests()) + len(blog.Requests())
		for range 2 {
			w.expectCopy(w.id, http.StatusGone, recipe.Removed)
			w.expectCopy(onBlog, http.StatusGone, recipe.Removed)
			w.expectCopy(kept, http.StatusOK, "")
			if answer := w.Suggest(`{"dishes":["hummus","pancakes"]}`); len(answer.Suggestions) != 0 {
				t.Errorf("still suggested: %+v", answer.Suggestions)
			}
			for _, agent := range w.Agents.All() {
				for _, address := range []string{w.kitchen.URL("/new"), blog.URL("/robots.txt"), detour} {
					if reason := w.fetch(agent, address); reason != recipe.OptedOut {
						t.Errorf("%s at %s: %q", agent.Token, address, reason)
					}
				}
			}
			w.recheck("kitchen.example")
			w.Call(http.MethodPost, "/admin/v1/removals/"+w.ask("kitchen.example").ID+"/verify", "")
			time.Sleep(48 * time.Hour)
			w.Restart()
		}
		if len(w.kitchen.Requests())+len(blog.Requests()) != sent {
			t.Errorf("the sites saw %q and %q", w.kitchen.Paths(), blog.Paths())
		}
		if list := w.Call(http.MethodGet, "/v1/withdrawals", "").Body; !strings.Contains(list, w.id) || strings.Count(list, `"removed"`) != 2 {
			t.Errorf("the withdrawals are %s", list)
		}
		w.get("/publishers/blog.kitchen.example").says("#standing", "Opted out since 1 Jan 2000, as part of kitchen.example")
	})
}

func TestAFetchInFlightAtApprovalKeepsNothingAndThoseBehindItAreNotSent(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		request := w.ask("kitchen.example")
		for _, dish := range []string{"pancakes", "guacamole"} {
			w.Search.Set(dish, w.kitchen.Handle("/"+dish, testkit.Slow(2*time.Second, testkit.HTML(testkit.RecipePage(dish, "1 late quince")))))
		}
		suggested := make(chan int)
		go func() { suggested <- len(w.Suggest(`{"dishes":["pancakes","guacamole"]}`).Suggestions) }()
		time.Sleep(time.Second)
		if paths := w.kitchen.Paths(); len(paths) != 3 {
			t.Errorf("one fetch should be in flight and one waiting, but the site saw %q", paths)
		}
		w.decide(request.ID, "approve", "")
		if count := <-suggested; count != 0 {
			t.Errorf("%d suggestions came from the site", count)
		}
		time.Sleep(time.Minute)
		if len(w.kitchen.Requests()) != 3 || len(w.Store.Copies.Entries()) != 0 || w.onDisk("late quince") {
			t.Errorf("the site saw %q, and we hold %v", w.kitchen.Paths(), w.Store.Copies.Entries())
		}
	})
}

func TestApprovalErasesIngredientsStepsAndThumbnailsFromTheDataFolder(t *testing.T) {
	const importedLine, picture, storedPicture = "2 imported medlars", "thumbnail", "dGh1bWJuYWls"
	onFakeClock(t, func(t *testing.T, w world) {
		w.Keep("pancakes", w.Web.Site("other.example").Recipe("/p", "Pancakes", "1 cup buckwheat flour"))
		w.saveImport(w.kitchen.Recipe("/jelly", "Jelly"), "Jelly", importedLine)
		if err := w.Store.Copies.SetThumbnail(t.Context(), w.id, w.Store.Copies.Entry(w.id).Origin()+"/soup.png", []byte(picture)); err != nil {
			t.Fatal(err)
		}
		content := []string{hummusLine, hummusStep, importedLine, storedPicture}
		for _, text := range content {
			if !w.onDisk(text) {
				t.Fatalf("%q cannot be found even before the removal", text)
			}
		}
		request := w.ask("kitchen.example")
		preview := *w.review(request.ID).WouldRemove
		if done := w.decide(request.ID, "approve", ""); *done.Removed != preview || preview != (removals.Effect{Copies: 1, Imports: 1}) {
			t.Errorf("%+v was promised, and %+v removed", preview, done.Removed)
		}
		synctest.Wait()
		for _, text := range content {
			if w.onDisk(text) {
				t.Errorf("%q is still in the data folder", text)
			}
		}
		if w.Store.DB.Erasing() || !w.onDisk("buckwheat") {
			t.Error("the erasure is unfinished, or took another site's copy")
		}
		saved, _ := w.Store.Imports.All(t.Context(), "ana")
		if len(saved) != 1 || saved[0].Recipe.Title != "Jelly" || saved[0].Recipe.Source.URL != w.kitchen.URL("/jelly") || len(saved[0].Recipe.Ingredients) != 0 {
			t.Errorf("the import is %+v", saved)
		}
		w.get(request.path()).omits("import")
	})
}

func TestListedPagesAreRemovedForGoodAndTheRestStays(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		kept := w.Keep("pancakes", w.kitchen.Recipe("/pancakes", "Pancakes"))
		w.decide(w.ask("kitchen.example", "https://www.kitchen.example/hummus/", "/unseen").ID, "approve", "")
		w.Restart()
		w.expectCopy(w.id, http.StatusGone, recipe.Removed)
		w.expectCopy(kept, http.StatusOK, "")
		sent := len(w.kitchen.Requests())
		for _, path := range []string{"/hummus", "/unseen"} {
			if reason := w.fetch(w.Agents.Import, w.kitchen.URL(path)); reason != recipe.OptedOut || len(w.kitchen.Requests()) != sent {
				t.Errorf("%s: %q, and the site saw %q", path, reason, w.kitchen.Paths())
			}
		}
		w.Keep("guacamole", w.kitchen.Recipe("/guacamole", "Guacamole"))
	})
}

func TestADecisionIsMadeOnceAndKept(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		rejected, approved, waiting := w.ask("kitchen.example"), w.ask("never.example"), w.ask("kitchen.example")
		w.decide(rejected.ID, "reject", `{"note":"We could not tell that the site is yours."}`)
		w.decide(approved.ID, "approve", "")
		for path, status := range map[string]int{rejected.ID + "/approve": 409, approved.ID + "/reject": 409, approved.ID + "/verify": 409, "NONE/approve": 404} {
			apptest.JSON[apptest.Problem](t, w.Call(http.MethodPost, "/admin/v1/removals/"+path, ""), status)
		}
		apptest.JSON[apptest.Problem](t, w.Call(http.MethodPost, "/admin/v1/removals/"+waiting.ID+"/approve", `{"note":"`+strings.Repeat("a", 2001)+`"}`), 422)
		w.expectCopy(w.id, http.StatusOK, "")
		w.Stop()
		time.Sleep(400 * 24 * time.Hour)
		w.Restart()
		synctest.Wait()

		for i, want := range []receipt{rejected, approved, waiting} {
			record := w.queue("")[i]
			if only := w.queue("?status=" + string(record.Status)); record.ID != want.ID || len(only) != 1 || only[0].ID != want.ID {
				t.Errorf("request %d is %+v, and its status lists %+v", i, record, only)
			}
		}
		w.get(rejected.path()).says("main", "Rejected on 1 Jan 2000", "could not tell")
		w.get(approved.path()).says("#status", "Approved", "no more requests")
		w.Call(http.MethodDelete, "/admin/v1/opt-outs/never.example", "")
		w.get(approved.path()).says("#status", "has since lifted")
	})
}

func TestTheQueueIsPagedOldestFirst(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		for range 105 {
			if _, err := w.Store.Removals.Add(t.Context(), "", removals.Request{Domain: "a.example", Email: "a@a.example", Code: "code"}, false); err != nil {
				t.Fatal(err)
			}
		}
		first := apptest.JSON[struct {
			Removals []publisher.Review
			Next     string `json:"next_cursor"`
		}](t, w.Call(http.MethodGet, "/admin/v1/removals", ""), http.StatusOK)
		all := append(first.Removals, w.queue("?cursor="+first.Next)...)
		for i, review := range all {
			if review.Number != int64(i+1) || len(all) != 105 {
				t.Fatalf("place %d of %d has request %d", i, len(all), review.Number)
			}
		}
		w.get("/admin?page=2", "Cookie", w.signIn().cookie).says(".records li:first-child", "No. 26")
	})
}

func TestADirectOptOutHoldsUntilAnAdminLiftsIt(t *testing.T) {
	const optOuts = "/admin/v1/opt-outs/"
	onFakeClock(t, func(t *testing.T, w world) {
		for _, suffix := range []string{"co.uk", "blogspot.com", "COM"} {
			if p := apptest.JSON[apptest.Problem](t, w.Call(http.MethodPut, optOuts+suffix, ""), 422); !strings.Contains(p.Detail, "public suffix") {
				t.Errorf("%s: %s", suffix, p.Detail)
			}
		}
		apptest.JSON[publisher.OptedOut](t, w.Call(http.MethodPut, optOuts+"127.0.0.1", ""), http.StatusOK)
		done := apptest.JSON[publisher.OptedOut](t, w.Call(http.MethodPut, optOuts+"WWW.Kitchen.example", `{"note":"Asked by phone"}`), http.StatusOK)
		if done.Domain != "kitchen.example" || done.Removed.Copies != 1 || w.Store.Copies.Barred("http://127.0.0.1:81/") == nil {
			t.Errorf("opting out gives %+v", done)
		}
		w.expectCopy(w.id, http.StatusGone, recipe.Removed)
		w.get("/publishers/kitchen.example").omits("Asked by phone", "Send the request")

		apptest.JSON[apptest.Problem](t, w.Call(http.MethodDelete, optOuts+"kitchen.example", "", "Authorization", "Bearer "+apptest.APIKey), 401)
		if p := apptest.JSON[apptest.Problem](t, w.Call(http.MethodDelete, optOuts+"blog.kitchen.example", ""), 404); !strings.Contains(p.Detail, "opt-out of kitchen.example") {
			t.Errorf("lifting a subdomain: %s", p.Detail)
		}
		if got := w.Call(http.MethodDelete, optOuts+"kitchen.example", ""); got.Status != http.StatusNoContent {
			t.Errorf("lifting: %d %s", got.Status, got.Body)
		}
		w.Keep("hummus", w.kitchen.URL("/hummus"))
		list := apptest.JSON[struct {
			OptOuts []cache.OptOut `json:"opt_outs"`
			Changes []removals.OptOutChange
		}](t, w.Call(http.MethodGet, "/admin/v1/opt-outs", ""), http.StatusOK)
		if len(list.OptOuts) != 1 || len(list.Changes) != 3 || list.Changes[1].Note != "Asked by phone" || !list.Changes[2].Lifted {
			t.Errorf("the list is %+v", list)
		}
	})
}

func TestARequestTakenByOneReplicaIsDecidedOnAnother(t *testing.T) {
	database := testkit.Postgres(t)
	shared := func(s *app.Settings) { s.Postgres, s.NotifyURL = database, "http://hooks.example/" }
	first := newWorld(t, testkit.NewWeb(t), shared)
	second := world{Larder: apptest.Start(t, testkit.NewWeb(t), shared), t: t}
	hooks := []*hook{listenForHooks(first.Web), listenForHooks(second.Web)}
	request := first.ask("kitchen.example")

	apptest.JSON[publisher.Rechecked](t, first.recheck("kitchen.example"), http.StatusOK)
	apptest.JSON[apptest.Problem](t, second.recheck("kitchen.example"), http.StatusTooManyRequests)
	session := first.signIn()
	if got := second.submit(session, "/admin/removals/"+request.ID+"/approve"); got.Status != http.StatusSeeOther {
		t.Fatalf("approving on the other replica: %d", got.Status)
	}
	first.get(request.path()).says("#status", "Approved", "1 copy")
	second.expectCopy(first.id, http.StatusGone, recipe.Removed)
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if owed, err := first.Store.Removals.Announcements(t.Context()); err == nil && len(owed) == 0 {
			break
		}
	}
	if delivered := len(hooks[0].accepted()) + len(hooks[1].accepted()); delivered != 1 {
		t.Errorf("the webhook was told %d times", delivered)
	}
}

func TestAListedPageIsFoundUnderAnotherSpellingAndWhereItHasMoved(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		w.kitchen.Recipe("/crêpes/", "Crêpes")
		spelt := w.Keep("crêpes", w.kitchen.URL("/cr%c3%aapes/?m=1"))
		old := w.kitchen.Handle("/old", testkit.Status(http.StatusMovedPermanently, "Location", w.kitchen.Recipe("/new", "Guacamole")))
		moved := w.Keep("guacamole", old)
		request := w.ask("kitchen.example", "https://kitchen.example/crêpes", old)
		w.get(request.path()).says("#effect", "2 copies")
		w.decide(request.ID, "approve", "")
		w.expectCopy(spelt, http.StatusGone, recipe.Removed)
		w.expectCopy(moved, http.StatusGone, recipe.Removed)
		w.expectCopy(w.id, http.StatusOK, "")
		if reason := w.fetch(w.Agents.Bot, w.kitchen.URL("/new?share=1")); reason != recipe.OptedOut {
			t.Errorf("a variant of a removed page gives %q", reason)
		}
		// After a restored backup, an app's cursor lies past the end.
		if list := w.Call(http.MethodGet, "/v1/withdrawals?cursor=999", "").Body; !strings.Contains(list, moved) {
			t.Errorf("the withdrawals are %s", list)
		}
	})
}
