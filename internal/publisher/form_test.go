package publisher_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/publisher"
)

const removalsPath = "/publishers/kitchen.example/removals"

func TestTheFormAloneChangesNothing(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		stranger, sent := w.Web.Site("stranger.example"), len(w.kitchen.Requests())
		p := w.follow(w.postForm(removalsPath, url.Values{"email": {"editor@kitchen.example"}}))
		w.ask("stranger.example")
		w.html(w.postForm("/publishers/stranger.example/recheck", nil), http.StatusOK).says("#rechecked", "sent it no request")
		time.Sleep(time.Hour)
		w.Restart()

		w.expectCopy(w.id, http.StatusOK, "")
		if len(w.kitchen.Requests()) != sent || len(stranger.Requests()) != 0 {
			t.Errorf("the sites saw %q and %q", w.kitchen.Paths(), stranger.Paths())
		}
		waiting := w.queue("?status=pending")
		if len(waiting) != 2 || waiting[0].Domain != "kitchen.example" || waiting[0].WouldRemove.Copies != 1 {
			t.Fatalf("the queue is %+v", waiting)
		}
		w.get(strings.TrimPrefix(p.Find("#link").AttrOr("href", ""), "http://larder.test")).says("main", "Pending", waiting[0].Code)
		for _, path := range []string{removalsPath + "/" + waiting[1].ID, removalsPath + "/" + waiting[0].Code, removalsPath + "/1", removalsPath + "/%00%ff"} {
			w.html(w.Call(http.MethodGet, path, ""), http.StatusNotFound)
		}
		if metrics := w.Call(http.MethodGet, "/metrics", "").Body; !strings.Contains(metrics, "larder_oldest_pending_removal_age_seconds 3600") {
			t.Errorf("the gauge is wrong in %s", metrics)
		}
	})
}

func TestBadInputComesBackWithItsCauseAndAllThatWasTyped(t *testing.T) {
	var many []string
	for i := range publisher.MaxURLs + 1 {
		many = append(many, fmt.Sprint("/", i))
	}
	onFakeClock(t, func(t *testing.T, w world) {
		for _, c := range []struct{ field, typed, cause string }{
			{"email", "", "Give an e-mail address"},
			{"email", "editor at kitchen.example", "name@example.com"},
			{"email", "editor@kitchen", "name@example.com"},
			{"email", "a@kitchen.example, b@kitchen.example", "not one e-mail address"},
			{"urls", "kitchen.example/a\nhttps://notkitchen.example/b", "“https://notkitchen.example/b” is not a page of kitchen.example"},
			{"urls", "ftp://kitchen.example/a", "not a web address"},
			{"urls", "12", "Line 1: “12” is not a web address"},
			{"urls", "/a\n\nhummus", "Line 3: “hummus” is not a web address"},
			{"urls", "1.\n-", "holds no address"},
			{"urls", "kitchen.example/recipes/*", "is a pattern"},
			{"urls", "www.kitchen.example", "only the front page"},
			{"urls", strings.Join(many, "\n"), "100 pages at most"},
			{"message", "\n" + strings.Repeat("é", 4001), "4001 characters, and the limit is 4000"},
		} {
			typed := url.Values{"email": {"editor@kitchen.example"}, "urls": {"/hummus"}, "message": {"One\n\nTwo"}}
			typed.Set(c.field, c.typed)
			p := w.html(w.postForm(removalsPath, typed), http.StatusUnprocessableEntity)
			p.says("#"+c.field+"-fault", c.cause)
			kept := url.Values{"email": {p.Find("#email").AttrOr("value", "?")}, "urls": {p.Find("#urls").Text()}, "message": {p.Find("#message").Text()}}
			if kept.Encode() != typed.Encode() || p.Find(".fault").Length() != 1 {
				t.Errorf("%.40q came back as %.200v with %q", c.typed, kept, p.text(".fault"))
			}
		}
		w.html(w.postForm(removalsPath, url.Values{"message": {strings.Repeat("a", 2<<20)}}), http.StatusRequestEntityTooLarge).says("[role=alert]", "1 MB")
		time.Sleep(time.Second) // net/http lingers on a connection whose body it left unread
		for path, cause := range map[string]string{removalsPath: "email: ", "/publishers/blogspot.com/removals": "public suffix"} {
			if p := apptest.JSON[apptest.Problem](t, w.Call(http.MethodPost, path, `{"email":"x"}`), 422); !strings.Contains(p.Detail, cause) {
				t.Errorf("%s: %q", path, p.Detail)
			}
		}
		if waiting := w.queue(""); len(waiting) != 0 {
			t.Errorf("recorded: %+v", waiting)
		}
	})
}

func TestInputAsPeopleTypeItMeansTheSame(t *testing.T) {
	const clean = `{"email":"Ed@kitchen.example","message":"One\nTwo","urls":["https://kitchen.example/a","https://kitchen.example/b"]}`
	onFakeClock(t, func(t *testing.T, w world) {
		messy := url.Values{
			"email": {" Ed Smith <Ed@Kitchen.Example> "}, "message": {" One\r\nT\u202ewo\x00\r\n"},
			"urls": {"- KITCHEN.example/a?utm_source=mail#top,\r\n\r\n• /b\r\n<https://kitchen.example/a>\n1. https://kitchen.example/a,https://kitchen.example/b.\n2) /b\n3\thttps//kitchen.example/b?si=Ab1&ref=share\n4."},
		}
		var parts strings.Builder
		for name := range messy {
			fmt.Fprintf(&parts, "--edge\r\nContent-Disposition: form-data; name=%q\r\n\r\n%s\r\n", name, messy.Get(name))
		}
		for _, response := range []apptest.Response{
			w.Call(http.MethodPost, removalsPath, clean),
			w.Call(http.MethodPost, removalsPath, "\n "+clean, "Content-Type", formType),
			w.postForm("/publishers/WWW.Kitchen.Example/removals", messy, "Accept", "application/json"),
			w.Call(http.MethodPost, removalsPath, parts.String()+"--edge--\r\n", "Content-Type", "multipart/form-data; boundary=edge", "Accept", "application/json"),
		} {
			got := w.review(apptest.JSON[receipt](t, response, http.StatusAccepted).ID)
			if got.Status != "pending" || got.Domain != "kitchen.example" || got.Email != "Ed@kitchen.example" || got.Message != "One\nTwo" ||
				!slices.Equal(got.URLs, []string{"https://kitchen.example/a", "https://kitchen.example/b"}) {
				t.Errorf("recorded %+v", got)
			}
		}
	})
}

func TestFormsAreLimitedPerClientAndOnlyATrustedProxyNamesOne(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		post := func(path, peer, forwardedFor string) *httptest.ResponseRecorder {
			request, response := httptest.NewRequest(http.MethodPost, path, strings.NewReader("email=a@b.example&message=kept")), httptest.NewRecorder()
			request.RemoteAddr, request.Header = peer+":1234", http.Header{"Content-Type": {formType}, "X-Forwarded-For": {forwardedFor}}
			w.Handler.ServeHTTP(response, request)
			return response
		}
		taken := func(path, peer, forwardedFor string) (count int) {
			for i := range 70 {
				if post(path, peer, strings.ReplaceAll(forwardedFor, "N", fmt.Sprint(i))).Code != http.StatusTooManyRequests {
					count++
				}
			}
			return count
		}
		for _, c := range []struct {
			path, peer, forwardedFor string
			want                     int
		}{
			{removalsPath, "192.0.2.1", "198.51.100.N", publisher.RequestsPerHour},
			{removalsPath, "10.0.0.1", "203.0.113.1", publisher.RequestsPerHour},
			{removalsPath, "10.0.0.1", "203.0.113.2", publisher.RequestsPerHour},
			{removalsPath, "10.0.0.1", "2001:db8::N", publisher.RequestsPerHour},
			{"/publishers/stranger.example/recheck", "192.0.2.1", "", 60},
		} {
			if got := taken(c.path, c.peer, c.forwardedFor); got != c.want {
				t.Errorf("%+v: %d were taken", c, got)
			}
		}
		w.Restart()
		refused := post(removalsPath, "192.0.2.1", "")
		p := w.html(apptest.Response{Status: refused.Code, Header: refused.Header(), Body: refused.Body.String()}, http.StatusTooManyRequests)
		p.says("[role=alert]", "Try again in 60 minutes")
		if p.says("#message", "kept"); refused.Header().Get("Retry-After") != "3600" || w.onDisk("192.0.2.1") {
			t.Errorf("the headers are %v, or the client's address is stored", refused.Header())
		}
		time.Sleep(time.Hour)
		if got := post(removalsPath, "192.0.2.1", ""); got.Code != http.StatusSeeOther {
			t.Errorf("an hour later: %d", got.Code)
		}
	}, func(s *app.Settings) { s.TrustedProxies = []app.Range{{Prefix: netip.MustParsePrefix("10.0.0.0/8")}} })
}

func TestTheLogHoldsNoAddressMessageOrSecret(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		var log bytes.Buffer
		w.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
		w.Restart()
		request := w.ask("kitchen.example")
		w.get(request.path())
		w.get("/admin/removals/"+request.ID, "Cookie", w.signIn().cookie)
		w.decide(request.ID, "approve", "")
		time.Sleep(time.Minute)
		w.Stop()
		for _, secret := range []string{"editor@", "Please stop", request.ID, "hook-password", apptest.AdminKey} {
			if strings.Contains(log.String(), secret) {
				t.Errorf("the log holds %q", secret)
			}
		}
		if !strings.Contains(log.String(), "--notify-url did not take") {
			t.Errorf("the log is silent on the failing webhook: %s", &log)
		}
	}, func(s *app.Settings) { s.NotifyURL = "http://nowhere.example/hook-password" })
}
