package pantry

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// labelledText is a row of testdata/languages/CODE.txt.
type labelledText struct {
	isEntry    bool
	text, food string
	allergens  food.Tags
}

func readLabelled(t *testing.T, file string) (rows []labelledText) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		columns := strings.Split(strings.TrimRight(line, "\n"), "\t")
		if strings.HasPrefix(line, "#") || len(columns) < 3 {
			continue
		}
		row := labelledText{isEntry: columns[0] == "entry", text: columns[1], food: columns[2]}
		for _, name := range strings.FieldsFunc(strings.Join(columns[3:], ""), func(r rune) bool { return r == ',' || r == ' ' }) {
			tag, err := food.ParseAllergen(name)
			if err != nil {
				t.Fatalf("%s: %v", file, err)
			}
			row.allergens |= tag
		}
		rows = append(rows, row)
	}
	return rows
}

// isAkin reports whether a line asks for the labelled food, or for a near relative of it.
func isAkin(line parse.Line, label string) bool {
	for _, wanted := range readText(label).Needs {
		for _, need := range line.Needs {
			for _, got := range need.AnyOf {
				if want := wanted.AnyOf[0]; slices.Contains(food.Contains(got), want) || slices.Contains(food.Contains(want), got) || got.Parent != nil && got.Parent == want.Parent {
					return true
				}
			}
		}
	}
	return false
}

func TestEverydayLinesOfEachLanguage(t *testing.T) {
	for _, code := range language.Codes() {
		file := filepath.Join("testdata", "languages", code+".txt")
		if _, err := os.Stat(file); err != nil {
			continue // English has larger sets of its own, and a new language may have none yet
		}
		rd, rows := food.ReaderFor(code), readLabelled(t, file)
		known, akin, hidden := 0, 0, 0
		for _, row := range rows {
			line := (reader{rd}).read(row.text)
			if row.isEntry {
				line = (reader{rd}).readEntry(row.text)
			}
			if !line.Known {
				t.Logf("%s: %q is not recognised", code, row.text)
				continue
			}
			if known++; isAkin(line, row.food) {
				akin++
			} else {
				t.Logf("%s: %q is read as %s, not %s", code, row.text, line.Needs[0].AnyOf[0].ID, row.food)
			}
			if lacking := row.allergens &^ (line.RulesOut | line.Doubts); lacking != 0 {
				hidden++
				t.Errorf("%s: %q hides %v", code, row.text, lacking.Names())
			}
		}
		t.Logf("%s: of %d, %d recognised, %d as the labelled food or its kin, %d hide an allergen", code, len(rows), known, akin, hidden)
		if 100*known < 97*len(rows) || 100*akin < 90*len(rows) {
			t.Errorf("%s: under the floors of 97%% recognised and 90%% akin", code)
		}
	}
}
