package app_test

import (
	"math"
	"net/url"
	"slices"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

// BenchmarkTypedQuery compares the medians of first pages through HTTP. The two ways take turns, so that other load hits both.
func BenchmarkTypedQuery(b *testing.B) {
	const rounds, mostRatio = 101, 1.2
	l := apptest.Start(b, testkit.NewWeb(b))
	keepCopies(b, l, realRecipes(b, math.MaxInt), 100_000)
	worst := 0.0
	for typed, fields := range map[string]string{
		"peanut free cookies":                     "q=cookies&literal=true&allergens=peanut",
		"pasta without tomato":                    "q=pasta&literal=true&exclude=tomato",
		"what can I make with eggs and potatoes":  "ingredient=egg&ingredient=potato",
		"gluten and dairy free dessert":           "allergens=gluten,dairy&courses=dessert",
		"slow cooker chicken, no cream or cheese": "q=chicken&literal=true&equipment=slow_cooker&exclude=cream,cheese",
	} {
		asFields, _ := url.ParseQuery(fields)
		var took [2][]time.Duration
		var ids [2][]string
		for range rounds {
			for way, query := range []url.Values{{"q": {typed}}, asFields} {
				query.Del("cursor")
				began := time.Now()
				ids[way] = searchPages(b, l, query, 1)
				took[way] = append(took[way], time.Since(began))
			}
		}
		slices.Sort(took[0])
		slices.Sort(took[1])
		ratio := float64(took[0][rounds/2]) / float64(took[1][rounds/2])
		b.Logf("%q: %v typed, %v as fields", typed, took[0][rounds/2], took[1][rounds/2])
		if len(ids[0]) == 0 || !slices.Equal(ids[0], ids[1]) {
			b.Errorf("%q finds other recipes than %s", typed, fields)
		}
		worst = max(worst, ratio)
	}
	b.ReportMetric(worst, "x-fields")
	if worst > mostRatio {
		b.Errorf("a typed query takes up to %.2f times as long as its fields, want %.1f at most", worst, mostRatio)
	}
}
