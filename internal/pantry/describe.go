package pantry

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"larder/internal/food"
	"larder/internal/recipe"
)

// A description is lines of tab-separated fields. Foods and dishes are given by
// Index, in lists separated by spaces. The first line is
//
//	minutes  tags ruled out  1 if uncertain  dishes  foods only mentioned  asides  title words  title
//
// and each ingredient line that follows is
//
//	needs  words  name
//
// where needs start with "?" when optional and join alternatives with "/". An
// unrecognised line has no needs, and only it has a name. A change to this
// layout needs a new food.Version.

const (
	longestTitle = 300
	longestName  = 80
)

// Describe returns what ranking needs of a recipe, as a short UTF-8 string for
// Index.Put. It is valid for one food.Version.
func Describe(r *recipe.Recipe) string {
	var lines []food.Line
	var rulesOut food.Tags
	var also, dishes []int
	var asides []string
	uncertain := false
	for _, line := range food.ReadLines(r.Ingredients) {
		if line.Heading || strings.TrimSpace(line.Name) == "" {
			continue
		}
		rulesOut |= line.RulesOut
		uncertain = uncertain || !line.Certain()
		asides = append(asides, line.Asides...)
		for _, f := range line.Also {
			also = append(also, f.Index)
		}
		lines = append(lines, line)
	}
	slices.Sort(also)
	for _, d := range food.DishesTitled(r.Title) {
		dishes = append(dishes, d.Index)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%d\t%d\t%d\t%s\t%s\t%s\t%s\t%s", minutesOf(r), rulesOut, oneIf(uncertain),
		numbers(dishes, " "), numbers(slices.Compact(also), " "), strings.Join(asides, " "),
		strings.Join(food.TitleWords(r.Title), " "), field(r.Title, longestTitle))
	describeLines(&b, lines)
	return b.String()
}

// minutesOf returns 0 when the page does not give the whole time.
func minutesOf(r *recipe.Recipe) int {
	if r.TotalMinutes <= 0 && r.PrepMinutes > 0 && r.CookMinutes > 0 {
		return r.PrepMinutes + r.CookMinutes
	}
	return max(r.TotalMinutes, 0)
}

func describeLines(b *strings.Builder, lines []food.Line) {
	required := map[*food.Food]bool{}
	for _, line := range lines {
		for _, need := range line.Needs {
			if len(need.AnyOf) == 1 && !line.Optional {
				required[need.AnyOf[0]] = true
			}
		}
	}
	for _, line := range lines {
		b.WriteByte('\n')
		if line.Optional {
			b.WriteByte('?')
		}
		for i, need := range line.Needs {
			if i > 0 {
				b.WriteByte(' ')
			}
			b.WriteString(numbers(alternatives(need, required), "/"))
		}
		words, name := line.Words, ""
		if !line.Known {
			if name = field(line.Name, longestName); len(words) == 0 {
				words = food.Words(name)
			}
		}
		b.WriteString("\t" + strings.Join(words, " ") + "\t" + name)
	}
}

// alternatives puts first a food that another line requires, since a need is
// missing under its first food: "oil or butter" beside "butter" is one thing to buy.
func alternatives(need food.Need, required map[*food.Food]bool) []int {
	foods := slices.Clone(need.AnyOf)
	slices.SortStableFunc(foods, func(a, b *food.Food) int { return cmp.Compare(oneIf(required[b]), oneIf(required[a])) })
	indexes := make([]int, len(foods))
	for i, f := range foods {
		indexes[i] = f.Index
	}
	return indexes
}

func numbers(list []int, separator string) string {
	texts := make([]string, len(list))
	for i, n := range list {
		texts[i] = strconv.Itoa(n)
	}
	return strings.Join(texts, separator)
}

// field makes outside text safe to stand in a description.
func field(text string, mostRunes int) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, " "), func(r rune) bool { return r <= ' ' })
	return fmt.Sprintf("%.*s", mostRunes, strings.Join(words, " "))
}
