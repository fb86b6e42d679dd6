package dish

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// longestLabel is the most bytes that are read as the name of a course or cuisine.
const longestLabel = 200

// ParseCourse reads a course as a person types it: "Main Course", "mains" or "dinner".
func ParseCourse(text string) (Courses, error) {
	// "Soup" is a label for two courses, but a filter on them would give more than soup.
	if c := typedLabel(text).courses; sizeOf(c) == 1 {
		return c, nil
	}
	return 0, fmt.Errorf("%.60q is not a course: use %s", text, strings.Join(courseNames[:], ", "))
}

// ParseCuisine reads a cuisine as a person types it. "Thai" gives
// southeast-asian, and a wide name such as "Asian" gives several.
func ParseCuisine(text string) (Cuisines, error) {
	if c := typedLabel(text).cuisines; c != 0 {
		return c, nil
	}
	return 0, fmt.Errorf("%.60q is not a cuisine: use %s", text, strings.Join(cuisineNames[:], ", "))
}

// label is what a name such as "Main Course" or "Thai" stands for.
type label struct {
	courses  Courses
	cuisines Cuisines
}

// labelNamed returns the courses and cuisines that open a row, if that is all that does.
func labelNamed(names []string) (l label, ok bool) {
	l = label{setNamed[Courses](courseNames[:], names...), setNamed[Cuisines](cuisineNames[:], names...)}
	return l, sizeOf(l.courses)+sizeOf(l.cuisines) == len(names) || names[0] == "none"
}

// labelWords holds one language's labels, and the words that add nothing to one: "recipes".
type labelWords struct {
	code    string
	labels  phrases[label]
	fillers wordSet
}

// theLabels holds every language's labels, English first. They are all cut into words as
// English is, so that one page's label does not load seven languages.
var theLabels = sync.OnceValue(func() (all []labelWords) {
	english := food.English().Code
	others := slices.DeleteFunc(language.Codes(), func(code string) bool { return code == english })
	for _, code := range append([]string{english}, others...) {
		w := labelWords{code, phrases[label]{}, wordSet{}}
		var mistakes language.Mistakes // loadReader reports them
		// Publishers of every language also write "Desserts" and "Snacks".
		rows := slices.Concat(language.Peek(code, "titles.txt", "titles"), food.English().Rows("titles"))
		eachItem(rows, &mistakes, func(names []string, key, item string) error {
			switch means, _ := labelNamed(names); key {
			case "label":
				w.labels.add(English().read(item), means)
			case "fillers":
				w.fillers[English().read(item).joined()] = true
			}
			return nil
		})
		all = append(all, w)
	}
	return all
})

// typedLabel returns what the whole text stands for, in the first language that knows it.
func typedLabel(text string) label {
	if len(text) > longestLabel {
		return label{}
	}
	all := English().read(text)
	for _, w := range theLabels() {
		for _, words := range []title{all, slices.DeleteFunc(slices.Clone(all), func(t word) bool { return w.fillers[t.text] })} {
			if len(words) == 0 {
				continue
			}
			if means, n := w.labels.at(words); n == len(words) {
				return means
			}
		}
	}
	return label{}
}

// MapLabels returns our names for a publisher's recipeCategory and
// recipeCuisine values, or nil where none maps. tag is the page's language.
func MapLabels(categories, cuisines []string, tag string) (ourCourses, ourCuisines []string) {
	var all label
	for _, text := range categories {
		means := publishedLabel(text, tag)
		all.courses |= means.courses
		all.cuisines |= means.cuisines
	}
	for _, text := range cuisines {
		all.cuisines |= publishedLabel(text, tag).cuisines
	}
	if all.courses != 0 {
		ourCourses = all.courses.Names()
	}
	if all.cuisines != 0 {
		ourCuisines = all.cuisines.Names()
	}
	return ourCourses, ourCuisines
}

// publishedLabel returns all that a value such as "Dinner, Side Dish" names.
func publishedLabel(text, tag string) (all label) {
	own := max(slices.IndexFunc(theLabels(), func(w labelWords) bool { return w.code == language.CodeOf(tag) }), 0)
	for means := range theLabels()[own].labels.in(English().read(clip(text, longestLabel))) {
		all = all.and(means)
	}
	if all != (label{}) {
		return all
	}
	// Pages often misstate their language. Another's words count only as the
	// whole value, since Spanish "pan" is also in "sheet pan".
	return all.and(typedLabel(text))
}

// and adds another label. A wide one such as "Asian" does not say which cuisine a recipe is of.
func (l label) and(other label) label {
	l.courses |= other.courses
	if sizeOf(other.cuisines) == 1 {
		l.cuisines |= other.cuisines
	}
	return l
}
