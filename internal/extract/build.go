package extract

import (
	"cmp"
	"slices"
	"strings"

	"larder/internal/ingredient"
	"larder/internal/recipe"
)

// build makes a recipe from the object that graph.markup returns.
func build(markup *node, steps []recipe.Step, pageURL string) (*recipe.Recipe, error) {
	main, page := markup.get(recipeKey), markup.get(pageKey)
	lines := ingredientLines(main.get(ingredientKeys...))
	if len(lines) > maxListLength || len(steps) > maxListLength {
		return nil, recipe.Refuse(recipe.TooLarge, "The recipe has more than %d ingredients or steps.", maxListLength)
	}
	base := baseURL(cmp.Or(pageURL, page.get("url").raw()), page.get("base").raw())
	r := &recipe.Recipe{
		Card: recipe.Card{
			Title:        cmp.Or(main.get("name", "headline").plain(), page.get("title").plain()),
			Source:       recipe.Source{URL: pageURL, Publisher: publisher(main, page)},
			Author:       cmp.Or(names(main.get("author", "creator")), names(page.get("author"))),
			Description:  main.get("description", "summary").plain(),
			Language:     languageTag(main.get("inLanguage"), page.get("lang"), page.get("inLanguage"), page.get("locale")),
			ImageURL:     bestImage(base, main.get("image", "photo", "thumbnailUrl"), page.get("images")),
			PublishedAt:  firstDate(main.get("datePublished", "published"), page.get("datePublished"), main.get("dateCreated")),
			PrepMinutes:  minutes(main.get("prepTime")),
			CookMinutes:  cmp.Or(minutes(main.get("cookTime")), minutes(main.get("performTime"))),
			HasSteps:     len(steps) > 0,
			Rating:       rating(main.get("aggregateRating").first()),
			CommentCount: commentCount(main, page),
		},
		Steps:     steps,
		Nutrition: nutrition(main.get("nutrition").first()),
	}
	r.TotalMinutes = cmp.Or(minutes(main.get("totalTime", "duration")), r.PrepMinutes+r.CookMinutes)
	r.Yield, r.Servings = yield(main.get("recipeYield", "yield"))
	for _, line := range lines {
		r.Ingredients = append(r.Ingredients, ingredient.Parse(line))
	}
	ingredient.Annotate(r.Steps, r.Ingredients)
	return r, nil
}

// ingredientLines flattens lists and groups of ingredients. A lone block of text is split at its breaks.
func ingredientLines(property *node) []string {
	texts := ingredientTexts(nil, property)
	var lines []string
	for _, text := range texts {
		if len(texts) > 1 {
			lines = append(lines, plainText(text))
			continue
		}
		for _, line := range plainLines(text) {
			if !line.heading {
				lines = append(lines, line.text)
			}
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return !hasWords(line) })
}

func ingredientTexts(texts []string, property *node) []string {
	for value := range property.values() {
		if group := cmp.Or(value.get("itemListElement", "item", "list", "set"), value.get(ingredientKeys...)); group != nil {
			texts = ingredientTexts(texts, group)
		} else if value.kind == stringKind {
			texts = append(texts, value.text)
		} else if text := value.get("text"); text != nil {
			texts = append(texts, text.raw())
		} else {
			// A PropertyValue or HowToSupply keeps the amount apart from the name.
			amount := cmp.Or(value.get("requiredQuantity", "amount", "quantity"), value.get("value"))
			unit := cmp.Or(value.get("unitText", "unit"), amount.get("unitText"))
			texts = append(texts, strings.Join([]string{amount.raw(), unit.raw(), value.get("name").raw()}, " "))
		}
	}
	return texts
}
