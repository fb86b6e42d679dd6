package dish

import (
	"math/bits"
	"slices"
)

// Courses is a set of courses.
type Courses uint16

// The courses, in the order in which a card lists them.
const (
	Breakfast Courses = 1 << iota
	Starter
	Main
	Side
	Snack
	Sauce
	Baking
	Dessert
	Drink

	AllCourses = Drink<<1 - 1
)

var courseNames = [...]string{"breakfast", "starter", "main", "side", "snack", "sauce", "baking", "dessert", "drink"}

// Names returns the names of the courses in the set. It is never nil.
func (c Courses) Names() []string { return namesIn(c, courseNames[:]) }

// Cuisines is a set of cuisines. Each has a file in data/dishes.
type Cuisines uint32

var cuisineNames = [...]string{
	"african", "american", "australian", "british", "caribbean", "central-european", "chinese", "french", "greek", "indian",
	"italian", "japanese", "korean", "latin-american", "mexican", "middle-eastern", "nordic", "portuguese", "southeast-asian", "spanish",
}

// AllCuisines holds every cuisine.
const AllCuisines Cuisines = 1<<len(cuisineNames) - 1

// Names returns the names of the cuisines in the set. It is never nil.
func (c Cuisines) Names() []string { return namesIn(c, cuisineNames[:]) }

type bitSet interface{ Courses | Cuisines }

func sizeOf[S bitSet](set S) int { return bits.OnesCount32(uint32(set)) }

func namesIn[S bitSet](set S, all []string) []string {
	names := make([]string, 0, sizeOf(set))
	for i, name := range all {
		if set&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// setNamed is the reverse of namesIn. It passes over a name that is not in all.
func setNamed[S bitSet](all []string, names ...string) (set S) {
	for _, name := range names {
		if i := slices.Index(all, name); i >= 0 {
			set |= 1 << i
		}
	}
	return set
}
