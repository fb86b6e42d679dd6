package budget

import (
	"cmp"
	"context"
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

// A queue is in order of priority, then round, then arrival.
type queue struct {
	places []*place
	// round is that of the last caller who was given a turn.
	round int
	// opens is when the first caller's turn should come, or zero until it has asked the ledger.
	opens      time.Time
	answerTime time.Duration
	// changed is closed, and replaced, whenever a caller should look again.
	changed chan struct{}
}

type place struct {
	queues   *queues
	queue    *queue
	asked    TurnRequest
	person   string
	timeLeft func() time.Duration
	// round is one later for each of a person's callers, so that turns go round between people.
	round int
}

func (qs *queues) join(ctx context.Context, asked TurnRequest) *place {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.byHost[asked.Host]
	if q == nil {
		q = &queue{changed: make(chan struct{})}
		if qs.byHost == nil {
			qs.byHost = map[string]*queue{}
		}
		qs.byHost[asked.Host] = q
	}
	p := &place{
		queues: qs, queue: q, asked: asked, round: q.round + 1,
		person: PersonOf(ctx).ID, timeLeft: func() time.Duration { return TimeLeft(ctx) },
	}
	for _, other := range q.places {
		if p.person != "" && other.person == p.person {
			p.round = max(p.round, other.round+1)
		}
	}
	at := len(q.places)
	for at > 0 && p.goesBefore(q.places[at-1]) {
		at--
	}
	q.places = slices.Insert(q.places, at, p)
	if at == 0 {
		q.opens = time.Time{}
	}
	// The first may have to yield to a newcomer, and those behind one have longer to wait.
	if at < len(q.places)-1 || at == 1 {
		q.wakeLocked()
	}
	return p
}

func (p *place) goesBefore(other *place) bool {
	return cmp.Or(cmp.Compare(p.asked.Priority, other.asked.Priority), cmp.Compare(p.round, other.round)) < 0
}

// people returns how many callers wait for a host on a person's behalf.
func (qs *queues) people(host string) (count int) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if q := qs.byHost[host]; q != nil {
		for count < len(q.places) && q.places[count].asked.Priority == ForPerson {
			count++
		}
	}
	return count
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

// standing is where a caller stands in its queue.
type standing struct {
	first bool
	// hopeless says that the caller would not have its answer in time, and stands in the way of others or behind them.
	hopeless bool
	// wait is the expected time until its turn.
	wait    time.Duration
	changed <-chan struct{}
}

// look plans the coming turns for the callers that would still be there for the answer.
// If none would, the first goes all the same: what it fetches is kept for the next who asks.
func (p *place) look() standing {
	p.queues.mu.Lock()
	defer p.queues.mu.Unlock()
	q := p.queue
	s := standing{first: q.places[0] == p, changed: q.changed}
	wait, planned, inTime := max(time.Until(q.opens), 0), 0, false
	for _, other := range q.places {
		if other.asked.Priority > p.asked.Priority {
			break
		}
		turnIn := wait
		if planned > 0 {
			// The caps keep the sum from overflowing.
			turnIn = min(wait, MaxRetryAfter) + min(other.asked.spacing(q.answerTime), MaxRetryAfter)
		}
		fits := turnIn+max(q.answerTime, leastUsefulTime) <= other.timeLeft()
		if fits {
			wait, planned = turnIn, planned+1
		}
		if other == p {
			s.wait, inTime = turnIn, fits
			if fits {
				break
			}
		}
	}
	s.hopeless = !inTime && (!s.first || planned > 0)
	return s
}

// expect tells the queue what the ledger said to the first caller.
func (p *place) expect(next opening) {
	p.queues.mu.Lock()
	defer p.queues.mu.Unlock()
	q := p.queue
	if q.places[0] != p {
		return
	}
	news := q.opens.IsZero() || q.answerTime != next.answerTime
	q.opens, q.answerTime = time.Now().Add(next.likely), next.answerTime
	if news && len(q.places) > 1 {
		q.wakeLocked()
	}
}

func (p *place) leave(served bool) {
	p.queues.mu.Lock()
	defer p.queues.mu.Unlock()
	q := p.queue
	if served && p.asked.Priority == ForPerson {
		q.round = max(q.round, p.round)
	}
	if q.places[0] == p {
		q.opens = time.Time{}
	}
	q.places = slices.DeleteFunc(q.places, func(other *place) bool { return other == p })
	if len(q.places) == 0 {
		delete(p.queues.byHost, p.asked.Host)
	}
	q.wakeLocked()
}
