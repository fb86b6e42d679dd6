package food

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/language"
)

// Tags is a set of diets and allergens.
type Tags uint32

// The diets, then the allergens. Whatever rules out Crustacean or Mollusc also rules out Shellfish.
const (
	Vegetarian Tags = 1 << iota
	Vegan
	Pescatarian
	Gluten
	Dairy
	Egg
	Peanut
	TreeNut
	Fish
	Shellfish
	Soy
	Sesame
	Celery
	Mustard
	Lupin
	Sulphites
	Crustacean
	Mollusc
)

const dietCount = 3

var tagNames = []string{
	"vegetarian", "vegan", "pescatarian",
	"gluten", "dairy", "egg", "peanut", "tree_nut", "fish", "shellfish", "soy", "sesame",
	"celery", "mustard", "lupin", "sulphites", "crustacean", "mollusc",
}

// otherTagNames are the names that food labels and American spelling give to allergens.
var otherTagNames = map[string]string{
	"milk": "dairy", "soybean": "soy", "sesame seed": "sesame", "lupine": "lupin", "mollusk": "mollusc",
	"sulfites": "sulphites", "sulphur dioxide": "sulphites", "sulfur dioxide": "sulphites",
}

// DietNames returns the API's names of all diets.
func DietNames() []string { return slices.Clone(tagNames[:dietCount]) }

// AllergenNames returns the API's names of all allergens.
func AllergenNames() []string { return slices.Clone(tagNames[dietCount:]) }

// Names returns the API's names of the tags. It is never nil.
func (t Tags) Names() []string {
	names := []string{}
	for i, name := range tagNames {
		if t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// ParseDiet reads a diet's name as a person types it.
func ParseDiet(name string) (Tags, error) { return parseTag("diet", name, 0, dietCount) }

// ParseAllergen reads an allergen's name as a person types it.
func ParseAllergen(name string) (Tags, error) {
	return parseTag("allergen", name, dietCount, len(tagNames))
}

func parseTag(kind, name string, first, end int) (Tags, error) {
	if i, ok := tagPositions()[tagKey(name)]; ok && first <= i && i < end {
		return 1 << i, nil
	}
	return 0, fmt.Errorf("unknown %s %.60q: the accepted values are %s", kind, name, strings.Join(tagNames[first:end], ", "))
}

func tagKey(name string) string { return strings.Join(Words(name), "") }

// tagPositions finds a tag in tagNames by the tagKey of any of its names.
var tagPositions = sync.OnceValue(func() map[string]int {
	positions := map[string]int{}
	for i, name := range tagNames {
		positions[tagKey(name)] = i
	}
	for other, name := range otherTagNames {
		positions[tagKey(other)] = slices.Index(tagNames, name)
	}
	return positions
})

// Content is a set of the things in a food that rule something out. It is kept
// apart from Tags so that "dairy-free" can lift vegan only where dairy was the cause.
type Content uint32

type contentKind struct {
	name     string
	rulesOut Tags
}

var contentKinds = []contentKind{
	{"meat", Vegetarian | Vegan | Pescatarian},
	{"fish", Vegetarian | Vegan | Fish},
	{"crustacean", Vegetarian | Vegan | Shellfish | Crustacean},
	{"mollusc", Vegetarian | Vegan | Shellfish | Mollusc},
	{"rennet", Vegetarian | Vegan},
	{"insect", Vegetarian | Vegan},
	{"dairy", Vegan | Dairy},
	{"egg", Vegan | Egg},
	{"honey", Vegan},
	{"gluten", Gluten},
	{"peanut", Peanut},
	{"tree nut", TreeNut},
	{"soy", Soy},
	{"sesame", Sesame},
	{"celery", Celery},
	{"mustard", Mustard},
	{"lupin", Lupin},
	{"sulphites", Sulphites},
}

// RulesOut returns the diets and allergens that the content is unsuitable for.
func (c Content) RulesOut() Tags {
	var tags Tags
	for i := 0; c != 0; i, c = i+1, c>>1 {
		if c&1 != 0 {
			tags |= contentKinds[i].rulesOut
		}
	}
	return tags
}

// replacedBy lists what imitations are often made of.
var replacedBy = map[string]string{"meat": "soy, gluten", "fish": "soy", "dairy": "soy, tree nut"}

// Replacements returns what may take the place of c in a product free of it.
func (c Content) Replacements() Content {
	var all Content
	for i := 0; c != 0; i, c = i+1, c>>1 {
		if c&1 != 0 {
			instead, _ := parseContent(replacedBy[contentKinds[i].name]) // the names are ours
			all |= instead
		}
	}
	return all
}

// parseContent reads a list from a data file, where "shellfish" is short for both of its kinds.
func parseContent(list string) (Content, error) {
	var c Content
	for _, name := range language.SplitList(strings.ReplaceAll(list, "shellfish", "crustacean, mollusc")) {
		i := slices.IndexFunc(contentKinds, func(k contentKind) bool { return k.name == name })
		if i < 0 {
			var accepted []string
			for _, k := range contentKinds {
				accepted = append(accepted, k.name)
			}
			return 0, fmt.Errorf("%q is not one of %s", name, strings.Join(accepted, ", "))
		}
		c |= 1 << i
	}
	return c, nil
}
