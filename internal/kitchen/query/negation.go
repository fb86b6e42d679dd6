package query

import (
	"slices"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/rank"
)

// readFree reads what stands before each "free" or "allergy": "gluten and dairy free".
func (r *reading) readFree() {
	for i := range r.tokens {
		if r.tokens[i].is(free) {
			r.negateBefore(i, i)
		}
	}
}

// negateBefore leaves out the list that ends before end, for the negation that follows it.
func (r *reading) negateBefore(end, negation int) {
	if r.at(end-1).key == ")" {
		end--
	}
	var members []member
	for t, ok := r.thingBefore(end); ok; t, ok = r.alsoFree(t.From) {
		members = slices.Insert(members, 0, r.negated(t))
	}
	if members == nil {
		return
	}
	// "Veggie mince free" may be vegetarian and without mince, or without veggie mince. Both are applied.
	if from := r.nameStart(end); from < members[0].from {
		r.addPhrases(from, negation+1, []member{r.negated(r.things(from, end)[0])})
	}
	r.takeList(members[0].from, negation+1, members)
}

// nameStart returns the beginning of the longest name of a food or a group that ends before end, or else end-1.
func (r *reading) nameStart(end int) int {
	for from := max(0, end-longestName); from < end-1; from++ {
		// The "chocolate" of "chocolate dairy free" is no part of it, nor is the "sweet" of "sweet egg free".
		if rank.NamesFoods(r.foods, r.text(from, end)) && len(r.things(from, end)) == 1 {
			return from
		}
	}
	return end - 1
}

// thingBefore returns the last thing of the title words that end before i, without the words that describe it.
func (r *reading) thingBefore(i int) (thing, bool) {
	things := r.things(max(r.runStart(i), r.nameStart(i)), i)
	if len(things) == 0 {
		return thing{}, false
	}
	return things[len(things)-1], true
}

// alsoFree returns the thing before i, if the "free" that follows is its too.
func (r *reading) alsoFree(i int) (thing, bool) {
	end := r.skipBack(i, and, or, comma)
	conjoined := r.skipBack(i, comma) > end
	t, ok := r.thingBefore(end)
	switch {
	case !ok:
		return t, false
	case r.isAvoided(t):
		return t, true
	case conjoined:
		// "Chicken and gluten free pasta" has chicken.
		return t, t.allergens != nil || t.known() && !t.isMeat() && !r.isDish(t.From, t.To)
	}
	return t, end < i && t.allergens != nil
}

// negated returns a thing as the filter that leaves it out.
func (r *reading) negated(t thing) member {
	if t.allergens != nil {
		return member{t.From, t.To, allergens, t.allergens}
	}
	r.strangers = r.strangers || !t.known()
	return member{t.From, t.To, exclude, []string{r.nameOf(t)}}
}

// readWithout reads what follows each "without", "no" or minus sign.
func (r *reading) readWithout() {
	for i := range r.tokens {
		if !r.tokens[i].is(without) {
			continue
		}
		if members := r.negatedAfter(i); members != nil {
			r.takeList(i, members[len(members)-1].to, members)
			continue
		}
		// "Cookies, nuts: no" negates backwards, but an unfinished "chicken no" does not.
		end := r.skipBack(i, filler)
		if start := r.runStart(end); r.at(start-1).is(comma) && r.hasWordsBefore(start) {
			r.negateBefore(end, i)
		}
	}
}

// followsNegation reports whether a negation reaches token i: directly, or by an "or".
func (r *reading) followsNegation(i int) bool {
	i = r.skipBack(i, filler, small)
	for r.at(i - 1).is(or) {
		i = r.skipBack(r.runStart(i-1), filler, small)
	}
	return r.at(i - 1).is(without)
}

// negatedAfter returns the list that follows the negation at an index.
func (r *reading) negatedAfter(negation int) (members []member) {
	i := r.skip(negation+1, filler, small, with, preferred, leftover)
	if r.tokens[negation].key == minus {
		members = r.negatedAt(negation, i, or)
		return members[:min(1, len(members))]
	}
	if r.at(i).is(filter) && r.tokens[i].filter != equipment {
		// The "light" of "pasta without light cream" only describes the food.
		describes := r.hasWordsBefore(negation) && r.at(i+1).isWord() && !r.isSubject(negation, i+1, r.runEnd(i+1))
		if !describes {
			return r.negatedFilter(i)
		}
		i++
	}
	for joiner := or; ; {
		more := r.negatedAt(negation, i, joiner)
		if len(more) == 0 {
			return members
		}
		members = append(members, more...)
		end := more[len(more)-1].to
		next := r.skip(end, and, or, comma)
		if next == end && r.isStrangerOf(more[len(more)-1]) {
			next++
		}
		if next == end {
			return members
		}
		joiner, i = r.tokens[next-1].role, r.skip(next, filler, small)
		// "Without nuts and in the oven" wants the oven.
		if r.at(i).is(filter) && joiner != or && more[0].filter != withoutEquipment {
			return members
		}
	}
}

// isStrangerOf finds the "hint of" in "no hint of nuts": a word that we do not know, which the negation must get past.
func (r *reading) isStrangerOf(m member) bool {
	return r.at(m.to).is(small) && r.foods.Scan(r.text(m.to, m.to+1)).At(0).Is(language.Of|language.Ignored) &&
		!slices.ContainsFunc(r.things(m.from, m.to), thing.known)
}

// negatedFilter reads "not dessert" and "non-vegan".
func (r *reading) negatedFilter(i int) []member {
	switch t := r.tokens[i]; t.filter {
	case courses:
		others := slices.DeleteFunc(dish.AllCourses.Names(), func(course string) bool { return slices.Contains(t.values, course) })
		return []member{{i, i + 1, courses, others}}
	case cuisines:
		return []member{{i, i + 1, exclude, []string{r.text(i, i+1)}}}
	case diets:
		return []member{{from: i, to: i + 1}}
	}
	return nil
}

// negatedAt returns those things of the title words at i that a negation reaches.
func (r *reading) negatedAt(negation, i int, joiner role) (members []member) {
	if t := r.at(i); t.is(filter) && t.filter == equipment {
		return []member{{i, i + 1, withoutEquipment, t.values}}
	}
	i = r.skipAmount(i)
	end := r.runEnd(i)
	if end == i || joiner == comma && r.isSubject(negation, i, end) {
		return nil
	}
	// "No sugar cookies" are cookies.
	first := r.things(i, i+1)
	opensWithAvoided := end > i+1 && len(first) == 1 && r.isAvoided(first[0])
	if opensWithAvoided && !r.hasWordsBefore(negation) && r.dishes.Named(r.text(i, end)) != nil {
		return []member{r.negated(first[0])}
	}
	things := r.things(i, end)
	for k, t := range things {
		if k > 0 && things[k-1].known() && r.isSubject(negation, t.From, end) {
			break
		}
		members = append(members, r.negated(t))
	}
	return members
}

// isSubject reports whether words that follow a negated food are what is searched for: "no egg pancakes".
func (r *reading) isSubject(negation, from, to int) bool {
	if r.isDish(from, to) {
		return !r.hasDishBefore(negation)
	}
	hasSubject := r.hasWordsBefore(negation) || slices.ContainsFunc(r.tokens[:negation], func(t token) bool { return t.filter == courses })
	if !hasSubject && (r.hasAnyForm(dishForm, from, to) || r.hasAnyForm(accompaniment, from, to)) {
		return true
	}
	// "No cream salmon" is salmon, while "no bacon ham" is a list.
	return !hasSubject && slices.ContainsFunc(r.things(from, to), thing.isMeat) &&
		!slices.ContainsFunc(r.things(r.skip(negation+1, filler, small), from), thing.isMeat)
}
