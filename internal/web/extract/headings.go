package extract

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const mostHeadingWords = 6

var (
	// labelOpening is "For the", in the languages whose recipes head their parts so.
	labelOpening = regexp.MustCompile(`(?i)^(?:for the |für (?:den|die|das) |pour (?:les? |la |l['’])|para (?:el|las?|los|os?|as?) |` +
		`per (?:il |l[aoe] |i |gli |l['’])|voor (?:de|het) )\S`)
	// framed is a heading as people set it in a form that takes only plain lines.
	framed = regexp.MustCompile(`^(?:\[([^\[\]]+)\]:?|【([^【】]+)】|[-=_~*–—]{2,}([^=_~*]+?)[-=_~*–—]{2,}|[-=–—] (.+) [-=–—]|#+ ?([^#]+)#*)$`)
)

// isLabel reports whether text is a few words such as "Sauce:" or "For the sauce".
func isLabel(text string) bool {
	return strings.Count(text, " ") < mostHeadingWords &&
		(strings.HasSuffix(text, ":") || !strings.ContainsAny(text, ".,:") && labelOpening.MatchString(text))
}

// unframed turns "[Dough]", "# Dough" or "--- Dough ---" into a heading. A remark in
// brackets stays as it is, since "[chopped peanuts]" as a heading would hide an allergen.
func unframed(l line) line {
	if first, _ := utf8.DecodeRuneInString(l.text); unicode.IsLetter(first) || unicode.IsNumber(first) {
		return l
	}
	parts := framed.FindStringSubmatch(l.text)
	if parts == nil {
		return l
	}
	text := strings.TrimSpace(strings.Join(parts[1:], ""))
	first, _ := utf8.DecodeRuneInString(text)
	remark := strings.HasPrefix(l.text, "[") && !isLabel(text) && (unicode.IsLower(first) || strings.Contains(strings.ToLower(text), "optional"))
	if remark || !unicode.IsLetter(first) || strings.Count(text, " ") >= mostHeadingWords ||
		strings.ContainsAny(strings.TrimSuffix(text, ":"), ".,!:") || strings.ContainsFunc(text, unicode.IsNumber) {
		return l
	}
	return line{text: text, heading: true}
}

// isGroupHeading reports whether a line is a label such as "For the sauce:". A line that
// may also name a food, as "For the top chopped peanuts" does, is not: it could hide an allergen.
func isGroupHeading(marked bool, text string) bool {
	if strings.ContainsFunc(text, unicode.IsNumber) {
		return false
	}
	return marked || isLabel(text) && (strings.HasSuffix(text, ":") || strings.Count(text, " ") < 3)
}
