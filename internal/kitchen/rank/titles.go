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
var labelledTags = food.Diets | food.Categories | food.Tag("egg")

// titleMatch is a copy that a name finds.
type titleMatch struct {
	profile *Profile
	// loose says that it does so only by a guess or a part of a word, and renamed only by another name of a dish or food.
	loose, renamed bool
}

// rankOf gives the parts of a rank that depend on the title.
func (q *nameQuery) rankOf(m titleMatch) uint64 {
	return uint64(oneIf(m.loose || m.profile.Language() != q.language))<<loosenAt | q.distance(m)<<distanceAt
}

// distance is lowest for a title that is the dish asked for, in the words asked for, and says little else.
func (q *nameQuery) distance(m titleMatch) uint64 {
	length := min(strings.Count(m.profile.Title, " "), math.MaxUint8-1)
	return uint64(oneIf(q.whole.dish != nil && !m.profile.Is(q.whole.dish))<<9 | oneIf(m.renamed)<<8 | length)
}

// named returns the copies that match. Ranking them needs no lock, since profiles never change.
func (x *Index) named(q *nameQuery) []titleMatch {
	x.mu.RLock()
	defer x.mu.RUnlock()
	exact, all := q.matching(x.withExact), q.matching(func(t term) *roaring.Bitmap { return x.withLoose(t, q.byLabels) })
	asTyped := q.matching(func(t term) *roaring.Bitmap { return x.withAny(t.spellings[:1]) })
	matches := make([]titleMatch, 0, all.GetCardinality())
	all.Iterate(func(slot uint32) bool {
		if p := x.at(slot); !slices.ContainsFunc(q.falseFinds, p.isFalseFind) {
			matches = append(matches, titleMatch{p, !exact.Contains(slot), !asTyped.Contains(slot)})
		}
		return true
	})
	return matches
}

func (q *nameQuery) matching(withTerm func(term) *roaring.Bitmap) *roaring.Bitmap {
	each := func(terms []term) (found []*roaring.Bitmap) {
		for _, t := range terms {
			found = append(found, withTerm(t))
		}
		return found
	}
	var needed []*roaring.Bitmap
	if q.words != nil {
		needed = append(needed, roaring.Or(roaring.FastAnd(each(q.words)...), withTerm(q.whole)))
	}
	if q.anyOf != nil {
		needed = append(needed, roaring.FastOr(each(q.anyOf)...))
	}
	return roaring.FastAnd(needed...)
}

func (x *Index) withExact(t term) *roaring.Bitmap {
	found := x.withAny(t.spellings)
	if t.dish != nil {
		found.Or(&x.byDish[t.dish.Index])
	}
	return found
}

func (x *Index) withLoose(t term, byLabels bool) *roaring.Bitmap {
	all := []*roaring.Bitmap{x.withExact(t), x.withAny(t.guesses)}
	for _, label := range t.labels {
		if byLabels {
			all = append(all, x.withWord(labelMark+label))
		}
	}
	if t.beginning != "" || t.ending != "" {
		all = append(all, x.withWords(func(word string) bool {
			begins := t.beginning != "" && strings.HasPrefix(word, t.beginning)
			return begins || t.ending != "" && strings.HasSuffix(word, t.ending) && !strings.HasPrefix(word, labelMark)
		}))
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
	if !c.reader.IsEnglish() {
		dishes = dish.In(c.reader).Like(text)
	}
	if q := readEnglishName(text); q != nil {
		q.byLabels = len(catalogueIndex().named(q)) < Enough
		for _, m := range catalogueIndex().named(q) {
			dishes = append(dishes, m.profile.Dish())
		}
	}
	return dishes
}
