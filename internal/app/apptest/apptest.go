// Package apptest starts the whole program on a testkit.Web, for tests that watch it from outside.
package apptest

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"larder/internal/app"
	"larder/internal/suggest"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
)

// The keys of a started Larder.
const (
	APIKey   = "test-api-key"
	AdminKey = "test-admin-key"
)

// Larder is the program under test, served at http://larder.test on its Web.
type Larder struct {
	*app.App
	Web    *testkit.Web
	Search *Search
	// Config is used by the next Restart.
	Config app.Settings
	Log    *slog.Logger

	tb     testing.TB
	host   string
	client *http.Client
}

// Start runs Larder with a fresh data folder and Search as its provider, until the test ends.
func Start(tb testing.TB, web *testkit.Web, adjust ...func(*app.Settings)) *Larder {
	tb.Helper()
	settings, err := app.DefaultSettings()
	if err != nil {
		tb.Fatal(err)
	}
	l := &Larder{Web: web, Search: newSearch(web), tb: tb, host: "larder.test", client: web.Client(tb)}
	l.Log = slog.New(slog.NewTextHandler(tb.Output(), &slog.HandlerOptions{Level: slog.LevelError}))
	settings.Data, settings.APIKey, settings.AdminKey = tb.TempDir(), []string{APIKey}, []string{AdminKey}
	settings.PublicURL, settings.Contact, settings.SearxngURL = "http://larder.test", "operator@larder.test", l.Search.URL
	settings.AllowNetwork = []app.Range{{Prefix: netip.MustParsePrefix("127.0.0.1/32")}}
	for _, change := range adjust {
		change(&settings)
	}
	l.Config = settings
	l.Restart()
	tb.Cleanup(l.Stop)
	return l
}

// Replica starts another Larder with the same settings and provider, at its own host name.
func (l *Larder) Replica(host string) *Larder {
	l.tb.Helper()
	replica := *l
	replica.App, replica.host, replica.Config.Data = nil, host, l.tb.TempDir()
	replica.Restart()
	l.tb.Cleanup(replica.Stop)
	return &replica
}

// Stop closes the program, if it runs.
func (l *Larder) Stop() {
	if l.App == nil {
		return
	}
	if err := l.Close(); err != nil {
		l.tb.Errorf("closing: %v", err)
	}
	l.App = nil
}

// Restart starts the program again on the same data.
func (l *Larder) Restart() {
	l.tb.Helper()
	if err := l.TryRestart(); err != nil {
		l.tb.Fatal(err)
	}
}

// TryRestart is Restart for a start that may be refused.
func (l *Larder) TryRestart() error {
	l.Stop()
	started, err := app.Start(l.tb.Context(), l.Config, app.Surroundings{
		Log: l.Log, Services: l.Web.Client(l.tb),
		Route: func(guarded fetch.DialFunc) fetch.DialFunc { return l.Web.Route(guarded) },
	})
	if err != nil {
		return err
	}
	l.App = started
	l.Web.Site(l.host).Handle("*", started.Handler.ServeHTTP)
	return nil
}

// Response is a whole answer.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Call sends a request with the key that its path needs. header is names and values in turn, and can replace the key.
func (l *Larder) Call(method, path, body string, header ...string) Response {
	l.tb.Helper()
	request, err := http.NewRequestWithContext(l.tb.Context(), method, "http://"+l.host+path, strings.NewReader(body))
	if err != nil {
		l.tb.Fatal(err)
	}
	switch {
	case strings.HasPrefix(path, "/v1/"):
		request.Header.Set("Authorization", "Bearer "+l.Settings.APIKey[0])
	case strings.HasPrefix(path, "/admin/v1/"), path == "/metrics":
		request.Header.Set("Authorization", "Bearer "+l.Settings.AdminKey[0])
	}
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := l.client.Do(request)
	if err != nil {
		l.tb.Errorf("%s %s: %v", method, path, err)
		return Response{}
	}
	defer response.Body.Close()
	read, err := io.ReadAll(response.Body)
	if err != nil {
		l.tb.Errorf("%s %s: %v", method, path, err)
	}
	return Response{response.StatusCode, response.Header, string(read)}
}

// JSON decodes a response that must have this status.
func JSON[T any](tb testing.TB, response Response, status int) (value T) {
	tb.Helper()
	if response.Status != status {
		tb.Errorf("status %d, want %d: %s", response.Status, status, response.Body)
	} else if err := json.Unmarshal([]byte(response.Body), &value); err != nil {
		tb.Errorf("%v in %s", err, response.Body)
	}
	return value
}

// Problem is an error answer.
type Problem struct {
	Detail     string `json:"detail"`
	Reason     string `json:"reason"`
	RetryAfter int    `json:"retry_after"`
	Source     struct {
		URL string `json:"url"`
	} `json:"source"`
}

// Suggest posts a request for suggestions that must succeed.
func (l *Larder) Suggest(body string) suggest.Answer {
	l.tb.Helper()
	return JSON[suggest.Answer](l.tb, l.Call(http.MethodPost, "/v1/suggestions", body), http.StatusOK)
}

// Keep has Larder fetch the page at url for a dish, and returns the copy's id.
func (l *Larder) Keep(dish, url string) string {
	l.tb.Helper()
	l.Search.Set(dish, url)
	body, _ := json.Marshal(map[string][]string{"dishes": {dish}})
	answer := l.Suggest(string(body))
	if len(answer.Suggestions) != 1 {
		l.tb.Fatalf("no copy of %s: %+v", url, answer.Unfilled)
	}
	return answer.Suggestions[0].Recipe.ID
}
