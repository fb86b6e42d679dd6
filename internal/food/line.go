package food

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/recipe"
)

// Need is one thing that a line asks for. "A or b" is one Need; "salt and
// pepper" is two.
type Need struct{ AnyOf []*Food }

// Line is what an ingredient line means.
type Line struct {
	// Needs is empty unless the line is Known.
	Needs []Need
	// Also holds the other foods that may end up in the dish, such as the
	// pistachio of "pistachio ice cream". A filter that excludes foods needs them.
	Also []*Food
	Name string
	// Words are the normalised words that name the food, for unrecognised entries.
	Words    []string
	Known    bool
	Optional bool
	// Heading marks a line that is no ingredient: a section's title, or equipment.
	Heading bool
	// RulesOut may be incomplete when the line is not Known.
	RulesOut Tags
}

// longestLine is the most bytes that are read as one ingredient. Anything
// longer is prose, and is not recognised.
const longestLine = 1000

// ReadLine reads an ingredient from its text, or from its name when it has no text.
func ReadLine(ing recipe.Ingredient) Line {
	line := embedded().read(cmp.Or(ing.Text, ing.Name))
	line.Name, line.Optional = cmp.Or(ing.Name, ing.Text), ing.Optional
	return line
}

// Describe fills the ingredient's Foods and UnsuitableFor.
func Describe(ing *recipe.Ingredient) { ReadLine(*ing).describe(ing) }

func (l Line) describe(ing *recipe.Ingredient) {
	ing.Foods, ing.UnsuitableFor = []string{}, l.RulesOut.Names()
	for _, need := range l.Needs {
		for _, f := range need.AnyOf {
			if !slices.Contains(ing.Foods, f.ID) {
				ing.Foods = append(ing.Foods, f.ID)
			}
		}
	}
}

func (v *vocabulary) read(text string) Line {
	if len(text) > longestLine {
		return Line{}
	}
	var (
		tokenBuf   [32]token
		segmentBuf [12]segment
	)
	tokens, titled := withoutTitle(dropRepeats(v.tokens(tokenBuf[:0], text)))
	if len(tokens) == 0 {
		return Line{Heading: titled || strings.Trim(text, " -–—_*=") == "" && text != ""}
	}
	all := segments(segmentBuf[:0], v.pieces(tokens))
	if isEquipment(all) {
		return Line{Heading: true}
	}
	r := v.readSegments(tokens, all)
	line := Line{Words: nameWords(tokens, all), Also: r.also, RulesOut: r.content.rulesOut()}
	switch {
	case tokens[len(tokens)-1].text == ":" && !slices.ContainsFunc(tokens, func(t token) bool { return isNumber(t.text) }):
		line.Heading = true
	case len(r.needs) > 0 && !r.doubtful:
		line.Needs, line.Known = r.needs, true
		return line
	}
	for _, need := range r.needs {
		line.Also = addFoods(line.Also, need.AnyOf...)
	}
	return line
}

// dropRepeats shortens "stock or broth", two spellings of one word, to "stock".
func dropRepeats(tokens []token) []token {
	for i := 2; i < len(tokens); i++ {
		a, b := tokens[i-2], tokens[i]
		if a.id == b.id && a.respelt != b.respelt && tokens[i-1].text == "or" {
			tokens = append(tokens[:i-1], tokens[i+1:]...)
		}
	}
	return tokens
}

// withoutTitle drops a leading "For the sauce:" or "To serve,".
func withoutTitle(tokens []token) (_ []token, titled bool) {
	if len(tokens) < 2 || tokens[0].text != "for" && tokens[0].text != "to" {
		return tokens, false
	}
	for i, t := range tokens {
		if t.text == ":" || t.text == "," || t.text == "(" || isNumber(t.text) {
			if t.mark && t.text != "(" {
				i++
			}
			return tokens[i:], true
		}
	}
	// Without punctuation, "to serve yogurt" still asks for yogurt.
	if tokens[1].text == "the" || len(tokens) == 2 {
		return nil, true
	}
	return tokens, false
}

// isEquipment reports whether a line starts with a tool and offers no food beside it.
func isEquipment(all []segment) bool {
	found := false
	for _, s := range all {
		if found && s.joiner == rolePurpose {
			break
		}
		// An unknown word beside the tool may be a food: "kofta skewers".
		if s.head() >= 0 || !found && (s.holds(roleUnknown) || s.holds(roleLabel)) {
			return false
		}
		found = found || s.holds(roleEquipment)
	}
	return found
}

// nameWords returns the words that name the line's foods, with "or" between alternatives.
func nameWords(tokens []token, all []segment) []string {
	words := make([]string, 0, 4)
	for _, s := range all {
		if len(words) > 0 {
			if s.joiner != roleOr && s.joiner != roleAnd {
				break
			}
			if len(s.pieces) > 0 {
				words = append(words, tokens[s.pieces[0].from-1].text)
			}
		}
		named := len(words)
		for _, p := range s.pieces {
			if p.role <= roleFood || p.role == roleLeading && len(words) > named {
				for _, t := range tokens[p.from:p.to] {
					words = append(words, t.text)
				}
			}
		}
		if named > 0 && len(words) == named && len(s.pieces) > 0 {
			words = words[:named-1]
		}
	}
	return words
}
