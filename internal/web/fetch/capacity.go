package fetch

import (
	"context"
	"time"

	"larder/budget"
	"larder/internal/recipe"
)

var errSaturated = recipe.Refuse(recipe.RateLimited, "Too many fetches are under way.").For(time.Second)

// urgency decides how much of the cap on fetches in flight a request may take.
type urgency int

const (
	// awaited requests take any free slot, and are turned away when there is none.
	awaited urgency = iota
	// overdue rereads, whose copies are held back meanwhile, leave an eighth to people.
	overdue
	// routine background work leaves half.
	routine
)

// capacity caps the fetches in flight. A request needs a slot of its own urgency and of each greater one.
type capacity [routine + 1]chan struct{}

func newCapacity(limit int) capacity {
	most := max(limit-max(limit/8, 1), 1)
	return capacity{
		awaited: make(chan struct{}, limit), overdue: make(chan struct{}, most), routine: make(chan struct{}, (limit+1)/2),
	}
}

func (c capacity) full() bool { return len(c[awaited]) == cap(c[awaited]) }

// tryEnter takes a place if there is one now.
func (c capacity) tryEnter(u urgency) (leave func(), ok bool) {
	return c.take(u, func(slots chan struct{}) bool {
		select {
		case slots <- struct{}{}:
			return true
		default:
			return false
		}
	})
}

// enter waits for a place until ctx ends.
func (c capacity) enter(ctx context.Context, u urgency) (leave func(), ok bool) {
	return c.take(u, func(slots chan struct{}) bool {
		select {
		case slots <- struct{}{}:
			return true
		case <-ctx.Done():
			return false
		}
	})
}

func (c capacity) take(u urgency, takeOne func(chan struct{}) bool) (leave func(), ok bool) {
	next := u
	leave = func() {
		for _, slots := range c[next+1 : u+1] {
			<-slots
		}
	}
	for ; next >= awaited; next-- {
		if !takeOne(c[next]) {
			leave()
			return nil, false
		}
	}
	return leave, true
}

// secondTry is how long background work that has waited for a place may keep it while it waits for the host.
const secondTry = time.Second

// takeTurn returns the host's turn and a place among the fetches in flight. Background work
// does not wait for one while it holds the other, since people would be waiting behind it.
func (g *Gate) takeTurn(ctx context.Context, asked budget.TurnRequest, u urgency) (turn *budget.Turn, leave func(), err error) {
	for {
		turn, err = g.config.Turns.Take(ctx, asked)
		if err != nil {
			return nil, nil, err
		}
		leave, ok := g.capacity.tryEnter(u)
		if ok {
			return turn, leave, nil
		}
		turn.Abandon()
		if u == awaited {
			return nil, nil, errSaturated
		}
		leave, ok = g.capacity.enter(ctx, u)
		if !ok {
			return nil, nil, errSaturated
		}
		brief, cancel := context.WithTimeout(ctx, secondTry)
		turn, err = g.config.Turns.Take(brief, asked)
		cancel()
		if err == nil {
			return turn, leave, nil
		}
		leave()
	}
}
