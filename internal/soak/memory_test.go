//go:build linux

package soak

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"larder/internal/recipe"
	"larder/internal/testkit"
)

const (
	crowdOfLarge = 40
	largePage    = 9_000_000
)

// largePages are the shapes that cost the parser the least and the most.
var largePages = map[string]func() string{
	"Text": func() string {
		return strings.Replace(testkit.RecipePage("Soup"), "<body>", "<body>"+strings.Repeat(filler, largePage/len(filler)), 1)
	},
	"Microdata": func() string {
		// Nearly as many nodes as a page may have.
		row := "<br>" + strings.Repeat("a", largePage/240_000-4)
		return `<div itemscope itemtype="https://schema.org/Recipe"><h1 itemprop="name">Soup</h1><p itemprop="recipeIngredient">1 leek</p>` +
			strings.Repeat(row, largePage/len(row)) + "</div>"
	},
}

// importAtOnce wants every import saved, within 400 MB. On a slow machine the last wait
// too long for room and are told to come back, which they do.
func importAtOnce(b *testing.B, p *process, body func(n int) string) {
	var people sync.WaitGroup
	var turnedAway atomic.Int32
	for n := range crowdOfLarge {
		people.Go(func() {
			var answer string
			status := p.call(http.MethodPost, "/v1/imports", body(n), &answer)
			for tries := 1; tries < 4 && strings.Contains(answer, string(recipe.RateLimited)); tries++ {
				turnedAway.Add(1)
				status = p.call(http.MethodPost, "/v1/imports", body(n), &answer)
			}
			if status != http.StatusCreated {
				b.Errorf("status %d: %.200s", status, answer)
			}
		})
	}
	people.Wait()
	b.ReportMetric(float64(turnedAway.Load()), "turned-away")
	if b.ReportMetric(p.peakMemory(), "peak-MB"); p.peakMemory() >= 400 && !testkit.Racing() {
		b.Errorf("memory reached %.0f MB, want under 400", p.peakMemory())
	}
}

// importFromSites has each person import from a site of their own. The long budget keeps the machine's speed out of it.
func importFromSites(b *testing.B, robots func(n int) string, page string) {
	web := newWeb(b, 0)
	for n := range crowdOfLarge {
		web.good = append(web.good, web.publish(0, testkit.Text("text/plain", robots(n)), testkit.HTML(page)))
	}
	importAtOnce(b, serve(b, web, "--budget", "50s"), func(n int) string {
		return fmt.Sprintf(`{"user":"cook %d","url":%q}`, n, web.good[n].page("soup"))
	})
}

func BenchmarkFortyLargeImports(b *testing.B) {
	for shape, page := range largePages {
		b.Run(shape+"FromSites", func(b *testing.B) { importFromSites(b, func(int) string { return "" }, page()) })
		b.Run(shape+"FromPhones", func(b *testing.B) {
			var body strings.Builder
			encoder := json.NewEncoder(&body)
			encoder.SetEscapeHTML(false)
			_ = encoder.Encode(map[string]string{"user": "cook", "url": "https://phone.example/soup", "html": page()})
			importAtOnce(b, serve(b, newWeb(b, 0)), func(int) string { return body.String() })
		})
	}
}

func BenchmarkFortyLargeRobotsTxtFiles(b *testing.B) {
	for shape, rule := range map[string]string{"ShortRules": "Allow:/\n", "Wildcards": "Disallow: /" + strings.Repeat("*a", 30) + "\n"} {
		b.Run(shape, func(b *testing.B) {
			importFromSites(b, func(n int) string {
				return fmt.Sprintf("# Site %d\nUser-agent: *\n%s", n, strings.Repeat(rule, 500_000/len(rule)))
			}, testkit.RecipePage("Soup"))
		})
	}
}
