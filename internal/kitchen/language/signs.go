package language

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	xlanguage "golang.org/x/text/language"
)

// CodeOf returns the language of a tag such as "de-AT" or "pt_BR", or "" if it is none.
func CodeOf(tag string) string {
	code, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-"), "-")
	base, err := xlanguage.ParseBase(code)
	if err != nil {
		return ""
	}
	// A tag makes "deu" into "de".
	known, _, _ := xlanguage.Make(base.String()).Raw()
	return known.String()
}

// Parse returns the one of Codes that a tag names. The error lists them.
func Parse(tag string) (string, error) {
	if code := CodeOf(tag); slices.Contains(theSigns().codes, code) {
		return code, nil
	}
	return "", fmt.Errorf("unknown language %.40q: the accepted values are %s", tag, strings.Join(Codes(), ", "))
}

// signs holds the few words by which each language is told without loading it.
type signs struct {
	codes []string
	// of lists, for a folded word, the positions in codes of the languages that have it.
	of map[string][]int
}

// theSigns leaves mistakes in the files to Load, which reads them too.
var theSigns = sync.OnceValue(func() *signs {
	s := &signs{codes: Codes(), of: map[string][]int{}}
	for i, code := range s.codes {
		for _, r := range new(Mistakes).ReadRows(embedded, path.Join("data", code, "signs.txt")) {
			for _, word := range r.Names {
				s.of[Fold(word)] = append(s.of[Fold(word)], i)
			}
		}
	}
	return s
})

// Likely returns the languages that ingredient lines may be in, the likeliest first.
// It leaves out any that has under half as many signs as the first.
func Likely(lines []string) (codes []string) {
	s := theSigns()
	counts := map[string]int{}
	var buf [longestWord]byte
	for _, line := range lines {
		for i := 0; i < len(line); {
			r, size := runeAt(line, i)
			if !isLetter(r) {
				i += size
				continue
			}
			var word []byte
			word, i, _ = foldWord(buf[:0], line, i)
			for _, at := range s.of[string(word)] {
				counts[s.codes[at]]++
			}
		}
	}
	codes = slices.Clone(s.codes)
	slices.SortStableFunc(codes, func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })
	most := counts[codes[0]]
	return slices.DeleteFunc(codes, func(code string) bool { return counts[code] == 0 || 2*counts[code] < most })
}

// InAnyLanguage returns the names that any language has in one list of one file, without loading the languages.
func InAnyLanguage(file, list string) (names []string) {
	l := loader{Language: &Language{rows: map[string][]Row{}}}
	l.sortIntoLists(l.ReadRows(embedded, path.Join("data", "*", file)))
	for _, r := range l.rows[list] {
		names = append(names, r.Names...)
	}
	return names
}
