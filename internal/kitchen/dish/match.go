package dish

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
)

// match is the search for one name in one title.
type match struct {
	*Reader
	t title
	n *name
}

// is reports whether the title is the named dish. Words before the name are free
// ("vegan chili"), and words after it must not make it something else ("chili oil").
func (rd *Reader) is(t title, n *name) bool {
	if !t.mayEnd(n) || slices.ContainsFunc(n.lookalikes, t.leadsWith) {
		return false
	}
	m := match{rd, t.inWordsOf(n), n}
	mayScatter := len(n.words) > 1 && m.t.hasAll(n.words)
	for start, w := range m.t {
		if w.aside {
			continue
		}
		end := m.t.spells(start, n.joined)
		if end == 0 && mayScatter {
			end = m.scatters(start)
		}
		if end > 0 && !m.opensOtherFood(start) && m.endsOn(end) {
			return true
		}
	}
	return false
}

// mayEnd is a quick test that most candidates fail: some word must end the name, or be a kind of its last food.
func (t title) mayEnd(n *name) bool {
	if len(n.words) == 0 {
		return false
	}
	head := &n.words[len(n.words)-1]
	for i := range t {
		w := &t[i]
		if strings.HasSuffix(n.joined, w.text) || w.text == head.text || w.food != nil && slices.ContainsFunc(n.lastFoods, w.food.Is) {
			return true
		}
	}
	return false
}

// inWordsOf returns the title with the name's own word for each food that the title calls otherwise.
func (t title) inWordsOf(n *name) title {
	for i, w := range t {
		if w.food == nil {
			continue
		}
		if own := n.wordFor(w); own != "" && !t.has(own) {
			t = slices.Clone(t)
			t[i].text = own
		}
	}
	return t
}

func (t title) lastFood() []*food.Food {
	if len(t) == 0 || t[len(t)-1].food == nil {
		return nil
	}
	return []*food.Food{t[len(t)-1].food}
}

func (t title) has(text string) bool {
	return slices.ContainsFunc(t, func(w word) bool { return w.text == text })
}

func (t title) hasAll(words title) bool {
	return !slices.ContainsFunc(words, func(w word) bool { return !t.has(w.text) })
}

// spells returns the end of the run of words from start that spells joined, or 0.
func (t title) spells(start int, joined string) int {
	for i := start; i < len(t) && (i == start || t[i].after != fullPause); i++ {
		rest, ok := strings.CutPrefix(joined, t[i].text)
		if !ok {
			return 0
		}
		joined = rest
		if joined == "" {
			return i + 1
		}
	}
	return 0
}

// scatters finds a name whose words stand apart or in another order, and returns where it ends, or 0.
func (m match) scatters(start int) int {
	t, first := m.t, m.t[start].text
	if !m.n.words.has(first) || m.modifiesNext(start) {
		return 0
	}
	formed := m.forms[m.n.head()]
	// "Chocolate bundt cake" and "grilled coho salmon" allow other words between;
	// "teriyaki chicken" allows only another order.
	loose := formed || m.methods[first] && first == m.n.words[0].text
	left := m.n.words.texts()
	for i, last := start, t.clauseEnd(start+1, sidePause); i < last; i++ {
		k := slices.Index(left, t[i].text)
		if i > start && t[i].after == listPause && (!formed || !m.isEdible(first)) || k < 0 && !loose {
			return 0
		}
		if k >= 0 {
			left = slices.Delete(left, k, k+1)
		}
		if len(left) == 0 {
			if t[i].text == m.n.head() || !loose || m.namesEitherWay(start, i) {
				return i + 1
			}
			return 0
		}
	}
	if formed && first == m.n.head() && m.isBare(start) && m.sideHas(start+1, left) {
		return start + 1
	}
	return 0
}

// namesEitherWay finds "stamppot boerenkool". Where a compound is one word, two words apart are no compound.
func (m match) namesEitherWay(start, last int) bool {
	return m.foods.JoinsCompounds && last == start+1 && m.isBare(start)
}

// modifiesNext reports whether the word belongs to another food's name:
// "red lentil curry" is no red curry, but "peanut butter noodles" are peanut noodles.
func (m match) modifiesNext(i int) bool {
	if i+1 == len(m.t) || m.t[i+1].after != noPause || m.n.words.has(m.t[i+1].text) {
		return false
	}
	compound := m.foodIn(m.t[i : i+2])
	return compound != nil && !slices.Contains(food.Contains(compound), m.t[i].food)
}

// isBare reports whether no food stands before the word in its clause.
func (m match) isBare(i int) bool {
	for ; m.t[i].after != fullPause; i-- {
		if m.isEdible(m.t[i-1].text) {
			return false
		}
	}
	return true
}

// sideHas reads "risotto with mushrooms" as mushroom risotto.
func (m match) sideHas(from int, foods []string) bool {
	for i, last := from, m.t.clauseEnd(from, fullPause); i < last; i++ {
		if end := i + len(foods); m.t[i].aside && m.t.runAt(i, foods) && m.t.clauseEnd(end, listPause) == end {
			return m.t[end-1].food != nil && !m.opensOtherFood(i)
		}
	}
	return false
}

// opensOtherFood reports whether the word before start makes another food of
// it: "sweet potato salad" is no potato salad, but "red lentil soup" is lentil soup.
func (m match) opensOtherFood(start int) bool {
	plain := m.t[start].food
	if plain == nil || m.t[start].after != noPause || m.t.clauseEnd(start+1, listPause) == start+1 {
		return false
	}
	compound := m.foodIn(m.t[start-1 : start+1])
	return compound != nil && !slices.Contains(food.Satisfies(compound), plain) && !slices.Contains(food.Satisfies(plain), compound)
}

// endsOn reports whether the words from end on leave the dish what it is.
func (m match) endsOn(end int) bool {
	t, n := m.t, m.n
	listed, last := t.clauseEnd(end, listPause), t.clauseEnd(end, sidePause)
	// The name may be an ingredient too, as chili and pesto are. That matters only where words follow it.
	alsoFood := end < last && m.foods.Named(n.text) != nil
	for i := end; i < last; i++ {
		w := t[i]
		repeatsFamily := m.familyForms[n.family][w.text] && (!alsoFood || i < listed)
		switch {
		case repeatsFamily, n.words.has(w.text):
		case i < listed:
			if w.form || m.namesOtherDish(w.text) || w.food != nil && !m.refines(i) {
				return false
			}
		case m.foods.HeadFirst && m.isEdible(w.text):
			// What such a title lists first is the dish.
			return false
		case len(n.words) > 1 && m.forms[n.head()] && !alsoFood:
			// "Tomato soup and grilled cheese" is still tomato soup.
		case i == listed && alsoFood && m.foodIn(t[i:t.clauseEnd(i, sidePause)]) != nil:
			// "Roast chicken and potatoes" is two things, and "chili and lime prawns" is one.
			return true
		case w.form, alsoFood && w.food != nil:
			return false
		}
	}
	return true
}

// namesOtherDish reports whether one word is a catalogue dish of another family: "roast chicken paella".
func (m match) namesOtherDish(text string) bool {
	d, family := m.names.byJoined[text], m.n.family
	return d != nil && d.Family != family && family != anyFamily && family != ""
}

// refines reports whether the food at i only says more about the dish: its cut
// ("teriyaki chicken thighs", "swordfish steaks").
func (m match) refines(i int) bool {
	head := m.n.head()
	if cut := m.foodIn(m.t[i-1 : i+1]); cut != nil && m.foodOf[head] != nil && !m.forms[head] {
		return slices.Contains(food.Satisfies(cut), m.foodOf[head])
	}
	return m.t[i-1].text == head && m.foods.AddsNothingAfter(m.foodOf[head], m.foods.ID(m.t[i].text))
}
