package search

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// ParseCountry reads a country's two letters as a person types them. No country gives "".
func ParseCountry(text string) (string, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return "", nil
	}
	region, err := language.ParseRegion(text)
	region = region.Canonicalize()
	if err != nil || !region.IsCountry() {
		return "", fmt.Errorf("%q is not a country: give its two letters, such as DE or GB", text)
	}
	return region.String(), nil
}

// Brave refuses a country or a language that is not on its lists.
var (
	braveCountries = strings.Fields(`AR AT AU BE BR CA CH CL CN DE DK ES FI FR GB HK ID IN IT JP KR MX MY NL NO NZ PH PL PT RU SA SE TR TW US ZA`)
	braveLanguages = strings.Fields(`ar bg bn ca cs da de en es et eu fi fr gl gu he hi hr hu is it kn ko lt lv ml mr ms nb nl pa pl ro ru sk sl sr sv ta te th tr uk vi`)
	// braveSpellings goes by language and country, and then by language alone.
	braveSpellings = map[string]string{
		"en-GB": "en-gb", "pt-PT": "pt-pt", "pt": "pt-br", "ja": "jp", "no": "nb", "zh": "zh-hans", "zh-TW": "zh-hant", "zh-HK": "zh-hant",
	}
)

// braveLanguage returns "" for a language that Brave lacks.
func (q Query) braveLanguage() string {
	for _, tag := range []string{q.language() + "-" + q.Country, q.language()} {
		if spelling, listed := braveSpellings[tag]; listed {
			return spelling
		}
	}
	if slices.Contains(braveLanguages, q.language()) {
		return q.language()
	}
	return ""
}

// braveCountry is never left out, since Brave would then search the US for a German dish.
func (q Query) braveCountry() string {
	country := q.Country
	if country == "" {
		home, _ := language.Make(q.language()).Region()
		country = home.String()
	}
	if slices.Contains(braveCountries, country) {
		return country
	}
	return "ALL"
}

// searxngLocales are the pairs that SearXNG offers for our languages. With any other, it would let the country choose the language.
var searxngLocales = strings.Fields(`de-AT de-BE de-CH de-DE en-AU en-CA en-GB en-IE en-IN en-NZ en-PH en-SG en-US en-ZA
	es-AR es-CL es-CO es-ES es-MX es-PE fr-BE fr-CA fr-CH fr-FR it-CH it-IT nl-BE nl-NL pt-BR pt-PT`)

func (q Query) searxngLanguage() string {
	if locale := q.language() + "-" + q.Country; slices.Contains(searxngLocales, locale) {
		return locale
	}
	return q.language()
}
