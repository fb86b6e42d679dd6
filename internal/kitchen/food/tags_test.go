package food

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"larder/internal/kitchen/language"
)

func TestADietIsOneRow(t *testing.T) {
	rows, _ := fs.ReadFile(dataFiles, "data/diets.txt")
	with := func(row string) (dietTable, error) {
		return readDiets(fstest.MapFS{"data/diets.txt": {Data: append(slices.Clone(rows), row...)}})
	}
	table, err := with("lacto-vegetarian | diet | avoids: meat, fish, crustacean, mollusc, rennet, insect, egg | category")
	if err != nil {
		t.Fatal(err)
	}
	defer func(embedded dietTable) { diets = embedded }(diets)
	egg, milk := Named("egg").Content(), Named("milk").Content()
	diets = table
	added := Tag("lacto-vegetarian")
	if added&table.diets&table.categories == 0 || added&table.allergens != 0 || egg.RulesOut()&added == 0 || milk.RulesOut()&added != 0 {
		t.Errorf("egg rules out %q, and milk %q", egg.RulesOut().Names(), milk.RulesOut().Names())
	}
	if got := (added | Tag("vegetarian", "fish", "tree_nut")).Essential().Labels(); !slices.Equal(got, []string{"lacto-vegetarian", "nut-free"}) {
		t.Errorf("a search would ask for %q", got)
	}
	if _, err := with("keto | diet | colour: red"); err == nil || !strings.Contains(err.Error(), "diets.txt:") {
		t.Errorf("a faulty row gives %v", err)
	}
}

func TestEveryLanguageHasTheLabelWordsOfEveryAllergen(t *testing.T) {
	for _, code := range language.Codes() {
		rd, named := ReaderFor(code), Tags(0)
		for _, r := range rd.Rows("allergens") {
			ids, names := r.Keyed()
			tags := Tag(strings.Fields(ids)...)
			named |= tags
			for _, name := range names {
				if got, _ := parseTag("tag", strings.ToUpper(name), Anything); got&tags != tags {
					t.Errorf("%s: %q names %q, want %s", code, name, got.Names(), ids)
				}
				if f := rd.Named(name); tags&Allergens != 0 && (f == nil || f.RulesOut&tags != tags) {
					t.Errorf("%s: in a line, %q does not rule out %s", code, name, ids)
				}
			}
		}
		if lacking := Allergens &^ named; lacking != 0 && rd != English() {
			t.Errorf("%s has no word for %q", code, lacking.Names())
		}
	}
}
