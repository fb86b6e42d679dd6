package sites

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/web/search"
)

func TestTheDishItselfComesFirstUnlessAVariantIsAskedFor(t *testing.T) {
	pages := []string{
		"https://a.example/chili-oil/", "https://a.example/the-best-vegan-chili/", "https://a.example/chili/", "https://a.example/category/chili/",
		"https://a.example/cr%C3%A8me-br%C3%BBl%C3%A9e", "https://a.example/%zz",
	}
	for _, c := range []struct {
		text, name string
		want       []string
	}{
		{"chili", "chili", []string{pages[2], pages[1]}},
		{"vegan chili", "chili", []string{pages[1], pages[2]}},
		{"creme brulee", "creme brulee", []string{pages[4]}},
	} {
		if got := lookUp(search.Query{Text: c.text, Names: []string{c.name}}, []*index{newIndex(pages)}); !slices.Equal(got, c.want) {
			t.Errorf("%s gives %q", c.text, got)
		}
	}
}

// The scan gets each address's words ready made, so it only compares them.
func BenchmarkLookUp(b *testing.B) {
	dishes, foods, random := dish.All(), food.All(), rand.New(rand.NewPCG(1, 2))
	var indexes []*index
	var words [][]string
	for range 10 {
		pages := make([]string, 50_000)
		for i := range pages {
			slug := foods[random.IntN(len(foods))].Name + " " + dishes[random.IntN(len(dishes))].Name
			pages[i] = fmt.Sprintf("https://a.example/recipes/%d/%s/", i, strings.Join(food.Words(slug), "-"))
			words = append(words, dish.TitleWords(titleOf(pages[i])))
		}
		indexes = append(indexes, newIndex(pages))
	}
	// The first lookup loads the dishes' names.
	lookUp(search.Query{Text: "chili", Names: []string{"chili"}}, indexes)
	var indexed, scanned time.Duration
	for range 50 {
		d := dishes[random.IntN(len(dishes))]
		q := search.Query{Text: d.Name, Names: append([]string{d.Name}, d.OtherNames...)}
		began := time.Now()
		lookUp(q, indexes)
		indexed += time.Since(began)

		began = time.Now()
		matches := 0
		for _, name := range q.Names {
			wanted := dish.Keywords(name)
			for _, has := range words {
				if !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(has, word) }) {
					matches++
				}
			}
		}
		if scanned += time.Since(began); matches == 0 {
			b.Fatalf("no address names %s", d.Name)
		}
	}
	ratio := float64(scanned) / float64(indexed)
	b.ReportMetric(indexed.Seconds()*1000/50, "lookup-ms")
	if b.ReportMetric(ratio, "x-scan"); ratio < 50 {
		b.Errorf("a lookup is %.0f times as fast as a scan, want 50 or more", ratio)
	}
}
