package parse

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/kitchen/food"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

// fastest returns the least time of a few runs, which other load disturbs least.
func fastest(work func()) float64 {
	var times [5]time.Duration
	for i := range times {
		start := time.Now()
		work()
		times[i] = time.Since(start)
	}
	return float64(slices.Min(times[:]))
}

func BenchmarkRealRecipes(b *testing.B) {
	file, err := os.Open(testkit.Shared(b, "data", "pages", "expected.jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	var recipes []recipe.Recipe
	for pages := json.NewDecoder(file); pages.More(); {
		var page struct{ Ingredients, Steps []string }
		// A few pages have a string in place of a list.
		if err := pages.Decode(&page); err != nil && !errors.As(err, new(*json.UnmarshalTypeError)) {
			b.Fatal(err)
		}
		r, _ := parsed("", page.Ingredients, page.Steps...)
		recipes = append(recipes, *r)
	}
	for b.Loop() {
		for i := range recipes {
			AnnotateRecipe(food.English(), &recipes[i])
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(recipes)), "ns/recipe")
}

// BenchmarkGrowth holds hostile input to linear time: ten times the text would take a hundred times as long otherwise.
func BenchmarkGrowth(b *testing.B) {
	const small, limit = 32 << 10, 25
	worst := 0.0
	for _, piece := range []string{"(", "1 x ", "9", "a", "1 hour ", "finely chopped, ", "1 cup red onion or "} {
		// Both sizes run for about as long, so that other load slows them alike.
		cost := func(size, rounds int) float64 {
			text := strings.Repeat(piece, size/len(piece))
			lines := slices.Repeat([]string{strings.Repeat(piece, 20)}, size/len(piece)/20)
			lines = append(lines, text)
			return fastest(func() {
				for range rounds {
					annotated(lines, lines...)
				}
			}) / float64(rounds)
		}
		growth := cost(10*small, 1) / cost(small, 10)
		if worst = max(worst, growth); growth > limit {
			b.Errorf("ten times as much of %q takes %.0f times as long", piece, growth)
		}
	}
	b.ReportMetric(worst, "x-time/10x-text")
}
