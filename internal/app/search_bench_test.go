package app_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/cache"
	"larder/internal/app/apptest"
	"larder/internal/kitchen"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
	"larder/internal/store"
	"larder/internal/store/storetest"
	"larder/internal/suggest"
	"larder/internal/testkit"
	"larder/internal/web/extract"
)

var twentyFoods = strings.Split("eggs,chicken thighs,rice,onions,garlic,tomatoes,butter,milk,pasta,cheddar,"+
	"flour,sugar,carrots,potatoes,lemons,bacon,spinach,ginger,yogurt,black beans", ",")

// realRecipes returns the first of the public test recipes, read as the bot would read their pages.
func realRecipes(tb testing.TB, most int) (recipes []*recipe.Recipe) {
	for _, r := range testkit.PublishedRecipes(tb, most) {
		markup, _ := json.Marshal(map[string]any{
			"@type": "Recipe", "name": r.Title, "inLanguage": "en", "recipeIngredient": r.Ingredients, "recipeInstructions": r.Steps,
		})
		body := `<script type="application/ld+json">` + string(markup) + "</script>"
		if document, err := extract.Read(extract.Page{URL: "https://a.example/", ContentType: "text/html; charset=utf-8", Body: []byte(body)}); err == nil {
			recipes = append(recipes, document.Recipe)
		}
	}
	return recipes
}

// describedOnce spares a store that is being filled the reading of each copy of a recipe.
type describedOnce struct {
	cache.Index
	profiles map[string]string
}

func (describedOnce) Version() string { return kitchen.Version() }
func (describedOnce) Put(_, _ string) {}

func (x describedOnce) Profile(r *recipe.Recipe) string {
	key := r.Title
	for _, line := range r.Ingredients {
		key += "\n" + line.Text
	}
	if x.profiles[key] == "" {
		x.profiles[key] = rank.Describe(r)
	}
	return x.profiles[key]
}

// keepCopies stores the recipes over and over, 200 to a site, until the store holds so many. It
// returns how long the program then takes to be ready.
func keepCopies(tb testing.TB, l *apptest.Larder, recipes []*recipe.Recipe, copies int) time.Duration {
	const perSite, perTransaction = 200, 50_000
	held, role := l.Index.Len(), l.Agents.Bot.Role
	l.Stop()
	l.Web.Site("larder.test").Handle("*", http.NotFound) // lets go of the stopped program
	options := storetest.Options("")
	options.Index, options.Extractor = describedOnce{options.Index, map[string]string{}}, extract.Version
	filled, err := store.Open(tb.Context(), l.Config.Data, "", options)
	storetest.Check(tb, err)
	var pages []cache.Page
	for i := held; i < copies; i++ {
		origin := fmt.Sprintf("http://s%d.example", i/perSite)
		if i%perSite == 0 {
			storetest.Check(tb, filled.Copies.SaveRobots(tb.Context(), origin, http.StatusOK, []byte("User-agent: *\nDisallow: /admin/\n"), time.Now()))
		}
		r := recipes[i%len(recipes)]
		address := fmt.Sprintf("%s/recipes/%d/%s", origin, i, url.PathEscape(strings.ReplaceAll(r.Title, " ", "-")))
		pages = append(pages, cache.Page{URL: address, Agent: role, Content: cache.Content{Recipe: *r}})
		if len(pages) == perTransaction || i == copies-1 {
			storetest.Check(tb, storetest.KeepAll(tb.Context(), filled, pages...))
			pages = nil
		}
	}
	storetest.Check(tb, filled.DB.Close())

	runtime.GC()
	began := time.Now()
	l.Restart()
	if status := l.Call(http.MethodGet, "/readyz", "").Status; status != http.StatusOK {
		tb.Fatalf("/readyz gave %d", status)
	}
	return time.Since(began)
}

// scan ranks without the index: it decodes and scores every stored copy.
func scan(tb testing.TB, store *store.Store, foods []string, filters rank.Filters) (ids []string) {
	cook, err := rank.NewSeeker(nil, foods, filters)
	if err != nil {
		tb.Fatal(err)
	}
	cook, fits := cook.InOwnLanguage(), map[string]rank.Fit{}
	for _, entry := range store.Copies.Entries() {
		content, err := store.Copies.Content(tb.Context(), entry.ID)
		if err != nil {
			tb.Fatal(err)
		}
		if fit, ok := cook.Fit(rank.ProfileOf(&content.Recipe)); ok && fit.Used > 0 {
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
	recipes, random := realRecipes(t, copies), rand.New(rand.NewPCG(3, 4))
	l := apptest.Start(t, testkit.NewWeb(t))
	keepCopies(t, l, recipes, copies)
	found := 0
	for round := range 8 {
		var foods []string
		for range 1 + random.IntN(20) {
			lines := recipes[random.IntN(len(recipes))].Ingredients
			foods = append(foods, fmt.Sprintf("%.80s", lines[random.IntN(len(lines))].Name))
		}
		filters := []rank.Filters{{}, {Diets: []string{"vegetarian"}}, {Exclude: []string{"garlic"}}}[round%3]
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
	l := apptest.Start(b, testkit.NewWeb(b))
	ready := keepCopies(b, l, realRecipes(b, math.MaxInt), 100_000)
	if b.ReportMetric(ready.Seconds(), "ready-s"); ready > 5*time.Second {
		b.Errorf("ready after %v, want 5 s at most", ready)
	}
	reportHeap(b, 300)
	search := searchTime(b, l)
	got := searchPages(b, l, url.Values{"ingredient": twentyFoods, "limit": {"100"}}, 10)

	began := time.Now()
	want := scan(b, l.Store, twentyFoods, rank.Filters{})
	ratio := float64(time.Since(began)) / float64(search)
	b.ReportMetric(search.Seconds()*1000, "search-ms")
	if b.ReportMetric(ratio, "x-scan"); ratio < 5000 {
		b.Errorf("a search takes %v and is %.0f times as fast as a scan, want 5,000 or more", search, ratio)
	}
	if len(want) < 1000 || !slices.Equal(got, want[:1000]) {
		b.Errorf("the first %d results differ from the scan's first 1,000", len(got))
	}
}

func BenchmarkAMillionCopies(b *testing.B) {
	l, recipes := apptest.Start(b, testkit.NewWeb(b)), realRecipes(b, math.MaxInt)
	// Steps are never in memory. Without them the store is written in half the time.
	for _, r := range recipes {
		r.DropSteps()
	}
	keepCopies(b, l, recipes, 100_000)
	atTenth := searchTime(b, l)
	b.ReportMetric(keepCopies(b, l, recipes, 1_000_000).Seconds(), "ready-s")
	reportHeap(b, 1390)
	search := searchTime(b, l)
	ratio := float64(search) / float64(atTenth)
	b.ReportMetric(search.Seconds()*1000, "search-ms")
	if b.ReportMetric(ratio, "x-100000"); ratio > 12 {
		b.Errorf("a search takes %v, which is %.1f times that of 100,000 copies, want 12 at most", search, ratio)
	}
}

func reportHeap(b *testing.B, mostMB float64) {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	heap := float64(memory.HeapInuse) / 1e6
	if b.ReportMetric(heap, "heap-MB"); heap > mostMB {
		b.Errorf("the heap holds %.0f MB, want %.0f at most", heap, mostMB)
	}
}

// searchTime is the median for a first page of 20, through HTTP, over enough rounds to outlast a burst of other load.
func searchTime(b *testing.B, l *apptest.Larder) time.Duration {
	runtime.GC()
	var took []time.Duration
	for range 1001 {
		began := time.Now()
		searchPages(b, l, url.Values{"ingredient": twentyFoods}, 1)
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	return took[len(took)/2]
}
