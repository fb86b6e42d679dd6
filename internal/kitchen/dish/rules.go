package dish

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// courseRules holds data/courses: what kinds of dish and lines say about a
// recipe's courses and cuisines.
type courseRules struct {
	// signatures are the traits that point to a cuisine, and bear its name.
	signatures []*trait
	kinds      map[string]*dishKind
	categories []category
	// byFood holds, by Food.Index, the kind of a title that ends on the food.
	byFood []*dishKind
}

// trait is something that a recipe's foods add up to, such as "sweet".
type trait struct {
	name string
	// points goes by Food.Index.
	points []int8
	needs  int
	// least is how many whole items a line must ask for, to count.
	least float64
}

// dishKind is what a title can say that a dish is, such as "soup".
type dishKind struct {
	category string
	// cases are tried in order. The last has no trait, and always holds.
	cases []courseCase
	// ofFood marks a kind that a mere food names, which says less than "soup" does.
	ofFood bool
	// noDinner marks a kind that no publisher's label makes a main, where noDinnerIf is nil or holds.
	noDinner   bool
	noDinnerIf *trait
}

type courseCase struct {
	when    *trait
	courses Courses
}

// theCourseRules serves whatever could be read; a test holds the files to no faults.
var theCourseRules = sync.OnceValue(func() *courseRules {
	rules, _ := readCourseRules()
	return rules
})

func readCourseRules() (*courseRules, error) {
	l := &language.Mistakes{}
	rules := &courseRules{
		signatures: readTraits(l, "data/courses/cuisines.txt"), kinds: map[string]*dishKind{}, categories: readCategories(l),
	}
	traits, kindOf := readTraits(l, "data/courses/traits.txt"), map[*food.Food]*dishKind{}
	for _, r := range l.ReadRows(dataFiles, "data/courses/kinds.txt") {
		kind, foods, err := readKind(r, traits)
		l.Check(r, err)
		rules.kinds[r.Names[0]] = kind
		for _, f := range foods {
			kindOf[f] = kind
		}
	}
	rules.byFood = inherited(kindOf, nil)
	return rules, errors.Join(*l...)
}

func readTraits(l *language.Mistakes, file string) (traits []*trait) {
	for _, r := range l.ReadRows(dataFiles, file) {
		t := &trait{name: r.Names[0], needs: 1}
		var like *trait
		points, others := map[*food.Food]int8{}, 0
		for _, s := range r.Settings {
			var err error
			switch s.Key {
			case "like":
				like = traitNamed(traits, s.Value)
				if like == nil {
					err = fmt.Errorf("no trait above is named %q", s.Value)
				}
			case "needs":
				t.needs, err = strconv.Atoi(s.Value)
			case "others":
				others, err = strconv.Atoi(s.Value)
			case "least":
				t.least, err = strconv.ParseFloat(s.Value, 64)
			default:
				err = addPoints(points, s)
			}
			l.Check(r, err)
		}
		t.points = inherited(points, int8(others))
		if like != nil {
			t.points = like.points
		}
		traits = append(traits, t)
	}
	return traits
}

func traitNamed(traits []*trait, name string) *trait {
	if i := slices.IndexFunc(traits, func(t *trait) bool { return t.name == name }); i >= 0 {
		return traits[i]
	}
	return nil
}

// addPoints reads a setting such as "-2: onion, garlic".
func addPoints(points map[*food.Food]int8, s language.Setting) error {
	n, err := strconv.Atoi(s.Key)
	if err != nil || n < math.MinInt8 || n > math.MaxInt8 {
		return s.Unknown()
	}
	foods, err := food.NamedAll(language.SplitList(s.Value))
	for _, f := range foods {
		points[f] = int8(n)
	}
	return err
}

// inherited gives every food, by Index, the value of its nearest listed ancestor.
func inherited[V any](listed map[*food.Food]V, otherwise V) []V {
	values := make([]V, len(food.All()))
	for i, f := range food.All() {
		values[i] = otherwise
		for ; f != nil; f = f.Parent {
			if value, ok := listed[f]; ok {
				values[i] = value
				break
			}
		}
	}
	return values
}

func readKind(r language.Row, traits []*trait) (kind *dishKind, foods []*food.Food, err error) {
	kind = &dishKind{}
	for _, s := range r.Settings {
		var fault error
		switch s.Key {
		case "category":
			kind.category = s.Value
		case "no dinner":
			kind.noDinner, kind.noDinnerIf = true, traitNamed(traits, s.Value)
			if kind.noDinnerIf == nil && s.Value != "" {
				fault = fmt.Errorf("no trait is named %q", s.Value)
			}
		case "foods":
			kind.ofFood = true
			foods, fault = food.NamedAll(language.SplitList(s.Value))
		default:
			names := language.SplitList(s.Value)
			c := courseCase{when: traitNamed(traits, s.Key), courses: setNamed[Courses](courseNames[:], names...)}
			if c.when == nil && s.Key != "else" {
				fault = s.Unknown()
			}
			if sizeOf(c.courses) != len(names) || len(names) > mostCourses {
				fault = fmt.Errorf("%q must be %d courses at most", s.Value, mostCourses)
			}
			kind.cases = append(kind.cases, c)
		}
		err = errors.Join(err, fault)
	}
	if n := len(kind.cases); n == 0 || kind.cases[n-1].when != nil {
		err = errors.Join(err, errors.New(`the row must end with "else"`))
	}
	return kind, foods, err
}
