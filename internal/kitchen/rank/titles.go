package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/RoaringBitmap/roaring/v2"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
)

// labelMark keeps the label of a course, cuisine or diet apart from the words of titles.
const labelMark = "#"

// wordsOf returns what a search can find a copy by.
func wordsOf(p *Profile) []string {
	labels := slices.Concat(p.Courses.Names(), p.Cuisines.Names())
	if p.Certain {
		labels = append(labels, (labelledTags &^ p.RulesOut).Names()...)
	}
	words := strings.Fields(p.Title)
	if p.Foreign != nil {
		words = append(words, strings.Fields(p.Foreign.Stems)...)
	}
	for _, label := range labels {
		words = append(words, labelMark+label)
	}
	return words
}

// labelledTags are the diets and allergens that people put in a search: "vegan", "gluten-free".
var labelledTags = food.Vegetarian | food.Vegan | food.Pescatarian | food.Gluten | food.Dairy | food.Egg

// labelsNamed returns the labels that the words mean. A recipe needs any one of them.
func labelsNamed(text string) []string {
	if allergen, isFree := strings.CutSuffix(text, " free"); isFree {
		tags, _ := food.ParseAllergen(allergen)
		return tags.Names()
	}
	courses, _ := dish.ParseCourse(text)
	cuisines, _ := dish.ParseCuisine(text)
	diets, _ := food.ParseDiet(text)
	// Whoever types "salad" or "cake" wants that, and not all of its course.
	isOne := func(d *dish.Dish) bool { return strings.HasSuffix(titleKey(d.Name), text) }
	if courses != 0 && !slices.Contains(dish.AllCourses.Names(), text) && (food.Named(text) != nil || slices.ContainsFunc(dish.Like(text), isOne)) {
		courses = 0
	}
	return slices.Concat(courses.Names(), cuisines.Names(), diets.Names())
}

// term is a word or name in a search, with the other ways to write it.
type term struct {
	spellings [][]string
	dish      *dish.Dish
	// The rest match loosely, which ranks lower.
	labels []string
	// guesses are the words with a slip mended, a space put in, or one taken out.
	guesses [][]string
	// beginning is set for a last word that may not be finished.
	beginning string
}

func newTerm(words ...string) term {
	text := strings.Join(words, " ")
	t := term{spellings: [][]string{words}, dish: dish.Named(text), labels: labelsNamed(text)}
	if f := food.Named(text); f != nil {
		for _, name := range f.Names {
			t.spellings = append(t.spellings, dish.TitleWords(name))
		}
	}
	if len(words) > 1 {
		t.guesses = [][]string{{strings.Join(words, "")}}
	}
	return t
}

// nameQuery matches a title that has the whole term, or the term of every word.
type nameQuery struct {
	whole term
	words []term
	// language is the cook's. A copy in another matches loosely.
	language string
}

// shortestBeginning keeps one letter from matching a tenth of all titles.
const shortestBeginning = 2

// readName returns nil for a text without words.
func readName(reader *food.Reader, text string) *nameQuery {
	q := readEnglishName(text)
	if q == nil {
		return nil
	}
	if q.language = reader.Code; reader != food.English() {
		q.whole.addLocal(reader, text)
		for i := range q.words {
			q.words[i].addLocal(reader, strings.Join(q.words[i].spellings[0], " "))
		}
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
}

func readEnglishName(text string) *nameQuery {
	words := dish.Keywords(text)
	if len(words) == 0 {
		return nil
	}
	q := &nameQuery{whole: newTerm(words...)}
	for i := 0; i < len(words); i++ {
		if i+1 < len(words) && len(labelsNamed(words[i]+" "+words[i+1])) > 0 {
			q.words = append(q.words, newTerm(words[i], words[i+1]))
			i++
			continue
		}
		word := words[i]
		t := newTerm(word)
		// "Ham" is no beginning of "hamburger".
		if i == len(words)-1 && len(word) >= shortestBeginning && t.dish == nil && food.Named(word) == nil {
			t.beginning = word
		}
		if mended := mend(word); mended != nil {
			guess := newTerm(mended...)
			t.guesses, t.labels = guess.spellings, append(t.labels, guess.labels...)
		}
		q.words = append(q.words, t)
	}
	return q
}

func (q *nameQuery) key() []string {
	if q == nil {
		return nil
	}
	return q.whole.spellings[0]
}

// titleMatch is a copy that a name finds. loose says that it does so only by a label, a guess or a beginning.
type titleMatch struct {
	profile *Profile
	loose   bool
}

// rankOf gives the parts of a rank that depend on the title.
func (q *nameQuery) rankOf(m titleMatch) uint64 {
	return uint64(oneIf(m.loose || m.profile.Language() != q.language))<<loosenAt | q.distance(m.profile)<<distanceAt
}

// distance is lowest for a title that is the dish asked for and says little else.
func (q *nameQuery) distance(p *Profile) uint64 {
	length := min(strings.Count(p.Title, " "), math.MaxUint8-1)
	return uint64(oneIf(q.whole.dish != nil && !p.Is(q.whole.dish))<<8 | length)
}

// named returns the copies that match. Ranking them needs no lock, since profiles never change.
func (x *Index) named(q *nameQuery) []titleMatch {
	x.mu.RLock()
	defer x.mu.RUnlock()
	matching := func(withTerm func(term) *roaring.Bitmap) *roaring.Bitmap {
		each := make([]*roaring.Bitmap, len(q.words))
		for i, t := range q.words {
			each[i] = withTerm(t)
		}
		return roaring.Or(roaring.FastAnd(each...), withTerm(q.whole))
	}
	exact, all := matching(x.withExact), matching(x.withLoose)
	matches := make([]titleMatch, 0, all.GetCardinality())
	all.Iterate(func(slot uint32) bool {
		matches = append(matches, titleMatch{x.at(slot), !exact.Contains(slot)})
		return true
	})
	return matches
}

func (x *Index) withExact(t term) *roaring.Bitmap {
	found := x.withAny(t.spellings)
	if t.dish != nil {
		found.Or(&x.byDish[t.dish.Index])
	}
	return found
}

func (x *Index) withLoose(t term) *roaring.Bitmap {
	all := []*roaring.Bitmap{x.withExact(t), x.withAny(t.guesses)}
	for _, label := range t.labels {
		all = append(all, x.withWord(labelMark+label))
	}
	if t.beginning != "" {
		all = append(all, x.withWords(func(word string) bool { return strings.HasPrefix(word, t.beginning) }))
	}
	return roaring.FastOr(all...)
}

// withAny returns the copies that have all the words of one of the spellings.
func (x *Index) withAny(spellings [][]string) *roaring.Bitmap {
	found := roaring.New()
	for _, spelling := range spellings {
		each := make([]*roaring.Bitmap, len(spelling))
		for i, word := range spelling {
			each[i] = x.withWord(word)
		}
		found.Or(roaring.FastAnd(each...))
	}
	return found
}

func (x *Index) withWord(word string) *roaring.Bitmap {
	if dish.Unspaced(word) {
		return x.withWords(func(run string) bool { return strings.Contains(run, word) })
	}
	return cmp.Or(x.byWord[word], roaring.New())
}

func (x *Index) withWords(matches func(word string) bool) *roaring.Bitmap {
	var all []*roaring.Bitmap
	for word, b := range x.byWord {
		if matches(word) {
			all = append(all, b)
		}
	}
	return roaring.FastOr(all...)
}

// catalogueIndex holds each catalogue dish under each of its names, as if it were a copy.
var catalogueIndex = sync.OnceValue(func() *Index {
	x := NewIndex()
	for _, d := range dish.All() {
		p := Profile{Dishes: []uint16{uint16(d.Index)}, Courses: d.Course, Cuisines: d.Cuisine, Certain: true}
		for _, f := range d.Core {
			p.RulesOut |= f.RulesOut
		}
		for _, name := range append([]string{d.Name}, d.OtherNames...) {
			named := p
			named.id, named.Title = name, titleKey(name)
			x.put(&named)
		}
	}
	return x
})

// DishesFound returns the catalogue dishes whose recipes a search for these words would find.
func (c *Cook) DishesFound(text string) (dishes []*dish.Dish) {
	if c.reader != food.English() {
		dishes = dish.In(c.reader).Like(text)
	}
	if q := readEnglishName(text); q != nil {
		for _, m := range catalogueIndex().named(q) {
			dishes = append(dishes, m.profile.Dish())
		}
	}
	return dishes
}
