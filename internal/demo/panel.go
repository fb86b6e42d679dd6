package demo

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	maxLoggedRequests = 200
	maxSwitchBytes    = 1 << 10
)

type loggedRequest struct {
	At        time.Time `json:"at"`
	Host      string    `json:"host"`
	Path      string    `json:"path"`
	UserAgent string    `json:"user_agent"`
	Signed    bool      `json:"signed"` // It carried a signature, which is not verified here.
	Status    int       `json:"status"`
}

// requestLog holds the latest requests that the sites received, newest first.
type requestLog struct {
	mu      sync.Mutex
	entries []loggedRequest
}

func (l *requestLog) add(s *site, r *http.Request, status int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = slices.Insert(l.entries[:min(len(l.entries), maxLoggedRequests-1)], 0, loggedRequest{
		At: time.Now().UTC(), Host: s.host(), Path: r.URL.Path, UserAgent: r.UserAgent(),
		Signed: r.Header.Get("Signature") != "", Status: status,
	})
}

func (l *requestLog) latest() []loggedRequest {
	l.mu.Lock()
	defer l.mu.Unlock()
	return append([]loggedRequest{}, l.entries...)
}

type siteState struct {
	Host     string `json:"host"`
	URL      string `json:"url"`
	Name     string `json:"name"`
	About    string `json:"about"`
	Disallow bool   `json:"disallow"`
}

func (s *site) state() siteState {
	return siteState{Host: s.host(), URL: s.url("/"), Name: s.Name, About: s.About, Disallow: s.disallow.Load()}
}

type panelState struct {
	Publishers       []siteState     `json:"publishers"`
	Requests         []loggedRequest `json:"requests"`
	ExampleImportURL string          `json:"example_import_url"`
}

// Panel serves the data behind the demo's panel. It checks no credentials.
//
//	GET /demo/publishers                the sites and the requests that they received
//	PUT /demo/publishers/{host}/robots  {"disallow": true} switches one's robots.txt
func (p *Publishers) Panel() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /demo/publishers", p.showPanel)
	mux.HandleFunc("PUT /demo/publishers/{host}/robots", p.switchRobots)
	return mux
}

func (p *Publishers) showPanel(w http.ResponseWriter, _ *http.Request) {
	// Not from the first site, which a newcomer is the likeliest to have switched to Disallow.
	state := panelState{Requests: p.requests.latest(), ExampleImportURL: p.samples[len(p.samples)-1].homeURL()}
	for _, s := range p.sites {
		state.Publishers = append(state.Publishers, s.state())
	}
	writeJSON(w, http.StatusOK, "application/json", state)
}

func (p *Publishers) switchRobots(w http.ResponseWriter, r *http.Request) {
	s := p.siteAt(r.PathValue("host"))
	if s == nil {
		writeProblem(w, http.StatusNotFound, fmt.Sprintf("%q is not a sample publisher", r.PathValue("host")))
		return
	}
	var body struct {
		Disallow *bool `json:"disallow"`
	}
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxSwitchBytes)).Decode(&body); err != nil || body.Disallow == nil {
		writeProblem(w, http.StatusBadRequest,
			fmt.Sprintf(`the body must be {"disallow": true} or {"disallow": false}, in at most %d bytes`, maxSwitchBytes))
		return
	}
	s.disallow.Store(*body.Disallow)
	writeJSON(w, http.StatusOK, "application/json", s.state())
}

type problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
}

func writeProblem(w http.ResponseWriter, status int, detail string) {
	writeJSON(w, status, "application/problem+json", problem{http.StatusText(status), status, detail})
}

func writeJSON[T panelState | siteState | problem](w http.ResponseWriter, status int, contentType string, body T) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // It fails only when the client has left.
}
