package query

import (
	"iter"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/rank"
)

// thing is a food, a group of foods, an allergen or an unknown word, with the tokens that name it.
type thing struct {
	rank.FoodSpan
	// allergens holds the API's names of those that the words stand for.
	allergens []string
}

func (t thing) known() bool { return t.Known() || t.allergens != nil }

// isMeat is true of fish too, and of no cheese, whose rennet is all that a vegetarian minds.
func (t thing) isMeat() bool {
	return t.Food != nil && t.Food.RulesOut&food.Vegetarian != 0 && !t.Food.Is(food.ByID("cheese"))
}

// runEnd returns the end of the title words that begin at i.
func (r *reading) runEnd(i int) int {
	for r.at(i).isWord() {
		i++
	}
	return i
}

// runStart returns the beginning of the title words that end before i.
func (r *reading) runStart(i int) int {
	for r.at(i - 1).isWord() {
		i--
	}
	return i
}

// skip steps over the tokens from i on that play one of the roles.
func (r *reading) skip(i int, roles ...role) int {
	for r.at(i).is(roles...) {
		i++
	}
	return i
}

// skipBack steps back over the tokens before i that play one of the roles.
func (r *reading) skipBack(i int, roles ...role) int {
	for r.at(i - 1).is(roles...) {
		i--
	}
	return i
}

// skipAmount steps over the "2 lbs of" or "pieces of" that stands at i before a food.
func (r *reading) skipAmount(i int) int {
	end := i
	for r.at(end).isWord() && !r.isFood(end) && rank.Describes(r.foods, r.text(end, end+1)) {
		end++
	}
	if next := r.skip(end, small, filler); end > i && next > end && r.at(next).isWord() {
		return next
	}
	return i
}

// things cuts title words into what they name. The "and" of a dish's name is none.
func (r *reading) things(from, to int) (things []thing) {
	words := make([]string, to-from)
	for i := range words {
		words[i] = r.text(from+i, from+i+1)
	}
	for _, span := range rank.SplitFoods(r.foods, words) {
		span.From, span.To = span.From+from, span.To+from
		t := thing{FoodSpan: span}
		t.allergens = r.allergensNamed(t.From, t.To)
		if t.allergens == nil && t.Food != nil {
			t.allergens = allergensNamed(t.Food.Name)
		}
		if t.known() || !slices.Contains([]role{small, and, or, with, free}, r.tokens[t.From].role) {
			things = append(things, t)
		}
	}
	return things
}

// allergensNamed returns the allergens that the tokens from..to are a name of, or nil.
func (r *reading) allergensNamed(from, to int) []string {
	words := r.wordsBetween(from, to)
	if s, listed := r.lookUp(allergen, words); listed {
		return s.values
	}
	return allergensNamed(strings.Join(words, " "))
}

func allergensNamed(name string) []string {
	if tags, err := food.ParseAllergen(name); err == nil {
		return tags.Names()
	}
	return nil
}

func (r *reading) wordsBetween(from, to int) []string {
	return strings.Fields(strings.Join(r.keys(from)[:to-from], " "))
}

func (r *reading) isAvoided(t thing) bool {
	_, listed := r.lookUp(avoided, r.wordsBetween(t.From, t.To))
	return listed
}

// nameOf returns a thing as a filter of the cook's takes it.
func (r *reading) nameOf(t thing) string {
	switch {
	case t.Food != nil:
		return r.cooks.Name(t.Food)
	case t.Group != "":
		return t.Group
	}
	return r.text(t.From, t.To)
}

// isDish reports whether title words name something to cook, and not only something to cook with.
func (r *reading) isDish(from, to int) bool {
	if from == to {
		return false
	}
	head := to - 1
	if r.foods.HeadFirst {
		head = from
	}
	return r.hasForm(dishForm, head) || r.dishes.Named(r.text(from, to)) != nil
}

// hasForm reports whether token i is listed for a role, or is a compound that ends in such a word.
func (r *reading) hasForm(form role, i int) bool {
	const shortestHead = 4
	key := r.tokens[i].key
	for cut := 0; cut == 0 || r.foods.JoinsCompounds && cut+shortestHead <= len(key); cut++ {
		if _, listed := r.lookUp(form, []string{key[cut:]}); listed {
			return true
		}
	}
	return false
}

func (r *reading) hasAnyForm(form role, from, to int) bool {
	for i := from; i < to; i++ {
		if r.hasForm(form, i) {
			return true
		}
	}
	return false
}

// runsBefore yields the beginning and the end of each run of title words that stands before token i.
func (r *reading) runsBefore(i int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from := 0; from < i; from++ {
			to := min(r.runEnd(from), i)
			if to > from && !yield(from, to) {
				return
			}
			from = to
		}
	}
}

func (r *reading) hasWordsBefore(i int) bool { return slices.ContainsFunc(r.tokens[:i], token.isWord) }

func (r *reading) hasDishBefore(i int) bool {
	for from, to := range r.runsBefore(i) {
		if r.isDish(from, to) {
			return true
		}
	}
	return false
}

// titleThings returns what all the title words name.
func (r *reading) titleThings() (things []thing) {
	for from, to := range r.runsBefore(len(r.tokens)) {
		things = append(things, r.things(from, to)...)
	}
	return things
}
