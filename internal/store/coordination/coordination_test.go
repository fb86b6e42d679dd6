package coordination_test

import (
	"strconv"
	"sync"
	"testing"
	"time"

	"larder/internal/store/coordination"
	st "larder/internal/store/storetest"
)

func TestCoordinationOnBothEngines(t *testing.T) {
	st.Contract{
		"quotas and turns are atomic": quotasAndTurnsAreAtomic,
		"a claim has one holder":      claimHasOneHolder,
	}.Run(t)
}

func quotasAndTurnsAreAtomic(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	increment := func(state []byte, _ time.Time) ([]byte, error) {
		count, _ := strconv.Atoi(string(state))
		return []byte(strconv.Itoa(count + 1)), nil
	}
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			_ = s.Coordination.RecordVisit(ctx, coordination.Visit{URL: "https://a.test/", Agent: "bot", Quota: coordination.Quota{Name: "a", Limit: 7, Period: time.Hour}})
			_ = s.Coordination.UpdateTurn(ctx, "a.test", increment)
		})
	}
	callers.Wait()
	if days := st.Must(s.Coordination.VisitsTo(ctx, "a.test")); len(days) == 0 || len(days) == 1 && days[0].ByAgent["bot"] != 7 {
		t.Errorf("visits: %+v", days)
	}
	st.Check(t, s.Coordination.UpdateTurn(ctx, "a.test", func(state []byte, _ time.Time) ([]byte, error) {
		if string(state) != "20" {
			t.Errorf("20 increments gave %s", state)
		}
		return nil, nil
	}))
}

func claimHasOneHolder(t *testing.T, p st.Place) {
	s, ctx := p.Open(t), t.Context()
	release := st.Claimed(s.DB.Claim(ctx, "page"))
	if _, _, ok, err := s.DB.TryClaim(ctx, "page"); ok || err != nil {
		t.Errorf("a second claim: %v, %v", ok, err)
	}
	st.Claimed(s.DB.Claim(ctx, "other page"))()
	release()
	st.Claimed(s.DB.Claim(ctx, "page"))()
}
