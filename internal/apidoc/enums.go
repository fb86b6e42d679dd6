package apidoc

import (
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/rank"
	"larder/internal/kitchen/scale"
	"larder/internal/recipe"
)

const anySpelling = " Requests may also use other spellings, such as another letter case."

var enums = map[string]*huma.Schema{
	"Allergen":       enum("An allergen that a recipe can be required to be free of."+anySpelling, food.Allergens.Names()),
	"Diet":           enum("A diet that a recipe can be required to suit."+anySpelling, food.Diets.Names()),
	"DietOrAllergen": enum("A Diet or an Allergen.", slices.Concat(food.Diets.Names(), food.Allergens.Names())),
	"Course":         enum("A part of a meal, or a kind of dish."+anySpelling, dish.AllCourses.Names()),
	"Cuisine":        enum("Where a dish is from."+anySpelling, dish.AllCuisines.Names()),
	"Equipment":      enum("Something that a method needs."+anySpelling, recipe.EquipmentNames),
	"Sort":           enum("An order of search results.", rank.Sorts),
	"Units":          enum("A family of units to show amounts in.", []scale.System{scale.Metric, scale.US}),
	"Reason":         enum("Why there is no recipe, or why one was withdrawn. A later release may add reasons, so give an unknown one a default.", reasons),
}

// enumOfField goes by a field's or parameter's name, which means the same throughout the API.
var enumOfField = map[string]string{
	"allergens": "Allergen", "diets": "Diet", "unsuitable_for": "DietOrAllergen", "courses": "Course", "cuisines": "Cuisine",
	"equipment": "Equipment", "without_equipment": "Equipment", "sort": "Sort", "units": "Units", "reason": "Reason",
}

// reasons is held to the declarations by a test, since Go cannot list a type's constants.
var reasons = []recipe.Reason{
	recipe.OptedOut, recipe.RobotsDisallowed, recipe.RobotsUnreachable, recipe.CrawlDelay, recipe.AddressRefused, recipe.Paywalled,
	recipe.Challenged, recipe.NotPermitted, recipe.Unreachable, recipe.Gone, recipe.TooLarge, recipe.ListFull, recipe.NoRecipe, recipe.Incomplete,
	recipe.OffTopic, recipe.Filtered, recipe.Duplicate, recipe.PoorFit, recipe.NoCandidates, recipe.SearchFailed, recipe.Deadline,
	recipe.RateLimited, recipe.InvalidURL, recipe.Unavailable, recipe.NotFollowed, recipe.NoYouTubeKey, recipe.Unreadable,
	recipe.Edited, recipe.Removed, recipe.StepsRemoved, recipe.Expired, recipe.Hidden, recipe.NotFound,
}

func enum[T ~string](description string, values []T) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString, Description: description}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}
