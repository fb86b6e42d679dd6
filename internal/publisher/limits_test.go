package publisher_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"larder/internal/publisher"
)

func TestOneAddressCannotFillTheQueue(t *testing.T) {
	var long []string
	for i := range publisher.MaxURLs {
		long = append(long, fmt.Sprint("/", i, strings.Repeat("x", 1900)))
	}
	for want, urls := range map[int][]string{publisher.MaxPending: {}, 6: long} {
		onFakeClock(t, func(t *testing.T, w world) {
			var last receipt
			for range want {
				last = w.ask("kitchen.example", urls...)
				time.Sleep(time.Hour / publisher.RequestsPerHour)
			}
			body, _ := json.Marshal(map[string]any{"email": "editor@kitchen.example"})
			if answer := w.Call(http.MethodPost, "/publishers/other.example/removals", string(body)); answer.Status != http.StatusTooManyRequests || !strings.Contains(answer.Body, "waiting for review") {
				t.Errorf("after %d requests: %+v", want, answer)
			}
			w.decide(last.ID, "reject", "")
			w.ask("other.example")
		})
	}
}

func TestThePublicPagesHaveARateLimit(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		pages, served := []string{"/publishers/kitchen.example", w.ask("kitchen.example").path()}, 0
		for i := range 130 {
			if answer := w.Call(http.MethodGet, pages[i%2], ""); answer.Status == http.StatusOK {
				served++
			} else if answer.Status != http.StatusTooManyRequests || answer.Header.Get("Retry-After") == "" {
				t.Fatalf("%+v", answer)
			}
		}
		if time.Sleep(time.Second); served != 120 || w.Call(http.MethodGet, pages[0], "").Status != http.StatusOK {
			t.Errorf("%d pages were served at once, or none a second later", served)
		}
	})
}
