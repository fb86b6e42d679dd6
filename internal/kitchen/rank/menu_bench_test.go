package rank

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/testkit"
)

// Choosing six, with what is worth buying, is held to six searches of the same copies.
func BenchmarkMenuOfAHundredThousand(b *testing.B) {
	x, published := NewIndex(), testkit.PublishedRecipes(b, math.MaxInt)
	for i, r := range published {
		p := ProfileOf(recipeOf(r.Title, r.Ingredients...))
		for n := i; n < 100_000; n += len(published) {
			own := *p
			own.id = fmt.Sprint(n)
			x.put(&own)
		}
	}
	c := cookOf(b, append(strings.Split("flour,sugar,carrots,potatoes,lemons,bacon,spinach,ginger,yogurt,black beans", ","), tenFoods...), nil, Filters{})
	median := func(work func()) time.Duration {
		took := make([]time.Duration, 301)
		for i := range took {
			began := time.Now()
			work()
			took[i] = time.Since(began)
		}
		slices.Sort(took)
		return took[len(took)/2]
	}
	search := median(func() {
		x.scan(newBest(order{cook: c, wanted: func(*Profile, Fit) bool { return true }}, position{}, DefaultLimit+8))
	})
	menu := median(func() {
		m := x.NewMenu(c, Wish{Places: 6, Offered: func(id string) (string, bool) { return id, true }})
		m.Look()
		m.Searches()
		for range 6 {
			m.Next(AnyFit)
		}
		m.WorthBuying()
	})
	b.ReportMetric(search.Seconds()*1000, "scan-ms")
	b.ReportMetric(menu.Seconds()*1000, "menu-ms")
	ratio := float64(menu) / float64(search)
	if b.ReportMetric(ratio, "x-search"); ratio > 6 {
		b.Errorf("a menu takes %.1f times as long as a search, want 6 at most", ratio)
	}
}
