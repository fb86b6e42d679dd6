package importer_test

import (
	"net/http"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

func TestARefusalIsRememberedForAMinuteAndOnlyForThatPerson(t *testing.T) {
	for reason, page := range map[string]http.HandlerFunc{
		"gone": http.NotFound, "unreachable": testkit.Status(500), "no_recipe": testkit.HTML("<p>Hello</p>"),
	} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
			site := l.Web.Site("a.example")
			site.Handle("/dead", page)
			link := site.Handle("/short", testkit.Status(http.StatusFound, "Location", "/dead"))
			for range 20 {
				wantRefusal(t, post(l, "ann", link, ""), reason)
			}
			wantLog(t, site, "/robots.txt", "/short", "/dead")
			save(t, l, "ann", link, testkit.RecipePage("Soup"))
			site.Recipe("/dead", "Soup")
			save(t, l, "bob", link, "")
			time.Sleep(time.Minute)
			save(t, l, "ann", link, "")
		})
	}
}

func TestAPageThatCameTooLateAnswersTheNextTry(t *testing.T) {
	for _, pause := range []time.Duration{0, time.Minute} {
		onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
			site := l.Web.Site("a.example")
			slow := site.Handle("/soup", testkit.Slow(12*time.Second, testkit.HTML(testkit.RecipePage("Soup"))))
			wantRefusal(t, post(l, "ann", slow, ""), "deadline")
			time.Sleep(pause)
			save(t, l, "ann", slow, "")
			wantLog(t, site, "/robots.txt", "/soup")
		})
	}
}
