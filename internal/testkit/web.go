package testkit

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Web is a small internet of named sites behind one real HTTP server. Its
// dialers know no other name, so a test cannot reach anything else.
type Web struct {
	listener net.Listener

	mu    sync.Mutex
	sites map[string]*Site
}

// NewWeb serves the sites on loopback.
func NewWeb(tb testing.TB) *Web { return serveWeb(tb, listen(tb)) }

// listen takes a free port on loopback.
func listen(tb testing.TB) net.Listener {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	return listener
}

// NewPipeWeb serves the sites over in-memory connections, for a synctest bubble.
func NewPipeWeb(tb testing.TB) *Web { return serveWeb(tb, newPipeListener()) }

func serveWeb(tb testing.TB, listener net.Listener) *Web {
	w := &Web{listener: listener, sites: map[string]*Site{}}
	server := &http.Server{ErrorLog: log.New(io.Discard, "", 0), Handler: http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		host, _, _ := strings.Cut(r.Host, ":")
		w.Site(host).ServeHTTP(rw, r)
	})}
	go func() { _ = server.Serve(listener) }()
	tb.Cleanup(func() { _ = server.Close() })
	return w
}

// Route returns a dialer that sends the sites' names, on any port, to the server by way of dial.
func (w *Web) Route(dial func(ctx context.Context, network, address string) (net.Conn, error)) func(context.Context, string, string) (net.Conn, error) {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		host, _, _ := net.SplitHostPort(address)
		w.mu.Lock()
		_, known := w.sites[host]
		w.mu.Unlock()
		if !known {
			return nil, &net.DNSError{Err: "no such host", Name: host, IsNotFound: true}
		}
		if pipes, ok := w.listener.(*pipeListener); ok {
			return pipes.dial(ctx)
		}
		return dial(ctx, network, w.listener.Addr().String())
	}
}

// Client returns a client for the sites that follows no redirect, and speaks plain HTTP to https URLs too.
func (w *Web) Client(tb testing.TB) *http.Client {
	dial := w.Route((&net.Dialer{}).DialContext)
	transport := &http.Transport{DialContext: dial, DialTLSContext: dial, MaxIdleConnsPerHost: 64}
	tb.Cleanup(transport.CloseIdleConnections)
	return &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

// Site returns the site with this host name, making it if need be. All its paths start as 404.
func (w *Web) Site(host string) *Site {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.sites[host] == nil {
		w.sites[host] = &Site{Host: host, handlers: map[string]http.HandlerFunc{}}
	}
	return w.sites[host]
}

// Site is one host, with its server log.
type Site struct {
	Host string

	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	latency  time.Duration
	log      []Request
}

// Request is a line of a site's log.
type Request struct {
	At     time.Time
	Path   string
	Header http.Header
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.log = append(s.log, Request{time.Now(), r.URL.RequestURI(), r.Header.Clone()})
	handler, ok := s.handlers[r.URL.Path]
	if !ok {
		handler = s.handlers["*"]
	}
	latency := s.latency
	s.mu.Unlock()
	if handler == nil {
		handler = http.NotFound
	}
	Slow(latency, handler)(w, r)
}

// URL returns the address of a path.
func (s *Site) URL(path string) string { return "http://" + s.Host + path }

// Handle sets or replaces the handler of a path, or with "*" of all others, and returns the path's URL.
func (s *Site) Handle(path string, handler http.HandlerFunc) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handlers[path] = handler
	return s.URL(path)
}

// Latency delays every answer.
func (s *Site) Latency(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latency = d
}

// Robots sets the site's robots.txt.
func (s *Site) Robots(text string) { s.Handle("/robots.txt", Text("text/plain", text)) }

// Recipe publishes a complete recipe and returns its URL.
func (s *Site) Recipe(path, title string, ingredients ...string) string {
	return s.Handle(path, HTML(RecipePage(title, ingredients...)))
}

// Requests returns the log.
func (s *Site) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.log)
}

// Paths returns the path and query of each request in the log.
func (s *Site) Paths() (paths []string) {
	for _, r := range s.Requests() {
		paths = append(paths, r.Path)
	}
	return paths
}

// ShortestGap returns the least time between two requests in the log, or a year if there are not two.
func (s *Site) ShortestGap() time.Duration {
	requests, shortest := s.Requests(), 365*24*time.Hour
	for i := 1; i < len(requests); i++ {
		shortest = min(shortest, requests[i].At.Sub(requests[i-1].At))
	}
	return shortest
}

// Text answers with a body.
func Text(contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body)
	}
}

// HTML answers with a page.
func HTML(page string) http.HandlerFunc { return Text("text/html; charset=utf-8", page) }

// Status answers with a status and headers, given as name and value in turn.
func Status(status int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Add(pair[0], pair[1])
		}
		w.WriteHeader(status)
	}
}

// Slow runs next after a delay, unless the client has left by then.
func Slow(delay time.Duration, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(delay):
			next(w, r)
		case <-r.Context().Done():
		}
	}
}

// RecipePage returns a page for four servings in 30 minutes. Its steps are "Prepare the TITLE." and one with a timer.
func RecipePage(title string, ingredients ...string) string {
	if len(ingredients) == 0 {
		ingredients = []string{"4 eggs", "1 onion", "1 tsp salt"}
	}
	quotedTitle, _ := json.Marshal(title)
	lines, _ := json.Marshal(ingredients)
	steps, _ := json.Marshal([]string{"Prepare the " + title + ".", "Simmer gently for 10 minutes."})
	return fmt.Sprintf(`<!doctype html><html lang="en"><head><script type="application/ld+json">
{"@context":"https://schema.org","@type":"Recipe","name":%s,"recipeYield":"4 servings","totalTime":"PT30M",
"recipeIngredient":%s,"recipeInstructions":%s}</script></head><body></body></html>`, quotedTitle, lines, steps)
}
