package revalidate

import (
	"sync"

	"larder/cache"
)

// rereads is the sweep's list of robots.txt files to read. It has no cap: after downtime every site is on it.
type rereads struct {
	mu sync.Mutex
	// The overdue go first, since their copies are held back.
	overdue, routine []cache.AgentAtOrigin
	// listed holds the origins that wait or are being read, and whether each is overdue.
	listed map[string]bool
	// behind counts the overdue among them.
	behind int
}

func (q *rereads) add(holding cache.AgentAtOrigin, overdue bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if _, listed := q.listed[holding.Origin]; listed {
		return
	}
	q.listed[holding.Origin] = overdue
	if overdue {
		q.overdue = append(q.overdue, holding)
		q.behind++
	} else {
		q.routine = append(q.routine, holding)
	}
}

func (q *rereads) waiting() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.overdue) + len(q.routine)
}

// next takes one off the list. It stays listed until finish.
func (q *rereads) next() (holding cache.AgentAtOrigin, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, list := range []*[]cache.AgentAtOrigin{&q.overdue, &q.routine} {
		if len(*list) > 0 {
			holding, *list = (*list)[0], (*list)[1:]
			return holding, true
		}
	}
	return holding, false
}

func (q *rereads) finish(origin string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.listed[origin] {
		q.behind--
	}
	delete(q.listed, origin)
}

// CatchingUp reports whether copies are held back only because the sweep has yet
// to reread their robots.txt, as after downtime. A search then misses them.
func (r *Revalidator) CatchingUp() bool {
	r.rereads.mu.Lock()
	defer r.rereads.mu.Unlock()
	return r.rereads.behind > 0
}
