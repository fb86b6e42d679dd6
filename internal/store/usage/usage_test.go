package usage_test

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"

	"larder/internal/recipe"
	st "larder/internal/store/storetest"
	"larder/internal/store/usage"
)

func TestUsageOnBothEngines(t *testing.T) {
	st.Contract{
		"counts add up across a restart":     countsAddUp,
		"the rarest names of a day give way": rarestNamesGiveWay,
	}.Run(t)
}

func countsAddUp(t *testing.T, p st.Place) {
	var sum usage.Day
	for range 2 {
		s := p.Open(t)
		s.Usage.Count(usage.Counts{Searches: 1, Pages: 3})
		s.Usage.TurnedAway("a.test", recipe.Challenged)
		days, total, err := s.Usage.Recent(t.Context())
		if err != nil || len(days) != usage.Days {
			t.Fatalf("%d days: %v", len(days), err)
		}
		sum = total
		st.Check(t, s.DB.Close())
	}
	if sum.Counts != (usage.Counts{Searches: 2, Pages: 6}) || sum.TurnedAway["a.test "+string(recipe.Challenged)] != 2 {
		t.Errorf("the sum is %+v", sum)
	}
}

func rarestNamesGiveWay(t *testing.T, p st.Place) {
	s := p.Open(t)
	const rare = 200
	for i := range rare {
		s.Usage.FoundNothing(fmt.Sprint("dish ", i))
	}
	s.Usage.FoundNothing("soup")
	s.Usage.FoundNothing("soup")
	_, sum, err := s.Usage.Recent(t.Context())
	if err != nil || len(sum.EmptyQueries) >= rare || sum.EmptyQueries["soup"] != 2 {
		t.Errorf("%d names are kept, and soup counts %d: %v", len(sum.EmptyQueries), sum.EmptyQueries["soup"], err)
	}
}

func TestAShutdownSavesWhatWasCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := st.Place{Dir: t.TempDir()}
		s := p.Open(t)
		ctx, stop := context.WithCancel(t.Context())
		s.Usage.Count(usage.Counts{PaidCalls: 1})
		stop()
		s.Usage.Run(ctx)
		st.Check(t, s.DB.Close())
		if _, sum, err := p.Open(t).Usage.Recent(t.Context()); err != nil || sum.PaidCalls != 1 {
			t.Errorf("after a restart: %+v, %v", sum.Counts, err)
		}
	})
}
