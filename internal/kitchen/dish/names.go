package dish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
)

// name is one name of a dish, ready to be looked for in titles.
type name struct {
	dish   *Dish // nil for a name that a person typed
	family string
	text   string
	words  title
	// joined has no spaces, so that "meat loaf" is meatloaf.
	joined string
	// lastFoods has the food of the last word, as written and as looked for.
	lastFoods []*food.Food
	// borrowed marks an English name in another language.
	borrowed   bool
	lookalikes [][]string
}

func (v *vocabulary) readName(d *Dish, text string) *name {
	n := &name{dish: d, family: d.Family, text: text, words: v.read(text)}
	n.joined = n.words.joined()
	// "Pasta with mushrooms" is looked for as "mushroom pasta" is.
	if side := slices.IndexFunc(n.words, func(w word) bool { return w.aside }); side > 0 {
		n.lastFoods = n.words.lastFood()
		n.words = slices.Concat(n.words[side:], n.words[:side])
	}
	n.lastFoods = append(n.lastFoods, n.words.lastFood()...)
	for _, phrase := range d.lookalikes {
		n.lookalikes = append(n.lookalikes, v.read(phrase).texts())
	}
	return n
}

func (t title) joined() string { return strings.Join(t.texts(), "") }

// byFoods is joined with each food under its id, so that "Möhrensuppe" is "Karottensuppe". One word alone
// must stand as it is: Rösti and Kartoffelpuffer are one food in a freezer, but two dishes.
func (t title) byFoods() string {
	texts := t.texts()
	for i, w := range t {
		if w.food != nil && !w.form && len(t) > 1 {
			texts[i] = w.food.ID
		}
	}
	return strings.Join(texts, "")
}

func (n *name) head() string { return n.words[len(n.words)-1].text }

func (n *name) hasAll(words title) bool {
	return !slices.ContainsFunc(words, func(w word) bool { return n.wordFor(w) == "" })
}

// wordFor returns the name's word that a title's word stands for, or "". Another name of
// a food will do, and so will an everyday kind of it: "spaghetti" where the name has "pasta".
func (n *name) wordFor(w word) string {
	if n.words.has(w.text) {
		return w.text
	}
	for _, own := range n.words {
		standsIn := own.food != nil && w.food.Is(own.food) && slices.Contains(food.Satisfies(own.food), w.food)
		// Toast is bread, but French toast is not French bread.
		otherForm := own.form && w.food == own.food
		if standsIn && !otherForm && len(n.words) > 1 {
			return own.text
		}
	}
	return ""
}

// nameIndex finds the names of dishes.
type nameIndex struct {
	all               []*name
	byJoined, byFoods map[string]*Dish
	byFirstWord       map[string][]*name
	byFirstFood       map[*food.Food][]*name
}

func newNameIndex() nameIndex {
	return nameIndex{byJoined: map[string]*Dish{}, byFoods: map[string]*Dish{}, byFirstWord: map[string][]*name{}, byFirstFood: map[*food.Food][]*name{}}
}

func (x *nameIndex) add(n *name) error {
	if n.joined == "" {
		return fmt.Errorf("the name %q has no words", n.text)
	}
	if other := x.byJoined[n.joined]; other != nil && other != n.dish {
		return fmt.Errorf("%q is already a name of %s", n.text, other.ID)
	}
	x.all, x.byJoined[n.joined] = append(x.all, n), n.dish
	x.byFoods[n.words.byFoods()] = cmp.Or(x.byFoods[n.words.byFoods()], n.dish)
	first := n.words[0]
	for _, key := range slices.Compact([]string{first.text, n.joined}) {
		x.byFirstWord[key] = append(x.byFirstWord[key], n)
	}
	if first.food != nil && len(n.words) > 1 {
		x.byFirstFood[first.food] = append(x.byFirstFood[first.food], n)
	}
	return nil
}

func (x *nameIndex) named(t title) *Dish {
	return cmp.Or(x.byJoined[t.joined()], x.byFoods[t.byFoods()])
}

// candidates returns the names whose first word the title has. One may come twice.
func (x *nameIndex) candidates(t title) (names []*name) {
	for i, w := range t {
		names = append(names, x.byFirstWord[w.text]...)
		if i > 0 {
			names = append(names, x.byFirstWord[t[i-1].text+w.text]...)
		}
		for f := w.food; f != nil; f = f.Parent {
			names = append(names, x.byFirstFood[f]...)
		}
	}
	return names
}
