package revalidate_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestAChallengeOnAPagesCheckLeavesItsCopy(t *testing.T) {
	for _, challenge := range []http.HandlerFunc{
		testkit.Status(202, "sg-captcha", "challenge", "X-Robots-Tag", "noindex"), testkit.Status(403, "x-dd-b", "1"), testkit.Status(202),
		testkit.HTML(`<html><link href="/_fs-ch-1T1w/styles.css"><title>Client Challenge</title>`),
		testkit.HTML(`<html><meta name="robots" content="noindex"><script src="/.within.website/x/cmd/anubis/main.mjs"></script>`),
	} {
		withCopy(t, func(t *testing.T, l life) {
			l.site.Handle("/hummus", challenge)
			l.downFor(8 * day)
			l.expectServed()
			if l.expectServed(); len(l.pageRequests()) != 2 {
				t.Errorf("the site saw %q", l.site.Paths())
			}
		})
	}
}

func TestSignalsInRobotsTxtWithdrawOnlyThePathsThatTheyName(t *testing.T) {
	for _, line := range []string{"Content-Signal: /hummus search=no", "Content-Usage: /hum train-ai=n, search=n"} {
		withCopy(t, func(t *testing.T, l life) {
			other := l.Keep("pancakes", l.site.Recipe("/pancakes", "Pancakes"))
			l.site.Robots("User-agent: *\n" + line)
			time.Sleep(13 * time.Hour)
			if l.expectWithheld(http.StatusGone, recipe.NotPermitted); l.Store.Copies.Entry(other) == nil {
				t.Errorf("%s took another page", line)
			}
		})
	}
}

// publish changes the page to one with a description and a picture, and has it checked. header is a name and a value.
func (l life) publish(etag, meta string, header ...string) recipe.Recipe {
	page := strings.NewReplacer("<head>", `<head><meta name="robots" content="`+meta+`">`,
		`"name"`, `"description":"Smooth.","image":"http://a.example/hummus.jpg","name"`).Replace(testkit.RecipePage("Hummus"))
	l.site.Handle("/hummus", func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("ETag", strconv.Quote(etag)); len(header) > 0 {
			w.Header().Set(header[0], header[1])
		}
		http.ServeContent(w, r, "hummus.html", time.Time{}, strings.NewReader(page))
	})
	l.downFor(8 * day)
	l.expectServed()
	return l.expectServed()
}

func TestACopyLeavesOutWhatItsPageAsksForAsLongAsItAsks(t *testing.T) {
	parts := func(r recipe.Recipe) string {
		return fmt.Sprint("description ", r.Description != "", ", image ", r.ImageURL != "", ", steps ", len(r.Steps) > 0)
	}
	const whole = "description true, image true, steps true"
	for _, c := range []struct {
		etag, meta string
		header     []string
		want       string
	}{
		{"changed", "nosnippet", nil, "description false, image true, steps true"},
		{"changed", "max-image-preview:none", nil, "description true, image false, steps true"},
		{"same", "", []string{"X-Robots-Tag", "max-snippet:0, max-image-preview:none"}, "description false, image false, steps true"},
		{"same", "", []string{"Content-Signal", "search=yes, use=reference"}, "description true, image true, steps false"},
		{"changed", "", []string{"Content-Signal", "use=reference"}, "description true, image true, steps false"},
		{"changed", "max-snippet:-1, max-image-preview:large", []string{"Content-Usage", "train-ai=n"}, whole},
	} {
		withCopy(t, func(t *testing.T, l life) {
			before := parts(l.publish("same", ""))
			during := parts(l.publish(c.etag, c.meta, c.header...))
			told := strings.Contains(l.Call(http.MethodGet, "/v1/withdrawals", "").Body, "steps_removed")
			if after := parts(l.publish("same", "")); before != whole || during != c.want || after != whole || told != strings.HasSuffix(c.want, "false") {
				t.Errorf("%v: %s; then %s; then %s. Apps were told: %v", c, before, during, after, told)
			}
		})
	}
}

func TestNoCopyIsServedFromItsUnavailableAfterOn(t *testing.T) {
	for _, asked := range []bool{true, false} {
		withCopy(t, func(t *testing.T, l life) {
			end := time.Now().Add(10*day + 30*time.Minute).Truncate(time.Second)
			l.publish("changed", "unavailable_after: "+end.UTC().Format(time.RFC850))
			time.Sleep(time.Until(end) - time.Second)
			if l.expectServed(); asked {
				if found := l.Call(http.MethodGet, "/v1/search?ingredient=egg&fetch=false", "").Body; strings.Contains(found, l.id) {
					t.Errorf("search gives %s", found)
				}
				l.expectWithheld(http.StatusGone, recipe.NotPermitted)
			} else {
				time.Sleep(time.Hour)
			}
			if list := l.Call(http.MethodGet, "/v1/withdrawals", "").Body; !strings.Contains(list, l.id) {
				t.Errorf("apps are told %s", list)
			}
		})
	}
}
