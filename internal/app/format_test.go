package app_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app"
	"larder/internal/app/apptest"
	"larder/internal/kitchen/scale"
	"larder/internal/kv"
	"larder/internal/store"
	st "larder/internal/store/storetest"
	"larder/internal/testkit"
	"larder/internal/web/botauth"
)

var newSample = flag.String("write-format", "", "write a sample of today's data format into this new folder")

// sampleAnswers is what the release that wrote a sample folder answered from it.
type sampleAnswers struct {
	At    time.Time    `json:"at"`
	Token string       `json:"token"`
	Calls []sampleCall `json:"calls"`
}

type sampleCall struct {
	Method string `json:"method"`
	Path   string `json:"path"`
	Body   string `json:"body,omitempty"`
	Cookie string `json:"cookie,omitempty"`
	Status int    `json:"status"`
	// Says is some text of an answer that is a page.
	Says   string `json:"says,omitempty"`
	Answer any    `json:"answer,omitempty"`
}

func (call sampleCall) madeOn(l *apptest.Larder) sampleCall {
	response := l.Call(call.Method, call.Path, call.Body, "Cookie", call.Cookie)
	if !strings.Contains(response.Body, call.Says) {
		call.Says = ""
	}
	call.Status, call.Answer = response.Status, nil
	_ = json.Unmarshal([]byte(response.Body), &call.Answer)
	return call
}

// notStored names the fields that come from the vocabulary, which may correct them, the providers or the clock.
var notStored = []string{"categories", "can_fetch_more", "ms"}

// holdsAll reports whether now has everything in then. Later releases may add fields.
func holdsAll(now, then any) bool {
	switch then := then.(type) {
	case map[string]any:
		now, _ := now.(map[string]any)
		for name, value := range then {
			if name == "results" {
				sortByRecipe(now[name])
				sortByRecipe(value)
			}
			if !slices.Contains(notStored, name) && !holdsAll(now[name], value) {
				return false
			}
		}
		return true
	case []any:
		now, _ := now.([]any)
		for i, value := range then {
			if len(now) != len(then) || !holdsAll(now[i], value) {
				return false
			}
		}
		return true
	}
	return now == then
}

// sortByRecipe takes the ranking, which a release may better, out of a search's results.
func sortByRecipe(results any) {
	list, _ := results.([]any)
	idOf := func(result any) string { return result.(map[string]any)["recipe"].(map[string]any)["id"].(string) }
	slices.SortFunc(list, func(a, b any) int { return strings.Compare(idOf(a), idOf(b)) })
}

func withGeneratedKeys(s *app.Settings) { s.APIKey, s.AdminKey = nil, nil }

func TestEveryReleasedDataFolderOpensWhole(t *testing.T) {
	folders, _ := filepath.Glob("../../testdata/formats/[0-9]*")
	if len(folders) == 0 {
		t.Fatal("there are no sample folders")
	}
	for _, folder := range folders {
		data := filepath.Join(t.TempDir(), "data")
		if err := os.CopyFS(data, os.DirFS(folder)); err != nil {
			t.Fatal(err)
		}
		answersAsItDid(t, filepath.Join(folder, "answers.json"), withGeneratedKeys, func(s *app.Settings) { s.Data = data })
	}
}

func TestEveryReleasedDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	server := testkit.StartPostgres(t)
	for format := 1; format <= kv.Format; format++ {
		folder := testkit.Root("testdata", "formats", fmt.Sprint(format))
		data, moved := filepath.Join(t.TempDir(), "data"), server.NewDatabase(t)
		st.Check(t, os.CopyFS(data, os.DirFS(folder)))
		st.Must(store.Migrate(t.Context(), data, moved, scale.Annotate, func(string, int) {}))
		answersAsItDid(t, filepath.Join(folder, "answers.json"), withKeysOf(folder), func(s *app.Settings) { s.Postgres = moved })
		if format == kv.Format {
			break
		}

		database := server.NewDatabase(t)
		testkit.RunSQL(t, database, string(st.Must(os.ReadFile(filepath.Join(folder, "postgres.sql")))))
		if _, err := store.Migrate(t.Context(), data, database, scale.Annotate, nil); err == nil {
			t.Error("a folder was moved into a database that is in use")
		}
		if format == 1 {
			// The refusal has left the table that its replicas follow.
			testkit.RunSQL(t, database, "SELECT FROM larder_changes")
		} else {
			// The dump stands for the database itself, and must not count as restored from it.
			testkit.RunSQL(t, database, "DELETE FROM larder_state WHERE kind = 'housekeeping' AND key = 'lineage'")
		}
		answersAsItDid(t, filepath.Join(folder, "postgres-answers.json"), func(s *app.Settings) { s.Postgres = database })
	}
}

func withKeysOf(folder string) func(*app.Settings) {
	read := func(name string) []string {
		return strings.Fields(string(st.Must(os.ReadFile(filepath.Join(folder, name)))))
	}
	return func(s *app.Settings) { s.APIKey, s.AdminKey = read("api-key"), read("admin-key") }
}

// answersAsItDid starts Larder at the time of a sample, and repeats its calls.
func answersAsItDid(t *testing.T, answers string, adjust ...func(*app.Settings)) {
	synctest.Test(t, func(t *testing.T) {
		var then sampleAnswers
		recorded, err := os.ReadFile(answers)
		if err := errors.Join(err, json.Unmarshal(recorded, &then)); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Until(then.At))
		// No publisher exists on this web, so every answer comes from the sample.
		l := apptest.Start(t, testkit.NewPipeWeb(t), adjust...)
		for _, call := range then.Calls {
			if now := call.madeOn(l); now.Status != call.Status || now.Says != call.Says || !holdsAll(now.Answer, call.Answer) {
				t.Errorf("%s:\n now %+v\nthen %+v", answers, now, call)
			}
		}
		// The releases of formats 1 and 2 tied a token to no key, so theirs end with the upgrade.
		want := http.StatusOK
		if format := filepath.Base(filepath.Dir(answers)); format == "1" || format == "2" {
			want = http.StatusUnauthorized
		}
		if list := l.Call(http.MethodGet, "/v1/imports", "", "Authorization", "Bearer "+then.Token); list.Status != want {
			t.Errorf("%s: a person's token gets %+v", answers, list)
		}
	})
}

func TestWriteASampleDataFolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := apptest.Start(t, testkit.NewPipeWeb(t), withGeneratedKeys, func(s *app.Settings) {
			s.Sites, s.NotifyURL = []string{"http://listed.example"}, "http://unreachable.test/hook"
		})
		answers := sampleAnswers{Calls: useEveryTable(t, l)}
		answers.Token = apptest.JSON[map[string]string](t, l.Call(http.MethodPost, "/v1/tokens", `{"user":"cook"}`), http.StatusOK)["token"]
		answers.At = time.Now().UTC()
		for i, call := range answers.Calls {
			if answers.Calls[i] = call.madeOn(l); answers.Calls[i].Status != call.Status {
				t.Fatalf("want status %d: %+v", call.Status, answers.Calls[i])
			}
		}
		if *newSample == "" {
			return
		}
		recorded, _ := json.MarshalIndent(answers, "", " ")
		// The file itself, once erased: a backup would count as restored, and serve nothing without the publishers.
		err := errors.Join(st.Erase(t.Context(), l.Store), os.Mkdir(*newSample, 0o750))
		file, readErr := os.ReadFile(filepath.Join(l.Settings.Data, kv.FileName))
		err = errors.Join(err, readErr)
		for name, content := range map[string]string{
			kv.FileName: string(withoutUnusedEnd(file)), "answers.json": string(recorded) + "\n",
			"api-key": l.Settings.APIKey[0] + "\n", "admin-key": l.Settings.AdminKey[0] + "\n",
		} {
			if err == nil {
				err = os.WriteFile(filepath.Join(*newSample, name), []byte(content), 0o600)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

// withoutUnusedEnd drops the empty pages that bbolt adds to a file in advance.
func withoutUnusedEnd(file []byte) []byte {
	size := os.Getpagesize()
	return file[:(len(bytes.TrimRight(file, "\x00"))+size-1)/size*size]
}

// useEveryTable does one of everything that leaves a record, and returns the calls that read those records.
func useEveryTable(t *testing.T, l *apptest.Larder) (calls []sampleCall) {
	l.Stop()
	st.Must(store.Check(t.Context(), store.CheckOptions{Dir: l.Config.Data, Restored: true}))
	l.Restart()
	l.Call(http.MethodPost, "/admin/v1/restore", "")
	get := func(status int, paths ...string) {
		for _, path := range paths {
			calls = append(calls, sampleCall{Method: http.MethodGet, Path: path, Status: status})
		}
	}
	post := func(path, body string, status int) string {
		return apptest.JSON[struct{ ID string }](t, l.Call(http.MethodPost, path, body), status).ID
	}

	listed := l.Web.Site("listed.example")
	listed.Robots("User-agent: *\nDisallow: /private\nSitemap: " + listed.URL("/sitemap.xml"))
	kept := listed.Recipe("/shakshuka", "Shakshuka", "4 eggs", "2 x 400g tins tomatoes", "½ tsp cumin")
	listed.Handle("/sitemap.xml", testkit.Text("application/xml", "<urlset><url><loc>"+kept+"</loc></url></urlset>"))
	get(http.StatusOK, "/v1/recipes/"+l.Keep("shakshuka", kept))
	l.Suggest(`{"dishes":["ratatouille"]}`)

	leaving, trimming := l.Web.Site("leaving.example"), l.Web.Site("trimming.example")
	get(http.StatusGone,
		"/v1/recipes/"+l.Keep("frittata", leaving.Recipe("/frittata", "Frittata")),
		"/v1/recipes/"+l.Keep("omelette", trimming.Recipe("/omelette", "Omelette")))
	for _, page := range []string{leaving.URL("/frittata"), trimming.Recipe("/soup", "Leek Soup", "2 leeks")} {
		post("/v1/imports", `{"user":"cook","url":"`+page+`"}`, http.StatusCreated)
	}
	l.Call(http.MethodPut, "/admin/v1/opt-outs/leaving.example", `{"note":"Asked by e-mail."}`)
	for decision, urls := range map[string]string{"approve": `["` + trimming.URL("/omelette") + `"]`, "reject": "[]", "": "[]"} {
		id := post("/publishers/trimming.example/removals", `{"email":"editor@trimming.example","message":"Please.","urls":`+urls+`}`, http.StatusAccepted)
		if decision != "" {
			post("/admin/v1/removals/"+id+"/"+decision, `{"note":"Reviewed."}`, http.StatusOK)
		}
		get(http.StatusOK, "/admin/v1/removals/"+id)
	}

	const form = "application/x-www-form-urlencoded"
	status := l.Call(http.MethodPost, "/publishers/listed.example/removals", "email=editor%40listed.example", "Content-Type", form).Header.Get("Location")
	l.Call(http.MethodPost, "/publishers/listed.example/recheck", "")
	status, _, _ = strings.Cut(status, "#")
	calls = append(calls, sampleCall{Method: http.MethodGet, Path: status, Status: http.StatusOK, Says: "Checked on"})
	cookie, _, _ := strings.Cut(l.Call(http.MethodPost, "/admin/sign-in", "key="+l.Settings.AdminKey[0], "Content-Type", form).Header.Get("Set-Cookie"), ";")
	token := regexp.MustCompile(`name="csrf" value="(\w+)"`).FindStringSubmatch(l.Call(http.MethodGet, "/admin", "", "Cookie", cookie).Body)[1]
	l.Call(http.MethodPost, "/admin/sign-out", "csrf="+token, "Content-Type", form, "Cookie", cookie)
	calls = append(calls, sampleCall{Method: http.MethodGet, Path: "/admin/decided", Cookie: cookie, Status: http.StatusUnauthorized})

	l.Call(http.MethodPut, "/admin/v1/hidden/poor.example", `{"note":"Recipes that do not work."}`)
	refusing := l.Web.Site("refusing.example")
	l.Search.Set("goulash", refusing.Handle("/goulash", testkit.Status(http.StatusForbidden)))
	l.Suggest(`{"dishes":["goulash"]}`)
	get(http.StatusOK, "/admin/v1/hidden")

	followed := l.Web.Site("followed.example")
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 48)))
	followed.Handle("/pancakes.png", testkit.Text("image/png", picture.String()))
	entry := followed.Handle("/pancakes", testkit.HTML(strings.Replace(testkit.RecipePage("Pancakes"), `"name"`, `"image":"/pancakes.png","name"`, 1)))
	feed := followed.Handle("/feed", testkit.Text("application/rss+xml", `<rss version="2.0"><channel><item><link>`+entry+`</link></item></channel></rss>`))
	post("/admin/v1/feeds", `{"url":"`+feed+`"}`, http.StatusCreated)
	time.Sleep(time.Minute)
	post("/admin/v1/reprocess", "", http.StatusAccepted)
	post("/admin/v1/signing-key/rotate", "", http.StatusOK)
	time.Sleep(time.Second)

	const pancakes = "/v1/search?q=pancakes&fetch=false"
	get(http.StatusOK, pancakes, regexp.MustCompile(`/thumbnails/[^"]+`).FindString(l.Call(http.MethodGet, pancakes, "").Body),
		"/v1/search?ingredient=eggs&fetch=false", "/v1/imports?user=cook", "/v1/withdrawals",
		"/admin/v1/opt-outs", "/admin/v1/feeds", "/admin/v1/reprocess", botauth.DirectoryPath)
	return append(calls,
		sampleCall{Method: http.MethodPost, Path: "/v1/suggestions", Body: `{"dishes":["shakshuka"]}`, Status: http.StatusOK},
		sampleCall{Method: http.MethodPost, Path: "/v1/imports", Body: `{"user":"cook","url":"` + trimming.URL("/omelette") + `"}`, Status: http.StatusUnprocessableEntity})
}
