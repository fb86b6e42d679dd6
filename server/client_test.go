package server_test

import (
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
	return phone{browser.Open(t), t, listening.URL}
}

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
			got := l.Call(http.MethodGet, path, "")
			size += len(got.Body)
			policy := got.Header.Get("Content-Security-Policy")
			if got.Status != http.StatusOK || !strings.Contains(policy, "default-src 'none'; script-src 'self';") || strings.Contains(policy, "unsafe") {
				t.Errorf("%s: status %d, policy %q", path, got.Status, policy)
			}
			if again := l.Call(http.MethodGet, path, "", "If-None-Match", got.Header.Get("ETag")); again.Status != http.StatusNotModified {
				t.Errorf("%s, asked for again: %d", path, again.Status)
			}
		}
		if t.Logf("the client is %d bytes", size); size >= 100_000 {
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
	p.See("#list-foods [role=status]", "Put the key in the field")
	p.Type("#key", apptest.APIKey)
	p.Type("#list-foods input", "/v1/foods?prefix=tomat\r")
	p.See("#list-foods pre", `"name": "tomato"`)
	p.inspect("docs-trial")
	p.ExpectClean("status of 401")
}
