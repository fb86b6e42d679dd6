package language

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	xlanguage "golang.org/x/text/language"
)

var codes = Codes()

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
	if code := CodeOf(tag); slices.Contains(codes, code) {
		return code, nil
	}
	return "", fmt.Errorf("unknown language %.40q: the accepted values are %s", tag, strings.Join(codes, ", "))
}

// Peek returns the rows of one list in one file of a language, without loading
// the language. The code "*" stands for all. Mistakes in the file are left to Load.
func Peek(code, file, list string) []Row {
	l := loader{Language: &Language{rows: map[string][]Row{}}}
	l.sortIntoLists(l.ReadRows(embedded, path.Join("data", code, file)))
	return l.rows[list]
}

// InAnyLanguage returns the names that Peek finds in all languages.
func InAnyLanguage(file, list string) []string { return NamesOf(Peek("*", file, list)) }

// Name returns what a language calls itself.
func Name(code string) string {
	for _, r := range Peek(code, "searches.txt", "searches") {
		if key, names := r.Keyed(); key == "language" {
			return names[0]
		}
	}
	return code
}

// signs holds the few words by which languages are told, folded, each with the codes of those that have it.
var signs = sync.OnceValue(func() map[string][]string {
	signs := map[string][]string{}
	for _, code := range codes {
		for _, word := range NamesOf(Peek(code, "signs.txt", "signs")) {
			signs[Fold(word)] = append(signs[Fold(word)], code)
		}
	}
	return signs
})

// Likely returns the languages that ingredient lines may be in, the likeliest first.
// It leaves out any that has under half as many signs as the first.
func Likely(lines []string) []string {
	counts := map[string]int{}
	var buf [32]string
	for _, line := range lines {
		for _, word := range AppendFold(buf[:0], line) {
			for _, code := range signs()[word] {
				counts[code]++
			}
		}
	}
	likely := slices.SortedStableFunc(slices.Values(codes), func(a, b string) int { return counts[b] - counts[a] })
	most := counts[likely[0]]
	return slices.DeleteFunc(likely, func(code string) bool { return counts[code] == 0 || 2*counts[code] < most })
}
