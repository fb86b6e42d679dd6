package feed_test

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

// hint is what a feed says of when to come back.
type hint struct {
	Headers map[string]string
	Channel string
}

// pollsIn counts the requests for a feed with a hint, when the operator's interval is a second.
func pollsIn(t *testing.T, period time.Duration, h hint) (polls int) {
	synctest.Test(t, func(t *testing.T) {
		web := testkit.NewPipeWeb(t)
		site := web.Site("a.example")
		feed := tagged("application/xml", "<rss><channel>"+h.Channel+"<item><link>"+site.Recipe("/hummus", "Hummus")+"</link></item></channel></rss>")
		address := site.Handle("/feed", func(w http.ResponseWriter, r *http.Request) {
			for name, value := range h.Headers {
				w.Header().Set(name, value)
			}
			feed(w, r)
		})
		apptest.Start(t, web, func(s *app.Settings) { s.Feeds, s.FeedInterval = []string{address}, time.Second })
		time.Sleep(period)
		for _, path := range site.Paths() {
			if path == "/feed" {
				polls++
			}
		}
	})
	return polls
}

func TestAFeedIsPolledNoSoonerThanItAsksUpToADay(t *testing.T) {
	for _, name := range []string{"feed-max-age", "feed-ttl"} {
		h, want := testkit.Reported[hint, struct{ Polls int }](t, name)
		if polls := pollsIn(t, 9*time.Second, h); polls != want.Polls {
			t.Errorf("%s: %d polls", name, polls)
		}
	}
	for _, c := range []struct {
		hint
		period time.Duration
		polls  int
	}{
		{hint{Channel: "<TTL> 180 </TTL>"}, 7 * time.Hour, 3},
		{hint{Channel: "<ttl>99999999999</ttl>"}, 25 * time.Hour, 2},
		{hint{Channel: "<sy:updatePeriod>\n daily </sy:updatePeriod><sy:updateFrequency>4</sy:updateFrequency>"}, 7 * time.Hour, 2},
		{hint{Headers: map[string]string{"Cache-Control": "public, s-maxage=60, Max-Age=7200", "Age": "3600"}}, 90 * time.Minute, 2},
		{hint{Headers: map[string]string{"Expires": "Sat, 01 Jan 2000 02:00:00 GMT"}}, time.Hour, 1},
		{hint{Headers: map[string]string{"Cache-Control": "no-cache, max-age=7200"}, Channel: "<ttl>soon</ttl>"}, 9 * time.Second, 2},
	} {
		if polls := pollsIn(t, c.period, c.hint); polls != c.polls {
			t.Errorf("%+v: %d polls", c, polls)
		}
	}
}
