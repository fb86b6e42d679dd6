package parse

import (
	"cmp"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

const (
	// MostServings is the most that a recipe can serve.
	MostServings = 1000
	// mostShared is how many cakes or tarts are still whole ones to share. More are small ones.
	mostShared = 3
)

// Yield is what a text such as "1 loaf (8 slices)" says.
type Yield struct {
	// Servings counts people, or pieces of which each person takes some. Of a range it is the lower end.
	Servings float64
	// Stated is set when the text says that they are people or servings.
	Stated bool
	// Pieces is set when Servings counts things that the text names, as in "40 cookies".
	Pieces bool
	// Number is the text's first amount, whatever it counts: 1.5 for "1 1/2 cups".
	Number float64
	// first is the text's first figure, whatever it counts.
	first int
}

// ReadYield reads a yield. Plug-ins write "1 serving" in English whatever the page's language.
func ReadYield(l *language.Language, text string) Yield {
	y := readYield(l, text)
	if english := food.English().Language; !y.Stated && l != english {
		if stated := readYield(english, text); stated.Stated {
			return stated
		}
	}
	return y
}

func readYield(l *language.Language, text string) Yield {
	t := l.Scan(text)
	var y Yield
	for i := 0; i < len(t.Tokens); i++ {
		a, next := yieldAmountAt(t, i)
		if next == i {
			continue
		}
		if isCountOfPortions(t, i, next, a) {
			a = language.Amount{Low: t.At(i).Value, Unit: language.Unitless}
		}
		y.Number = cmp.Or(y.Number, a.Low)
		y.first = cmp.Or(y.first, int(cmp.Or(t.At(i).Value, a.Low)))
		switch {
		case a.Low > MostServings && a.Unit.Kind == language.NoUnit, isSizeOfYield(t, i, next, a):
		case namesEaters(t, i, next):
			return Yield{Servings: a.Low, Stated: true}
		case isShared(t, i, next, a):
		case y.Servings == 0 && a.Low >= 1:
			y.Servings = a.Low
			y.Pieces = namesPieces(t, next)
		}
		i = next - 1
	}
	return y
}

// Beside returns the servings, given a number that the page has beside the text, or 0. Plug-ins
// repeat the text's first figure there, as in ["1", "1 cake"], and then it says nothing new.
func (y Yield) Beside(number int) float64 {
	const dozen = 12
	repeats := number == y.first || number == int(y.Servings) || y.Servings > 0 && number == dozen*y.first
	if y.Stated || number == 0 || repeats {
		return y.Servings
	}
	return float64(number)
}

// yieldAmountAt also reads a number word that ends the text, and both ends of "2-3 dozen".
func yieldAmountAt(t *language.Text, i int) (language.Amount, int) {
	a, next := t.AmountAt(i)
	if low, _, end := t.NumberRange(i); next == i && end > i && end == len(t.Tokens) {
		a.Low, next = low, end
	}
	if a.High > 12 && a.Low < a.High/12 && t.At(next-1).Is(language.Dozen) {
		a.Low *= 12
	}
	return a, next
}

// isSizeOfYield finds "500 g", "2 jars" and both numbers of "9 x 13".
func isSizeOfYield(t *language.Text, i, next int, a language.Amount) bool {
	firstSide := t.At(next).Is(language.Times) && t.At(next+1).Kind == language.Number && !isCountOfSizes(t, next+1)
	secondSide := t.At(i-1).Is(language.Times) && t.At(i-2).Kind == language.Number
	return a.Unit.Measures() || a.Unit.Kind == language.Length || a.Unit.Kind == language.Packaged || firstSide || secondSide
}

// isCountOfPortions finds "9 1/3 cup waffles", which are nine, of a third of a cup each.
func isCountOfPortions(t *language.Text, i, next int, a language.Amount) bool {
	unit, things := t.At(i+2), t.At(next)
	return a.Unit.Measures() && t.At(i+1).Kind == language.Number && !unit.Plural && things.Plural && t.Says(next, language.OnePortion|language.Eaters)
}

// isCountOfSizes tells "4 x 150 g" from "9 x 13 inch".
func isCountOfSizes(t *language.Text, i int) bool {
	a, _ := t.AmountAt(i)
	return a.Unit.Measures()
}

// namesEaters finds "serves about 4" and "8 (½-cup) servings".
func namesEaters(t *language.Text, i, next int) bool {
	before := i - 1
	for t.At(before).Is(language.Roughly|language.Up|language.UpTo) || t.At(before).Mark == ':' {
		before--
	}
	after := t.SkipAll(t.SkipBrackets(next), language.Describing)
	return t.Says(before, language.Eaters) || t.Says(next-1, language.Eaters) || t.Says(after, language.Eaters)
}

// namesPieces finds "40 cookies", "8 slices" and "2 dozen", and not "4" or "4 as a main".
func namesPieces(t *language.Text, next int) bool {
	last, after := t.At(next-1), t.At(next)
	inUnit := last.Kind == language.Word && (last.Plural || last.Is(language.Dozen))
	return inUnit || after.Kind == language.Word && !after.Is(language.Comment) && !t.At(next+1).Is(language.Article)
}

// isShared reports whether a count is of whole cakes or loaves. One of anything
// is taken to be shared, unless it is known as one person's portion.
func isShared(t *language.Text, i, next int, a language.Amount) bool {
	var last language.Cue
	named := false
	for j := max(i+1, next-1); j < len(t.Tokens) && t.At(j).Mark != ',' && t.At(j).Mark != ';'; j++ {
		if t.At(j).Mark == '(' {
			j = t.SkipBrackets(j) - 1
		} else if named && t.At(j).Is(language.Or|language.Of|language.Comment) {
			break
		} else if t.At(j).Kind == language.Word {
			named = true
			if cue := t.Cues(j) & (language.OnePortion | language.SharedDish); cue != 0 {
				last = cue
			}
		}
	}
	return a.Low <= mostShared && last == language.SharedDish || a.Low <= 1 && named && last == 0
}
