package food

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/ingredient"
	"larder/internal/language"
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
	Words []string
	// Asides are the words of the rest of the line, where it has one that we do not know.
	Asides []string
	Known  bool
	// Guessed marks a Known line with a word that may hide a food: "Romanoff potatoes", "oil (or smen)".
	Guessed  bool
	Optional bool
	// Heading marks a line that is no ingredient: a section's title, or equipment.
	Heading bool
	// RulesOut may be incomplete unless the line is Certain.
	RulesOut Tags
}

// Certain reports whether RulesOut is all that the line rules out.
func (l Line) Certain() bool { return l.Heading || l.Known && !l.Guessed }

// longestLine is the most bytes that are read as one ingredient. Anything
// longer is prose, and is not recognised.
const longestLine = 1000

// ReadLine reads one ingredient line: its amount, name and note, and its foods.
func (rd *Reader) ReadLine(text string) (recipe.Ingredient, Line) {
	parsed, line := rd.readIngredient(rd.Scan(""), text)
	return parsed.Ingredient, line
}

// readIngredient leaves the line's tokens in scanned.
func (rd *Reader) readIngredient(scanned *language.Text, text string) (ingredient.Line, Line) {
	scanned.Scan(ingredient.Unescape(text))
	parsed, line := ingredient.Read(scanned, text), rd.foodsOf(scanned)
	line.Name, line.Optional = cmp.Or(parsed.Name, text), parsed.Optional
	line.describe(&parsed.Ingredient)
	return parsed, line
}

// ReadLines reads the foods of a recipe's ingredients, each from its text, or from its
// name when it has no text. Unlike ReadLine, it can tell a heading by what follows it.
func (rd *Reader) ReadLines(ingredients []recipe.Ingredient) []Line {
	lines, scanned := make([]Line, len(ingredients)), rd.Scan("")
	for i, ing := range ingredients {
		scanned.Scan(ingredient.Unescape(cmp.Or(ing.Text, ing.Name)))
		lines[i] = rd.foodsOf(scanned)
		lines[i].Name, lines[i].Optional = cmp.Or(ing.Name, ing.Text), ing.Optional
		if !lines[i].Known && i+1 < len(lines) && rd.heads(scanned, ingredients[i+1].Text) {
			lines[i] = Line{Heading: true}
		}
	}
	return lines
}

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

// read returns the foods of a text.
func (rd *Reader) read(text string) Line { return rd.foodsOf(rd.Scan(text)) }

func (rd *Reader) foodsOf(scanned *language.Text) Line {
	text := scanned.Source
	if len(text) > longestLine || scanned.Rest != "" {
		return Line{}
	}
	var (
		tokenBuf   [32]token
		segmentBuf [12]segment
	)
	tokens, titled := rd.withoutTitle(dropRepeats(rd.tokens(tokenBuf[:0], scanned)))
	if len(tokens) == 0 {
		return Line{Heading: titled || strings.Trim(text, " -–—_*=") == "" && text != ""}
	}
	last, denied := tokens[len(tokens)-1], rd.deniesPromise(tokens)
	all := rd.cut(segmentBuf[:0], tokens)
	if rd.isEquipment(all) || last.text == ":" && titles(tokens, all) {
		return Line{Heading: true}
	}
	r := rd.readSegments(tokens, all)
	line := Line{Words: nameWords(tokens, all), Also: r.also, RulesOut: r.content.rulesOut()}
	line.Asides = asides(tokens, all, line.Words)
	if len(r.needs) > 0 && !r.doubtful && !denied {
		line.Needs, line.Known, line.Guessed = r.needs, true, r.guessed
		return line
	}
	for _, need := range r.needs {
		line.Also = addFoods(line.Also, need.AnyOf...)
	}
	return line
}

// deniesPromise finds "non-vegan" and "not gluten-free", which must lift nothing.
func (rd *Reader) deniesPromise(tokens []token) bool {
	for i, t := range tokens {
		if !t.is(language.Denial) {
			continue
		}
		for end := i + 2; end < len(tokens) && end <= i+3; end++ {
			if rd.terms[rd.phrase(tokens[i+1:end])].lifts != 0 && !tokens[end].mark {
				return true
			}
		}
	}
	return false
}

// asides returns the words of the segments that have an unknown word outside the name.
func asides(tokens []token, all []segment, name []string) (words []string) {
	strange := func(p piece) bool { return p.role == roleUnknown && !slices.Contains(name, tokens[p.from].text) }
	for _, s := range all {
		if s.joiner == rolePurpose || !slices.ContainsFunc(s.pieces, strange) {
			continue
		}
		for _, p := range s.pieces {
			for _, t := range tokens[p.from:p.to] {
				if p.role <= roleFood || p.role == roleLeading {
					words = append(words, t.text)
				}
			}
		}
	}
	return words
}

// dropRepeats shortens "stock or broth", two spellings of one word, to "stock".
func dropRepeats(tokens []token) []token {
	for i := 2; i < len(tokens); i++ {
		a, b := tokens[i-2], tokens[i]
		if a.id == b.id && a.respelt != b.respelt && tokens[i-1].is(language.Or) {
			tokens = append(tokens[:i-1], tokens[i+1:]...)
		}
	}
	return tokens
}

// joinerWords stand between the names in Line.Words, in every language.
var joinerWords = map[role]string{roleOr: "or", roleAnd: "and"}

// nameWords returns the words that name the line's foods.
func nameWords(tokens []token, all []segment) []string {
	words := make([]string, 0, 4)
	for _, s := range all {
		if len(words) > 0 {
			if s.joiner != roleOr && s.joiner != roleAnd {
				break
			}
			if len(s.pieces) > 0 {
				words = append(words, joinerWords[s.joiner])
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
