package search

import (
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"larder/internal/recipe"
	"larder/internal/testkit"
)

const secretKey = "secret-key"

var lentils = Query{Text: "lentil soup"}

func recorded(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(testkit.Shared(t, "data", "services", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func providerAt(t *testing.T, name, address string) Provider {
	t.Helper()
	if name == "brave" {
		provider := NewBrave(" "+secretKey+"\n", NewClient(nil), uncapped)
		provider.(*brave).endpoint = address
		return provider
	}
	provider, err := NewSearXNG(address, NewClient(nil))
	if err != nil {
		t.Fatal(err)
	}
	return provider
}

// expectFailure checks that err names the cause and gives nothing away.
func expectFailure(t *testing.T, err error, cause string) *recipe.Refusal {
	t.Helper()
	refusal := recipe.AsRefusal(err)
	if refusal == nil || refusal.Reason != recipe.SearchFailed || !strings.Contains(refusal.Detail, cause) {
		t.Fatalf("got %v, want search_failed with %q", err, cause)
	}
	if strings.Contains(refusal.Detail, secretKey) || strings.Contains(refusal.Detail, "lentil") {
		t.Errorf("%q holds the key or the query", refusal.Detail)
	}
	return refusal
}

func TestAnswers(t *testing.T) {
	const echo = `{"error": "no lentil soup for secret-key"}`
	for i, c := range []struct {
		provider        string
		status          int
		recording, body string
		count           int
		first, cause    string
	}{
		{provider: "searxng", status: 200, recording: "searx-1.1.0-hit", count: 3, first: "http://127.0.0.1:18890/recipes/lentil-soup-1"},
		{provider: "searxng", status: 200, recording: "searx-1.1.0-empty"},
		{provider: "searxng", status: 200, count: 1, first: "https://a.example/", body: `{"unresponsive_engines": [["x", "timeout"]],
			"results": [{"url": "javascript:1"}, {"url": null}, {"url": "https://a.example/"}, {"url": "https://a.example/"}]}`},
		{provider: "searxng", status: 200, recording: "searx-1.1.0-engine-429", cause: "engines did not answer"},
		{provider: "searxng", status: 200, body: "<html>", cause: "not a JSON list"},
		{provider: "searxng", status: 200, body: "{}", cause: "not a JSON list"},
		{provider: "searxng", status: 302, cause: "Redirects are not followed"},
		{provider: "searxng", status: 400, recording: "searx-1.1.0-badparam", cause: "400"},
		{provider: "searxng", status: 403, body: "<html>", cause: "add json to search.formats"},
		{provider: "searxng", status: 429, cause: "pass_ip"},
		{provider: "searxng", status: 500, body: echo, cause: "500"},
		{provider: "brave", status: 200, recording: "brave-web-full", count: 20, first: "https://en.wikipedia.org/wiki/%22Hello,_World!%22_program"},
		{provider: "brave", status: 200, body: `{"type": "search"}`},
		{provider: "brave", status: 200, body: `{"type": "search", "web": null}`},
		{provider: "brave", status: 200, body: `{"web": {"results": []}}`},
		{provider: "brave", status: 200, body: "<html>", cause: "not a JSON list"},
		{provider: "brave", status: 302, cause: "302"},
		{provider: "brave", status: 401, body: `{"errors": []}`, cause: "--brave-key"},
		{provider: "brave", status: 402, cause: "quota"},
		{provider: "brave", status: 422, recording: "brave-error-badkey", cause: "--brave-key"},
		{provider: "brave", status: 422, recording: "brave-error-validation", cause: "parameters"},
		{provider: "brave", status: 429, recording: "brave-error-quota", cause: "quota"},
		{provider: "brave", status: 503, body: echo, cause: "503"},
	} {
		t.Run(fmt.Sprint(i, c.provider, c.status), func(t *testing.T) {
			if c.recording != "" {
				c.body = recorded(t, c.recording)
			}
			var calls atomic.Int32
			server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
				calls.Add(1)
				w.Header().Set("Location", "/elsewhere")
				w.WriteHeader(c.status)
				fmt.Fprint(w, c.body)
			})
			found, err := chainOf(providerAt(t, c.provider, server.URL)).Find(t.Context(), lentils)
			if found.Incomplete != (c.status == 200 && regexp.MustCompile(`"unresponsive_engines":\s*\[\s*\[`).MatchString(c.body)) {
				t.Errorf("incomplete: %v", found.Incomplete)
			}
			if urls := urlsOf(found.Hits); c.cause != "" {
				_ = expectFailure(t, err, c.cause)
			} else if err != nil || len(urls) != c.count || c.count > 0 && urls[0] != c.first {
				t.Errorf("got %q, %v", urls, err)
			}
			if calls.Load() != 1 {
				t.Errorf("%d calls", calls.Load())
			}
		})
	}
}

func TestRequests(t *testing.T) {
	requests := make(chan string, 1)
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		requests <- r.RequestURI + " " + password + r.Header.Get("X-Subscription-Token")
		fmt.Fprint(w, `{"results": []}`)
	})
	const searxQuery = "?categories=general&format=json&language=en&q=mac+%26+cheese+recipe&safesearch=1&timeout_limit=3.0 "
	for _, c := range []struct{ provider, address, want string }{
		{"searxng", " " + server.URL + "/ ", "/search" + searxQuery},
		{"searxng", server.URL + "/searx/search?q=x", "/searx/search" + searxQuery},
		{"searxng", strings.Replace(server.URL, "//", "//user:word@", 1), "/search" + searxQuery + "word"},
		{"brave", server.URL, "/?count=20&country=US&operators=false&q=mac+%26+cheese+recipe&result_filter=web&search_lang=en " + secretKey},
	} {
		provider := providerAt(t, c.provider, c.address)
		for _, text := range []string{"mac & cheese", "!!g mac & cheese recipe"} {
			if _, err := provider.Search(t.Context(), Query{Text: text}); err != nil {
				t.Fatal(err)
			}
			if got := <-requests; got != c.want {
				t.Errorf("sent %q, want %q", got, c.want)
			}
		}
		if _, err := provider.Search(t.Context(), Query{Text: "site:a.example"}); err != nil || len(requests) > 0 {
			t.Fatalf("a query without words was sent: %v", err)
		}
	}
}

func TestProvidersAreToldTheLanguageAndSearXNGTheTimeLeft(t *testing.T) {
	asked := make(chan url.Values, 1)
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		asked <- r.URL.Query()
		fmt.Fprint(w, `{"results": []}`)
	})
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
	defer cancel()
	for name, want := range map[string]url.Values{
		"searxng": {"language": {"pt"}, "timeout_limit": {"1.0"}}, "brave": {"search_lang": {"pt-br"}},
	} {
		if _, err := providerAt(t, name, server.URL).Search(ctx, Query{Text: "feijoada", Language: "pt"}); err != nil {
			t.Fatal(err)
		}
		got := <-asked
		for key := range want {
			if got.Get(key) != want.Get(key) {
				t.Errorf("%s was sent %v", name, got)
			}
		}
	}
}

func TestBrokenServices(t *testing.T) {
	bomb := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		defer packed.Close()
		_, _ = packed.Write(make([]byte, maxAnswerBytes+1))
	})
	down := serve(t, nil)
	down.Close()
	for address, cause := range map[string]string{
		bomb.URL: "over 4 MB", down.URL: "refused", strings.Replace(bomb.URL, "http", "https", 1): "speaks http",
	} {
		for _, name := range []string{"searxng", "brave"} {
			_, err := providerAt(t, name, address).Search(t.Context(), lentils)
			_ = expectFailure(t, err, cause)
		}
	}
}

func TestSearXNGRetryAfter(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "20")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	_, err := providerAt(t, "searxng", server.URL).Search(t.Context(), lentils)
	if got := expectFailure(t, err, "limiter").RetryAfter; got != 20*time.Second {
		t.Errorf("retry after %v", got)
	}
}

func TestSearXNGNeedsAWebURL(t *testing.T) {
	for _, address := range []string{"", "localhost:8888", "ftp://searx.example", "http://"} {
		if _, err := NewSearXNG(address, NewClient(nil)); err == nil {
			t.Errorf("%q was accepted", address)
		}
	}
}

func TestClientUsesTheGivenProxy(t *testing.T) {
	proxy := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"results": [{"url": "http://%s/"}]}`, r.URL.Host)
	})
	direct := serve(t, http.NotFound)
	proxyURL, _ := url.Parse(proxy.URL)
	provider, _ := NewSearXNG(direct.URL, NewClient(proxyURL))
	if urls, err := provider.Search(t.Context(), lentils); !slices.Equal(urlsOf(urls), []string{direct.URL + "/"}) {
		t.Errorf("got %q, %v", urls, err)
	}
}
