// Package pasted takes apart a recipe that a person pasted from a page, a message or their notes.
//
// The text goes through these passes:
//
//	rows      lines without their bullets, numbers and quoting   rows.go, unwrap.go
//	headings  "Ingredients", "Zubereitung:"                      headings.go
//	likeness  how much each row reads as an ingredient           likeness.go
//	title, facts  the title, the yield and the times             title.go, facts.go
//	parts     which rows are ingredients, steps or notes         parts.go
//	lists     their sections, and rows to join or to part        lists.go
package pasted

import (
	"slices"
	"strings"
	"unicode/utf8"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// MaxLength is the limit of a text, in characters.
const MaxLength = 100_000

// maxRows has room for the longest lists, and their headings.
const maxRows = 3 * recipe.MaxListLength

// ErrNoIngredients refuses a text in which no list of ingredients is found.
var ErrNoIngredients = recipe.Refuse(recipe.NoRecipe,
	"No ingredients could be told from the steps. Put each ingredient on a line of its own, under the heading Ingredients.")

// Recipe holds the parts of a text, each in the words that it was written in. As JSON it is a schema.org Recipe.
type Recipe struct {
	Title string `json:"name"`
	// Description is all that belongs to no other part, such as an introduction and notes.
	Description string `json:"description"`
	// Language is empty when the text is in none that we know.
	Language    string  `json:"inLanguage"`
	Yield       string  `json:"recipeYield"`
	PrepTime    string  `json:"prepTime"`
	CookTime    string  `json:"cookTime"`
	TotalTime   string  `json:"totalTime"`
	Ingredients []Group `json:"recipeIngredient"`
	Steps       []Group `json:"recipeInstructions"`
}

// Group is a section of a list. The first may have no name.
type Group struct {
	Name  string   `json:"name"`
	Texts []string `json:"itemListElement"`
}

// reading holds a text while the passes take it apart.
type reading struct {
	Recipe
	reader *food.Reader
	rows   []row
}

// Read takes a text apart. likely is the language to assume where its words show none.
// Its error is always a *recipe.Refusal.
func Read(text, likely string) (Recipe, error) {
	if utf8.RuneCountInString(text) > MaxLength {
		return Recipe{}, recipe.Refuse(recipe.TooLarge, "The text is longer than %d characters. Paste only the recipe.", MaxLength)
	}
	t := &reading{rows: unwrap(readRows(text))}
	switch {
	case len(t.rows) == 0:
		return Recipe{}, recipe.Refuse(recipe.NoRecipe, "The text is empty. Paste a recipe's ingredients and steps.")
	case len(t.rows) > maxRows:
		return Recipe{}, recipe.Refuse(recipe.TooLarge, "The text has more than %d lines. Paste only the recipe.", maxRows)
	case len(t.rows) == 1 && isAddress(t.rows[0].text):
		return Recipe{}, recipe.Refuse(recipe.NoRecipe, "The text is only a web address. Import it as a link, or paste the recipe's own words.")
	}
	t.chooseLanguage(likely)
	t.joinSplitFacts()
	t.markHeadings()
	t.weighRows()
	t.takeTitle()
	remarks := t.takeFacts()
	t.divide()
	t.findStepsInHead()
	lines := t.mendLines(t.rowsIn(inLines))
	plausible := slices.DeleteFunc(slices.Clone(lines), func(r row) bool { return r.points <= 0 && !language.IsNumber(r.text) })
	if !t.areIngredients(plausible) {
		return Recipe{}, ErrNoIngredients
	}
	if 3*count(plausible, namesFood) >= len(plausible) {
		t.Language = t.reader.Code
	}
	t.Ingredients, t.Steps = grouped(lines), grouped(t.mendSteps(t.rowsIn(inSteps)))
	t.describe(remarks)
	return t.Recipe, nil
}

// chooseLanguage goes by the short rows, since the ingredients are among them.
func (t *reading) chooseLanguage(likely string) {
	const longest, most = 60, 100
	var counted, short []string
	for _, r := range t.rows {
		for piece := range strings.SplitSeq(r.text, ", ") {
			switch {
			case len(piece) > longest:
			case language.IsNumber(piece):
				counted = append(counted, piece)
			default:
				short = append(short, piece)
			}
		}
	}
	if len(counted) < 3 {
		counted = append(counted, short...)
	}
	t.reader, _ = parse.ReaderOfLines(likely, counted[:min(len(counted), most)])
}

func (t *reading) rowsIn(p part) []row {
	return slices.DeleteFunc(slices.Clone(t.rows), func(r row) bool { return !isIn(p)(r) })
}

// takeFacts removes the rows that give a yield, a time or a source. It returns those that have no field.
// They stand before the lists or after them: among the steps, "Cook 10 minutes" is a step.
func (t *reading) takeFacts() (remarks []string) {
	closing := len(t.rows)
	for closing > 0 && t.isClosingFact(t.rows[closing-1]) {
		closing--
	}
	var kept []row
	begun, afterFact := false, false
	for i, r := range t.rows {
		var facts []fact
		outsideLists, labelled := i >= closing || !begun && r.heading == 0, r.marker == unmarked && strings.Contains(r.text, ":")
		if outsideLists || labelled && t.isClosingFact(r) {
			facts = t.factsIn(r.text)
		}
		if facts == nil && i < closing {
			begins := r.heading == stepsHeading || r.counted && r.namesFood && r.points > 0
			begun = begins || begun && r.heading == 0
			r.afterGap = r.afterGap || afterFact
			kept, afterFact = append(kept, r), false
			continue
		}
		if facts == nil || !t.note(facts) {
			remarks = append(remarks, r.text)
		}
		afterFact = true
	}
	t.rows = kept
	return remarks
}

// isClosingFact finds what may follow the last step: a source, hashtags, "Serves 4" or "Total time: 1 hour".
func (t *reading) isClosingFact(r row) bool {
	if r.marker == numbered || r.heading != 0 {
		return false
	}
	label, _, hasColon := strings.Cut(r.text, ":")
	_, sourced := known().labels.opening(r.words, sourceLabel)
	if isAddress(r.text) || strings.HasPrefix(r.text, "#") || sourced > 1 || hasColon && known().labels.whole(wordsOf(label))&sourceLabel != 0 {
		return true
	}
	facts := t.factsIn(r.text)
	return facts != nil && !r.commands && (hasColon || facts[0].label == yieldLabel && !language.IsNumber(r.text))
}

// findStepsInHead reads a text that gives its method first, and has no heading over it.
func (t *reading) findStepsInHead() {
	if slices.ContainsFunc(t.rows, isIn(inSteps)) {
		return
	}
	begun := false
	for i, r := range t.rows {
		if isIn(inHead)(r) && (begun || r.commands) {
			t.rows[i].part, begun = inSteps, true
		}
	}
}

func namesFood(r row) bool { return r.namesFood }

func count(rows []row, holds func(row) bool) int {
	return len(rows) - len(slices.DeleteFunc(slices.Clone(rows), holds))
}

// areIngredients asks for more evidence of a list that has no heading.
func (t *reading) areIngredients(plausible []row) bool {
	switch {
	case slices.ContainsFunc(t.rows, func(r row) bool { return r.heading == ingredientsHeading }):
		return len(plausible) > 0
	case slices.ContainsFunc(t.rows, isIn(inSteps)):
		// A language that we lack shows only its amounts.
		return count(plausible, namesFood)+count(plausible, func(r row) bool { return r.counted }) >= 2
	}
	return count(plausible, namesFood) >= 2 || count(plausible, func(r row) bool { return r.measured }) >= 2
}

// describe keeps in the description every row that is in no list.
func (t *reading) describe(remarks []string) {
	var texts []string
	for i, r := range t.rows {
		switch {
		case r.heading&(notesHeading|nutritionHeading) != 0 && i+1 < len(t.rows) && isIn(inNotes)(t.rows[i+1]):
			texts = append(texts, r.text+":")
		case isIn(inHead)(r), isIn(inNotes)(r):
			texts = append(texts, r.text)
		}
	}
	t.Description = strings.Join(append(texts, remarks...), " ")
}
