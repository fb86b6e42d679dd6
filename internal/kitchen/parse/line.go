package parse

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// Need is one thing that a line asks for. "A or b" is one Need; "salt and pepper" is two.
type Need struct {
	AnyOf []*food.Food
	// States is what the line says of the food, in its order. State holds them all, and also
	// Canned for what is counted in cans, and Whole for what is counted without a unit.
	States []language.Cue
	State  language.Cue
	// Part is the unit of the pieces that are asked for, if they are cut or picked: "ring", "leaf".
	Part string
	// Without is what the line promises to leave out: "nut-free chocolate".
	Without food.Tags
	// Grams, and the Count of whole things, are 0 where they are not known.
	Grams, Count float64
}

// Line is all that an ingredient line says.
type Line struct {
	Passage
	// Needs is empty unless the line is Known.
	Needs []Need
	// Also holds the other foods that may end up in the dish, such as the
	// pistachio of "pistachio ice cream". A filter that excludes foods needs them.
	Also []*food.Food
	Name string
	// Words are the normalised words that name the food, for unrecognised entries.
	Words []string
	// Asides are the words of the rest of the line, where it has one that we do not know.
	Asides []string
	Known  bool
	// Guessed marks a Known line with an unknown word where it matters, even if that can hide nothing.
	Guessed bool
	// Doubts is what the line's unknown words may rule out beside RulesOut: anything for
	// "oil (or smen)" and for a line that is not Known, but nothing for "Angelino plums".
	Doubts   food.Tags
	Optional bool
	// Garnish marks what is only for serving, and Pinch what is too little to measure, or added to taste.
	Garnish, Pinch bool
	// Heading marks a line that is no ingredient: a section's title, equipment, or a remark.
	Heading bool
	// Title marks the Heading that titles a section, and Equipment the one that names a tool.
	Title, Equipment bool
	// RulesOut may be incomplete unless the line is Certain.
	RulesOut food.Tags
	// Notes holds the parts of the note.
	Notes []Span

	name []Span
	// nameEnd is where the comments begin, and label holds the section of "[Dough] 300 g flour".
	nameEnd int
	label   Span
}

// Certain reports whether RulesOut is all that the line rules out.
func (l Line) Certain() bool { return l.Heading || l.Known && l.Doubts == 0 }

// Scales reports whether the line's amounts follow the recipe's size: those of "8 skewers" do, but not those of "1 blender".
func (l *Line) Scales() bool {
	counted := l.Main != nil && l.Main.Low > 1 && !l.Main.Unit.Measures()
	return !l.Heading || l.Equipment && counted && slices.ContainsFunc(l.Tokens, func(t language.Token) bool { return t.Plural })
}

// longestLine is the most bytes that are read as one ingredient. Anything
// longer is prose, and is not recognised.
const longestLine = 1000

// describe writes the API's view of the line, less its display and grams.
func (l *Line) describe(ing *recipe.Ingredient) {
	ing.Quantity, ing.QuantityMax, ing.Unit = 0, 0, ""
	if a := l.first(); a != nil {
		if !a.unnumbered {
			ing.Quantity, ing.QuantityMax = a.Low, a.High
		}
		if !a.UnitInName {
			ing.Unit = a.Unit.Name
		}
	}
	ing.Name, ing.Note = "", l.Note(l.AsWritten)
	if len(l.name) > 0 {
		ing.Name = l.Name
	}
	ing.Section, ing.Optional = cmp.Or(language.SingleSpaced(l.AsWritten(l.label)), ing.Section), l.Optional
	ing.Foods, ing.UnsuitableFor = make([]string, 0, len(l.Needs)), l.RulesOut.Names()
	for _, need := range l.Needs {
		for _, f := range need.AnyOf {
			if !slices.Contains(ing.Foods, f.ID) {
				ing.Foods = append(ing.Foods, f.ID)
			}
		}
	}
}

// read returns the foods of a text.
func (rd reader) read(text string) Line { return rd.foodsOf(rd.Scan(text)) }

// FoodsOf reads only the foods of a scanned text, and not its amounts or its note.
func FoodsOf(scanned *language.Text, words *food.Reader) Line { return reader{words}.foodsOf(scanned) }

func (rd reader) ownFoodsOf(scanned *language.Text) Line {
	var buf [32]food.Token
	tokens := dropRepeats(rd.AppendTokens(buf[:0], scanned))
	if rd.isRemark(scanned, tokens) {
		return Line{Heading: true}
	}
	if len(scanned.Source) > longestLine || scanned.Rest != "" {
		return Line{Doubts: food.Anything}
	}
	if label, rest := rd.labelHints(tokens); label&food.HintSide != 0 && rest < len(tokens) {
		// A side that we do not know is only a suggestion. One that we know still counts, to be safe.
		line := rd.readTokens(scanned, tokens[rest:])
		line.Optional, line.Heading, line.Doubts = true, !line.Known, 0
		return line
	}
	return rd.readTokens(scanned, tokens)
}

func (rd reader) readTokens(scanned *language.Text, tokens []food.Token) Line {
	tokens, titled := rd.withoutTitle(tokens)
	endsInColon, denied := len(tokens) > 0 && tokens[len(tokens)-1].Text == ":", rd.deniesPromise(tokens)
	tokens = bracketsLast(tokens)
	if len(tokens) == 0 {
		if rule := strings.Trim(scanned.Source, " -–—_*=") == "" && scanned.Source != ""; titled || rule {
			return Line{Heading: true, Title: titled}
		}
		return Line{Doubts: food.Anything}
	}
	room := spareRooms.Get().(*room)
	defer spareRooms.Put(room)
	all := rd.cut(room.segments[:0], room.pieces[:0], tokens)
	rd.passOverFalseFoods(scanned, tokens, all)
	if title := endsInColon && titles(tokens, all); title || rd.isEquipment(tokens, all) {
		return Line{Heading: true, Title: title, Equipment: !title}
	}
	rd.takeLatePromises(scanned, tokens, all)
	r := rd.readSegments(tokens, all)
	line := Line{Words: nameWords(tokens, all), Also: r.also, RulesOut: r.content.RulesOut(), Doubts: food.Anything}
	line.Asides = asides(tokens, all, line.Words)
	if len(r.needs) > 0 && !r.doubtful && !denied {
		rd.readAmongSpices(tokens, r.needs)
		r.needs[0].Without = rd.promised(all[r.first]).RulesOut()
		line.Needs, line.Known, line.Guessed, line.Doubts = r.needs, true, r.guessed, r.doubts&^line.RulesOut
		return line
	}
	for _, need := range r.needs {
		line.Also = food.AddFoods(line.Also, need.AnyOf...)
	}
	return line
}

// asides returns the words of the segments that have an unknown word outside the name.
func asides(tokens []food.Token, all []segment, name []string) (words []string) {
	strange := func(p food.Piece) bool {
		return p.Role == food.RoleUnknown && !slices.Contains(name, tokens[p.From].Text)
	}
	for _, s := range all {
		if s.joiner == food.RolePurpose || !slices.ContainsFunc(s.pieces, strange) {
			continue
		}
		for _, p := range s.pieces {
			for _, t := range tokens[p.From:p.To] {
				if p.Role <= food.RoleFood || p.Role == food.RoleLeading {
					words = append(words, t.Text)
				}
			}
		}
	}
	return words
}

// dropRepeats shortens "stock or broth", two spellings of one word, to "stock".
func dropRepeats(tokens []food.Token) []food.Token {
	for i := 2; i < len(tokens); i++ {
		a, b := tokens[i-2], tokens[i]
		if a.ID == b.ID && a.Respelt != b.Respelt && tokens[i-1].Is(language.Or) {
			tokens = append(tokens[:i-1], tokens[i+1:]...)
		}
	}
	return tokens
}

// Or stands between the alternatives in Line.Words, in every language.
const Or = "or"

// joinerWords stand between the names in Line.Words, in every language.
var joinerWords = map[food.Role]string{food.RoleOr: Or, food.RoleAnd: "and"}

// nameWords returns the words that name the line's foods.
func nameWords(tokens []food.Token, all []segment) []string {
	words := make([]string, 0, 4)
	for _, s := range all {
		if len(words) > 0 {
			if s.joiner != food.RoleOr && s.joiner != food.RoleAnd {
				break
			}
			if len(s.pieces) > 0 {
				words = append(words, joinerWords[s.joiner])
			}
		}
		named := len(words)
		for _, p := range s.pieces {
			if p.Role <= food.RoleFood || p.Role == food.RoleLeading && len(words) > named {
				for _, t := range tokens[p.From:p.To] {
					words = append(words, t.Text)
				}
			}
		}
		if named > 0 && len(words) == named && len(s.pieces) > 0 {
			words = words[:named-1]
		}
	}
	return words
}
