package server_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/demo"
	"larder/internal/importer"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

// unhurried keeps a busy machine from turning a fetch into a deadline.
func unhurried(s *app.Settings) { s.Budget = 30 * time.Second }

// A phone is a browser before a running Larder.
type phone struct {
	*browser.Page
	t      *testing.T
	origin string
}

func openPhone(t *testing.T, handler http.Handler) phone {
	t.Helper()
	listening := httptest.NewServer(handler)
	t.Cleanup(listening.Close)
	page := browser.Open(t)
	// The date is the seed of the ideas, and a test must give the same on every day.
	page.BeforeEachLoad(`Date.prototype.toDateString = () => window.day ?? "Monday"`)
	return phone{page, t, listening.URL}
}

// demoPantry is that of the README's picture.
const demoPantry = "salmon, chicken thighs, tofu, ground beef, broccoli, spinach, red peppers, onion, garlic, potatoes, rice, pasta, " +
	"canned tomatoes, soy sauce, lemon, butter, cheddar"

// phoneOnDemo is signed in to what `larder demo` runs.
func phoneOnDemo(t *testing.T) phone {
	t.Helper()
	publishers, err := demo.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { publishers.Close() })
	settings, err := app.DefaultSettings()
	if err != nil {
		t.Fatal(err)
	}
	settings.Data, settings.APIKey = t.TempDir(), []string{apptest.APIKey}
	settings.PublicURL = "http://larder.localhost" // Without one, no request is signed.
	unhurried(&settings)
	larder, err := publishers.StartLarder(t.Context(), settings, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { larder.Close() })
	p := openPhone(t, larder.Handler)
	p.signIn()
	return p
}

// phoneOnWeb is not signed in yet, and its Larder sees the sites that the test makes.
func phoneOnWeb(t *testing.T) (phone, *apptest.Larder) {
	t.Helper()
	l := apptest.Start(t, testkit.NewWeb(t), unhurried, func(s *app.Settings) {
		s.PublicURL = "" // Thumbnails then take the host that the browser asked.
	})
	return openPhone(t, l.Handler), l
}

func (p phone) signIn() {
	p.t.Helper()
	p.Go(p.origin + "/app#key=" + apptest.APIKey)
	p.See("h1", "Your pantry")
}

func tokenFor(t *testing.T, l *apptest.Larder, user string) string {
	t.Helper()
	return apptest.JSON[struct{ Token string }](t, l.Call(http.MethodPost, "/v1/tokens", `{"user":"`+user+`"}`), http.StatusOK).Token
}

// saveFor saves a recipe as a phone does that has loaded the page itself, and returns its id.
func saveFor(t *testing.T, l *apptest.Larder, user, url, page string) string {
	t.Helper()
	body, _ := json.Marshal(map[string]string{"user": user, "url": url, "html": page})
	return apptest.JSON[importer.Result](t, l.Call(http.MethodPost, "/v1/imports", string(body)), http.StatusCreated).Recipes[0].ID
}

// tick opens the filters and taps one of their choices.
func (p phone) tick(choice string) {
	p.t.Helper()
	if !browser.Eval[bool](p.Page, `document.querySelector(".filters").open`) {
		p.Click("summary", "Filters")
	}
	p.Click(".choice", choice)
}

// choose picks from a menu by typing, since a headless browser draws no list.
func (p phone) choose(name, label string) {
	p.t.Helper()
	p.See("select[name="+name+"]", label)
	browser.Eval[bool](p.Page, `document.querySelector("select[name=`+name+`]").focus(), true`)
	p.Press(label)
}

// expect waits until the elements that match the selector have just these texts.
func (p phone) expect(selector string, texts ...string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent.trim()).join("|") === %q`, selector, strings.Join(texts, "|")))
}

// awaitCards waits for a whole answer with a card in it. How many it has is the ranking's business.
func (p phone) awaitCards() {
	p.t.Helper()
	p.Wait(`document.querySelector(".card") && !document.querySelector(".busy")`)
}

// expectNowhere fails if the page holds any of these texts, on show or not.
func (p phone) expectNowhere(texts ...string) {
	p.t.Helper()
	page := browser.Eval[string](p.Page, `document.title + location.hash + document.body.textContent`)
	for _, text := range texts {
		if strings.Contains(page, text) {
			p.t.Errorf("the page holds %q", text)
		}
	}
}

// expectForgotten waits until neither the page nor the browser's storage holds any of these texts.
func (p phone) expectForgotten(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.Wait(fmt.Sprintf(`!(document.body.textContent + JSON.stringify([localStorage, sessionStorage])).includes(%q)`, text))
	}
}

// pressMore presses the button at the end of a list as a keyboard does, which is never half of a double tap.
func (p phone) pressMore(label string) {
	p.t.Helper()
	p.See(".more", label)
	browser.Eval[bool](p.Page, `[...document.querySelectorAll(".more")].find(e => e.checkVisibility()).click(), true`)
}

// visit changes the screen as a link would.
func (p phone) visit(route string) {
	p.t.Helper()
	browser.Eval[string](p.Page, `location.hash = "`+route+`"`)
}

// inspect checks what every screen owes its reader, and takes the screenshots.
func (p phone) inspect(name string) {
	p.t.Helper()
	if roles := p.UnnamedControls(); len(roles) > 0 {
		p.t.Errorf("%s has controls without a name: %v", name, roles)
	}
	if browser.Eval[bool](p.Page, `document.documentElement.scrollWidth > document.documentElement.clientWidth`) {
		p.t.Errorf("%s is wider than the phone", name)
	}
	if small := p.SmallTargets(); len(small) > 0 && strings.HasSuffix(browser.Eval[string](p.Page, "location.pathname"), "/app") {
		p.t.Errorf("%s has targets too small for a finger: %q", name, small)
	}
	p.Screenshots(name)
}

func TestTheWholeClientIsUnder100KBAndUnderItsPolicy(t *testing.T) {
	files, err := os.ReadDir("client/app")
	if err != nil {
		t.Fatal(err)
	}
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		size := 0
		for _, file := range files {
			path := strings.TrimSuffix("/app/"+file.Name(), "/index.html")
			got := l.Call(http.MethodGet, path, "", "Accept-Encoding", "gzip")
			size += len(got.Body)
			policy := got.Header.Get("Content-Security-Policy")
			if got.Status != http.StatusOK || !strings.Contains(policy, "default-src 'none'; script-src 'self';") || strings.Contains(policy, "unsafe") {
				t.Errorf("%s: status %d, policy %q", path, got.Status, policy)
			}
			if again := l.Call(http.MethodGet, path, "", "If-None-Match", got.Header.Get("ETag")); again.Status != http.StatusNotModified {
				t.Errorf("%s, asked for again: %d", path, again.Status)
			}
		}
		if t.Logf("a browser downloads %d bytes", size); size >= 100_000 {
			t.Error("that is not under 100 KB")
		}
	})
}

func TestTheAPIDocsListEveryRouteAndTryOne(t *testing.T) {
	p, l := phoneOnWeb(t)
	p.Go(p.origin + "/docs")
	p.See("h1", "API reference")
	p.inspect("docs")
	shown := strings.Join(p.Texts(".route > summary"), "\n")
	document := apptest.JSON[struct {
		Paths map[string]map[string]struct{ Summary string }
	}](t, l.Call(http.MethodGet, "/openapi.json", ""), http.StatusOK)
	for path, operations := range document.Paths {
		for method, operation := range operations {
			if !strings.Contains(shown, strings.ToUpper(method)+path+operation.Summary) {
				t.Errorf("%s %s is not listed", method, path)
			}
		}
	}

	p.visit("#suggest")
	p.Click("#suggest .answer .fields summary", "suggestions")
	p.See("#suggest .fields .fields code", "missing")
	p.visit("#list-foods")
	p.Click("#list-foods button", "Send GET")
	p.See("#list-foods .problem", "No key was sent")
	p.Type("#list-foods [type=password]", apptest.AdminKey+"\r")
	p.See("#list-foods .problem", "That key was refused. This route needs the API key. It is the server's --api-key")
	p.inspect("docs-refused")
	p.Type("#list-foods [type=password]", apptest.APIKey)
	p.Type("#list-foods input", "/v1/foods?prefix=tomat\r")
	p.See("#list-foods pre", `"name": "tomato"`)
	p.inspect("docs-trial")
	p.ExpectClean("status of 401")
}
