package publisher_test

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/publisher"
	"larder/internal/testkit"
)

func TestAnAnswerThatIsNoRobotsTxtIsNeverCalledRead(t *testing.T) {
	for said, answer := range map[string]http.HandlerFunc{"status 403": testkit.Status(403), "a web page": testkit.HTML("<html><p>Welcome</p></html>")} {
		onFakeClock(t, func(t *testing.T, w world) {
			time.Sleep(time.Minute)
			sent := w.ask("kitchen.example")
			w.kitchen.Handle("/robots.txt", answer)
			site := w.html(w.postForm("/publishers/kitchen.example/recheck", nil), http.StatusOK)
			site.says("#rechecked", "could not be read", said)
			site.omits("was read", "Read on")
			w.get(sent.path()).omits("did not find your code")

			time.Sleep(time.Minute)
			if done := apptest.JSON[publisher.Rechecked](t, w.recheck("kitchen.example"), http.StatusOK); done.Robots[0].Read {
				t.Errorf("%+v", done)
			}
			if review := w.review(sent.ID); review.CodeSought || !review.RobotsReadAt.IsZero() {
				t.Errorf("%+v", review)
			}
			cookie := w.adminCookie()
			path := "/admin/removals/" + sent.ID
			token, _ := w.get(path, "Cookie", cookie).Find("[name=csrf]").Attr("value")
			looked := w.html(w.postForm(path+"/verify", url.Values{"csrf": {token}}, "Cookie", cookie), http.StatusOK)
			looked.says("#looked", "could not look for the code", said)
			looked.omits("Code not found", "was read")
		})
	}
}

func TestACheckThatWasNotMadeAgainSaysSo(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		w.kitchen.Robots("")
		sent := w.ask("kitchen.example")
		w.html(w.postForm("/publishers/kitchen.example/recheck", nil), http.StatusOK).says("#rechecked", "was read just now")
		asked := len(w.kitchen.Requests())
		time.Sleep(30 * time.Second)
		for path, status := range map[string]int{"/publishers/kitchen.example/recheck": http.StatusTooManyRequests, sent.path(): http.StatusOK} {
			again := w.html(w.postForm(path, nil), status)
			again.says("#rechecked", "not asked your site again")
			again.omits("just now")
		}
		if len(w.kitchen.Requests()) != asked {
			t.Errorf("the site saw %q", w.kitchen.Paths())
		}
	})
}

func TestNobodyIsToldThatACodeIsMissingBeforeItWasLookedFor(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		w.recheck("kitchen.example")
		time.Sleep(10 * time.Second)
		sent := w.ask("kitchen.example")
		w.get(sent.path()).omits("did not find", "just now")
		w.get("/admin", "Cookie", w.adminCookie()).says("main", "Code not looked for")

		time.Sleep(time.Minute)
		w.follow(w.postForm(sent.path(), nil)).says("#code-check", "We did not find your code")
		if review := w.review(sent.ID); !review.CodeSought || review.CodeFound {
			t.Errorf("%+v", review)
		}
	})
}
