package feed_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"larder/cache"
	"larder/internal/app/apptest"
	"larder/internal/kv"
	"larder/internal/recipe"
	"larder/internal/store/feeds"
	"larder/internal/testkit"
	"larder/internal/web/extract"
)

var stepMarkup = regexp.MustCompile(`(?i)recipeInstructions|HowTo(Step|Section|Direction|Tip)|"steps?":`)

func unpack(t *testing.T, path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	page, _ := io.ReadAll(unpacked)
	return page
}

func TestRealPagesAreStoredWithoutStepsAndReprocessToTheSameRecipes(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "data", "pages"), "*", "*.html.gz"))
	if testkit.RanWithoutRace(t) {
		return
	}
	onFakeClock(t, func(t *testing.T, l *apptest.Larder, site *testkit.Site) {
		var urls []string
		want := map[string]recipe.Recipe{}
		for i, file := range testkit.Sample(files) {
			page := unpack(t, file)
			url := site.Handle(fmt.Sprint("/", i), testkit.HTML(string(page)))
			urls = append(urls, url)
			if read, err := extract.Read(extract.Page{URL: url, ContentType: "text/html; charset=utf-8", Body: page, KeepMarkup: true}); err == nil && read.Recipe != nil {
				// The tests of extract hold this to the page's own recipe, less its steps.
				stepless, err := extract.FromMarkup(read.Markup, url)
				if err != nil {
					t.Fatal(err)
				}
				want[url] = *stepless
			}
		}
		// The pages' images are on hosts that this web does not have.
		follow(t, l, site.Handle("/feed", document(`<rss><channel>%s</channel></rss>`, `<item><link>%s</link><!-- %s --></item>`, now(urls...))))
		time.Sleep(3 * time.Hour)

		held := l.Store.Copies.Entries()
		for _, entry := range held {
			_ = l.Store.Copies.Rebuild(t.Context(), entry.ID, func(cache.Content) (*recipe.Recipe, error) { return &recipe.Recipe{}, nil })
		}
		requests := len(site.Requests())
		l.Call(http.MethodPost, "/admin/v1/reprocess", "")
		synctest.Wait()
		progress := apptest.JSON[feeds.Reprocessing](t, l.Call(http.MethodGet, "/admin/v1/reprocess", ""), http.StatusOK)
		if len(held) < testkit.Rounds(650) || progress.Running || progress.Changed != len(held) || len(site.Requests()) != requests {
			t.Errorf("%d copies, %+v", len(held), progress)
		}
		for _, entry := range held {
			content, _ := l.Store.Copies.Content(t.Context(), entry.ID)
			// Only the steps gave StepFoods and Equipment, which went when the copy was emptied above.
			content.Recipe.ID, content.Recipe.StepFoods, content.Recipe.Equipment = "", want[entry.URL].StepFoods, want[entry.URL].Equipment
			if diff := cmp.Diff(want[entry.URL], content.Recipe); diff != "" {
				t.Errorf("%s:\n%s", entry.URL, diff)
			}
		}
		stored, _ := os.ReadFile(filepath.Join(l.Config.Data, kv.FileName))
		if at := stepMarkup.FindIndex(stored); at != nil {
			t.Errorf("the data file holds %q", stored[max(at[0]-80, 0):at[1]+80])
		}
	})
}
