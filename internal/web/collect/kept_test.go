package collect_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/kv"
	"larder/internal/testkit"
)

const (
	secretLine = "3 smoked quinces"
	secretStep = "Bury the quinces under the embers until the skins blister."
)

// spellings holds one recipe in each kind of markup. MARK stands for further markup, in JSON-LD.
var spellings = map[string]string{
	"JSON-LD": `<script type="application/ld+json">[MARK,{"@type":"Recipe","name":"Hummus","description":"` + secretStep + `",
		"recipeIngredient":["4 eggs","` + secretLine + `"],"recipeInstructions":[{"@type":"HowToSection","itemListElement":[{"@type":"HowToStep","text":"` + secretStep + `"}]}]}]</script>`,
	"microdata": `<script type="application/ld+json">MARK</script><div itemscope itemtype="https://schema.org/Recipe"><h1 itemprop="name">Hummus</h1>
		<p itemprop="recipeIngredient">4 eggs<p itemprop="recipeIngredient">` + secretLine + `<p itemprop="recipeInstructions">` + secretStep + `</div>`,
	"h-recipe": `<script type="application/ld+json">MARK</script><div class="h-recipe"><h1 class="p-name">Hummus</h1>
		<p class="p-ingredient">4 eggs<p class="p-ingredient">` + secretLine + `<p class="e-instructions">` + secretStep + `</div>`,
}

func follow(l *apptest.Larder, site *testkit.Site, page string) {
	feed := site.Handle("/feed", testkit.Text("text/xml", "<rss><channel><item><link>"+page+"</link></item></channel></rss>"))
	l.Call(http.MethodPost, "/admin/v1/feeds", fmt.Sprintf(`{"url":%q}`, feed))
	time.Sleep(time.Minute)
}

func isStored(t *testing.T, l *apptest.Larder, text string) bool {
	stored, err := os.ReadFile(filepath.Join(l.Config.Data, kv.FileName))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Contains(string(stored), text)
}

func TestNoAgentKeepsOrServesAnythingOfAPaywalledPage(t *testing.T) {
	for name, markup := range spellings {
		synctest.Test(t, func(t *testing.T) {
			l := apptest.Start(t, testkit.NewPipeWeb(t))
			site := l.Web.Site("a.example")
			page := site.Handle("/hummus", testkit.HTML(strings.Replace(markup, "MARK", `{"@type":"WebPage","isAccessibleForFree":"False"}`, 1)))
			l.Search.Set("hummus", page)
			follow(l, site, page)
			for _, answer := range []apptest.Response{
				l.Call(http.MethodPost, "/v1/suggestions", `{"dishes":["hummus"]}`),
				l.Call(http.MethodPost, "/v1/imports", fmt.Sprintf(`{"user":"ana","url":%q}`, page)),
				l.Call(http.MethodGet, "/admin/v1/feeds", ""),
			} {
				if !strings.Contains(answer.Body, `"paywalled"`) || strings.Contains(answer.Body, "quince") {
					t.Errorf("%s: %s", name, answer.Body)
				}
			}
			if isStored(t, l, "quince") {
				t.Errorf("%s: the data file holds the recipe", name)
			}
		})
	}
}

func TestAFeedStoresNoStepInAnyKindOfMarkup(t *testing.T) {
	for name, markup := range spellings {
		synctest.Test(t, func(t *testing.T) {
			l := apptest.Start(t, testkit.NewPipeWeb(t))
			site := l.Web.Site("a.example")
			follow(l, site, site.Handle("/hummus", testkit.HTML(strings.Replace(markup, "MARK", `{"@type":"Article","articleBody":"`+secretStep+`"}`, 1))))
			if !isStored(t, l, secretLine) || isStored(t, l, "embers") {
				t.Errorf("%s: the data file lacks the ingredients, or holds the step", name)
			}
		})
	}
}
