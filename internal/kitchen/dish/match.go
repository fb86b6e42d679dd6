package dish

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
)

// dishName is one name of a dish, ready to be looked for in titles.
type dishName struct {
	words  []string
	joined string
	// alsoFood marks a name that is an ingredient too, such as chili or pesto.
	alsoFood bool
}

func readDishName(name string) dishName {
	words := readTitle(name).texts()
	return dishName{words: words, joined: strings.Join(words, ""), alsoFood: food.Named(name) != nil}
}

func (n dishName) head() string { return n.words[len(n.words)-1] }

// is reports whether the title is the named dish. English titles end on what
// the thing is, so words before the name are free ("vegan chili"), and words
// after it must not make it something else ("chili oil").
func (t pageTitle) is(n dishName, family string) bool {
	mayScatter := len(n.words) > 1 && t.hasAll(n.words)
	for start, w := range t {
		if w.aside {
			continue
		}
		end := t.spells(start, n.joined)
		if end == 0 && mayScatter {
			end = t.scatters(start, n)
		}
		if end > 0 && !t.opensOtherFood(start) && t.endsOn(end, n, family) {
			return true
		}
	}
	return false
}

func (t pageTitle) hasAll(words []string) bool {
	for _, word := range words {
		if !slices.ContainsFunc(t, func(w titleWord) bool { return w.text == word }) {
			return false
		}
	}
	return true
}

// spells returns the end of the run of words from start that spells joined, or 0.
func (t pageTitle) spells(start int, joined string) int {
	for i := start; i < len(t) && (i == start || t[i].after != fullPause); i++ {
		rest, ok := strings.CutPrefix(joined, t[i].text)
		if !ok {
			return 0
		}
		if joined = rest; joined == "" {
			return i + 1
		}
	}
	return 0
}

// scatters finds a name whose words stand apart or in another order, and
// returns where it ends, or 0.
func (t pageTitle) scatters(start int, n dishName) int {
	v := theTitleWords()
	if !slices.Contains(n.words, t[start].text) {
		return 0
	}
	if t.modifiesNext(start, n) {
		return 0
	}
	formed := v.forms[n.head()]
	// "Chocolate bundt cake" and "grilled coho salmon" allow other words between;
	// "teriyaki chicken" allows only another order.
	loose := formed || v.methods[n.words[0]] && t[start].text == n.words[0]
	left := slices.Clone(n.words)
	for i := start; i < t.clauseEnd(start+1, sidePause); i++ {
		k := slices.Index(left, t[i].text)
		switch {
		case i > start && t[i].after == listPause && (!formed || !isEdible(t[start].text)):
			return 0
		case k >= 0:
			if left = slices.Delete(left, k, k+1); len(left) == 0 {
				if t[i].text == n.head() || !loose {
					return i + 1
				}
				return 0
			}
		case !loose:
			return 0
		}
	}
	if formed && t[start].text == n.head() && t.bare(start) && t.sideHas(start+1, left) {
		return start + 1
	}
	return 0
}

// modifiesNext reports whether the word belongs to another food's name:
// "red lentil curry" is no red curry, but "peanut butter noodles" are peanut noodles.
func (t pageTitle) modifiesNext(i int, n dishName) bool {
	if i+1 == len(t) || t[i+1].after != noPause || slices.Contains(n.words, t[i+1].text) {
		return false
	}
	compound := food.Named(t[i].text + " " + t[i+1].text)
	return compound != nil && !slices.Contains(food.Contains(compound), food.Named(t[i].text))
}

// bare reports whether no food stands before the word in its clause.
func (t pageTitle) bare(i int) bool {
	for ; t[i].after != fullPause; i-- {
		if isEdible(t[i-1].text) {
			return false
		}
	}
	return true
}

// sideHas reads "risotto with mushrooms" as mushroom risotto.
func (t pageTitle) sideHas(from int, foods []string) bool {
	for i := from; i < t.clauseEnd(from, fullPause); i++ {
		if end := i + len(foods); t[i].aside && t.runAt(i, foods) && t.clauseEnd(end, listPause) == end {
			return isFoodWord(foods[len(foods)-1]) && !t.opensOtherFood(i)
		}
	}
	return false
}

// opensOtherFood reports whether the word before start makes another food of
// it: "sweet potato salad" is no potato salad, but "red lentil soup" is lentil soup.
func (t pageTitle) opensOtherFood(start int) bool {
	if t[start].after != noPause || t.clauseEnd(start+1, listPause) == start+1 {
		return false
	}
	plain, compound := food.Named(t[start].text), food.Named(t[start-1].text+" "+t[start].text)
	return plain != nil && compound != nil && !slices.Contains(food.Satisfies(compound), plain) && !slices.Contains(food.Satisfies(plain), compound)
}

// endsOn reports whether the words from end on leave the dish what it is.
func (t pageTitle) endsOn(end int, n dishName, family string) bool {
	v := theTitleWords()
	listed := t.clauseEnd(end, listPause)
	for i := end; i < t.clauseEnd(end, sidePause); i++ {
		w := t[i].text
		switch {
		case v.familyForms[family][w] && (!n.alsoFood || i < listed), slices.Contains(n.words, w):
		case i < listed:
			if v.forms[w] || namesOtherDish(w, family) || isFoodWord(w) && !t.refines(i, n) {
				return false
			}
		case len(n.words) > 1 && v.forms[n.head()] && !n.alsoFood:
			// "Tomato soup and grilled cheese" is still tomato soup.
		case i == listed && n.alsoFood && food.Named(strings.Join(t[i:t.clauseEnd(i, sidePause)].texts(), " ")) != nil:
			// "Roast chicken and potatoes" is two things, and "chili and lime prawns" is one.
			return true
		case v.forms[w], n.alsoFood && isFoodWord(w):
			return false
		}
	}
	return true
}

// namesOtherDish reports whether one word is a catalogue dish of another family: "roast chicken paella".
func namesOtherDish(word, family string) bool {
	d := theCatalogue().byKey[word]
	return d != nil && d.Family != family && family != anyFamily && family != ""
}

// refines reports whether the food at i only says more about the dish: its cut
// ("teriyaki chicken thighs", "swordfish steaks").
func (t pageTitle) refines(i int, n dishName) bool {
	if food.Named(t[i-1].text+" "+t[i].text) != nil && isFoodWord(n.head()) && !theTitleWords().forms[n.head()] {
		kind, head := food.Named(t[i-1].text+" "+t[i].text), food.Named(n.head())
		return slices.Contains(food.Satisfies(kind), head)
	}
	return food.English().TakesAfter(food.Named(t[i-1].text), t[i].text) && t[i-1].text == n.head()
}
