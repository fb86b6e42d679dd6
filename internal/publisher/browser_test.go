package publisher_test

import (
	"net/http/httptest"
	"os"
	"testing"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

func TestMain(m *testing.M) {
	release := browser.Hold()
	status := m.Run()
	release()
	os.Exit(status)
}

// window is a tab on a world's pages.
type window struct {
	*browser.Page
	t    *testing.T
	root string
}

func inBrowser(t *testing.T) (world, window) {
	tab := browser.Open(t)
	server := httptest.NewUnstartedServer(nil)
	root := "http://" + server.Listener.Addr().String()
	w := newWorld(t, testkit.NewWeb(t), func(s *app.Settings) { s.PublicURL = root })
	server.Config.Handler = w.Handler
	server.Start()
	t.Cleanup(server.Close)
	return w, window{tab, t, root}
}

// arrive waits for a screen, and checks what every screen owes a person with a phone.
func (tab window) arrive(name, selector, text string) {
	tab.t.Helper()
	tab.See(selector, text)
	tab.Wait(`document.readyState === "complete"`)
	if browser.Eval[bool](tab.Page, `document.documentElement.scrollWidth > innerWidth`) {
		tab.t.Errorf("%s is wider than a phone", name)
	}
	if small, unnamed := tab.SmallTargets(), tab.UnnamedControls(); len(small)+len(unnamed) > 0 {
		tab.t.Errorf("on %s, these are too small: %q, and these have no name: %q", name, small, unnamed)
	}
	tab.Screenshots("publishers-" + name)
}

// submit presses a button and waits for the next page, which may look just like this one.
func (tab window) submit(selector string) {
	tab.t.Helper()
	tab.leaving(func() { tab.Click(selector, "") })
}

func (tab window) leaving(act func()) {
	tab.t.Helper()
	browser.Eval[bool](tab.Page, `window.left = true`)
	act()
	tab.Wait(`!window.left && document.readyState === "complete"`)
}

func (tab window) address() string { return browser.Eval[string](tab.Page, `location.href`) }

func (tab window) valueOf(selector string) string {
	return browser.Eval[string](tab.Page, `document.querySelector("`+selector+`").value`)
}

func (tab window) signIn() {
	tab.t.Helper()
	tab.leaving(func() { tab.Type("#key", apptest.AdminKey+"\r") })
}
