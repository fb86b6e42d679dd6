package parse

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

func isNumber(t *language.Token) bool {
	return t.Kind == language.Number || t.Is(language.Numeral|language.FractionWord)
}

// appendMeasured adds each amount of the sentence that is of an ingredient, and so changes with the recipe's size.
func (p *recipeReader) appendMeasured(measured []Passage) []Passage {
	ts := &Passage{Text: &p.sentence}
	for i := 0; i < len(ts.Tokens); i++ {
		if !isNumber(ts.At(i)) {
			continue
		}
		a, next := ts.AmountAt(i)
		if next == i || ts.At(ts.Skip(next, '-')).Seconds > 0 || a.Unit.Kind == language.Length || isShare(ts, a, next) {
			i = max(i, next-1)
			continue
		}
		end, f := p.measuredFood(Span{i, next}, a.Unit)
		if f != nil && !isForEach(ts, Span{i, end}) {
			if passage := p.readPassage(Span{i, end}, f); passage.Main != nil && p.couldBeListed(passage.Main) {
				measured, next = append(measured, passage), end
			}
		}
		i = next - 1
	}
	return measured
}

// isShare finds "half the milk" and "⅓ of the egg whites", which hold at any size.
func isShare(ts *Passage, a language.Amount, next int) bool {
	return a.Unit.Kind == language.NoUnit && a.Low < 1 && ts.At(next).Is(language.Of|language.Determiner|language.Each) && !ts.At(next+1).Is(language.Article)
}

// measuredFood returns the ingredient that an amount is of, and where the two end. It is named
// after the amount, as in "100 ml of the warm milk", or just before its brackets: "the milk (100 ml)".
func (p *recipeReader) measuredFood(amount Span, unit *language.Unit) (end int, _ *food.Food) {
	const mostWordsBetween = 4
	ts := &Passage{Text: &p.sentence}
	measuresEnd := amount.To
	if unit.Kind != language.NoUnit {
		measuresEnd = ts.SkipBrackets(ts.afterMeasures(&Amount{End: amount.To}))
		if _, next := ts.AmountAt(measuresEnd + 1); ts.At(measuresEnd).Mark == '/' && next > measuresEnd+1 { // "57 g/half stick"
			measuresEnd = next
		}
	}
	for i, words := measuresEnd, 0; words <= mostWordsBetween; words++ {
		if run, to := p.runAt(i); run != nil && p.isIngredient(*run) {
			if again := ts.afterMeasures(&Amount{End: to}); ts.At(to).Mark == '(' && ts.At(again-1).Mark == ')' { // "1 cup water (240 ml)"
				to = again
			}
			return to, run.food
		}
		t := ts.At(i)
		linking := t.Is(language.Of|language.Determiner|language.Each) || t.Mark == ',' && ts.At(i-1).Is(language.Each)
		// Between a measure and its food, any word that we do not know is a kind or a brand.
		linking = linking || unit.Measures() && (t.Is(language.Everything) || t.Kind == language.Word && t.ID == language.Unknown)
		describing := t.Is(language.Describing|language.Extra|language.Ground) && !t.Is(language.Qualifier) || ts.IsParticiple(i) || t.Unit.Kind == language.Counted
		if !linking && !describing && !ts.Hyphen(i) && !t.Is(language.Ignored) {
			break
		}
		i++
	}
	opening := ts.LeadIn(&Amount{From: amount.From})
	if ts.At(opening).Mark == '(' && ts.At(measuresEnd).Mark == ')' && unit.Measures() {
		if run, _ := p.runAt(opening - 1); run != nil && p.isIngredient(*run) {
			return measuresEnd, run.food
		}
	}
	return 0, nil
}

// runAt returns the food that token i helps to name, and where its name ends.
func (p *recipeReader) runAt(i int) (*foodRun, int) {
	for n, run := range p.runs {
		if from, to := p.span(run.first, run.head); from <= i && i < to {
			return &p.runs[n], to
		}
	}
	return nil, 0
}

// isIngredient tells "1 cup milk" from "1 cup batter", and from the "2 quart soup pot".
func (p *recipeReader) isIngredient(run foodRun) bool {
	listed := run.food.Staple || len(p.linesOffering(run.food)) > 0 || run.food.IsBought(p.listed) || slices.ContainsFunc(p.listed, run.food.Is) ||
		p.namesListedWords(run)
	return listed && !p.describesNext(run)
}

func (p *recipeReader) namesListedWords(run foodRun) bool {
	head := p.parts[run.head]
	return !slices.ContainsFunc(p.words[head.From:head.To], func(t food.Token) bool { return !p.listedWords.has(t.ID) })
}

// isForEach finds what is measured out again and again, however large the recipe:
// "1 tbsp oil per patty", "top each with 2 tbsp cheese", "1 cup stock at a time".
func isForEach(ts *Passage, amount Span) bool {
	const mostWordsAfter = 6
	end := amount.To
	for end < min(len(ts.Tokens), amount.To+mostWordsAfter) && !ts.partsClauses(end) && !ts.At(end).Is(language.And) {
		end++
	}
	for i := amount.To; i < end; i++ {
		if ts.Says(i, language.Portioning) || ts.saysPer(i) {
			return true
		}
	}
	return saysEachBefore(ts, amount.From) || ts.Says(amount.From-1, language.Into) && !ts.At(amount.From-1).Is(language.Qualifier)
}

// saysEachBefore passes over the "each" of "1 tsp each salt and pepper", which measures two foods once.
func saysEachBefore(ts *Passage, end int) bool {
	for i := range end {
		if ts.At(i).Is(language.Each) && !ts.At(i-1).Unit.Measures() {
			return true
		}
	}
	return false
}

// readPassage reads the amounts of a part of the sentence as those of a line.
func (p *recipeReader) readPassage(part Span, f *food.Food) Passage {
	kept := p.sentence.Part(part.From, part.To).Kept()
	line := parser{Line: &Line{Passage: passageOf(&kept)}, rd: p.reader}
	line.food = f
	line.readAmounts()
	line.readStates()
	line.weigh(p.Country)
	return line.Passage
}

// couldBeListed reports whether a step's amount may be some of what the lines list. A bare number
// must count what a line counts, since "4 pancakes" and "2 steaks" may be what the cook has made.
func (p *recipeReader) couldBeListed(a *Amount) bool {
	if a.Unit.Measures() {
		return a.Unit.Name != "cup" || a.Low <= mostCups
	}
	count := 0.0
	for _, n := range p.linesOffering(a.Food) {
		for _, listed := range p.Lines[n].Amounts {
			if listed.Role == Own && !listed.Unit.Measures() {
				count += max(listed.Low, listed.High)
			}
		}
	}
	return a.Low <= count
}
