package query

import "slices"

// readWith reads the foods that follow "with" or "using", and those beside "leftover".
func (r *reading) readWith() {
	if at := slices.IndexFunc(r.tokens, func(t token) bool { return t.is(leftover) }); at >= 0 {
		r.result.preferred, r.result.leftover = append(r.result.preferred, r.text(at, at+1)), true
	}
	for i := range r.tokens {
		if !r.tokens[i].is(with, leftover) {
			continue
		}
		if members := r.foodsAfter(i); members != nil {
			r.takeList(i, members[len(members)-1].to, members)
		} else if from := r.runStart(i); r.tokens[i].is(leftover) {
			if members := r.ingredients(from, i); members != nil {
				r.takeList(from, i+1, members)
			}
		}
	}
}

// foodsAfter returns the list of foods that follows the token at an index.
func (r *reading) foodsAfter(opener int) (members []member) {
	for i := opener + 1; ; {
		i = r.skipAmount(r.skip(i, filler, small, preferred, with, leftover))
		end := r.runEnd(i)
		more := r.ingredients(i, end)
		// The sauce of "salmon with dill sauce" is made in the recipe, and is named in its title.
		if more == nil || r.hasWordsBefore(opener) && r.hasAnyForm(accompaniment, i, end) {
			return members
		}
		members, i = append(members, more...), r.skip(end, and, or, comma)
		if i == end {
			return members
		}
	}
}

// ingredients returns the foods of title words that are nothing else, or nil. "Turkey soup" is a dish.
func (r *reading) ingredients(from, to int) (members []member) {
	things := r.things(from, to)
	if len(things) > 1 && r.isDish(from, to) && !slices.ContainsFunc(r.tokens[from:to], func(t token) bool { return t.role == and }) {
		return nil
	}
	for _, t := range things {
		if t.Food == nil {
			return nil
		}
		members = append(members, member{t.From, t.To, ingredient, []string{r.nameOf(t)}})
	}
	return members
}

// readFoodList reads "salmon and asparagus" and "soup, leek, bacon" as lists of foods to use.
func (r *reading) readFoodList() {
	var members []member
	runs, commas := 0, false
	for i, end := range r.runsBefore(len(r.tokens)) {
		followsItem := r.at(i-1).is(and, or, comma) && r.hasWordsBefore(i)
		precedesItem := r.at(end).is(and, or, comma) && r.at(r.skip(end, and, or, comma, small)).isWord()
		if one := r.ingredients(i, end); (followsItem || precedesItem) && len(one) == 1 && !r.isDish(i, end) {
			members = append(members, one...)
		}
		runs, commas = runs+1, commas || r.at(end).is(comma)
	}
	// The apple of "apple and blackberry crumble" is part of a name.
	if len(members) < 2 || len(members) < runs && !commas {
		return
	}
	for _, m := range members {
		r.takeList(m.from, m.to, []member{m})
	}
}
