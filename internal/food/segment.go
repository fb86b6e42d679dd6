package food

import (
	"slices"

	"larder/internal/language"
)

// segment is a run of a line that names at most one food. "2 lemons or limes,
// halved" has three.
type segment struct {
	joiner role // what stands between it and the segment before
	link   int  // the joiner's last token
	pieces []piece
}

// cut returns the segments of a line in the order written, each with its head last. Where a
// language puts the head first, it turns the tokens round, so that one set of rules reads both.
func (l *lexicon) cut(out []segment, tokens []token) []segment {
	if !l.HeadFirst {
		return segments(out, l.pieces(tokens))
	}
	slices.Reverse(tokens)
	pieces := l.pieces(tokens)
	slices.Reverse(pieces)
	out = segments(out, pieces)
	for _, s := range out {
		slices.Reverse(s.pieces)
	}
	return out
}

// segments appends the segments of the pieces, which it reorders so that
// brackets come last: "1 (14 oz) can tomatoes" reads as one name.
func segments(out []segment, pieces []piece) []segment {
	var buf [24]piece
	inside, outside, depth := buf[:0], pieces[:0], 0
	for _, p := range pieces {
		switch {
		case p.role == roleClose:
			depth = max(depth-1, 0)
		case p.role == roleOpen:
			depth++
			fallthrough
		case depth > 0:
			inside = append(inside, p)
		default:
			outside = append(outside, p)
		}
	}
	pieces = pieces[:len(outside)+copy(pieces[len(outside):], inside)]
	joiner, link, start := roleUnknown, 0, 0
	for i, p := range pieces {
		if p.role.joins() {
			out = append(out, segment{joiner, link, pieces[start:i]})
			joiner, link, start = p.role, p.to-1, i+1
		}
	}
	return append(out, segment{joiner, link, pieces[start:]})
}

func (s segment) holds(r role) bool {
	return slices.ContainsFunc(s.pieces, func(p piece) bool { return p.role == r })
}

func (s segment) last() piece {
	if len(s.pieces) == 0 {
		return piece{role: roleFiller}
	}
	return s.pieces[len(s.pieces)-1]
}

// head returns the index of the segment's last food, or -1.
func (s segment) head() int {
	for i, p := range slices.Backward(s.pieces) {
		if p.role == roleFood {
			return i
		}
	}
	return -1
}

// mention is what one segment says.
type mention struct {
	food *Food
	// others are the foods that describe it: the pistachio of "pistachio ice cream".
	others  []*Food
	content content
	// doubtful is set when the segment may name a food that we do not know.
	doubtful bool
	// guessed is set when an unknown word before the food was taken for a brand or variety.
	guessed bool
}

// Unknown words before a food are taken for a brand or variety, up to these counts.
const (
	mostUnknownWords = 1
	mostProperNames  = 4
)

// mention reads a segment by its own words.
func (rd *Reader) mention(tokens []token, s segment) mention {
	head := s.head()
	if head < 0 {
		return mention{
			content:  rd.modified(0, s),
			doubtful: s.holds(roleUnknown) || s.holds(roleLabel) || s.holds(rolePart),
		}
	}
	var m mention
	var lower, proper int
	var runTogether bool // a second food has an amount of its own: "1 tsp oil 2 onions"
	var first int        // where the words before the current food start
	for i, p := range s.pieces[:head+1] {
		switch {
		case p.role == roleFood:
			food, earlier := rd.refined(tokens, s.pieces[first:i], p), m.food
			// A compound is not its parts, so one that is not listed is not known.
			another := m.add(food, rd.takesAfter(m.food, p.at)) && !slices.Contains(food.contains, earlier)
			m.doubtful = (m.doubtful || another && i == first) && !food.flavored
			runTogether = runTogether || another && (segment{pieces: s.pieces[first:i]}).holds(roleNumber)
			first = i + 1
		case p.role.unknown() && tokens[p.from].capital:
			proper++
		case p.role.unknown():
			lower++
		}
	}
	m.food = rd.inverted(tokens, s.pieces[:head+1], m.food)
	version := m.food.versionWithout(rd.promised(s))
	m.food, m.content = version, m.food.content()|version.content()
	for _, other := range m.others {
		m.content |= other.content()
	}
	m.content = rd.modified(m.content, s)
	m.guessed = lower+proper > 0
	m.doubtful = m.doubtful || runTogether || lower > mostUnknownWords || proper > mostProperNames || m.food.broad && lower+proper > 0 ||
		slices.ContainsFunc(s.pieces[head+1:], func(p piece) bool {
			return (p.role.unknown() || p.role == roleLeading) && !rd.takesAfter(m.food, p.at)
		})
	return m
}

// add takes the next food of a compound. It reports
// whether the earlier food turned out to describe a different one.
func (m *mention) add(next *Food, addsNothing bool) (described bool) {
	// "Cheddar cheese" and "tuna steak" are named by their first word.
	if m.food.Is(next) || addsNothing {
		return false
	}
	if described = m.food != nil && !next.Is(m.food); described {
		m.others = append(m.others, m.food)
	}
	m.food = next
	return described
}

// refined joins a food with earlier words that belong to its name though they
// do not touch it: "ground lean beef". The words before a measure belong to
// the measure, so "1 tsp pepper" is not "1 pepper".
func (rd *Reader) refined(tokens []token, before []piece, food piece) *Food {
	at, measured := food.at, false
	for _, p := range slices.Backward(before) {
		if measured && p.role != roleMeasure {
			continue
		}
		measured = measured || p.role == roleMeasure
		if longer := rd.extend(at, tokens[p.from:p.to]); rd.terms[longer].food != nil {
			at = longer
		}
	}
	return rd.foodOf(at, tokens[food.to-1])
}

// inverted reads "leg of lamb" as "lamb leg", where that names a food.
func (rd *Reader) inverted(tokens []token, pieces []piece, head *Food) *Food {
	name := pieces[len(pieces)-1]
	for i := 1; i < len(pieces); i++ {
		part := pieces[i-1]
		alone := part.from == 0 || !tokens[part.from-1].is(language.And) // not "zest and juice of"
		if alone && tokens[pieces[i].from].is(language.Of) && (part.role == rolePart || part.role == roleLeading) {
			if f := rd.terms[rd.extend(part.at, tokens[name.from:name.to])].food; f != nil {
				return f
			}
		}
	}
	return head
}

// modified applies the segment's words such as "breaded" and "gluten-free".
func (rd *Reader) modified(c content, s segment) content {
	for _, p := range s.pieces {
		c |= rd.terms[p.at].adds
	}
	lifts := rd.promised(s)
	return (c | (c & lifts).replacements()) &^ lifts
}

// promised returns what the words before the segment's food say is left out of it.
func (rd *Reader) promised(s segment) (lifts content) {
	for _, p := range s.pieces[:s.head()+1] {
		lifts |= rd.terms[p.at].lifts
	}
	return lifts
}

// endsInStrangeFood reports whether the segment ends in an unknown word where
// a food is likely: "(or smen)", "fried in manteca", "salt, smen".
func (rd *Reader) endsInStrangeFood(tokens []token, s segment) bool {
	last := s.last()
	if !last.role.unknown() || rd.IsParticiple(tokens[last.from].text) {
		return false
	}
	switch s.joiner {
	case roleOr, roleWith, roleSwap:
		return true
	case roleRemark:
		return tokens[s.link].is(language.Plus)
	case roleComma, roleAnd, roleColon:
		return !slices.ContainsFunc(s.pieces, func(p piece) bool { return p != last && p.role != roleNumber })
	}
	return false
}

// completed returns the food that a segment's last words name together with
// the end of another segment's food: the "chicken" of "chicken or beef stock".
func (rd *Reader) completed(tokens []token, s, other segment) *Food {
	head, own := other.head(), s.last()
	if head < 0 || len(s.pieces) == 0 || own.role == roleNumber || own.role == roleFood && tokens[own.to-1].plural && !rd.HeadFirst ||
		(segment{pieces: s.pieces[:len(s.pieces)-1]}).holds(roleFood) {
		return nil
	}
	name := other.pieces[head]
	for from := name.from; from < name.to; from++ {
		at := rd.phrase(tokens[from:name.to])
		if f := rd.terms[rd.extend(at, tokens[own.from:own.to])].food; f != nil {
			return f
		}
	}
	return nil
}

// continued returns the food that a segment names together with the start of
// an earlier segment's food: the "thighs" of "chicken breasts or thighs".
func (rd *Reader) continued(tokens []token, s, earlier segment) *Food {
	name := earlier.pieces[earlier.head()]
	for to := name.to; to > name.from; to-- {
		if f := rd.terms[rd.extend(s.last().at, tokens[name.from:to])].food; f != nil {
			return f
		}
	}
	return nil
}

// treatedAlike returns a segment's food under the describing word that starts
// an earlier one's name: the "turkey" of "ground beef or turkey".
func (rd *Reader) treatedAlike(tokens []token, s, earlier segment) *Food {
	name := earlier.pieces[earlier.head()]
	if len(s.pieces) > 1 {
		return nil
	}
	for from := earlier.pieces[0].from; from < name.to-1; from++ {
		if rd.terms[tokens[from].id].role == roleFiller {
			if f := rd.terms[rd.extend(s.last().at, tokens[from:from+1])].food; f != nil {
				return f
			}
		}
	}
	return nil
}

// ordinary returns the unqualified form of a segment's food: milk for "oat milk".
func (rd *Reader) ordinary(tokens []token, s segment) *Food {
	head := s.head()
	if head < 0 {
		return nil
	}
	name := s.pieces[head]
	for from := name.from + 1; from < name.to; from++ {
		if f := rd.terms[rd.phrase(tokens[from:name.to])].food; f != nil {
			return f
		}
	}
	return rd.terms[name.at].food
}
