package extract

import (
	"cmp"
	"regexp"
	"strings"
)

const (
	eaters      = `serv(?:ing|e)|people|person|pessoa|por[tcszç]|racion|kişi|osob|порц|人`
	amountRange = `(\d+)(?:[.,]\d+)?(?: ?(?:[-–—~]|to|or|à|a|bis|tot) ?\d+)?`
	maxServings = 1000
)

var (
	statedServings = regexp.MustCompile(`(?:serves|servings?:|feeds) ?(?:about |up to )?(\d+)|` + amountRange + ` ?(?:\([^)]*\) ?)?(?:` + eaters + `)`)
	firstAmount    = regexp.MustCompile(amountRange + `(?: ?\d/\d)?[ -]*(\pL*)`)
	lessThanOne    = regexp.MustCompile(`^\D*\d/\d`)
	// measures are units of bulk or size: "500 g" does not say how many it feeds.
	measures     = regexp.MustCompile(`^(g|gr|grams?|kg|ml|cl|dl|l|lit(er|re)s?|oz|ounces?|lbs?|pounds?|inch|cm|x)$`)
	smallNumbers = strings.NewReplacer("one", "1", "two", "2", "three", "3", "four", "4", "five", "5", "six", "6",
		"seven", "7", "eight", "8", "nine", "9", "ten", "10", "twelve", "12")
	dozens      = strings.NewReplacer("half a dozen", "6", "a half dozen", "6", "a dozen", "12")
	smallNumber = regexp.MustCompile(`\b(one|two|three|four|five|six|seven|eight|nine|ten|twelve)\b`)
)

// yield returns the publisher's most telling words for what the recipe makes, and
// the number of servings or pieces in them. Of a range that is the lower end.
func yield(property *node) (text string, servings int) {
	for value := range property.values() {
		said := strings.TrimSuffix(quantityText(value), " undefined")
		if len(said) > len(text) && len(said) <= maxShortField && hasWords(said) && said != "0" {
			text = said
		}
		if servings == 0 && len(said) <= maxShortField {
			servings = parseServings(said)
		}
	}
	// Of ["1", "1 loaf (12 servings)"], the words know better.
	if statedServings.MatchString(strings.ToLower(text)) {
		servings = cmp.Or(parseServings(text), servings)
	}
	return text, servings
}

func parseServings(text string) int {
	text = smallNumber.ReplaceAllStringFunc(dozens.Replace(strings.ToLower(text)), smallNumbers.Replace)
	var servings float64
	if m := statedServings.FindStringSubmatch(text); m != nil {
		servings = decimal(m[1] + m[2])
	} else if m := firstAmount.FindStringSubmatch(text); m != nil && !measures.MatchString(m[2]) && !lessThanOne.MatchString(text) {
		if servings = decimal(m[1]); m[2] == "dozen" {
			servings = decimal(m[0]) * 12
		}
	}
	if servings > maxServings {
		return 0
	}
	return int(servings)
}
