package apptest

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"larder/internal/kitchen/dish"
	"larder/internal/testkit"
)

// Search is a SearXNG instance whose results the test sets.
type Search struct {
	*testkit.Site
	URL string

	mu        sync.Mutex
	results   map[string][]string
	other     func(query string) []string
	queries   []string
	languages []string
}

// newSearch serves one at search.test.
func newSearch(web *testkit.Web) *Search {
	s := &Search{Site: web.Site("search.test"), URL: "http://search.test", results: map[string][]string{}}
	s.Handle("/search", s.answer)
	return s
}

// Set gives the results for a query, without the word "recipe". A catalogue dish may go by any of its names.
func (s *Search) Set(query string, urls ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.results[strings.ToLower(query)] = urls
	if d := dish.Named(query); d != nil {
		s.results[strings.ToLower(d.Name)] = urls
	}
}

// Otherwise gives the results for all other queries.
func (s *Search) Otherwise(results func(query string) []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.other = results
}

// Queries returns what was searched for, in lower case and without the word "recipe".
func (s *Search) Queries() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]string{}, s.queries...)
}

// Languages returns the language that each query asked for.
func (s *Search) Languages() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]string{}, s.languages...)
}

func (s *Search) answer(w http.ResponseWriter, r *http.Request) {
	query := strings.ToLower(strings.TrimSuffix(r.FormValue("q"), " recipe"))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queries, s.languages = append(s.queries, query), append(s.languages, r.FormValue("language"))
	urls, ok := s.results[query]
	if !ok && s.other != nil {
		urls = s.other(query)
	}
	results := []map[string]string{}
	for _, url := range urls {
		results = append(results, map[string]string{"url": url})
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string][]map[string]string{"results": results})
}
