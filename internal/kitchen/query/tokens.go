package query

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/rank"
)

// token is a word, a number or a mark of a query, or several of them that are one phrase.
type token struct {
	// from and to are bytes of the query.
	from, to int
	// key is the folded word, or the mark.
	key string
	sense
	// isFigure marks a filter whose number was typed.
	isFigure bool
	// inName marks a part of a food's or a dish's name, which is a title word whatever its role.
	inName bool
	// kept marks a title word that is read as well: the "egg-free" of "egg-free mayonnaise".
	kept bool
}

func (t token) isWord() bool { return t.role == word || t.role == name || t.inName && t.role != taken }

// is reports whether the token plays one of the roles, and is no part of a name.
func (t token) is(roles ...role) bool { return !t.inName && slices.Contains(roles, t.role) }

const minus = "-"

var (
	// pieces are numbers, words, and the marks that mean something.
	pieces = regexp.MustCompile(`\d/\d|\d+(?:[.,]\d+)?|[\pL\pM\pN][\pL\pM'’´\x{ad}]*|[-−–,;.()&+/<>≤≥]`)

	markRoles = map[string]role{
		",": comma, ";": comma, ".": comma, "(": comma, ")": comma, "&": and, "+": and, "/": or,
		"<": filler, "≤": filler, ">": filler, "≥": filler,
	}
	markBounds = map[string]role{"<": atMost, "≤": atMost, ">": atLeast, "≥": atLeast}
)

// scan cuts the query into tokens.
func (r *reading) scan() {
	for _, at := range pieces.FindAllStringIndex(r.source, -1) {
		t := token{from: at[0], to: at[1], key: r.source[at[0]:at[1]]}
		first := []rune(t.key)[0]
		switch {
		case strings.HasPrefix(r.source[t.from:], "0%"):
			t.to, t.role = t.to+1, without
		case '0' <= first && first <= '9':
		case unicode.In(first, unicode.L, unicode.M, unicode.N):
			t = r.cutElision(t)
		case markRoles[t.key] != "":
			if r.abbreviates(t) {
				continue
			}
			t.role = markRoles[t.key]
		case r.isMinus(t):
			t.key, t.role = minus, without
		default:
			continue
		}
		r.tokens = append(r.tokens, t)
	}
}

// cutElision gives the "d'" of "d'ail" a token of its own, and returns the folded rest.
func (r *reading) cutElision(t token) token {
	text := r.source[t.from:t.to]
	if cut := strings.IndexAny(text, "'’´"); cut > 0 && slices.Contains(r.spelled[elision], language.Fold(text[:cut])) {
		if rest := strings.TrimLeft(text[cut:], "'’´"); rest != "" {
			r.tokens = append(r.tokens, token{from: t.from, to: t.to - len(rest), key: language.Fold(text[:cut])})
			t.from, text = t.to-len(rest), rest
		}
	}
	t.key = language.Fold(text)
	return t
}

// abbreviates finds the marks of "w/o" and "max. 30", which part nothing.
func (r *reading) abbreviates(mark token) bool {
	if len(r.tokens) == 0 {
		return false
	}
	letters := len(r.tokens[len(r.tokens)-1].key)
	return mark.key == "/" && letters == 1 || mark.key == "." && letters <= 3 && !r.isFood(len(r.tokens)-1)
}

// isMinus finds the dash of "pasta -cream", and no hyphen.
func (r *reading) isMinus(dash token) bool {
	before, after := r.source[:dash.from], strings.TrimLeft(r.source[dash.to:], `"“'`)
	opens := before == "" || strings.TrimRightFunc(before, func(c rune) bool { return language.IsSpace(c) || c == ',' }) != before
	return opens && strings.IndexFunc(after, func(c rune) bool { return unicode.In(c, unicode.L, unicode.N) }) == 0
}

// keys returns the keys of the tokens from i on.
func (r *reading) keys(i int) []string {
	keys := make([]string, 0, len(r.tokens)-i)
	for _, t := range r.tokens[i:] {
		keys = append(keys, t.key)
	}
	return keys
}

// at returns token i, or one that is taken when there is none.
func (r *reading) at(i int) token {
	if i < 0 || i >= len(r.tokens) {
		return token{sense: sense{role: taken}}
	}
	return r.tokens[i]
}

// text returns the tokens from..to as they were typed.
func (r *reading) text(from, to int) string { return r.source[r.tokens[from].from:r.tokens[to-1].to] }

func (r *reading) isFood(i int) bool { return rank.FoodNamed(r.foods, r.text(i, i+1)) != nil }

// merge makes the tokens from..to one, with a sense.
func (r *reading) merge(from, to int, s sense) {
	t := r.tokens[from]
	t.to, t.sense, t.key = r.tokens[to-1].to, s, strings.Join(r.keys(from)[:to-from], " ")
	r.tokens = slices.Replace(r.tokens, from, to, t)
}

// longestAllergen is the most words of an allergen's name.
const longestAllergen = 4

// markPhrases gives each listed phrase its sense, the longest first.
func (r *reading) markPhrases() {
	for i := 0; i < len(r.tokens); i++ {
		if r.tokens[i].role != word {
			continue
		}
		r.mendSlip(i)
		keys := r.keys(i)
		_, own := r.lookedUp[ownName].At(keys)
		for k := range own {
			r.tokens[i+k].kept = true
		}
		s, length := r.phraseAt(i)
		for n := min(longestAllergen, len(keys)); length == 0 && n > 1; n-- {
			if r.allergensNamed(i, i+n) != nil && r.tokens[i+n-1].role == word {
				length = n // "fruits à coque" is one word
			}
		}
		if length > 0 {
			r.merge(i, i+length, s)
		} else if r.cutEnding(i) {
			i++
		}
	}
}

// phraseAt returns the longest listed phrase at i that throws no food away.
func (r *reading) phraseAt(i int) (s sense, length int) {
	keys := r.keys(i)
	s, length = r.standing.At(keys)
	for length > 0 && r.cutsFood(s, i, i+length) {
		s, length = r.standing.At(keys[:length-1])
	}
	return s, length
}

// cutsFood reports whether a phrase takes a word of a food's name: the "sin piel" of "sin piel de limón",
// the "no baking" of "no baking soda", or the "meat free" of "red meat free".
func (r *reading) cutsFood(s sense, from, to int) bool {
	last := to - 1
	if last == from {
		return (s.role == filler || s.role == name) && r.foods.Named(r.text(from, to)) != nil
	}
	if r.listedAs(last) == free && r.nameStart(last) < from {
		// "Hamburger meat free" is vegetarian, which leaves out hamburger meat too.
		return s.filter != diets || !r.isFood(from-1) && !r.isDish(from-1, from)
	}
	if s.role != filler && s.role != name && r.listedAs(from) != without {
		return false
	}
	for end := to + 1; end <= min(last+longestName, len(r.tokens)); end++ {
		if f := r.foods.Named(r.text(last, end)); f != nil && f != r.foods.Named(r.text(last, to)) {
			return true
		}
	}
	return false
}

// listedAs returns the role that token i has by itself.
func (r *reading) listedAs(i int) role {
	s, _ := r.standing.At([]string{r.tokens[i].key})
	return s.role
}

// mendSlip reads "witout", "glutten" and "vegitarian" as what they are one letter off, since missing those shows what was ruled out.
func (r *reading) mendSlip(i int) {
	t := &r.tokens[i]
	if r.listedAs(i) != word || len(t.key) < shortestMended {
		return
	}
	at := slices.IndexFunc(r.vital, func(word string) bool { return word[0] == t.key[0] && rank.OneSlipApart(t.key, word) })
	if at >= 0 && r.foods.Scan(t.key).At(0).ID == language.Unknown {
		t.key = r.vital[at]
	}
}

// cutEnding makes "glutenfrei" and "eggless" a word and its "free". A "less" needs a food before it.
func (r *reading) cutEnding(i int) bool {
	const shortestStem = 2
	t := r.tokens[i]
	for _, ending := range slices.Concat(r.spelled[freeEnding], r.spelled[lessEnding]) {
		cut := t.to - len(ending)
		if cut < t.from+shortestStem || !strings.EqualFold(r.source[cut:t.to], ending) {
			continue
		}
		stem := token{from: t.from, to: cut, key: language.Fold(r.source[t.from:cut]), kept: t.kept}
		if allergensNamed(stem.key) != nil || slices.Contains(r.spelled[freeEnding], ending) || rank.FoodNamed(r.foods, r.source[t.from:cut]) != nil {
			r.tokens = slices.Replace(r.tokens, i, i+1, stem, token{from: cut, to: t.to, key: ending, sense: sense{role: free}, kept: t.kept})
			return true
		}
	}
	return false
}

// longestName is the most tokens that are tried as the name of a food or a dish.
const longestName = 6

// markNames keeps the names whole that hold a listed phrase: "French toast", "toad in the hole", "quick oats".
func (r *reading) markNames() {
	for from := 0; from < len(r.tokens); from++ {
		limit, negated := from, r.followsNegation(from)
		if r.tokens[from].is(filter) && (negated || r.at(from+1).is(free)) && r.isFood(from) {
			r.tokens[from].inName = true // "no sweets"
		}
		for limit < min(from+longestName, len(r.tokens)) && r.mayBeInName(r.tokens[limit], negated) {
			limit++
		}
		for to := limit; to > from+1; to-- {
			// "Not vegan chocolate cake" is about the cake.
			negatesDiet := r.tokens[from].filter == diets && !r.hasWordsBefore(from) && r.at(to).isWord()
			if !negatesDiet && r.isName(from, to) {
				for i := from; i < to; i++ {
					r.tokens[i].inName = true
				}
				from = to - 1
				break
			}
		}
	}
}

// mayBeInName is false for all that rules something out, which only a negated name may swallow: "no vegan butter".
// Where adjectives follow their noun, not even that may, since "sin harina sin gluten" can be two negations.
func (r *reading) mayBeInName(t token, negated bool) bool {
	switch {
	case t.is(comma, leftover, taken):
		return false
	case t.rulesOut():
		return negated && !r.foods.HeadFirst
	case t.role == filter && !negated:
		return t.filter == courses || t.filter == cuisines || (t.filter == maxMinutes || t.filter == maxCalories) && !t.isFigure
	}
	return true
}

func (r *reading) isName(from, to int) bool {
	joins := func(t token) bool { return t.is(small, and, or, with) && !strings.HasSuffix(r.source[:t.from], "-") }
	listed := func(t token) bool { return t.role != word }
	if joins(r.tokens[from]) || joins(r.tokens[to-1]) || r.tokens[to-1].is(without, free) || !slices.ContainsFunc(r.tokens[from:to], listed) {
		return false
	}
	text := r.text(from, to)
	// A dish is also found with a "recipe" after its name.
	endsInFiller := r.tokens[to-1].is(filler, preferred) || r.tokens[from].is(filler, preferred)
	isPlain := !slices.ContainsFunc(r.tokens[from:to], func(t token) bool { return !r.mayBeInName(t, false) })
	return rank.FoodNamed(r.foods, text) != nil || isPlain && !endsInFiller && r.namesDish(from, to)
}

// namesDish takes a "with" only from a name that has it: "chili con carne", but not "Hähnchen mit Reis" for Reishähnchen.
func (r *reading) namesDish(from, to int) bool {
	d := r.dishes.Named(r.text(from, to))
	at := slices.IndexFunc(r.tokens[from:to], func(t token) bool { return t.role == with })
	if d == nil || at < 0 {
		return d != nil
	}
	hasWith := func(name string) bool {
		return slices.Contains(strings.Fields(language.Fold(name)), r.tokens[from+at].key)
	}
	listGoesOn := r.at(to).is(and, comma) && r.at(to+1).isWord()
	return !listGoesOn && slices.ContainsFunc(slices.Concat(r.dishes.Names(d), d.OtherNames, []string{d.Name}), hasWith)
}
