// Package dish knows what a title names: the catalogue of dishes, courses and cuisines.
package dish

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/food"
)

// Dish is one entry of the catalogue.
type Dish struct {
	ID, Name   string
	OtherNames []string
	Course     Courses
	// Cuisine is empty for a dish that is at home everywhere.
	Cuisine Cuisines
	// Family groups dishes that feel alike, such as "soup" or "pasta".
	Family string
	// Core holds the foods that nearly every recipe for the dish has, staples aside.
	Core, Optional []*food.Food
	// Everyday marks a dish to offer first when nothing else decides.
	Everyday bool
	// Regional marks a dish that few pages in English are about, so Larder proposes it only in a language that names it.
	Regional bool
	// Index is the dish's place in All.
	Index int

	names      []dishName
	lookalikes [][]string
}

// Version changes whenever the embedded data or the rules that read a recipe change.
func Version() string { return version() }

var version = sync.OnceValue(func() string { return food.Version() + "-" + food.VersionOf(dataFiles) })

// All returns the catalogue. Callers must not change it.
func All() []*Dish { return theCatalogue().dishes }

// ByID returns the dish with exactly this id, or nil.
func ByID(id string) *Dish { return theCatalogue().byID[id] }

// Named returns the dish with this name, other name or id, as a person
// would type it, or nil.
func Named(name string) *Dish {
	c := theCatalogue()
	if d := c.bySpelling[name]; d != nil {
		return d
	}
	return c.byKey[dishKey(name)]
}

// Matches reports whether a page with this title is the dish.
func (d *Dish) Matches(title string) bool { return d.matches(readTitle(title)) }

func (d *Dish) matches(t pageTitle) bool {
	for _, phrase := range d.lookalikes {
		if t.leadsWith(phrase) {
			return false
		}
	}
	return slices.ContainsFunc(d.names, func(n dishName) bool { return t.is(n, d.Family) })
}

// Titled returns the catalogue dishes that a page with this title is, in
// catalogue order.
func Titled(title string) []*Dish {
	t := readTitle(title)
	var candidates []*Dish
	for _, w := range t {
		candidates = append(candidates, theCatalogue().byFirstWord[w.text]...)
	}
	slices.SortFunc(candidates, func(a, b *Dish) int { return a.Index - b.Index })
	return slices.DeleteFunc(slices.Compact(candidates), func(d *Dish) bool { return !d.matches(t) })
}

// Like returns the dishes that have a name with all the words of q. The
// dish of that very name leads, then those that are a q ("soup"), everyday
// dishes and short names.
func Like(q string) []*Dish {
	want := readTitle(q).keywords()
	if len(want) == 0 {
		return nil
	}
	exact := Named(q)
	distance := map[*Dish]int{}
	var like []*Dish
	for _, d := range All() {
		if far, ok := d.distanceFrom(want); d == exact {
			like, distance[d] = append(like, d), -1
		} else if ok {
			like, distance[d] = append(like, d), far
		}
	}
	slices.SortStableFunc(like, func(a, b *Dish) int { return cmp.Compare(distance[a], distance[b]) })
	return like
}

func (d *Dish) distanceFrom(want []string) (distance int, ok bool) {
	const otherName, notEveryday, otherHead = 10, 20, 40
	for i, n := range d.names {
		if slices.ContainsFunc(want, func(w string) bool { return !slices.Contains(n.words, w) }) {
			continue
		}
		far := len(n.words)
		if i > 0 {
			far += otherName
		}
		if !d.Everyday {
			far += notEveryday
		}
		if n.head() != want[len(want)-1] {
			far += otherHead
		}
		if !ok || far < distance {
			distance, ok = far, true
		}
	}
	return distance, ok
}

// dishKey is the same for every way of typing one name. It has no spaces, so
// that "meat loaf" is meatloaf.
func dishKey(name string) string {
	words := readTitle(name).texts()
	if len(words) > 1 && words[len(words)-1] == "recipe" {
		words = words[:len(words)-1]
	}
	return strings.Join(words, "")
}
