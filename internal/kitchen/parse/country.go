package parse

import (
	"net/url"
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// countryOf returns the country whose measures a recipe uses, or nil. Its domain counts most, then its
// language tag, then its words. A tag of the US is only a vote, since publishing tools set it by default.
func countryOf(l *language.Language, r *recipe.Recipe, lines []Line) *language.Country {
	if c := l.Country(domainEnding(r.Source.URL)); c != nil {
		return c
	}
	_, region, _ := strings.Cut(strings.ReplaceAll(r.Language, "_", "-"), "-")
	if c := l.Country(region); c != nil && c != l.Country(customaryCountry) {
		return c
	}
	return countryByWords(l, region, lines)
}

// These are the countries that English lines are taken to be from, when they mostly use cups or mostly grams.
const (
	customaryCountry = "us"
	metricCountry    = "gb"
)

func domainEnding(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	host := strings.TrimSuffix(u.Hostname(), ".")
	return host[strings.LastIndexByte(host, '.')+1:]
}

// countryByWords returns the one country with the most votes, or nil. The region of a tag has one, as
// has each word that only one country uses, and the system that most of the lines are measured in.
func countryByWords(l *language.Language, region string, lines []Line) (best *language.Country) {
	votes, customary, words := map[*language.Country]int{l.Country(region): 1}, 0, 0
	for i := range lines {
		line := &lines[i]
		for j := range line.Tokens {
			if line.cues&language.Regional != 0 && line.Says(j, language.Regional) {
				votes[line.CountryOf(j)]++
				words++
			}
		}
		switch a := line.Main; {
		case a == nil || a.Unit.Name == "pint":
		case a.Unit.System == language.US:
			customary++
		case a.Unit.System == language.Metric:
			customary--
		}
	}
	switch {
	case customary > 0 && !l.DecimalComma:
		votes[l.Country(customaryCountry)]++
	case customary < 0:
		votes[l.Country(metricCountry)]++
	case region == "" && words < 2:
		return nil // One word alone may be a brand's.
	}
	delete(votes, nil)
	most := 0
	for c, count := range votes {
		if count > most {
			best, most = c, count
		} else if count == most {
			best = nil
		}
	}
	return best
}
