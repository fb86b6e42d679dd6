package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// Role is what an amount does in its line.
type Role uint8

// The roles.
const (
	// Own is how much to take of something: the main amount, an alternative or an extra.
	Own Role = iota
	// Twin is an Own amount again, in another measure: the 120 g of "1 cup (120 g) flour".
	Twin
	// Size is that of one tin or fillet, which scaling leaves alone.
	Size
	// Vague has no number that could be scaled: "a few sprigs", "handfuls of spinach".
	Vague
)

// Amount is one amount of a line or a step. Its places are tokens.
type Amount struct {
	language.Amount
	Role Role
	// Of is the Own amount that a Twin or a Size belongs to.
	Of *Amount
	// The number is From..NumberEnd, which is empty in "pinch of salt". The unit is UnitFrom..UnitEnd, which is
	// empty in "3 garlic cloves". Words may stand between the two. The amount ends at End, after anything added to it.
	From, NumberEnd, UnitFrom, UnitEnd, End int
	// Sized marks a count of things whose size is given.
	Sized bool

	// The fields below are set for an Own amount.
	food.Form
	Weight
	// Extra marks one that is taken beside the main amount: the yolk of "2 eggs plus 1 yolk".
	Extra bool
	// Each marks one that holds for every food of its line: "1 tbsp each cumin and paprika".
	Each bool
	// Taken is all that is used of a counted food, or nil: the zest of "zest of 1 lemon".
	Taken *food.Food

	// unnumbered marks the one that "pinch of salt" leaves unsaid, which the API gives no quantity.
	unnumbered bool
	// UnitInName marks a unit that the API leaves in the name: "12 pineapple rings".
	UnitInName bool
}

// IsMeasure reports whether the amount is a volume or weight whose unit can be changed.
func (a *Amount) IsMeasure() bool { return a.Unit.Measures() && !a.Sized && a.HasUnit() }

// HasUnit reports whether a unit is written after the number.
func (a *Amount) HasUnit() bool { return a.UnitFrom < a.UnitEnd }

// Passage is scanned text with its amounts: a line, or the part of a step that measures one food.
type Passage struct {
	*language.Text
	// Amounts is in the order written.
	Amounts []*Amount
	// Main is the first Own amount, or nil.
	Main *Amount
	// Unclear is set by a number that may be an amount, but was not understood as one.
	Unclear bool

	// food is the first that is asked for, or nil.
	food *food.Food
	// cues is all that its words say.
	cues language.Cue
}

func passageOf(t *language.Text) Passage { return Passage{Text: t, cues: t.CuesIn(0, len(t.Tokens))} }

// Twins returns the other measures of an Own amount.
func (p *Passage) Twins(a *Amount) (twins []*Amount) {
	for _, other := range p.Amounts {
		if other.Role == Twin && other.Of == a {
			twins = append(twins, other)
		}
	}
	return twins
}

// amountFrom returns the amount that starts at token i, or nil.
func (p *Passage) amountFrom(i int) *Amount {
	for _, a := range slices.Backward(p.Amounts) {
		if a.From == i {
			return a
		}
	}
	return nil
}

// LeadIn returns the token before an amount and its "about" or "scant".
func (p *Passage) LeadIn(a *Amount) int {
	i := a.From - 1
	for p.At(i).Is(language.Roughly|language.Size) || p.At(i).Mark == '.' && p.At(i-1).Is(language.Roughly) {
		i--
	}
	return i
}

// skipBack steps back over the words of a class that end at i.
func (p *Passage) skipBack(i int, c language.Class) int {
	for p.At(i - 1).Is(c) {
		i--
	}
	return i
}

// IsOnALabel reports whether a Size is printed on a tin or packet, and not the cook's own choice.
func (p *Passage) IsOnALabel(a *Amount) bool {
	return a.Of == nil || a.Of.Unit.Kind == language.Packaged || p.containerAfter(a.End) > 0
}

// containerAfter returns the token of the tin or packet that a measure ending at i is the size of, or 0.
func (p *Passage) containerAfter(i int) int {
	if p.At(i).Mark == '/' {
		_, i = p.SizeAt(i + 1)
	}
	i = p.SkipAll(p.SkipBrackets(p.Skip(p.Skip(i, ')'), '-')), language.Size)
	if unit, _ := p.UnitAt(i); unit.Kind == language.Packaged {
		return i
	}
	return 0
}

// clauseEnd returns the comma, closing bracket or next number after token i, less any brackets that open at i.
func (p *Passage) clauseEnd(i int) int {
	for i = p.SkipBrackets(i); i < len(p.Tokens); i++ {
		if p.partsClauses(i) || p.At(i).Kind == language.Number {
			break
		}
	}
	return i
}

func (p *Passage) saysPer(i int) bool {
	return p.Says(i, language.Per) && !p.At(i).Is(language.Aim) && !p.At(i+1).Is(language.Determiner)
}

func (p *Passage) partsClauses(i int) bool {
	return p.At(i).Is(language.Separator) && !p.Hyphen(i) && p.At(i).Mark != '.'
}

// afterMeasures returns the token after a measure and its other spellings: "6 oz / 170 g", "6 oz (170 g)".
func (p *Passage) afterMeasures(a *Amount) int {
	for i := a.End; ; {
		j := i
		if t := p.At(i); t.Mark == '/' || t.Mark == '(' || t.Mark == ';' || t.Mark == ',' || t.Is(language.Or) {
			j++
		}
		other, next := p.AmountAt(p.SkipAll(j, language.Roughly))
		if !other.Unit.Measures() {
			return i
		}
		if p.At(i).Mark == '(' {
			next = p.Skip(next, ')')
		}
		i = next
	}
}
