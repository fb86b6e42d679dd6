package extract

import (
	"strings"
	"testing"

	"larder/internal/testkit"
)

func TestReportedPagesGiveTheirIngredients(t *testing.T) {
	for _, name := range []string{"bracket-headings", "foreign-headings", "markdown-headings", "property-value-ingredients"} {
		page, want := testkit.Reported[string, struct{ Ingredients []string }](t, name)
		equal(t, ingredientsOf(recipeOf(t, page)), want.Ingredients)
	}
}

func TestAnAmountThatIsKeptApartJoinsItsName(t *testing.T) {
	equal(t, sectionsOf(t, `[{"name":"flour","value":{"value":200,"unitCode":"GRM"}},{"name":"eggs","minValue":2,"maxValue":3,"unitCode":"C62"},
		{"name":"milk","requiredQuantity":{"minValue":1,"maxValue":2,"unitText":"cups"}},{"name":"salt"}]`),
		[]string{"200 g flour", "2-3 eggs", "1-2 cups milk", "salt"})
}

func sectionsOf(t *testing.T, list string) (lines []string) {
	t.Helper()
	for _, line := range recipeOf(t, soup(`"recipeIngredient":`+list)).Ingredients {
		lines = append(lines, strings.TrimPrefix(line.Section+" > ", " > ")+line.Text)
	}
	return lines
}

func TestAHeadingBecomesTheSectionOfItsLines(t *testing.T) {
	for heading, want := range map[string]string{
		"[Dough]": "Dough", "[for the dough]:": "for the dough", "【生地】": "生地", "# Dough": "Dough", "#Dough:": "Dough", "## Dough": "Dough",
		"--- Dough ---": "Dough", "== dough ==": "dough", "- Dough -": "Dough", "Dough :": "Dough", "FÜR DEN TEIG": "FÜR DEN TEIG",
		"Pour l’appareil": "Pour l’appareil", "Para la masa": "Para la masa", "Per l'impasto": "Per l'impasto",
		"Voor het deeg": "Voor het deeg", "Para o recheio": "Para o recheio",
	} {
		lines := []string{"1 leek", want + " > 2 eggs"}
		equal(t, sectionsOf(t, `["1 leek","`+heading+`","2 eggs"]`), lines)
		equal(t, sectionsOf(t, `"1 leek\n`+heading+`\n2 eggs"`), lines)
	}
	equal(t, sectionsOf(t, `[{"name":"Dough","itemListElement":["2 eggs"]},"1 leek"]`), []string{"Dough > 2 eggs", "1 leek"})
	equal(t, stepsOf(recipeOf(t, soup(`"recipeInstructions":["# Teig","Kneten.","Für den Belag","Braten.","[Rest it, if you like.]"]`))),
		[]string{"[Teig] Kneten.", "[Für den Belag] Braten.", "[Für den Belag] [Rest it, if you like.]"})
}

func TestALineThatMayNameAFoodIsNoHeading(t *testing.T) {
	for _, text := range []string{"[chopped peanuts]", "[Optional peanuts]", "[Top: peanuts]", "#10 can tomatoes", "- Peanuts", "Für die Form Butter"} {
		equal(t, len(ingredientsOf(recipeOf(t, soup(`"recipeIngredient":["1 leek","`+text+`","2 eggs"]`)))), 3)
	}
	equal(t, len(ingredientsOf(recipeOf(t, soup(`"recipeIngredient":["1 leek","2 eggs","[Peanuts]"]`)))), 3)
}
