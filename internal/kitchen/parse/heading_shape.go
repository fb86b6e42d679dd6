package parse

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"larder/internal/kitchen/language"
)

// This file tells a heading by its shape, before a page's language is known. heading.go does the rest by its words.

const mostHeadingWords = 6

// framed is a heading as people set it in a form that takes only plain lines.
var framed = regexp.MustCompile(`^(?:\[([^\[\]]+)\]:?|【([^【】]+)】|[-=_~*–—]{2,}([^=_~*]+?)[-=_~*–—]{2,}|[-=–—] (.+) [-=–—]|#+ ?([^#]+)#*)$`)

// foldedInAnyLanguage returns one list of every language, on first use.
func foldedInAnyLanguage(file, list string) func() []string {
	return sync.OnceValue(func() []string {
		names := language.InAnyLanguage(file, list)
		for i, name := range names {
			names[i] = foldPhrase(name)
		}
		return names
	})
}

var (
	headingOpenings = foldedInAnyLanguage("headings.txt", "heading openings")
	methodTitles    = foldedInAnyLanguage("headings.txt", "method titles")
	yieldOpenings   = foldedInAnyLanguage("headings.txt", "yield openings")
	optionalWords   = foldedInAnyLanguage("grammar.txt", "optional")
)

func foldPhrase(written string) string { return language.Fold(partElisions(written)) }

func opensWith(written string, openings []string) bool {
	folded := foldPhrase(written)
	return slices.ContainsFunc(openings, func(opening string) bool {
		rest, opens := strings.CutPrefix(folded, opening)
		return opens && strings.HasPrefix(rest, " ")
	})
}

// IsLabel reports whether a line is a few words such as "Sauce:" or "For the sauce".
func IsLabel(line string) bool {
	return strings.Count(line, " ") < mostHeadingWords &&
		(strings.HasSuffix(line, ":") || !strings.ContainsAny(line, ".,:") && opensWith(line, headingOpenings()))
}

// Unframed returns the heading of "[Dough]", "# Dough" or "--- Dough ---". A remark in
// brackets is none, since "[chopped peanuts]" as a heading would hide an allergen.
func Unframed(line string) (heading string, ok bool) {
	if first, _ := utf8.DecodeRuneInString(line); unicode.IsLetter(first) || unicode.IsNumber(first) {
		return "", false
	}
	parts := framed.FindStringSubmatch(line)
	if parts == nil {
		return "", false
	}
	heading = strings.TrimSpace(strings.Join(parts[1:], ""))
	first, _ := utf8.DecodeRuneInString(heading)
	optional := slices.ContainsFunc(language.AppendFold(nil, heading), func(word string) bool { return slices.Contains(optionalWords(), word) })
	remark := strings.HasPrefix(line, "[") && !IsLabel(heading) && (unicode.IsLower(first) || optional)
	sentence := strings.Count(heading, " ") >= mostHeadingWords || strings.ContainsAny(strings.TrimSuffix(heading, ":"), ".,!:")
	return heading, unicode.IsLetter(first) && !remark && !sentence && !hasNumber(heading)
}

// HeadsLines reports whether a line titles the ingredients below it. Marked says that it was set as a heading.
// A line that may also name a food, as "For the top chopped peanuts" does, is none: it could hide an allergen.
func HeadsLines(marked bool, line string) bool {
	return !hasNumber(line) && (marked || IsLabel(line) && (strings.HasSuffix(line, ":") || strings.Count(line, " ") < 3))
}

// HeadsSteps reports whether a line of the method names a section. Marked says that it was set as a heading.
func HeadsSteps(marked bool, line string) bool {
	const longest = 80
	if len(line) > longest || strings.Contains(line, ". ") {
		return false
	}
	return marked || IsLabel(line) || isShouted(line) && !hasNumber(line) && !strings.ContainsAny(line, ".!") && strings.Count(line, " ") < 3
}

// AnnouncesMethod finds "Instructions" and "Zubereitung", which name no section.
func AnnouncesMethod(heading string) bool {
	return slices.Contains(methodTitles(), foldPhrase(heading))
}

// IsYieldNote finds a line of the method that only says how much it makes: "Makes 12 muffins."
func IsYieldNote(line string) bool {
	const longest, latestNumber = 100, 26
	return len(line) <= longest && hasNumber(line[:min(len(line), latestNumber)]) &&
		!strings.Contains(strings.TrimSuffix(line, "."), ".") && opensWith(line, yieldOpenings())
}

func isShouted(line string) bool {
	return !strings.ContainsFunc(line, unicode.IsLower) && strings.ContainsFunc(line, unicode.IsUpper)
}

func hasNumber(line string) bool { return strings.ContainsFunc(line, unicode.IsNumber) }

// partElisions makes two words of "l'huile".
func partElisions(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "'", " "), "’", " ")
}
