package food_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

func TestASeventhLanguageTakesDataAlone(t *testing.T) {
	rd, err := food.Load(swedish("onion: lök\nsalmon: lax\nbutter: smör"), "sv")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{"1,5 msk smör": "butter", "2 lökar": "onion", "400 g färsk laxfilé": "salmon", "2 msk sour cream": "sour-cream"} {
		if ing, _ := parse.ReadLine(rd, text); strings.Join(ing.Foods, " ") != want || ing.Quantity == 0 {
			t.Errorf("%q is read as %+v, want %s", text, ing, want)
		}
	}
}

// swedish is the least that a language needs.
func swedish(foods string) fs.FS {
	units, _ := fs.ReadFile(language.Files(), "data/common/units.txt")
	return fstest.MapFS{
		"data/common/units.txt": {Data: units},
		"data/sv/grammar.txt":   {Data: []byte("[language]\ncompounds: joined, decimal: comma\n[plurals]\nar >\n[and]\noch\n[adjectives]\nfärsk")},
		"data/sv/amounts.txt":   {Data: []byte("[units]\ntbsp: msk")},
		"data/sv/words.txt":     {Data: []byte("[parts]\nfilé\n[labels]\nsoppa")},
		"data/sv/foods.txt":     {Data: []byte(foods)},
	}
}

func TestALanguagesMistakesAreNamedByFileAndLine(t *testing.T) {
	_, err := food.Load(swedish("onion: lök\nlaks: lax\nleek: lök\nbutter: smör | colour: gul"), "sv")
	for _, want := range []string{"sv/foods.txt:2: no food", "sv/foods.txt:3: \"lök\" is already", "sv/foods.txt:4: unknown setting"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in:\n%v", want, err)
		}
	}
}
