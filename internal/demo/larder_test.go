package demo

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/suggest"
)

// A name that the provider covers but Larder refuses would leave a gap in the demo's lists.
func TestLarderFillsEveryDishThatASampleClaims(t *testing.T) {
	v := visit(t)
	settings, err := app.DefaultSettings()
	if err != nil {
		t.Fatal(err)
	}
	settings.Data, settings.APIKey, settings.Budget = t.TempDir(), []string{"key"}, time.Minute
	larder, err := v.StartLarder(t.Context(), settings, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer larder.Close()
	for _, r := range v.samples {
		for _, name := range r.Names {
			request := httptest.NewRequest(http.MethodPost, "/v1/suggestions", strings.NewReader(`{"dishes":["`+name+`"]}`))
			request.Header.Set("Authorization", "Bearer key")
			response := httptest.NewRecorder()
			larder.Handler.ServeHTTP(response, request)
			var answer suggest.Answer
			if err := json.Unmarshal(response.Body.Bytes(), &answer); err != nil || len(answer.Suggestions) != 1 {
				t.Errorf("%s as %q: %s", r.Title, name, response.Body)
			}
		}
	}
}
