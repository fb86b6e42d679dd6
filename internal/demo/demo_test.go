package demo

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"larder/internal/web/search"
)

// A visitor reaches the sample sites as the gate does: through Resolve.
type visitor struct {
	*Publishers
	t      *testing.T
	client *http.Client
}

func visit(t *testing.T) visitor {
	t.Helper()
	p, err := Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close() })
	dial := p.route(new(net.Dialer).DialContext)
	return visitor{p, t, &http.Client{Transport: &http.Transport{DialContext: dial}}}
}

func (v visitor) get(url string, headers ...string) (status int, body string) {
	v.t.Helper()
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := v.client.Do(request)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		v.t.Fatal(err)
	}
	return response.StatusCode, string(data)
}

func (v visitor) callPanel(method, path, body string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	v.Panel().ServeHTTP(w, httptest.NewRequest(method, path, strings.NewReader(body)))
	return w
}

func (v visitor) panel() (state panelState) {
	if err := json.Unmarshal(v.callPanel(http.MethodGet, "/demo/publishers", "").Body.Bytes(), &state); err != nil {
		v.t.Fatal(err)
	}
	return state
}

func TestTheDemoDialsOnlyTheSampleSites(t *testing.T) {
	v := visit(t)
	for host, known := range map[string]bool{
		"greens.localhost": true, "GREENS.localhost.": true,
		"localhost": false, "other.localhost": false, "example.com": false, "greens.localhost.example.com": false,
	} {
		var dialled string
		_, err := v.route(func(_ context.Context, _, address string) (net.Conn, error) {
			dialled = address
			return nil, nil
		})(t.Context(), "tcp", host+":80")
		if (err == nil) != known || (dialled == "127.0.0.1:80") != known {
			t.Errorf("%s: dialled %q, %v", host, dialled, err)
		}
	}
}

func TestHomePagesLinkToRecipesAndPictures(t *testing.T) {
	v := visit(t)
	for _, s := range v.sites {
		_, home := v.get(s.url("/"))
		if len(s.Samples) == 0 || strings.Contains(home, "ZgotmplZ") {
			t.Errorf("%s has no recipes, or a value that the template refused", s.label)
		}
		for _, r := range s.Samples {
			status, svg := v.get(s.url(r.PicturePath()))
			if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil || status != http.StatusOK || !strings.Contains(home, r.Path()) {
				t.Errorf("%s on %s: not linked, or its picture gives %d, %v", r.Title, s.label, status, err)
			}
		}
	}
}

func TestPanelLogsRequestsNewestFirst(t *testing.T) {
	v := visit(t)
	s := v.sites[0]
	v.get(s.url(s.Samples[0].Path()), "User-Agent", "LarderImport/1.0", "Signature", "sig1=:AA==:")
	v.get(s.url(s.Samples[0].PicturePath()))
	v.get(s.url("/missing"))
	got := v.panel().Requests
	if len(got) != 2 || got[0].Status != http.StatusNotFound || got[0].Signed ||
		got[1] != (loggedRequest{got[1].At, s.host(), s.Samples[0].Path(), "LarderImport/1.0", true, http.StatusOK}) {
		t.Errorf("got %+v", got)
	}
	for range maxLoggedRequests {
		v.get(s.url("/robots.txt"))
	}
	if got = v.panel().Requests; len(got) != maxLoggedRequests || got[len(got)-1].Path != "/robots.txt" {
		t.Errorf("%d requests, the oldest %+v", len(got), got[len(got)-1])
	}
}

func TestPanelSwitchesOneSitesRobots(t *testing.T) {
	v := visit(t)
	for _, c := range []struct {
		host, body string
		status     int
		disallow   bool
	}{
		{"weeknight.localhost", `{"disallow": true}`, http.StatusOK, true},
		{"weeknight.localhost", `{}`, http.StatusBadRequest, true},
		{"weeknight.localhost", `{"disallow": "no"}`, http.StatusBadRequest, true},
		{"example.com", `{"disallow": false}`, http.StatusNotFound, true},
		{"Weeknight.localhost:1234", `{"disallow": false}`, http.StatusOK, false},
		{"supper.localhost", `{"disallow": true}`, http.StatusOK, false},
	} {
		status := v.callPanel(http.MethodPut, "/demo/publishers/"+c.host+"/robots", c.body).Code
		shown := v.panel().Publishers[0]
		_, robots := v.get(shown.URL + "robots.txt")
		if status != c.status || shown.Disallow != c.disallow || strings.Contains(robots, "Disallow: /") != c.disallow {
			t.Errorf("%s %s: status %d, shown %v, robots.txt %q", c.host, c.body, status, shown.Disallow, robots)
		}
	}
}

func TestSearch(t *testing.T) {
	v := visit(t)
	chili := []string{"Chilli con carne"}
	for _, c := range []struct {
		query search.Query
		first []string // The leading results, as SITE/SLUG.
	}{
		{search.Query{Text: "chili con carne", Names: chili}, []string{"members/chili-con-carne", "no-bots/chili-con-carne", "weeknight/chili-con-carne"}},
		{search.Query{Text: "vegan chili con carne", Names: chili}, []string{"greens/vegan-chili-con-carne"}},
		{search.Query{Text: "PANCAKE recipe"}, []string{"members/pancakes", "slow/pancakes", "bakehouse/pancakes"}},
		{search.Query{Text: "chickpeas, spinach"}, []string{"greens/chickpea-curry"}},
		{search.Query{Text: "salmon rice", Names: []string{"salmon rice"}}, []string{"harbour/soy-glazed-salmon-rice-bowls"}},
		{search.Query{Text: "easy cod recipe"}, []string{"harbour/baked-cod-with-tomatoes-and-potatoes", "harbour/microwave-cod-with-lemon-and-spinach"}},
		{search.Query{Text: "avocado"}, []string{"greens/guacamole"}},
		{search.Query{Text: "durian"}, nil},
		{search.Query{}, nil},
	} {
		got, err := v.Provider().Search(t.Context(), c.query)
		if err != nil || len(got) < len(c.first) || c.first == nil && got != nil {
			t.Fatalf("%+v: got %v, %v", c.query, got, err)
		}
		for i, want := range c.first {
			label, slug, _ := strings.Cut(want, "/")
			if got[i].URL != v.siteAt(label+".localhost").url(recipePrefix+slug) {
				t.Errorf("%+v: result %d is %s, want %s", c.query, i, got[i], want)
			}
		}
	}
	covering := v.Provider().(interface{ Covers(search.Query) bool })
	for name, want := range map[string]bool{"Chicken stir fry": true, "easy salmon": true, "tofu broccoli": true, "salmon pie": false, "easy": false} {
		if got := covering.Covers(search.Query{Names: []string{"unknown", name}}); got != want {
			t.Errorf("covers %q: %v", name, got)
		}
	}
}
