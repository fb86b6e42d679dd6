package server_test

import (
	"net/http"
	"testing"

	"larder/internal/app"
	"larder/internal/app/apptest"
)

// tokenBy returns a token for the user ana.
func tokenBy(t *testing.T, l *apptest.Larder, apiKey string) string {
	t.Helper()
	return apptest.JSON[struct{ Token string }](t, l.Call(http.MethodPost, "/v1/tokens", `{"user":"ana"}`, "Authorization", "Bearer "+apiKey), http.StatusOK).Token
}

func TestATokenEndsWithTheKeyThatMadeIt(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		retired, kept := tokenBy(t, l, "old"), tokenBy(t, l, "new")
		status := func(token string) int {
			return l.Call(http.MethodDelete, "/v1/imports", "", "Authorization", "Bearer "+token).Status
		}
		if status(retired) != http.StatusNoContent {
			t.Error("a token is refused while its key is in use")
		}
		l.Config.APIKey = []string{"newer", "new"}
		l.Restart()
		if gone, stays := status(retired), status(kept); gone != http.StatusUnauthorized || stays != http.StatusNoContent {
			t.Errorf("the retired key's token gives %d, and the other %d", gone, stays)
		}
	}, func(s *app.Settings) { s.APIKey = []string{"old", "new"} })
}
