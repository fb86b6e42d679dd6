package query

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/rank"
)

// labelled is one line of testdata, which its README explains.
type labelled struct {
	reader *food.Reader
	query  string
	// want has a "filter: value" for each value.
	want []string
}

func labelledQueries(t *testing.T, set string) (all []labelled) {
	t.Helper()
	for _, code := range language.Codes() {
		text, err := os.ReadFile(filepath.Join("testdata", set, code+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			query, label, _ := strings.Cut(line, " =>")
			l := labelled{reader: food.ReaderFor(code), query: query}
			for part := range strings.SplitSeq(label, "|") {
				name, list, _ := strings.Cut(strings.TrimSpace(part), ": ")
				values := language.SplitList(list)
				if forbidden, _ := forbiddenBy(list, food.English()); forbidden != nil {
					values = forbidden
				} else if name == "words" {
					values = []string{list}
				}
				l.want = append(l.want, normalised(food.English(), name, values)...)
			}
			slices.Sort(l.want)
			all = append(all, l)
		}
	}
	return all
}

func normalised(reader *food.Reader, name string, values []string) (parts []string) {
	for _, value := range values {
		if f := rank.FoodNamed(reader, value); f != nil && (name == ingredient || name == exclude) {
			value = f.ID
		}
		if value != "" && value != "0" {
			parts = append(parts, name+": "+language.Fold(value))
		}
	}
	return parts
}

func partsOf(reader *food.Reader, u *Understood) (parts []string) {
	figure := func(n int) []string { return []string{fmt.Sprint(n)} }
	lists := map[string][]string{
		"words": {u.Words}, ingredient: u.Ingredient, exclude: u.Exclude, diets: u.Diets, allergens: u.Allergens, courses: u.Courses,
		cuisines: u.Cuisines, equipment: u.Equipment, withoutEquipment: u.WithoutEquipment,
		maxMinutes: figure(u.MaxMinutes), maxCalories: figure(u.MaxCalories), minProtein: figure(u.MinProtein),
	}
	if u.MaxCarbs != nil {
		lists[maxCarbs] = figure(*u.MaxCarbs)
	}
	for name, values := range lists {
		parts = append(parts, normalised(reader, name, values)...)
	}
	slices.Sort(parts)
	return parts
}

func TestLabelledQueriesAreReadRightly(t *testing.T) {
	sets, _ := filepath.Glob("testdata/*/en.txt")
	for _, set := range sets {
		right, count := map[string]int{}, map[string]int{}
		for _, l := range labelledQueries(t, filepath.Base(filepath.Dir(set))) {
			count[l.reader.Code]++
			if got := partsOf(l.reader, Read(l.reader, l.query)); slices.Equal(got, l.want) {
				right[l.reader.Code]++
			} else {
				t.Errorf("%s %q\n got %q\nwant %q", l.reader.Code, l.query, got, l.want)
			}
		}
		t.Logf("%s: right %v of %v", filepath.Dir(set), right, count)
	}
}

func TestEachLanguagesFileIsValid(t *testing.T) {
	for _, code := range language.Codes() {
		reader := food.ReaderFor(code)
		if _, err := loadGrammar(reader); err != nil {
			t.Error(err)
		}
		for _, row := range reader.Rows("queries") {
			key, _ := row.Keyed()
			s, _ := senseOf(key)
			u := &Understood{}
			switch s.role {
			case filter:
				u.apply(Phrase{Filter: s.filter, Values: s.values})
			case allergen:
				u.Allergens = s.values
			case observance:
				u.Exclude, _ = forbiddenBy(s.values[0], reader)
			default:
				continue
			}
			f := u.ruleOut(u.wishes())
			f.Language = code
			if cook, err := rank.NewCook(nil, nil, f); err != nil || len(cook.Unrecognised()) > 0 {
				t.Errorf("%s:%d: %q is no filter that the API takes: %v", row.File, row.Number, key, err)
			}
		}
	}
}

func TestTimesAreReadAsInRecipes(t *testing.T) {
	for code, cases := range map[string]map[string]int{
		"en": {
			"twenty five minutes": 25, "½ hour": 30, "1½ hours": 90, "three hours": 180, "1h30": 90, "20 to 30 min": 30, "1 h 30 g protein": 60,
			"90 second": 0, "in a day": 0, "a minute": 0, "24 hour": 0,
		},
		"de": {"anderthalb Stunden": 90, "fünfundvierzig Minuten": 45, "Viertelstunde": 15, "under 1 hour": 60},
		"es": {"una hora y media": 90, "cuarenta y cinco minutos": 45},
		"fr": {"moins d'une demi-heure": 30},
		"it": {"mezzora": 30, "un quarto d'ora": 15},
		"nl": {"een halfuurtje": 30, "kwartiertje": 15},
		"pt": {"meia hora": 30},
	} {
		for text, want := range cases {
			got := Read(food.ReaderFor(code), "pizza "+text)
			if got.MaxMinutes != want || (got.Words == "pizza") != (want > 0) {
				t.Errorf("%s: %q gives %q in %d minutes, want %d", code, text, got.Words, got.MaxMinutes, want)
			}
		}
	}
}

func TestANumberThatCountsSomethingElseIsNoLimit(t *testing.T) {
	for code, cases := range map[string]map[string]string{
		"en": {
			"low carb seven layer dip": "low carb", "low carb 7 layer dip": "low carb", "high protein three bean chili": "high protein",
			"low calorie four cheese pizza": "low calorie", "chicken under 1h 5 ingredients": "under 60 minutes",
			"800-1,200 calories": "1200 calories", "1,000 to 1200 calories": "1200 calories", "between 20 and 30 minutes": "30 minutes",
			"0 carbs": "0 g carbs", "calories 500 chicken": "500 calories", "low carb 20": "20 g carbs", "for 2 500 calories": "500 calories", "ready in thirty": "30 minutes",
		},
		"de": {"Abendessen für 2 500 kcal": "500 kcal", "unter 1 200 kcal": "1200 kcal"},
		"fr": {"poulet 1h 4 personnes": "60 minutes", "poulet 1 h 30": "90 minutes", "pour 4 400 kcal": "400 kcal"},
	} {
		limits := func(text string) string {
			u := Read(food.ReaderFor(code), text)
			return fmt.Sprint(u.MaxMinutes, u.MaxCalories, u.MinProtein, *cmp.Or(u.MaxCarbs, new(-1)))
		}
		for text, same := range cases {
			if got, want := limits(text), limits(same); got != want || want == limits("soup") {
				t.Errorf("%s: %q gives %s, and %q %s", code, text, got, same, want)
			}
		}
	}
}
