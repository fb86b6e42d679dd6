package rank

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
)

// falseFind is a food's name with the longer name of another food: "potato" and "sweet potato". All are as titleKey gives them.
type falseFind struct {
	word   string
	longer []string
}

// falseFindsOf leaves out a word whose longer name is asked for itself.
func falseFindsOf(reader *food.Reader, key string) (all []falseFind) {
	for word := range strings.FieldsSeq(key) {
		f := falseFind{word: word}
		for _, other := range lookalikes()[reader.Named(word)] {
			for _, name := range reader.Names(other) {
				f.longer = append(f.longer, titleKey(name))
			}
		}
		f.longer = slices.DeleteFunc(f.longer, func(name string) bool { return !strings.Contains(name, word) })
		if len(f.longer) > 0 && !slices.ContainsFunc(f.longer, func(name string) bool { return strings.Contains(key, name) }) {
			all = append(all, f)
		}
	}
	return all
}

// isFalseFind reports whether the title has the word, but only within the longer names.
func (p *Profile) isFalseFind(f falseFind) bool {
	rest := p.Title
	for _, name := range f.longer {
		rest = strings.ReplaceAll(rest, name, "")
	}
	return len(rest) < len(p.Title) && !strings.Contains(rest, f.word)
}
