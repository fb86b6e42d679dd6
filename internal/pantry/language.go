package pantry

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/language"

	"larder/internal/food"
	"larder/internal/recipe"
)

const (
	defaultLanguage = "en"
	unknownLanguage = "und"
)

// parseLanguage returns the language of a tag such as "en-GB" or "pt_BR".
func parseLanguage(tag string) (string, error) {
	code, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-"), "-")
	base, err := language.ParseBase(code)
	if err != nil {
		return "", fmt.Errorf("%q is not a language: give a code such as en", tag)
	}
	return base.String(), nil
}

// languageOf lets the lines overrule a page that names no language, or the wrong one.
func languageOf(r *recipe.Recipe, lines []food.Line) string {
	known := 0
	for _, line := range lines {
		known += oneIf(line.Known)
	}
	named, _ := parseLanguage(r.Language)
	switch {
	case 2*known > len(lines), 4*known >= len(lines) && cmp.Or(named, defaultLanguage) == defaultLanguage:
		return defaultLanguage
	case named == "", named == defaultLanguage:
		return unknownLanguage
	}
	return named
}
