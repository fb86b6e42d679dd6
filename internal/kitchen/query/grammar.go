package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// role is the part that a phrase plays. The English queries.txt says what each is for.
type role string

// The roles of phrases that stand in a query by themselves.
const (
	word       role = ""
	filler     role = "filler"
	small      role = "small"
	preferred  role = "preferred"
	and        role = "and"
	or         role = "or"
	comma      role = "comma"
	with       role = "with"
	leftover   role = "leftover"
	without    role = "without"
	free       role = "free"
	name       role = "name"
	observance role = "observance"
	// filter is any of filterNames.
	filter role = "filter"
	// taken is what a pass has read already.
	taken role = "taken"
)

// The roles of phrases that are looked up for a purpose.
const (
	allergen      role = "allergen"
	avoided       role = "avoided"
	dishForm      role = "dish"
	accompaniment role = "accompaniment"
	ownName       role = "own name"
	freeEnding    role = "free ending"
	lessEnding    role = "less ending"
	elision       role = "elision"
)

// The roles of the words around a figure.
const (
	minutes  role = "minutes"
	grams    role = "grams"
	calories role = "calories"
	protein  role = "protein"
	carbs    role = "carbs"
	atMost   role = "at most"
	atLeast  role = "at least"
	link     role = "link"
)

var (
	standingRoles = []role{filler, small, preferred, and, or, with, leftover, without, free, name, observance}
	lookedUpRoles = []role{allergen, avoided, dishForm, accompaniment, ownName}
	spelledRoles  = []role{freeEnding, lessEnding, elision}
	figureRoles   = []role{minutes, grams, calories, protein, carbs, atMost, atLeast, link}
)

// sense is what a phrase means.
type sense struct {
	role role
	// filter is the API's name of the one that the phrase sets.
	filter string
	values []string
	// unlessMeat marks "veggie", which beside a meat means vegetables.
	unlessMeat bool
	// skipsDish marks "sides for", after which stands what the recipe goes with.
	skipsDish bool
}

// grammar is one language's queries.txt.
type grammar struct {
	foods  *food.Reader
	dishes *dish.Reader
	// languages are those whose phrases it has, its own first.
	languages []*food.Reader

	standing, figures language.Phrasebook[sense]
	lookedUp          map[role]*language.Phrasebook[sense]
	// spelled holds the parts of words, by their role.
	spelled map[role][]string
	// vital holds the single words that rule something out, in which a slip is mended.
	vital []string
}

// shortestMended is the length of "dairy". Negations and diets must be longer, since many words are near "vegan" or "avoid".
const shortestMended = 5

var grammarOf = food.PerLanguage(func(reader *food.Reader) *grammar {
	g, _ := loadGrammar(reader) // a test holds the files valid
	return g
})

// loadGrammar puts English behind the language's own phrases, since "low carb" is typed everywhere.
func loadGrammar(reader *food.Reader) (*grammar, error) {
	g := &grammar{foods: reader, dishes: dish.In(reader), lookedUp: map[role]*language.Phrasebook[sense]{}, spelled: map[role][]string{}}
	for _, r := range lookedUpRoles {
		g.lookedUp[r] = &language.Phrasebook[sense]{}
	}
	var mistakes language.Mistakes
	g.languages = slices.Compact([]*food.Reader{reader, food.English()})
	for _, from := range g.languages {
		// "The" is tea in French.
		falseFriend := func(phrase string) bool { return reader.Named(phrase) != nil && from.Named(phrase) == nil }
		for _, row := range from.Rows("queries") {
			mistakes.Check(row, g.addRow(row, falseFriend))
		}
	}
	return g, errors.Join(mistakes...)
}

func (g *grammar) addRow(row language.Row, falseFriend func(phrase string) bool) error {
	key, phrases := row.Keyed()
	s, err := senseOf(key)
	for _, setting := range row.Settings {
		switch setting.Key {
		case "unless":
			s.unlessMeat = true
		case "skips":
			s.skipsDish = true
		default:
			err = setting.Unknown()
		}
	}
	for _, phrase := range slices.DeleteFunc(slices.Clone(phrases), falseFriend) {
		if word := language.Fold(phrase); s.isVital(word) {
			g.vital = append(g.vital, word)
		}
		switch {
		case slices.Contains(spelledRoles, s.role):
			g.spelled[s.role] = append(g.spelled[s.role], language.Fold(phrase))
		case slices.Contains(figureRoles, s.role):
			g.figures.Add(phrase, s)
		case slices.Contains(lookedUpRoles, s.role):
			g.lookedUp[s.role].Add(phrase, s)
		default:
			g.standing.Add(phrase, s)
		}
	}
	return err
}

// senseOf reads a row's key: "filler", "diets = vegan" or "allergen = peanut + tree_nut".
func senseOf(key string) (sense, error) {
	kind, list, _ := strings.Cut(key, "=")
	s := sense{role: role(strings.TrimSpace(kind)), values: language.SplitList(strings.ReplaceAll(list, "+", ","))}
	if slices.Contains(filterNames, string(s.role)) {
		s.role, s.filter = filter, string(s.role)
	}
	needsValue := slices.Contains([]role{filter, allergen, observance}, s.role)
	switch {
	case s.filter == "" && !slices.Contains(slices.Concat(standingRoles, lookedUpRoles, spelledRoles, figureRoles), s.role):
		return s, fmt.Errorf("%q is no role and no filter", kind)
	case needsValue != (len(s.values) > 0):
		return s, fmt.Errorf(`%q: write "key = value" for a filter, allergen or observance, and only for those`, key)
	}
	return s, nil
}

func (s sense) rulesOut() bool {
	return s.role == without || s.role == free || s.filter == diets || s.filter == allergens
}

func (s sense) isVital(word string) bool {
	return !strings.Contains(word, " ") && (s.role == avoided && len(word) >= shortestMended || s.rulesOut() && len(word) > shortestMended+1)
}

// lookUp returns the sense in which all the words are one phrase of a role.
func (g *grammar) lookUp(r role, keys []string) (sense, bool) {
	s, length := g.lookedUp[r].At(keys)
	return s, length > 0 && length == len(keys)
}

// negations finds the languages in which a word, or the end of one, may leave something out. It loads no vocabulary.
var negations = sync.OnceValue(func() (all []negationWords) {
	for _, code := range language.Codes() {
		n := negationWords{code: code}
		for _, row := range language.Peek(code, "queries.txt", "queries") {
			key, phrases := row.Keyed()
			for _, phrase := range phrases {
				switch role(key) {
				case without:
					n.words.Add(phrase, true)
				case freeEnding:
					n.endings = append(n.endings, language.Fold(phrase))
				}
			}
		}
		all = append(all, n)
	}
	return all
})

type negationWords struct {
	code    string
	words   language.Phrasebook[bool]
	endings []string
}

func (n *negationWords) begin(keys []string) bool {
	found, _ := n.words.At(keys)
	return found || slices.ContainsFunc(n.endings, func(ending string) bool { return strings.HasSuffix(keys[0], ending) })
}
