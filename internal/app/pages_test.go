package app_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/testkit"
	"larder/internal/web/search"
)

type realPage struct{ Page, Title, Skipped string }

func realPages(tb testing.TB) (pages []realPage, folder string) {
	folder = testkit.Shared(tb, "data", "pages")
	expected, err := os.ReadFile(filepath.Join(folder, "expected.jsonl"))
	if err != nil {
		tb.Fatal(err)
	}
	for line := range bytes.Lines(expected) {
		var page realPage
		if err := json.Unmarshal(line, &page); err != nil {
			tb.Fatal(err)
		}
		pages = append(pages, page)
	}
	return pages, folder
}

// Every paywalled page, and one in eight of the others, each on a loopback host of its own.
func TestRealPagesComeOutOfTheAPIAndPaywalledOnesNever(t *testing.T) {
	pages, folder := realPages(t)
	l := apptest.Start(t, testkit.NewWeb(t))
	var mu sync.Mutex
	outcomes := map[string]int{}
	var group errgroup.Group
	group.SetLimit(16)
	for i, page := range pages {
		paywalled := page.Skipped == "paywalled"
		if !paywalled && (page.Skipped != "" || page.Title == "" || i%8 != 0) {
			continue
		}
		url := l.Web.Site(fmt.Sprintf("s%d.example", i)).Handle("/recipe", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.Header().Set("Content-Encoding", "gzip")
			http.ServeFile(w, r, filepath.Join(folder, page.Page))
		})
		dish := cmp.Or(page.Title, fmt.Sprint("secret dish ", i))
		l.Search.Set(search.Clean(dish), url)
		group.Go(func() error {
			outcome := askFor(t, l, dish, url)
			if paywalled != (outcome == "paywalled") {
				t.Errorf("%s: %s", page.Page, outcome)
			}
			mu.Lock()
			defer mu.Unlock()
			outcomes[outcome]++
			return nil
		})
	}
	_ = group.Wait()
	t.Log(outcomes)
	// The others have incomplete markup, or a title that differs from the one that a person reads.
	if outcomes["paywalled"] != 9 || outcomes["served"] < 80 {
		t.Errorf("the outcomes are %v", outcomes)
	}
}

func askFor(t *testing.T, l *apptest.Larder, dish, url string) string {
	body, _ := json.Marshal(map[string][]string{"dishes": {dish}})
	answer := l.Suggest(string(body))
	if len(answer.Unfilled) > 0 {
		return string(answer.Unfilled[0].Reason)
	}
	r := apptest.JSON[recipe.Recipe](t, l.Call(http.MethodGet, "/v1/recipes/"+answer.Suggestions[0].Recipe.ID, ""), http.StatusOK)
	if r.Source.URL != url || len(r.Lacks()) > 0 {
		t.Errorf("%s lacks %v, and links to %s", dish, r.Lacks(), r.Source.URL)
	}
	return "served"
}
