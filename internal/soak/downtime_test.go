//go:build linux

package soak

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/store/storetest"
	"larder/internal/suggest"
	"larder/internal/testkit"
	"larder/internal/web/fetch"
)

// BenchmarkCatchingUpAfterDowntime starts a server whose robots.txt files are all a day too old.
func BenchmarkCatchingUpAfterDowntime(b *testing.B) {
	const sites, answerTime = 4000, time.Second
	var asked atomic.Int32
	// One proxy stands for all the sites, so that their names are never looked up.
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		testkit.Slow(answerTime, testkit.Text("text/plain", "User-agent: *\nAllow: /"))(w, r)
	}))
	defer proxy.Close()
	p := prepare(b, newWeb(b, 0), "--proxy", proxy.URL)
	p.withStore(func(store *store.Store) {
		var pages []cache.Page
		for n := range sites {
			origin := fmt.Sprintf("http://site%d.example", n)
			if err := store.Copies.SaveRobots(b.Context(), origin, http.StatusNotFound, nil, time.Now().Add(-2*fetch.MaxRobotsAge)); err != nil {
				b.Fatal(err)
			}
			held := recipe.Recipe{Card: recipe.Card{Title: dish(n)}, Ingredients: []recipe.Ingredient{{Text: "4 eggs"}}}
			pages = append(pages, cache.Page{URL: origin + "/stew", Agent: fetch.RoleBot, Content: cache.Content{Recipe: held}})
		}
		if err := storetest.KeepAll(b.Context(), store, pages...); err != nil {
			b.Fatal(err)
		}
	})

	p.start()
	began := time.Now()
	allowed := sites * answerTime / fetch.DefaultInFlight
	for partial := true; partial && time.Since(began) < 4*allowed; time.Sleep(250 * time.Millisecond) {
		var results suggest.Results
		p.call(http.MethodGet, "/v1/search?ingredient=egg&fetch=false", "", &results)
		partial = results.Partial
	}
	ratio := float64(time.Since(began)) / float64(allowed)
	b.ReportMetric(time.Since(began).Seconds(), "s")
	if asked.Load() != sites {
		b.Errorf("search stopped saying partial after %d requests to %d sites", asked.Load(), sites)
	}
	if b.ReportMetric(ratio, "x-max-fetches"); ratio > 1.5 && !testkit.Racing() {
		b.Errorf("catching up took %.2f times what --max-fetches allows, want 1.5 at most", ratio)
	}
}
