package extract

import (
	"fmt"
	"strings"
	"testing"

	"larder/internal/recipe"
)

func TestRobotsMeta(t *testing.T) {
	doc := mustRead(t, htmlPage(`<META NAME="Robots" CONTENT="NoIndex, follow"><meta name="LarderBot" content="noarchive">
		<meta name="description" content="none"><meta name="viewport" content="width=device-width">`+soup("")+`<meta name="robots" content="none">`))
	equal(t, doc.Robots, []Meta{{"robots", "NoIndex, follow"}, {"larderbot", "noarchive"}, {"robots", "none"}})
}

func TestFeeds(t *testing.T) {
	doc := mustRead(t, htmlPage(`<link rel="alternate" type="application/rss+xml" href="/feed/">
		<link rel="alternate" type="application/rss+xml" href="https://cook.example/feed/">
		<link REL="Alternate" type="application/atom+xml" href="atom.xml?a=1&amp;b=2">
		<link rel="alternate" type="application/rss+xml" href="/comments/feed/">
		<link rel="alternate" type="application/rss+xml" title="Soup Comments Feed" href="/soup/feed/">
		<link rel="alternate" type="application/rss+xml" href="javascript:feed()"><link rel="alternate" hreflang="de" href="/de/">`))
	equal(t, doc.Feeds, []string{"https://cook.example/feed/", "https://cook.example/recipes/atom.xml?a=1&b=2"})
}

func TestVideoDescription(t *testing.T) {
	video := jsonLD(`{"@type":"VideoObject","description":"Recipe:\nhttps://cook.example/a?x=1&copy=2&amp;region=uk"}`)
	for html, want := range map[string]string{
		video + meta("og:description", "Other"): "Recipe:\nhttps://cook.example/a?x=1&copy=2&region=uk",
		`<p itemscope itemtype="https://schema.org/VideoObject"><meta itemprop="description" content="Soup night">`: "Soup night",
		meta("og:description", "See https://cook.example/a and https://cook.example/le..."):                         "See https://cook.example/a and",
		video + soup(""): "",
	} {
		equal(t, mustRead(t, htmlPage(html)).VideoDescription, want)
	}
}

func TestCharsets(t *testing.T) {
	latin := soup(`"name":"Cr` + "\xe8" + `me"`)
	for name, page := range map[string]Page{
		"header":              {ContentType: "TEXT/HTML; Charset=ISO-8859-1", Body: []byte(latin)},
		"meta element":        {ContentType: "text/html", Body: []byte(`<meta charset="windows-1252">` + latin)},
		"byte order mark":     {ContentType: "text/html; charset=iso-8859-1", Body: []byte("\ufeff" + soup(`"name":"Crème"`))},
		"undeclared UTF-8":    {ContentType: "text/html", Body: []byte(soup(`"name":"Crème"`))},
		"undeclared Latin-1":  {ContentType: "text/html", Body: []byte(strings.Repeat(" ", 200_000) + latin)},
		"stray byte in an ad": htmlPage(soup(`"name":"Crème"`) + "<p>\xe8"),
	} {
		t.Run(name, func(t *testing.T) { equal(t, mustRead(t, page).Recipe.Title, "Crème") })
	}
	lateUTF8 := Page{ContentType: "text/html", Body: []byte(strings.Repeat(" ", 200_000) + soup(`"name":"Żurek, борщ, 味噌汁"`))}
	equal(t, mustRead(t, lateUTF8).Recipe.Title, "Żurek, борщ, 味噌汁")
	assertRefused(t, htmlPage(latin), recipe.NoRecipe, "not valid UTF-8")
	assertRefused(t, Page{ContentType: "application/pdf", Body: []byte(soup(""))}, recipe.NoRecipe, "application/pdf")
}

func assertRefused(t *testing.T, page Page, reason recipe.Reason, cause string) {
	t.Helper()
	if refusal := refusalOf(page); refusal == nil || refusal.Reason != reason || !strings.Contains(refusal.Detail, cause) {
		t.Errorf("got %v, want %s naming %q", refusal, reason, cause)
	}
}

func TestLimits(t *testing.T) {
	nested := func(open, end string, depth int) string {
		return strings.Repeat(open, depth) + strings.Repeat(end, depth)
	}
	list := func(item string, length int) string { return "[" + strings.Repeat(item+",", length) + "]" }
	for name, limit := range map[string]struct {
		page         func(int) string
		within, past int
		cause        string
	}{
		"JSON depth":               {func(n int) string { return soup("") + jsonLD(nested("[", "]", n)) }, maxDataDepth, maxDataDepth + 1, "deeper than 100"},
		"JSON values":              {func(n int) string { return soup("") + jsonLD(list("1", n)) }, maxDataValues - 20, maxDataValues, "200000 values"},
		"item depth":               {func(n int) string { return microdataSoup(nested(`<div itemprop="about" itemscope>`, "</div>", n)) }, 90, maxDataDepth, "deeper than 100"},
		"HTML depth":               {func(n int) string { return microdataSoup(nested("<div>", "</div>", n)) }, 500, maxHTMLDepth, "deeper than 512"},
		"HTML parts":               {func(n int) string { return microdataSoup(strings.Repeat("<hr a b c d e f g h i>", n)) }, 1000, maxHTMLParts / 10, "500000 tags"},
		"ingredients":              {func(n int) string { return soup(`"recipeIngredient":` + list(`"1 egg"`, n)) }, recipe.MaxListLength, recipe.MaxListLength + 1, "1000 ingredients"},
		"steps":                    {func(n int) string { return soup(`"recipeInstructions":` + list(`"Stir."`, n)) }, recipe.MaxListLength, recipe.MaxListLength + 1, "or steps"},
		"lines of one block":       {func(n int) string { return soup(`"recipeInstructions":"` + strings.Repeat(`Stir.\n`, n) + `"`) }, recipe.MaxListLength, recipe.MaxListLength + 1, "or steps"},
		"references that multiply": {referenceBomb, 5, 40, "larger than 4 MB"},
		"properties that multiply": {func(n int) string {
			return microdataSoup(strings.Repeat(`<div itemprop="about">`, n) + strings.Repeat("words ", 10_000) + strings.Repeat("</div>", n))
		}, 5, 400, "more than 20 MB"},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, recipeOf(t, limit.page(limit.within)).Title, "Leek Soup")
			assertRefused(t, htmlPage(limit.page(limit.past)), recipe.TooLarge, limit.cause)
		})
	}
}

// referenceBomb doubles the recipe's markup with each level.
func referenceBomb(levels int) string {
	page := soup(`"author":{"@id":"#0"}`)
	for i := range levels {
		page += jsonLD(fmt.Sprintf(`{"@id":"#%d","author":[{"@id":"#%d"},{"@id":"#%[2]d"}]}`, i, i+1))
	}
	return page
}

func TestPageSizeLimit(t *testing.T) {
	largest := soup("") + strings.Repeat(" ", MaxPageBytes-len(soup("")))
	assertSoup(t, recipeOf(t, largest))
	assertRefused(t, htmlPage(largest+" "), recipe.TooLarge, "larger than 10 MB")
}

func TestDeepHTMLDoesNotMatterWithoutMicrodata(t *testing.T) {
	assertSoup(t, recipeOf(t, strings.Repeat("<div>", 10*maxHTMLDepth)+soup("")))
}

// unclosedFormatting has a browser copy 400 elements into each of its paragraphs.
func unclosedFormatting(size int) string {
	page := "<p>"
	for i := range 400 {
		page += fmt.Sprintf("<b a=%d>", i)
	}
	const paragraph = "</p><p>Some words about supper."
	return microdataSoup(page + strings.Repeat(paragraph, size/len(paragraph)))
}

func TestTheTreeIsNoLargerThanThePage(t *testing.T) {
	page := unclosedFormatting(8000)
	for _, html := range []string{page, "<svg><style>" + page, `<title/><p a="</title>` + strings.ReplaceAll(page, `"`, "") + `">`} {
		tree, err := buildTree([]byte(html))
		if err != nil {
			t.Fatal(err)
		}
		if elements := tree.Find("*").Length(); elements > strings.Count(html, "<")+3 {
			t.Errorf("%.30q has %d elements", html, elements)
		}
	}
	assertSoup(t, recipeOf(t, page))
}

func TestALongBaseMakesNoLongAddress(t *testing.T) {
	r := recipeOf(t, `<base href="/`+strings.Repeat("a", 1<<20)+`/">`+soup(`"image":"a.jpg"`))
	if len(r.ImageURL) > maxURLBytes {
		t.Errorf("the picture's address has %d bytes", len(r.ImageURL))
	}
}
