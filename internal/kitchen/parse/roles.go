package parse

import (
	"math"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// add gives an amount its role and notes it. It returns where to read on.
func (p *parser) add(a *Amount, next int) int {
	if a.Unit.Name == "stick" && food.ItemOf(p.food).ByTheStick {
		a.Unit = &language.Unit{Name: "stick", Kind: language.Weight, Base: food.Form{Food: p.food}.GramsIn(a.Unit), System: language.US}
	}
	if p.sum(a) {
		return a.End
	}
	last := p.lastOwn()
	switch {
	case a.Role == Vague:
	case a.From != p.lead && p.isPerItem(a):
		a.Role = Size
	case a.Unit.Measures() && p.isUncountedSize(a, last):
		last = p.countContainer(a)
		a.Role, a.Of = Size, last
	case p.outranksMain(a):
		p.Main.Role = Size
		p.takeAsMain(a)
	case last == nil:
		if !p.takeAsMain(a) {
			p.Unclear = true
			return next
		}
	case a.Unit.Measures():
		a.Role = p.roleOfMeasure(a, last)
		if a.Role == Twin || a.Role == Size && p.canHaveSize(last, a) {
			a.Of = last
		}
	case p.At(a.From - 1).Is(language.Qualifier): // "cut in 4"
		return next
	case a.Unit.Kind == language.NoUnit && !p.standsAsCount(a):
		p.Unclear = p.Unclear || !p.At(a.End).Capital // as a brand is
		return next
	}
	if a.Role == Size && a.Of == nil && last != nil && !last.Unit.Measures() && a.Unit.Measures() && p.At(p.afterMeasures(a)).Is(language.Each) {
		a.Of = last
	}
	if a.Of != nil && (a.Role == Size || a.From < a.Of.UnitFrom) {
		a.Of.Sized = a.Role == Size
	}
	p.Amounts = append(p.Amounts, a)
	return next
}

// takeAsMain makes the line's first amount its main one, unless it is a bare number that counts nothing.
func (p *parser) takeAsMain(a *Amount) bool {
	if a.From != p.lead {
		p.trailing = p.trailingSpan(a)
		if a.Unit.Kind == language.NoUnit && p.trailing.To == 0 && !p.standsAsCount(a) {
			return false
		}
		if p.isOfSomethingElse(a) {
			p.trailing = Span{}
			return true
		}
	}
	p.Main = a
	return true
}

// isOfSomethingElse finds an amount in a comment that is not the line's own:
// "oil for frying, plus 2 tbsp", "corn from 3 cobs", "roux (25 g flour and 25 g butter)".
func (p *parser) isOfSomethingElse(a *Amount) bool {
	places := p.ownFoodPlaces()
	next := slices.IndexFunc(places, func(f foodPlace) bool { return f.From >= a.NumberEnd })
	if next == 0 {
		return false
	}
	another := next > 0 && places[next].food != places[0].food
	if p.trailing.To > 0 { // "Glaze: 1 egg", but not "Flour: 200 g, and butter for the tin"
		return another && places[next].From == p.trailing.To
	}
	return another || p.At(p.LeadIn(a)).Is(language.Plus|language.Or|language.Comment)
}

// outranksMain finds the count of "eggs (60 g ones) 2", after an amount that only comments on the name.
func (p *parser) outranksMain(a *Amount) bool {
	commenting := p.Main != nil && p.Main.From != p.lead && p.trailing.To == 0 && p.isInBrackets(p.Main.From)
	return commenting && !p.isInBrackets(a.From) && p.trailingSpan(a).To > 0
}

// trailingSpan returns the tokens of an amount that stands by itself after the name:
// "Flour: 200 g", "eggs x 2", "milk (1 cup)". It is empty for one that is part of a comment.
func (p *parser) trailingSpan(a *Amount) Span {
	// A larger bare number is a grade or a page: "flour type 405".
	const mostUnlabelled = 24
	from, to := p.skipBack(a.From, language.Roughly|language.Times|language.UnitFirst), p.afterSizes(a)
	if _, end := p.SizeAt(a.From); a.Unit.Measures() {
		to = max(to, end)
	}
	before, after := p.At(from-1), p.At(to)
	inName := from > p.start && !p.HasIn(p.start, from, language.Separator|language.Comment|language.Or)
	labelled := before.Mark == ':' || before.Mark == '='
	closed := after.Kind == language.None || after.Is(language.Separator|language.Aim) && !p.Hyphen(to) ||
		after.Is(language.Or) && p.At(to+1).Is(language.Aim|language.Extra)
	switch {
	case from <= p.start, !inName && !before.Is(language.Separator):
	case labelled:
		return Span{from, to}
	case !closed, a.Unit.Kind == language.NoUnit && a.Low > mostUnlabelled:
	case before.Mark == '(' && after.Mark == ')':
		return Span{from - 1, to + 1}
	default:
		return Span{from, to}
	}
	return Span{}
}

// afterSizes returns the token after an amount, and after the "large" or "(6 oz)" of a count without a unit.
func (p *parser) afterSizes(a *Amount) int {
	if a.HasUnit() || a.Unit.Measures() {
		return a.End
	}
	from := p.afterCount(a)
	end := from
	for next := p.skipSize(end, false); next > end; next = p.skipSize(end, true) {
		end = next
	}
	if end == from && !p.At(a.NumberEnd).Is(language.Times) {
		return a.NumberEnd
	}
	return end
}

// canHaveSize reports whether a size is that of an amount's things, and not of a pan or of what they come from.
func (p *parser) canHaveSize(amount, size *Amount) bool {
	return (amount.Sized || !amount.Unit.Measures()) && !p.At(p.LeadIn(size)).Is(language.Article) || size.From < amount.UnitFrom
}

func (p *parser) lastOwn() *Amount {
	for _, a := range slices.Backward(p.Amounts) {
		if a.Role == Own {
			return a
		}
	}
	return nil
}

// sum adds a measure to the one just before it: "1 cup plus 2 tbsp", "1 lb 2 oz", "1 cup minus 1 tbsp".
// The sum is in the larger of the two units.
func (p *parser) sum(a *Amount) bool {
	if len(p.Amounts) == 0 || !a.IsMeasure() || a.High > 0 {
		return false
	}
	first := p.Amounts[len(p.Amounts)-1]
	link, minus := p.At(first.End), p.Says(first.End, language.Minus)
	linked := a.From == first.End+1 && (link.Is(language.Plus|language.And) || minus)
	poundsAndOunces := a.From == first.End && first.Unit.Name == "lb" && a.Unit.Name == "oz" && a.Low < 16 && first.Low == math.Trunc(first.Low)
	if first.High > 0 || first.Sized || first.Unit.Kind != a.Unit.Kind || !linked && !poundsAndOunces {
		return false
	}
	total := first.Low*first.Unit.Base + a.Low*a.Unit.Base
	if minus {
		total = first.Low*first.Unit.Base - a.Low*a.Unit.Base
	}
	if total <= 0 {
		return false
	}
	if a.Unit.Base > first.Unit.Base {
		first.Unit, first.NumberEnd, first.UnitFrom, first.UnitEnd = a.Unit, a.NumberEnd, a.UnitFrom, a.UnitEnd
	}
	first.Low, first.End = math.Round(total/first.Unit.Base*1e6)/1e6, a.End
	return true
}

// isPerItem finds what holds for each piece or person, however many there are: "6 oz each", "cut into 8 wedges".
func (p *parser) isPerItem(a *Amount) bool {
	before, after := p.LeadIn(a), p.afterMeasures(a)
	for i := after; i < min(p.clauseEnd(after), after+3); i++ {
		if p.saysPer(i) || p.At(i).Is(language.Aim) && p.At(i+1).Is(language.Each) {
			return true
		}
	}
	last := p.lastOwn()
	if last == nil { // "Rice (130 g) x2"
		j := p.Skip(after, ')')
		return a.Unit.Measures() && p.At(j).Is(language.Times) && p.At(j+1).Kind == language.Number
	}
	if previous := p.Amounts[len(p.Amounts)-1]; previous.Role == Size && a.Unit.Measures() && a.End <= p.afterMeasures(previous) {
		a.Of = previous.Of
		return true
	}
	// "1 tsp (5 g) each salt and pepper" is no size.
	eachAfter := p.At(after).Is(language.Each) && (!last.Unit.Measures() || p.At(after+1).Kind != language.Word)
	eachBefore := a.Unit.Measures() && (p.At(before).Is(language.Each) || p.At(before-1).Is(language.Each))
	return eachAfter || eachBefore || p.Says(before, language.Into|language.Per)
}

// isUncountedSize finds "400g tin" with no number before it.
func (p *parser) isUncountedSize(a, last *Amount) bool {
	container := p.containerAfter(a.End)
	return container > 0 && (last == nil || last.UnitFrom != container && p.At(p.LeadIn(a)).Is(language.Or|language.Plus|language.And))
}

// countContainer notes the one tin that "400g tin" leaves unsaid.
func (p *parser) countContainer(size *Amount) *Amount {
	i := p.containerAfter(size.End)
	unit, end := p.UnitAt(i)
	one := &Amount{Amount: language.Amount{Low: 1, Unit: unit}, From: size.From, NumberEnd: size.From, UnitFrom: i, UnitEnd: end, End: end}
	p.Amounts = append(p.Amounts, one)
	if p.Main == nil {
		p.takeAsMain(one)
	}
	return one
}

// roleOfMeasure tells what a volume or weight is to the amount before it.
func (p *parser) roleOfMeasure(a, last *Amount) Role {
	leadIn := p.LeadIn(a)
	before := p.At(leadIn)
	linked := before.Is(language.Of | language.Qualifier | language.UpTo)
	switch {
	case a.From < last.UnitFrom && last.Sized && isSecondSpelling(a, last): // "1½ (5 g) teaspoons salt"
		return Twin
	case a.From < last.UnitFrom && !p.At(a.From-1).Is(language.Roughly), a.From < last.UnitFrom && last.Unit.Kind != language.Counted, p.containerAfter(a.End) > 0:
		return Size
	case before.Is(language.Article), p.Hyphen(a.NumberEnd) && !p.At(a.UnitFrom).Plural: // "a 2 quart dish", "3-pound chicken"
		return Size
	case last.Unit.Kind == language.NoUnit && p.onlyDescribe(last.NumberEnd, a.From): // "four 6 oz fillets", "1 boneless 3 lb roast"
		return Size
	case leadIn == last.End && last.Unit.Kind == language.Packaged && linked: // "1 tin of 400 g"
		return Size
	case a.From == last.End && last.Unit.Measures() && mayBeSame(a, last): // "4 oz 1 stick butter"
		return Twin
	case before.Kind == language.Word && !before.Is(language.Or|language.Times) && !p.standsAlone(a),
		before.Is(language.Plus | language.And), p.Says(leadIn, language.Instead):
		return Own
	case last.Unit.Measures() && !last.Sized:
		if (p.standsAlone(a) || leadIn <= last.End || a.End <= p.afterMeasures(last)) && mayBeSame(a, last) {
			return Twin
		}
		return Own
	case before.Is(language.Or) && !p.standsAlone(a):
		return Own
	case linked && a.Unit.Kind == language.Volume && last.Unit.Kind != language.Packaged: // "1 stock cube, made up to 250 ml"
		return Own
	case linked && !p.Says(a.End, language.Total) && !p.At(leadIn-1).Is(language.Roughly), p.isSizeOf(a, last): // "2 fillets of 150 g"
		return Size
	}
	return Twin
}

func (p *parser) onlyDescribe(from, to int) bool {
	for i := from; i < to; i++ {
		if !p.At(i).Is(language.Adjective) && !p.Hyphen(i) && (p.At(i).Mark != ',' || i+1 == to) {
			return false
		}
	}
	return true
}

// isSecondSpelling reports whether a measure before another's unit is that amount again. Only cups and pints are also containers.
func isSecondSpelling(a, measure *Amount) bool {
	container := measure.Unit.Kind == language.Volume && measure.Unit.System == language.US && measure.Low == math.Trunc(measure.Low)
	return mayBeSame(a, measure) && (!container || a.Unit.System == language.Metric)
}

// standsAlone reports whether nothing but "total" follows a measure in its clause.
func (p *parser) standsAlone(a *Amount) bool {
	i := a.End
	if rest, next := p.AmountAt(i); rest.Unit.Measures() { // the ounces of "1 lb 4 oz"
		i = next
	}
	for p.Says(i, language.Total) || p.At(i).Is(language.Roughly) || p.At(i).Is(language.Qualifier) && p.Says(i+1, language.Total) {
		i++
	}
	return p.At(i).Kind != language.Word && p.At(i).Kind != language.Number || p.At(i).Is(language.Or)
}

// mayBeSame reports whether two measures can be of one amount of any food.
func mayBeSame(a, b *Amount) bool {
	const mostOffInOneKind, lightest = 0.45, 0.02
	ratio := a.Low * a.Unit.Base / (b.Low * b.Unit.Base)
	if a.Unit.Kind == b.Unit.Kind {
		return math.Abs(ratio-1) < mostOffInOneKind
	}
	return ratio > lightest && ratio < 1/lightest
}

// isSizeOf reports whether a measure is that of each of a count's things, and not of them all.
func (p *parser) isSizeOf(a, count *Amount) bool {
	// Nobody gives the weight of each of things that are lighter than this.
	const leastGramsEach = 30
	leadIn := p.LeadIn(a)
	if p.CuesIn(leadIn-1, p.clauseEnd(p.afterMeasures(a)))&language.Total != 0 {
		return false
	}
	if previous := p.Amounts[len(p.Amounts)-1]; previous.Role == Twin && a.End <= p.afterMeasures(previous) {
		return false
	}
	if count.Unit.Kind == language.Packaged {
		// No label gives cups or spoons.
		return a.Unit.Name != "cup" && !a.Unit.IsSpoon() && !p.isTotalOfPackages(a, count)
	}
	if p.Equipment || p.Hyphen(a.NumberEnd) || p.At(a.From-1).Is(language.Times) || leadIn < count.NumberEnd {
		return true
	}
	if a.Unit.Kind != language.Weight {
		return false
	}
	form, beforeName := food.Form{Food: p.food, States: p.states(0, len(p.Tokens))}, leadIn == count.NumberEnd && p.At(leadIn).Kind != language.Word
	if one, given := form.GramsIn(count.Unit), a.Low*a.Unit.Base; count.Low > 1 && one > 0 {
		plant := p.food != nil && p.food.RulesOut == 0 // Their sizes vary widely, and are usually given together.
		tooSmall := !beforeName && (given < leastGramsEach || form.State(language.Dried) != 0)
		fitsAll := !beforeName && given > 1.1*one && given/count.Low > 0.45*one // "3 chicken breasts (300 g)"
		return !tooSmall && !fitsAll && nearer(given, given/count.Low, one) && (beforeName || !plant || given/count.Low < one/3)
	}
	return beforeName
}

// isTotalOfPackages finds the 800 g of "2 cans tomatoes (800 g)" and the 6 oz of "¾ brick (6 oz)", where the usual one is known.
func (p *parser) isTotalOfPackages(a, count *Amount) bool {
	form := food.Form{Food: p.food}
	one, given := form.GramsIn(count.Unit), a.Low*form.GramsIn(a.Unit)
	const largestPackage = 1500
	if count.Low < 1 && one == 0 && a.Low*a.Unit.Base/count.Low < largestPackage && p.At(p.LeadIn(a)).Mark == '(' {
		p.Unclear = true // The weight may be the packet's, or that of the part.
	}
	mayBeTotal := count.Low < 1 || count.Low > 1 && p.LeadIn(a) > count.End
	return mayBeTotal && one > 0 && math.Abs(given/count.Low/one-1) < 0.1
}

// nearer reports whether a is nearer to a target than b is, by their ratios.
func nearer(a, b, target float64) bool {
	return math.Abs(math.Log(a/target)) < math.Abs(math.Log(b/target))
}

// standsAsCount reports whether a bare number that does not open the line stands where a count would.
func (p *parser) standsAsCount(a *Amount) bool {
	const mostThings = 200
	leadIn := p.LeadIn(a)
	before, after, roughly := p.At(leadIn), p.At(a.End), leadIn < a.From-1
	if a.Low > mostThings {
		return false
	}
	if after.Kind != language.Word && after.Kind != language.Number && after.Mark != '(' { // "(2)" may be a footnote
		return roughly || before.Is(language.Times) || a.High > 0 || p.countsMainWeight(a)
	}
	if p.Main != nil && a.From == p.Main.End && p.countsMainWeight(a) { // "24 oz 3 large chicken breasts"
		return true
	}
	return before.Kind != language.Word || roughly || p.Says(leadIn, language.Instead) ||
		before.Is(language.Or|language.Plus|language.And|language.Of|language.Comment|language.Times|language.FruitPart)
}

// countsMainWeight finds the 6 of "1 lb carrots (6)", where that many would weigh about so much.
func (p *parser) countsMainWeight(a *Amount) bool {
	const mostApart = 3
	if p.Main == nil || p.Main.Unit.Kind != language.Weight {
		return false
	}
	ratio := a.Low * food.Form{Food: p.food}.GramsIn(a.Unit) / (p.Main.Low * p.Main.Unit.Base)
	return ratio > 1./mostApart && ratio < mostApart
}
