package parse

import (
	"slices"

	"larder/internal/kitchen/food"
)

// markSubtitles makes a title of each line that only names what the lines after it make: "Lemon glaze", above a lemon.
func (p *recipeReader) markSubtitles() {
	p.Doubts = 0
	for i := range p.Lines {
		if line := &p.Lines[i]; !line.Known && !line.Heading && i+1 < len(p.Lines) && p.isSubtitle(i) {
			line.becomeTitle(line.RulesOut)
		}
		p.Doubts |= p.Lines[i].Doubts
	}
}

func (p *recipeReader) isSubtitle(i int) bool {
	text, below := p.Lines[i].Text, p.Lines[i+1:]
	if hasNumber(text.Source) || !text.At(0).Capital {
		return false
	}
	var foods []*food.Food
	labelled := false
	for _, piece := range p.Pieces(p.NameTokens(nil, text)) {
		switch piece.Role {
		case food.RoleLabel:
			labelled = true
		case food.RoleFood:
			foods = append(foods, p.Senses[piece.At].Food)
		case food.RoleFiller, food.RoleAnd, food.RoleWith:
		default:
			return false
		}
	}
	if len(foods) == 0 {
		// "Special sauce" may be bought, unless the recipe is in parts.
		return labelled && slices.ContainsFunc(p.Lines, func(l Line) bool { return l.Title })
	}
	isLacking := func(f *food.Food) bool { return !slices.ContainsFunc(below, func(l Line) bool { return l.offers(f) }) }
	return labelled && hasNumber(below[0].Source) && !slices.ContainsFunc(foods, isLacking)
}
