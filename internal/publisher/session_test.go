package publisher_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/recipe"
)

type session struct{ cookie, csrf string }

func (w world) signIn() session {
	w.t.Helper()
	response := w.postForm("/admin/sign-in", url.Values{"key": {" " + w.Config.AdminKey[0] + "\n"}})
	cookie, _, _ := strings.Cut(response.Header.Get("Set-Cookie"), ";")
	return session{cookie, w.get("/admin", "Cookie", cookie).Find("[name=csrf]").AttrOr("value", "")}
}

// submit posts a reviewer's form. fields is names and values in turn.
func (w world) submit(s session, path string, fields ...string) apptest.Response {
	form := url.Values{"csrf": {s.csrf}}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return w.postForm(path, form, "Cookie", s.cookie)
}

func (w world) signedIn(s session) bool {
	return w.Call(http.MethodGet, "/admin/decided", "", "Cookie", s.cookie).Status == http.StatusOK
}

func TestReviewPagesNeedASessionAndTheirFormsItsToken(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		review := "/admin/removals/" + w.ask("kitchen.example").ID
		w.get("/admin").omits("kitchen.example")
		for _, path := range []string{review, "/admin/decided", "/admin/opt-outs"} {
			w.html(w.Call(http.MethodGet, path, ""), http.StatusUnauthorized).omits("kitchen.example")
		}
		own, other := w.signIn(), w.signIn()
		for _, path := range []string{review + "/approve", review + "/reject", review + "/verify", "/admin/opt-outs", "/admin/opt-outs/lift", "/admin/sign-out"} {
			w.html(w.submit(session{own.cookie + "x", own.csrf}, path, "site", "kitchen.example"), http.StatusUnauthorized)
			w.html(w.submit(session{own.cookie, ""}, path, "site", "kitchen.example"), http.StatusForbidden)
			w.html(w.submit(session{own.cookie, other.csrf}, path, "site", "kitchen.example"), http.StatusForbidden)
			w.html(w.postForm(path, url.Values{"csrf": {own.csrf}}, "Cookie", own.cookie, "Sec-Fetch-Site", "cross-site"), http.StatusForbidden)
		}
		apptest.JSON[apptest.Problem](t, w.Call(http.MethodGet, "/admin/v1/removals", "", "Authorization", "", "Cookie", own.cookie), http.StatusUnauthorized)
		w.expectCopy(w.id, http.StatusOK, "")

		long := strings.Repeat("a", 2001)
		w.html(w.submit(own, review+"/approve", "note", long), http.StatusUnprocessableEntity).says("main", "the limit is 2000", long)
		w.submit(own, review+"/approve")
		w.expectCopy(w.id, http.StatusGone, recipe.Removed)
		w.html(w.submit(other, review+"/reject"), http.StatusConflict).says("main", "already been decided", "Approved on")
	})
}

func TestSigningInTakesOnlyTheAdminKeyAndLeadsOnlyToOurPages(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		for next, want := range map[string]string{"/admin/opt-outs": "/admin/opt-outs", "//other.example": "/admin", "/admin/../\\other.example": "/admin"} {
			got := w.postForm("/admin/sign-in", url.Values{"key": {apptest.AdminKey}, "next": {next}}, "X-Forwarded-Proto", "https")
			cookie, err := http.ParseSetCookie(got.Header.Get("Set-Cookie"))
			if err != nil || got.Header.Get("Location") != want || !cookie.HttpOnly || !cookie.Secure || cookie.SameSite != http.SameSiteLaxMode {
				t.Errorf("with %q: %v", next, got.Header)
			}
		}
		statuses := map[int]int{}
		for range 12 {
			got := w.postForm("/admin/sign-in", url.Values{"key": {apptest.APIKey}})
			if statuses[got.Status]++; got.Header.Get("Set-Cookie") != "" {
				t.Error("the API key opened a session")
			}
		}
		if statuses[http.StatusUnauthorized] != 7 || statuses[http.StatusTooManyRequests] != 5 {
			t.Errorf("the statuses are %v", statuses)
		}
	})
}

func TestASessionEndsWithSigningOutTimeOrItsKey(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		left, stayed := w.signIn(), w.signIn()
		w.submit(left, "/admin/sign-out")
		w.Restart()
		if w.signedIn(left) || !w.signedIn(stayed) {
			t.Error("signing out should end that session, and a restart none")
		}
		if time.Sleep(8 * time.Hour); w.signedIn(stayed) {
			t.Error("a session outlived its time")
		}
		last := w.signIn()
		w.Config.AdminKey = []string{"a-new-key"}
		if w.Restart(); w.signedIn(last) {
			t.Error("a session outlived its key")
		}
	})
}
