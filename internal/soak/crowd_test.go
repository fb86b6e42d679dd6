//go:build linux

package soak

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"larder/budget"
	"larder/internal/recipe"
	"larder/internal/suggest"
)

// crowd is people who ask again as soon as they are answered, and what they saw.
type crowd struct {
	web     *web
	servers []*process

	mu       sync.Mutex
	statuses map[int]int
	// overrun is the most that an answer took past its budget.
	overrun time.Duration
	// latest describes that answer.
	latest string
	// lastServed is when a copy from each host was last received.
	lastServed map[string]time.Time
	served     []string
}

func newCrowd(web *web, servers ...*process) *crowd {
	return &crowd{web: web, servers: servers, statuses: map[int]int{}, lastServed: map[string]time.Time{}, overrun: -time.Hour}
}

// run lasts for the period, and until meanwhile has returned.
func (c *crowd) run(people int, period time.Duration, meanwhile func()) {
	var asking sync.WaitGroup
	var over atomic.Bool
	defer asking.Wait()
	defer over.Store(true)
	ends := time.After(period)
	for person := range people {
		random := rand.New(rand.NewPCG(uint64(person), 1))
		asking.Go(func() {
			for !over.Load() {
				// An app waits a moment before it tries a failing server again.
				if status := c.ask(c.servers[random.IntN(len(c.servers))], random); status == 0 || status >= 500 {
					time.Sleep(100 * time.Millisecond)
				}
			}
		})
	}
	meanwhile()
	<-ends
}

func (c *crowd) ask(p *process, random *rand.Rand) int {
	method, path, body, allowed := c.choose(random)
	var answer struct {
		recipe.Card
		Suggestions, Results []suggest.Match
		Spent                budget.Spent
	}
	began := time.Now()
	status := p.call(method, path, body, &answer)
	received := time.Now()
	matches := append(answer.Suggestions, answer.Results...)
	if answer.ID != "" {
		matches = append(matches, suggest.Match{Recipe: &answer.Card})
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.statuses[status]++
	if overrun := received.Sub(began) - allowed; overrun > c.overrun {
		c.overrun, c.latest = overrun, fmt.Sprintf("%s %s with %v, of which the server counted %d ms", method, path, allowed, answer.Spent.MS)
	}
	for _, match := range matches {
		source, _ := url.Parse(match.Recipe.Source.URL)
		if received.After(c.lastServed[source.Hostname()]) {
			c.lastServed[source.Hostname()] = received
		}
		c.served = append(c.served, match.Recipe.ID)
	}
	return status
}

func (c *crowd) choose(random *rand.Rand) (method, path, body string, allowed time.Duration) {
	// Some dishes are wanted by many at once, and most by nobody else.
	anyDish := func() string { return dish(random.IntN([]int{30, 300, 100_000}[random.IntN(3)])) }
	switch kind := random.IntN(10); {
	case kind == 0:
		sites := c.web.all()
		return http.MethodPost, "/v1/imports", fmt.Sprintf(`{"user":"cook","url":%q}`, sites[random.IntN(len(sites))].page(anyDish())), budget.DefaultTime
	case kind == 1:
		return http.MethodGet, "/v1/search?q=" + url.QueryEscape(anyDish()), "", budget.DefaultTime
	case kind == 2:
		return http.MethodGet, "/v1/search?ingredient=egg&fetch=false", "", budget.DefaultTime
	case kind < 5:
		c.mu.Lock()
		defer c.mu.Unlock()
		if len(c.served) > 0 {
			return http.MethodGet, "/v1/recipes/" + c.served[random.IntN(len(c.served))], "", budget.DefaultTime
		}
	}
	dishes := make([]string, 1+random.IntN(budget.MaxDishes))
	for i := range dishes {
		dishes[i] = anyDish()
	}
	names, _ := json.Marshal(dishes)
	allowed = []time.Duration{500 * time.Millisecond, 2 * time.Second, budget.DefaultTime}[random.IntN(3)]
	return http.MethodPost, "/v1/suggestions", fmt.Sprintf(`{"dishes":%s,"budget_ms":%d}`, names, allowed.Milliseconds()), allowed
}

func (c *crowd) answers() (count int) {
	for status, times := range c.statuses {
		if status != 0 {
			count += times
		}
	}
	return count
}

func (c *crowd) servedFrom(host string) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lastServed[host]
}

// fullLoad is the crowd of the benchmarks. With -short it fits into CI, whose cores the clients share with the server.
func fullLoad() (people int, period time.Duration) {
	if testing.Short() {
		return 100, 20 * time.Second
	}
	return 200, time.Minute
}
