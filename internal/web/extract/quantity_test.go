package extract

import (
	"testing"

	"larder/internal/recipe"
)

func TestUnitCodesAndBounds(t *testing.T) {
	checkProperty(t, "totalTime", func(r *recipe.Recipe) int { return r.TotalMinutes }, map[string]int{
		`{"value":2,"unitCode":"HUR"}`: 120, `{"minValue":1,"maxValue":1.5,"unitCode":"hur"}`: 90,
		`{"value":90,"unitCode":"SEC"}`: 2, `{"value":20,"unitCode":"MIN"}`: 20,
	})
	checkProperty(t, "recipeYield", func(r *recipe.Recipe) string { return r.Yield }, map[string]string{
		`{"value":500,"unitCode":"GRM"}`: "500 g", `{"minValue":4,"maxValue":6,"unitCode":"C62"}`: "4-6",
		`{"minValue":4,"maxValue":4}`: "4", `{"value":2,"unitText":"jars","unitCode":"C62"}`: "2 jars",
	})
	checkProperty(t, "nutrition", func(r *recipe.Recipe) string { return r.Nutrition["calories"] }, map[string]string{
		`{"calories":{"value":1200,"unitCode":"KJO"}}`: "1200 kJ",
	})
}
