package publisher_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/publisher"
)

func TestTheCodeCountsOnlyInTheSitesOwnRobotsTxt(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		request, other := w.ask("kitchen.example"), w.ask("kitchen.example")
		tenant := w.Web.Site("tenant.kitchen.example")
		tenant.Robots("# " + request.Code)
		w.Keep("pancakes", tenant.Recipe("/p", "Pancakes"))
		if w.review(request.ID).CodeFound {
			t.Error("a subdomain spoke for its parent")
		}
		w.kitchen.Robots("User-agent: *\r\nAllow: / #" + request.Code + "\r\n")
		w.recheck("kitchen.example")
		if !w.review(request.ID).CodeFound || w.review(other.ID).CodeFound {
			t.Error("the code should count for its own request alone")
		}
		w.get(request.path()).says("main", "We have found the code")

		w.decide(request.ID, "reject", "")
		w.kitchen.Robots("")
		time.Sleep(24 * time.Hour)
		if !w.review(request.ID).CodeFound {
			t.Error("the record forgot what the reviewer saw")
		}
	})
}

func TestOnlyAReviewerCanHaveUsLookForTheCodeOnASiteThatWeNeverVisited(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		closed, stranger := w.Web.Site("www.closed.example"), w.Web.Site("unvisited.example")
		closed.Robots("User-agent: *\nDisallow: /")
		w.fetch(w.Agents.Bot, closed.URL("/soup"))
		request := w.ask("closed.example")
		closed.Robots("# " + request.Code)
		w.ask("unvisited.example")
		if w.recheck("unvisited.example"); w.review(request.ID).CodeFound || len(stranger.Requests()) != 0 {
			t.Errorf("the site saw %q", stranger.Paths())
		}
		type lookup struct {
			Removal publisher.Review
			Robots  []publisher.Reread
		}
		verify := func(id string) lookup {
			return apptest.JSON[lookup](t, w.Call(http.MethodPost, "/admin/v1/removals/"+id+"/verify", ""), http.StatusOK)
		}
		if got := verify(request.ID); !got.Removal.CodeFound || len(got.Robots) != 1 || !got.Robots[0].Read {
			t.Errorf("looking gives %+v", got)
		}
		if got := verify(w.ask("unknown.example").ID).Robots; len(got) != 2 || got[1].URL != "https://www.unknown.example/robots.txt" || got[1].Read {
			t.Errorf("for a site that we never visited: %+v", got)
		}
	})
}

func TestTheReviewerSeesWhetherTheAddressIsOnTheDomain(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		for _, c := range []struct {
			site, email string
			want        bool
		}{
			{"kitchen.example", "ed@KITCHEN.example", true},
			{"kitchen.example", "ed@mail.kitchen.example", true},
			{"blog.kitchen.example", "ed@kitchen.example", true},
			{"xn--kche-0ra.example", "ed@küche.example", true},
			{"kitchen.example", "ed@notkitchen.example", false},
			{"kitchen.example", "kitchen.example@mail.example", false},
			{"kitchen.example", "ed@kitchen.example.mail.example", false},
			{"soup.blogspot.com", "ed@blogspot.com", false},
		} {
			response := w.Call(http.MethodPost, "/publishers/"+c.site+"/removals", fmt.Sprintf(`{"email":%q}`, c.email))
			if got := w.review(apptest.JSON[receipt](t, response, http.StatusAccepted).ID); got.EmailOnDomain != c.want {
				t.Errorf("%+v gives %+v", c, got)
			}
		}
	})
}
