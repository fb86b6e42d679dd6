package pantry

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/testkit"
)

// stockOf is a pantry without staples.
func stockOf(have ...string) *Stock {
	return NewStock(food.English(), Typed{Have: have, Staples: []string{}})
}

func readText(text string) parse.Line {
	_, line := parse.ReadLine(food.English(), text)
	return line
}

// needsOf writes a line's needs as "a/b + c".
func needsOf(line parse.Line) string {
	var needs []string
	for _, need := range line.Needs {
		var ids []string
		for _, f := range need.AnyOf {
			ids = append(ids, f.ID)
		}
		needs = append(needs, strings.Join(ids, "/"))
	}
	return strings.Join(needs, " + ")
}

func TestEntriesAsCooksTypeThem(t *testing.T) {
	testkit.ForCases(t, "testdata/entries.txt", func(entry, text string, want bool) {
		if line := readText(text); (stockOf(entry).Has(line) && !line.Heading) != want {
			t.Errorf("%q (%s) for %q (%s): want %t", entry, needsOf(readText(entry)), text, needsOf(line), want)
		}
	})
}

func TestNearFindsSlipsAndBrands(t *testing.T) {
	for entry, want := range map[string]string{"parsely": "parsley", "2 large egss": "egg", "Zorbo butter": "butter"} {
		if got := Near(food.English(), entry); !slices.Contains(got, want) {
			t.Errorf("%q is near %q, want %q", entry, got, want)
		}
	}
}

func TestWhatDoesNotMatchMayStillBeOffered(t *testing.T) {
	for missing, have := range map[string]string{"kidney bean": "beans", "tomato": "canned tomatoes", "Gorgonzola": "Stilton"} {
		stock := stockOf(have)
		covers := func(f *food.Food) bool { return stock.Sources[f.Index].InPantry() }
		if covers(food.Named(missing)) || !slices.ContainsFunc(food.Substitutes(food.Named(missing)), covers) {
			t.Errorf("%s should be only a substitute for %s", have, missing)
		}
	}
}

func TestCompleteAndNear(t *testing.T) {
	for prefix, want := range map[string]food.Completion{
		"AUBER": {ID: "eggplant", Name: "aubergine"}, "jalapen": {ID: "jalapeno", Name: "jalapeño"}, "eggs": {ID: "egg", Name: "egg"},
		"chill": {ID: "chili", Name: "chili"}, "toma": {ID: "tomato", Name: "tomato"}, "spring on": {ID: "green-onion", Name: "spring onion"},
	} {
		if got := food.English().Complete(prefix, 3); len(got) == 0 || len(got) > 3 || got[0] != want {
			t.Errorf("Complete(%q) = %v, want %v first", prefix, got, want)
		}
	}
	for entry, want := range map[string]string{"brocoli": "broccoli", "2 large Zuchinis": "zucchini", "chiken breast": "chicken breast", "onoin": "onion"} {
		if got := Near(food.English(), entry); len(got) == 0 || got[0] != want {
			t.Errorf("Near(%q) = %v, want %s first", entry, got, want)
		}
	}
	if got := len(Near(food.English(), "qqqqxz")) + len(Near(food.English(), "")) + len(food.English().Complete(" ", 5)); got != 0 {
		t.Errorf("%d answers for nothing like a food", got)
	}
}

func TestLabelledMatches(t *testing.T) {
	file, err := os.ReadFile("testdata/matching.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range bytes.Split(bytes.TrimSpace(file), []byte("\n")) {
		var c struct {
			Have, Line string
			Match      bool
		}
		if err := json.Unmarshal(row, &c); err != nil {
			t.Fatal(err)
		}
		if line := readText(c.Line); stockOf(c.Have).Has(line) != c.Match {
			t.Errorf("%q for %q (%s): want %t", c.Have, c.Line, needsOf(line), c.Match)
		}
	}
}

func TestPantry(t *testing.T) {
	typed := []string{"", " ", "Salt and pepper", "2 jars of Zorbles", "butter", "sauce", "walnut milk"}
	entries := ReadEntries(food.English(), typed)
	var unrecognised []string
	for _, e := range entries {
		if e.Food == nil {
			unrecognised = append(unrecognised, e.Text)
		}
	}
	if want := []string{"2 jars of Zorbles", "sauce", "walnut milk"}; !slices.Equal(unrecognised, want) || len(entries) != 6 {
		t.Errorf("entries = %+v", entries)
	}
	for text, want := range map[string]bool{
		"salt and black pepper": true, "salt and cumin": false, "1 cup chopped zorble, drained": true,
		"xyz or zorbles": true, "zorble paste": false, "walnut butter": false, "butter or xyz": true,
		"xyz sauce": false, "1 cup walnut milk": true, "1 cup milk": false, "rice, to go with the zorbles": false,
	} {
		if got := stockOf(typed...).Has(readText(text)); got != want {
			t.Errorf("Has(%q) = %t", text, got)
		}
	}
}

func BenchmarkReadEntries(b *testing.B) {
	entries := language.SplitList("eggs, milk, butter, flour, onions, garlic, rice, chicken thighs, cheddar, tinned tomatoes")
	food.All()
	for b.Loop() {
		ReadEntries(food.English(), entries)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(entries)), "ns/entry")
}

func FuzzEntry(f *testing.F) {
	for _, seed := range []string{"1 (14 oz) can tomatoes, or 2 fresh", "for the: (or) and , )(", "Pizza Sauce- Neopolitan", "no milk/butter"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range ReadEntries(food.English(), []string{text}) {
			if e.Text != text {
				t.Errorf("%q comes back as %q", text, e.Text)
			}
		}
		Near(food.English(), text)
	})
}
