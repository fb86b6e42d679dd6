package parse

import (
	"cmp"
	"math"
	"slices"

	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// Above these, a figure is a template's mistake.
const (
	mostCalories   = 20_000
	mostGrams      = 2_000
	mostMilligrams = 50_000
)

const (
	kilojoulesPerCalorie = 4.184
	saltPerSodium        = 2.5
	energyUnits          = language.Kilocalories | language.Kilojoules
	massUnits            = language.Micrograms | language.Milligrams | language.Grams
)

// Nutrients returns the publisher's figures for one serving, or nil if it gives none. It estimates nothing.
func Nutrients(r *recipe.Recipe) *recipe.Nutrients {
	share := servingShare(r)
	if share == 0 {
		return nil
	}
	grams := func(name string) *float64 {
		return within(share*mass(r.Nutrition[name], language.Grams)/1000, 0, mostGrams)
	}
	read := recipe.Nutrients{
		Calories:       within(share*energy(r.Nutrition["calories"]), 0.5, mostCalories),
		Protein:        grams("protein_content"),
		Fat:            grams("fat_content"),
		SaturatedFat:   grams("saturated_fat_content"),
		UnsaturatedFat: grams("unsaturated_fat_content"),
		TransFat:       grams("trans_fat_content"),
		Carbohydrate:   grams("carbohydrate_content"),
		Sugar:          grams("sugar_content"),
		Fiber:          grams("fiber_content"),
		Sodium:         within(share*sodium(r.Nutrition["sodium_content"]), 0, mostMilligrams),
		Cholesterol:    within(share*mass(r.Nutrition["cholesterol_content"], language.Milligrams), 0, mostMilligrams),
	}
	if read == (recipe.Nutrients{}) {
		return nil
	}
	return &read
}

// Calories returns the whole kcal of one serving, or 0.
func Calories(r *recipe.Recipe) int {
	if kcal := within(servingShare(r)*energy(r.Nutrition["calories"]), 0.5, mostCalories); kcal != nil {
		return int(math.Round(*kcal))
	}
	return 0
}

// servingShare returns the part of the figures that one serving has, or 0 if that is not known.
// Those of a food label, for 100 g, say nothing of a serving.
func servingShare(r *recipe.Recipe) float64 {
	if len(r.Nutrition) == 0 {
		return 0
	}
	size := english().Scan(r.Nutrition["serving_size"])
	figures := figuresOf(size)
	switch {
	case len(figures) == 1 && figures[0].value == 100 && isLabelsBasis(size):
		return 0
	case !size.SaysAnywhere(language.WholeRecipe) || !namesOnlyTheWhole(size):
		return 1
	case r.Servings > 0:
		return 1 / float64(r.Servings)
	}
	return 0
}

func isLabelsBasis(size *language.Text) bool {
	last := len(size.Tokens) - 1
	if size.At(last).Mark == '.' {
		last--
	}
	return size.At(last-1).Kind == language.Number && (size.Says(last, language.Grams) || size.At(last).Unit.Name == "ml")
}

// namesOnlyTheWhole tells "1 whole recipe" and "entire cake" from "1/8 of the recipe" and "1 whole muffin".
func namesOnlyTheWhole(size *language.Text) bool {
	for i, t := range size.Tokens {
		part := t.Kind == language.Number && t.Value != 1 || t.Is(language.FractionWord)
		thing := t.Kind == language.Word && !size.Says(i, language.WholeRecipe|language.SharedDish|language.Per) &&
			!t.Is(language.Determiner|language.Article|language.Of|language.Aim) && t.ID != language.Unknown
		if part || thing {
			return false
		}
	}
	return true
}

// figure is a number of a nutrition text, or the upper end of a range, with its unit if it has one.
type figure struct {
	value float64
	unit  language.Cue
	// grouped marks "1,250", which may be thousands.
	grouped, percent bool
}

// figuresOf reads "1850 kJ / 440 kcal", and "kJ: 1850 kcal: 440" too. A negative figure spoils them all.
func figuresOf(t *language.Text) (figures []figure) {
	if t.At(0).Mark == '-' && t.At(1).Kind == language.Number && t.At(1).Glued {
		return nil
	}
	var label language.Cue
	for i := 0; i < len(t.Tokens); i++ {
		if t.At(i).Kind != language.Number {
			label = cmp.Or(t.Cues(i)&(energyUnits|language.Milligrams), label)
			continue
		}
		value, next := t.Figure(i)
		if link := t.Skip(next, '-'); link > next && t.At(link).Kind == language.Number {
			i = link
			value, next = t.Figure(i)
		}
		f := figure{value: value, unit: label, grouped: t.At(i).Grouped && next == i+1, percent: t.At(next).Mark == '%'}
		if unit := t.Cues(next) & (energyUnits | massUnits); label == 0 && unit != 0 {
			f.unit, next = unit, next+1
		}
		figures, label, i = append(figures, f), 0, next-1
	}
	return figures
}

// upTo takes "1,250" for thousands if that is no more than most, and else for a decimal.
func (f figure) upTo(most float64) float64 {
	if f.grouped && f.value*1000 <= most {
		return f.value * 1000
	}
	return f.value
}

// energy prefers the publisher's kcal to its kJ. It is NaN where there is no figure.
func energy(written string) float64 {
	figures := figuresOf(english().Scan(written))
	if i := slices.IndexFunc(figures, func(f figure) bool { return f.unit&language.Kilocalories != 0 }); i >= 0 {
		return figures[i].upTo(mostCalories)
	}
	switch {
	case len(figures) == 0:
		return math.NaN()
	case figures[0].unit == language.Kilojoules:
		return math.Round(figures[0].upTo(mostCalories*kilojoulesPerCalorie) / kilojoulesPerCalorie)
	}
	return figures[0].upTo(mostCalories)
}

// mass reads the first figure, in milligrams. One without a unit is in the usual one.
func mass(written string, usual language.Cue) float64 {
	return milligramsOf(figuresOf(english().Scan(written)), usual)
}

func milligramsOf(figures []figure, usual language.Cue) float64 {
	if len(figures) == 0 || figures[0].percent {
		return math.NaN()
	}
	switch f := figures[0]; cmp.Or(f.unit&massUnits, usual) {
	case language.Micrograms:
		return f.upTo(mostMilligrams*1000) / 1000
	case language.Milligrams:
		return f.upTo(mostMilligrams)
	default:
		return f.value * 1000
	}
}

// sodium also reads a figure that is given as salt. A small one without a unit
// may be milligrams of sodium, or grams of either, and is left out.
func sodium(written string) float64 {
	const mostGramsOfSalt = 20
	t := english().Scan(written)
	figures := figuresOf(t)
	switch {
	case len(figures) == 0:
	case figures[0].unit == 0 && figures[0].value > 0 && figures[0].upTo(mostMilligrams) < mostGramsOfSalt:
		return math.NaN()
	case t.SaysAnywhere(language.Salt) && len(figures) == 1:
		return milligramsOf(figures, language.Milligrams) / saltPerSodium
	}
	return milligramsOf(figures, language.Milligrams)
}

// within returns the value to two places, or nil if it is out of bounds or no number.
// Templates print 0 for the calories that they lack.
func within(value, least, most float64) *float64 {
	if value >= least && value <= most {
		return new(math.Round(value*100) / 100)
	}
	return nil
}
