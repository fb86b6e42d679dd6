package scale

import (
	"regexp"
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/wording"
)

// slips are what recipe plug-ins leave in a line, and what taking out a second measure does.
var slips = []struct {
	pattern *regexp.Regexp
	mended  string
}{
	{regexp.MustCompile(`\(\s*(?:[,;]\s*|-\s+)*`), "("},
	{regexp.MustCompile(`[\s,;]+\)`), ")"},
	{regexp.MustCompile(`\s*(\(\)|\[\s*\])`), ""},
	{regexp.MustCompile(`\(\(((?:[^()]|\([^()]*\))*)\)\)`), "($1)"},
	{regexp.MustCompile(`(?:\s*,)*\s*([,;])(\s|$)`), "$1$2"},
	{regexp.MustCompile(`[\s,;]+$`), ""},
}

// tidy mends a line's spaces, commas and brackets.
func tidy(text string) string {
	text = strings.Join(strings.FieldsFunc(text, language.IsSpace), " ")
	const deepest = 4
	for range deepest {
		if !hasSlip(text) {
			break
		}
		for _, slip := range slips {
			text = slip.pattern.ReplaceAllString(text, slip.mended)
		}
	}
	return text
}

// hasSlip spares most lines the patterns.
func hasSlip(text string) bool {
	for _, sign := range []string{"((", "()", "( ", "(,", "(;", "(- ", " )", ",)", ";)", " ,", " ;", ",,", "[ ]"} {
		if strings.Contains(text, sign) {
			return true
		}
	}
	return strings.HasSuffix(text, ",") || strings.HasSuffix(text, ";")
}

// fractionEdits writes "0.25 cup" as "¼ cup". Metric amounts keep their decimals.
func (l *line) fractionEdits() (edits []edit) {
	for _, m := range l.mentions {
		if m.role == size || SystemOf(m.Unit) == Metric {
			continue
		}
		for i := m.from; i < m.numberEnd; i++ {
			token := l.At(i)
			isDecimal := token.Kind == language.Number && strings.ContainsAny(l.source(i, i+1), ".,") && !(token.Grouped && isWhole(m.Low) && m.Low > 100)
			if fraction, ok := wording.Fraction(token.Value); ok && isDecimal && (i == m.from || m.High > 0) {
				edits = append(edits, l.replace(i, i+1, fraction))
			}
		}
	}
	return edits
}
