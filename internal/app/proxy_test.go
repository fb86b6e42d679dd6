package app_test

import (
	"bufio"
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/testkit"
	"larder/internal/testkit/nginx"
	"larder/internal/web/botauth"
)

// proxied is a client of replicas behind nginx.
type proxied struct {
	t      *testing.T
	root   string
	client *http.Client
}

func (p proxied) open(method, path, body string, header ...string) *http.Response {
	p.t.Helper()
	request, _ := http.NewRequestWithContext(p.t.Context(), method, p.root+path, strings.NewReader(body))
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := p.client.Do(request)
	if err != nil {
		p.t.Fatal(err)
	}
	return response
}

func (p proxied) call(method, path, body string, header ...string) apptest.Response {
	p.t.Helper()
	response := p.open(method, path, body, header...)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		p.t.Fatal(err)
	}
	return apptest.Response{Status: response.StatusCode, Header: response.Header, Body: string(text)}
}

// By default nginx replaces the Host, adds no X-Forwarded header, speaks HTTP/1.0 and buffers answers.
func TestTwoReplicasBehindNginx(t *testing.T) {
	t.Parallel()
	servers := []*httptest.Server{httptest.NewUnstartedServer(nil), httptest.NewUnstartedServer(nil)}
	root, client := nginx.Start(t, servers[0].Listener.Addr(), servers[1].Listener.Addr())
	_, first, second := twoReplicas(t, func(s *app.Settings) { s.PublicURL, s.Budget = root, time.Minute })
	var served [2]atomic.Int32
	for i, replica := range []*apptest.Larder{first, second} {
		servers[i].Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			served[i].Add(1)
			replica.Handler.ServeHTTP(w, r)
		})
		servers[i].Start()
		t.Cleanup(servers[i].Close)
	}
	client.Jar, _ = cookiejar.New(nil)
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

	t.Run("the admin cookie and signing out", func(t *testing.T) { proxied{t, root, client}.signInAndOut() })
	t.Run("the stream", func(t *testing.T) { proxied{t, root, client}.stream(first) })
	t.Run("the key directory", func(t *testing.T) { proxied{t, root, client}.directory() })
	if served[0].Load() < 3 || served[1].Load() < 3 {
		t.Errorf("the replicas served %d and %d requests", served[0].Load(), served[1].Load())
	}
}

func (p proxied) signInAndOut() {
	post := func(path, form string) apptest.Response {
		return p.call(http.MethodPost, path, form, "Content-Type", "application/x-www-form-urlencoded", "Origin", p.root)
	}
	signedIn := post("/admin/sign-in", "key="+apptest.AdminKey)
	cookie, err := http.ParseSetCookie(signedIn.Header.Get("Set-Cookie"))
	if err != nil || !cookie.Secure || !cookie.HttpOnly || signedIn.Header.Get("Location") != "/admin" {
		p.t.Fatalf("signing in gives %d %v", signedIn.Status, signedIn.Header)
	}
	var token []string
	for range 2 {
		page := p.call(http.MethodGet, "/admin/decided", "")
		if token = regexp.MustCompile(`name="csrf" value="(\w+)"`).FindStringSubmatch(page.Body); token == nil {
			p.t.Fatalf("a replica does not know the session: %d", page.Status)
		}
	}
	if got := post("/admin/sign-out", "csrf="+token[1]); got.Status != http.StatusSeeOther {
		p.t.Fatalf("signing out gives %d", got.Status)
	}
	refused := func() bool {
		return p.call(http.MethodGet, "/admin/decided", "", "Cookie", cookie.Name+"="+cookie.Value).Status == http.StatusUnauthorized
	}
	testkit.Eventually(p.t, "both replicas to refuse a copy of the cookie", func() bool {
		one, other := refused(), refused()
		return one && other
	})
}

// stream holds one page back until the other's event has come, so a proxy that buffers gives only one suggestion.
func (p proxied) stream(l *apptest.Larder) {
	held := make(chan struct{})
	release := sync.OnceFunc(func() { close(held) })
	defer release()
	l.Search.Set("hummus", l.Web.Site("quick.example").Recipe("/hummus", "Hummus"))
	l.Search.Set("pancakes", l.Web.Site("slow.example").Handle("/pancakes", func(w http.ResponseWriter, r *http.Request) {
		<-held
		testkit.HTML(testkit.RecipePage("Pancakes"))(w, r)
	}))
	response := p.open(http.MethodPost, "/v1/suggestions/stream", `{"dishes":["hummus","pancakes"]}`, "Authorization", "Bearer "+apptest.APIKey)
	defer response.Body.Close()
	var events []string
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if name, isEvent := strings.CutPrefix(lines.Text(), "event: "); isEvent {
			events = append(events, name)
			release()
		}
	}
	if got := strings.Join(events, " "); got != "suggestion suggestion done" {
		p.t.Errorf("the events are %q", got)
	}
}

func (p proxied) directory() {
	body := ""
	for range 2 {
		got := p.call(http.MethodGet, botauth.DirectoryPath, "")
		keys := apptest.JSON[struct{ Keys []struct{ X string } }](p.t, got, http.StatusOK).Keys
		if body = cmp.Or(body, got.Body); len(keys) != 1 || got.Body != body {
			p.t.Fatalf("the replicas publish %s and %s", body, got.Body)
		}
		key, _ := base64.RawURLEncoding.DecodeString(keys[0].X)
		signature, _ := base64.StdEncoding.DecodeString(strings.Trim(strings.TrimPrefix(got.Header.Get("Signature"), "binding="), ":"))
		digest := sha256.Sum256([]byte(got.Body))
		signed := fmt.Sprintf("\"@authority\";req: %s\n\"content-digest\": sha-256=:%s:\n\"@signature-params\": %s", strings.TrimPrefix(p.root, "https://"),
			base64.StdEncoding.EncodeToString(digest[:]), strings.TrimPrefix(got.Header.Get("Signature-Input"), "binding="))
		if !ed25519.Verify(key, []byte(signed), signature) {
			p.t.Errorf("the directory's signature does not hold for %s", signed)
		}
	}
}
