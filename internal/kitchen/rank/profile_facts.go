package rank

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// grams is one more than a nutrient's whole grams in a serving, or 0 where the page gives none.
type grams uint8

func gramsOf(figure *float64, round func(float64) float64) grams {
	if figure == nil {
		return 0
	}
	return grams(min(round(*figure)+1, math.MaxUint8))
}

func (g grams) stated() bool { return g > 0 }
func (g grams) whole() int   { return int(g) - 1 }

// setNutrients rounds each figure the way that lets no recipe past its filter.
func (p *Profile) setNutrients(r *recipe.Recipe) {
	if n := parse.Nutrients(r); n != nil {
		p.Protein, p.Carbs = gramsOf(n.Protein, math.Floor), gramsOf(n.Carbohydrate, math.Ceil)
	}
	if p.Carbs == math.MaxUint8 {
		p.Carbs = 0 // too many to say
	}
}

// equipment has a bit for each of recipe.EquipmentNames.
type equipment uint8

// methodUnread marks a recipe that may need more than its title says.
const methodUnread equipment = 1 << 7

func (p *Profile) setEquipment(r *recipe.Recipe, read *parse.Reading) {
	names, reader := read.Equipment, read.Reader
	if names == nil || p.Language() != reader.Code {
		p.Equipment, names = methodUnread, slices.Concat(names, parse.EquipmentTitled(reader, field(r.Title, LongestTitle)))
	}
	for i, name := range recipe.EquipmentNames {
		if slices.Contains(names, name) {
			p.Equipment |= 1 << i
		}
	}
}

// Names returns the API's names of the equipment.
func (e equipment) Names() (names []string) {
	for i, name := range recipe.EquipmentNames {
		if e&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// parseEquipment takes "Air fryer" and "airfryer" for air_fryer.
func parseEquipment(typed string) (equipment, error) {
	letters := func(text string) string { return strings.ReplaceAll(language.Fold(text), " ", "") }
	for i, name := range recipe.EquipmentNames {
		if letters(name) == letters(typed) {
			return 1 << i, nil
		}
	}
	return 0, fmt.Errorf("unknown equipment %.60q: the accepted values are %s", typed, strings.Join(recipe.EquipmentNames, ", "))
}
