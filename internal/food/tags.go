package food

import (
	"fmt"
	"slices"
	"strings"
)

// Tags is a set of diets and allergens.
type Tags uint16

// The diets, then the allergens.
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
)

const dietCount = 3

var tagNames = []string{
	"vegetarian", "vegan", "pescatarian",
	"gluten", "dairy", "egg", "peanut", "tree_nut", "fish", "shellfish", "soy", "sesame",
}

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
	typed := strings.Join(Words(name), "")
	for i := first; i < end; i++ {
		if typed == strings.ReplaceAll(tagNames[i], "_", "") {
			return 1 << i, nil
		}
	}
	return 0, fmt.Errorf("unknown %s %.60q: the accepted values are %s", kind, name, strings.Join(tagNames[first:end], ", "))
}

// content is a set of the things in a food that rule something out. It is kept
// apart from Tags so that "dairy-free" can lift vegan only where dairy was the cause.
type content uint16

type contentKind struct {
	name     string
	rulesOut Tags
}

var contentKinds = []contentKind{
	{"meat", Vegetarian | Vegan | Pescatarian},
	{"fish", Vegetarian | Vegan | Fish},
	{"shellfish", Vegetarian | Vegan | Shellfish},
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
}

func (c content) rulesOut() Tags {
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

// replacements returns what may take the place of c in a product free of it.
func (c content) replacements() content {
	var all content
	for i := 0; c != 0; i, c = i+1, c>>1 {
		if c&1 != 0 {
			instead, _ := parseContent(replacedBy[contentKinds[i].name]) // the names are ours
			all |= instead
		}
	}
	return all
}

func parseContent(list string) (content, error) {
	var c content
	for _, name := range splitList(list) {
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
