package food

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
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

var spellings = sync.OnceValue(func() []spelling {
	var all []spelling
	for _, f := range All() {
		for _, name := range f.Names {
			all = append(all, spelling{f, name, fold(name), strings.Join(Words(name), " ")})
		}
	}
	return all
})

// best returns up to limit foods by the lowest rank of their names. A negative
// rank leaves a name out; the shorter name wins a tie.
func best(limit int, rank func(*spelling) int) []Completion {
	type hit struct {
		*spelling
		rank int
	}
	var hits []hit
	all := spellings()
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
func Complete(prefix string, limit int) []Completion {
	typed, normal := fold(prefix), strings.Join(Words(prefix), " ")
	if typed == "" {
		return []Completion{}
	}
	respelt := respellings(typed)
	laterWord, normalWord := " "+typed, normal+" "
	return best(limit, func(s *spelling) int {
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
func respellings(prefix string) []string {
	start := strings.LastIndexByte(prefix, ' ') + 1
	var others []string
	if len(prefix)-start < 3 {
		return nil
	}
	v := embedded()
	for written, id := range v.ids {
		if word := v.terms[id].word; word != written && strings.HasPrefix(written, prefix[start:]) {
			others = append(others, prefix[:start]+word)
		}
	}
	return others
}

// partOfEntry ranks after every slip.
const partOfEntry = 100

// Near returns up to three names that an unrecognised entry may be a slip for.
// It is never nil.
func Near(entry string) []string {
	names := []string{}
	// The whole entry finds a slip beside a describing word, its name one after an amount.
	line := embedded().read(entry)
	if fold(entry) == "" {
		return names
	}
	forms := slices.Compact([]string{fold(entry), cmp.Or(strings.Join(line.Words, " "), fold(entry))})
	for _, c := range best(3, func(s *spelling) int {
		for i, typed := range forms {
			if d := slip(typed, s.folded); d >= 0 {
				return d + i
			}
			if strings.HasSuffix(typed, "s") {
				if d := slip(typed, s.folded+"s"); d >= 0 {
					return d + i + 1
				}
			}
		}
		// The rest of "Zorbo butter" may be a brand.
		if slices.Contains(line.Also, s.food) && strings.HasSuffix(forms[len(forms)-1], " "+s.normal) {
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
		if penalty, allowed = 1, 1; len(typed) < 5 || typed[len(typed)-1] != name[len(name)-1] {
			return -1
		}
	}
	if d := levenshtein.ComputeDistance(typed, name); d <= allowed {
		return 2*d + penalty
	}
	return -1
}
