package query

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// figure is a number with the words around it: "under 30 minutes", "protein over 30 g".
type figure struct {
	// bound is atMost, atLeast or none.
	bound role
	// subject is what is measured: minutes, calories, protein or carbs.
	subject role
	amount  float64
}

// longestCooking is the most minutes that are a limit without a word such as "under". A "24 hour salad" is a name.
const longestCooking = 180

// markFigures makes each figure one token, with the filter that it stands for.
func (r *reading) markFigures() {
	for i := 0; i < len(r.tokens); i++ {
		if f, end := r.figureAt(i); end > i {
			r.merge(i, end, f.sense())
			r.tokens[i].worth = f.amount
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
	if s, next := r.figureWord(i); s.role == duration {
		f.subject, f.amount, end = minutes, s.worth(), next
	} else {
		f.amount, end = r.amountAt(i)
		if end == i {
			return f, start
		}
		end = r.readUnit(&f, end)
	}
	twoSubjects := led != "" && f.subject != led
	isName := f.subject == minutes && f.bound == "" && f.amount > longestCooking
	if f.subject == "" || twoSubjects || isName {
		return f, start
	}
	// "30 minutes or less", unless the word leads the next figure.
	if s, next := r.figureWord(end); (s.role == atMost || s.role == atLeast) && f.bound == "" && r.at(next).worth == 0 {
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
		case f.subject == "" && i == start && slices.Contains([]role{protein, carbs, calories, minutes}, s.role):
			f.subject = s.role
		case s.role != link || i == start:
			return i
		}
		i = next
	}
}

// amountAt reads "30", "thirty", "1 1/2" and the upper end of "20-30" or "20 to 30".
func (r *reading) amountAt(i int) (amount float64, end int) {
	if s, next := r.figureWord(i); s.role == number {
		return s.worth(), next
	}
	if !r.isNumber(i) {
		return 0, i
	}
	amount, end = r.tokens[i].worth, i+1
	if s, next := r.figureWord(end); s.role == link && r.isNumber(next) {
		end = next
	}
	switch next := r.at(end).worth; {
	case next > 0 && next < 1:
		return amount + next, end + 1
	case next > amount:
		return next, end + 1
	}
	return amount, i + 1
}

func (r *reading) isNumber(i int) bool { return r.at(i).worth > 0 || r.at(i).key == "0" }

// readUnit reads what follows a figure's number, and returns where the figure ends.
func (r *reading) readUnit(f *figure, i int) (end int) {
	s, end := r.figureWord(i)
	if s.role == grams {
		i = end
		for s, end = r.figureWord(i); s.role == link; {
			s, end = r.figureWord(end)
		}
	}
	switch s.role {
	case hours:
		f.subject, f.amount = minutes, f.amount*60
		return r.readFurtherMinutes(f, end)
	case minutes, calories, protein, carbs:
		f.subject = s.role
		return end
	}
	return i
}

// readFurtherMinutes reads the rest of "1h30" and "1 hour and 15 minutes".
func (r *reading) readFurtherMinutes(f *figure, start int) (end int) {
	i := start
	if s, next := r.figureWord(i); s.role == link {
		i = next
	}
	more := r.at(i).worth
	unit, end := r.figureWord(i + 1)
	switch {
	case more == 0 || more >= 60:
		return start
	case unit.role != minutes && r.tokens[i].from == r.tokens[i-1].to:
		end = i + 1
	case unit.role != minutes:
		return start
	}
	f.amount += more
	return end
}
