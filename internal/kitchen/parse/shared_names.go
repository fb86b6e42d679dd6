package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// sharedName completes a segment from a later one of its list.
func (rd reader) sharedName(tokens []food.Token, all []segment, i int, m mention) (mention, bool) {
	s, joiner := all[i], joinerAfter(all, i)
	if joiner != food.RoleOr && (joiner != food.RoleAnd || m.food != nil) {
		return m, false
	}
	for _, later := range all[i+1:] {
		if later.joiner != food.RoleComma && later.joiner != joiner || m.food != nil && later.holds(food.RoleNumber) {
			break
		}
		f := rd.completed(tokens, s, later)
		if f == nil && joiner == food.RoleOr && m.food == nil && s.holds(food.RolePlain) {
			f = rd.ordinary(tokens, later)
		}
		if f != nil {
			return mention{food: f, others: m.others, content: rd.modified(f.Content()|contentOf(m.others), s)}, true
		}
	}
	return m, false
}

// lookBack completes an alternative, or a second food, from the line's first food.
func (rd reader) lookBack(tokens []food.Token, s, first segment, m mention, joiner food.Role) mention {
	if first.head() < 0 || joiner != food.RoleOr && joiner != food.RoleAnd {
		return m
	}
	var f *food.Food
	if joiner == food.RoleOr {
		f = rd.completed(tokens, s, first)
	}
	switch {
	case f != nil:
	case m.food != nil:
		f = rd.treatedAlike(tokens, s, first)
	case joiner == food.RoleOr:
		f = rd.continued(tokens, s, first)
		if f == nil && s.holds(food.RolePlain) {
			f = rd.ordinary(tokens, first)
		}
	}
	// The second name of "vegan butter or butter" is not the first again.
	if f != nil && (m.food == nil || f != rd.Senses[first.pieces[first.head()].At].Food) {
		// What the segment's own words rule out stays, in case this reading is wrong.
		m.food, m.doubtful, m.content = f, false, m.content|f.Content()
	}
	return m
}

// example returns the kind of the line's food that a segment gives as an example: the oyster of "mushrooms, such as oyster".
func (rd reader) example(tokens []food.Token, s, first segment, r *reading) *food.Food {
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
func (rd reader) narrowed(tokens []food.Token, all []segment, i int, found *food.Food) *food.Food {
	s, head := all[i], all[i-1].head()
	if len(s.pieces) != 1 || head < 0 || s.joiner != food.RoleComma && s.joiner != food.RoleOpen || joinerAfter(all, i) != food.RoleComma {
		return nil
	}
	word := s.last()
	f := rd.Senses[rd.Extend(all[i-1].pieces[head].At, tokens[word.From:word.To])].Food
	narrows := f != nil && (f.Is(found) || tokens[word.From].Is(language.Ground))
	if f != nil && !narrows && slices.Contains(f.MadeFrom, found) { // "artichokes (marinated)"
		narrows = rd.NameSays(tokens[word.From].Text, language.Cut)
	}
	if word.Role == food.RoleFood {
		// Without brackets or an amount, "butter, peanuts" is a list.
		narrows = found.Broad && i == len(all)-1 && !tokens[word.To-1].Plural && (s.joiner == food.RoleOpen || all[i-1].holds(food.RoleNumber))
	}
	if narrows {
		return f
	}
	return nil
}

// completed returns the food that a segment's last words name together with
// the end of another segment's food: the "chicken" of "chicken or beef stock".
func (rd reader) completed(tokens []food.Token, s, other segment) *food.Food {
	head, own := other.head(), s.last()
	standsAlone := own.Role == food.RoleNumber || own.Role == food.RoleFood && tokens[own.To-1].Plural && !rd.HeadFirst
	if head < 0 || len(s.pieces) == 0 || standsAlone || s.pieces[:len(s.pieces)-1].holds(food.RoleFood) {
		return nil
	}
	name := other.pieces[head]
	for from := name.From; from < name.To; from++ {
		at := rd.Phrase(tokens[from:name.To])
		if f := rd.Senses[rd.Extend(at, tokens[own.From:own.To])].Food; f != nil {
			return f
		}
	}
	return nil
}

// continued returns the food that a segment names together with the start of
// an earlier segment's food: the "thighs" of "chicken breasts or thighs".
func (rd reader) continued(tokens []food.Token, s, earlier segment) *food.Food {
	name := earlier.pieces[earlier.head()]
	for to := name.To; to > name.From; to-- {
		if f := rd.Senses[rd.Extend(s.last().At, tokens[name.From:to])].Food; f != nil {
			return f
		}
	}
	return nil
}

// treatedAlike returns a segment's food under the describing word that starts
// an earlier one's name: the "turkey" of "ground beef or turkey".
func (rd reader) treatedAlike(tokens []food.Token, s, earlier segment) *food.Food {
	name := earlier.pieces[earlier.head()]
	if len(s.pieces) > 1 {
		return nil
	}
	for from := earlier.pieces[0].From; from < name.To-1; from++ {
		if rd.Senses[tokens[from].ID].Role == food.RoleFiller {
			if f := rd.Senses[rd.Extend(s.last().At, tokens[from:from+1])].Food; f != nil {
				return f
			}
		}
	}
	return nil
}

// ordinary returns the unqualified form of a segment's food: milk for "oat milk".
func (rd reader) ordinary(tokens []food.Token, s segment) *food.Food {
	head := s.head()
	if head < 0 {
		return nil
	}
	name := s.pieces[head]
	for from := name.From + 1; from < name.To; from++ {
		if f := rd.Senses[rd.Phrase(tokens[from:name.To])].Food; f != nil {
			return f
		}
	}
	return rd.Senses[name.At].Food
}
