package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// isNoAmount finds the numbers that scaling has nothing to do with: lengths, times, temperatures, prices and references.
func (p *parser) isNoAmount(a *Amount) bool {
	switch {
	case a.Unit.Kind == language.Length:
		return !p.isLengthToCut(a)
	case a.From == p.lead && p.isSideOfAPan(a) && !p.namesSeveralAfter(p.afterSizes(a)) && !p.isCutByLength(a):
		p.Unclear = true
		return true
	case a.From == p.lead, a.Sized && !a.HasUnit():
		return false
	case p.isTemperature(a), p.isPrice(a), p.isCode(a) && p.At(a.NumberEnd).Glued && a.Unit.System == language.US: // "Cup4Cup"
		return true
	case p.isGrade(a):
		return true
	case a.Unit.Measures():
		return false
	case p.isHyphenated(a):
		return true
	case a.HasUnit() && a.UnitFrom == a.NumberEnd:
		return false
	}
	after := p.Skip(a.NumberEnd, '-')
	return p.At(after).Seconds > 0 || p.Says(after, language.AfterNoAmount) ||
		p.isReference(a.From) || p.isSideOfAPan(a) || p.isCode(a) || p.isInFoodName(a.From)
}

// isLengthToCut tells "2 cm ginger", and the inch of "2 cm / 1 inch ginger", from the size of a "9-inch pie crust".
func (p *parser) isLengthToCut(a *Amount) bool {
	if a.From != p.lead {
		return p.Main != nil && p.Main.Unit.Kind == language.Length && p.LeadIn(a) == p.Main.End && p.At(p.Main.End).Kind == language.Mark
	}
	if _, end := p.SizeAt(a.From); end == len(p.Tokens)-1 && p.At(end).Plural && !p.Known { // "3cm pieces" of the line above
		return false
	}
	cut := p.isCutByLength(a)
	p.Unclear = p.Unclear || !cut
	return cut
}

func (p *parser) isCutByLength(a *Amount) bool {
	_, end := p.SizeAt(a.From)
	return p.At(end).Is(language.Of) || p.HasIn(end, p.clauseEnd(p.Skip(end, '-')), language.CutByLength)
}

// isTemperature finds "110°F", and "43 C", which is too many to be cups.
func (p *parser) isTemperature(a *Amount) bool {
	_, end := text{p.Text}.scaleAt(a.NumberEnd)
	return end > a.NumberEnd && (a.Unit.Kind == language.NoUnit || a.Low > mostCups)
}

func (p *parser) isPrice(a *Amount) bool {
	return p.At(a.From).Glued && slices.Contains([]string{"$", "£", "€", "#"}, p.Written(a.From-1, a.From))
}

// isHyphenated finds "1-to-1" and "9- by 13-inch".
func (p *parser) isHyphenated(a *Amount) bool {
	dash := p.At(a.NumberEnd)
	return p.Hyphen(a.From-1) || dash.Mark == '-' && dash.Glued && p.At(a.NumberEnd+1).Kind == language.Word
}

// isReference finds "see note 2", "p. 12" and both numbers of "notes 1 and 2".
func (p *parser) isReference(i int) bool {
	for (p.At(i-1).Is(language.And) || p.At(i-1).Mark == ',') && p.At(i-2).Kind == language.Number {
		i -= 2
	}
	if mark := p.At(i - 1).Mark; mark == '.' || mark == ':' {
		i--
	}
	return p.Says(i-1, language.BeforeNoAmount)
}

// isSideOfAPan finds the 9 of "9 x 13-inch".
func (p *parser) isSideOfAPan(a *Amount) bool {
	unit, _ := p.SizeAt(a.From)
	return unit.Kind == language.Length && p.At(a.NumberEnd).Is(language.Times)
}

// isCode finds "T55", "Sargento® 4 State" and both numbers of "1:1".
func (p *parser) isCode(a *Amount) bool {
	before, after := p.At(a.From-1), p.At(a.NumberEnd)
	inWord := before.Kind == language.Word && p.At(a.From).Glued && !before.Is(language.Times)
	inBrand := before.Mark == '*' && before.Glued && after.Capital
	inRatio := after.Mark == ':' && p.At(a.NumberEnd+1).Kind == language.Number || before.Mark == ':' && p.At(a.From-2).Kind == language.Number
	return inWord || inBrand || inRatio
}

// isGrade finds the number that ends a measured food's name: "200 g Weizenmehl 405", "1 lb crystal malt 60L".
func (p *parser) isGrade(a *Amount) bool {
	const lowest = 10
	if p.Main == nil || !p.Main.Unit.Measures() || a.Low < lowest || p.At(a.From-1).Kind != language.Word || p.At(a.End).Kind == language.Word {
		return false
	}
	return a.Unit.Name == "l" && p.Main.Unit.Kind == language.Weight || a.Unit.Kind == language.NoUnit && p.food != nil && p.food.Is(food.ByID("flour"))
}

// isInFoodName finds the 5 of "Chinese 5 spice".
func (p *parser) isInFoodName(i int) bool {
	return p.At(i-1).Kind == language.Word && holds(p.ownFoodPlaces(), i)
}
