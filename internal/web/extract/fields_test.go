package extract

import (
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"larder/internal/recipe"
)

// checkField reads each page and compares one field of its recipe.
func checkField[T any](t *testing.T, field func(*recipe.Recipe) T, pages map[string]T) {
	t.Helper()
	for html, want := range pages {
		if diff := cmp.Diff(want, field(recipeOf(t, html))); diff != "" {
			t.Errorf("%s\n(-want +got):\n%s", html, diff)
		}
	}
}

// checkProperty is checkField for pages that differ in one property's JSON.
func checkProperty[T any](t *testing.T, property string, field func(*recipe.Recipe) T, values map[string]T) {
	t.Helper()
	pages := map[string]T{}
	for value, want := range values {
		pages[soup(`"`+property+`":`+value)] = want
	}
	checkField(t, field, pages)
}

func meta(name, content string) string {
	return `<meta property="` + name + `" content="` + content + `">`
}

func TestText(t *testing.T) {
	checkProperty(t, "name", func(r *recipe.Recipe) string { return r.Title }, map[string]string{
		`"Mac &amp;amp; Cheese"`:                        "Mac & Cheese",
		`"Nan&amp;#39;s &frac12; cake"`:                 "Nan's ½ cake",
		`"Cr\u00e8me \ud83c\udf6e"`:                     "Crème 🍮",
		`"<b>Bold<\/b> &lt;i&gt;soup&lt;/i&gt;"`:        "Bold soup",
		`"Soup<img src=x onerror=alert(1)>"`:            "Soup",
		`"Soup<script>alert(1)<\/script>"`:              "Soup",
		`"Soup in <30 minutes"`:                         "Soup in <30 minutes",
		`" Soft\u00ad\u200bened\u00a0 \u0000leeks "`:    "Softened leeks",
		`"A **bold** [soup](https://cook.example/x)"`:   "A bold soup",
		`"Flour** and salt**"`:                          "Flour** and salt**",
		`"Mac \\u0026 cheese"`:                          "Mac & cheese",
		`"Â½ crÃ¨me, Nanâ€™s"`:                          "½ crème, Nan’s",
		`"MAÇÃ E PÂTÉ"`:                                 "MAÇÃ E PÂTÉ",
		`"The 9" pie"`:                                  `The 9" pie`,
		`[{"@value":"Soupe","@language":"fr"}, "Soup"]`: "Soupe",
	})
	checkProperty(t, "description", func(r *recipe.Recipe) string { return r.Description }, map[string]string{
		`"<p>Warm.</p><p>Quick.</p>"`: "Warm. Quick.", `false`: "", `null`: "", `"null"`: "", `"undefined"`: "",
	})
}

var durations = map[string]int{
	"PT1H30M": 90, "PT90M": 90, "P0Y0M0DT0H35M0.000S": 35, "PT3900S": 65, "P1DT2H": 1560, "PT1.5H": 90, "PT0,5H": 30, "pt20m": 20,
	"P1W": 10080, "PT15-20M": 20, "PT1 hourM": 60, "PT30S": 1, "45": 45, "45 mins": 45, "1 hr 15 min": 75, "1h30": 90, "1:30": 90,
	"00:20:00": 20, "1½ hours": 90, "1 1/2 hours": 90, "half an hour": 30, "an hour and a half": 90, "Two hours": 120,
	"20-25 minutes": 25, "1 to 2 hours": 120, "45 min - 1 hour": 60, "1 hour 10-15 minutes": 75, "about 10 minutes, plus chilling": 10,
	"1 Std. 10 Min.": 70, "2 heures": 120, "1 ч 20 мин": 80, "1時間30分": 90, "2 days": 2880, "zwei Stunden": 120, "20-25": 25,
	"": 0, "PT": 0, "PT0M": 0, "PT-5M": 0, "-PT5M": 0, "overnight": 0, "PT29000000M": 0, "4 servings": 0,
}

func TestDurations(t *testing.T) {
	values := map[string]int{`25`: 25, `["","PT5M"]`: 5, `{"@type":"Duration","minValue":"PT5M","maxValue":"PT8M"}`: 8, `{"value":2,"unitText":"hours"}`: 120}
	for text, want := range durations {
		values[strconv.Quote(text)] = want
	}
	checkProperty(t, "totalTime", func(r *recipe.Recipe) int { return r.TotalMinutes }, values)
}

func TestAMissingTotalIsPrepPlusCook(t *testing.T) {
	checkField(t, func(r *recipe.Recipe) [3]int { return [3]int{r.PrepMinutes, r.CookMinutes, r.TotalMinutes} }, map[string][3]int{
		soup(`"prepTime":"PT10M","cookTime":"PT20M"`):                              {10, 20, 30},
		soup(`"prepTime":"PT10M","cookTime":"PT20M","totalTime":"PT0M"`):           {10, 20, 30},
		soup(`"prepTime":"PT10M","cookTime":"PT20M","totalTime":"PT2H"`):           {10, 20, 120},
		microdataSoup(`<time itemprop="cookTime" datetime="PT20M">a while</time>`): {0, 20, 20},
	})
}

func TestYield(t *testing.T) {
	type made struct {
		Yield    string
		Servings int
	}
	checkProperty(t, "recipeYield", func(r *recipe.Recipe) made { return made{r.Yield, r.Servings} }, map[string]made{
		`4`: {"4", 4}, `["4","4 bowls"]`: {"4 bowls", 4}, `"Serves 4-6"`: {"Serves 4-6", 4}, `"Serves six"`: {"Serves six", 6},
		`"1 loaf (12 servings)"`: {"1 loaf (12 servings)", 12}, `"2 dozen"`: {"2 dozen", 24}, `"Für 4 Personen"`: {"Für 4 Personen", 4},
		`"2人分"`: {"2人分", 2}, `{"value":6,"unitText":"slices"}`: {"6 slices", 6}, `"Serves seven"`: {"Serves seven", 7},
		`"750 g"`: {"750 g", 0}, `"9-inch pie"`: {"9-inch pie", 0}, `"a crowd"`: {"a crowd", 0}, `0`: {}, `""`: {},
		`["1","1 loaf (12 servings)"]`: {"1 loaf (12 servings)", 12}, `{"minValue":4,"maxValue":6}`: {"4-6", 4}, `"a dozen"`: {"a dozen", 12},
		`"1/2 cup"`: {"1/2 cup", 0}, `"1,000 g"`: {"1,000 g", 0},
	})
}

func TestBestImage(t *testing.T) {
	const site = "https://cook.example/"
	checkField(t, func(r *recipe.Recipe) string { return r.ImageURL }, map[string]string{
		soup(`"image":"a.jpg"`):                                                      site + "recipes/a.jpg",
		soup(`"image":"//cdn.example/a.jpg?x=1&amp;copy=2"`):                         "https://cdn.example/a.jpg?x=1&copy=2",
		soup(`"image":[false,"null"]`) + meta("og:image", "/b.jpg"):                  site + "b.jpg",
		soup(`"image":"` + site + `a.jpg?w=30, ` + site + `b.jpg?w=90"`):             site + "b.jpg?w=90",
		soup(`"image":"/my soup.jpg"`):                                               site + "my%20soup.jpg",
		`<base href="/media/">` + soup(`"image":"a.jpg"`):                            site + "media/a.jpg",
		soup(`"image":["/a-150x150.jpg","/a-1200x800.jpg","/a-500x500.jpg"]`):        site + "a-1200x800.jpg",
		soup(`"image":["/a.jpg?w=300","/a.jpg?w=900"]`):                              site + "a.jpg?w=900",
		soup(`"image":["/a-225x225.jpg","/a.jpg"]`):                                  site + "a.jpg",
		soup(`"image":["/a.jpg?resize=225%2C225","/a.jpg"]`):                         site + "a.jpg",
		soup(`"image":[{"url":"/a.jpg","width":90},{"url":"/b.jpg","width":"900"}]`): site + "b.jpg",
		soup(`"image":{"@id":"#i"}`) + jsonLD(`{"@id":"#i","contentUrl":"/b.jpg"}`):  site + "b.jpg",
		soup(`"image":"/a.jpg"`) + meta("og:image", "/b.jpg"):                        site + "a.jpg",
		soup(`"image":"/a-300x200.jpg"`) + meta("twitter:image", "/b-900x600.jpg"):   site + "b-900x600.jpg",

		soup(`"image":"/a-300x200.jpg"`) + meta("og:image", "/b.jpg") + meta("og:image:width", "1200"): site + "b.jpg",
		soup(`"image":"/a-300x200.jpg"`) + meta("og:image", "/site-logo-2000x2000.png"):                site + "a-300x200.jpg",
		microdataSoup(`<img itemprop="image" src="data:image/gif;base64,R0" data-src="/a.jpg">`):       site + "a.jpg",
		soup(`"image":["javascript:alert(1)","data:image/png;base64,AA","/Site-Icon.png","/a.svg"]`):   "",
	})
}

func TestAuthor(t *testing.T) {
	checkField(t, func(r *recipe.Recipe) string { return r.Author }, map[string]string{
		soup(`"author":"by Ada"`): "Ada",
		soup(`"author":[{"name":"Ada"},{"givenName":"Bo","familyName":"Li"},"Ada"]`):    "Ada, Bo Li",
		soup(`"author":{"@id":"#a"}`) + jsonLD(`{"@id":"#a","name":"Ada"}`):             "Ada",
		soup(`"author":"#a"`) + jsonLD(`{"@id":"#a","name":"Ada"}`):                     "Ada",
		soup(``) + jsonLD(`{"@type":"BlogPosting","author":{"name":"Ada"}}`):            "Ada",
		soup(``) + `<meta name="Author" content="Ada">`:                                 "Ada",
		microdataSoup(`<a itemprop="author" href="/ada">Ada</a>`):                       "Ada",
		soup(`"author":[{"@id":"#nobody"},"https://social.example/ada"]`):               "",
		soup(`"review":{"@type":"Review","author":{"@type":"Person","name":"Reader"}}`): "",
	})
}

func TestPublisher(t *testing.T) {
	checkField(t, func(r *recipe.Recipe) recipe.Source { return r.Source }, map[string]recipe.Source{
		soup(`"publisher":{"name":"Cook"}`) + meta("og:site_name", "Other"): {URL: pageURL, Publisher: "Cook"},
		soup(``) + meta("og:site_name", "Pot &amp;amp; Pan"):                {URL: pageURL, Publisher: "Pot & Pan"},
		soup(``) + jsonLD(`{"@type":"WebSite","name":"Cook"}`):              {URL: pageURL, Publisher: "Cook"},
		soup(``) + `<link rel="canonical" href="https://other.example/">`:   {URL: pageURL},
	})
}

func TestLanguage(t *testing.T) {
	checkField(t, func(r *recipe.Recipe) string { return r.Language }, map[string]string{
		`<html lang="en">` + soup(`"inLanguage":"de"`):                       "de",
		`<html lang="EN-gb">` + soup(`"inLanguage":"not a tag"`):             "en-GB",
		meta("og:locale", "pt_BR") + soup(``):                                "pt-BR",
		soup(`"inLanguage":{"name":"French","alternateName":"fr"}`):          "fr",
		`<meta http-equiv="Content-Language" content="nl">` + soup(``):       "nl",
		`<html lang="{{ lang }}">` + soup(``) + `<p lang="it">Buon appetito`: "",
	})
}

func TestPublishedTime(t *testing.T) {
	published := func(r *recipe.Recipe) string {
		if r.PublishedAt.IsZero() {
			return ""
		}
		return r.PublishedAt.Format(time.RFC3339)
	}
	const midnight = "2024-03-25T00:00:00Z"
	checkProperty(t, "datePublished", published, map[string]string{
		`"2024-03-25T02:00:00+02:00"`: midnight, `"2024-03-25T02:00:00+0200"`: midnight, `"2024-03-25"`: midnight, `"2024/03/25"`: midnight,
		`"March 25, 2024"`: midnight, `"25 Mar 2024"`: midnight, `"25/03/2024"`: midnight, `"03/25/2024"`: midnight,
		`"01.02.2024"`: "2024-02-01T00:00:00Z", `"01/02/2024"`: "", `"0000-00-00"`: "", `"1970-01-01"`: "", `"last week"`: "",
	})
	checkField(t, published, map[string]string{soup(``) + meta("article:published_time", midnight): midnight})
}

func TestNutrition(t *testing.T) {
	checkProperty(t, "nutrition", func(r *recipe.Recipe) map[string]string { return r.Nutrition }, map[string]map[string]string{
		`{"calories":240,"fatContent":"9 g","sugarContent":" g","servingSize":"a bowl"}`: {"calories": "240", "fat_content": "9 g", "serving_size": "a bowl"},
		`[{"proteinContent":{"value":4,"unitText":"g"}}]`:                                {"protein_content": "4 g"},
		`{"@type":"NutritionInformation","calories":null}`:                               nil,
	})
}

func TestRating(t *testing.T) {
	checkProperty(t, "aggregateRating", func(r *recipe.Recipe) *recipe.Rating { return r.Rating }, map[string]*recipe.Rating{
		`{"ratingValue":4.666,"ratingCount":12,"reviewCount":3}`: {Value: 4.67, Count: 12},
		`{"ratingValue":"4,5","reviewCount":"1,204"}`:            {Value: 4.5, Count: 1204},
		`{"ratingValue":90,"bestRating":100}`:                    {Value: 4.5},
		`{"ratingValue":0,"ratingCount":0}`:                      nil,
		`{"ratingValue":90}`:                                     nil,
	})
}

func TestCommentCount(t *testing.T) {
	checkField(t, func(r *recipe.Recipe) int { return r.CommentCount }, map[string]int{
		soup(`"commentCount":"8"`):                                8,
		soup(``) + jsonLD(`{"@type":"Article","commentCount":3}`): 3,
		soup(`"interactionStatistic":[{"interactionType":"https://schema.org/LikeAction","userInteractionCount":99},
			{"interactionType":{"@type":"CommentAction"},"userInteractionCount":5}]`): 5,
	})
}

func TestFieldsThatThePageLacksAreLeftOut(t *testing.T) {
	equal(t, recipeOf(t, jsonLD(`{"@type":"Recipe","name":"Toast"}`)),
		&recipe.Recipe{Card: recipe.Card{Title: "Toast", Source: recipe.Source{URL: pageURL}}})
}
