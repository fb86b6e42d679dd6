package parse

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// foodsOf reads the foods of a line. Where that is a list that has lost
// its line breaks, each of its lines says what the whole rules out.
func (rd reader) foodsOf(scanned *language.Text) Line {
	line := rd.foodsOfOne(scanned)
	// "For greasing" would hide all the lines after it.
	mayHideLines := scanned.Has(language.Aim)
	if line.Heading || line.Certain() && !mayHideLines || len(scanned.Source) > longestLine {
		return line
	}
	cuts := scanned.Seams()
	plainly := len(cuts) > 0
	if !plainly && line.Doubts != 0 {
		cuts = append(scanned.Openings(), rd.nameOpenings(scanned)...)
	}
	if len(cuts) == 0 {
		return line
	}
	list := rd.readJoined(scanned.Source, cuts)
	if !plainly && list.Doubts != 0 {
		return line
	}
	line.Also, line.RulesOut = food.AddFoods(line.Also, list.Also...), line.RulesOut|list.RulesOut
	line.Doubts = list.Doubts &^ line.RulesOut
	return line
}

// nameOpenings returns where a section's title, a staple or a food "to taste" follows another food: "ricota Recheio",
// "arroz sal", "2 ovos queijo a gosto". Where the head comes first, these make no compound without a word between.
func (rd reader) nameOpenings(scanned *language.Text) (openings []int) {
	if !rd.HeadFirst {
		return nil
	}
	tokens := rd.NameTokens(nil, scanned)
	needsNoAmount := false // the pieces run from the end of the line
	for _, p := range rd.Pieces(tokens) {
		for _, t := range tokens[p.From:p.To] {
			needsNoAmount = needsNoAmount || t.Is(language.Aim) || scanned.Says(t.Source, language.Taste)
		}
		i := tokens[p.To-1].Source
		before, token := scanned.At(i-1), scanned.At(i)
		isLine := p.Role == food.RoleFood && (needsNoAmount || rd.Senses[p.At].Food.Staple)
		isTitle := p.Role == food.RoleLabel && token.Capital && !before.Capital
		linked := before.Is(language.Of|language.And|language.Or|language.Comment|language.Qualifier) || before.Unit.Kind != language.NoUnit
		if (isLine || isTitle) && before.Kind == language.Word && !linked {
			openings = append(openings, token.From)
		}
		needsNoAmount = needsNoAmount && p.Role != food.RoleFood
	}
	return openings
}

// readJoined returns the foods, tags and doubts of the lines that begin at the cuts.
func (rd reader) readJoined(text string, cuts []int) (list Line) {
	cuts = append(cuts, 0, len(text))
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	var parts []string
	for i, to := range cuts[1:] {
		parts = append(parts, strings.Trim(text[cuts[i]:to], "-• "))
	}
	for i, part := range parts {
		scanned := rd.Scan(part)
		line := rd.foodsOf(scanned)
		for _, need := range line.Needs {
			list.Also = food.AddFoods(list.Also, need.AnyOf...)
		}
		list.Also, list.RulesOut = food.AddFoods(list.Also, line.Also...), list.RulesOut|line.RulesOut
		titlesNext := i+1 < len(parts) && rd.heads(scanned, parts[i+1])
		// The title of the next section may be left at the end, with a capital but no bullet.
		isLabel := rd.HeadFirst && scanned.At(0).Capital && rd.Senses[scanned.At(0).ID].Role == food.RoleLabel
		endsWithTitle := i+1 == len(parts) && isLabel && len(scanned.Tokens) == 1 && strings.HasSuffix(text[:cuts[i]], " ")
		if !titlesNext && !endsWithTitle {
			list.Doubts |= line.Doubts
		}
	}
	if len(list.Also) == 0 {
		list.Doubts = food.Anything
	}
	return list
}
