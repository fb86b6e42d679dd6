package publisher_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

// signal is something that a publisher says, in one of the three places.
type signal struct{ meta, header, contentSignal string }

func (s signal) publish(site *testkit.Site) string {
	site.Robots("User-agent: *\nContent-Signal: " + s.contentSignal + "\nAllow: /")
	return site.Handle("/hummus", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Robots-Tag", s.header)
		testkit.HTML(strings.Replace(testkit.RecipePage("Hummus"), "<head>", "<head>"+s.meta, 1))(w, r)
	})
}

var forbidding = []signal{
	{meta: `<meta name="robots" content="noindex, follow">`},
	{meta: `<meta name="LarderBot" content="NONE">`},
	{header: "noarchive"},
	{header: "larderbot: noindex"},
	{contentSignal: "search=no, ai-train=no"},
	{contentSignal: "search=yes, use=immediate"},
}

func TestASignalAgainstCopiesMeansNotPermitted(t *testing.T) {
	for _, s := range forbidding {
		onFakeClock(t, func(t *testing.T, w world) {
			w.Search.Set("beet hummus", s.publish(w.Web.Site("new.example")))
			if answer := w.Suggest(`{"dishes":["beet hummus"]}`); len(answer.Unfilled) != 1 || answer.Unfilled[0].Reason != recipe.NotPermitted {
				t.Errorf("%+v gives %+v", s, answer)
			}
		})
	}
}

func TestASignalAddedLaterWithdrawsAKeptCopy(t *testing.T) {
	for _, s := range forbidding {
		onFakeClock(t, func(_ *testing.T, w world) {
			s.publish(w.kitchen)
			if s.contentSignal != "" {
				time.Sleep(13 * time.Hour)
			} else {
				w.serveWhenThePageIsDue()
			}
			w.expectCopy(w.id, http.StatusGone, recipe.NotPermitted)
		})
	}
}

func (w world) serveWhenThePageIsDue() {
	w.Stop()
	time.Sleep(8 * 24 * time.Hour)
	w.Restart()
	w.expectCopy(w.id, http.StatusOK, "")
	time.Sleep(time.Minute)
}

func TestSignalsForOthersChangeNothing(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		signal{`<meta name="googlebot" content="noindex">`, "bingbot: noarchive", "ai-train=no, use=full"}.publish(w.kitchen)
		w.serveWhenThePageIsDue()
		if r := apptest.JSON[recipe.Recipe](t, w.Call(http.MethodGet, "/v1/recipes/"+w.id, ""), http.StatusOK); len(r.Steps) != 2 {
			t.Errorf("the copy is %+v", r)
		}
	})
}

func TestUseReferenceLeavesNoStepsInOldOrNewCopies(t *testing.T) {
	onFakeClock(t, func(t *testing.T, w world) {
		signal{contentSignal: "search=yes,ai-train=no,use=reference"}.publish(w.kitchen)
		w.recheck("kitchen.example")
		for _, id := range []string{w.id, w.Keep("pancakes", w.kitchen.Recipe("/pancakes", "Pancakes"))} {
			r := apptest.JSON[recipe.Recipe](t, w.Call(http.MethodGet, "/v1/recipes/"+id, ""), http.StatusOK)
			if r.HasSteps || len(r.Steps) != 0 || len(r.Ingredients) == 0 || r.Source.URL == "" {
				t.Errorf("the copy is %+v", r)
			}
		}
		if list := w.Call(http.MethodGet, "/v1/withdrawals", "").Body; !strings.Contains(list, w.id+`","reason":"steps_removed"`) {
			t.Errorf("apps are told %s", list)
		}
		if time.Sleep(23 * time.Hour); w.onDisk("Prepare the") {
			t.Error("steps are still in the data folder")
		}
	})
}
