package extract

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
)

func FuzzRead(f *testing.F) {
	for _, html := range soupSpellings {
		f.Add(html)
	}
	f.Add(soup(`"image":"a-10x10.jpg","datePublished":"March 5, 2024 at 3pm","recipeYield":"2 dozen","author":"by Ada","inLanguage":"en"`))
	f.Fuzz(func(t *testing.T, html string) {
		doc, err := Read(Page{URL: pageURL, ContentType: utf8HTML, Body: []byte(html), KeepMarkup: true})
		if err != nil {
			if asRefusal(err) == nil {
				t.Fatalf("%v is not a refusal", err)
			}
			return
		}
		r := doc.Recipe
		if r == nil {
			return
		}
		for _, text := range append(ingredientsOf(r), r.Title, r.Author, r.Description, strings.Join(stepsOf(r), "")) {
			assertOneCleanLine(t, text)
		}
		if r.ImageURL != "" && !strings.HasPrefix(r.ImageURL, "http") {
			t.Errorf("image %q", r.ImageURL)
		}
		if _, err := json.Marshal(r); err != nil {
			t.Error(err)
		}
		if rebuilt, err := FromMarkup(doc.Markup, pageURL); err != nil || rebuilt.HasSteps || !json.Valid(doc.Markup) {
			t.Errorf("markup %s: %v", doc.Markup, err)
		}
	})
}

func assertOneCleanLine(t *testing.T, text string) {
	t.Helper()
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) || text != strings.TrimSpace(text) {
		t.Errorf("%q is not one clean line", text)
	}
}

// FuzzJSON holds the lenient parser to encoding/json wherever that accepts the text.
func FuzzJSON(f *testing.F) {
	for _, seed := range []string{soupNode(""), `[1,-2.5e3,true,null,{"":[]}]`, `["\ud83c\udf6e\ud83c\/\\","a" , "b"]`, `{a:'b',/*c*/"d":"9" pan"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var parser jsonParser
		roots := parser.parse(text)
		if parser.err != nil {
			return
		}
		for _, root := range roots {
			if written := root.appendJSON(nil); !json.Valid(written) {
				t.Fatalf("wrote %s", written)
			}
		}
		var want, got []any
		if !utf8.ValidString(text) || !json.Valid([]byte(text)) || json.Unmarshal([]byte(text), &want) != nil || want == nil {
			return
		}
		if len(roots) != 1 || json.Unmarshal(roots[0].appendJSON(nil), &got) != nil {
			t.Fatalf("read %d values", len(roots))
		}
		equal(t, got, want)
	})
}

func FuzzShortFields(f *testing.F) {
	for text := range durations {
		f.Add(text)
	}
	f.Add("Serves 4-6")
	f.Add("Mon, 25 Mar 2024 10:00:00 GMT")
	f.Fuzz(func(t *testing.T, text string) {
		value := textMember("", text)
		if got := minutes(food.English(), value); got < 0 || got > parse.MostMinutes {
			t.Errorf("%d minutes", got)
		}
		if _, got := madeOf(food.English().Language, value); got < 0 || got > parse.MostServings {
			t.Errorf("%d servings", got)
		}
		if _, err := firstDate(value).MarshalJSON(); err != nil {
			t.Error(err)
		}
	})
}

func FuzzSteps(f *testing.F) {
	for _, seed := range []string{"1. Chop. 2. Fry.", "Step 1\nChop it.Fry it.", "<h3>Top</h3>&lt;p&gt;**Chop**,\nthen [fry](/x)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, step := range readSteps(object(textMember("recipeInstructions", text))) {
			assertOneCleanLine(t, step.Text)
			assertOneCleanLine(t, step.Section)
			if !hasWords(step.Text) {
				t.Errorf("the step %q says nothing", step.Text)
			}
		}
	})
}
