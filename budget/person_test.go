package budget_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"larder/budget"
)

func TestOnePersonsSpentShareIsNoAnswerToThoseWhoJoined(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		share := budget.NewShare("searches", 0, func(context.Context, string, int) (time.Duration, error) { return time.Hour, nil })
		var shared budget.Shared[string]
		work := func(ctx context.Context) (string, error) {
			time.Sleep(time.Second)
			return "found", share.Spend(ctx)
		}
		go func() {
			if _, err := shared.Do(budget.WithPerson(t.Context(), budget.Person{ID: "greedy", Limited: true}), "soup", work); err == nil {
				t.Error("the share was overspent")
			}
		}()
		synctest.Wait()
		if _, err := shared.Do(t.Context(), "soup", work); err != nil {
			t.Errorf("the one who joined got %v", err)
		}
	})
}
