package parse

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// mostUnlisted bounds what a long text can add to a stored copy.
const mostUnlisted = 64

// findUnlisted notes the foods that the sentence uses and the lines lack.
func (p *recipeReader) findUnlisted() {
	for run := range p.boughtFoods {
		if len(p.InSteps) < mostUnlisted && p.lacks(run) && !p.isLeftover(run) && !p.isVerb(run) && !p.onlySpokenOf(run) {
			p.InSteps = food.AddFoods(p.InSteps, run.food)
		}
	}
}

// boughtFoods yields each food of the sentence that must be bought: the shrimp of "shrimp pasta" too.
func (p *recipeReader) boughtFoods(yield func(foodRun) bool) {
	for _, run := range p.runs {
		var earlier *food.Food
		for i := run.first; i <= run.head; i++ {
			part := p.parts[i]
			if part.Role != food.RoleFood || p.AddsNothingAfter(earlier, part.At) {
				continue
			}
			earlier = p.Senses[part.At].Food
			if f := p.boughtFood(part); f != nil && !yield(foodRun{run.first, i, f}) {
				return
			}
		}
	}
}

// boughtFood returns a piece's food if that must be bought, or else the one that it is named after: "crab cakes".
func (p *recipeReader) boughtFood(part food.Piece) *food.Food {
	named := p.Senses[part.At]
	if named.Hints&food.HintOtherSense != 0 || part.To-part.From == 1 && p.HintsAt(p.words, part.From)&food.HintOtherSense != 0 {
		return nil
	}
	if named.Food.IsBought(p.listed) {
		return named.Food
	}
	for _, t := range p.words[part.From:part.To] {
		if word := p.Senses[t.ID]; word.Food.IsBought(p.listed) && word.Hints&food.HintOtherSense == 0 && slices.Contains(food.Contains(named.Food), word.Food) {
			return word.Food
		}
	}
	// A listed compound is one word, which hides the animal that it is named after: "Hühnersuppe".
	isAnimal := func(source *food.Food) bool { return source.IsBought(p.listed) && source.RulesOut&food.Vegetarian != 0 }
	if i := slices.IndexFunc(named.Food.MadeFrom, isAnimal); p.JoinsCompounds && i >= 0 {
		return named.Food.MadeFrom[i]
	}
	return nil
}

// lacks reports whether no line accounts for a run's food.
func (p *recipeReader) lacks(run foodRun) bool {
	f := run.food
	accountsFor := func(own *food.Food) bool {
		return slices.Contains(food.Contains(own), f) || slices.Contains(food.Satisfies(own), f) || slices.Contains(f.Versions, own) || f.IsCloseTo(own)
	}
	if f.Staple || slices.ContainsFunc(p.listed, accountsFor) || slices.ContainsFunc(p.unmeant, f.Is) {
		return false
	}
	head := p.parts[run.head]
	// "The steaks" are the line's tuna, and "the meat" is its crab's.
	if slices.ContainsFunc(p.listed, func(own *food.Food) bool { return p.AddsNothingAfter(own, head.At) }) {
		return false
	}
	// "The milk" is the line's almond milk.
	if p.namesListedWords(run) {
		return false
	}
	return !p.describesNext(run) && !p.isFreeFrom(run)
}

// describesNext finds the foods of "fish spatula", "egg-shaped" and "steak sauce".
func (p *recipeReader) describesNext(run foodRun) bool {
	if run.head+1 == len(p.parts) || !p.touch(run.head) {
		return false
	}
	next := p.parts[run.head+1]
	if p.AddsNothingAfter(run.food, next.At) {
		return false
	}
	if p.PotsNameDishes {
		return p.Senses[next.At].Hints&food.HintCompanion != 0
	}
	_, end := p.span(run.head, run.head)
	return next.Role == food.RoleEquipment || p.Senses[next.At].Hints&(food.HintVessel|food.HintCompanion) != 0 || p.sentence.Hyphen(end)
}

// isFreeFrom finds "vegan butter".
func (p *recipeReader) isFreeFrom(run foodRun) bool {
	for i := run.first - 1; i >= 0 && p.parts[i].Role == food.RoleFiller; i-- {
		if p.Senses[p.parts[i].At].Lifts&run.food.Content() != 0 {
			return true
		}
	}
	return false
}

// isVerb finds "cream the butter" and "cream butter and sugar".
func (p *recipeReader) isVerb(run foodRun) bool {
	from, to := p.span(run.first, run.head)
	if p.CapitalNouns {
		from, _ = p.span(run.head, run.head)
		// "Hacken" and "herausfischen" hold a food's letters. A compound has its capital on its first part.
		for p.sentence.At(from).Glued && p.sentence.At(from-1).Kind == language.Word {
			from--
		}
		first, _ := utf8.DecodeRuneInString(p.sentence.Source[p.sentence.At(from).From:])
		return unicode.IsLower(first)
	}
	before := p.sentence.At(from - 1)
	if p.isParticipleOfOtherFood(run) {
		return true
	}
	if to-from > 1 || !p.sentence.At(from).Is(language.Verb) || before.Is(language.Determiner) {
		return false
	}
	hasObject := p.sentence.At(to).Is(language.Determiner) || p.roleAt(run.head+1) == food.RoleFood || p.roleAt(run.head+1) == food.RoleNumber
	// "Peel and mince", but "add the onion and mince".
	followsVerb := p.roleAt(run.first-1).Joins() && p.roleAt(run.first-1) != food.RoleWith && p.roleAt(run.first-2) != food.RoleFood
	opensClause := from == 0 || before.Mark == ',' || p.roleAt(run.first-1) == food.RoleEquipment
	return opensClause || p.IsAdverb(before.Key) || hasObject || followsVerb
}

// isParticipleOfOtherFood finds the "gehakte" of "gehakte peterselie" and of "fijn gehakt", which is no mince.
func (p *recipeReader) isParticipleOfOtherFood(run foodRun) bool {
	from, to := p.span(run.head, run.head)
	describes := p.roleAt(run.head+1) == food.RoleFood || p.sentence.At(to).Is(language.Describing) || p.sentence.At(from-1).Is(language.Manner)
	return to-from == 1 && p.sentence.At(from).Is(language.Preparation) && describes
}

func (p *recipeReader) roleAt(part int) food.Role {
	if part < 0 || part >= len(p.parts) {
		return food.RoleUnknown
	}
	return p.parts[part].Role
}

// onlySpokenOf reports whether the sentence is a suggestion, or has turned to serving or comparing before the run.
func (p *recipeReader) onlySpokenOf(run foodRun) bool {
	from, _ := p.span(run.first, run.head)
	turned, definite := false, p.sentence.At(from-1).Is(language.Determiner)
	for i, t := range p.words {
		switch hints := p.HintsAt(p.words, i); {
		case hints&food.HintSuggestion != 0:
			return true
		case t.Source >= from:
		case hints&food.HintServing != 0:
			turned = true
		case hints&food.HintBackToDish != 0 && definite:
			turned = false
		}
	}
	return turned
}

// opensNote reports whether the sentence begins with a star, or with a label such as "Tip:".
func (p *recipeReader) opensNote() bool {
	if first := p.sentence.At(0); first.Mark == '*' && p.sentence.Source[first.From] == '*' && p.sentence.At(1).Glued {
		return true
	}
	colon := slices.IndexFunc(p.sentence.Tokens[:min(len(p.sentence.Tokens), mostLabelWords+1)], func(t language.Token) bool { return t.Mark == ':' })
	if colon < 0 {
		return false
	}
	for i, t := range p.words {
		if t.Source < colon && p.HintsAt(p.words, i)&(food.HintNote|food.HintSide) != 0 {
			return true
		}
	}
	return false
}

func (p *recipeReader) isNotesSection(section string) bool {
	if section == "" {
		return false
	}
	p.scanned.Scan(section)
	p.words = p.AppendTokens(p.words[:0], p.scanned)
	return p.HintsIn(p.words)&food.HintNote != 0 && !slices.ContainsFunc(p.words, p.isFood)
}

// readTitleFoods notes the foods that the title promises and the lines lack, and those that it does not mean.
func (p *recipeReader) readTitleFoods(title string) {
	p.scanned.Scan(title)
	p.appliances.readTitle(p.scanned)
	for from := 0; from < len(p.scanned.Tokens); {
		from = p.readSentence(from)
		p.noteImitations()
		for run := range p.boughtFoods {
			switch {
			case p.isUnmeant(run):
				p.unmeant = append(p.unmeant, run.food)
			case p.lacks(run):
				p.InTitle = food.AddFoods(p.InTitle, run.food)
			}
		}
	}
}

// noteImitations notes the bacon of "Coconut Bacon": a food in the name of one that does not hold it.
func (p *recipeReader) noteImitations() {
	for _, run := range p.runs {
		head := p.parts[run.head]
		if named := p.Senses[p.words[head.To-1].ID].Food; named != nil && !slices.Contains(food.Contains(run.food), named) && !named.Is(run.food) {
			p.unmeant = append(p.unmeant, named)
		}
	}
}

// isMadeOfWordBefore finds "Pear Butter", "Chickpea Tuna", and the "Zucchini Meatballs" of a recipe with zucchini.
func (p *recipeReader) isMadeOfWordBefore(run foodRun) bool {
	if run.first == run.head {
		return false
	}
	before := p.Senses[p.parts[run.head-1].At]
	isOwn := func(own *food.Food) bool { return own.Is(before.Food) && own.RulesOut&food.Pescatarian == 0 }
	madeHere := run.food.CanBeMade() && p.roleAt(run.head+1) != food.RoleFood && slices.ContainsFunc(p.listed, isOwn)
	return run.food.Broad || before.Hints&food.HintStandIn != 0 || madeHere
}

// isUnmeant finds the ham of "Raisin Sauce for Ham", the butter of "Pear Butter", and
// the tuna of "Mock Tuna Salad", "Chickpea Tuna" and "'Tuna' Melt".
func (p *recipeReader) isUnmeant(run foodRun) bool {
	from, to := p.span(run.head, run.head)
	const quotes = "\"'“”‘’«»„"
	before, after := p.sentence.Source[:p.sentence.At(from).From], p.sentence.Source[p.sentence.At(to-1).To:]
	if opened := strings.TrimRight(before, quotes); opened != before && (opened == "" || strings.HasSuffix(opened, " ")) || strings.TrimLeft(after, quotes) != after {
		return true
	}
	denied := p.sentence.At(from-2).Is(language.Denial) && p.sentence.Hyphen(from-1) || p.sentence.At(from-1).Is(language.Denial)
	isWhatIsMade := len(p.parts) == 1 && run.food.CanBeMade() && run.food.RulesOut&food.Pescatarian == 0 // "Pesto"
	if denied || isWhatIsMade || p.isMadeOfWordBefore(run) {
		return true
	}
	for i, t := range p.words {
		if p.HintsAt(p.words, i)&food.HintImitation != 0 || t.Source < from && t.Is(language.Aim) && !p.sentence.At(t.Source+1).Is(language.Numeral) {
			return true
		}
	}
	return p.describesNext(run)
}
