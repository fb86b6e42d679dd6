package dish

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// pause is what stands between a word of a title and the word before it.
type pause uint8

const (
	noPause   pause = iota
	listPause       // "and" or a comma
	sidePause       // "with": what follows is served beside the dish, or goes into it
	fullPause       // a bracket, colon or dash: what follows may name the dish anew
)

// gap is all that stands before a word.
type gap struct {
	after pause
	// joiner is the part that the joining word plays, and link that word.
	joiner joiner
	link   string
}

type word struct {
	text string
	gap
	// food is what the word names by itself, if anything.
	food *food.Food
	// form marks a word that says what a thing is: "soup".
	form bool
	// aside is set from a sidePause up to the next fullPause.
	aside bool
}

// title is a title's words, with its joining words and punctuation turned into gaps. In every
// language a name ends on what the thing is: "tarte aux pommes" is held as "pomme tarte", and
// "Kartoffelsuppe" as "kartoffel suppe". So one set of rules reads them all.
type title []word

// maxTitleBytes bounds the work that a hostile title can cause.
const maxTitleBytes = 600

// read is the one reader of titles, and of the names and phrases that are looked for in them.
func (v *vocabulary) read(text string) title {
	scanned := v.foods.Scan(clip(text, maxTitleBytes))
	t, next := make(title, 0, len(scanned.Tokens)), gap{after: fullPause}
	for i := 0; i < len(scanned.Tokens); i++ {
		token := &scanned.Tokens[i]
		switch j := v.joinerOf(token); {
		case j == article:
		case j != noJoiner:
			next = v.join(t, next, j, token.Key)
		case token.Kind == language.Mark:
			next.after = max(next.after, pauseAt(scanned, i))
		default:
			aside := next.after == sidePause || next.after < sidePause && t[len(t)-1].aside
			for _, part := range v.partsOf(token) {
				t, next = append(t, word{text: part, gap: next, food: v.foodNamed(part, token.Plural, t), form: v.forms[part], aside: aside}), gap{}
			}
			i = scanned.SkipEnding(i+1) - 1
		}
	}
	if v.foods.HeadFirst {
		t.putHeadsLast()
	}
	return t
}

// foodNamed returns the food that a word names after the words before it. "Peppers" are bell peppers, but not in "jalapeño peppers".
func (v *vocabulary) foodNamed(text string, plural bool, before title) *food.Food {
	id := v.foods.ID(text)
	if v.foodOf[text] == nil || !plural || len(before) > 0 && v.foods.AddsNothingAfter(before[len(before)-1].food, id) {
		return v.foodOf[text]
	}
	return cmp.Or(v.foods.FoodOf(id, food.Token{Plural: true}), v.foodOf[text])
}

func (v *vocabulary) joinerOf(token *language.Token) joiner {
	switch {
	case token.Mark == '&' || token.Mark == '+':
		return and
	case token.Is(language.Ignored):
		return article
	case token.Plural:
		return noJoiner // the Dutch "oven" is not many an "of"
	}
	return v.joiners[token.Key]
}

// join adds a joining word to the gap that follows t.
func (v *vocabulary) join(t title, g gap, j joiner, link string) gap {
	p := listPause
	switch {
	case j == and:
		link = ""
	case j == with:
		p = sidePause
	case g.after != fullPause:
		// "Sauce for pancakes" is a sauce, but "My recipe for pancakes" is pancakes.
		before := t[len(t)-1]
		opensSide, listed := v.opensSide[[2]string{before.text, link}]
		if opensSide || !listed && v.isEdible(before.text) {
			p = sidePause
		}
	}
	if g.joiner == with {
		j = with
	}
	return gap{after: max(g.after, p), joiner: j, link: link}
}

// pauseAt returns the pause that a punctuation mark makes.
func pauseAt(scanned *language.Text, i int) pause {
	mark, next := scanned.At(i), scanned.At(i+1)
	written := scanned.Source[mark.From:mark.To]
	switch {
	case written == ",":
		return listPause
	case strings.Contains(";:|()[]{}!?–—•·（）【】", written),
		(written == "-" || written == "/") && !mark.Glued && !next.Glued,
		written == "." && !next.Glued:
		return fullPause
	}
	return noPause
}

// partsOf cuts a compound before a word that may end one: "Tomatensuppe" is "tomate" and "suppe".
// A plain food stays whole, since "radijs" is no "ijs".
func (v *vocabulary) partsOf(token *language.Token) []string {
	const shortestPart = 3
	key := token.Key
	if f := v.foodOf[key]; f != nil && theCourseRules().byFood[f.Index] != nil {
		return []string{key}
	}
	for cut := shortestPart; len(v.endings) > 0 && cut <= len(key)-shortestPart; cut++ {
		if ending, ok := v.endings[key[cut:]]; ok {
			return append(v.foods.Words(key[:cut]), ending)
		}
	}
	for _, ending := range v.plurals {
		if singular, ok := strings.CutSuffix(key, ending); ok && token.ID == language.Unknown && len(singular) > shortestPart {
			return []string{singular}
		}
	}
	return []string{key}
}

// putHeadsLast turns round each name of a language that starts with what the thing is.
func (t title) putHeadsLast() {
	for from, to := 0, 0; from < len(t); from = to {
		to = t.clauseEnd(from+1, sidePause)
		if name := t[from:to]; !name[0].aside {
			opening := name[0].gap
			slices.Reverse(name)
			for i := len(name) - 1; i > 0; i-- {
				name[i].gap = gap{after: name[i-1].after}
			}
			name[0].gap = opening
		}
	}
}

func (t title) texts() []string {
	words := make([]string, len(t))
	for i, w := range t {
		words[i] = w.text
	}
	return words
}

// leadsWith reports whether the phrase stands in the title, and not as a side.
func (t title) leadsWith(phrase []string) bool {
	for i := range t {
		if !t[i].aside && t.runAt(i, phrase) {
			return true
		}
	}
	return false
}

func (t title) runAt(i int, words []string) bool {
	end := i + len(words)
	return end <= t.clauseEnd(i+1, fullPause) && slices.EqualFunc(t[i:end], words, func(w word, text string) bool { return w.text == text })
}

// clauseEnd returns where the words that follow end-1 meet a pause of at least p.
func (t title) clauseEnd(end int, p pause) int {
	for end < len(t) && t[end].after < p {
		end++
	}
	return end
}

// foodIn returns the food that some neighbouring words of a title name together, or nil.
func (v *vocabulary) foodIn(words title) *food.Food {
	if len(words) == 1 && words[0].food != nil {
		return words[0].food
	}
	texts := words.texts()
	if v.foods.HeadFirst && !words[0].aside {
		slices.Reverse(texts)
	}
	return v.foods.Named(strings.Join(texts, " "))
}

// Unspaced reports whether a word is in a script that puts no spaces between
// words, so that it has to be looked for inside longer ones.
func Unspaced(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool {
		return r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
			unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	})
}

// clip cuts text to at most limit bytes of whole characters.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "")
}
