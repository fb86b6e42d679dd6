package budget

import (
	"slices"
	"sync"
	"time"
)

// queues orders this process's callers for each host, so that only the first
// asks the ledger and the others can tell how long their wait will be.
type queues struct {
	mu     sync.Mutex
	byHost map[string]*queue
}

type queue struct {
	places []*place
	// changed is closed, and replaced, whenever a caller should look again.
	changed chan struct{}
}

type place struct {
	queues *queues
	queue  *queue
	want   Want
	// expected is when the ledger last said that this caller's turn may come.
	expected time.Time
}

func (qs *queues) join(want Want) *place {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.byHost[want.Host]
	if q == nil {
		q = &queue{changed: make(chan struct{})}
		if qs.byHost == nil {
			qs.byHost = map[string]*queue{}
		}
		qs.byHost[want.Host] = q
	}
	p := &place{queues: qs, queue: q, want: want}
	at := len(q.places)
	for at > 0 && q.places[at-1].want.Priority > want.Priority {
		at--
	}
	q.places = slices.Insert(q.places, at, p)
	if at < len(q.places)-1 {
		q.wakeLocked()
	}
	return p
}

func (qs *queues) wake(host string) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if q := qs.byHost[host]; q != nil {
		q.wakeLocked()
	}
}

func (q *queue) wakeLocked() {
	close(q.changed)
	q.changed = make(chan struct{})
}

// look reports whether the caller is first and, if not, the least that it must wait.
func (p *place) look() (first bool, wait time.Duration, changed <-chan struct{}) {
	p.queues.mu.Lock()
	defer p.queues.mu.Unlock()
	places := p.queue.places
	wait = max(time.Until(places[0].expected), 0)
	for _, other := range places[1 : slices.Index(places, p)+1] {
		// The cap keeps the sum from overflowing.
		wait = min(wait, MaxRetryAfter) + min(max(other.want.Gap, other.want.CrawlDelay), MaxRetryAfter)
	}
	return places[0] == p, wait, p.queue.changed
}

// expect tells the callers behind how long the first one has to wait.
func (p *place) expect(wait time.Duration) {
	p.queues.mu.Lock()
	defer p.queues.mu.Unlock()
	news := p.expected.IsZero()
	p.expected = time.Now().Add(wait)
	if news && len(p.queue.places) > 1 {
		p.queue.wakeLocked()
	}
}

func (p *place) leave() {
	p.queues.mu.Lock()
	defer p.queues.mu.Unlock()
	q := p.queue
	q.places = slices.DeleteFunc(q.places, func(other *place) bool { return other == p })
	if len(q.places) == 0 {
		delete(p.queues.byHost, p.want.Host)
	}
	q.wakeLocked()
}
