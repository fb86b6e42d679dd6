package food

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"larder/internal/kitchen/language"
)

// Completion is a food, under the name that matched.
type Completion struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type spelling struct {
	food         *Food
	name, folded string
	normal       string // as Words gives it
}

func (rd *Reader) allSpellings() []spelling {
	var all []spelling
	for _, f := range rd.foods {
		for _, name := range rd.names[f.Index] {
			all = append(all, spelling{f, name, language.Fold(name), strings.Join(rd.Words(name), " ")})
		}
	}
	return all
}

// best returns up to limit foods by the lowest rank of their names. A negative
// rank leaves a name out; the shorter name wins a tie.
func (rd *Reader) best(limit int, rank func(*spelling) int) []Completion {
	type hit struct {
		*spelling
		rank int
	}
	var hits []hit
	all := rd.spellings()
	for i := range all {
		if r := rank(&all[i]); r >= 0 {
			hits = append(hits, hit{&all[i], r})
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(len(a.folded), len(b.folded)))
	})
	found, seen := []Completion{}, map[*Food]bool{}
	for _, h := range hits {
		if len(found) < limit && !seen[h.food] {
			found, seen[h.food] = append(found, Completion{h.food.ID, h.name}), true
		}
	}
	return found
}

// Complete returns up to limit foods with a name that starts with prefix,
// followed by those with a later word that does.
func (rd *Reader) Complete(prefix string, limit int) []Completion {
	typed, normal := language.Fold(prefix), strings.Join(rd.Words(prefix), " ")
	if typed == "" {
		return []Completion{}
	}
	respelt := rd.respellings(typed)
	laterWord, normalWord := " "+typed, normal+" "
	return rd.best(limit, func(s *spelling) int {
		switch {
		case s.folded == typed:
			return 0
		case s.normal == normal:
			return 1
		case strings.HasPrefix(s.folded, typed):
			return 2
		case strings.HasPrefix(s.normal, normalWord):
			return 3
		case slices.ContainsFunc(respelt, func(other string) bool { return strings.HasPrefix(s.folded, other) }):
			return 4
		case strings.Contains(s.folded, laterWord):
			return 5
		}
		return -1
	})
}

// respellings returns a prefix with its last word finished in our spelling, where
// that word begins another one: "greek yogurt" for "greek yogh".
func (rd *Reader) respellings(prefix string) []string {
	start := strings.LastIndexByte(prefix, ' ') + 1
	if len(prefix)-start < 3 {
		return nil
	}
	var others []string
	for written, word := range rd.Respellings() {
		if strings.HasPrefix(written, prefix[start:]) {
			others = append(others, prefix[:start]+word)
		}
	}
	return others
}

// partOfEntry ranks after every slip.
const partOfEntry = 100

// NamesNear returns up to three names that an unrecognised entry may be a slip for. The words are
// those of its name, in the order written, and mentioned holds the foods among them. It is never nil.
func (rd *Reader) NamesNear(entry string, words []string, mentioned []*Food) []string {
	names := []string{}
	// The whole entry finds a slip beside a describing word, its name one after an amount.
	forms := slices.Compact([]string{language.Fold(entry), cmp.Or(strings.Join(words, " "), language.Fold(entry))})
	endings := []string{rd.PluralEnding(forms[0]), rd.PluralEnding(forms[len(forms)-1])}
	for _, c := range rd.best(3, func(s *spelling) int {
		for i, typed := range forms {
			if d := slip(typed, s.folded); d >= 0 {
				return d + i
			}
			if ending := endings[i]; ending != "" {
				if d := slip(typed, s.folded+ending); d >= 0 {
					return d + i + 1
				}
			}
		}
		// The rest of "Zorbo butter" may be a brand.
		if slices.Contains(mentioned, s.food) && strings.HasSuffix(forms[len(forms)-1], " "+s.normal) {
			return partOfEntry
		}
		return -1
	}) {
		names = append(names, c.Name)
	}
	return names
}

// slip ranks how likely typed is a misspelling of name, or returns -1.
func slip(typed, name string) int {
	allowed := min(1+len(typed)/5, 3)
	if gap := len(typed) - len(name); gap > allowed || -gap > allowed {
		return -1
	}
	// People seldom miss the first letter, so such a name must be closer.
	penalty := 0
	if typed[0] != name[0] {
		if len(typed) < 5 || typed[len(typed)-1] != name[len(name)-1] {
			return -1
		}
		penalty, allowed = 1, 1
	}
	if d := levenshtein.ComputeDistance(typed, name); d <= allowed {
		return 2*d + penalty
	}
	return -1
}
