//go:build linux

package soak

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"larder/internal/testkit"
)

// Each publisher has a loopback address of its own, and so is a host of its own.
const publishersRange = "127.0.1.0/24"

// web is the publishers, and a search service that finds any dish on three of them.
type web struct {
	tb            testing.TB
	searching     *httptest.Server
	good, hostile []*publisher
}

// newWeb has every fault on several sites, in its pages on some and in robots.txt on another.
func newWeb(tb testing.TB, goodSites int, faults ...http.HandlerFunc) *web {
	// Made now, so that making it takes no core from the server under test.
	packedBomb()
	w := &web{tb: tb}
	for i := range goodSites {
		w.good = append(w.good, w.publish(time.Duration(i%8/7)*time.Second, nil, recipePage))
	}
	for _, fault := range faults {
		for range 30 {
			w.hostile = append(w.hostile, w.publish(0, nil, fault))
		}
		w.hostile = append(w.hostile, w.publish(0, fault, recipePage))
	}
	w.searching = httptest.NewServer(http.HandlerFunc(w.search))
	tb.Cleanup(w.searching.Close)
	return w
}

func (w *web) all() []*publisher { return append(w.good[:len(w.good):len(w.good)], w.hostile...) }

// dish names a dish that no catalogue has.
func dish(n int) string {
	return strings.Map(func(digit rune) rune { return rune("bcdfgkmprt"[digit-'0']) }, fmt.Sprintf("%06d", n)) + "a stew"
}

func (w *web) search(rw http.ResponseWriter, r *http.Request) {
	name := strings.TrimSuffix(r.FormValue("q"), " recipe")
	random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(name))), 0))
	var results []map[string]string
	for range 3 {
		sites := w.good
		if len(w.hostile) > 0 && random.IntN(3) > 0 {
			sites = w.hostile
		}
		results = append(results, map[string]string{"url": sites[random.IntN(len(sites))].page(name)})
	}
	rw.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(rw).Encode(map[string][]map[string]string{"results": results})
}

// filler brings a page to the size of the median real one.
var filler = strings.Repeat(`<p class="story">It was a cold evening, and we wanted something warm.</p>`, 4400)

func recipePage(w http.ResponseWriter, r *http.Request) {
	testkit.HTML(strings.Replace(testkit.RecipePage(strings.ReplaceAll(r.URL.Path[1:], "-", " ")), "<body>", "<body>"+filler, 1))(w, r)
}

var allFaults = []http.HandlerFunc{hang, drip, reset, loop, bomb}

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func drip(w http.ResponseWriter, r *http.Request) {
	for r.Context().Err() == nil {
		_, _ = io.WriteString(w, "<")
		_ = http.NewResponseController(w).Flush()
		time.Sleep(200 * time.Millisecond)
	}
}

func reset(w http.ResponseWriter, _ *http.Request) {
	if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
		_ = conn.(*stampedConn).SetLinger(0)
		_ = conn.Close()
	}
}

func loop(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, fmt.Sprint(r.URL.Path, "?again=", len(r.URL.RawQuery)%2*10), http.StatusFound)
}

// packedBomb is a gigabyte, as gzip members one after another.
var packedBomb = sync.OnceValue(func() []byte {
	var member bytes.Buffer
	packer := gzip.NewWriter(&member)
	_, _ = packer.Write(bytes.Repeat([]byte(" "), 16<<20))
	_ = packer.Close()
	return bytes.Repeat(member.Bytes(), 64)
})

func bomb(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Encoding", "gzip")
	w.Header().Set("Content-Type", "text/html")
	_, _ = w.Write(packedBomb())
}

func (w *web) publish(crawlDelay time.Duration, robots, pages http.HandlerFunc) *publisher {
	host := net.IPv4(127, 0, 1, byte(len(w.all())+1)).String()
	if robots == nil {
		robots = testkit.Text("text/plain", fmt.Sprintf("User-agent: *\nCrawl-delay: %v\n", crawlDelay.Seconds()))
	}
	return listen(w.tb, host, crawlDelay, func(rw http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/robots.txt" {
			robots(rw, r)
		} else {
			pages(rw, r)
		}
	})
}

// checkGaps fails the test for each gap in a log that is shorter than promised.
func (w *web) checkGaps() (requests int, shortest time.Duration) {
	shortest = time.Hour
	for _, p := range w.all() {
		log := p.visits()
		requests += len(log)
		var lastPage time.Time
		for i, v := range log {
			if i > 0 {
				gap := v.at.Sub(log[i-1].at)
				if shortest = min(shortest, gap); gap < 250*time.Millisecond {
					w.tb.Errorf("%s saw %s only %v after %s", p.host, v.path, gap, log[i-1].path)
				}
			}
			if v.path != "/robots.txt" {
				if gap := v.at.Sub(lastPage); gap < p.crawlDelay {
					w.tb.Errorf("%s, with a Crawl-delay of %v, saw two pages %v apart", p.host, p.crawlDelay, gap)
				}
				lastPage = v.at
			}
		}
	}
	return requests, shortest
}
