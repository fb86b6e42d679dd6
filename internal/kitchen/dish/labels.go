package dish

import (
	"fmt"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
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

// typedLabel returns what the whole text stands for, in the first language that knows it.
func typedLabel(text string) label {
	if len(text) > longestLabel {
		return label{}
	}
	rules, all := theCourseRules(), food.Words(text)
	for _, code := range rules.languages {
		w := rules.words[code]
		for _, words := range [][]string{all, slices.DeleteFunc(slices.Clone(all), func(word string) bool { return w.fillers[word] })} {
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
// recipeCuisine values, or nil where none maps. language is the page's tag.
func MapLabels(categories, cuisines []string, language string) (ourCourses, ourCuisines []string) {
	var all label
	for _, text := range categories {
		means := publishedLabel(text, language)
		all.courses |= means.courses
		all.cuisines |= means.cuisines
	}
	for _, text := range cuisines {
		all.cuisines |= publishedLabel(text, language).cuisines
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
func publishedLabel(text, language string) (all label) {
	for means := range theCourseRules().wordsFor(language)[0].labels.in(food.Words(clip(text, longestLabel))) {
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

// clip cuts text to at most limit bytes of whole characters.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "")
}
