package dish

import (
	"cmp"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// A recipe has at most this many courses, and cuisines.
const (
	mostCourses  = 2
	mostCuisines = 2
)

// Classify returns a recipe's courses and cuisines, from its title, its lines
// as parse.ReadRecipe gives them, and the publisher's labels that r.Courses and
// r.Cuisines hold. A recipe that Annotate has been through gives the same.
//
// It gives no course to what people do not eat, such as dog treats, or where
// nothing of the recipe can be read.
func Classify(r *recipe.Recipe, lines []parse.Line) (Courses, Cuisines) {
	rd := In(cmp.Or(food.ReaderFor(language.CodeOf(r.Language)), food.English()))
	courses, cuisines, _ := rd.classify(r, rd.read(r.Title), lines)
	return courses, cuisines
}

// classify also returns the form of the dish, such as "soup", where categories has a value for it.
func (rd *Reader) classify(r *recipe.Recipe, t title, lines []parse.Line) (_ Courses, _ Cuisines, form string) {
	rules := theCourseRules()
	dishes, foods := rd.titled(t), usedFoods(r, lines)
	title := rd.says(t)
	if len(dishes) > 0 {
		title.kind = cmp.Or(title.kind, theFilings()[dishes[0].Index].kind)
	}
	kind := cmp.Or(title.kind, rules.kinds["unnamed"])
	own, sure := kind.coursesFor(foods), title.kind != nil
	if own == 0 {
		return 0, 0, ""
	}
	knownAsMain := len(dishes) > 0 && dishes[0].Course == Main
	guessedSide, namedByFood := !sure && own == Side, kind.ofFood && own&Dessert == 0
	switch {
	// The catalogue knows that "aloo gobi" and "eggplant Parmesan" are dinners.
	case len(dishes) > 0 && guessedSide, knownAsMain && namedByFood:
		own, sure = dishes[0].Course, true
	// It also knows which salads and soups make a meal.
	case knownAsMain && (own == Side || own == Starter) && kind.category != "":
		own |= Main
	case !sure && len(foods) == 0:
		own = 0
	case len(foods) == 0 && len(kind.cases) > 1:
		sure = false // a tart may be sweet or savoury
	}
	if title.adds != 0 && own&title.adds == 0 {
		own = title.adds | likeliest(own&^(Side|Dessert), 1)
	}
	stated := setNamed[Courses](courseNames[:], r.Courses...)
	if own&Main == 0 && kind.isNoDinner(foods) {
		stated &^= Main
	}
	cuisines := rules.cuisines(setNamed[Cuisines](cuisineNames[:], r.Cuisines...), title, dishes, foods)
	return reconcile(own, stated, sure), cuisines, kind.category
}

// neverDinner holds the courses that a publisher's "Dinner" label cannot make a main.
const neverDinner = Sauce | Drink | Dessert | Baking

// reconcile weighs our own reading against the publisher's labels. sure is set
// when the title said what the dish is.
func reconcile(own, stated Courses, sure bool) Courses {
	// Publishers file under dinner whatever is served at it, so main must be
	// their only word, or ours too.
	alsoFiledElsewhere := stated != Main && (sure || stated&own != 0)
	if own != 0 && own&Main == 0 && (alsoFiledElsewhere || sure && own&neverDinner != 0) {
		stated &^= Main
	}
	if stated == 0 {
		return own
	}
	courses := own & stated
	courses |= likeliest(stated&^courses, mostCourses-sizeOf(courses))
	// A dinner that the publisher serves as a side is still a dinner. A party's meatballs are not.
	if stated&^(Side|Snack) != 0 {
		own &^= Main
	}
	if sure && stated&Main == 0 {
		courses |= likeliest(own&^courses, mostCourses-sizeOf(courses))
	}
	return courses
}

// byLikelihood says which courses to keep where there are too many.
var byLikelihood = [...]Courses{Drink, Sauce, Dessert, Breakfast, Main, Side, Starter, Baking, Snack}

// likeliest returns at most n of the courses.
func likeliest(courses Courses, n int) (kept Courses) {
	for _, c := range byLikelihood {
		if courses&c != 0 && sizeOf(kept) < n {
			kept |= c
		}
	}
	return kept
}

// cuisines takes the best evidence there is: the publisher's labels and the
// title's words, then the catalogue, then telling foods.
func (rules *courseRules) cuisines(stated Cuisines, title titleSays, dishes []*Dish, foods []usedFood) Cuisines {
	for _, named := range []Cuisines{stated | title.cuisines, stated, title.cuisines} {
		if named != 0 && sizeOf(named) <= mostCuisines {
			return named
		}
	}
	possible := cmp.Or(title.region, AllCuisines)
	for _, d := range dishes {
		if filed := theFilings()[d.Index].cuisines; filed&possible != 0 {
			return filed
		}
	}
	best, bestLead := Cuisines(0), -1
	for _, t := range rules.signatures {
		if lead := t.lead(foods); lead > bestLead {
			if cuisine := setNamed[Cuisines](cuisineNames[:], t.name) & possible; cuisine != 0 {
				best, bestLead = cuisine, lead
			}
		}
	}
	return best
}

// usedFood is a food that a recipe needs, and how many whole ones.
type usedFood struct {
	*food.Food
	count float64
}

// usedFoods lists each food once. Of "a or b" it takes the first.
func usedFoods(r *recipe.Recipe, lines []parse.Line) []usedFood {
	foods := make([]usedFood, 0, len(lines))
	for i, line := range lines {
		for _, need := range line.Needs {
			used := usedFood{Food: need.AnyOf[0]}
			if i < len(r.Ingredients) {
				used.count = r.Ingredients[i].Quantity
			}
			if !line.Optional && !slices.ContainsFunc(foods, func(f usedFood) bool { return f.Food == used.Food }) {
				foods = append(foods, used)
			}
		}
	}
	return foods
}

// lead returns the points that the foods have to spare. The trait holds unless it is negative.
func (t *trait) lead(foods []usedFood) int {
	sum := 0
	for _, f := range foods {
		if f.count >= t.least {
			sum += int(t.points[f.Index])
		}
	}
	return sum - t.needs
}

func (k *dishKind) isNoDinner(foods []usedFood) bool {
	return k.noDinner && (k.noDinnerIf == nil || k.noDinnerIf.lead(foods) >= 0)
}

func (k *dishKind) coursesFor(foods []usedFood) Courses {
	for _, c := range k.cases {
		if c.when == nil || c.when.lead(foods) >= 0 {
			return c.courses
		}
	}
	return 0
}
