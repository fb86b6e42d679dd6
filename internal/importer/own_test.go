package importer_test

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"larder/internal/app/apptest"
	"larder/internal/importer"
	"larder/internal/testkit"
)

const (
	pancakes = "Pancakes\nServes 2\n\n2 eggs\n100 g flour\n\nWhisk the eggs and flour.\nFry for 2 minutes."
	waffles  = "Waffles\n\n3 eggs\n200 g flour\n\nWhisk the eggs and flour.\nBake in the iron."
)

func read(t testing.TB, l *apptest.Larder, user, id string) importer.Saved {
	t.Helper()
	return apptest.JSON[importer.Saved](t, l.Call(http.MethodGet, "/v1/imports/"+id+"?user="+user, ""), http.StatusOK)
}

func export(t testing.TB, l *apptest.Larder, query string) (whole json.RawMessage, recipes []fields) {
	t.Helper()
	response := l.Call(http.MethodGet, "/v1/imports/export?"+query, "")
	return json.RawMessage(response.Body), apptest.JSON[struct {
		Graph []fields `json:"@graph"`
	}](t, response, http.StatusOK).Graph
}

// everything returns a user's list as the API gives it, without the ids.
func everything(t *testing.T, l *apptest.Larder, user string) map[string]fields {
	all := map[string]fields{}
	for cursor, more := "", true; more; more = cursor != "" {
		page := apptest.JSON[struct {
			Recipes []fields
			Next    string `json:"next_cursor"`
		}](t, l.Call(http.MethodGet, "/v1/imports?limit=100&user="+user+"&cursor="+cursor, ""), http.StatusOK)
		for _, r := range page.Recipes {
			delete(r, "id")
			key, _ := json.Marshal([]any{r["title"], r["source"]})
			all[string(key)] = r
		}
		cursor = page.Next
	}
	return all
}

func TestWordsCostNoRequestAndTheirLinkStillBindsThemToAnOptOut(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("kitchen.example")
		link := site.Recipe("/brunch", "Brunch", "1 egg")
		first := bring(t, l, fields{"user": "ana", "text": pancakes, "url": "Look: " + link + "?utm_source=share"})
		again := bring(t, l, fields{"user": "ana", "text": pancakes, "url": link})
		object := bring(t, l, fields{"user": "ana", "recipe": fields{"@type": "Recipe", "name": "Toast", "url": link, "recipeIngredient": []string{"1 slice bread"}}})
		unlinked := bring(t, l, fields{"user": "ana", "text": waffles})
		wantLog(t, site)
		if first.Source.URL != link || again.ID != first.ID || object.Source.URL != link || object.ID == first.ID || unlinked.Source.URL != "" {
			t.Errorf("saved %+v, %+v, %+v and %+v", first.Card, again.Card, object.Card, unlinked.Card)
		}
		if save(t, l, "ana", link, ""); len(everything(t, l, "ana")) != 4 {
			t.Error("importing the page replaced a recipe that only links to it")
		}

		l.Call(http.MethodPut, "/admin/v1/opt-outs/kitchen.example", "")
		for _, id := range []string{first.ID, object.ID} {
			if got := read(t, l, "ana", id); !got.Removed || len(got.Ingredients) > 0 {
				t.Errorf("%s is whole after the opt-out", got.Title)
			}
		}
		if read(t, l, "ana", unlinked.ID).Removed {
			t.Error("a recipe without a link was cut down")
		}
		wantRefusal(t, send(l, http.MethodPost, "/v1/imports", fields{"user": "ana", "text": waffles, "url": link}), "opted_out")
		wantRefusal(t, send(l, http.MethodPost, "/v1/imports", fields{"user": "ana", "recipe": fields{"name": "Tart", "url": link}}), "opted_out")
		wantRefusal(t, send(l, http.MethodPut, "/v1/imports/"+first.ID, fields{"user": "ana", "text": pancakes}), "opted_out")
		wantRefusal(t, send(l, http.MethodPut, "/v1/imports/"+unlinked.ID, fields{"user": "ana", "text": waffles, "url": link}), "opted_out")
	})
}

func TestOtherAppsExportsAreRead(t *testing.T) {
	const want = "Dal |  | serves 4 | 10+30=40 min\n- 200 g lentils\n- [Tarka] 2 tbsp ghee\n> Boil the lentils.\n> Pour the ghee over."
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for app, object := range map[string]string{
			"Nextcloud": `{"@context":"http://schema.org","@type":"Recipe","id":"17","name":"Dal","description":"","url":"https://kitchen.example/dal","image":"",
				"prepTime":"PT0H10M0S","cookTime":"PT0H30M0S","totalTime":null,"recipeCategory":"","keywords":"","recipeYield":4,"tool":[],"nutrition":[],
				"recipeIngredient":["200 g lentils","## Tarka","2 tbsp ghee"],"recipeInstructions":["Boil the lentils.","Pour the ghee over."]}`,
			"Mealie": `{"name":"Dal","slug":"dal","image":"aB3x","recipeYield":"4 servings","prepTime":"10 minutes","performTime":"30 minutes","orgURL":"https://kitchen.example/dal",
				"recipeIngredient":[{"quantity":200,"unit":{"name":"g"},"food":{"name":"lentils"},"note":"","display":"200 g lentils","title":null},
				{"quantity":1,"unit":null,"food":null,"note":"2 tbsp ghee","title":"Tarka"}],
				"recipeInstructions":[{"id":"1","title":"","text":"Boil the lentils."},{"id":"2","title":"","text":"Pour the ghee over."}]}`,
			"a page's graph": `{"@graph":[{"@type":"Person","@id":"#a","name":"Ada"},{"@type":["Recipe"],"name":"Dal","author":{"@id":"#a"},"url":"https://kitchen.example/dal",
				"recipeYield":"4","prepTime":"PT10M","cookTime":"PT30M","recipeIngredient":["200 g lentils","Tarka:","2 tbsp ghee"],"recipeInstructions":"1. Boil the lentils. 2. Pour the ghee over."}]}`,
		} {
			got := bring(t, l, fields{"user": "ana", "recipe": json.RawMessage(object)})
			if strings.TrimSpace(outline(got)) != want || got.Source.URL != "https://kitchen.example/dal" || got.ImageURL != "" {
				t.Errorf("%s gives %+v and\n%s", app, got.Card, outline(got))
			}
		}
		hostile := bring(t, l, fields{"user": "ana", "recipe": fields{"name": "Dal", "url": "javascript:alert(1)", "image": "data:x", "larder": fields{}}})
		if hostile.Source.URL != "" || hostile.ImageURL != "" {
			t.Errorf("an address that is no web address was kept: %+v", hostile.Card)
		}
		for object, reason := range map[string]string{
			`{}`: "incomplete", `[]`: "no_recipe", `{"@type":"Person","name":"Ada"}`: "no_recipe", `[{"name":"Tart"},{"@type":"Recipe"}]`: "incomplete",
			`{"name":"Tart","isAccessibleForFree":false}`: "paywalled", `[1]`: "no_recipe",
		} {
			wantRefusal(t, send(l, http.MethodPost, "/v1/imports", fields{"user": "bo", "recipe": json.RawMessage(object)}), reason)
		}
		for _, body := range []fields{{"recipe": "Tart"}, {"recipe": fields{"name": "Tart"}, "text": pancakes}, {"text": pancakes, "html": "<p>", "url": "kitchen.example/a"}} {
			body["user"] = "bo"
			apptest.JSON[apptest.Problem](t, send(l, http.MethodPost, "/v1/imports", body), http.StatusUnprocessableEntity)
		}
		if saved := everything(t, l, "bo"); len(saved) > 0 {
			t.Errorf("a refused request saved %v", saved)
		}
	})
}

func TestAnEditIsNeverOverwrittenInSilence(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("kitchen.example")
		page := site.Recipe("/crepes", "Crêpes", "1 egg")
		saved := save(t, l, "ana", page, "").Recipes[0]
		before, _ := export(t, l, "user=ana")
		time.Sleep(time.Hour)
		path := "/v1/imports/" + saved.ID
		edited := apptest.JSON[importer.Saved](t, send(l, http.MethodPut, path, fields{"user": "ana", "text": pancakes}), http.StatusOK)
		if edited.ID != saved.ID || edited.Title != "Pancakes" || edited.Source != saved.Source || !edited.SavedAt.Equal(saved.SavedAt) || !edited.EditedAt.After(saved.SavedAt) {
			t.Errorf("the edit gives %+v", edited)
		}
		kept := everything(t, l, "ana")

		for _, failing := range []fields{{"text": "No recipe here."}, {"recipe": fields{}}, {}, {"text": waffles, "url": "nothing"}, {"recipe": []fields{{"name": "A"}, {"name": "B"}}}} {
			failing["user"] = "ana"
			apptest.JSON[apptest.Problem](t, send(l, http.MethodPut, path, failing), http.StatusUnprocessableEntity)
		}
		apptest.JSON[apptest.Problem](t, send(l, http.MethodPut, "/v1/imports/none", fields{"user": "ana", "text": waffles}), http.StatusNotFound)
		visits := len(site.Paths())
		conflicts := func(body fields) {
			t.Helper()
			body["user"] = "ana"
			got := apptest.JSON[map[string]any](t, send(l, http.MethodPost, "/v1/imports", body), http.StatusConflict)
			if got["reason"] != "edited" || got["import_id"] != saved.ID {
				t.Errorf("%v gives %v", body, got)
			}
		}
		conflicts(fields{"url": page + "?utm_source=share"})
		conflicts(fields{"url": page, "html": testkit.RecipePage("Crêpes", "1 egg")})
		conflicts(fields{"recipe": before})
		if len(site.Paths()) != visits {
			t.Errorf("the publisher was asked for a page that could not be saved: %q", site.Paths())
		}
		conflicts(fields{"url": site.Handle("/short", testkit.Status(http.StatusFound, "Location", page))})
		if diff := cmp.Diff(kept, everything(t, l, "ana")); diff != "" {
			t.Errorf("the edit did not stay as it was:\n%s", diff)
		}

		if fresh := bring(t, l, fields{"user": "ana", "url": page, "overwrite": true}); fresh.ID != saved.ID || fresh.Title != "Crêpes" || !fresh.EditedAt.IsZero() {
			t.Errorf("overwriting gives %+v", fresh)
		}
	})
}

func TestAnEditOfTheExportedFormChangesOnlyWhatWasEdited(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		saved := bring(t, l, fields{"user": "ana", "text": pancakes, "url": "kitchen.example/pancakes"})
		_, recipes := export(t, l, "user=ana&id="+saved.ID)
		recipes[0]["name"], recipes[0]["recipeYield"] = "Nutty pancakes", "6 servings"
		recipes[0]["recipeIngredient"] = []string{"2 eggs", "", "On top:", "30 g walnuts"}
		got := apptest.JSON[importer.Saved](t, send(l, http.MethodPut, "/v1/imports/"+saved.ID+"?user=ana", fields{"recipe": recipes[0]}), http.StatusOK)
		want := "Nutty pancakes | en | serves 6 | 0+0=0 min\n- 2 eggs\n- [On top] 30 g walnuts\n> Whisk the eggs and flour.\n> Fry for 2 minutes.\n"
		if outline(got) != want || got.Source != saved.Source || len(got.Steps[1].Timers) != 1 || got.Ingredients[1].Foods[0] != "walnut" {
			t.Errorf("the edit gives %+v and\n%s", got.Card, outline(got))
		}
	})
}

// wantRoundTrip takes ana's export to another person, and back to her.
func wantRoundTrip(t *testing.T, l *apptest.Larder) {
	want := everything(t, l, "ana")
	whole, recipes := export(t, l, "user=ana")
	if len(recipes) != len(want) {
		t.Errorf("%d of %d were exported", len(recipes), len(want))
	}
	time.Sleep(time.Hour)
	for _, user := range []string{"bo", "bo", "ana"} {
		apptest.JSON[importer.Result](t, send(l, http.MethodPost, "/v1/imports", fields{"user": user, "recipe": whole}), http.StatusCreated)
		_, again := export(t, l, "user="+user)
		if diff := cmp.Diff(want, everything(t, l, user)); diff != "" || len(again) != len(want) {
			t.Fatalf("%s has %d of %d:\n%.4000s", user, len(again), len(want), diff)
		}
	}
}

func TestAnExportIsTakenBackWithNothingLost(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		page := l.Web.Site("kitchen.example").Recipe("/crepes", "Crêpes", "1 egg")
		save(t, l, "ana", page, "")
		save(t, l, "ana", l.Web.Site("closed.example").Recipe("/tart", "Tart", "1 egg"), "")
		l.Call(http.MethodPut, "/admin/v1/opt-outs/closed.example", "")
		edited := bring(t, l, fields{"user": "ana", "text": waffles})
		send(l, http.MethodPut, "/v1/imports/"+edited.ID, fields{"user": "ana", "text": pancakes})
		// All that the reader of pages would mend.
		bring(t, l, fields{"user": "ana", "recipe": fields{
			"larder": fields{}, "name": "<b>Fish</b> &amp; chips", "recipeYield": []string{"3", "1 tray"}, "author": fields{"name": "By Ada"},
			"recipeIngredient":   []any{"1 egg", "Batter:", fields{"@type": "PropertyValue", "name": "2 cups of:"}, ":", "1 egg"},
			"recipeInstructions": []fields{{"text": "1. Fry.Then eat. 2. Rest."}, {"text": "SERVE:"}, {"text": "https://kitchen.example/video"}},
		}})
		wantRoundTrip(t, l)
		if save(t, l, "bo", page, ""); len(everything(t, l, "bo")) != 4 {
			t.Error("a page that came from an export is saved twice")
		}

		whole, _ := export(t, l, "user=ana")
		l.Call(http.MethodPut, "/admin/v1/opt-outs/kitchen.example", "")
		for _, r := range apptest.JSON[importer.Result](t, send(l, http.MethodPost, "/v1/imports", fields{"user": "cy", "recipe": whole}), http.StatusCreated).Recipes {
			if linked := r.Source.URL != ""; r.Removed != linked || linked != (len(r.Ingredients) == 0) {
				t.Errorf("after an opt-out, an earlier export gives %+v", r)
			}
		}
	})
}

func TestRealPagesSurviveAnExport(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "data", "pages"), "*", "*.gz"))
	if testkit.RanWithoutRace(t) {
		return
	}
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for i := 0; i < len(files); i += 15 {
			site := filepath.Base(filepath.Dir(files[i]))
			post(l, "ana", "https://"+site+"/"+filepath.Base(files[i]), unzipped(t, files[i]))
		}
		if saved := len(everything(t, l, "ana")); saved < len(files)/20 {
			t.Fatalf("only %d pages were saved", saved)
		}
		wantRoundTrip(t, l)
	})
}

func unzipped(t *testing.T, path string) string {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	reader, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
