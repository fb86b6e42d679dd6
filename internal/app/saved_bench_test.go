package app_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/importer"
	"larder/internal/store/imports"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

// BenchmarkSuggestionsWith2000Imports ranks them with 10,000 copies, which are other real recipes.
func BenchmarkSuggestionsWith2000Imports(b *testing.B) {
	const copies = 10_000
	l := quietLarder(b)
	keepCopies(b, l, realRecipes(b, copies), copies)
	for _, entry := range l.Store.Copies.Entries() {
		if err := l.Store.Copies.Attach(b.Context(), entry.ID, "dinner"); err != nil {
			b.Fatal(err)
		}
	}
	var recipes []object
	for _, r := range testkit.PublishedRecipes(b, copies+imports.MaxImports)[copies:] {
		recipes = append(recipes, object{"name": r.Title, "recipeIngredient": r.Ingredients, "recipeInstructions": r.Steps})
	}
	apptest.JSON[importer.Result](b, l.Call(http.MethodPost, "/v1/imports", encoded(object{"user": "ana", "recipe": recipes})), http.StatusCreated)

	plain := encoded(object{"pantry": twentyFoods})
	withSaved := strings.Replace(plain, "{", `{"include_saved":true,"user":"ana",`, 1)
	l.Suggest(plain)
	began := time.Now()
	l.Suggest(withSaved)
	b.ReportMetric(float64(time.Since(began).Milliseconds()), "first-ms")
	saved := 0
	for _, body := range []string{plain, withSaved} {
		answer := l.Suggest(body)
		if len(answer.Suggestions) != 6 || answer.Spent.Searches != 0 {
			b.Fatalf("not warm: %+v", answer.Summary)
		}
		for _, s := range answer.Suggestions {
			if s.From == suggest.FromSaved {
				saved++
			}
		}
	}
	b.ReportMetric(float64(saved), "saved-cards")

	server := httptest.NewServer(l.Handler)
	defer server.Close()
	rates := medianRates(b, load{server.URL + "/v1/suggestions", plain}, load{server.URL + "/v1/suggestions", withSaved})
	ratio := rates[0] / rates[1]
	b.ReportMetric(ratio, "saved/plain")
	if ratio > 2 {
		b.Errorf("include_saved takes %.2f times as long, want 2 at most", ratio)
	}
}
