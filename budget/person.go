package budget

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"larder/internal/memo"
	"larder/internal/recipe"
)

// The default shares of one person in a day.
const (
	DefaultDailySearches = 100
	DefaultDailyFetches  = 300
)

// Person is whom a request is made for. The zero value is nobody in particular.
type Person struct {
	// ID is the app's own id for them. Hosts' turns go round between ids.
	ID string
	// Limited says that daily shares apply, as they do to a token's holder.
	Limited bool
}

type personKey struct{}

// WithPerson returns a context whose work is done for this person.
func WithPerson(ctx context.Context, person Person) context.Context {
	return context.WithValue(ctx, personKey{}, person)
}

// PersonOf returns whom the work of ctx is for. Shared work is for the person who started it.
func PersonOf(ctx context.Context) Person {
	person, _ := ctx.Value(personKey{}).(Person)
	return person
}

// Tally uses one of a name's limit for the day, where replicas share the count.
// When none is left it returns how long until there is.
type Tally func(ctx context.Context, name string, limit int) (wait time.Duration, err error)

// rememberedPeople bounds the memory of spent shares. Forgetting one costs only a look at the tally.
const rememberedPeople = 10_000

// Share is how much of one thing each limited person may cause in a day. A nil Share has no limit.
type Share struct {
	what       string
	limit      int
	tally      Tally
	spentUntil memo.Cache[string, time.Time]
}

// NewShare returns a share of limit a day. what is a plural, such as "searches".
func NewShare(what string, limit int, tally Tally) *Share {
	return &Share{what: what, limit: limit, tally: tally, spentUntil: memo.New[string, time.Time](rememberedPeople)}
}

// Check returns a refusal if the share of ctx's person is known to be spent. It reads nothing.
func (s *Share) Check(ctx context.Context) error {
	person := PersonOf(ctx)
	if s == nil || !person.Limited {
		return nil
	}
	until, _ := s.spentUntil.GetIfPresent(person.ID)
	if !time.Now().Before(until) {
		return nil
	}
	refusal := recipe.Refuse(recipe.RateLimited, "You have used today's share of %d %s. Recipes that are held already still answer.", s.limit, s.what)
	refusal.Personal = true
	return refusal.For(time.Until(until))
}

// Spend takes one from the share of ctx's person, or returns a rate_limited refusal.
func (s *Share) Spend(ctx context.Context) error {
	person := PersonOf(ctx)
	if err := s.Check(ctx); err != nil || s == nil || !person.Limited {
		return err
	}
	// The stored name need not say who it is.
	wait, err := s.tally(ctx, fmt.Sprintf("%s by %x", s.what, sha256.Sum256([]byte(person.ID))), s.limit)
	if err != nil || wait <= 0 {
		return err
	}
	s.spentUntil.Set(person.ID, time.Now().Add(max(wait, time.Second)))
	return s.Check(ctx)
}
