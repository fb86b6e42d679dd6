// Package query reads what a person types into a search box as title words, foods and the
// API's own filters. Each language's words for that are in its queries.txt.
package query

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
)

// reading is one query on its way through the passes.
type reading struct {
	*grammar
	// cooks is the language in which foods are named in the result. The query may be in another.
	cooks  *food.Reader
	source string
	tokens []token

	// result is filled by the passes, and finished by understood.
	result Understood
	// strangers says that a negated word is in no vocabulary.
	strangers bool
}

// Read reads a query in the cook's language. One that leaves a food out in another
// of Larder's languages is read in that one, so that no negation passes for a title word.
func Read(cooks *food.Reader, text string) *Understood {
	text = norm.NFKC.String(strings.ToValidUTF8(text, " "))
	r := read(cooks, cooks, text)
	for _, code := range r.otherLanguages() {
		if other := read(food.ReaderFor(code), cooks, text); !other.strangers && other.ruledOut() > r.ruledOut() {
			return other.understood()
		}
	}
	return r.understood()
}

func read(in, cooks *food.Reader, text string) *reading {
	r := &reading{grammar: grammarOf(in), cooks: cooks, source: text, result: Understood{Phrases: []Phrase{}}}
	r.scan()
	r.markFigures()
	r.markPhrases()
	r.markNames()
	r.readFree()
	r.readWithout()
	r.readWith()
	r.readFilters()
	r.readFoodList()
	return r
}

// otherLanguages returns those in which one of the title words is a negation.
func (r *reading) otherLanguages() (codes []string) {
	all := negations()
	for i, t := range r.tokens {
		if t.role != word || t.inName {
			continue
		}
		keys := r.keys(i)
		for k := range all {
			if n := &all[k]; n.code != r.foods.Code && n.begin(keys) && !slices.Contains(codes, n.code) {
				codes = append(codes, n.code)
			}
		}
	}
	return codes
}

// ruledOut counts the phrases that leave something out.
func (r *reading) ruledOut() (n int) {
	for _, p := range r.result.Phrases {
		if p.Filter == exclude || p.Filter == allergens || p.Filter == withoutEquipment {
			n++
		}
	}
	return n
}

// member is one item of a list such as "without butter or eggs": its tokens, and the filter that it sets, if any.
type member struct {
	from, to int
	filter   string
	values   []string
}

// takeList reads the tokens from..to as a list.
func (r *reading) takeList(from, to int, members []member) {
	r.addPhrases(from, to, members)
	for i := from; i < to; i++ {
		r.tokens[i].role = taken
	}
}

// addPhrases makes a phrase of each member of the list from..to. Taking one back leaves the rest a list.
func (r *reading) addPhrases(from, to int, members []member) {
	first, last := r.tokens[members[0].from], r.tokens[members[len(members)-1].to-1]
	opener, closer := r.source[r.tokens[from].from:first.from], r.source[last.to:r.tokens[to-1].to]
	for k, m := range members {
		cutFrom, cutTo := r.tokens[from].from, r.tokens[to-1].to
		if k > 0 {
			cutFrom, cutTo = r.tokens[members[k-1].to-1].to, r.tokens[m.to-1].to
		} else if len(members) > 1 {
			cutFrom, cutTo = first.from, r.tokens[members[1].from].from
		}
		if m.filter != "" {
			r.result.Phrases = append(r.result.Phrases, Phrase{
				Text: opener + r.text(m.from, m.to) + closer, Filter: m.filter, Values: m.values,
				QWithout: tidy(r.source[:cutFrom] + r.source[cutTo:]), at: r.tokens[m.from].from,
			})
		}
	}
}

func tidy(text string) string {
	text = strings.NewReplacer(`""`, "", "()", "", `" `, " ").Replace(text + " ")
	return strings.Trim(strings.Join(strings.Fields(text), " "), ",; ")
}

// readFilters reads the phrases that are a filter by themselves.
func (r *reading) readFilters() {
	for i, t := range r.tokens {
		switch {
		case t.is(preferred):
			r.result.preferred = append(r.result.preferred, r.text(i, i+1))
		case t.is(observance):
			names, note := forbiddenBy(t.values[0], r.cooks)
			r.takeList(i, i+1, []member{{i, i + 1, exclude, names}})
			r.result.Phrases[len(r.result.Phrases)-1].Note = note
		case t.is(filter) && t.unlessMeat && r.namesMeat():
			r.tokens[i].sense = sense{}
		case t.is(filter) && t.skipsDish:
			end := r.runEnd(r.skip(i+1, small))
			r.takeList(i, end, []member{{i, end, t.filter, t.values}})
		case t.is(filter) && !r.yieldsToFigure(t):
			r.takeList(i, i+1, []member{{i, i + 1, t.filter, t.values}})
		}
	}
}

// forbiddenBy returns what an observance leaves out, in the cook's language, and the note that says no more is promised.
func forbiddenBy(observance string, cooks *food.Reader) (names []string, note string) {
	for _, row := range food.English().Rows("observances") {
		if key, listed := row.Keyed(); key == observance {
			names, note = listed, row.Settings[0].Value
		}
	}
	for i, name := range names {
		if f := food.Named(name); f != nil {
			names[i] = cooks.Name(f)
		}
	}
	return names, note
}

// yieldsToFigure finds the "quick" of "quick soup in 45 minutes".
func (r *reading) yieldsToFigure(t token) bool {
	return !t.isFigure && slices.ContainsFunc(r.tokens, func(other token) bool { return other.filter == t.filter && other.isFigure })
}

// namesMeat reports whether a title word or a food to use is meat or fish, and is no burger or sausage, which come without.
func (r *reading) namesMeat() bool {
	return slices.ContainsFunc(r.result.Phrases, func(p Phrase) bool { return p.Filter == ingredient && pantry.IsMeat(r.cooks.Named(p.Values[0])) }) ||
		slices.ContainsFunc(r.titleThings(), func(t thing) bool { return pantry.IsMeat(t.Food) })
}

// words returns the title words as they were typed, with the small words that stand between them.
func (r *reading) words() string {
	var words strings.Builder
	last := -1
	for i, t := range r.tokens {
		if !t.isWord() && !t.kept {
			continue
		}
		switch {
		case last >= 0 && r.skip(last+1, small, and, or, with) >= i:
			words.WriteString(r.source[r.tokens[last].to:t.from])
		case last >= 0:
			words.WriteByte(' ')
		}
		words.WriteString(r.source[t.from:t.to])
		last = i
	}
	return strings.Join(strings.Fields(words.String()), " ")
}

func (r *reading) understood() *Understood {
	u := &r.result
	u.Words, u.rewordings = r.words(), r.rewordings()
	slices.SortStableFunc(u.Phrases, func(a, b Phrase) int { return cmp.Compare(a.at, b.at) })
	for _, p := range u.Phrases {
		u.apply(p)
	}
	// One small word may be the beginning of another: "no" of "noodles".
	if u.Words == "" && len(u.Phrases) == 0 && len(r.tokens) == 1 {
		u.Words, u.preferred = r.text(0, 1), nil
	}
	u.vague = u.Words == "" && len(r.tokens) > 1
	return u
}
