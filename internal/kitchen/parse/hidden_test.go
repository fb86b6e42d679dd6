package parse

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

func TestReportedFoods(t *testing.T) {
	type want struct {
		RulesOut string `json:"rules_out"`
		Lacks    string `json:"unsuitable_for_lacks"`
		Foods    []string
	}
	for name, code := range map[string]string{
		"vegetarian-is-not-vegan": "nl", "animal-e-number": "en", "certified-gluten-free": "en",
		"tiger-nut-product": "en", "protein-is-not-egg": "de", "compound-cut-stem": "de",
	} {
		text, w := testkit.Reported[string, want](t, name)
		ing, line := ReadLine(food.ReaderFor(code), text)
		if !line.Known || food.Tag(w.RulesOut)&^line.RulesOut != 0 || food.Tag(w.Lacks)&line.RulesOut != 0 || w.Foods != nil && !slices.Equal(ing.Foods, w.Foods) {
			t.Errorf("%s: %q is %q and rules out %q", name, text, ing.Foods, line.RulesOut.Names())
		}
	}
}

func TestLabelWordsAndCompoundsAreNeverSafe(t *testing.T) {
	testkit.ForCases(t, "testdata/labels.txt", func(subject, text string, want bool) {
		code, tag, _ := strings.Cut(subject, " ")
		if ing, line := ReadLine(food.ReaderFor(code), text); (line.Known && (line.RulesOut|line.Doubts)&food.Tag(tag) == 0) != want {
			t.Errorf("%s: %q (%s) is safe for %s: want %t", code, text, ing.Foods, tag, want)
		}
	})
}

func TestBoughtFoodsCountWhereTheLinesCannotMakeThem(t *testing.T) {
	for _, c := range []struct{ code, title, lines, step, want string }{
		{"en", "Spaghetti and Meatballs", "spaghetti; passata", "Simmer.", "meatball"},
		{"en", "Supper", "spaghetti; passata", "Add the meatballs.", "meatball"},
		{"en", "Meatballs", "ground beef; egg", "Fry the meatballs.", ""},
		{"en", "Zucchini Meatballs", "zucchini; egg", "Fry the meatballs.", ""},
		{"en", "Vegan Meatballs", "lentils; oats", "Fry the meatballs.", ""},
		{"en", "Supper", "onion; passata", "Brown the mince.", "ground-beef"},
		{"en", "Supper", "onion; passata", "Add the onion and mince.", "ground-beef"},
		{"en", "Savoury Mince", "onion; passata", "Simmer.", "ground-beef"},
		{"en", "Supper", "onion; garlic", "Peel and mince. Finely mince garlic, then mince the onion.", ""},
		{"en", "Supper", "onion; Quorn", "Brown the mince.", ""},
		{"en", "Supper", "onion; ground turkey", "Brown the mince.", ""},
		{"en", "Pesto Pasta", "pasta; basil; olive oil", "Boil.", "pesto"},
		{"en", "Supper", "pasta; peas", "Stir in the pesto.", "pesto"},
		{"en", "Pesto Pasta", "pasta; kale; olive oil; walnuts; garlic", "Stir in the pesto.", ""},
		{"en", "Sandwich", "bread; cucumber", "Spread the mayonnaise over it.", "mayonnaise"},
		{"de", "Abendessen", "Zwiebel; Reis", "Das Hack anbraten.", "ground-meat"},
		{"de", "Reis mit Hackbällchen", "Zwiebel; Reis", "Kochen.", "meatball"},
		{"nl", "Rijst", "ui; rijst; peterselie", "Bestrooi met de gehakte peterselie. Roer tenslotte.", ""},
		{"nl", "Rijst", "ui; rijst", "Bak het gehakt rul.", "ground-meat"},
		{"en", "Hummus", "garlic; tahini", "On a cutting board mince and mash it. Accompaniment: orzo", ""},
		{"nl", "Rijst", "ui; rijst", "Voeg de gehaktballen toe.", "meatball"},
		{"es", "Arroz con albóndigas", "cebolla; arroz", "Cocer.", "meatball"},
		{"it", "Polpette di zucchine", "zucchine; uova", "Friggere le polpette.", ""},
		{"fr", "Pâtes", "pâtes; sel", "Ajouter le pesto.", "pesto"},
	} {
		r := &recipe.Recipe{Card: recipe.Card{Title: c.title}, Steps: []recipe.Step{{Text: c.step}}}
		for text := range strings.SplitSeq(c.lines, "; ") {
			r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: text})
		}
		if got := strings.Join(idsOf(ReadRecipe(food.ReaderFor(c.code), r).Unlisted()), " "); got != c.want {
			t.Errorf("%s, %q: the lines lack %q, want %q", c.title, c.step, got, c.want)
		}
	}
}

func TestLinesRunTogetherRuleOutAllTheirFoods(t *testing.T) {
	for text, want := range map[string]food.Tags{
		"1 tsp oil 2 onions": 0, "1 tbsp vegan butter 2 eggs": food.Tag("vegan", "egg", "soy", "tree_nut"),
		"1 tsp oil 2 zorbs": food.Anything, "1 tsp oil 2 lemon tarts": food.Anything, "1 tsp oil 1 cup walnut milk": food.Anything,
	} {
		if _, line := ReadLine(food.English(), text); line.Known || line.RulesOut|line.Doubts != want {
			t.Errorf("%q may rule out %q", text, (line.RulesOut | line.Doubts).Names())
		}
	}
}
