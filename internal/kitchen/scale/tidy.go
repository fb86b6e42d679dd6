package scale

import (
	"regexp"
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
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
	text = language.SingleSpaced(text)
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

// writeFractions writes "0.25 cup" as "¼ cup". Metric amounts keep their decimals.
func (r *rewriter) writeFractions() {
	for _, m := range r.Amounts {
		if m.Role == parse.Size || m.Unit.System == Metric {
			continue
		}
		for i := m.From; i < m.NumberEnd; i++ {
			token := r.At(i)
			isDecimal := token.Kind == language.Number && strings.ContainsAny(r.Written(i, i+1), ".,") && !(token.Grouped && isWhole(m.Low) && m.Low > 100)
			if fraction, ok := language.WriteFraction(token.Value); ok && isDecimal && (i == m.From || m.High > 0) {
				r.edits = append(r.edits, r.replace(i, i+1, fraction))
			}
		}
	}
}
