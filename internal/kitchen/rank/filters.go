package rank

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// Filters say which recipes a cook accepts. Suggestions and search both take
// these fields as they are tagged here. A new filter is a field here and a rule in setLimits.
type Filters struct {
	Diets       []string `json:"diets,omitempty" query:"diets,explode" maxItems:"20" doc:"Diets that a recipe must suit, all of them."`
	Allergens   []string `json:"allergens,omitempty" query:"allergens,explode" maxItems:"20" doc:"Allergens that a recipe must be free of."`
	Exclude     []string `json:"exclude,omitempty" query:"exclude,explode" maxItems:"500" doc:"Foods that a recipe must not hold."`
	Require     []string `json:"require,omitempty" query:"require,explode" maxItems:"20" doc:"Foods that a recipe must use, all of them."`
	Courses     []string `json:"courses,omitempty" query:"courses,explode" maxItems:"20" doc:"A recipe must be of one of these courses."`
	Cuisines    []string `json:"cuisines,omitempty" query:"cuisines,explode" maxItems:"40" doc:"A recipe must be of one of these cuisines."`
	MaxMinutes  int      `json:"max_minutes,omitempty" query:"max_minutes" minimum:"1" doc:"The longest total time. A recipe that gives none fails."`
	MaxCalories int      `json:"max_calories,omitempty" query:"max_calories" minimum:"1" doc:"The most kcal in one serving. A recipe that gives none fails."`
	MaxMissing  *int     `json:"max_missing,omitempty" minimum:"0" doc:"The most foods that may be missing."`
	Staples     []string `json:"staples,omitempty" query:"staples,explode" maxItems:"500" doc:"Replaces water, salt, pepper and cooking oil as what is never missing. Empty for none."`
	Language    string   `json:"language,omitempty" query:"language" maxLength:"35" doc:"The cook's language, such as de: that of entries, of names in the answer and of dishes searched for. English entries are always understood. By default the server's."`
	Languages   []string `json:"languages,omitempty" query:"languages,explode" maxItems:"20" doc:"Those that recipes may be in. By default the cook's for what Larder chooses, and any for dishes and q."`
}

// limits are Filters once read.
type limits struct {
	// rules are all the filters but max_missing, which depends on the pantry.
	rules []func(*Profile) bool
	// filterKey is equal for equal filters, and "" without any.
	filterKey  string
	maxMissing int

	// The rest steers what is searched for.
	foodLimits
	courses         dish.Courses
	cuisines        dish.Cuisines
	limitsLanguages bool
	quick, light    bool
}

const anyMissing = -1

func (c *Cook) setLimits(f Filters) error {
	diets, dietsErr := parseSet("diets", f.Diets, food.ParseDiet)
	allergens, allergensErr := parseSet("allergens", f.Allergens, food.ParseAllergen)
	courses, coursesErr := parseSet("courses", f.Courses, dish.ParseCourse)
	cuisines, cuisinesErr := parseSet("cuisines", f.Cuisines, dish.ParseCuisine)
	languages, languagesErr := parseList("languages", f.Languages, language.Parse)
	if err := cmp.Or(dietsErr, allergensErr, coursesErr, cuisinesErr, languagesErr); err != nil {
		return err
	}
	c.limits = limits{
		maxMissing: anyMissing, courses: courses, cuisines: cuisines,
		quick: f.MaxMinutes > 0, light: f.MaxCalories > 0,
	}
	if courses != 0 {
		c.addRule(fmt.Sprint("courses ", courses.Names()), func(p *Profile) bool { return p.Courses&courses != 0 })
	}
	if cuisines != 0 {
		c.addRule(fmt.Sprint("cuisines ", cuisines.Names()), func(p *Profile) bool { return p.Cuisines&cuisines != 0 })
	}
	if most := f.MaxMinutes; most > 0 {
		c.addRule(fmt.Sprint("minutes ", most), func(p *Profile) bool { return p.Minutes > 0 && int(p.Minutes) <= most })
	}
	if most := f.MaxCalories; most > 0 {
		c.addRule(fmt.Sprint("calories ", most), func(p *Profile) bool { return p.Calories > 0 && int(p.Calories) <= most })
	}
	if f.MaxMissing != nil {
		c.maxMissing = max(*f.MaxMissing, 0)
		c.filterKey += fmt.Sprint(" missing ", c.maxMissing)
	}
	c.limitLanguages(languages)
	c.limitFoods(diets|allergens, f.Exclude, f.Require)
	return nil
}

func (l *limits) addRule(key string, admits func(*Profile) bool) {
	// Clipped, since a cook's copies share the list.
	l.rules, l.filterKey = append(slices.Clip(l.rules), admits), l.filterKey+" "+key
}

func (l *limits) limitLanguages(languages []string) {
	if l.limitsLanguages = len(languages) > 0; l.limitsLanguages {
		slices.Sort(languages)
		l.addRule("in "+strings.Join(languages, ","), func(p *Profile) bool { return slices.Contains(languages, p.Language()) })
	}
}

func (l *limits) admits(p *Profile) bool {
	for _, admits := range l.rules {
		if !admits(p) {
			return false
		}
	}
	return true
}

// parseList reads names that may be listed, joined with commas, or both.
func parseList[T any](field string, names []string, parse func(string) (T, error)) (values []T, _ error) {
	for _, list := range names {
		for name := range strings.SplitSeq(list, ",") {
			if strings.TrimSpace(name) == "" {
				continue
			}
			value, err := parse(name)
			if err != nil {
				return nil, &FieldError{field, err.Error()}
			}
			values = append(values, value)
		}
	}
	return values, nil
}

func parseSet[T ~uint16 | ~uint32 | ~uint64](field string, names []string, parse func(string) (T, error)) (set T, _ error) {
	values, err := parseList(field, names, parse)
	for _, value := range values {
		set |= value
	}
	return set, err
}

// InOwnLanguage returns the cook for whom Larder chooses: unless languages were asked for, only the cook's own passes.
func (c *Cook) InOwnLanguage() *Cook {
	own := *c
	if !own.limitsLanguages {
		own.limitLanguages([]string{c.reader.Code})
	}
	return &own
}

// noMeals are the courses that are suggested only when asked for.
const noMeals = dish.Sauce | dish.Drink

// isMeal lets a ragù through, which is both a sauce and a main. What has no course is not for eating.
func isMeal(courses dish.Courses) bool {
	return courses != 0 && (courses&noMeals == 0 || courses&dish.Main != 0)
}

// ForSuggestions is InOwnLanguage for a cook who wants dinner, unless courses were asked for.
func (c *Cook) ForSuggestions() *Cook {
	own := c.InOwnLanguage()
	if own.wantsDinner = c.courses == 0; own.wantsDinner {
		own.addRule("meals", func(p *Profile) bool { return isMeal(p.Courses) })
	}
	return own
}

// mostVariantFoods keeps a variant's query short enough to find pages.
const mostVariantFoods = 2

// Variant returns the words to put before a dish's name in a search for a version
// that passes the filters, or "" if no words would help. None of it is typed text.
func (c *Cook) Variant() string {
	var words []string
	if c.quick {
		words = append(words, "quick")
	}
	if c.light {
		words = append(words, "light")
	}
	if words = append(words, c.foodVariant()...); len(words) == 0 && c.maxMissing != anyMissing {
		return dish.In(c.reader).SearchWord("simple")
	}
	return strings.Join(slices.Compact(c.searchWords(words...)), " ")
}
