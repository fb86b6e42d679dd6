package search

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
	"golang.org/x/text/unicode/norm"
)

// The limits keep a query well inside Brave's 400 characters and 50 words.
const (
	maxTypedBytes = 4096
	maxQueryRunes = 200
	maxQueryWords = 30
)

var (
	plainWord  = regexp.MustCompile(`[\pL\pN][\pL\pM\pN]*(?:['&-][\pL\pN][\pL\pM\pN]*)*|&`)
	command    = regexp.MustCompile(`^[^\pL\pN]*[!<]|:`)
	dottedName = regexp.MustCompile(`[\pL\pM\pN-]+(?:\.[\pL\pM\pN-]+)+`)
	ipv4       = regexp.MustCompile(`^\d+(?:\.\d+){3}$`)

	// privateEndings end host names, though no registry lists them.
	privateEndings = []string{"example", "internal", "invalid", "local", "localhost", "test"}
)

// Clean reduces what a person typed to plain words, so that it cannot steer a
// provider to a site of their choosing. Operators, commands, URLs and host
// names are dropped; of punctuation only "&" and the apostrophes and hyphens
// inside words remain. The result has at most 30 words and 200 characters.
func Clean(typed string) string {
	text := strings.Map(plainRune, norm.NFKC.String(typed[:min(len(typed), maxTypedBytes)]))
	var words []string
	for field := range strings.FieldsSeq(text) {
		// Most words are letters alone, which spares the patterns.
		if !strings.ContainsFunc(field, func(r rune) bool { return !unicode.IsLetter(r) }) {
			words = append(words, field)
			continue
		}
		if strings.Contains(field, "://") {
			continue
		}
		for part := range strings.SplitSeq(field, ",") {
			if !command.MatchString(part) && !namesHost(part) {
				words = append(words, plainWord.FindAllString(part, -1)...)
			}
		}
	}
	if runes := []rune(strings.Join(words, " ")); len(runes) > maxQueryRunes {
		words = strings.Fields(string(runes[:maxQueryRunes]))
		words[len(words)-1] = strings.TrimRight(words[len(words)-1], "'&-")
	}
	words = withoutBooleans(words[:min(len(words), maxQueryWords)])
	return strings.TrimSpace(strings.Join(words, " "))
}

// plainRune removes invisible characters, which could hide an operator, and
// folds the look-alikes that phones type.
func plainRune(r rune) rune {
	switch {
	case unicode.Is(unicode.Cf, r):
		return -1
	case unicode.IsControl(r) || r == utf8.RuneError:
		return ' '
	case r == '’' || r == '‘':
		return '\''
	case r == '‐':
		return '-'
	case r == '。':
		return '.'
	}
	return r
}

// namesHost tells "example.com/chili" from "St.Louis" by how the name ends.
func namesHost(text string) bool {
	for _, name := range dottedName.FindAllString(strings.ToLower(text), -1) {
		ending, _ := idna.ToASCII(name[strings.LastIndexByte(name, '.')+1:]) // on error it is not registered
		_, registered := publicsuffix.PublicSuffix("a." + ending)
		endsLikeHost := registered || slices.Contains(privateEndings, ending)
		if endsLikeHost || ipv4.MatchString(name) || strings.HasPrefix(name, "www.") || strings.Contains(text, "/") {
			return true
		}
	}
	return false
}

// withoutBooleans drops AND, OR and NOT. In "MAC AND CHEESE" they are only
// words typed with caps lock on, and lower case is enough to disarm them.
func withoutBooleans(words []string) []string {
	isBoolean := func(word string) bool { return word == "AND" || word == "OR" || word == "NOT" }
	if strings.ContainsFunc(strings.Join(words, ""), unicode.IsLower) {
		return slices.DeleteFunc(words, isBoolean)
	}
	for i, word := range words {
		if isBoolean(word) {
			words[i] = strings.ToLower(word)
		}
	}
	return words
}
