package publisher_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/PuerkitoBio/goquery"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/publisher"
	"larder/internal/recipe"
	"larder/internal/store/storetest"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
	"larder/internal/weburl"
)

const (
	formType = "application/x-www-form-urlencoded"
	// What kitchen's hummus says, and no other page.
	hummusLine = "400g Kalamata chickpeas"
	hummusStep = "Prepare the Hummus."
)

// world is the whole program with one copy, of kitchen.example/hummus.
type world struct {
	*apptest.Larder
	t       *testing.T
	kitchen *testkit.Site
	id      string
}

func newWorld(t *testing.T, web *testkit.Web, adjust ...func(*app.Settings)) world {
	l := apptest.Start(t, web, adjust...)
	kitchen := l.Web.Site("kitchen.example")
	return world{l, t, kitchen, l.Keep("hummus", kitchen.Recipe("/hummus", "Hummus", hummusLine, "1 lemon"))}
}

func onFakeClock(t *testing.T, test func(*testing.T, world), adjust ...func(*app.Settings)) {
	synctest.Test(t, func(t *testing.T) { test(t, newWorld(t, testkit.NewPipeWeb(t), adjust...)) })
}

type receipt struct {
	ID, Status, Code string
	StatusURL        string   `json:"status_url"`
	HeldPages        []string `json:"held_pages"`
}

func (r receipt) path() string { return strings.TrimPrefix(r.StatusURL, "http://larder.test") }

// ask sends a removal request that must be taken.
func (w world) ask(site string, urls ...string) receipt {
	w.t.Helper()
	body, _ := json.Marshal(map[string]any{"email": "editor@kitchen.example", "message": "Please stop.", "urls": append([]string{}, urls...)})
	return apptest.JSON[receipt](w.t, w.Call(http.MethodPost, "/publishers/"+site+"/removals", string(body)), http.StatusAccepted)
}

func (w world) decide(id, verb, body string) publisher.Review {
	w.t.Helper()
	return apptest.JSON[publisher.Review](w.t, w.Call(http.MethodPost, "/admin/v1/removals/"+id+"/"+verb, body), http.StatusOK)
}

func (w world) review(id string) publisher.Review {
	w.t.Helper()
	return apptest.JSON[publisher.Review](w.t, w.Call(http.MethodGet, "/admin/v1/removals/"+id, ""), http.StatusOK)
}

func (w world) queue(query string) []publisher.Review {
	w.t.Helper()
	return apptest.JSON[struct{ Removals []publisher.Review }](w.t, w.Call(http.MethodGet, "/admin/v1/removals"+query, ""), http.StatusOK).Removals
}

func (w world) recheck(site string) apptest.Response {
	return w.Call(http.MethodPost, "/publishers/"+site+"/recheck", "", "Accept", "application/json")
}

func (w world) postForm(path string, fields url.Values, header ...string) apptest.Response {
	return w.Call(http.MethodPost, path, fields.Encode(), append([]string{"Content-Type", formType}, header...)...)
}

func (w world) expectCopy(id string, status int, reason recipe.Reason) {
	w.t.Helper()
	if got := apptest.JSON[apptest.Problem](w.t, w.Call(http.MethodGet, "/v1/recipes/"+id, ""), status); got.Reason != string(reason) {
		w.t.Errorf("the reason is %q, want %q", got.Reason, reason)
	}
}

// fetch takes one request through the gate, and returns why it was refused, if it was.
func (w world) fetch(agent *fetch.Agent, address string) recipe.Reason {
	u, _ := weburl.Parse(address)
	if _, err := w.Gate.Get(w.t.Context(), fetch.Request{Agent: agent, URL: u}); err != nil {
		return recipe.AsRefusal(err).Reason
	}
	return ""
}

// saveImport does to the site and the store what an import by the user "ana" does.
func (w world) saveImport(address, title, line string) {
	w.t.Helper()
	if reason := w.fetch(w.Agents.Import, address); reason != "" {
		w.t.Fatalf("importing %s: %s", address, reason)
	}
	saved := recipe.Recipe{Card: recipe.Card{Title: title, Source: recipe.Source{URL: address}}, Ingredients: []recipe.Ingredient{{Text: line}}}
	if _, err := storetest.SaveImports(w.t.Context(), w.Store.Imports, "ana", saved); err != nil {
		w.t.Fatal(err)
	}
}

// onDisk reports whether any file in the data folder holds the text.
func (w world) onDisk(text string) (found bool) {
	w.t.Helper()
	err := filepath.WalkDir(w.Config.Data, func(path string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		found = found || bytes.Contains(content, []byte(text))
		return err
	})
	if err != nil {
		w.t.Fatal(err)
	}
	return found
}

// page is an HTML answer.
type page struct {
	*goquery.Document
	t *testing.T
}

func (w world) html(response apptest.Response, status int) page {
	w.t.Helper()
	document, err := goquery.NewDocumentFromReader(strings.NewReader(response.Body))
	if err != nil || response.Status != status || response.Header.Get("Content-Type") != "text/html; charset=utf-8" {
		w.t.Fatalf("status %d, want a page with %d (%v): %s", response.Status, status, err, document.Find("main").Text())
	}
	if policy := response.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		w.t.Errorf("the policy is %q", policy)
	}
	return page{document, w.t}
}

func (w world) get(path string, header ...string) page {
	w.t.Helper()
	return w.html(w.Call(http.MethodGet, path, "", header...), http.StatusOK)
}

// follow returns the page that a form redirects to.
func (w world) follow(response apptest.Response) page {
	w.t.Helper()
	if response.Status != http.StatusSeeOther {
		w.t.Fatalf("status %d, want a redirect: %s", response.Status, response.Body)
	}
	return w.get(response.Header.Get("Location"))
}

func (p page) text(selector string) string {
	return strings.Join(strings.Fields(p.Find(selector).Text()), " ")
}

func (p page) says(selector string, texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		if !strings.Contains(p.text(selector), text) {
			p.t.Errorf("%s lacks %q: %s", selector, text, p.text(selector))
		}
	}
}

func (p page) omits(texts ...string) {
	p.t.Helper()
	whole, _ := p.Html()
	for _, text := range texts {
		if strings.Contains(whole, text) {
			p.t.Errorf("the page holds %q: %s", text, p.text("main"))
		}
	}
}
