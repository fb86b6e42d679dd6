package extract

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/language"

	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
	"larder/internal/webdate"
)

// A date, a duration or a number is never longer than this.
const maxShortField = 200

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

// names lists the people or organisations in a property.
func names(property *node) string {
	const most = 10
	var found []string
	for value := range property.values() {
		name := cmp.Or(value.name(), strings.TrimSpace(value.get("givenName").plain()+" "+value.get("familyName").plain()))
		name = strings.TrimPrefix(strings.TrimPrefix(name, "by "), "By ")
		isReference := strings.Contains(name, "://") || strings.HasPrefix(name, "#")
		if hasWords(name) && !isReference && !slices.Contains(found, name) && len(found) < most {
			found = append(found, name)
		}
	}
	return strings.Join(found, ", ")
}

func publisher(main, page *node) string {
	return cmp.Or(names(main.get("publisher").first()), names(page.get("siteName")),
		names(page.get("webSiteName")), names(page.get("publisher").first()))
}

// languageTag returns the first of the values that is a BCP 47 tag.
func languageTag(values ...*node) string {
	for _, value := range values {
		text := cmp.Or(value.raw(), value.get("alternateName").raw())
		if text == "" || len(text) > maxShortField {
			continue
		}
		if tag, err := language.Raw.Parse(text); err == nil && tag != language.Und {
			return tag.String()
		}
	}
	return ""
}

// firstDate returns the first of the values that is an unambiguous date, in UTC.
func firstDate(values ...*node) time.Time {
	for _, value := range values {
		// Sites give the start of 1970 for a date that they lack.
		if date := webdate.Parse(value.plain()); date.Year() > 1970 && date.Year() < 9999 {
			return date
		}
	}
	return time.Time{}
}

// count reads the first whole number in a property, with or without thousands separators.
func count(property *node) int {
	return int(parse.FirstNumber(property.raw(), true))
}

// rating puts every publisher's rating on the usual scale of five.
func rating(aggregate *node) *recipe.Rating {
	const scale = 5
	value := parse.FirstNumber(aggregate.get("ratingValue").raw(), false)
	if best := parse.FirstNumber(aggregate.get("bestRating").raw(), false); best > scale {
		value = value * scale / best
	}
	if value <= 0 || value > scale {
		return nil
	}
	return &recipe.Rating{
		Value: math.Round(value*100) / 100,
		Count: cmp.Or(count(aggregate.get("ratingCount")), count(aggregate.get("reviewCount"))),
	}
}

func commentCount(main, page *node) int {
	for counter := range main.get("interactionStatistic").values() {
		action := counter.get("interactionType")
		if name := term(action.raw()); action.is("CommentAction") || strings.HasPrefix(name, "Comment") {
			return cmp.Or(count(main.get("commentCount")), count(counter.get("userInteractionCount")))
		}
	}
	return cmp.Or(count(main.get("commentCount")), count(page.get("commentCount")))
}

// nutrients maps schema.org's NutritionInformation properties to the API's names.
var nutrients = map[string]string{
	"calories": "calories", "carbohydrateContent": "carbohydrate_content", "cholesterolContent": "cholesterol_content",
	"fatContent": "fat_content", "fiberContent": "fiber_content", "proteinContent": "protein_content",
	"saturatedFatContent": "saturated_fat_content", "servingSize": "serving_size", "sodiumContent": "sodium_content",
	"sugarContent": "sugar_content", "transFatContent": "trans_fat_content", "unsaturatedFatContent": "unsaturated_fat_content",
}

func nutrition(information *node) map[string]string {
	facts := map[string]string{}
	for property, name := range nutrients {
		value := information.get(property)
		text := quantityText(value.first())
		// Templates print the unit even when the number is missing.
		if strings.ContainsFunc(text, unicode.IsNumber) || text != "" && name == "serving_size" {
			facts[name] = text
		}
	}
	if len(facts) == 0 {
		return nil
	}
	return facts
}
