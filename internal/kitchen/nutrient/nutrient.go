// Package nutrient turns a publisher's nutrition text into numbers. It estimates nothing.
package nutrient

import (
	"math"
	"regexp"
	"strconv"
	"strings"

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
	number               = `\d+ \d/\d|\d/\d|\d+(?:[.,' \x{a0}\x{202f}]\d{3}\b)*(?:[.,]\d+)*|[.,]\d+`
)

var (
	// figure is a number, or the upper end of a range, with the word after it.
	figure = regexp.MustCompile(`(-?)(?:[\d.,]+ ?[-–] ?)?(` + number + `) ?(\pL*)`)
	// labelled has its unit first: "kJ: 1850".
	labelled  = regexp.MustCompile(`^[^\d]*\b(kj|kcal|mg)\b[^\d]*$`)
	thousands = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	grouping  = strings.NewReplacer(" ", "", "'", "", "\u00a0", "", "\u202f", "")
	// per100 is the basis of a food label, which is no serving.
	per100 = regexp.MustCompile(`(?i)^\D*100 ?(g|ml)\pL*\.?$`)
)

// Read returns the figures for one serving in a recipe's Nutrition, or nil if it has none.
func Read(nutrition map[string]string) *recipe.Nutrients {
	if len(nutrition) == 0 || per100.MatchString(nutrition["serving_size"]) {
		return nil
	}
	read := recipe.Nutrients{
		Calories:       energy(nutrition["calories"]),
		Protein:        grams(nutrition["protein_content"]),
		Fat:            grams(nutrition["fat_content"]),
		SaturatedFat:   grams(nutrition["saturated_fat_content"]),
		UnsaturatedFat: grams(nutrition["unsaturated_fat_content"]),
		TransFat:       grams(nutrition["trans_fat_content"]),
		Carbohydrate:   grams(nutrition["carbohydrate_content"]),
		Sugar:          grams(nutrition["sugar_content"]),
		Fiber:          grams(nutrition["fiber_content"]),
		Sodium:         milligrams(nutrition["sodium_content"]),
		Cholesterol:    milligrams(nutrition["cholesterol_content"]),
	}
	if read == (recipe.Nutrients{}) {
		return nil
	}
	return &read
}

// Calories returns the whole kcal of one serving in a recipe's Nutrition, or 0.
func Calories(nutrition map[string]string) int {
	if kcal := energy(nutrition["calories"]); kcal != nil && !per100.MatchString(nutrition["serving_size"]) {
		return int(math.Round(*kcal))
	}
	return 0
}

// reading is one figure of a text.
type reading struct{ digits, unit string }

func readings(text string) (found []reading) {
	text = strings.ToLower(strings.TrimSpace(text))
	from := 0
	for _, at := range figure.FindAllStringSubmatchIndex(text, 3) {
		if negative := at[0] == 0 && at[3] > at[2]; negative {
			return nil
		}
		r := reading{text[at[4]:at[5]], text[at[6]:at[7]]}
		if label := labelled.FindStringSubmatch(text[from:at[0]]); label != nil {
			r.unit = label[1]
			at[1] = at[5]
		}
		found, from = append(found, r), at[1]
	}
	return found
}

func (r reading) in(prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(r.unit, prefix) {
			return true
		}
	}
	return false
}

// value reads the digits. "1,250" is thousands if that is no more than most, and else a decimal.
func (r reading) value(most float64) float64 {
	if whole, part, mixed := strings.Cut(r.digits, " "); mixed && strings.Contains(part, "/") {
		return reading{digits: whole}.value(0) + reading{digits: part}.value(0)
	}
	if above, below, ok := strings.Cut(r.digits, "/"); ok {
		return reading{digits: above}.value(0) / reading{digits: below}.value(0)
	}
	digits := strings.ReplaceAll(grouping.Replace(r.digits), ",", ".")
	if last := strings.LastIndex(digits, "."); last > 0 {
		digits = strings.ReplaceAll(digits[:last], ".", "") + digits[last:]
	}
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return math.NaN()
	}
	if thousands.MatchString(r.digits) && value*1000 <= most {
		return value * 1000
	}
	return value
}

// energy prefers the publisher's kcal to its kJ. Templates print 0 for a figure that they lack.
func energy(text string) *float64 {
	kcal := math.NaN()
	for i, r := range readings(text) {
		switch {
		case r.in("kcal", "cal", "kal", "kilocal", "kilokal"):
			return within(r.value(mostCalories), 0.5, mostCalories)
		case i == 0 && r.in("kj", "kiloj"):
			kcal = math.Round(r.value(mostCalories*kilojoulesPerCalorie) / kilojoulesPerCalorie)
		case i == 0:
			kcal = r.value(mostCalories)
		}
	}
	return within(kcal, 0.5, mostCalories)
}

// mass reads the first figure, in milligrams. One without a unit is worth bare milligrams each.
func mass(text string, bare float64) float64 {
	found := readings(text)
	if len(found) == 0 {
		return math.NaN()
	}
	switch r := found[0]; {
	case strings.Contains(text, r.digits+"%") || strings.Contains(text, r.digits+" %"):
		return math.NaN()
	case r.in("µg", "μg", "mcg", "microg", "mikrog"):
		return r.value(mostMilligrams*1000) / 1000
	case r.in("mg", "millig", "milig", "мг"), bare == 1 && !r.in("g", "г"):
		return r.value(mostMilligrams)
	default:
		return r.value(0) * 1000
	}
}

func grams(text string) *float64      { return within(mass(text, 1000)/1000, 0, mostGrams) }
func milligrams(text string) *float64 { return within(mass(text, 1), 0, mostMilligrams) }

// within returns the value to two places, or nil if it is out of bounds or no number.
func within(value, least, most float64) *float64 {
	if value >= least && value <= most {
		return new(math.Round(value*100) / 100)
	}
	return nil
}
