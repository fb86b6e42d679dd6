package scale

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// edit replaces the bytes from..to of a line.
type edit struct {
	from, to int
	text     string
}

// replace returns the edit of tokens from..to. With no tokens, it inserts before from.
func (r *rewriter) replace(from, to int, text string) edit {
	start := r.At(from).From
	return edit{start, start + len(r.Written(from, to)), text}
}

// removed is what takes the place of words that are taken out. tidy closes the gap.
const removed = " "

// apply returns the bytes from..to of a source, with the edits that lie inside them.
// One that overlaps an earlier one is dropped, unless it only removes.
func apply(source string, from, to int, edits []edit) string {
	if len(edits) == 0 {
		return source[from:to]
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	done := from
	for _, e := range edits {
		if e.from < from || e.to > to {
			continue
		}
		if e.from >= done {
			out.WriteString(source[done:e.from] + e.text)
			done = e.to
		} else if e.text == removed {
			done = max(done, e.to)
		}
	}
	return out.String() + source[done:to]
}

// change is what is done to every line of a recipe.
type change struct {
	factor float64
	to     System
	// cups says that the cook has them, so that many spoons may become one.
	cups    bool
	country *language.Country
}

// rewriter collects the edits that make one change to a line, or to a part of a step.
type rewriter struct {
	*parse.Passage
	*Kitchen
	change
	edits []edit
	// main is what the main amount has become, and remark what the cook must be told of it.
	main   Measure
	remark language.Phrase
}

func (k *Kitchen) rewrite(p *parse.Passage, c change) *rewriter {
	r := &rewriter{Passage: p, Kitchen: k, change: c}
	for _, m := range p.Amounts {
		switch {
		case m.Role == parse.Size:
			r.convertSize(m)
		case m.Role == parse.Own && m.IsMeasure():
			r.measureWithTwins(m)
		case m.Role == parse.Own:
			r.countWithTwins(m)
		}
	}
	// These are dropped wherever the number has been rewritten.
	r.writeFractions()
	switch {
	case c.factor == 1:
	case p.Main == nil && (p.Unclear || r.isVague() && math.Abs(math.Log(c.factor)) > math.Log(1.6)):
		r.remark = language.SayNotScaled
	case p.Unclear:
		r.remark = language.SayPartlyScaled
	}
	return r
}

// display returns the whole line, without the remark.
func (r *rewriter) display() string { return tidy(apply(r.Source, 0, len(r.Source), r.edits)) }

// part returns a part of the note. A number that was put before "400g tin" is not the note's.
func (r *rewriter) part(s parse.Span) string {
	from, to := r.At(s.From).From, r.At(s.To-1).To
	edits := slices.DeleteFunc(slices.Clone(r.edits), func(e edit) bool { return e.to <= from })
	if edited := apply(r.Source, from, to, edits); edited != r.Source[from:to] {
		return tidy(edited)
	}
	return r.Source[from:to]
}

// isVague finds "a few sprigs" and "handfuls of spinach".
func (r *rewriter) isVague() bool {
	return len(r.Amounts) > 0 && r.Amounts[0].Role == parse.Vague && r.Amounts[0].HasUnit() || r.Says(r.SkipAll(0, language.Article), language.Few)
}

// isForeign reports whether a measure is in a system that the cook does not want, and can be converted.
func (r *rewriter) isForeign(m *parse.Amount) bool {
	return r.to != AsPublished && m.Unit.System != AsPublished && m.Unit.System != language.Unsure && m.Unit.System != r.to
}

func (r *rewriter) scaled(m *parse.Amount, s food.Form) Measure {
	a := times(m.Amount, r.factor)
	// "c.c" may be borrowed, and "tbsp" in its place would then mix two languages.
	if m.Unit.IsSpoon() && m.UnitEnd > m.UnitFrom+2 && r.DotJoins(m.UnitFrom) && a.Low >= 1./8 {
		return count(a, s, false)
	}
	how := manner{Form: s, cups: r.cups, country: r.country}
	if m.Role == parse.Twin {
		how.notIn = m.Of.Unit.Name
	} else if twins := r.Twins(m); len(twins) > 0 {
		how.notIn = twins[0].Unit.Name
	}
	return r.measure(a, how)
}

// wanted returns the publisher's own measure in the cook's system, or nil.
func (r *rewriter) wanted(twins []*parse.Amount, s food.Form) (found *parse.Amount) {
	for _, t := range twins {
		fits := t.Unit.System == r.to || r.to == US && t.Unit.IsSpoon()
		byVolume := r.to == US || s.Liquid()
		if fits && r.to != AsPublished && (found == nil || (t.Unit.Kind == language.Volume) == byVolume && t.Unit.Kind != found.Unit.Kind) {
			found = t
		}
	}
	return found
}

func (r *rewriter) converted(m *parse.Amount, s food.Form) Measure {
	return r.inSystem(times(m.Amount, r.factor), r.to, s)
}

// measureWithTwins rewrites a volume or weight. In another system, the publisher's own second measure takes its place.
func (r *rewriter) measureWithTwins(m *parse.Amount) {
	twins := r.Twins(m)
	second := r.wanted(twins, m.Form)
	switch {
	case !r.isForeign(m) && (m.Unit.System != language.Unsure || second == nil):
		if r.factor != 1 {
			r.write(m, r.scaled(m, m.Form))
		}
		r.weighSpoons(m, len(twins) > 0)
		r.rewriteTwins(twins, m.Form, r.to == Metric && m.Unit.IsSpoon())
		return
	case second != nil:
		r.write(m, r.scaled(second, m.Form))
	default:
		r.write(m, r.converted(weightAmong(twins, m), m.Form))
	}
	for _, t := range twins {
		if t == second || r.isForeign(t) {
			r.remove(t)
		} else if r.factor != 1 {
			r.write(t, r.scaled(t, m.Form))
		}
	}
}

// weightAmong returns the publisher's weight of a dry volume, which converts better than any density, or else m.
func weightAmong(twins []*parse.Amount, m *parse.Amount) *parse.Amount {
	i := slices.IndexFunc(twins, func(t *parse.Amount) bool { return t.Unit.Kind == language.Weight })
	if i < 0 || m.Unit.Kind == language.Weight || m.Liquid() {
		return m
	}
	return twins[i]
}

// weighSpoons adds the metric amount to more spoons than a metric cook would count out.
func (r *rewriter) weighSpoons(m *parse.Amount, hasTwin bool) {
	const mostTablespoons = 6
	if r.to != Metric || hasTwin || !m.Unit.IsSpoon() {
		return
	}
	if spoons := r.scaled(m, m.Form); spoons.Unit == "tbsp" && spoons.Low > mostTablespoons {
		end := r.At(m.End - 1).To
		r.edits = append(r.edits, edit{end, end, " (" + r.Write(r.converted(m, m.Form)) + ")"})
	}
}

// rewriteTwins scales second measures, and converts the first that is foreign if none is in the cook's system.
func (r *rewriter) rewriteTwins(twins []*parse.Amount, s food.Form, convert bool) {
	convert = convert && r.wanted(twins, s) == nil
	for _, t := range twins {
		if convert && r.isForeign(t) {
			r.write(t, r.converted(t, s))
			convert = false
		} else if r.factor != 1 {
			r.write(t, r.scaled(t, s))
		}
	}
}

// countWithTwins rewrites a number of things, and their names.
func (r *rewriter) countWithTwins(m *parse.Amount) {
	r.rewriteTwins(r.Twins(m), m.Form, true)
	if r.factor == 1 {
		return
	}
	exact := times(m.Amount, r.factor)
	rounded := count(exact, m.Form, m.Sized)
	if m == r.Main && m.Unit.Kind == language.NoUnit && food.ItemOf(m.Form.Food).Beaten {
		r.remark = partOfOne(max(exact.Low, exact.High))
	}
	if rounded.Low == m.Low && rounded.High == m.High {
		return
	}
	r.write(m, rounded)
	if several := rounded.several(); several != (max(m.Low, m.High) > 1) {
		r.agree(m, several)
	}
}

// agree makes the things that a count is of agree with its new number.
func (r *rewriter) agree(m *parse.Amount, several bool) {
	nouns, adjectives := r.Agreeing(r.reader, m)
	for _, i := range nouns {
		r.edits = append(r.edits, r.replace(i, i+1, r.reader.Noun(r.Written(i, i+1), several)))
	}
	for _, i := range adjectives {
		if agreed := r.reader.Adjective(r.Written(i, i+1), several); agreed != r.Written(i, i+1) {
			r.edits = append(r.edits, r.replace(i, i+1, agreed))
		}
	}
}

// partOfOne says how much of one beaten egg to use.
func partOfOne(eggs float64) language.Phrase {
	switch {
	case eggs < 0.29:
		return language.SayUseAQuarter
	case eggs < 0.4:
		return language.SayUseAThird
	case eggs < 0.7:
		return language.SayUseHalf
	}
	return ""
}

// convertSize gives the size of a fillet in the cook's system. A tin keeps its label's size, with the other beside it.
func (r *rewriter) convertSize(m *parse.Amount) {
	given := func(other *parse.Amount) bool { return other.Role == parse.Size && other.Unit.System == r.to }
	if !m.IsMeasure() || !r.isForeign(m) || slices.ContainsFunc(r.Amounts, given) {
		return
	}
	converted := r.inSystem(m.Amount, r.to, food.Form{})
	if r.to == US && m.Unit.Kind == language.Volume {
		ounces := times(m.Amount, m.Unit.Base/r.Language.Unit("fl oz").Base)
		converted, _ = quarters.round(ounces)
		converted.Unit = "fl oz"
	}
	if end := r.At(m.End - 1).To; r.IsOnALabel(m) {
		r.edits = append(r.edits, edit{end, end, "/" + r.Write(converted)})
	} else {
		r.write(m, converted)
	}
}

// remove takes a second measure out, with the words and marks that only it needed.
func (r *rewriter) remove(m *parse.Amount) {
	from, to := r.LeadIn(m)+1, m.End
	for r.Says(to, language.Total) {
		to++
	}
	if before := r.At(from - 1); before.Mark == '/' || before.Mark == '|' || before.Mark == '=' || before.Mark == '-' || before.Is(language.Or) {
		from--
	} else if after := r.At(to); before.Mark == '(' && (after.Mark == '/' || after.Mark == '|' || after.Is(language.Or)) {
		to++
	}
	r.edits = append(r.edits, r.replace(from, to, removed))
}
