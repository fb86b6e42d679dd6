package rank

import (
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// labelsNamed returns the labels that the words mean. A recipe needs any one of them.
func labelsNamed(text string) []string {
	if allergen, isFree := strings.CutSuffix(text, " "+language.Fold(dish.English().SearchWord("without"))); isFree { // "egg free"
		tags, _ := food.ParseAllergen(allergen)
		return tags.Names()
	}
	courses, _ := dish.ParseCourse(text)
	cuisines, _ := dish.ParseCuisine(text)
	diets, _ := food.ParseDiet(text)
	// Whoever types "salad" or "cake" wants that, and not all of its course.
	isOne := func(d *dish.Dish) bool { return strings.HasSuffix(titleKey(d.Name), text) }
	hintsAtCourse := courses != 0 && !slices.Contains(dish.AllCourses.Names(), text)
	if hintsAtCourse && (food.Named(text) != nil || slices.ContainsFunc(dish.English().Like(text), isOne)) {
		courses = 0
	}
	return slices.Concat(courses.Names(), cuisines.Names(), diets.Names())
}

// regionalTitles holds the words of each region's dishes, by the region's name as a title has it.
var regionalTitles = sync.OnceValue(func() map[string][][]string {
	regions := map[string][][]string{}
	for region, names := range listsIn("regions.txt") {
		for _, name := range names {
			regions[titleKey(region)] = append(regions[titleKey(region)], titleWords(name))
		}
	}
	return regions
})

// term is a word or name in a search, with the other ways to write it.
type term struct {
	spellings [][]string
	dish      *dish.Dish
	// The rest match loosely, which ranks lower.
	// guesses are the words with a slip mended, a space put in, or one taken out.
	guesses [][]string
	// beginning is set for a last word that may not be finished, and ending for one that may end a compound.
	beginning, ending string
	// labels are the course, cuisines or diet that the words hint at. They give near results only.
	labels []string
}

func newTerm(words ...string) term {
	text := strings.Join(words, " ")
	t := term{spellings: [][]string{words}, dish: dish.Named(text), labels: labelsNamed(text)}
	if f := food.Named(text); f != nil {
		for _, name := range f.Names {
			t.spellings = append(t.spellings, titleWords(name))
		}
	}
	t.spellings = append(t.spellings, regionalTitles()[text]...)
	if len(words) > 1 {
		t.guesses = [][]string{{strings.Join(words, "")}}
	}
	return t
}

func titleWords(text string) []string { return strings.Fields(titleKey(text)) }

// nameQuery matches a title that has the whole term, or the term of every word.
type nameQuery struct {
	whole term
	words []term
	// anyOf, unless nil, holds further terms, of which a title needs one.
	anyOf []term
	// byLabels lets a label stand in for a word.
	byLabels bool
	// language is the cook's. A copy in another matches loosely.
	language string
	// falseFinds holds, for each food among the words, the other foods that a title may name by it.
	falseFinds []falseFind
}

const (
	// shortestBeginning keeps one letter from matching a tenth of all titles.
	shortestBeginning = 2
	// shortestEnding keeps "Eis" from finding Milchreis.
	shortestEnding = 4
)

// readName returns nil for a text without words.
func readName(reader *food.Reader, text string) *nameQuery {
	q := readEnglishName(text)
	if q == nil {
		return nil
	}
	q.language, q.falseFinds = reader.Code, falseFindsOf(reader, titleKey(text))
	if !reader.IsEnglish() {
		q.whole.addLocal(reader, text)
		for i := range q.words {
			q.words[i].addLocal(reader, strings.Join(q.words[i].spellings[0], " "))
		}
	}
	for _, spelling := range language.Spellings(text)[1:] {
		q.whole.spellings = append(q.whole.spellings, dish.Keywords(language.Bare(spelling)))
	}
	return q
}

// addLocal adds what the words mean in the cook's language, whose dish wins over an English one.
func (t *term) addLocal(reader *food.Reader, text string) {
	names := []string{text}
	if f := reader.Named(text); f != nil {
		names = append(names, reader.Names(f)...)
		// The English word may be a false friend, and a known word is no slip.
		t.spellings, t.guesses = t.spellings[:1], nil
	}
	for _, name := range names {
		if words := localWords(reader, name); len(words) > 0 {
			t.spellings = append(t.spellings, words)
		}
	}
	t.dish = dish.In(reader).Named(text)
	if reader.JoinsCompounds && len(text) >= shortestEnding {
		t.ending = text
	}
}

func readEnglishName(text string) *nameQuery {
	words := dish.Keywords(language.Bare(text))
	if len(words) == 0 {
		return nil
	}
	q := &nameQuery{whole: newTerm(words...)}
	for i := 0; i < len(words); {
		n := nameLength(words[i:])
		t := newTerm(words[i : i+n]...)
		if n == 1 {
			t.addGuesses(words[i], i == len(words)-1)
		}
		q.words, i = append(q.words, t), i+n
	}
	return q
}

// nameLength returns how many of the first words are one term: a label, or a food with other names ("spring onion").
func nameLength(words []string) int {
	if len(words) > 1 {
		pair := words[0] + " " + words[1]
		if f := food.Named(pair); len(labelsNamed(pair)) > 0 || len(words) > 2 && f != nil && len(f.Names) > 1 {
			return 2
		}
	}
	return 1
}

func (t *term) addGuesses(word string, last bool) {
	known := t.dish != nil || food.Named(word) != nil
	// "Ham" is no beginning of "hamburger".
	if last && len(word) >= shortestBeginning && !known {
		t.beginning = word
	}
	if mended := mend(word); mended != nil {
		guess := newTerm(mended...)
		t.guesses, t.labels = guess.spellings, append(t.labels, guess.labels...)
	}
	if ownWords()[word] == 0 {
		for _, spelling := range withoutSpeltUmlauts(word) {
			t.spellings = append(t.spellings, []string{spelling})
		}
	}
}

func (q *nameQuery) key() []string {
	if q == nil {
		return nil
	}
	return q.whole.spellings[0]
}

// withOneOf returns the query, which may be nil, for the titles that also have one of some phrases.
func (q *nameQuery) withOneOf(reader *food.Reader, phrases []string) *nameQuery {
	narrow := nameQuery{language: reader.Code}
	if q != nil {
		narrow = *q
	}
	narrow.anyOf = []term{}
	for _, phrase := range phrases {
		t := newTerm(titleWords(phrase)...)
		if !reader.IsEnglish() {
			t.addLocal(reader, phrase)
		}
		narrow.anyOf = append(narrow.anyOf, t)
	}
	return &narrow
}

// withLabels returns the query that takes a label for a word, or nil if none of its words has one.
func (q *nameQuery) withLabels() *nameQuery {
	if q == nil || len(q.whole.labels) == 0 && !slices.ContainsFunc(q.words, func(t term) bool { return len(t.labels) > 0 }) {
		return nil
	}
	labelled := *q
	labelled.byLabels = true
	return &labelled
}
