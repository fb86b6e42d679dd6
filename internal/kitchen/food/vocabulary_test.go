package food

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"larder/internal/kitchen/language"
)

func TestDataFilesAreValid(t *testing.T) {
	v, err := loadVocabulary(dataFiles)
	if err != nil {
		t.Fatal(err)
	}
	if len(v.foods) < 1200 || len(v.byID) != len(v.foods) {
		t.Errorf("%d foods with %d ids", len(v.foods), len(v.byID))
	}
	for i, f := range v.foods {
		if f.Index != i || v.Named(f.ID) != f {
			t.Errorf("%s is not found by its index and id", f.ID)
		}
		if f.Everyday && f.Parent == nil {
			t.Errorf("%s is an everyday kind of nothing", f.ID)
		}
	}
}

func TestMistakesInDataNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"milk\ncream, Milks":        `a.txt:2: "Milks" is already a name of milk`,
		"# note\nmilk | has: diary": `a.txt:2: "diary" is not one of meat, fish`,
		"cream | from: milk":        `a.txt:1: no food is named "milk"`,
		"milk | stapel":             `a.txt:1: unknown setting "stapel"`,
		"| staple":                  `a.txt:1: the line must start with a name`,
	} {
		_, err := loadVocabulary(fstest.MapFS{"data/foods/a.txt": {Data: []byte(text)}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func TestDataSavedByAnyEditorLoads(t *testing.T) {
	text := "\ufeffcheese | Has: dairy\r\n\r\n\tcheddar , tasty cheese\r\nrice\r\n"
	v, err := loadVocabulary(fstest.MapFS{"data/foods/a.txt": {Data: []byte(text)}})
	if err != nil {
		t.Fatal(err)
	}
	if f := v.Named("Tasty Cheese"); f.Parent != v.byID["cheese"] || f.RulesOut != Tag("vegan", "dairy") || v.byID["rice"].Parent != nil {
		t.Errorf("cheddar = %+v", f)
	}
}

func TestRelations(t *testing.T) {
	staples := func(*Food) []*Food { return Staples() }
	for _, c := range []struct {
		relation func(*Food) []*Food
		of       string
		in, out  string
	}{
		{Contains, "porcini", "mushroom, vegetable", "truffle"},
		{Contains, "cream of mushroom soup", "mushroom, milk", "chicken"},
		{Contains, "bacon", "pork, meat", "beef"},
		{Contains, "passata", "tomato", "cherry tomato"},
		{Satisfies, "cheddar", "cheddar, cheese", "milk, Gouda"},
		{Satisfies, "egg", "egg yolk, egg white", "egg noodle, quail egg"},
		{Satisfies, "lemon", "lemon juice, lemon zest", "preserved lemon"},
		{Satisfies, "rice", "long-grain rice", "arborio rice, wild rice, rice vinegar"},
		{Substitutes, "unsalted butter", "margarine", "peanut butter"},
		{Substitutes, "vegetable stock", "", "chicken stock"},
		{staples, "salt", "water, ice, sea salt, black pepper, olive oil", "sesame oil, truffle oil, bell pepper"},
	} {
		related := c.relation(Named(c.of))
		for _, name := range language.SplitList(c.in + "," + c.out) {
			want := slices.Contains(language.SplitList(c.in), name)
			if f := Named(name); f == nil || slices.Contains(related, f) != want {
				t.Errorf("%s related to %s: want %t", name, c.of, want)
			}
		}
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"Crème Brûlée!":              "creme brulee",
		"Jalapen\u0303os & CHILLIES": "jalapeno chili",
		"Shepherd’s Pies":            "shepherd pie",
		"tomatoes, berries, leaves":  "tomato berry leaf",
		"cookies; quiches; peaches":  "cookie quiche peach",
		"asparagus 7-layer":          "asparagus 7 layer",
	} {
		if got := strings.Join(Words(text), " "); got != want {
			t.Errorf("Words(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestFilterNames(t *testing.T) {
	for name, want := range map[string]Tags{" Tree Nuts ": Tag("tree_nut"), "tree_nut": Tag("tree_nut"), "EGGS": Tag("egg"), "soya": Tag("soy"), "shell-fish": Tag("shellfish")} {
		if got, err := ParseAllergen(name); got != want {
			t.Errorf("ParseAllergen(%q) = %v, %v", name, got.Names(), err)
		}
	}
	if got, err := ParseDiet("Pescetarian"); got != Pescatarian {
		t.Errorf("ParseDiet = %v, %v", got.Names(), err)
	}
	if _, err := ParseDiet("gluten"); err == nil || !strings.Contains(err.Error(), `"gluten": the accepted values are vegetarian, vegan, pescatarian`) {
		t.Errorf("an allergen as a diet gave %v", err)
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := loadVocabulary(dataFiles); err != nil {
			b.Fatal(err)
		}
	}
}
