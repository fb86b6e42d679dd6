package food

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"larder/internal/kitchen/language"
)

// loadLanguage reads all of a language's folder that this package uses.
func loadLanguage(files fs.FS, code string) (*Reader, error) {
	rd, err := embedded().readerFor(files, code)
	if rd != nil {
		_, dishesErr := rd.readDishes()
		err = errors.Join(err, dishesErr)
	}
	return rd, err
}

func TestEveryLanguageIsValidAndFull(t *testing.T) {
	for _, code := range language.Codes() {
		rd, err := loadLanguage(language.Files(), code)
		if err != nil {
			t.Errorf("%s:\n%v", code, err)
			continue
		}
		named, everyday := 0, 0
		for _, f := range All() {
			named += min(len(rd.Names(f)), 1)
		}
		for _, d := range Dishes() {
			if rd.Everyday(d) {
				everyday++
			}
		}
		if named < 900 || everyday < 60 || len(rd.Rows("signs")) == 0 {
			t.Errorf("%s names %d foods and %d everyday dishes: want 900 and 60, and a signs.txt", code, named, everyday)
		}
	}
}

// swedish is the least that a language needs.
func swedish(foods, dishes string) fs.FS {
	units, _ := fs.ReadFile(language.Files(), "data/common/units.txt")
	return fstest.MapFS{
		"data/common/units.txt": {Data: units},
		"data/sv/grammar.txt":   {Data: []byte("[language]\ncompounds: joined, decimal: comma\n[plurals]\nar >\n[and]\noch\n[adjectives]\nfärsk")},
		"data/sv/amounts.txt":   {Data: []byte("[units]\ntbsp: msk")},
		"data/sv/words.txt":     {Data: []byte("[parts]\nfilé\n[labels]\nsoppa")},
		"data/sv/foods.txt":     {Data: []byte(foods)},
		"data/sv/dishes.txt":    {Data: []byte(dishes)},
	}
}

func TestASeventhLanguageTakesDataAlone(t *testing.T) {
	rd, err := loadLanguage(swedish("onion: lök\nsalmon: lax\nbutter: smör", "salmon-soup: laxsoppa"), "sv")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{"1,5 msk smör": "butter", "2 lökar": "onion", "400 g färsk laxfilé": "salmon", "2 msk sour cream": "sour-cream"} {
		if ing, _ := rd.ReadLine(text); strings.Join(ing.Foods, " ") != want || ing.Quantity == 0 {
			t.Errorf("%q is read as %+v, want %s", text, ing, want)
		}
	}
	if dishes := rd.DishesTitled("Färsk laxsoppa"); len(dishes) != 1 || dishes[0].ID != "salmon-soup" {
		t.Errorf("the title is read as %v", dishes)
	}
}

func TestALanguagesMistakesAreNamedByFileAndLine(t *testing.T) {
	_, err := loadLanguage(swedish("onion: lök\nlaks: lax\nleek: lök\nbutter: smör | colour: gul", "salmon-soup: laxsoppa\n\nsoppa: soppa"), "sv")
	for _, want := range []string{"sv/foods.txt:2: no food", "sv/foods.txt:3: \"lök\" is already", "sv/foods.txt:4: unknown setting", "sv/dishes.txt:3:"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in:\n%v", want, err)
		}
	}
}
