package app_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/kv"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
	"larder/internal/web/botauth"
)

// keysInUse returns the key that signs a request now, and those in the directory.
func keysInUse(t *testing.T, l *apptest.Larder) (signer string, published []string) {
	t.Helper()
	site := l.Web.Site("a.example")
	l.Call(http.MethodPost, "/v1/imports", `{"user":"u","url":"`+site.Recipe("/soup", "Soup")+`"}`)
	log := site.Requests()
	if found := regexp.MustCompile(`keyid="(.*?)"`).FindStringSubmatch(log[len(log)-1].Header.Get("Signature-Input")); found != nil {
		signer = found[1]
	}
	for _, key := range apptest.JSON[struct{ Keys []struct{ Kid string } }](t, l.Call(http.MethodGet, botauth.DirectoryPath, ""), http.StatusOK).Keys {
		published = append(published, key.Kid)
	}
	return signer, published
}

func TestRotationPublishesBothKeysForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t))
		want := func(when string, keys ...string) {
			t.Helper()
			if signer, published := keysInUse(t, l); signer != keys[0] || !slices.Equal(published, keys) {
				t.Errorf("%s: %s signs and %q are published, want %q", when, signer, published, keys)
			}
		}
		rotate := func(query string) string {
			return apptest.JSON[map[string]string](t, l.Call(http.MethodPost, "/admin/v1/signing-key/rotate"+query, ""), http.StatusOK)["key_id"]
		}
		first, _ := keysInUse(t, l)
		l.Restart()
		want("after a restart", first)
		second := rotate("")
		want("after a rotation", first, second)
		time.Sleep(botauth.DirectoryMaxAge)
		want("a day later", second, first)
		time.Sleep(botauth.Overlap)
		want("three days later", second)
		third := rotate("?immediately=true")
		want("after a leak", third)

		given := botauth.GenerateKey()
		l.Config.SigningKey = filepath.Join(t.TempDir(), "key.pem")
		if err := os.WriteFile(l.Config.SigningKey, given.PEM(), 0o600); err != nil {
			t.Fatal(err)
		}
		l.Restart()
		want("with --signing-key", given.String(), third)
		if response := l.Call(http.MethodPost, "/admin/v1/signing-key/rotate", ""); response.Status != http.StatusConflict {
			t.Errorf("rotating a given key: %+v", response)
		}
	})
}

func TestAPublicURLThatIsNotHTTPSIsWarnedOf(t *testing.T) {
	l := apptest.Start(t, testkit.NewWeb(t))
	for address, want := range map[string]bool{"http://larder.test": true, "https://larder.test": false} {
		var log bytes.Buffer
		l.Config.PublicURL, l.Log = address, slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelWarn}))
		l.Restart()
		if l.Stop(); strings.Contains(log.String(), "not https") != want {
			t.Errorf("with %s the log is:\n%s", address, &log)
		}
	}
}

func TestWithoutAPublicURLRequestsGoUnsignedAndTheLogSaysSoOnce(t *testing.T) {
	l := apptest.Start(t, testkit.NewWeb(t))
	var log bytes.Buffer
	l.Config.PublicURL, l.Log = "", slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	l.Restart()
	signer, _ := keysInUse(t, l)
	if l.Stop(); signer != "" || strings.Count(log.String(), "unsigned") != 1 {
		t.Errorf("signed by %q, with the log:\n%s", signer, &log)
	}
}

func TestARestoreBringsBackNoSigningKeyThatWasReplaced(t *testing.T) {
	for _, restored := range []string{"a backup", "an older file"} {
		synctest.Test(t, func(t *testing.T) {
			l := apptest.Start(t, testkit.NewPipeWeb(t))
			leaked, _ := keysInUse(t, l)
			path := filepath.Join(l.Config.Data, kv.FileName)
			older := st.Must(os.ReadFile(path))
			if restored == "a backup" {
				older = []byte(l.Call(http.MethodGet, "/admin/v1/backup", "").Body)
			}
			l.Call(http.MethodPost, "/admin/v1/signing-key/rotate?immediately=true", "")
			l.Stop()
			st.Check(t, os.WriteFile(path, older, 0o600))
			l.Restart()
			if directory := l.Call(http.MethodGet, botauth.DirectoryPath, ""); directory.Status != http.StatusServiceUnavailable {
				t.Errorf("%s publishes keys before it is confirmed: %s", restored, directory.Body)
			}
			l.Call(http.MethodPost, "/admin/v1/restore", "")
			if signer, published := keysInUse(t, l); signer == leaked || !slices.Equal(published, []string{signer}) {
				t.Errorf("after %s, %s signs and %q are published; %s had leaked", restored, signer, published, leaked)
			}
		})
	}
}
