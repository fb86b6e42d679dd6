package app_test

import (
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/app/apptest"
	"larder/internal/extract"
	"larder/internal/pantry"
	"larder/internal/recipe"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

var twentyFoods = strings.Split("eggs,chicken thighs,rice,onions,garlic,tomatoes,butter,milk,pasta,cheddar,"+
	"flour,sugar,carrots,potatoes,lemons,bacon,spinach,ginger,yogurt,black beans", ",")

// englishRecipes returns the whole recipes of one in every so many of the real pages in English.
func englishRecipes(tb testing.TB, every int) (recipes []*recipe.Recipe) {
	pages, folder := realPages(tb)
	for i := 0; i < len(pages); i += every {
		page := extract.Page{URL: "https://a.example/", ContentType: "text/html; charset=utf-8", Body: gunzip(tb, filepath.Join(folder, pages[i].Page))}
		document, err := extract.Read(page)
		if err == nil && document.Refusal() == nil && len(document.Recipe.Lacks()) == 0 && strings.HasPrefix(document.Recipe.Language, "en") {
			recipes = append(recipes, document.Recipe)
		}
	}
	return recipes
}

func gunzip(tb testing.TB, path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		tb.Fatal(err)
	}
	body, err := io.ReadAll(unpacked)
	if err != nil {
		tb.Fatal(err)
	}
	return body
}

// keepCopies stores real recipes, 200 to a site, with half of their lines swapped for other real lines so that no two are alike.
func keepCopies(tb testing.TB, l *apptest.Larder, recipes []*recipe.Recipe, copies int) {
	const perSite, perTransaction = 200, 5000
	random := rand.New(rand.NewPCG(1, 2))
	var pages []cache.Page
	for i := range copies {
		origin := fmt.Sprintf("http://s%d.example", i/perSite)
		if i%perSite == 0 {
			if err := l.Store.SaveRobots(tb.Context(), origin, http.StatusOK, []byte("User-agent: *\nDisallow: /admin/\n"), time.Now()); err != nil {
				tb.Fatal(err)
			}
		}
		r := *recipes[random.IntN(len(recipes))]
		r.Ingredients = slices.Clone(r.Ingredients)
		for k := range r.Ingredients {
			if other := recipes[random.IntN(len(recipes))].Ingredients; random.IntN(2) == 0 {
				r.Ingredients[k] = other[random.IntN(len(other))]
			}
		}
		address := fmt.Sprintf("%s/recipes/%d/%s", origin, i, url.PathEscape(strings.ReplaceAll(r.Title, " ", "-")))
		pages = append(pages, cache.Page{URL: address, Agent: l.Agents.Bot.Role, Content: cache.Content{Recipe: r}})
		if len(pages) == perTransaction || i == copies-1 {
			if err := l.Store.KeepAll(tb.Context(), pages...); err != nil {
				tb.Fatal(err)
			}
			pages = nil
		}
	}
}

// scan ranks without the index: it decodes and scores every stored copy.
func scan(tb testing.TB, store *cache.Store, foods []string, filters pantry.Filters) (ids []string) {
	cook, err := pantry.NewSeeker(nil, foods, filters)
	if err != nil {
		tb.Fatal(err)
	}
	cook, fits := cook.InOwnLanguage(), map[string]pantry.Fit{}
	for _, entry := range store.Entries() {
		content, err := store.Content(tb.Context(), entry.ID)
		if err != nil {
			tb.Fatal(err)
		}
		if fit, ok := cook.Fit(pantry.ProfileOf(&content.Recipe)); ok && fit.Used > 0 {
			ids, fits[entry.ID] = append(ids, entry.ID), fit
		}
	}
	slices.SortFunc(ids, func(a, b string) int { return cmp.Or(fits[a].Compare(fits[b]), cmp.Compare(a, b)) })
	return ids
}

// searchPages returns the ids on the first pages of a search through the API.
func searchPages(tb testing.TB, l *apptest.Larder, query url.Values, pages int) (ids []string) {
	query.Set("fetch", "false")
	for range pages {
		page := apptest.JSON[suggest.Results](tb, l.Call(http.MethodGet, "/v1/search?"+query.Encode(), ""), http.StatusOK)
		for _, match := range page.Results {
			ids = append(ids, match.Recipe.ID)
		}
		if query.Set("cursor", page.NextCursor); page.NextCursor == "" {
			break
		}
	}
	return ids
}

func TestSearchOfRealLinesRanksAsAScanDoes(t *testing.T) {
	const copies = 150
	recipes, random := englishRecipes(t, 16), rand.New(rand.NewPCG(3, 4))
	l := apptest.Start(t, testkit.NewWeb(t))
	keepCopies(t, l, recipes, copies)
	l.Restart()
	found := 0
	for round := range 8 {
		var foods []string
		for range 1 + random.IntN(20) {
			lines := recipes[random.IntN(len(recipes))].Ingredients
			foods = append(foods, fmt.Sprintf("%.80s", lines[random.IntN(len(lines))].Name))
		}
		filters := []pantry.Filters{{}, {Diets: []string{"vegetarian"}}, {Exclude: []string{"garlic"}}}[round%3]
		query := url.Values{"ingredient": foods, "diets": filters.Diets, "exclude": filters.Exclude, "limit": {"40"}}
		got, want := searchPages(t, l, query, copies), scan(t, l.Store, foods, filters)
		if found += len(got); !slices.Equal(got, want) {
			t.Errorf("%q with %+v gives %q, want %q", foods, filters, got, want)
		}
	}
	if found < copies {
		t.Errorf("only %d results were compared", found)
	}
}

func BenchmarkPantrySearch(b *testing.B) {
	for _, copies := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(copies), func(b *testing.B) {
			l := apptest.Start(b, testkit.NewWeb(b))
			keepCopies(b, l, englishRecipes(b, 1), copies)
			reportStart(b, l)
			reportSearch(b, l)
		})
	}
}

func reportStart(b *testing.B, l *apptest.Larder) {
	l.Stop()
	l.Web.Site("larder.test").Handle("*", http.NotFound) // lets go of the program that filled the store
	runtime.GC()
	began := time.Now()
	l.Restart()
	status := l.Call(http.MethodGet, "/readyz", "").Status
	ready := time.Since(began)
	if b.ReportMetric(ready.Seconds(), "ready-s"); status != http.StatusOK || ready > 5*time.Second {
		b.Errorf("/readyz gave %d after %v, want 200 within 5 s", status, ready)
	}
}

func reportSearch(b *testing.B, l *apptest.Larder) {
	var took []time.Duration
	for range 21 {
		began := time.Now()
		searchPages(b, l, url.Values{"ingredient": twentyFoods}, 1)
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	search := took[len(took)/2]
	got := searchPages(b, l, url.Values{"ingredient": twentyFoods, "limit": {"100"}}, 10)

	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	heap := float64(memory.HeapInuse) / 1e6
	if b.ReportMetric(heap, "heap-MB"); heap > 300 {
		b.Errorf("the heap holds %.0f MB, want under 300", heap)
	}

	began := time.Now()
	want := scan(b, l.Store, twentyFoods, pantry.Filters{})
	ratio := float64(time.Since(began)) / float64(search)
	b.ReportMetric(search.Seconds()*1000, "search-ms")
	if b.ReportMetric(ratio, "x-scan"); ratio < 50 {
		b.Errorf("a search is %.0f times as fast as a scan, want 50 or more", ratio)
	}
	if len(want) < 1000 || !slices.Equal(got, want[:1000]) {
		b.Errorf("the first %d results differ from the scan's first 1,000", len(got))
	}
}
