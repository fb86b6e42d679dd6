package food

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"larder/internal/kitchen/language"
)

func TestEveryLanguageIsValidAndFull(t *testing.T) {
	for _, code := range language.Codes() {
		rd, err := embedded().readerFor(language.Files(), code)
		if err != nil {
			t.Errorf("%s:\n%v", code, err)
			continue
		}
		named := 0
		for _, f := range All() {
			named += min(len(rd.Names(f)), 1)
		}
		if named < 900 || len(rd.Rows("signs")) == 0 {
			t.Errorf("%s names %d foods: want 900, and a signs.txt", code, named)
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

func TestASeventhLanguageTakesDataAlone(t *testing.T) {
	rd, err := embedded().readerFor(swedish("onion: lök\nsalmon: lax\nbutter: smör"), "sv")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{"1,5 msk smör": "butter", "2 lökar": "onion", "400 g färsk laxfilé": "salmon", "2 msk sour cream": "sour-cream"} {
		if ing, _ := rd.ReadLine(text); strings.Join(ing.Foods, " ") != want || ing.Quantity == 0 {
			t.Errorf("%q is read as %+v, want %s", text, ing, want)
		}
	}
}

func TestALanguagesMistakesAreNamedByFileAndLine(t *testing.T) {
	_, err := embedded().readerFor(swedish("onion: lök\nlaks: lax\nleek: lök\nbutter: smör | colour: gul"), "sv")
	for _, want := range []string{"sv/foods.txt:2: no food", "sv/foods.txt:3: \"lök\" is already", "sv/foods.txt:4: unknown setting"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in:\n%v", want, err)
		}
	}
}
