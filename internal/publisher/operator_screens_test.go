package publisher_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"larder/internal/kv"
	"larder/internal/recipe"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

func TestOptingASiteOutAgainSaysSoAndKeepsTheNote(t *testing.T) {
	w, tab := inBrowser(t)
	feed := w.kitchen.Handle("/feed", testkit.Text("application/rss+xml", `<rss version="2.0"><channel><item><link>`+w.kitchen.URL("/hummus")+`</link></item></channel></rss>`))
	w.Call(http.MethodPost, "/admin/v1/feeds", `{"url":"`+feed+`"}`)
	feeds := func() string { return w.Call(http.MethodGet, "/admin/v1/feeds", "").Body }
	testkit.Eventually(t, "the feed counts its copy", func() bool { return strings.Contains(feeds(), `"copies":1`) })
	w.Call(http.MethodPut, "/admin/v1/opt-outs/kitchen.example", `{"note":"By e-mail."}`)
	if list := feeds(); !strings.Contains(list, `"copies":0`) || !strings.Contains(list, `"reason":"opted_out"`) {
		t.Errorf("after the opt-out the feeds are %s", list)
	}

	tab.Go(tab.root + "/admin/opt-outs")
	tab.signIn()
	tab.leaving(func() { tab.Type("#site", "www.kitchen.example\r") })
	tab.arrive("opted-out-already", "h3", "kitchen.example has already opted out")
	tab.Type("#note", "Again, by phone.")
	tab.submit("#opt-out")
	tab.arrive("opted-out-again", "#again", "had already opted out")
	tab.See("#record + p + .records", "Again, by phone.")
	tab.See("#in-force", "By e-mail.")
	if answer := w.Call(http.MethodPut, "/admin/v1/opt-outs/kitchen.example", "").Body; !strings.Contains(answer, `"again":true`) {
		t.Errorf("the API says %s", answer)
	}
	tab.ExpectClean("status of 401")
}

func TestTheOperatorGoesFromTheOverviewToHidingAndBack(t *testing.T) {
	w, tab := inBrowser(t)
	closed := w.Web.Site("closed.example")
	closed.Robots("User-agent: *\nDisallow: /")
	w.Search.Set("pizza", closed.URL("/pizza"))
	w.Suggest(`{"dishes":["pizza"]}`)
	w.Keep("brownies", w.Web.Site("www.a-rather-long-name-for-a-baking-blog.example").Recipe("/2024/05/the-very-best-brownies", "Brownies <b>"))
	tab.Go(tab.root + "/admin/overview")
	tab.signIn()
	tab.arrive("overview", "#figures", "copies from 2 sites")
	tab.leaving(func() { tab.Click("#by-site a", "kitchen.example") })
	tab.arrive("site-copies", "#found", "Hummus")
	tab.Type("#note", "Too salty.")
	tab.submit("#site-choice button")
	tab.arrive("site-hidden", "#hidden", "Too salty.")
	w.expectCopy(w.id, http.StatusGone, recipe.Hidden)
	tab.submit("#hidden button")
	w.expectCopy(w.id, http.StatusOK, "")

	tab.Go(tab.root + "/admin/copies")
	tab.leaving(func() { tab.Type("#q", "brownies\r") })
	tab.submit("#found button")
	tab.arrive("recipe-hidden", "#hidden", "Brownies")
	tab.See("#found", "Hidden")
	tab.ExpectClean("status of 401")
}

func TestARestoreIsConfirmedOnTheAdminPage(t *testing.T) {
	tab := browser.Open(t)
	w := newWorld(t, testkit.NewWeb(t))
	backup := w.Call(http.MethodGet, "/admin/v1/backup", "").Body
	w.Config.Data, w.Config.PublicURL = t.TempDir(), ""
	st.Check(t, os.WriteFile(filepath.Join(w.Config.Data, kv.FileName), []byte(backup), 0o600))
	w.Restart()
	server := httptest.NewServer(w.Handler)
	defer server.Close()
	admin := window{tab, t, server.URL}
	admin.Go(server.URL + "/admin")
	admin.signIn()
	admin.arrive("restored", "#restore h3", "restored from a backup of "+w.Store.DB.Restored().BackupAt.Format("2 Jan 2006"))
	admin.Type("#sites", "kitchen.example, co.uk")
	admin.submit("#confirm-restore")
	admin.arrive("restore-refused", ".notice.bad", "co.uk")
	if typed := admin.valueOf("#sites"); typed != "kitchen.example, co.uk" {
		t.Errorf("the form came back with %q", typed)
	}
	browser.Eval[string](tab, `document.querySelector("#sites").value = "kitchen.example"`)
	admin.submit("#confirm-restore")
	w.expectCopy(w.id, http.StatusGone, recipe.Removed)
	admin.ExpectClean("status of 422")
}
