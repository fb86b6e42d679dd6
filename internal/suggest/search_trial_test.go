package suggest_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"larder/budget"
	"larder/internal/app/apptest"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/query"
	"larder/internal/kitchen/rank"
	"larder/internal/recipe"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

var depthSets = flag.String("depth", "", "run the depth trial with these sets of labelled queries, such as first,last")

// fullText ranks recipes for a query as a plain search engine would: rare words count most, and those of a short title more.
type fullText struct {
	recipes []testkit.PublishedRecipe
	// weights is by word, and then by the recipe's place.
	weights map[string]map[int]float64
}

func newFullText(recipes []testkit.PublishedRecipe) *fullText {
	f := &fullText{recipes: recipes, weights: map[string]map[int]float64{}}
	for i, r := range recipes {
		note := func(words []string, weight float64) {
			for _, word := range words {
				if f.weights[word] == nil {
					f.weights[word] = map[int]float64{}
				}
				f.weights[word][i] = weight
			}
		}
		title := food.Words(r.Title)
		note(food.Words(strings.Join(r.Ingredients, " ")), 1)
		note(title, 2+4/float64(len(title)+1))
	}
	return f
}

func (f *fullText) best(text string, most int) []int {
	scores := map[int]float64{}
	for _, word := range food.Words(text) {
		rarity := math.Log(float64(len(f.recipes)) / float64(len(f.weights[word])+1))
		for i, weight := range f.weights[word] {
			scores[i] += weight * rarity
		}
	}
	all := slices.SortedFunc(maps.Keys(scores), func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	return all[:min(len(all), most)]
}

// publish puts the recipes on 120 sites, behind the test's provider.
func (f *fullText) publish(l *apptest.Larder) {
	const sites, results = 120, 20
	for site := range sites {
		host := l.Web.Site(fmt.Sprintf("site%d.example", site))
		host.Robots("User-agent: *\nAllow: /")
		host.Handle("*", func(w http.ResponseWriter, request *http.Request) {
			i, _ := strconv.Atoi(strings.TrimPrefix(request.URL.Path, "/"))
			r := f.recipes[i]
			markup, _ := json.Marshal(map[string]any{"@type": "Recipe", "name": r.Title, "recipeIngredient": r.Ingredients, "recipeInstructions": r.Steps})
			testkit.HTML(`<html lang="en"><script type="application/ld+json">`+string(markup)+"</script>")(w, request)
		})
	}
	l.Search.Handle("/search", func(w http.ResponseWriter, request *http.Request) {
		hits := []map[string]string{}
		for _, i := range f.best(strings.TrimSuffix(request.FormValue("q"), " recipe"), results) {
			hits = append(hits, map[string]string{"url": fmt.Sprintf("http://site%d.example/%d", i%sites, i), "title": f.recipes[i].Title})
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string][]map[string]string{"results": hits})
	})
}

func indexOfAll(recipes []testkit.PublishedRecipe) *rank.Index {
	all := rank.NewIndex()
	for i, published := range recipes {
		r := &recipe.Recipe{Card: recipe.Card{Title: published.Title, Language: "en"}}
		for _, line := range published.Ingredients {
			r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line})
		}
		for _, step := range published.Steps {
			r.Steps = append(r.Steps, recipe.Step{Text: step})
		}
		all.Put(strconv.Itoa(i), rank.Describe(r))
	}
	return all
}

// answerable returns a set's English queries for which all the recipes together hold enough exact matches.
func answerable(t *testing.T, all *rank.Index, set string) (queries []string) {
	for line := range strings.Lines(readText(t, testkit.Root("internal", "kitchen", "query", "testdata", set, "en.txt"))) {
		text, _, _ := strings.Cut(line, " =>")
		q, _, _ := query.Request{Text: text}.Prepare()
		if results, _, _ := all.Search(q, nil); rank.Exact(results) >= rank.Enough {
			queries = append(queries, text)
		} else {
			t.Logf("not answerable: %q, with %d", text, rank.Exact(results))
		}
	}
	return queries
}

func exactTitles(results suggest.Results) (titles []string) {
	for _, result := range results.Results {
		if result.Near == nil {
			titles = append(titles, result.Recipe.Title)
		}
	}
	return titles
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestDepthTrial(t *testing.T) {
	if *depthSets == "" {
		return // A measurement, which runs only with -depth.
	}
	recipes := testkit.PublishedRecipes(t, math.MaxInt)
	all, provider := indexOfAll(recipes), newFullText(recipes)
	pantries := readText(t, testkit.Shared(t, "data", "recipes", "pantries.jsonl"))
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		provider.publish(l)
		for pantry := range strings.Lines(pantries) {
			l.Suggest(pantry)
			time.Sleep(5 * time.Second)
		}
		t.Logf("warm with %d copies", l.Index.Len())
		l.Stop()
		warm := l.Config.Data
		for set := range strings.SplitSeq(*depthSets, ",") {
			queries, atOnce, afterMore, pages := answerable(t, all, set), 0, 0, 0
			for _, text := range queries {
				first, then, spent := searchWarm(t, l, warm, text)
				atOnce, afterMore, pages = atOnce+min(first/rank.Enough, 1), afterMore+min(then/rank.Enough, 1), pages+spent
			}
			t.Logf("%s: of %d answerable, %d give six exact results at once and %d after one fetch_more, for %d pages", set, len(queries), atOnce, afterMore, pages)
			if set == "first" && afterMore*100 < 85*len(queries) {
				t.Error("want 85% or more")
			}
		}
	})
}

// searchWarm counts a query's exact results on a copy of the warm data, at first and after one fetch_more at most.
func searchWarm(t *testing.T, l *apptest.Larder, warm, text string) (first, then, pages int) {
	l.Config.Data = t.TempDir()
	if err := os.CopyFS(l.Config.Data, os.DirFS(warm)); err != nil {
		t.Fatal(err)
	}
	l.Restart()
	results, _ := find(t, l, "q="+url.QueryEscape(text))
	first, pages = len(exactTitles(results)), results.Spent.Pages
	if first < rank.Enough && results.CanFetchMore {
		results, _ = find(t, l, "fetch_more=true&q="+url.QueryEscape(text))
		pages += results.Spent.Pages
	}
	if results.Spent.Pages > budget.MaxPages {
		t.Errorf("%q costs %d pages", text, results.Spent.Pages)
	}
	titles := exactTitles(results)
	t.Logf("%q: %d, then %d, for %d pages: %s", text, first, len(titles), pages, strings.Join(titles[:min(len(titles), rank.Enough)], "; "))
	l.Stop()
	_ = os.RemoveAll(l.Config.Data) // only to save room
	return first, len(titles), pages
}
