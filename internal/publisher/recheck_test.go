package publisher_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/publisher"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestARecheckWithdrawsAtOnceAndTheTextIsErasedWithinADay(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		kept := w.Keep("pancakes", w.kitchen.Recipe("/pancakes", "Pancakes"))
		w.kitchen.Robots("User-agent: LarderBot\nCrawl-delay: 3600\nDisallow: /hummus")
		done := apptest.JSON[publisher.Rechecked](t, w.recheck("www.kitchen.example"), http.StatusOK)
		if done.Withdrawn != 1 || done.Copies != 1 || len(done.Robots) != 1 || !done.Robots[0].Read {
			t.Errorf("the recheck gives %+v", done)
		}
		w.expectCopy(w.id, http.StatusGone, recipe.RobotsDisallowed)
		w.expectCopy(kept, http.StatusOK, "")
		if time.Sleep(23 * time.Hour); w.onDisk(hummusLine) || w.onDisk(hummusStep) {
			t.Error("the withdrawn copy is still in the data folder")
		}
	})
}

func TestASiteIsRecheckedOnceAMinuteUnderAnyOfItsNames(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		blog := w.Web.Site("blog.kitchen.example")
		w.Keep("pancakes", blog.Recipe("/p", "Pancakes"))
		w.html(w.postForm("/publishers/blog.kitchen.example/recheck", nil), http.StatusOK).says("#rechecked", "withdrew 0 copies", "was read just now")
		time.Sleep(30 * time.Second)
		w.Restart()
		for _, name := range []string{"blog.kitchen.example", "BLOG.kitchen.example.", "kitchen.example"} {
			if p := apptest.JSON[apptest.Problem](t, w.recheck(name), http.StatusTooManyRequests); p.RetryAfter != 30 {
				t.Errorf("%s: %+v", name, p)
			}
		}
		w.html(w.postForm("/publishers/kitchen.example/recheck", nil), http.StatusTooManyRequests).says("[role=alert]", "Try again in 30 s")
		w.html(w.postForm("/publishers/blog.kitchen.example/recheck", nil), http.StatusTooManyRequests).says("#rechecked", "withdrew 0 copies", "try again in 30 s")
		time.Sleep(30 * time.Second)
		if w.recheck("kitchen.example"); len(blog.Requests()) != 4 || len(w.kitchen.Requests()) != 3 {
			t.Errorf("the sites saw %q and %q", blog.Paths(), w.kitchen.Paths())
		}
	})
}

func TestARecheckThatFailsSaysWhyAndWithdrawsNothing(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, w world) {
		for cause, handler := range map[string]http.HandlerFunc{
			"status 503":        testkit.Status(http.StatusServiceUnavailable),
			"within 30 seconds": testkit.Slow(time.Hour, http.NotFound),
		} {
			w.kitchen.Handle("/robots.txt", handler)
			w.html(w.postForm("/publishers/kitchen.example/recheck", nil), http.StatusOK).says("#rechecked", "could not be read", cause)
			w.expectCopy(w.id, http.StatusOK, "")
			time.Sleep(time.Minute)
		}
	})
}

func TestRechecksWorkThroughADomainOfManyHosts(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		for i := range 24 {
			site := w.Web.Site(fmt.Sprintf("cook%d.kitchen.example", i))
			w.Keep(fmt.Sprint("special soup ", i), site.Recipe("/soup", fmt.Sprint("Special soup ", i)))
		}
		read := map[string]bool{}
		for range 2 {
			time.Sleep(time.Minute)
			done := apptest.JSON[publisher.Rechecked](t, w.recheck("kitchen.example"), http.StatusOK)
			for _, reread := range done.Robots {
				read[reread.URL] = true
			}
			if len(done.Robots) != 20 || done.Unchecked != 5 {
				t.Errorf("%d were read and %d left", len(done.Robots), done.Unchecked)
			}
		}
		if len(read) != 25 {
			t.Errorf("two rechecks reached %d of 25 hosts", len(read))
		}
	})
}

func TestARecheckDuringRetryAfterSaysWhenToComeBack(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, w world) {
		w.fetch(w.Agents.Bot, w.kitchen.Handle("/busy", testkit.Status(http.StatusTooManyRequests, "Retry-After", "3600")))
		w.html(w.postForm("/publishers/kitchen.example/recheck", nil), http.StatusOK).says("#rechecked", "Retry-After", "01:01 UTC on 1 Jan")
	})
}
