package app_test

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

func TestAStalledDatabaseGives503WithinTheBudget(t *testing.T) {
	t.Parallel()
	relay := testkit.NewRelay(t, testkit.Postgres(t))
	l := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.Postgres = relay.URL })
	page := l.Web.Site("kitchen.example").Recipe("/hummus", "Hummus")
	relay.Freeze()
	began := time.Now()
	var calls sync.WaitGroup
	for _, call := range [][3]string{
		{http.MethodPost, "/publishers/kitchen.example/removals", `{"email":"editor@kitchen.example"}`},
		{http.MethodPost, "/v1/imports", `{"user":"cook","url":"` + page + `"}`},
		{http.MethodPost, "/v1/suggestions", `{"dishes":["hummus"]}`},
		{http.MethodGet, "/v1/search?q=hummus"},
		{http.MethodPut, "/admin/v1/opt-outs/other.example"},
	} {
		calls.Go(func() {
			if answer := l.Call(call[0], call[1], call[2]); answer.Status != http.StatusServiceUnavailable || time.Since(began) > l.Settings.Budget {
				t.Errorf("%s, after %v: %+v", call[1], time.Since(began), answer)
			}
		})
	}
	calls.Wait()
	began = time.Now()
	if l.Stop(); time.Since(began) > 5*time.Second {
		t.Errorf("stopping took %v", time.Since(began))
	}
}
