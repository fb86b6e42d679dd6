package rank

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

const unknownLanguage = "und"

// readerNamed returns the reader of the cook's language, which is English unless one is named.
func readerNamed(tag string) (*food.Reader, error) {
	if strings.TrimSpace(tag) == "" {
		return food.English(), nil
	}
	reader, err := food.ParseLanguage(tag)
	if err != nil {
		return nil, &FieldError{"language", err.Error()}
	}
	return reader, nil
}

// languageOf returns the language of a recipe whose lines the reader has read. If the
// reader knows too few of them, they are in the language that the page names, or in an unknown one.
func languageOf(r *recipe.Recipe, reader *food.Reader, lines []parse.Line) string {
	known := countOf(lines, func(line parse.Line) bool { return line.Known })
	named := cmp.Or(language.CodeOf(r.Language), reader.Code)
	switch {
	case 2*known > len(lines), 4*known >= len(lines) && named == reader.Code:
		return reader.Code
	case named == reader.Code:
		return unknownLanguage
	}
	return named
}

// localWords returns the words of a title or search as a language other than English
// has them: singular, and with compounds cut up. Joining words are left out.
func localWords(reader *food.Reader, text string) (words []string) {
	if reader.IsEnglish() {
		return nil
	}
	const joining = language.And | language.Or | language.Ignored | language.Qualifier | language.Article | language.Determiner
	for _, t := range reader.Scan(text).Tokens {
		if t.Kind == language.Word && !t.Is(joining) {
			words = append(words, t.Key)
		}
	}
	return words
}

// stemsOf returns those of a title's localWords that its key lacks.
func stemsOf(reader *food.Reader, title, key string) string {
	held := strings.Fields(key)
	stems := append(localWords(reader, title), compoundEnds(reader, held)...)
	return strings.Join(slices.DeleteFunc(stems, func(word string) bool { return slices.Contains(held, word) }), " ")
}

// compoundEnds returns the known words that end longer ones, whatever comes before them: the "soep" of "pastinaaksoep".
func compoundEnds(reader *food.Reader, words []string) (ends []string) {
	const shortestFront = 3
	for _, word := range words {
		for cut := shortestFront; reader.JoinsCompounds && reader.ID(word) == language.Unknown && cut+shortestEnding <= len(word); cut++ {
			if reader.ID(word[cut:]) != language.Unknown {
				ends = append(ends, word[cut:])
			}
		}
	}
	return ends
}

// searchWord translates one of Larder's own words for a search into the cook's language.
func (c *Cook) searchWord(word string) string { return dish.In(c.reader).SearchWord(word) }

func (c *Cook) searchWords(words ...string) []string {
	local := make([]string, len(words))
	for i, word := range words {
		local[i] = c.searchWord(word)
	}
	return local
}

// searchPhrase puts one of Larder's words for a search where the cook's language has it: "baked cod", "cod curry", "leek-free".
func (c *Cook) searchPhrase(word, about string) string {
	before, after, _ := strings.Cut(c.searchWord(word), "*")
	return strings.TrimSpace(strings.TrimSpace(before) + " " + about + after)
}

// knowsWord reports whether a word, or each part of it, is in the vocabulary of a language other than English.
func (c *Cook) knowsWord(word string) bool {
	unknown := func(t language.Token) bool { return t.ID == language.Unknown }
	return !c.reader.IsEnglish() && (dish.In(c.reader).Named(word) != nil || !slices.ContainsFunc(c.reader.Scan(word).Tokens, unknown))
}
