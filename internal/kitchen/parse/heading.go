package parse

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// A heading is told by its shape, before a page's language is known; then by its words; and last by the lines around it.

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

// MayBeBareHeading finds a line such as "Topping", which is a heading where it stands between sentences.
func MayBeBareHeading(line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	return unicode.IsUpper(first) && strings.Count(line, " ") < 2 && !strings.ContainsAny(line, ".!,0123456789")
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

// withoutTitle drops a leading "For the sauce:" or "To serve,".
func (rd reader) withoutTitle(tokens []food.Token) (_ []food.Token, titled bool) {
	if len(tokens) < 2 || !tokens[0].Is(language.TitleOpener) {
		return tokens, false
	}
	for i, t := range tokens {
		if t.Text == ":" || t.Text == "," || t.Text == "(" || language.IsNumber(t.Text) {
			if t.Mark && t.Text != "(" {
				i++
			}
			return tokens[i:], true
		}
	}
	// The article of "para o molho de limão" has been dropped, and left a gap.
	if tokens[1].Source > tokens[0].Source+1 && rd.HeadFirst {
		return nil, true
	}
	// Without punctuation, "to serve yogurt" still asks for yogurt.
	if the := slices.IndexFunc(tokens, func(t food.Token) bool { return t.Is(language.Determiner) }); the == 1 || len(tokens) == 2 ||
		the > 1 && rd.Senses[tokens[len(tokens)-1].ID].Role != food.RoleUnknown && !pieces(rd.Pieces(tokens)).holds(food.RoleFood) {
		return nil, true
	}
	return tokens, false
}

// titles reports whether a line that ends in a colon is a title: "Cheese sauce:", but not "2 eggs:" or "Butter for greasing:".
func titles(tokens []food.Token, all []segment) bool {
	if slices.ContainsFunc(tokens, func(t food.Token) bool { return language.IsNumber(t.Text) }) {
		return false
	}
	return len(all) < 2 || all[1].joiner != food.RolePurpose || all[0].last().Role != food.RoleFood
}

// heads reports whether an unrecognised line without a colon is the title of
// the next. "Dressing" can also be an ingredient, so the next must have an amount.
func (rd reader) heads(scanned *language.Text, next string) bool {
	text := scanned.Source
	if len(text) > longestLine || hasNumber(text) || !hasNumber(next) {
		return false
	}
	if _, isFramed := Unframed(text); isFramed {
		return true
	}
	title, _, _ := strings.Cut(text, "(")
	tokens := rd.AppendTokens(nil, scanned)
	if i := slices.IndexFunc(tokens, func(t food.Token) bool { return scanned.Tokens[t.Source].From >= len(title) }); i >= 0 {
		tokens = tokens[:i]
	}
	if len(tokens) == 0 {
		return false
	}
	last := tokens[len(tokens)-1]
	namesPart := last.Is(language.Ingredients) || rd.HeadFirst && tokens[0].Is(language.Ingredients|language.LineLabel) // "Recheio de frango"
	if namesPart || title == text && rd.isOneLabel(scanned) {
		return true
	}
	shouted := title == strings.ToUpper(title) && next != strings.ToUpper(next)
	return shouted && !pieces(rd.Pieces(tokens)).holds(food.RoleUnknown)
}

// isOneLabel finds "Dressing" and "Toque final": one listed phrase, which names a part of a recipe.
func (rd reader) isOneLabel(scanned *language.Text) bool {
	all := rd.Pieces(rd.NameTokens(nil, scanned))
	return len(all) == 1 && all[0].Role == food.RoleLabel
}

// markTitles finds the lines that only the rest of the recipe shows to be titles.
func (p *recipeReader) markTitles(r *recipe.Recipe) {
	for i := range len(p.Lines) - 1 {
		switch line, next := &p.Lines[i], r.Ingredients[i+1].Text; {
		case line.Heading:
		case !line.Known && p.heads(line.Text, next):
			line.becomeTitle(0)
		case !line.Known && line.looksLikeTitle() && (titlesSteps(line, r.Steps) || p.standsOutOfList(i)):
			line.becomeTitle(line.RulesOut)
		case line.Certain() && len(line.Needs) == 1 && !line.Needs[0].AnyOf[0].Staple && isOneOfShoutedTitles(r.Ingredients, i):
			p.InHeadings = food.AddFoods(p.InHeadings, slices.Concat(line.Needs[0].AnyOf, line.Also)...)
			line.becomeTitle(line.RulesOut)
		}
	}
	// These come second, since they ask whether the recipe is in parts.
	for i := range len(p.Lines) - 1 {
		if line := &p.Lines[i]; !line.Known && !line.Heading && p.isSubtitle(line, p.Lines[i+1:]) {
			line.becomeTitle(line.RulesOut)
		}
	}
}

// becomeTitle keeps a line's wording, and forgets its foods.
func (l *Line) becomeTitle(rulesOut food.Tags) {
	*l = Line{Passage: l.Passage, Name: l.Name, Notes: l.Notes, name: l.name, Heading: true, Title: true, RulesOut: rulesOut}
}

func (l *Line) looksLikeTitle() bool { return l.At(0).Capital && !hasNumber(l.Source) }

func isShort(text string) bool { return strings.Count(text, " ") <= mostHeadingWords }

// standsOutOfList reports whether line i is a few words without a bullet, between lines that have one.
func (p *recipeReader) standsOutOfList(i int) bool {
	isBulleted := func(at int) bool { return strings.IndexAny(p.Lines[at].Source, "-•") == 0 }
	return i > 0 && isShort(p.Lines[i].Source) && isBulleted(i-1) && isBulleted(i+1)
}

// titlesSteps reports whether a section of the method, or a step that is short enough to be one, has the line's words.
func titlesSteps(line *Line, steps []recipe.Step) bool {
	repeats := func(text string) bool {
		text, _, _ = strings.Cut(text, ":")
		return isShort(text) && language.Fold(text) == language.Fold(line.Source)
	}
	return isShort(line.Source) && slices.ContainsFunc(steps, func(s recipe.Step) bool { return repeats(s.Section) || repeats(s.Text) })
}

// isSubtitle finds a line that only names what those below it make: "Lemon glaze" or "Molho de limão", above a lemon.
func (p *recipeReader) isSubtitle(line *Line, below []Line) bool {
	if !line.looksLikeTitle() {
		return false
	}
	labelled, namesFood := false, false
	for _, piece := range p.Pieces(p.NameTokens(nil, line.Text)) {
		switch piece.Role {
		case food.RoleLabel:
			labelled = true
		case food.RoleFood:
			namesFood = true
			if !slices.ContainsFunc(below, func(l Line) bool { return l.offers(p.Senses[piece.At].Food) }) {
				return false
			}
		case food.RoleFiller, food.RoleAnd, food.RoleWith:
		default:
			return false
		}
	}
	if !namesFood {
		// "Special sauce" may be bought, unless the recipe is in parts.
		return labelled && slices.ContainsFunc(p.Lines, func(l Line) bool { return l.Title })
	}
	return labelled && hasNumber(below[0].Source)
}

// isOneOfShoutedTitles reports whether line i is set as a title in capitals, in a recipe that has
// another. Alone, "PEANUTS" is more likely an ingredient.
func isOneOfShoutedTitles(all []recipe.Ingredient, i int) bool {
	isTitle := func(j int) bool {
		return j+1 < len(all) && isShouted(all[j].Text) && !hasNumber(all[j].Text) &&
			!isShouted(all[j+1].Text) && hasNumber(all[j+1].Text)
	}
	if !isTitle(i) {
		return false
	}
	for j := range all {
		// The lines under this one carry its name once they have their sections.
		if j != i && isTitle(j) || isShouted(all[j].Section) && all[j].Section != all[i].Text {
			return true
		}
	}
	return false
}

// markGarnishes marks the lines under a heading such as "To serve".
func (p *recipeReader) markGarnishes(all []recipe.Ingredient) {
	section, garnish := "", false
	for i := range p.Lines {
		line := &p.Lines[i]
		if all[i].Section != section {
			section = all[i].Section
			p.scanned.Scan(section)
			garnish = titlesGarnishes(p.scanned)
		}
		if line.Title {
			garnish = titlesGarnishes(line.Text)
		}
		line.Garnish = line.Garnish || garnish && !line.Heading
	}
}

// titlesGarnishes finds "To serve" and "Garnishes", but not "Sauce and garnish".
func titlesGarnishes(title *language.Text) bool {
	return title.SaysAnywhere(language.Garnish) && !title.Has(language.And)
}
