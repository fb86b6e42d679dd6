package demo

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"net/http"
)

//go:embed templates/*.html
var templateFiles embed.FS

var templates = template.Must(template.New("").
	Funcs(template.FuncMap{"duration": isoDuration}).
	ParseFS(templateFiles, "templates/*.html"))

// A page is what a template is given. Recipe is nil on a home page.
type page struct {
	Site   *site
	Recipe *sample
}

func render(name string, p page) answer {
	var body bytes.Buffer
	if err := templates.ExecuteTemplate(&body, name, p); err != nil {
		return plainText(http.StatusInternalServerError, err.Error())
	}
	return answer{http.StatusOK, htmlType, body.Bytes()}
}

func isoDuration(minutes int) string { return fmt.Sprintf("PT%dM", minutes) }

type recipeNode struct {
	Context      string         `json:"@context"`
	Type         string         `json:"@type"`
	Name         string         `json:"name"`
	Description  string         `json:"description"`
	Image        string         `json:"image"`
	Language     string         `json:"inLanguage"`
	Publisher    node           `json:"publisher"`
	Free         bool           `json:"isAccessibleForFree"`
	PrepTime     string         `json:"prepTime"`
	CookTime     string         `json:"cookTime"`
	TotalTime    string         `json:"totalTime"`
	Yield        string         `json:"recipeYield"`
	Ingredients  []string       `json:"recipeIngredient"`
	Instructions []node         `json:"recipeInstructions"`
	Category     string         `json:"recipeCategory,omitempty"`
	Cuisine      string         `json:"recipeCuisine,omitempty"`
	Published    string         `json:"datePublished,omitempty"`
	Rating       *ratingNode    `json:"aggregateRating,omitempty"`
	Nutrition    *nutritionNode `json:"nutrition,omitempty"`
}

type ratingNode struct {
	Type  string  `json:"@type"`
	Value float64 `json:"ratingValue"`
	Count int     `json:"ratingCount"`
}

type nutritionNode struct {
	Type         string `json:"@type"`
	Calories     string `json:"calories"`
	Protein      string `json:"proteinContent"`
	Fat          string `json:"fatContent"`
	Carbohydrate string `json:"carbohydrateContent"`
}

func (r *rating) markup() *ratingNode {
	if r == nil {
		return nil
	}
	return &ratingNode{"AggregateRating", r.Value, r.Count}
}

func (n *nutrition) markup() *nutritionNode {
	if n == nil {
		return nil
	}
	grams := func(amount int) string { return fmt.Sprintf("%d g", amount) }
	return &nutritionNode{"NutritionInformation", fmt.Sprintf("%d kcal", n.Calories), grams(n.Protein), grams(n.Fat), grams(n.Carbohydrate)}
}

type node struct {
	Type  string `json:"@type"`
	Name  string `json:"name,omitempty"`
	Text  string `json:"text,omitempty"`
	Items []node `json:"itemListElement,omitempty"`
}

// JSONLD is the page's schema.org markup.
func (p page) JSONLD() recipeNode {
	r := p.Recipe
	var instructions []node
	for _, part := range r.Method {
		var steps []node
		for _, text := range part.Steps {
			steps = append(steps, node{Type: "HowToStep", Text: text})
		}
		if part.Name != "" {
			steps = []node{{Type: "HowToSection", Name: part.Name, Items: steps}}
		}
		instructions = append(instructions, steps...)
	}
	return recipeNode{
		Context: "https://schema.org", Type: "Recipe",
		Name: r.Title, Description: r.Description, Image: p.Site.url(r.PicturePath()),
		Language: p.Site.Language, Publisher: node{Type: "Organization", Name: p.Site.Name}, Free: !p.Site.Paywalled,
		PrepTime: isoDuration(r.Prep), CookTime: isoDuration(r.Cook), TotalTime: isoDuration(r.Total()),
		Yield:       fmt.Sprintf("%d servings", r.Servings),
		Ingredients: r.Ingredients, Instructions: instructions,
		Category: r.Category, Cuisine: r.Cuisine, Published: r.Published, Rating: r.Rating.markup(), Nutrition: r.Nutrition.markup(),
	}
}
