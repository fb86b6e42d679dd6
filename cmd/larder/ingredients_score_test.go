package main

import (
	"encoding/json"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"larder/internal/testkit"
)

// lineFloors are the least percentages on the public lines, judged as score-lines judges them.
var lineFloors = map[string]float64{
	"amount": 99, "name": 96, "food known": 93, "true match": 97, "no false match": 100, "diet exact": 95, "nothing hidden": 100,
}

// labelledLine is a row of any of the three label files.
type labelledLine struct {
	Line, Unit, Name, Have string
	Quantity               float64
	Match                  bool
	Unscored               []string
	UnsuitableFor          []string `json:"unsuitable_for"`
}

func TestLineScores(t *testing.T) {
	right, total := map[string]int{}, map[string]int{}
	judge := func(figure string, ok bool) {
		if total[figure]++; ok {
			right[figure]++
		}
	}
	forLabelledLines(t, "amounts.jsonl", func(want labelledLine, got ingredientAnswer) {
		unit := labelledMeasures[strings.ToLower(want.Unit)]
		judge("amount", math.Abs(got.Quantity-want.Quantity) < 0.011 && (unit == "" || unit == got.Unit))
		judge("name", sameLabelledName(want.Name, got.Name))
		judge("food known", len(got.Foods) > 0)
	})
	forLabelledLines(t, "matching.jsonl", func(want labelledLine, got ingredientAnswer) {
		if want.Match {
			judge("true match", got.Have)
		} else {
			judge("no false match", !got.Have)
		}
	})
	forLabelledLines(t, "diets.jsonl", func(want labelledLine, got ingredientAnswer) {
		hidden := slices.ContainsFunc(want.UnsuitableFor, func(tag string) bool { return !slices.Contains(got.UnsuitableFor, tag) })
		surplus := slices.ContainsFunc(got.UnsuitableFor, func(tag string) bool {
			return slices.Contains(labelledTags, tag) && !slices.Contains(want.Unscored, tag) && !slices.Contains(want.UnsuitableFor, tag)
		})
		judge("diet exact", len(got.Foods) > 0 && !hidden && !surplus)
		// A line that is not recognised is never passed as safe, so it hides nothing.
		judge("nothing hidden", !hidden || len(got.Foods) == 0)
	})
	for figure, floor := range lineFloors {
		t.Logf("%s: %d/%d", figure, right[figure], total[figure])
		if total[figure] == 0 || float64(100*right[figure]) < floor*float64(total[figure]) {
			t.Errorf("%s is %d of %d, under the floor of %v%%", figure, right[figure], total[figure], floor)
		}
	}
}

func forLabelledLines(t *testing.T, name string, check func(labelledLine, ingredientAnswer)) {
	t.Helper()
	file, err := os.Open(testkit.Shared(t, "data", "lines", name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for rows := json.NewDecoder(file); rows.More(); {
		var want labelledLine
		if err := rows.Decode(&want); err != nil {
			t.Fatal(err)
		}
		var have []string
		if want.Have != "" {
			have = append(have, want.Have)
		}
		answers, err := answerIngredients(t, strings.Join(strings.Fields(want.Line), " ")+"\n", have...)
		if err != nil || len(answers) != 1 {
			t.Fatalf("%q: %d answers, error %v", want.Line, len(answers), err)
		}
		check(want, answers[0])
	}
}

// labelledTags are the diets and allergens that the lines were labelled for.
var labelledTags = strings.Fields("vegetarian vegan gluten dairy egg peanut tree_nut fish shellfish soy sesame")

// labelledMeasures are the only units judged: whether a clove is a unit is a matter of taste.
var labelledMeasures = map[string]string{
	"tsp": "tsp", "teaspoon": "tsp", "tbsp": "tbsp", "tb": "tbsp", "tablespoon": "tbsp", "c": "cup", "cup": "cup",
	"oz": "oz", "ounce": "oz", "lb": "lb", "pound": "lb", "g": "g", "gram": "g", "kg": "kg", "kilogram": "kg",
	"ml": "ml", "milliliter": "ml", "millilitre": "ml", "l": "l", "liter": "l", "litre": "l",
	"pt": "pint", "pint": "pint", "qt": "quart", "quart": "quart",
}

var labelledWord, labelledEnding = regexp.MustCompile(`[a-z]+`), regexp.MustCompile(`(ves|ies|es|s|e|y|f)$`)

// sameLabelledName holds when two names share most of their word stems.
func sameLabelledName(want, got string) bool {
	stems := func(name string) map[string]bool {
		plain := strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII {
				return -1
			}
			return unicode.ToLower(r)
		}, norm.NFKD.String(name))
		set := map[string]bool{}
		for _, word := range labelledWord.FindAllString(plain, -1) {
			set[labelledEnding.ReplaceAllString(word, "")] = true
		}
		return set
	}
	a, b, shared := stems(want), stems(got), 0
	for stem := range a {
		if b[stem] {
			shared++
		}
	}
	return float64(2*shared) >= 0.65*float64(len(a)+len(b))
}
