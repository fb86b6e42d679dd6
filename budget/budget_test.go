package budget_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"larder/budget"
)

func TestARequestCannotBeOverspent(t *testing.T) {
	request := budget.New(budget.DefaultTime, 0)
	var dishes, candidates, rechecks atomic.Int32
	var greedy sync.WaitGroup
	for range 20 {
		greedy.Go(func() {
			dish, ok := request.Dish()
			if !ok {
				return
			}
			dishes.Add(1)
			for range 10 {
				dish.Search()
				if sent, ok := dish.Candidate(); ok {
					candidates.Add(1)
					sent()
					sent()
				}
			}
		})
	}
	greedy.Wait()
	if _, ok := request.Page(); ok {
		rechecks.Add(1)
	}
	spent := request.Spent()
	if dishes.Load() != 6 || candidates.Load() != 18 || rechecks.Load() != 0 || spent.Searches != 6 || spent.Pages != 18 {
		t.Errorf("%d dishes, %d candidates, %d rechecks, %+v", dishes.Load(), candidates.Load(), rechecks.Load(), spent)
	}
}

func TestARequestCanOnlyShortenItsTimeAndKeepsSomeToAnswerIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for asked, want := range map[time.Duration]time.Duration{
			0: 7900 * time.Millisecond, time.Hour: 7900 * time.Millisecond,
			time.Second: 900 * time.Millisecond, 100 * time.Millisecond: 80 * time.Millisecond,
		} {
			ctx, cancel := budget.New(budget.DefaultTime, asked).Context(t.Context())
			if got := budget.TimeLeft(ctx); got != want {
				t.Errorf("asking for %v gives %v, want %v", asked, got, want)
			}
			cancel()
		}
	})
}

func TestSharedWorkOutlivesItsFirstCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shared budget.Shared[time.Duration]
		var runs atomic.Int32
		work := func(ctx context.Context) (time.Duration, error) {
			runs.Add(1)
			time.Sleep(3 * time.Second)
			return budget.TimeLeft(ctx), ctx.Err()
		}
		hasty, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		go func() {
			if _, err := shared.Do(hasty, "soup", work); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("the hasty caller got %v", err)
			}
		}()
		synctest.Wait()
		patient, cancel := context.WithTimeout(t.Context(), 8*time.Second)
		defer cancel()
		if left, err := shared.Do(patient, "soup", work); err != nil || left != 5*time.Second || runs.Load() != 1 {
			t.Errorf("%d runs gave %v left, %v", runs.Load(), left, err)
		}
	})
}

func TestSharedWorkEndsWithItsLastWaiter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shared budget.Shared[int]
		ended := make(chan time.Time)
		began := time.Now()
		for _, patience := range []time.Duration{time.Second, 2 * time.Second} {
			go func() {
				ctx, cancel := context.WithTimeout(t.Context(), patience)
				defer cancel()
				_, _ = shared.Do(ctx, "soup", func(ctx context.Context) (int, error) {
					<-ctx.Done()
					ended <- time.Now()
					return 0, ctx.Err()
				})
			}()
		}
		if lived := (<-ended).Sub(began); lived != 2*time.Second {
			t.Errorf("the work lived for %v", lived)
		}
	})
}

func TestAPanicInSharedWorkIsAnError(t *testing.T) {
	var shared budget.Shared[int]
	if _, err := shared.Do(t.Context(), "soup", func(context.Context) (int, error) { panic("bad page") }); err == nil {
		t.Error("no error")
	}
}
