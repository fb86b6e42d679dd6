package browser

import (
	"fmt"
	"net/http/httptest"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"larder/internal/testkit"
)

func TestAPageIsDrivenAndItsFaultsAreRecorded(t *testing.T) {
	site := httptest.NewServer(testkit.HTML(`<!doctype html><link rel="icon" href="data:,"><input>
		<button onclick="this.textContent = document.querySelector('input').value; console.error('logged'); throw Error('thrown')">Go</button>`))
	t.Cleanup(site.Close)
	address := strings.Replace(site.URL, "127.0.0.1", "any.localhost", 1) + "/"
	folder := t.TempDir()
	t.Setenv("LARDER_SCREENSHOTS", folder)

	page := Open(t)
	page.Go(address)
	page.Type("input", "typed")
	page.Click("button", "Go")
	page.See("button", "typed")
	page.Screenshots("page")

	if errors := page.Errors(); len(errors) != 2 || !strings.Contains(errors[0], "logged") || !strings.Contains(errors[1], "thrown") {
		t.Errorf("errors: %q", errors)
	}
	if !slices.Contains(page.Requests(), address) {
		t.Errorf("requests: %q", page.Requests())
	}
	if files, _ := os.ReadDir(folder); len(files) != 4 {
		t.Errorf("screenshots: %v", files)
	}
	page.ExpectClean("logged", "thrown")
}

// fatalRecorder ends the goroutine at a fatal error, as a test does, but only notes it.
type fatalRecorder struct {
	testing.TB
	message string
}

func (r *fatalRecorder) Fatalf(format string, args ...any) {
	r.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func TestAClickThatKeepsMissingFailsTheTest(t *testing.T) {
	site := httptest.NewServer(testkit.HTML(`<!doctype html><body style="height: 100vh">
		<button style="position: relative" onmousedown="this.style.left = this.offsetLeft > 100 ? 0 : '200px'">Dodge</button>`))
	t.Cleanup(site.Close)
	page, recorder := Open(t), &fatalRecorder{TB: t}
	page.Go(site.URL)
	page.tb = recorder
	var clicking sync.WaitGroup
	clicking.Go(func() { page.Click("button", "Dodge") })
	clicking.Wait()
	if !strings.Contains(recorder.message, "5 clicks in a row missed") {
		t.Errorf("the failure is %q", recorder.message)
	}
}

func TestOnlyLoopbackCountsAsLocal(t *testing.T) {
	for request, want := range map[string]bool{
		"http://127.0.0.1:1/": true, "http://[::1]/": true, "http://localhost/": true, "http://a.localhost:2/x": true, "data:,": true,
		"https://cdn.example/": false, "http://notlocalhost/": false, "http://localhost.example/": false, "http://192.0.2.1/": false,
	} {
		if got := staysLocal(request); got != want {
			t.Errorf("%s: %v", request, got)
		}
	}
}
