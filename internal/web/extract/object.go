package extract

import "larder/internal/recipe"

// FromObject reads a schema.org Recipe that comes without a page, or JSON-LD that holds one. An object
// that names no type counts as a Recipe. Source.URL is the address that the object gives, if any.
// The error is always a *recipe.Refusal.
func FromObject(data []byte) (*recipe.Recipe, error) {
	var parser jsonParser
	roots := parser.parse(string(data))
	if parser.err != nil {
		return nil, parser.err
	}
	if len(roots) == 1 && roots[0].kind == objectKind && roots[0].get("type", "graph") == nil {
		roots[0].children = append(roots[0].children, textMember("@type", "Recipe"))
	}
	g, tags := &graph{byID: map[string][]*node{}}, &pageTags{}
	g.add(roots)
	main := g.mainRecipe(tags, "")
	if main == nil {
		return nil, recipe.Refuse(recipe.NoRecipe, "The object is no schema.org Recipe.")
	}
	doc := &Document{Paywalled: g.paywalled(main)}
	if doc.Paywalled {
		return nil, doc.Refusal()
	}
	// A picture's relative address is one on the server that exported it, so there is no page to resolve it against.
	if err := doc.readRecipe(g, main, tags, Page{}); err != nil {
		return nil, err
	}
	// Mealie has the page's address in orgURL.
	if address := main.get("orgURL", "url").raw(); isLink(address) {
		doc.Recipe.Source.URL = address
	}
	return doc.Recipe, nil
}

// NutritionProperties returns a recipe's Nutrition under schema.org's names.
func NutritionProperties(facts map[string]string) map[string]string {
	properties := map[string]string{}
	for property, name := range nutrients {
		if text, found := facts[name]; found {
			properties[property] = text
		}
	}
	return properties
}
