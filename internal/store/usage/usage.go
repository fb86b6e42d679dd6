// Package usage counts, by day, what Larder spends and how well it answers. It holds nothing that a person typed.
package usage

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"larder/internal/clock"
	"larder/internal/kv"
	"larder/internal/recipe"
)

const (
	// Days is how many are kept.
	Days = 30
	day  = 24 * time.Hour
	// mostNames bounds each of a day's lists. The rarest make room.
	mostNames = 50
	// gathering is how long counts gather in memory, so that counting costs a request no write.
	gathering = 10 * time.Second
	lock      = "usage"
)

var days = kv.NewTable[Day]("usage", kv.Busy) // by UTC date

// Counts are one day's, on all replicas.
type Counts struct {
	Searches     int `json:"searches" doc:"Calls to search providers."`
	PaidCalls    int `json:"paid_calls" doc:"Those that are paid for."`
	Pages        int `json:"pages" doc:"Requests that any agent sent to a site, other than for robots.txt."`
	Places       int `json:"places" doc:"Places for a card in answers to requests for suggestions."`
	PlacesFilled int `json:"places_filled" doc:"Those that got a recipe."`
	Cards        int `json:"cards" doc:"Cards that were suggested for a pantry."`
	NothingToBuy int `json:"cards_with_nothing_to_buy" doc:"Those whose to_buy was 0."`
}

// Add adds other counts to these.
func (c *Counts) Add(more Counts) {
	c.Searches += more.Searches
	c.PaidCalls += more.PaidCalls
	c.Pages += more.Pages
	c.Places += more.Places
	c.PlacesFilled += more.PlacesFilled
	c.Cards += more.Cards
	c.NothingToBuy += more.NothingToBuy
}

// Tally counts how often each name came up.
type Tally map[string]int

// Commonest returns up to limit names, the commonest first.
func (t Tally) Commonest(limit int) []string {
	names := slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], cmp.Compare(a, b)) })
	return names[:min(len(names), limit)]
}

func (t Tally) trim() {
	for _, rare := range t.Commonest(len(t))[min(len(t), mostNames):] {
		delete(t, rare)
	}
}

// Day is all that was counted on one date.
type Day struct {
	Date time.Time `json:"date"`
	Counts
	// TurnedAway goes by a host and its reason, with a space between them.
	TurnedAway Tally `json:"turned_away"`
	// EmptyQueries are Larder's own.
	EmptyQueries Tally `json:"empty_queries"`
}

func newDay(date time.Time) Day { return Day{Date: date, TurnedAway: Tally{}, EmptyQueries: Tally{}} }

func today() time.Time { return time.Now().UTC().Truncate(day) }

func keyOf(date time.Time) string { return date.Format(time.DateOnly) }

func (d *Day) add(more Day) {
	d.Add(more.Counts)
	for name, times := range more.TurnedAway {
		d.TurnedAway[name] += times
	}
	for name, times := range more.EmptyQueries {
		d.EmptyQueries[name] += times
	}
}

// Store is the part of the store that holds the counts. A crash loses those of the last seconds.
type Store struct {
	db      *kv.DB
	counted kv.Signal

	mu      sync.Mutex
	unsaved map[time.Time]*Day
}

// New returns the part.
func New(db *kv.DB) *Store {
	return &Store{db: db, counted: kv.NewSignal(), unsaved: map[time.Time]*Day{}}
}

func (s *Store) note(date time.Time, change func(*Day)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unsaved[date] == nil {
		s.unsaved[date] = new(newDay(date))
		s.counted.Raise()
	}
	change(s.unsaved[date])
}

// Count adds to today's counts.
func (s *Store) Count(more Counts) { s.note(today(), func(d *Day) { d.Add(more) }) }

// TurnedAway counts a page that a host did not let us have.
func (s *Store) TurnedAway(host string, reason recipe.Reason) {
	s.note(today(), func(d *Day) { d.TurnedAway[host+" "+string(reason)]++ })
}

// FoundNothing counts a query that gave no recipe. Larder must have composed it: never give it a person's words.
func (s *Store) FoundNothing(query string) { s.note(today(), func(d *Day) { d.EmptyQueries[query]++ }) }

// Run saves the counts soon after they are made, and once more when ctx ends.
func (s *Store) Run(ctx context.Context) {
	for last := false; !last; {
		select {
		case <-s.counted:
			clock.Sleep(ctx, gathering)
		case <-ctx.Done():
		}
		// Asked before the save, which misses what is counted while it writes.
		last = ctx.Err() != nil
		brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		if err := s.save(brief); err != nil {
			s.db.Log().Warn("the overview's counts could not be saved", "error", err)
		}
		cancel()
	}
}

// save keeps what it could not write for the next time.
func (s *Store) save(ctx context.Context) (err error) {
	s.mu.Lock()
	taken := s.unsaved
	s.unsaved = map[time.Time]*Day{}
	s.mu.Unlock()
	for date, more := range taken {
		failure := s.db.Write(ctx, kv.Apart(lock), func(tx *kv.Tx) {
			total := newDay(date)
			stored, _ := days.Get(tx, keyOf(date))
			total.add(stored)
			total.add(*more)
			total.TurnedAway.trim()
			total.EmptyQueries.trim()
			days.Put(tx, keyOf(date), total)
		})
		if failure != nil {
			s.note(date, func(d *Day) { d.add(*more) })
			err = failure
		}
	}
	return err
}

// Recent returns each of the last Days, the oldest first, and their sum.
func (s *Store) Recent(ctx context.Context) (recent []Day, sum Day, err error) {
	// On a full disk the saved counts are still worth showing.
	_ = s.save(ctx)
	first := today().Add(-(Days - 1) * day)
	stored, err := kv.Read(ctx, s.db, func(tx *kv.Tx) []Day { return kv.Values(days.Between(tx, keyOf(first), kv.EndOfKeys, Days)) })
	sum = newDay(first)
	for i := range Days {
		one := Day{Date: first.Add(time.Duration(i) * day)}
		if len(stored) > 0 && stored[0].Date.Equal(one.Date) {
			one, stored = stored[0], stored[1:]
		}
		recent = append(recent, one)
		sum.add(one)
	}
	return recent, sum, err
}

// Prune deletes the days that Recent no longer gives.
func (s *Store) Prune(ctx context.Context) error {
	return days.Prune(ctx, s.db, func(d Day, now time.Time) bool { return now.Sub(d.Date) > Days*day })
}
