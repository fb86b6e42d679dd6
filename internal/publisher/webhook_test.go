package publisher_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/testkit"
)

// hook is the operator's receiver at hooks.example.
type hook struct {
	*testkit.Site
	mu     sync.Mutex
	bodies []string
}

func notifying(s *app.Settings) { s.NotifyURL = "http://hooks.example/" }

func listenForHooks(web *testkit.Web) *hook {
	h := &hook{Site: web.Site("hooks.example")}
	h.Handle("/", h.accept)
	return h
}

func (h *hook) accept(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.bodies = append(h.bodies, r.Method+" "+string(body))
	w.WriteHeader(http.StatusNoContent)
}

func (h *hook) accepted() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.bodies)
}

func TestTheWebhookHearsOfEachRequestAtOnceAndOnce(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		h := listenForHooks(w.Web)
		request := w.ask("kitchen.example")
		synctest.Wait()
		if got := h.accepted(); len(got) != 1 || !strings.HasPrefix(got[0], `POST {"event":"removal.requested"`) || strings.Contains(got[0], "editor@") ||
			!strings.Contains(got[0], `"review_url":"http://larder.test/admin/removals/`+request.ID) {
			t.Errorf("the webhook got %q", got)
		}
		w.ask("other.example")
		time.Sleep(time.Hour)
		w.Restart()
		if time.Sleep(time.Hour); len(h.Requests()) != 2 {
			t.Errorf("the webhook got %q", h.accepted())
		}
	}, notifying)
}

func TestTheWebhookIsRetriedAcrossARestartUntilItAccepts(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		h := listenForHooks(w.Web)
		h.Handle("/", testkit.Status(http.StatusInternalServerError))
		request := w.ask("kitchen.example")
		time.Sleep(time.Hour)
		if tries := len(h.Requests()); tries < 10 || tries > 20 {
			t.Errorf("%d tries in the first hour", tries)
		}
		for _, failing := range []http.HandlerFunc{testkit.Slow(time.Hour, http.NotFound), testkit.Status(http.StatusFound, "Location", "/login")} {
			h.Handle("/", failing)
			time.Sleep(3 * time.Hour)
			w.Restart()
		}
		h.Handle("/", h.accept)
		time.Sleep(10 * time.Minute)
		synctest.Wait()
		if got := h.accepted(); len(got) != 1 || !strings.Contains(got[0], request.ID) {
			t.Errorf("the webhook got %q", got)
		}
	}, notifying)
}
