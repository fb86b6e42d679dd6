package search

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// bravePlan enforces limits as Brave documents them. It is a transport, not a
// server, so that it runs on the fake clock.
type bravePlan struct {
	perSecond, perMonth int
	rateBody            string

	mu       sync.Mutex
	answered []time.Time
	refused  int
}

func (p *bravePlan) RoundTrip(*http.Request) (*http.Response, error) {
	defer time.Sleep(300 * time.Millisecond)
	p.mu.Lock()
	defer p.mu.Unlock()
	status, body := http.StatusOK, `{"web": {"results": [{"url": "https://a.example/"}]}}`
	if n := len(p.answered); n >= p.perSecond && time.Since(p.answered[n-p.perSecond]) < time.Second {
		status, body = http.StatusTooManyRequests, p.rateBody
		p.refused++
	} else {
		p.answered = append(p.answered, time.Now())
	}
	w := httptest.NewRecorder()
	w.Header().Set("X-RateLimit-Limit", fmt.Sprintf("%d, %d", p.perSecond, p.perMonth))
	w.Header().Set("X-RateLimit-Remaining", fmt.Sprintf("0, %d", max(p.perMonth-len(p.answered), 0)))
	w.Header().Set("X-RateLimit-Reset", "1, 86400")
	w.WriteHeader(status)
	fmt.Fprint(w, body)
	return w.Result(), nil
}

func uncapped(context.Context) (bool, error) { return true, nil }

func (p *bravePlan) provider(take func(context.Context) (bool, error)) Provider {
	return NewBrave(secretKey, &http.Client{Transport: p}, take)
}

func searchSixDishes(t *testing.T, provider Provider, within time.Duration) (found int32, took time.Duration) {
	ctx, cancel := context.WithTimeout(t.Context(), within)
	defer cancel()
	start := time.Now()
	var count atomic.Int32
	var dishes sync.WaitGroup
	for range 6 {
		dishes.Go(func() {
			if _, err := provider.Search(ctx, lentils); err == nil {
				count.Add(1)
			} else if expectFailure(t, err, "rate limit").RetryAfter <= 0 {
				t.Error("no time to retry is given")
			}
		})
	}
	dishes.Wait()
	return count.Load(), time.Since(start)
}

func TestBraveLearnsItsPace(t *testing.T) {
	for _, body := range []string{recorded(t, "brave-error-rate"), "too fast"} {
		synctest.Test(t, func(t *testing.T) {
			plan := &bravePlan{perSecond: 1, perMonth: 2000, rateBody: body}
			var paid atomic.Int32
			provider := plan.provider(func(context.Context) (bool, error) { return paid.Add(1) > 0, nil })
			for round := range 2 {
				// Only the very first burst can be turned away.
				if found, _ := searchSixDishes(t, provider, 8*time.Second); found != 6 || plan.refused != 5 {
					t.Errorf("round %d: found %d, %d calls refused so far", round, found, plan.refused)
				}
				time.Sleep(time.Minute)
			}
			if found, took := searchSixDishes(t, provider, 3*time.Second); found != 2 || took > 2*time.Second {
				t.Errorf("short of time: found %d in %v", found, took)
			}
			if int(paid.Load()) != len(plan.answered) {
				t.Errorf("paid for %d searches, made %d", paid.Load(), len(plan.answered))
			}
		})
	}
}

func TestFastBravePlanWithoutQuotaNeverWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		provider := (&bravePlan{perSecond: 50}).provider(uncapped)
		for range 3 {
			if found, took := searchSixDishes(t, provider, 8*time.Second); found != 6 || took != 300*time.Millisecond {
				t.Errorf("found %d in %v", found, took)
			}
		}
	})
}

func TestBraveRestsUntilTheQuotaReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plan := &bravePlan{perSecond: 50, perMonth: 1}
		provider := plan.provider(uncapped)
		if _, err := provider.Search(t.Context(), lentils); err != nil {
			t.Fatal(err)
		}
		_, err := provider.Search(t.Context(), lentils)
		wait := expectFailure(t, err, "quota").RetryAfter
		if wait != 24*time.Hour || len(plan.answered) != 1 {
			t.Errorf("retry after %v, %d calls", wait, len(plan.answered))
		}
		time.Sleep(wait)
		if _, err := provider.Search(t.Context(), lentils); err != nil {
			t.Error(err)
		}
	})
}

func TestBraveIsNotCalledAgainAfterAQuotaError(t *testing.T) {
	body := recorded(t, "brave-error-quota")
	var calls atomic.Int32
	provider := providerAt(t, "brave", serve(t, func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		http.Error(w, body, http.StatusTooManyRequests)
	}).URL)
	for range 3 {
		_, err := provider.Search(t.Context(), lentils)
		if wait := expectFailure(t, err, "quota").RetryAfter; wait <= 0 || calls.Load() != 1 {
			t.Errorf("retry after %v, %d calls", wait, calls.Load())
		}
	}
}

func TestDailyCap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // the fake clock starts at midnight UTC
		time.Sleep(20 * time.Hour)
		plan := &bravePlan{perSecond: 1}
		_, err := plan.provider(func(context.Context) (bool, error) { return false, nil }).Search(t.Context(), lentils)
		if wait := expectFailure(t, err, "cap on paid searches").RetryAfter; wait != 4*time.Hour {
			t.Errorf("retry after %v", wait)
		}
		storeDown := errors.New("store down")
		_, err = plan.provider(func(context.Context) (bool, error) { return true, storeDown }).Search(t.Context(), lentils)
		if !errors.Is(err, storeDown) {
			t.Errorf("got %v", err)
		}
		if len(plan.answered) > 0 {
			t.Error("an unpaid search was made")
		}
	})
}
