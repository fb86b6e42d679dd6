package dish

import (
	"fmt"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// english is the language whose words are tried after a recipe's own.
const english = "en"

// courseWords is one language's file in data/courses/words.
type courseWords struct {
	// headFirst is set where a title starts with what the dish is: "tarte aux pommes".
	headFirst bool
	joiners   phrases[joiner]
	// fillers add nothing to a typed course or cuisine: "recipes".
	fillers map[string]bool
	// heads say what a dish is, and endings do so as the end of a compound: "-suppe".
	heads   phrases[*dishKind]
	endings map[string]*dishKind
	// overriding phrases decide the kind wherever they stand, and adding ones add a course.
	overriding phrases[*dishKind]
	adding     phrases[Courses]
	// labels are a publisher's or a person's names for courses and cuisines.
	labels phrases[label]
	// origins point to a cuisine in a title.
	origins phrases[Cuisines]
}

// joiner is the part that a word plays between the things that a title names.
type joiner uint8

const (
	// joinsList is "and": what follows it directly is served with what came before.
	joinsList joiner = iota + 1
	// joinsSide is "with": the rest of the title is served beside the dish.
	joinsSide
	// mayJoinSide is "in", which is also in "melt in your mouth cookies".
	mayJoinSide
)

var joinerKeys = map[string]joiner{"and": joinsList, "with": joinsSide, "sides": mayJoinSide}

// label is what a name such as "Main Course" or "Thai" stands for.
type label struct {
	courses  Courses
	cuisines Cuisines
}

func newCourseWords() *courseWords {
	return &courseWords{
		joiners: phrases[joiner]{}, fillers: map[string]bool{}, heads: phrases[*dishKind]{}, endings: map[string]*dishKind{},
		overriding: phrases[*dishKind]{}, adding: phrases[Courses]{}, labels: phrases[label]{}, origins: phrases[Cuisines]{},
	}
}

// add reads one row, whose names are courses, cuisines, a kind, "none" or "grammar".
func (w *courseWords) add(r language.Row, kinds map[string]*dishKind) error {
	kind := kinds[r.Names[0]]
	means := label{setNamed[Courses](courseNames[:], r.Names...), setNamed[Cuisines](cuisineNames[:], r.Names...)}
	isLabel := sizeOf(means.courses)+sizeOf(means.cuisines) == len(r.Names) || r.Names[0] == "none"
	for _, s := range r.Settings {
		for _, text := range language.SplitList(s.Value) {
			switch words := food.Words(text); {
			case len(words) == 0:
				return fmt.Errorf("%q has no words", text)
			case s.Key == "head":
				w.headFirst = text == "first"
			case joinerKeys[s.Key] != 0:
				w.joiners.add(words, joinerKeys[s.Key])
			case s.Key == "fillers":
				w.fillers[words[0]] = true
			case s.Key == "label" && isLabel:
				w.labels.add(words, means)
				w.origins.add(words, means.cuisines)
			case s.Key == "title" && means.cuisines != 0:
				w.origins.add(words, means.cuisines)
			case s.Key == "title" && kind != nil && text[0] == '-':
				w.endings[words[0]] = kind
			case s.Key == "title" && kind != nil:
				w.heads.add(words, kind)
			case s.Key == "anywhere" && kind != nil:
				w.overriding.add(words, kind)
			case s.Key == "adds" && means.courses != 0:
				w.adding.add(words, means.courses)
			default:
				return fmt.Errorf("%q does not go with %q", s.Key, r.Names[0])
			}
		}
	}
	return nil
}

// addFoods makes heads of the names of the foods that have a kind.
func (w *courseWords) addFoods(byFood []*dishKind) {
	for i, kind := range byFood {
		for _, name := range food.All()[i].Names {
			if words := food.Words(name); kind != nil && len(words) > 0 {
				w.heads.add(words, kind)
			}
		}
	}
}

// shortestEnding keeps the search for a compound's end from trying single letters.
const shortestEnding = 3

// headAt returns the kind that the words begin with, and how many of them name it.
func (w *courseWords) headAt(words []string) (*dishKind, int) {
	if kind, n := w.heads.at(words); n > 0 || len(w.endings) == 0 {
		return kind, n
	}
	for i := range len(words[0]) - shortestEnding + 1 {
		if kind := w.endings[words[0][i:]]; kind != nil {
			return kind, 1
		}
	}
	return nil, 0
}

// wordsFor returns the words of a language tag such as "de-AT", then the English ones.
func (rules *courseRules) wordsFor(tag string) []*courseWords {
	code, _, _ := strings.Cut(strings.ToLower(tag), "-")
	if own := rules.words[code]; own != nil && code != english {
		return []*courseWords{own, rules.words[english]}
	}
	return []*courseWords{rules.words[english]}
}
