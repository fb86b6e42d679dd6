package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

var heldOut = flag.Bool("held-out", false, "score pasted text on the sites that the reader was not tuned on")

// labelled is a row of the public pages' expected.jsonl.
type labelled struct {
	Page, Title        string
	Ingredients, Steps []string
	Servings           float64
	TotalMinutes       float64 `json:"total_minutes"`
}

// headings has the words for ingredients, steps and a yield.
var headings = map[string][3]string{
	"en": {"Ingredients", "Instructions", "Serves %d"}, "de": {"Zutaten", "Zubereitung", "Für %d Personen"}, "nl": {"Ingrediënten", "Bereiding", "%d personen"},
	"fr": {"Ingrédients", "Préparation", "Pour %d personnes"}, "es": {"Ingredientes", "Elaboración", "%d raciones"},
	"it": {"Ingredienti", "Procedimento", "Dosi per %d persone"}, "pt": {"Ingredientes", "Modo de preparo", "Rende %d porções"},
}

// pasteStyle writes a recipe as people paste one. line and step are formats, in which # is the entry's number.
type pasteStyle struct {
	name, title, heading, line, step, gap string
	column                                int
	// floor is the least share that comes back right, in percent.
	floor float64
}

var pasteStyles = []pasteStyle{
	{name: "page", title: "%s\nPrint Recipe\nPin Recipe", heading: "%s\n", line: "▢ %s\n", step: "Step #\n%s\n", floor: 97},
	{name: "notes", title: "# %s", heading: "## %s\n", line: "- [ ] %s\n", step: "#. %s\n", gap: "\n", floor: 97},
	{name: "typed", title: "%s", heading: "%s:\r\n", line: "%s\r\n", step: "%s\r\n", floor: 97},
	{name: "message", title: "*%s*", line: "• %s\n", step: "#) %s\n", floor: 90},
	{name: "bare", title: "%s", line: "%s\n", step: "%s\n", gap: "\n", floor: 90},
	// Two harder ones: nothing at all between the parts, and lines broken at a column.
	{name: "run together", title: "%s", line: "%s\n", step: "%s\n", floor: 85},
	{name: "mail", title: "%s", heading: "%s\n", line: "- %s\n", step: "#. %s\n", gap: "\n", column: 72, floor: 90},
}

func (s pasteStyle) write(r labelled) string {
	reader, _ := parse.ReaderOfLines("", r.Ingredients)
	words := headings[reader.Code]
	text := fmt.Sprintf(s.title, r.Title) + "\n"
	if r.Servings > 0 {
		text += fmt.Sprintf(words[2], int(r.Servings)) + "\n"
	}
	for part, entries := range [][]string{r.Ingredients, r.Steps} {
		text += s.gap
		if s.heading != "" {
			text += fmt.Sprintf(s.heading, words[part])
		}
		for i, entry := range entries {
			text += wrap(fmt.Sprintf(strings.Replace([]string{s.line, s.step}[part], "#", fmt.Sprint(i+1), 1), entry), s.column)
		}
	}
	return text
}

func wrap(line string, column int) string {
	if column == 0 {
		return line
	}
	var wrapped []string
	for word := range strings.FieldsSeq(line) {
		if last := len(wrapped) - 1; last >= 0 && len([]rune(wrapped[last]+" "+word)) <= column {
			wrapped[last] += " " + word
		} else {
			wrapped = append(wrapped, word)
		}
	}
	return strings.Join(wrapped, "\n") + "\n"
}

var ownNumber = regexp.MustCompile(`^(step )?\d{1,2}( |$)`)

// misread names the first thing that did not come back word for word. A label's heading may come back as a section.
func (want labelled) misread(r *recipe.Recipe) string {
	if language.Fold(r.Title) != language.Fold(want.Title) {
		return fmt.Sprintf("the title is %q, not %q", r.Title, want.Title)
	}
	var lines []recipe.Step
	for _, line := range r.Ingredients {
		lines = append(lines, recipe.Step{Text: line.Text, Section: line.Section})
	}
	unnumbered := func(text string) string { return ownNumber.ReplaceAllString(language.Fold(text), "") }
	return cmp.Or(firstDifference("line", lines, want.Ingredients, language.Fold), firstDifference("step", r.Steps, want.Steps, unnumbered))
}

func firstDifference(part string, got []recipe.Step, want []string, fold func(string) string) string {
	for _, text := range want {
		switch {
		case len(got) > 0 && fold(got[0].Text) == fold(text):
			got = got[1:]
		case fold(text) == "", len(got) > 0 && fold(got[0].Section) == fold(text):
		default:
			return fmt.Sprintf("the %s %.70q is missing", part, text)
		}
	}
	if len(got) > 0 {
		return fmt.Sprintf("the %s %.70q is too many", part, got[0].Text)
	}
	return ""
}

// labelledHalf returns the labelled recipes of half of the sites.
func labelledHalf(t *testing.T, half uint32) (recipes []labelled) {
	data, err := os.ReadFile(testkit.Shared(t, "data", "pages", "expected.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var r labelled
		whole := json.Unmarshal(line, &r) == nil && len(r.Ingredients) > 0 && len(r.Steps) > 0
		if site, _, _ := strings.Cut(r.Page, "/"); whole && crc32.ChecksumIEEE([]byte(site))%2 == half {
			recipes = append(recipes, r)
		}
	}
	return recipes
}

func TestRealRecipesComeBackFromPastedText(t *testing.T) {
	half := uint32(0)
	if *heldOut {
		half = 1
	}
	recipes := labelledHalf(t, half)
	if testkit.RanWithoutRace(t) {
		return
	}
	for _, style := range pasteStyles {
		wrong := slices.DeleteFunc(slices.Clone(recipes), func(want labelled) bool {
			drafts, err := fromText(style.write(want), "en")
			fault := fmt.Sprint(err)
			if err == nil {
				fault = want.misread(&drafts[0].Recipe)
			}
			if fault != "" && !*heldOut {
				t.Logf("%s, %s: %s", style.name, want.Page, fault)
			}
			return fault == ""
		})
		right := 100 - 100*float64(len(wrong))/float64(len(recipes))
		t.Logf("%s: %.1f%% of %d are right", style.name, right, len(recipes))
		if right < style.floor {
			t.Errorf("%s is under its floor of %.0f%%", style.name, style.floor)
		}
	}
}
