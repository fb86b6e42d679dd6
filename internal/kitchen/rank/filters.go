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
	Diets            []string `json:"diets,omitempty" query:"diets,explode" maxItems:"20" doc:"Diets that a recipe must suit, all of them."`
	Allergens        []string `json:"allergens,omitempty" query:"allergens,explode" maxItems:"20" doc:"Allergens that a recipe must be free of."`
	Exclude          []string `json:"exclude,omitempty" query:"exclude,explode" maxItems:"500" doc:"Foods that a recipe must not hold."`
	Require          []string `json:"require,omitempty" query:"require,explode" maxItems:"20" doc:"Foods that a recipe must use, all of them."`
	Courses          []string `json:"courses,omitempty" query:"courses,explode" maxItems:"20" doc:"A recipe must be of one of these courses."`
	Cuisines         []string `json:"cuisines,omitempty" query:"cuisines,explode" maxItems:"40" doc:"A recipe must be of one of these cuisines."`
	MaxMinutes       int      `json:"max_minutes,omitempty" query:"max_minutes" minimum:"1" doc:"The longest total time. A recipe that gives none fails."`
	MaxCalories      int      `json:"max_calories,omitempty" query:"max_calories" minimum:"1" doc:"The most kcal in one serving. A recipe that gives none fails."`
	MinProtein       int      `json:"min_protein,omitempty" query:"min_protein" minimum:"1" doc:"The least grams of protein in one serving, by the publisher's figures. A recipe that gives none fails."`
	MaxCarbs         *int     `json:"max_carbs,omitempty" minimum:"0" doc:"The most grams of carbohydrate in one serving, by the publisher's figures. A recipe that gives none fails."`
	Equipment        []string `json:"equipment,omitempty" query:"equipment,explode" maxItems:"20" doc:"A recipe's method must use one of these."`
	WithoutEquipment []string `json:"without_equipment,omitempty" query:"without_equipment,explode" maxItems:"20" doc:"A recipe's method must need none of these. One whose method was never read fails."`
	MaxMissing       *int     `json:"max_missing,omitempty" minimum:"0" doc:"The most foods that may be missing."`
	MaxToBuy         *int     `json:"max_to_buy,omitempty" minimum:"0" doc:"The most foods that may have to be bought."`
	SkipRecipes      []string `json:"skip_recipes,omitempty" query:"skip_recipes,explode" maxItems:"500" doc:"Ids of recipes that must not come. An id that is not held is passed over."`
	Staples          []string `json:"staples,omitempty" query:"staples,explode" maxItems:"500" doc:"Replaces water, salt, pepper and cooking oil as what is never missing. Empty for none."`
	Language         string   `json:"language,omitempty" query:"language" maxLength:"35" doc:"The cook's language, such as de: that of entries, of names in the answer and of dishes searched for. English entries are always understood. By default the server's."`
	Languages        []string `json:"languages,omitempty" query:"languages,explode" maxItems:"20" doc:"Those that recipes may be in. By default the cook's for what Larder chooses, and any for dishes and q."`
}

// limits are Filters once read.
type limits struct {
	// rules are all the filters but max_missing, which depends on the pantry.
	rules []rule
	// filterKey is equal for equal filters, and "" without any.
	filterKey            string
	maxMissing, maxToBuy int

	// The rest steers what is searched for.
	foodLimits
	courses         dish.Courses
	cuisines        dish.Cuisines
	limitsLanguages bool
	// styleWords ask a provider for recipes within the limits on time, nutrients and equipment.
	styleWords []string
}

// rule is one filter.
type rule struct {
	// field is the API's name for it, or "" for a rule of Larder's own.
	field  string
	admits func(*Profile) bool
	// unstated is nil unless the rule goes by a figure that a page may leave out.
	unstated func(*Profile) bool
	// limit is the bound on that figure, and styleWord our word for a recipe within it.
	limit     int
	styleWord string
	// wished marks a rule that was read from a search's words. Only such a rule is ever loosened.
	wished bool
}

func (c *Cook) setLimits(f Filters) error {
	diets, dietsErr := parseSet("diets", f.Diets, food.ParseDiet)
	allergens, allergensErr := parseSet("allergens", f.Allergens, food.ParseAllergen)
	languages, languagesErr := parseList("languages", f.Languages, language.Parse)
	lacked, lackedErr := parseSet("without_equipment", f.WithoutEquipment, parseEquipment)
	if err := cmp.Or(dietsErr, allergensErr, c.limitKind(f), languagesErr, lackedErr); err != nil {
		return err
	}
	if lacked != 0 {
		c.addFilter("without_equipment", lacked, func(p *Profile) bool { return p.Equipment&(lacked|methodUnread) == 0 })
	}
	c.limitLack(f)
	c.skipRecipes(f.SkipRecipes)
	c.limitLanguages(languages)
	c.limitFoods(diets, allergens, f.Exclude, f.Require)
	return nil
}

// limitKind adds the filters that say what kind of recipe is wanted, as opposed to what is ruled out.
func (l *limits) limitKind(f Filters) error {
	courses, coursesErr := parseSet("courses", f.Courses, dish.ParseCourse)
	cuisines, cuisinesErr := parseSet("cuisines", f.Cuisines, dish.ParseCuisine)
	used, usedErr := parseSet("equipment", f.Equipment, parseEquipment)
	if err := cmp.Or(coursesErr, cuisinesErr, usedErr); err != nil {
		return err
	}
	if courses != 0 {
		l.courses = courses
		l.addFilter("courses", courses, func(p *Profile) bool { return p.Courses&courses != 0 })
	}
	if cuisines != 0 {
		l.cuisines = cuisines
		l.addFilter("cuisines", cuisines, func(p *Profile) bool { return p.Cuisines&cuisines != 0 })
	}
	l.limitFigures(f)
	if used != 0 {
		l.addFilter("equipment", used, func(p *Profile) bool { return p.Equipment&used != 0 })
		l.addStyle(strings.ReplaceAll(used.Names()[0], "_", " "))
	}
	return nil
}

func (l *limits) limitFigures(f Filters) {
	if most := f.MaxMinutes; most > 0 {
		l.addFigure("max_minutes", most, "quick", func(p *Profile) (bool, bool) { return p.Minutes > 0, int(p.Minutes) <= most })
	}
	if most := f.MaxCalories; most > 0 {
		l.addFigure("max_calories", most, "light", func(p *Profile) (bool, bool) { return p.Calories > 0, int(p.Calories) <= most })
	}
	if least := f.MinProtein; least > 0 {
		l.addFigure("min_protein", least, "high protein", func(p *Profile) (bool, bool) { return p.Protein.stated(), p.Protein.whole() >= least })
	}
	if f.MaxCarbs != nil {
		most := *f.MaxCarbs
		l.addFigure("max_carbs", most, "low carb", func(p *Profile) (bool, bool) { return p.Carbs.stated(), p.Carbs.whole() <= most })
	}
}

func (l *limits) addFigure(field string, limit int, styleWord string, judge func(*Profile) (stated, within bool)) {
	l.add(fmt.Sprint(field, " ", limit), rule{
		field: field, limit: limit, styleWord: styleWord,
		admits: func(p *Profile) bool {
			stated, within := judge(p)
			return stated && within
		},
		unstated: func(p *Profile) bool {
			stated, _ := judge(p)
			return !stated
		},
	})
	l.addStyle(styleWord)
}

func (l *limits) addStyle(word string) {
	if !slices.Contains(l.styleWords, word) {
		l.styleWords = append(slices.Clip(l.styleWords), word)
	}
}

// addFilter adds the rule of a field whose value is a set.
func (l *limits) addFilter(field string, value interface{ Names() []string }, admits func(*Profile) bool) {
	l.add(fmt.Sprint(field, " ", value.Names()), rule{field: field, admits: admits})
}

func (l *limits) add(key string, r rule) {
	// Clipped, since a cook's copies share the list.
	l.rules, l.filterKey = append(slices.Clip(l.rules), r), l.filterKey+" "+key
}

func (l *limits) limitLanguages(languages []string) {
	l.limitsLanguages = len(languages) > 0
	if l.limitsLanguages {
		slices.Sort(languages)
		l.add("in "+strings.Join(languages, ","), rule{field: "languages", admits: func(p *Profile) bool { return slices.Contains(languages, p.Language()) }})
	}
}

func (l *limits) admits(p *Profile) bool {
	for i := range l.rules {
		if !l.rules[i].admits(p) {
			return false
		}
	}
	return true
}

// FailedFilters returns the API's names of the filters that a recipe fails, whatever the pantry.
func (c *Cook) FailedFilters(p *Profile) (fields []string) {
	for _, r := range c.rules {
		if r.field != "" && !slices.Contains(fields, r.field) && !r.admits(p) {
			fields = append(fields, r.field)
		}
	}
	return fields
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

func parseSet[T ~uint8 | ~uint16 | ~uint32 | ~uint64](field string, names []string, parse func(string) (T, error)) (set T, _ error) {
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

// forSuggestions is InOwnLanguage for a cook who wants dinner, unless courses were asked for.
func (c *Cook) forSuggestions() *Cook {
	own := c.InOwnLanguage()
	own.wantsDinner = c.courses == 0
	if own.wantsDinner {
		own.add("meals", rule{admits: func(p *Profile) bool { return isMeal(p.Courses) }})
	}
	return own
}

// mostVariantFoods keeps a variant's query short enough to find pages.
const mostVariantFoods = 2

// Variant returns the words to put before a dish's name in a search for a version
// that passes the filters, or "" if no words would help. None of it is typed text.
func (c *Cook) Variant() string {
	words := slices.Concat(c.styleWords, c.foodVariant())
	if len(words) == 0 && c.limitsLack() {
		return c.searchWord("simple")
	}
	return strings.Join(slices.Compact(c.searchWords(words...)), " ")
}
