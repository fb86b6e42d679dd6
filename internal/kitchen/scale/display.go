package scale

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/wording"
)

// edit replaces the bytes from..to of a line.
type edit struct {
	from, to int
	text     string
}

// replace returns the edit of tokens from..to. With no tokens, it inserts before from.
func (l *line) replace(from, to int, text string) edit {
	start := l.At(from).From
	return edit{start, start + len(l.source(from, to)), text}
}

// removed is what takes the place of words that are taken out. tidy closes the gap.
const removed = " "

// apply makes the edits. One that overlaps an earlier one is dropped, unless it only removes.
func apply(source string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		if e.from >= done {
			out.WriteString(source[done:e.from] + e.text)
			done = e.to
		} else if e.text == removed {
			done = max(done, e.to)
		}
	}
	return out.String() + source[done:]
}

// change is what is done to every line of a recipe.
type change struct {
	factor float64
	to     System
	// cups says that the cook has them, so that many spoons may become one.
	cups bool
}

// rewriter collects the edits that make one change to a line.
type rewriter struct {
	*line
	change
	kitchen *Kitchen
	edits   []edit
	remark  wording.Phrase
}

// rewrite returns the line with its amounts changed, and a remark for the cook if it needs one.
func (k *Kitchen) rewrite(l *line, c change) (text string, remark wording.Phrase) {
	r := rewriter{line: l, change: c, kitchen: k}
	for _, m := range l.mentions {
		switch {
		case m.role == size:
			r.convertSize(m)
		case m.role == own && m.isMeasure():
			r.measureWithTwins(m)
		case m.role == own:
			r.countWithTwins(m)
		}
	}
	// These are dropped wherever the number has been rewritten.
	r.edits = append(r.edits, l.fractionEdits()...)
	switch {
	case c.factor == 1:
	case l.main == nil && (l.unclear || l.isVague() && math.Abs(math.Log(c.factor)) > math.Log(1.6)):
		r.remark = wording.NotScaled
	case l.unclear:
		r.remark = wording.PartlyScaled
	}
	return tidy(apply(l.Source, r.edits)), r.remark
}

// isVague finds "a few sprigs" and "handfuls of spinach".
func (l *line) isVague() bool {
	return l.parsed.Unit != "" && l.parsed.Quantity == 0 || l.says(l.SkipAll(0, language.Article), wording.Few)
}

func (r *rewriter) twinsOf(m *mention) (twins []*mention) {
	for _, other := range r.mentions {
		if other.role == twin && other.of == m {
			twins = append(twins, other)
		}
	}
	return twins
}

// isForeign reports whether a measure is in the system that the cook does not want.
func (r *rewriter) isForeign(m *mention) bool {
	return r.to != AsPublished && SystemOf(m.Unit) != AsPublished && SystemOf(m.Unit) != r.to
}

// wanted returns the publisher's own measure in the cook's system, or nil.
func (r *rewriter) wanted(twins []*mention, s Stuff) (found *mention) {
	for _, t := range twins {
		fits := SystemOf(t.Unit) == r.to || r.to == US && isSpoon(t.Unit)
		byVolume := r.to == US || s.Liquid()
		if fits && r.to != AsPublished && (found == nil || (t.Unit.Kind == language.Volume) == byVolume && t.Unit.Kind != found.Unit.Kind) {
			found = t
		}
	}
	return found
}

func (r *rewriter) scaled(m *mention, s Stuff) Measure {
	// English only borrows "c.c", and "tbsp" in its place would mix two languages.
	if a := times(m.Amount, r.factor); r.reader == food.English() && isSpoon(m.Unit) && m.unitEnd > m.unitFrom+2 && r.dotJoins(m.unitFrom) && a.Low >= 1./8 {
		return count(a, s, false)
	}
	return r.kitchen.measure(times(m.Amount, r.factor), manner{stuff: s, cups: r.cups})
}

func (r *rewriter) converted(m *mention, s Stuff) Measure {
	return r.kitchen.inSystem(times(m.Amount, r.factor), r.to, s)
}

// measureWithTwins rewrites a volume or weight. In another system, the publisher's own second measure takes its place.
func (r *rewriter) measureWithTwins(m *mention) {
	twins := r.twinsOf(m)
	second := r.wanted(twins, m.stuff)
	switch {
	case !r.isForeign(m):
		if r.factor != 1 {
			r.write(m, r.scaled(m, m.stuff))
		}
		r.weighSpoons(m, len(twins) > 0)
		r.rewriteTwins(twins, m.stuff, r.to == Metric && isSpoon(m.Unit))
		return
	case second != nil:
		r.write(m, r.scaled(second, m.stuff))
	default:
		r.write(m, r.converted(weightAmong(twins, m), m.stuff))
	}
	for _, t := range twins {
		if t == second || r.isForeign(t) {
			r.remove(t)
		} else if r.factor != 1 {
			r.write(t, r.scaled(t, m.stuff))
		}
	}
}

// weightAmong returns the publisher's weight of a dry volume, which converts better than any density, or else m.
func weightAmong(twins []*mention, m *mention) *mention {
	i := slices.IndexFunc(twins, func(t *mention) bool { return t.Unit.Kind == language.Weight })
	if i < 0 || m.Unit.Kind == language.Weight || m.stuff.Liquid() {
		return m
	}
	return twins[i]
}

// weighSpoons adds the metric amount to more spoons than a metric cook would count out.
func (r *rewriter) weighSpoons(m *mention, hasTwin bool) {
	const mostTablespoons = 6
	if r.to != Metric || hasTwin || !isSpoon(m.Unit) {
		return
	}
	if spoons := r.scaled(m, m.stuff); spoons.Unit == "tbsp" && spoons.Low > mostTablespoons {
		end := r.At(m.end - 1).To
		r.edits = append(r.edits, edit{end, end, " (" + r.kitchen.Write(r.converted(m, m.stuff)) + ")"})
	}
}

// rewriteTwins scales second measures, and converts the first that is foreign if none is in the cook's system.
func (r *rewriter) rewriteTwins(twins []*mention, s Stuff, convert bool) {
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
func (r *rewriter) countWithTwins(m *mention) {
	r.rewriteTwins(r.twinsOf(m), m.stuff, true)
	if r.factor == 1 {
		return
	}
	exact := times(m.Amount, r.factor)
	rounded := count(exact, m.stuff, m.sized)
	if m == r.main && m.Unit.Kind == language.NoUnit && itemOf(m.stuff.Food).beaten {
		r.remark = partOfOne(max(exact.Low, exact.High))
	}
	if rounded.Low == m.Low && rounded.High == m.High {
		return
	}
	r.write(m, rounded)
	if several := rounded.several(); several != (max(m.Low, m.High) > 1) {
		if m.Unit.Kind == language.NoUnit {
			r.edits = append(r.edits, r.nounEdits(m.numberEnd, several)...)
		} else if words, _ := r.phraseAt(m.numberEnd); len(words) > 0 {
			r.edits = append(r.edits, r.agreeAdjectives(words[:max(0, slices.Index(words, m.unitFrom))], several)...)
		}
	}
}

// partOfOne says how much of one beaten egg to use.
func partOfOne(eggs float64) wording.Phrase {
	switch {
	case eggs < 0.29:
		return wording.UseAQuarter
	case eggs < 0.4:
		return wording.UseAThird
	case eggs < 0.7:
		return wording.UseHalf
	}
	return ""
}

// convertSize gives the size of a fillet in the cook's system. A tin keeps its label's size, with the other beside it.
func (r *rewriter) convertSize(m *mention) {
	given := func(other *mention) bool { return other.role == size && SystemOf(other.Unit) == r.to }
	if !m.isMeasure() || !r.isForeign(m) || slices.ContainsFunc(r.mentions, given) {
		return
	}
	converted := r.kitchen.inSystem(m.Amount, r.to, Stuff{})
	if r.to == US && m.Unit.Kind == language.Volume {
		ounces := times(m.Amount, m.Unit.Base/r.words.Unit("fl oz").Base)
		converted, _ = quarters.round(ounces)
		converted.Unit = "fl oz"
	}
	if end := r.At(m.end - 1).To; m.of == nil || m.of.Unit.Kind == language.Packaged || r.containerAfter(m.end) > 0 {
		r.edits = append(r.edits, edit{end, end, "/" + r.kitchen.Write(converted)})
	} else {
		r.write(m, converted)
	}
}

// remove takes a second measure out, with the words and marks that only it needed.
func (r *rewriter) remove(m *mention) {
	from, to := r.leadIn(m)+1, m.end
	for r.says(to, wording.Total) {
		to++
	}
	if before := r.At(from - 1); before.Mark == '/' || before.Mark == '|' || before.Mark == '=' || before.Mark == '-' || before.Is(language.Or) {
		from--
	} else if after := r.At(to); before.Mark == '(' && (after.Mark == '/' || after.Mark == '|' || after.Is(language.Or)) {
		to++
	}
	r.edits = append(r.edits, r.replace(from, to, removed))
}
