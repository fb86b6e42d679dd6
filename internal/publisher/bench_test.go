package publisher_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/app/apptest"
	"larder/internal/publisher"
	"larder/internal/store"
	"larder/internal/store/storetest"
	"larder/internal/testkit"
	"larder/internal/web/extract"
	"larder/internal/web/fetch"
)

const sites, copiesPerSite = 10, 10_000

func origin(site int) string { return fmt.Sprintf("http://site%d.example", site) }

// fill keeps copies of a usual size: ten ingredients and eight steps.
func fill(b *testing.B, store *store.Store) {
	document, err := extract.Read(extract.Page{URL: origin(0) + "/", ContentType: "text/html; charset=utf-8", Body: []byte(testkit.RecipePage("Shakshuka",
		"2 tbsp olive oil", "1 large onion, chopped", "3 cloves garlic, crushed", "1 red pepper, sliced", "2 tsp ground cumin",
		"1 tsp smoked paprika", "2 x 400g tins chopped tomatoes", "4 large eggs", "100g feta, crumbled", "salt and pepper"))})
	if err != nil {
		b.Fatal(err)
	}
	r := *document.Recipe
	step := r.Steps[0]
	step.Text = "Warm the oil in a wide pan over a medium heat, add the onion and pepper, and stir now and then until they are soft."
	for len(r.Steps) < 8 {
		r.Steps = append(r.Steps, step)
	}
	for site := range sites {
		if err := store.Copies.SaveRobots(b.Context(), origin(site), http.StatusNotFound, nil, time.Now()); err != nil {
			b.Fatal(err)
		}
		var pages []cache.Page
		for i := range copiesPerSite {
			r.Title = fmt.Sprint("Shakshuka ", i)
			pages = append(pages, cache.Page{URL: fmt.Sprint(origin(site), "/", i), Agent: fetch.RoleBot, Content: cache.Content{Recipe: r}})
			if len(pages) == 1000 {
				if err := storetest.KeepAll(b.Context(), store, pages...); err != nil {
					b.Fatal(err)
				}
				pages = nil
			}
		}
	}
}

// keepReading calls the paths in turn until stop is set, and returns the longest time between two answers.
func keepReading(b *testing.B, l *apptest.Larder, stop *atomic.Bool, paths []string) (longest time.Duration) {
	for i, last := 0, time.Now(); !stop.Load(); i++ {
		if got := l.Call(http.MethodGet, paths[i%len(paths)], ""); got.Status != http.StatusOK {
			b.Errorf("a reader got %d: %s", got.Status, got.Body)
			break
		}
		longest, last = max(longest, time.Since(last)), time.Now()
	}
	return longest
}

// One reader asks for the recipes of another site and one searches the index, over HTTP, until the erasure has ended.
func BenchmarkWithdrawASiteOf10000CopiesIn100000(b *testing.B) {
	l := apptest.Start(b, testkit.NewWeb(b))
	fill(b, l.Store)
	var recipes []string
	for i := range copiesPerSite {
		recipes = append(recipes, "/v1/recipes/"+l.Store.Copies.EntryAt(fmt.Sprint(origin(1), "/", i)).ID)
	}
	body, _ := json.Marshal(map[string]string{"email": "editor@site0.example"})
	request := apptest.JSON[receipt](b, l.Call(http.MethodPost, "/publishers/site0.example/removals", string(body)), http.StatusAccepted)

	var stop atomic.Bool
	var readers sync.WaitGroup
	var pauses [2]time.Duration
	for i, paths := range [][]string{recipes, {"/v1/search?ingredient=egg&ingredient=feta&fetch=false"}} {
		readers.Go(func() { pauses[i] = keepReading(b, l, &stop, paths) })
	}
	b.ResetTimer()
	began := time.Now()
	done := apptest.JSON[publisher.Review](b, l.Call(http.MethodPost, "/admin/v1/removals/"+request.ID+"/approve", ""), http.StatusOK)
	withdrawn := time.Since(began)
	for l.Store.DB.Erasing() && time.Since(began) < 5*time.Minute {
		time.Sleep(10 * time.Millisecond)
	}
	erased := time.Since(began)
	b.StopTimer()
	stop.Store(true)
	readers.Wait()

	if left := len(l.Store.Copies.Entries()); done.Removed == nil || done.Removed.Copies != copiesPerSite || left != (sites-1)*copiesPerSite || l.Store.DB.Erasing() {
		b.Fatalf("removed %+v, which left %d; still erasing: %v", done.Removed, left, l.Store.DB.Erasing())
	}
	pause := max(pauses[0], pauses[1])
	b.ReportMetric(withdrawn.Seconds(), "s-to-withdraw")
	b.ReportMetric(erased.Seconds(), "s-to-erase")
	if b.ReportMetric(pause.Seconds(), "s-longest-pause"); pause >= time.Second {
		b.Errorf("readers of recipes waited up to %v and searches %v, want under 1s", pauses[0], pauses[1])
	}
}
