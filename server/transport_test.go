package server_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/testkit"
	"larder/internal/testkit/browser"
)

func TestAnswersAreCompressedWhenAskedButStreamsAreNot(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		lines := strings.Split(strings.Repeat("400 g chickpeas,", 20)+"1 lemon", ",")
		path := "/v1/recipes/" + l.Keep("hummus", l.Web.Site("kitchen.example").Recipe("/hummus", "Hummus", lines...))
		plain, packed := l.Call(http.MethodGet, path, "", "Accept-Encoding", "identity"), l.Call(http.MethodGet, path, "", "Accept-Encoding", "br, gzip")
		reader, err := gzip.NewReader(strings.NewReader(packed.Body))
		if err != nil {
			t.Fatalf("%v, with the headers %v", err, packed.Header)
		}
		if unpacked, err := io.ReadAll(reader); err != nil || string(unpacked) != plain.Body || len(packed.Body) > len(plain.Body)/2 || packed.Header.Get("Vary") == "" {
			t.Errorf("%d bytes stand for %d (%v), with the headers %v", len(packed.Body), len(plain.Body), err, packed.Header)
		}
		for path, accept := range map[string]string{"/v1/suggestions": "text/event-stream", "/v1/suggestions/stream": "*/*"} {
			got := l.Call(http.MethodPost, path, `{"dishes":["hummus"]}`, "Accept-Encoding", "gzip", "Accept", accept)
			if got.Header.Get("Content-Encoding") != "" || !strings.HasPrefix(got.Body, "event: suggestion\n") {
				t.Errorf("%s gives %v and %.100q", path, got.Header, got.Body)
			}
		}
		if got := l.Call(http.MethodGet, "/admin", "", "Accept-Encoding", "gzip"); got.Header.Get("Content-Encoding") != "" {
			t.Error("a reviewer's page is compressed")
		}
	})
}

func TestOnlyAllowedOriginsMayCallFromABrowserAndOnlyTheAppsRoutes(t *testing.T) {
	tab := browser.Open(t)
	blank := testkit.HTML("<!doctype html><title>An app</title>")
	allowed, other := httptest.NewServer(blank), httptest.NewServer(blank)
	l := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.CorsOrigins = []string{" " + strings.ToUpper(allowed.URL) + "/"} })
	api := httptest.NewServer(l.Handler)
	for _, server := range []*httptest.Server{allowed, other, api} {
		t.Cleanup(server.Close)
	}
	for _, c := range []struct {
		from, path, key string
		want            int
	}{
		{allowed.URL, "/v1/withdrawals", apptest.APIKey, http.StatusOK},
		{allowed.URL, "/v1/withdrawals", "wrong", http.StatusUnauthorized},
		{allowed.URL, "/admin/v1/opt-outs", apptest.AdminKey, 0},
		{other.URL, "/v1/withdrawals", apptest.APIKey, 0},
	} {
		tab.Go(c.from)
		if got := browser.Eval[int](tab, `fetch("`+api.URL+c.path+`", {headers: {Authorization: "Bearer `+c.key+`"}}).then(r => r.status, () => 0)`); got != c.want {
			t.Errorf("%+v gives %d", c, got)
		}
	}
}

func TestTheDocsPageWorksUnderAPath(t *testing.T) {
	tab := browser.Open(t)
	proxy := httptest.NewUnstartedServer(nil)
	root := "http://" + proxy.Listener.Addr().String() + "/larder"
	l := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.PublicURL = root })
	proxy.Config.Handler = http.StripPrefix("/larder", l.Handler)
	proxy.Start()
	t.Cleanup(proxy.Close)
	tab.Go(root + "/docs#list-withdrawals")
	tab.See("#list-withdrawals .sample", "robots_disallowed")
	tab.Screenshots("docs-sample")
	tab.Type("#key", apptest.APIKey)
	tab.Click("#list-withdrawals button", "Send")
	tab.See("#list-withdrawals [role=status]", "Status 200")
	tab.ExpectClean()
}
