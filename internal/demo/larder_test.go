package demo

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

// start runs Larder on the samples, and returns a way to call it that decodes the answer.
func (v visitor) start() func(method, target, body string, answer any) {
	settings, err := app.DefaultSettings()
	if err != nil {
		v.t.Fatal(err)
	}
	settings.Data, settings.APIKey, settings.Budget = v.t.TempDir(), []string{"key"}, time.Minute
	larder, err := v.StartLarder(v.t.Context(), settings, slog.New(slog.DiscardHandler))
	if err != nil {
		v.t.Fatal(err)
	}
	v.t.Cleanup(func() { larder.Close() })
	return func(method, target, body string, answer any) {
		request := httptest.NewRequest(method, target, strings.NewReader(body))
		request.Header.Set("Authorization", "Bearer key")
		response := httptest.NewRecorder()
		larder.Handler.ServeHTTP(response, request)
		if err := json.Unmarshal(response.Body.Bytes(), answer); err != nil || response.Code != http.StatusOK {
			v.t.Errorf("%s %s: %s", target, body, response.Body)
		}
	}
}

// A name that the provider covers but Larder refuses would leave a gap in the demo's lists.
func TestLarderFillsEveryDishThatASampleClaims(t *testing.T) {
	v := visit(t)
	call := v.start()
	for _, r := range testkit.Sample(v.samples) {
		for _, name := range r.Names {
			var answer suggest.Answer
			call(http.MethodPost, "/v1/suggestions", `{"dishes":["`+name+`"]}`, &answer)
			if len(answer.Suggestions) != 1 {
				t.Errorf("%s as %q: %+v", r.Title, name, answer.Unfilled)
			}
		}
	}
}

type shownCard struct {
	Recipe  struct{ Title string }
	Have    []struct{ Name string }
	Missing []struct{ Need string }
	Near    []string
}

func TestTheSamplesShowAWeekOfDinnersAndEveryKindOfSearch(t *testing.T) {
	const pantry = `["salmon","chicken thighs","tofu","ground beef","broccoli","spinach","red peppers","onion","garlic",
		"potatoes","rice","pasta","canned tomatoes","soy sauce","lemon","butter","cheddar"]`
	call := visit(t).start()
	titles, seen := map[string]bool{}, map[string]bool{}
	for _, day := range strings.Fields("mon tue wed thu fri sat sun") {
		var answer struct {
			Suggestions []shownCard
			WorthBuying []struct{ Food struct{ Name string } } `json:"worth_buying"`
		}
		call(http.MethodPost, "/v1/suggestions", `{"seed":"`+day+`","pantry":`+pantry+`}`, &answer)
		if len(answer.Suggestions) != 6 {
			t.Errorf("%s has %d dinners", day, len(answer.Suggestions))
		}
		for _, card := range answer.Suggestions {
			titles[card.Recipe.Title] = true
			for _, food := range card.Have {
				seen[food.Name] = true
			}
			for _, food := range card.Missing {
				seen[food.Need] = true
			}
		}
		for _, purchase := range answer.WorthBuying {
			seen["buy "+purchase.Food.Name] = true
		}
	}
	for _, want := range []string{"salmon", "chicken thigh", "tofu", "ground beef", "swap", "skip", "buy coconut milk"} {
		if !seen[want] {
			t.Errorf("the week shows no %q", want)
		}
	}
	if t.Logf("%d different dinners", len(titles)); len(titles) < 9 {
		t.Errorf("the week has only %v", titles)
	}

	for _, q := range []string{"air fryer salmon", "slow cooker chicken", "pressure cooker beef", "microwave cod", "grilled steak", "high protein chicken", "low carb steak"} {
		var answer struct{ Results []shownCard }
		call(http.MethodGet, "/v1/search?q="+url.QueryEscape(q), "", &answer)
		if len(answer.Results) == 0 || answer.Results[0].Near != nil {
			t.Errorf("%q finds %+v", q, answer.Results)
		}
	}
}
