package query

import (
	"slices"
	"strconv"

	"larder/internal/kitchen/rank"
)

// The API's names of what a query can set.
const (
	ingredient       = "ingredient"
	exclude          = "exclude"
	diets            = "diets"
	allergens        = "allergens"
	courses          = "courses"
	cuisines         = "cuisines"
	equipment        = "equipment"
	withoutEquipment = "without_equipment"
	maxMinutes       = "max_minutes"
	maxCalories      = "max_calories"
	minProtein       = "min_protein"
	maxCarbs         = "max_carbs"
)

var filterNames = []string{
	ingredient, exclude, diets, allergens, courses, cuisines, equipment, withoutEquipment, maxMinutes, maxCalories, minProtein, maxCarbs,
}

// Understood is how a query was read. Each filter is under the name of its own parameter.
type Understood struct {
	Words            string   `json:"words" doc:"What titles are searched for. It may be empty."`
	Ingredient       []string `json:"ingredient,omitempty" doc:"Foods to use."`
	Exclude          []string `json:"exclude,omitempty" doc:"Foods and words that are left out."`
	Diets            []string `json:"diets,omitempty" doc:"Diets that every result suits."`
	Allergens        []string `json:"allergens,omitempty" doc:"Allergens that every result is free of."`
	Courses          []string `json:"courses,omitempty" doc:"A result is of one of these courses."`
	Cuisines         []string `json:"cuisines,omitempty" doc:"A result is of one of these cuisines."`
	Equipment        []string `json:"equipment,omitempty" doc:"A result's method uses one of these."`
	WithoutEquipment []string `json:"without_equipment,omitempty" doc:"No result's method needs any of these."`
	MaxMinutes       int      `json:"max_minutes,omitempty" doc:"The longest total time."`
	MaxCalories      int      `json:"max_calories,omitempty" doc:"The most kcal in one serving."`
	MinProtein       int      `json:"min_protein,omitempty" doc:"The least grams of protein in one serving."`
	MaxCarbs         *int     `json:"max_carbs,omitempty" doc:"The most grams of carbohydrate in one serving."`
	Phrases          []Phrase `json:"phrases" doc:"The parts of q that gave the foods and filters, in their order."`

	// preferred holds words such as "easy", which no title needs.
	preferred []string
	// leftover says that the foods to use are cooked already.
	leftover   bool
	rewordings []rank.Rewording
	// vague marks a question such as "what should I cook", which any recipe answers.
	vague bool
}

// Phrase is one part of a query, and what it was read as.
type Phrase struct {
	Text     string   `json:"text" doc:"The words, as they were typed."`
	Filter   string   `json:"filter" doc:"The name of the parameter that they stand for."`
	Values   []string `json:"values" doc:"Its values. A number is given as text."`
	QWithout string   `json:"q_without" doc:"The query without this phrase. Search for it to take the reading back."`
	Note     string   `json:"note,omitempty" doc:"What the reading does not promise. Show it."`

	// at is the byte of the query at which the phrase begins.
	at int
}

func (u *Understood) apply(p Phrase) {
	lists := map[string]*[]string{
		ingredient: &u.Ingredient, exclude: &u.Exclude, diets: &u.Diets, allergens: &u.Allergens,
		courses: &u.Courses, cuisines: &u.Cuisines, equipment: &u.Equipment, withoutEquipment: &u.WithoutEquipment,
	}
	if list := lists[p.Filter]; list != nil {
		for _, value := range p.Values {
			if !slices.Contains(*list, value) {
				*list = append(*list, value)
			}
		}
		return
	}
	limit, _ := strconv.Atoi(p.Values[0])
	switch p.Filter {
	case maxMinutes:
		u.MaxMinutes = lower(u.MaxMinutes, limit)
	case maxCalories:
		u.MaxCalories = lower(u.MaxCalories, limit)
	case minProtein:
		u.MinProtein = max(u.MinProtein, limit)
	case maxCarbs:
		if u.MaxCarbs == nil || limit < *u.MaxCarbs {
			u.MaxCarbs = &limit
		}
	}
}

// lower returns the stricter of two limits, of which the first is 0 when it is not set.
func lower(set, limit int) int {
	if set == 0 {
		return limit
	}
	return min(set, limit)
}

// ruleOut adds to a request's filters what the query rules out, which is never loosened.
func (u *Understood) ruleOut(f rank.Filters) rank.Filters {
	f.Exclude, f.Diets = slices.Concat(f.Exclude, u.Exclude), slices.Concat(f.Diets, u.Diets)
	f.Allergens, f.WithoutEquipment = slices.Concat(f.Allergens, u.Allergens), slices.Concat(f.WithoutEquipment, u.WithoutEquipment)
	return f
}

// wishes returns the query's other filters, which near results may miss.
func (u *Understood) wishes() rank.Filters {
	return rank.Filters{
		Courses: u.Courses, Cuisines: u.Cuisines, Equipment: u.Equipment,
		MaxMinutes: u.MaxMinutes, MaxCalories: u.MaxCalories, MinProtein: u.MinProtein, MaxCarbs: u.MaxCarbs,
	}
}
