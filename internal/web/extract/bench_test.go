package extract

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"larder/internal/recipe"
)

// cost is what one call took.
type cost struct {
	time  time.Duration
	bytes uint64
}

// measure keeps the quickest of a few runs, since other work on the machine only ever adds time.
func measure(runs int, work func()) (least cost) {
	for run := range runs {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		start := time.Now()
		work()
		took := time.Since(start)
		runtime.ReadMemStats(&after)
		if run == 0 || took < least.time {
			least = cost{took, after.TotalAlloc - before.TotalAlloc}
		}
	}
	return least
}

// BenchmarkRealPages compares complete extraction with only building a DOM, page by page.
func BenchmarkRealPages(b *testing.B) {
	const leastSpeedUp, mostMedianKB = 1.2, 600
	files := realPageFiles(b)
	var reading, building time.Duration
	var size int
	var allocated []uint64
	for b.Loop() {
		for _, file := range files {
			page := loadRealPage(b, file)
			ours := measure(3, func() { mustRead(b, page) })
			dom := measure(3, func() {
				if _, err := goquery.NewDocumentFromReader(bytes.NewReader(page.Body)); err != nil {
					b.Fatal(err)
				}
			})
			reading, building, size = reading+ours.time, building+dom.time, size+len(page.Body)
			allocated = append(allocated, ours.bytes)
		}
	}
	slices.Sort(allocated)
	speedUp, medianKB := building.Seconds()/reading.Seconds(), float64(allocated[len(allocated)/2])/1000
	b.ReportMetric(speedUp, "x-DOM-speed")
	b.ReportMetric(medianKB, "KB/median-page")
	b.ReportMetric(float64(size)/1e6/reading.Seconds(), "MB/s")
	if speedUp < leastSpeedUp || medianKB > mostMedianKB {
		b.Errorf("%.2f times the DOM's speed and %.0f KB, want at least %v and at most %d", speedUp, medianKB, leastSpeedUp, mostMedianKB)
	}
}

// BenchmarkGrowth compares a page of the median size with one ten times as large, for each part that can grow.
func BenchmarkGrowth(b *testing.B) {
	const medianPage, mostGrowth = 320_000, 20 // quadratic growth would give 100
	const article = `<div class="card"><a href="/more" title="More">More &amp; more</a><p>Some words about supper.</p></div>`
	fill := func(size int, part string) string { return strings.Repeat(part, size/len(part)) }
	for name, page := range map[string]func(size int) string{
		"page around JSON-LD": func(size int) string { return soup(``) + fill(size, article) },
		"page around microdata": func(size int) string {
			return microdataSoup(``) + fill(size, article)
		},
		"reviews in JSON-LD": func(size int) string {
			return soup(`"review":[` + fill(size, `{"@type":"Review","reviewBody":"`+fill(200, "Very good. ")+`"},`) + `]`)
		},
		"reviews in microdata": func(size int) string {
			return microdataSoup(fill(size, `<p itemprop="review" itemscope><span itemprop="reviewBody">`+fill(200, "Very good. ")+`</span></p>`))
		},
		"steps": func(size int) string {
			// Each differs, or the second half would be dropped as a copy of the first.
			var steps strings.Builder
			for i := 0; steps.Len() < size; i++ {
				fmt.Fprintf(&steps, `"Take pan %d. %s",`, i, fill(4000, "Stir the leeks for 2 minutes. "))
			}
			return soup(`"recipeInstructions":[` + steps.String() + `]`)
		},
		"one block of method": func(size int) string {
			return soup(`"recipeInstructions":"` + fill(size, "Stir the <b>leeks</b> 1. for 2 minutes. ") + `"`)
		},
		"unknown tags":        func(size int) string { return soup(`"description":"` + fill(size, "<x>") + `"`) },
		"unclosed formatting": unclosedFormatting,
		"repeated body tags": func(size int) string {
			var tags strings.Builder
			for i := 0; tags.Len() < size; i++ {
				fmt.Fprintf(&tags, "<body a%d>", i)
			}
			return microdataSoup(tags.String())
		},
		"bare quotes": func(size int) string { return soup(`"description":"` + fill(size, `a 9" pan, `) + `"`) },
		"references": func(size int) string {
			var nodes strings.Builder
			for i := 0; nodes.Len() < size; i++ {
				fmt.Fprintf(&nodes, `{"@id":"#n%d","@type":"WebPage","name":"%s","isPartOf":{"@id":"#n%d"}},`, i, fill(100, "A page. "), i+1)
			}
			return soup(``) + jsonLD(`{"@graph":[`+nodes.String()+`]}`)
		},
	} {
		b.Run(name, func(b *testing.B) {
			costAt := func(size int) cost {
				p := Page{URL: pageURL, ContentType: utf8HTML, Body: []byte(page(size)), KeepMarkup: true}
				return measure(3, func() {
					// A text past its limit is refused, which must be as quick as reading it.
					if _, err := Read(p); err != nil && recipe.AsRefusal(err).Reason != recipe.TooLarge {
						b.Fatal(err)
					}
				})
			}
			var small, large cost
			for b.Loop() {
				small, large = costAt(medianPage), costAt(10*medianPage)
			}
			timeGrowth, memoryGrowth := large.time.Seconds()/small.time.Seconds(), float64(large.bytes)/float64(small.bytes)
			b.ReportMetric(timeGrowth, "x-time")
			b.ReportMetric(memoryGrowth, "x-memory")
			b.ReportMetric(large.time.Seconds()*1000, "ms/large-page")
			if timeGrowth > mostGrowth || memoryGrowth > mostGrowth {
				b.Errorf("ten times the page takes %.1f times the time and %.1f times the memory", timeGrowth, memoryGrowth)
			}
		})
	}
}
