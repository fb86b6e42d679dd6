package food

import (
	"larder/internal/kitchen/language"
)

// sharedName completes a segment from a later one of its list.
func (rd *Reader) sharedName(tokens []token, all []segment, i int, m mention) (mention, bool) {
	s, joiner := all[i], joinerAfter(all, i)
	if joiner != roleOr && (joiner != roleAnd || m.food != nil) {
		return m, false
	}
	for _, later := range all[i+1:] {
		if later.joiner != roleComma && later.joiner != joiner || m.food != nil && later.holds(roleNumber) {
			break
		}
		f := rd.completed(tokens, s, later)
		if f == nil && joiner == roleOr && m.food == nil && s.holds(rolePlain) {
			f = rd.ordinary(tokens, later)
		}
		if f != nil {
			shared := mention{food: f, others: m.others, content: f.content()}
			for _, other := range m.others {
				shared.content |= other.content()
			}
			shared.content = rd.modified(shared.content, s)
			return shared, true
		}
	}
	return m, false
}

// lookBack completes an alternative, or a second food, from the line's first food.
func (rd *Reader) lookBack(tokens []token, s, first segment, m mention, joiner role) mention {
	if first.head() < 0 || joiner != roleOr && joiner != roleAnd {
		return m
	}
	var f *Food
	if joiner == roleOr {
		f = rd.completed(tokens, s, first)
	}
	switch {
	case f != nil:
	case m.food != nil:
		f = rd.treatedAlike(tokens, s, first)
	case joiner == roleOr:
		if f = rd.continued(tokens, s, first); f == nil && s.holds(rolePlain) {
			f = rd.ordinary(tokens, first)
		}
	}
	// The second name of "vegan butter or butter" is not the first again.
	if f != nil && (m.food == nil || f != rd.terms[first.pieces[first.head()].at].food) {
		// What the segment's own words rule out stays, in case this reading is wrong.
		m.food, m.doubtful, m.content = f, false, m.content|f.content()
	}
	return m
}

// example returns the kind of the line's food that a segment gives as an example: the oyster of "mushrooms, such as oyster".
func (rd *Reader) example(tokens []token, s, first segment, r *reading) *Food {
	if !r.examples {
		return nil
	}
	f := rd.completed(tokens, s, first)
	if f == nil || !f.Is(r.needs[0].AnyOf[0]) && f.Parent != r.needs[0].AnyOf[0].Parent {
		return nil
	}
	return f
}

// narrowed returns the food that a lone word makes of the one before it, as in
// "peppers, red", "coriander (ground)" and "1 cup milk, almond".
func (rd *Reader) narrowed(tokens []token, all []segment, i int, food *Food) *Food {
	s, head := all[i], all[i-1].head()
	if len(s.pieces) != 1 || head < 0 || s.joiner != roleComma && s.joiner != roleOpen || joinerAfter(all, i) != roleComma {
		return nil
	}
	word := s.last()
	f := rd.terms[rd.extend(all[i-1].pieces[head].at, tokens[word.from:word.to])].food
	narrows := f != nil && (f.Is(food) || tokens[word.from].is(language.Ground))
	if word.role == roleFood {
		// Without brackets or an amount, "butter, peanuts" is a list.
		narrows = food.broad && i == len(all)-1 && !tokens[word.to-1].plural && (s.joiner == roleOpen || all[i-1].holds(roleNumber))
	}
	if narrows {
		return f
	}
	return nil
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
