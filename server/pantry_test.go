package server_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"larder/internal/app/apptest"
	"larder/internal/kitchen/pantry"
)

func TestAPantryShowsHowEachEntryWasRead(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		type answer struct {
			Entries []struct {
				Entry      string
				Foods      []pantry.Item
				DidYouMean []string `json:"did_you_mean"`
			}
		}
		for body, want := range map[string]string{
			`{"entries":["2 large Eggs","milk and butter"," ","qqqqxz"]}`: "[{2 large Eggs [{egg egg}] []} {milk and butter [{milk milk} {butter butter}] []} {  [] []} {qqqqxz [] []}]",
			`{"entries":["broccli"]}`:                                     "[{broccli [] [broccoli",
			`{"entries":["Zwiebeln"],"language":"de"}`:                    "[{Zwiebeln [{onion Zwiebel}] []}]",
			`{"entries":[]}`: "[]",
		} {
			got := apptest.JSON[answer](t, l.Call(http.MethodPost, "/v1/pantry", body), http.StatusOK)
			if !strings.HasPrefix(fmt.Sprint(got.Entries), want) {
				t.Errorf("%s gives %v, want %s", body, got.Entries, want)
			}
		}
		for body, want := range map[string]string{
			`{}`: "entries", `{"entries":["egg"],"language":"tlh"}`: "de",
			`{"entries":["` + strings.Repeat("a", 201) + `"]}`:         "200",
			`{"entries":[` + strings.Repeat(`"egg",`, 500) + `"egg"]}`: "500",
		} {
			problem := apptest.JSON[apptest.Problem](t, l.Call(http.MethodPost, "/v1/pantry", body), http.StatusUnprocessableEntity)
			if !strings.Contains(problem.Detail, want) {
				t.Errorf("%.60s gives %q, want %q in it", body, problem.Detail, want)
			}
		}
	})
}
