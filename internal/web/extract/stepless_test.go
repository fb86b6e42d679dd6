package extract

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"larder/internal/recipe"
)

var stepName = regexp.MustCompile(`(?i)instruction|howto(step|section|direction|tip)|^steps?$`)

// assertStepless checks a page's kept markup with encoding/json, not with the reader that wrote it.
func assertStepless(t *testing.T, doc *Document, pageURL string) {
	t.Helper()
	var markup any
	if err := json.Unmarshal(doc.Markup, &markup); err != nil {
		t.Fatalf("the markup is not JSON: %v", err)
	}
	var texts strings.Builder
	walkJSON(markup, "", func(key, text string) {
		if stepName.MatchString(key) || key == "@type" && stepName.MatchString(text) {
			t.Errorf("the markup has %s: %.60q", key, text)
		}
		if text := plainText(text); text != doc.Recipe.Title && strings.Contains(text, " ") {
			texts.WriteString(phrase(text) + "|")
		}
	})
	for _, step := range doc.Recipe.Steps {
		// A shorter step may be no more than an ingredient's line.
		if len(words(step.Text)) >= runWords && strings.Contains(texts.String(), phrase(step.Text)) {
			t.Errorf("the markup has the step %.80q", step.Text)
		}
	}
	rebuilt, err := FromMarkup(doc.Markup, pageURL)
	if err != nil {
		t.Fatal(err)
	}
	want := *doc.Recipe
	withoutSteps(&want)
	// That verdict is stored beside the markup, which has no steps to give it.
	want.StepFoods, want.Equipment = nil, nil
	equal(t, rebuilt, &want)
}

// walkJSON visits every name, and every string with the name that it is under.
func walkJSON(value any, key string, visit func(key, text string)) {
	switch value := value.(type) {
	case string:
		visit(key, value)
	case []any:
		for _, item := range value {
			walkJSON(item, key, visit)
		}
	case map[string]any:
		for name, member := range value {
			visit(name, "")
			walkJSON(member, name, visit)
		}
	}
}

func readKeeping(t *testing.T, page Page) *Document {
	t.Helper()
	page.KeepMarkup = true
	return mustRead(t, page)
}

func TestKeptMarkupOfEverySpelling(t *testing.T) {
	for name, html := range soupSpellings {
		t.Run(name, func(t *testing.T) { assertStepless(t, readKeeping(t, htmlPage(html)), pageURL) })
	}
}

func TestStepsHideNowhereInKeptMarkup(t *testing.T) {
	const step = "Whisk the zabaglione over simmering water until it holds a trail."
	for name, members := range map[string]string{
		"description":    `"description":"Lovely. <b>WHISK</b> the zabaglione over simmering water until it&hellip;"`,
		"article body":   `"articleBody":"Beat the zabaglione."`,
		"video":          `"video":{"transcript":"Beat the zabaglione.","hasPart":[{"@type":"Clip","name":"Zabaglione"}]}`,
		"nested recipe":  `"isBasedOn":[{"@type":"Recipe","schema:recipeInstructions":"Beat the zabaglione."}]`,
		"stray step":     `"about":{"x":[{"@type":["HowToStep"],"name":"Beat the zabaglione."}]}`,
		"unknown name":   `"notes":{"a":[["` + step + `"]]}`,
		"other spelling": `"cooking_directions":"Beat the zabaglione."`,
		"ingredient":     `"recipeIngredient":["2 eggs","` + step + `"]`,
		"in a block":     `"recipeIngredient":"2 eggs\n` + step + `"`,
	} {
		t.Run(name, func(t *testing.T) {
			doc := readKeeping(t, htmlPage(soup(members+`,"recipeCuisine":"Italian","recipeInstructions":["`+step+`","Serve."]`)))
			assertStepless(t, doc, pageURL)
			if kept := strings.ToLower(string(doc.Markup)); strings.Contains(kept, "zabaglione") || !strings.Contains(kept, "italian") {
				t.Errorf("kept %s", doc.Markup)
			}
		})
	}
}

func TestWhatOnlyResemblesTheMethodIsKept(t *testing.T) {
	const facts = `"recipeYield":["6","Serves 6 - 8"],"author":"Ada Cook","prepTime":"10 minutes",
		"recipeInstructions":["Grease three 8-inch (20-cm) round cake pans and line them.","Bake until a skewer comes clean.",
		"鍋にごぼう、玉ねぎ、ベーコンを入れて炒める。","Rich Dark Chocolate Cake","10 minutes","Serves 6 – 8","Ada Cook"],`
	for description, kept := range map[string]bool{
		"Tall and dramatic, since it is baked in three 8-inch (20-cm) round cake pans, and easier than it looks.": true,
		"Our rich dark chocolate cake is for birthdays.":                                                          true,
		"ごぼう、玉ねぎ、ベーコンが具材のクリームスープをご紹介します。":                                                                         true,
		"A tall cake for birthdays, and easier than it looks. Just bake until a skewer comes clean!":              false,
		"Grease three 8-inch (20-cm) round cake…":                                                                 false,
		"鍋にごぼう、玉ねぎ、ベーコンを入れて…":                                                                                     false,
	} {
		t.Run(description, func(t *testing.T) {
			doc := readKeeping(t, htmlPage(soup(facts+`"description":"`+description+`"`)))
			assertStepless(t, doc, pageURL)
			equal(t, doc.Recipe.Description, description)
			withoutSteps(doc.Recipe)
			equal(t, doc.Recipe.Description != "", kept)
		})
	}
}

func TestFromMarkupRefusesOtherBytes(t *testing.T) {
	kept := string(readKeeping(t, htmlPage(soup(""))).Markup)
	for _, markup := range []string{"", "null", "{}", soupNode(""), kept[:len(kept)-1]} {
		if _, err := FromMarkup([]byte(markup), pageURL); asRefusal(err) == nil {
			t.Errorf("%q gave %v, want a refusal", markup, err)
		}
	}
}

// withoutSteps removes the steps, and a description or ingredient line that repeats them.
// It leaves the recipe that FromMarkup rebuilds from the same page.
func withoutSteps(r *recipe.Recipe) {
	method := newMethodText(r.Steps)
	if method.quotedIn(r.Description) {
		r.Description = ""
	}
	r.Ingredients = slices.DeleteFunc(slices.Clone(r.Ingredients), func(line recipe.Ingredient) bool {
		return method.hasStep(line.Text)
	})
	r.DropSteps()
}
