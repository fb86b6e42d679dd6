package app_test

import (
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

func TestKeysThatAreNotGivenAreGeneratedOnceAndKeptPrivate(t *testing.T) {
	l := apptest.Start(t, testkit.NewWeb(t), func(s *app.Settings) { s.APIKey, s.AdminKey = nil, nil })
	l.Restart()
	for name, path := range map[string]string{"api-key": "/v1/foods", "admin-key": "/metrics"} {
		file := filepath.Join(l.Config.Data, name)
		key, _ := os.ReadFile(file)
		info, err := os.Stat(file)
		if err != nil || info.Mode().Perm() != 0o600 {
			t.Fatalf("%s: %v, %v", name, info, err)
		}
		if got := l.Call(http.MethodGet, path, "", "Authorization", "Bearer "+strings.TrimSpace(string(key))); got.Status != http.StatusOK {
			t.Errorf("%s with %s: %d", path, name, got.Status)
		}
	}
}

func TestWrongSettingsAreNamed(t *testing.T) {
	for want, change := range map[string]func(*app.Settings){
		"--robots-max-age": func(s *app.Settings) { s.RobotsMaxAge = 25 * time.Hour },
		"--budget":         func(s *app.Settings) { s.Budget = 0 },
		"--public-url":     func(s *app.Settings) { s.PublicURL = "larder.example" },
		"--searxng-url":    func(s *app.Settings) { s.SearxngURL = "ftp://search.test" },
		"bot name":         func(s *app.Settings) { s.BotName = "R2D2" },
	} {
		settings, _ := app.DefaultSettings()
		settings.Data = t.TempDir()
		change(&settings)
		if _, err := app.Start(t.Context(), settings, app.Surroundings{Log: slog.New(slog.DiscardHandler)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error about %s, got %v", want, err)
		}
	}
}

func TestBraveIsAskedWhenSearXNGFailsUpToTheDailyCap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		web := testkit.NewPipeWeb(t)
		brave := web.Site("api.search.brave.com")
		brave.Handle("*", testkit.Text("application/json", `{"web":{"results":[{"url":"`+web.Site("a.example").Recipe("/", "Hummus")+`"}]}}`))
		l := apptest.Start(t, web, func(s *app.Settings) { s.BraveKey, s.DailyPaidSearches = "key", 1 })
		l.Search.Handle("/search", testkit.Status(500))
		if answer := l.Suggest(`{"dishes":["hummus"]}`); len(answer.Suggestions) != 1 {
			t.Errorf("%+v", answer)
		}
		l.Restart()
		if answer := l.Suggest(`{"dishes":["pancakes"]}`); answer.Unfilled[0].Reason != "search_failed" || len(brave.Paths()) != 1 {
			t.Errorf("past the cap: %+v", answer)
		}
		time.Sleep(24 * time.Hour)
		if l.Suggest(`{"dishes":["pancakes"]}`); len(brave.Paths()) != 2 {
			t.Errorf("the next day Brave had seen %q", brave.Paths())
		}
	})
}
