package app_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/suggest"
	"larder/internal/testkit"
)

// holder is a person with a token, whose requests go to each of the servers in turn.
type holder struct {
	t       *testing.T
	servers []*apptest.Larder
	token   string
	calls   int
}

func newHolder(t *testing.T, user string, servers ...*apptest.Larder) *holder {
	response := servers[0].Call(http.MethodPost, "/v1/tokens", fmt.Sprintf(`{"user":%q}`, user))
	var answer struct{ Token string }
	if err := json.Unmarshal([]byte(response.Body), &answer); err != nil || answer.Token == "" {
		t.Fatalf("%+v", response)
	}
	return &holder{t: t, servers: servers, token: answer.Token}
}

func (h *holder) post(path, body string) apptest.Response {
	h.calls++
	return h.servers[h.calls%len(h.servers)].Call(http.MethodPost, path, body, "Authorization", "Bearer "+h.token)
}

func (h *holder) expect(dish string, want recipe.Reason) {
	h.t.Helper()
	answer := apptest.JSON[suggest.Answer](h.t, h.post("/v1/suggestions", fmt.Sprintf(`{"dishes":[%q]}`, dish)), http.StatusOK)
	served := want == "" && len(answer.Suggestions) == 1
	if !served && (len(answer.Unfilled) != 1 || answer.Unfilled[0].Reason != want || answer.Unfilled[0].RetryAfter < 23*60*60) {
		h.t.Errorf("%s: %+v, want %q", dish, answer, want)
	}
}

func smallShares(s *app.Settings) { s.UserDailySearches, s.UserDailyFetches = 2, 3 }

func useUpShares(t *testing.T, servers ...*apptest.Larder) {
	l := servers[0]
	site := l.Web.Site("a.example")
	l.Search.Otherwise(func(query string) []string { return []string{site.Recipe("/"+query, query)} })
	ann := newHolder(t, "ann", servers...)
	ann.expect("hummus", "")
	ann.expect("guacamole", "")
	ann.expect("shakshuka", recipe.RateLimited)
	ann.expect("shakshuka", recipe.RateLimited)
	ann.expect("hummus", "")
	if got := ann.post("/v1/imports", `{"url":"`+site.Recipe("/third", "Soup")+`"}`); got.Status != http.StatusCreated {
		t.Errorf("the third fetch: %+v", got)
	}
	other := l.Web.Site("b.example")
	for range 3 {
		if got := ann.post("/v1/imports", `{"url":"`+other.Recipe("/fourth", "Soup")+`"}`); !strings.Contains(got.Body, `"reason":"rate_limited"`) {
			t.Errorf("a fourth fetch: %+v", got)
		}
	}
	if len(l.Search.Queries()) != 2 || len(site.Paths()) != 4 || len(other.Paths()) != 0 {
		t.Errorf("searches %q, requests %q and %q", l.Search.Queries(), site.Paths(), other.Paths())
	}
	newHolder(t, "bob", servers...).expect("shakshuka", "")
}

func TestPastTheirDailySharesAUserGetsOnlyCopies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t), smallShares)
		useUpShares(t, l)
		if answer := l.Suggest(`{"dishes":["pancakes","ratatouille","falafel","moussaka"]}`); len(answer.Suggestions) != 4 {
			t.Errorf("the API key was held to a share: %+v", answer)
		}
		l.Restart()
		newHolder(t, "ann", l).expect("paella", recipe.RateLimited)
		time.Sleep(24 * time.Hour)
		newHolder(t, "ann", l).expect("paella", "")
	})
}

func TestReplicasCountDailySharesTogether(t *testing.T) {
	t.Parallel()
	_, first, second := twoReplicas(t, smallShares)
	useUpShares(t, first, second)
}
