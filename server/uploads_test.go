package server_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

// pausing is a body that stops for a while half-way.
func pausing(body string, pause time.Duration) io.Reader {
	reader, writer := io.Pipe()
	go func() {
		_, _ = io.WriteString(writer, body[:len(body)/2])
		time.Sleep(pause)
		_, _ = io.WriteString(writer, body[len(body)/2:])
		_ = writer.Close()
	}()
	return reader
}

func postSlowly(t *testing.T, l *apptest.Larder, path, body string, pause time.Duration) (status int) {
	request, _ := http.NewRequest(http.MethodPost, "http://larder.test"+path, pausing(body, pause))
	request.Header.Set("Authorization", "Bearer "+apptest.APIKey)
	response, err := l.Web.Client(t).Do(request)
	if err != nil {
		t.Error(err)
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestABodyMayTakeMostOfAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if status := postSlowly(t, apptest.Start(t, testkit.NewPipeWeb(t)), "/v1/suggestions", `{"dishes":["hummus"]}`, 50*time.Second); status != http.StatusOK {
			t.Errorf("status %d", status)
		}
	})
}

func TestLargeImportsWaitForRoomAndSmallOnesDoNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t))
		importOf := func(padding int) string {
			body, _ := json.Marshal(map[string]string{"user": "ann", "url": "https://a.example/soup", "html": testkit.RecipePage("Soup") + strings.Repeat(" ", padding)})
			return string(body)
		}
		began := time.Now()
		var senders sync.WaitGroup
		// A body of unknown length is given the room of the largest, so three fill it.
		for range 3 {
			senders.Go(func() {
				if status := postSlowly(t, l, "/v1/imports", importOf(1<<20), 10*time.Second); status != http.StatusCreated {
					t.Errorf("status %d", status)
				}
			})
		}
		synctest.Wait()
		if status := postSlowly(t, l, "/v1/imports", importOf(0), 0); status != http.StatusCreated || time.Since(began) != 0 {
			t.Errorf("a small import got %d after %v", status, time.Since(began))
		}
		if got := l.Call(http.MethodPost, "/v1/imports", importOf(1<<19)); got.Status != http.StatusCreated || time.Since(began) != 10*time.Second {
			t.Errorf("a fourth large import got %d after %v", got.Status, time.Since(began))
		}
		senders.Wait()
	})
}
