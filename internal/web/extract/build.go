package extract

import (
	"cmp"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
)

// build makes a recipe from the object that graph.markup returns.
func build(markup *node, steps []recipe.Step, pageURL string) (*recipe.Recipe, *parse.Reading, error) {
	main, page := markup.get(recipeKey), markup.get(pageKey)
	lines := ingredientLines(main)
	base := baseURL(cmp.Or(pageURL, page.get("url").raw()), page.get("base").raw())
	r := &recipe.Recipe{
		Card: recipe.Card{
			Title:        cmp.Or(main.get(titleKeys...).plain(), page.get("title").plain()),
			Source:       recipe.Source{URL: pageURL, Publisher: publisher(main, page)},
			Author:       cmp.Or(names(main.get("author", "creator")), names(page.get("author"))),
			Description:  main.get("description", "summary").plain(),
			Language:     languageTag(main.get("inLanguage"), page.get("lang"), page.get("inLanguage"), page.get("locale")),
			ImageURL:     bestImage(base, main.get("image", "photo", "thumbnailUrl"), page.get("images")),
			PublishedAt:  firstDate(main.get("datePublished", "published"), page.get("datePublished"), main.get("dateCreated")),
			HasSteps:     len(steps) > 0,
			Rating:       rating(main.get("aggregateRating").first()),
			CommentCount: commentCount(main, page),
		},
		Steps:     steps,
		Nutrition: nutrition(main.get("nutrition").first()),
	}
	for _, line := range lines {
		r.Ingredients = append(r.Ingredients, recipe.Ingredient{Text: line.text, Section: line.section})
	}
	if refusal := r.Oversized(); refusal != nil {
		return nil, nil, refusal
	}
	var reader *food.Reader
	reader, r.Language = parse.ReaderOfLines(r.Language, textsOf(lines))
	r.PrepMinutes = minutes(reader, main.get("prepTime"))
	r.CookMinutes = cmp.Or(minutes(reader, main.get("cookTime")), minutes(reader, main.get("performTime")))
	r.TotalMinutes = cmp.Or(minutes(reader, main.get("totalTime", "duration")), r.PrepMinutes+r.CookMinutes)
	r.Yield, r.Servings = madeOf(reader.Language, main.get("recipeYield", "yield"))
	r.Courses, r.Cuisines = dish.MapLabels(labels(main.get("recipeCategory")), labels(main.get("recipeCuisine")), r.Language)
	return r, parse.AnnotateRecipe(reader, r), nil
}

// mostLabels bounds the work that a page's list of categories can cause.
const mostLabels = 20

// labels returns the texts of a property such as recipeCategory.
func labels(property *node) (texts []string) {
	for value := range property.values() {
		texts = append(texts, value.name())
		if len(texts) == mostLabels {
			break
		}
	}
	return texts
}
