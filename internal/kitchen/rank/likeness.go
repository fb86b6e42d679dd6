package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
)

// familyOf takes a title outside the catalogue to end in what it is: "Smoky bean soup".
func familyOf(p *Profile) string {
	if d := p.Dish(); d != nil {
		return d.Family
	}
	return lastWord(p.Title)
}

// heartOf returns what a recipe is about, such as chicken or pasta, or nil.
func heartOf(p *Profile) *food.Food {
	w := p.heart()
	if w == 0 || !w.known() {
		return nil
	}
	return kindOfFood(w.food())
}

// kindOfFood takes all cuts of one meat, and all shapes of pasta, for one.
func kindOfFood(f *food.Food) *food.Food {
	if of := theRoles().of[f.Index]; of.role == base {
		return of.kind
	}
	return f
}

// sameDish reports whether two recipes are too alike for one answer.
func sameDish(a, b *Profile) bool {
	// The foods alone do not tell: pancakes and Yorkshire pudding have the same. Nor does the
	// catalogue: honey baked chicken and lemon baked chicken are two dinners.
	namedAlike := namedAfterAllOf(a, b) && namedAfterAllOf(b, a)
	return namedAlike && (shareADish(a, b) || wordsWithin(a.Title, b.Title) || wordsWithin(b.Title, a.Title) || madeAlike(a, b))
}

func madeAlike(a, b *Profile) bool {
	return min(a.Foods, b.Foods) >= fullSize && shareAWord(a.Title, b.Title) && mostlyWithin(a, b) && mostlyWithin(b, a)
}

func shareADish(a, b *Profile) bool {
	return a.Title == b.Title || slices.ContainsFunc(a.Dishes, func(d uint16) bool { return slices.Contains(b.Dishes, d) })
}

// namedAfterAllOf reports whether b has every food that a is named after.
func namedAfterAllOf(a, b *Profile) bool {
	return !slices.ContainsFunc(a.Wants, func(w want) bool { return w.is(titled) && w.known() && !b.hasLike(w) })
}

// hasLike reports whether the recipe has a known want's food, a kind of it or its parent.
func (p *Profile) hasLike(w want) bool {
	f := w.food()
	return slices.ContainsFunc(p.Wants, func(other want) bool {
		if !other.known() || other.is(mentioned) {
			return false
		}
		g := other.food()
		return g == f || g.Parent == f || f.Parent == g
	})
}

// wordsWithin reports whether a title of several words is in another, in any order and inflection, and leaves
// little of that one over: "Stir fry tomato and eggs" is in "Stir-fried egg and tomato".
func wordsWithin(a, b string) bool {
	const fewestWords, mostOver = 2, 1
	words, others := strings.Count(a, " ")+1, strings.Count(b, " ")+1
	if words < fewestWords || others < words || others > words+mostOver {
		return false
	}
	for word := range strings.SplitSeq(a, " ") {
		if !hasWord(b, word) {
			return false
		}
	}
	return true
}

func shareAWord(a, b string) bool {
	for word := range strings.SplitSeq(a, " ") {
		if hasWord(b, word) {
			return true
		}
	}
	return false
}

// hasWord takes words that differ only in their endings for one: "fry" and "fried", "roast" and "roasted".
func hasWord(title, word string) bool {
	const longestEnding = 3
	for other := range strings.SplitSeq(title, " ") {
		shared, shorter := 0, min(len(word), len(other))
		for shared < shorter && word[shared] == other[shared] {
			shared++
		}
		inflected := len(word) != len(other) && shared >= max(shorter-1, 2) && max(len(word), len(other))-shared <= longestEnding
		if word == other || inflected {
			return true
		}
	}
	return false
}

// mostlyWithin reports whether b has all but a fifth of a's foods, staples aside.
func mostlyWithin(a, b *Profile) bool { return 5*foodsBeyond(a, b) <= int(a.Foods) }

// foodsBeyond counts the foods that a needs and b has not.
func foodsBeyond(a, b *Profile) (n int) {
	for _, w := range a.needs {
		shared := w.known() && (w.food().Staple || b.hasLike(w))
		n += oneIf(!shared && !w.is(optional|trimming))
	}
	return n
}
