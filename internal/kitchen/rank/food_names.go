package rank

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

//go:embed groups.txt lookalikes.txt namesakes.txt regions.txt roles.txt
var listFiles embed.FS

// rowsOf passes over mistakes, since tests hold the files valid.
func rowsOf(file string) []language.Row { return new(language.Mistakes).ReadRows(listFiles, file) }

// listsIn returns a file's rows "key: name, name" by their key.
func listsIn(file string) map[string][]string {
	lists := map[string][]string{}
	for _, row := range rowsOf(file) {
		key, names := row.Keyed()
		lists[key] = names
	}
	return lists
}

// foodGroup is a row of groups.txt.
type foodGroup struct {
	name  string
	foods []*food.Food
	// together says that only a recipe with all of the foods is meant.
	together bool
}

// foodGroups is by each group's English name. A test holds its foods known.
var foodGroups = sync.OnceValue(func() map[string]*foodGroup {
	groups := map[string]*foodGroup{}
	for name, list := range listsIn("groups.txt") {
		g := &foodGroup{name: name, together: strings.Contains(list[0], "+")}
		for _, member := range slices.Concat(strings.Split(list[0], "+"), list[1:]) {
			g.foods = append(g.foods, food.Named(member))
		}
		groups[name] = g
	}
	return groups
})

// A test holds the foods of these files known.
var namesakes, lookalikes = foodListsIn("namesakes.txt"), foodListsIn("lookalikes.txt")

func foodListsIn(file string) func() map[*food.Food][]*food.Food {
	return sync.OnceValue(func() map[*food.Food][]*food.Food {
		all := map[*food.Food][]*food.Food{}
		for name, list := range listsIn(file) {
			for _, other := range list {
				all[food.Named(name)] = append(all[food.Named(name)], food.Named(other))
			}
		}
		return all
	})
}

var groupNames = food.PerLanguage(func(reader *food.Reader) map[string]*foodGroup {
	names := map[string]*foodGroup{}
	addGroupNames(names, food.English())
	// "Legumes" are vegetables in French.
	maps.DeleteFunc(names, func(name string, _ *foodGroup) bool { return reader.Named(name) != nil })
	addGroupNames(names, reader)
	return names
})

// groupNamed returns the group with this name in the reader's language or in English, or nil.
func groupNamed(reader *food.Reader, name string) *foodGroup {
	return groupNames(reader)[language.Fold(name)]
}

func addGroupNames(names map[string]*foodGroup, reader *food.Reader) {
	for _, row := range reader.Rows("food groups") {
		group, others := row.Keyed()
		for _, name := range append(others, group) {
			names[language.Fold(name)] = foodGroups()[group]
		}
	}
}

// FoodNamed returns the food with exactly this name in the reader's language or else in English, or nil.
func FoodNamed(reader *food.Reader, name string) *food.Food {
	if f := reader.Named(name); f != nil || reader.IsEnglish() {
		return f
	}
	return food.Named(name)
}

// NamesFoods reports whether a text is exactly the name of a food or of a group.
func NamesFoods(reader *food.Reader, name string) bool {
	return FoodNamed(reader, name) != nil || groupNamed(reader, name) != nil
}

// FoodSpan is a run of words that names one thing.
type FoodSpan struct {
	From, To int
	// Food is nil for a group and for a word that is no food.
	Food *food.Food
	// Group is the English name of a group such as red meat, or "".
	Group string
}

// Known reports whether the words name a food or a group.
func (s FoodSpan) Known() bool { return s.Food != nil || s.Group != "" }

// longestFoodName is the most words that are tried as one name.
const longestFoodName = 5

// SplitFoods cuts words that were typed without commas into their foods: "bacon fresh mushrooms".
// A word that only describes goes with its food, and any other word is a span of its own.
func SplitFoods(reader *food.Reader, words []string) (spans []FoodSpan) {
	for from := 0; from < len(words); {
		span := longestFoodAt(reader, words, from)
		from = span.To
		for len(spans) > 0 && joinSpans(reader, words, spans[len(spans)-1], &span) {
			spans = spans[:len(spans)-1]
		}
		spans = append(spans, span)
	}
	return spans
}

func longestFoodAt(reader *food.Reader, words []string, from int) FoodSpan {
	for to := min(from+longestFoodName, len(words)); to > from; to-- {
		name := strings.Join(words[from:to], " ")
		if g := groupNamed(reader, name); g != nil {
			return FoodSpan{From: from, To: to, Group: g.name}
		}
		if f := FoodNamed(reader, name); f != nil {
			return FoodSpan{From: from, To: to, Food: f}
		}
	}
	return FoodSpan{From: from, To: from + 1}
}

// joinSpans takes the span before into next, if the two are one thing.
func joinSpans(reader *food.Reader, words []string, before FoodSpan, next *FoodSpan) bool {
	first := reader.Scan(words[next.From]).At(0)
	switch {
	case !before.Known() && next.Known() && Describes(reader, words[before.From]):
	case before.Known() && !next.Known() && Describes(reader, words[next.From]):
		next.Food, next.Group = before.Food, before.Group
	case before.Food != nil && next.To-next.From == 1 && (before.Food.Is(next.Food) || reader.AddsNothingAfter(before.Food, first.ID)):
		// "Cheddar cheese" and "tuna steaks" are named by their first word.
		next.Food, next.Group = before.Food, ""
	default:
		return false
	}
	next.From = before.From
	return true
}

// Describes reports whether a word that is no food says only how one comes, as "fresh", "2" and "chunks" do.
func Describes(reader *food.Reader, word string) bool {
	const classes = language.Describing | language.Form | language.Article | language.Determiner | language.Of | language.Ignored | language.Numeral | language.FractionWord
	return !slices.ContainsFunc(reader.Scan(word).Tokens, func(t language.Token) bool {
		return t.Kind == language.Word && !t.Is(classes) && t.Unit.Kind == language.NoUnit && !reader.IsParticiple(t.Key)
	})
}
