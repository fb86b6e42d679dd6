package query

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// figure is a number with the words around it: "under 30 minutes", "protein over 30 g".
type figure struct {
	// bound is atMost, atLeast or none.
	bound role
	// subject is what is measured: one of subjects.
	subject role
	amount  float64
}

var subjects = []role{minutes, calories, protein, carbs}

// longestCooking is the most minutes that are a limit without a word such as "under". A "24 hour salad" is a name.
const longestCooking = 180

// markFigures makes each figure one token, with the filter that it stands for.
func (r *reading) markFigures() {
	for i := 0; i < len(r.tokens); i++ {
		if f, end := r.figureAt(i); end > i {
			r.merge(i, end, f.sense())
			r.tokens[i].isFigure = true
		}
	}
}

// sense makes filler of a figure that no filter stands for, such as "over 500 calories".
func (f figure) sense() sense {
	name, bound := map[role]string{minutes: maxMinutes, calories: maxCalories, carbs: maxCarbs}[f.subject], atMost
	if f.subject == protein {
		name, bound = minProtein, atLeast
	}
	if cmp.Or(f.bound, bound) != bound || f.amount < 1 && f.subject != carbs {
		return sense{role: filler}
	}
	return sense{role: filter, filter: name, values: []string{strconv.Itoa(int(min(math.Round(f.amount), math.MaxUint16)))}}
}

// figureWord returns the sense of the phrase at i, and where it ends. That is i if there is none.
func (r *reading) figureWord(i int) (sense, int) {
	if i >= len(r.tokens) {
		return sense{}, i
	}
	if bound := markBounds[r.tokens[i].key]; bound != "" {
		return sense{role: bound}, i + 1
	}
	s, length := r.figures.At(r.keys(i))
	return s, i + length
}

// figureAt reads the figure that begins at i, and returns where it ends, or i.
func (r *reading) figureAt(start int) (f figure, end int) {
	i := r.readLead(&f, start)
	led := f.subject
	spent, spentEnd := r.readAt(i, cookingMinutesAt)
	count, countEnd := r.countAt(i)
	switch {
	case spentEnd > i:
		f.subject, f.amount, end = minutes, spent, spentEnd
	case countEnd > i:
		f.amount, end = count, r.readUnit(&f, countEnd)
	default:
		return f, start
	}
	twoSubjects := led != "" && f.subject != led
	isName := f.subject == minutes && f.bound == "" && f.amount > longestCooking
	// "Low carb 7 layer dip" and "protein three bean chili" count something else.
	countsNextWord := end == countEnd && f.bound == "" && r.at(end).role == word && (!r.isDigits(i) || r.closesPhrase(start))
	if f.subject == "" || twoSubjects || isName || countsNextWord && spentEnd == i {
		return f, start
	}
	// "30 minutes or less", unless the word leads the next figure.
	if s, next := r.figureWord(end); (s.role == atMost || s.role == atLeast) && f.bound == "" && !r.isDigits(next) {
		f.bound, end = s.role, next
	}
	return f, end
}

// readLead reads the words before a figure's number, and returns where they end.
func (r *reading) readLead(f *figure, start int) int {
	for i := start; ; {
		s, next := r.figureWord(i)
		switch {
		case s.role == atMost || s.role == atLeast:
			f.bound = s.role
		case f.subject == "" && i == start && slices.Contains(subjects, s.role):
			f.subject = s.role
		case s.role != link || i == start:
			return i
		}
		i = next
	}
}

func (r *reading) isDigits(i int) bool { return language.IsNumber(r.at(i).key) }

// closesPhrase reports whether token i is the second word of a listed phrase: "low carb", "for 2".
func (r *reading) closesPhrase(i int) bool {
	_, length := r.standing.At(r.keys(max(i-1, 0)))
	return i > 0 && length > 1
}

// countAt reads a number, or the upper end of "400-500" or "400 to 500". The 2 of "for 2 500 kcal" is no part of one.
func (r *reading) countAt(i int) (count float64, end int) {
	if r.isDigits(i+1) && r.closesPhrase(i) {
		return 0, i
	}
	count, end = r.readAt(i, parse.CountAt)
	from := end
	if s, next := r.figureWord(end); s.role == link {
		from = next
	}
	if upper, upperEnd := r.readAt(from, parse.CountAt); end > i && upper > count {
		return upper, upperEnd
	}
	return count, end
}

// readAt applies one of the readers of recipe text at token i, in each of the grammar's languages. It ends at i if none reads anything.
func (r *reading) readAt(i int, read func(*language.Text, int) (float64, int)) (value float64, end int) {
	if i >= len(r.tokens) {
		return 0, i
	}
	from := r.tokens[i].from
	for _, words := range r.languages {
		scanned := words.Scan(r.source[from:])
		if value, next := read(scanned, 0); next > 0 {
			for end = i; end < len(r.tokens) && r.tokens[end].from < from+scanned.At(next-1).To; {
				end++
			}
			return value, end
		}
	}
	return 0, i
}

// cookingMinutesAt passes over the times that are names: "90 second bread", "3 day pizza", "a minute steak".
func cookingMinutesAt(scanned *language.Text, i int) (float64, int) {
	const minute, hour = 60, 3600
	seconds, next := parse.SecondsAt(scanned, i)
	isOtherUnit := func(t language.Token) bool { return t.Seconds > 0 && t.Seconds < minute || t.Seconds > hour }
	if seconds <= minute || slices.ContainsFunc(scanned.Tokens[i:next], isOtherUnit) {
		return 0, i
	}
	return seconds / minute, next
}

// readUnit reads what follows a figure's number, and returns where the figure ends.
func (r *reading) readUnit(f *figure, i int) (end int) {
	s, end := r.figureWord(i)
	if s.role == grams {
		i = end
		for s, end = r.figureWord(i); s.role == link; {
			s, end = r.figureWord(end)
		}
	}
	if !slices.Contains(subjects, s.role) {
		return i
	}
	f.subject = s.role
	return end
}
