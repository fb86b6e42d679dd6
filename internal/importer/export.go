package importer

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"larder/internal/kitchen/parse"
	"larder/internal/recipe"
	"larder/internal/store/imports"
	"larder/internal/web/extract"
)

const schemaOrg = "https://schema.org"

// Export is a person's imports as schema.org JSON-LD.
type Export struct {
	Context string           `json:"@context" doc:"Always https://schema.org."`
	Graph   []ExportedRecipe `json:"@graph" doc:"The recipes, newest first."`
}

// ExportedRecipe is a schema.org Recipe. It holds all that is stored of an import and not read from its text.
type ExportedRecipe struct {
	Context      string            `json:"@context" doc:"Always https://schema.org, so that the recipe can stand alone."`
	Type         string            `json:"@type" doc:"Always Recipe."`
	Identifier   string            `json:"identifier" doc:"The import's id."`
	Name         string            `json:"name" doc:"The title."`
	Description  string            `json:"description,omitempty" doc:"The summary and notes."`
	URL          string            `json:"url,omitempty" doc:"The link to show."`
	Image        string            `json:"image,omitempty" doc:"The picture's address."`
	Author       *Named            `json:"author,omitempty" doc:"Who wrote it."`
	Publisher    *Named            `json:"publisher,omitempty" doc:"Who published it."`
	Language     string            `json:"inLanguage,omitempty" doc:"The language that it is written in."`
	Published    string            `json:"datePublished,omitempty" doc:"When its page was published."`
	PrepTime     string            `json:"prepTime,omitempty" doc:"The time to prepare it, such as PT20M."`
	CookTime     string            `json:"cookTime,omitempty" doc:"The time to cook it."`
	TotalTime    string            `json:"totalTime,omitempty" doc:"The time from start to finish."`
	Yield        any               `json:"recipeYield,omitempty" doc:"What it makes, as text. Where that does not give the servings, a list of their number and the text."`
	Categories   []string          `json:"recipeCategory,omitempty" doc:"The courses that its publisher gave."`
	Cuisines     []string          `json:"recipeCuisine,omitempty" doc:"The cuisines that its publisher gave."`
	Ingredients  []any             `json:"recipeIngredient" doc:"The lines, as text. Text that ends in a colon is a heading, so a line that ends in one is a PropertyValue."`
	Steps        []Instruction     `json:"recipeInstructions" doc:"The steps, and sections of steps."`
	Nutrition    map[string]string `json:"nutrition,omitempty" doc:"A NutritionInformation."`
	Rating       *AggregateRating  `json:"aggregateRating,omitempty" doc:"The rating of the publisher's readers."`
	CommentCount int               `json:"commentCount,omitempty" doc:"How many comments its page had."`
	Larder       *Provenance       `json:"larder" doc:"What schema.org has no word for. With it, Larder takes each text back exactly as it stands."`
}

// Named is a thing of which only the name is known.
type Named struct {
	Type string `json:"@type" doc:"Its schema.org type."`
	Name string `json:"name" doc:"Its name."`
}

// Instruction is a HowToStep or a HowToSection.
type Instruction struct {
	Type  string        `json:"@type" doc:"HowToStep or HowToSection."`
	Text  string        `json:"text,omitempty" doc:"A step's text."`
	Name  string        `json:"name,omitempty" doc:"A section's heading."`
	Steps []Instruction `json:"itemListElement,omitempty" doc:"A section's steps."`
}

// AggregateRating is schema.org's.
type AggregateRating struct {
	Type  string  `json:"@type" doc:"Always AggregateRating."`
	Value float64 `json:"ratingValue" doc:"The mean, out of five."`
	Count int     `json:"ratingCount,omitempty" doc:"How many readers rated it."`
}

// Provenance says how an import came to be.
type Provenance struct {
	SavedAt  time.Time `json:"saved_at" doc:"When the person saved it."`
	EditedAt time.Time `json:"edited_at,omitzero" required:"false" doc:"When they last edited it."`
	FromPage bool      `json:"from_page,omitempty" doc:"It was read from the page at url, so importing that page updates it."`
	Removed  bool      `json:"removed,omitempty" doc:"The publisher had it cut down to its title and link."`
}

// Export returns all of a user's imports or, given an id, that one.
func (i *Importer) Export(ctx context.Context, user, id string) (Export, error) {
	export := Export{Context: schemaOrg, Graph: []ExportedRecipe{}}
	if id != "" {
		record, err := i.config.Imports.Get(ctx, user, id)
		export.Graph = append(export.Graph, exported(record))
		return export, err
	}
	// One read, so that an import that is saved again meanwhile is neither missed nor given twice.
	records, err := i.config.Imports.All(ctx, user)
	slices.SortFunc(records, func(a, b imports.Import) int { return strings.Compare(a.Position(), b.Position()) })
	for _, record := range records {
		export.Graph = append(export.Graph, exported(record))
	}
	return export, err
}

func exported(record imports.Import) ExportedRecipe {
	r := &record.Recipe
	e := ExportedRecipe{
		Context: schemaOrg, Type: "Recipe", Identifier: r.ID, Name: r.Title, Description: r.Description, URL: r.Source.URL, Image: r.ImageURL,
		Author: named("Person", r.Author), Publisher: named("Organization", r.Source.Publisher), Language: r.Language,
		PrepTime: duration(r.PrepMinutes), CookTime: duration(r.CookMinutes), TotalTime: duration(r.TotalMinutes),
		Yield: exportedYield(r), Categories: r.Courses, Cuisines: r.Cuisines, CommentCount: r.CommentCount,
		Ingredients: exportedLines(r.Ingredients), Steps: exportedSteps(r.Steps),
		Larder: &Provenance{SavedAt: record.SavedAt, EditedAt: record.EditedAt, FromPage: !record.Own, Removed: record.Removed},
	}
	if !r.PublishedAt.IsZero() {
		e.Published = r.PublishedAt.Format(time.RFC3339Nano)
	}
	if len(r.Nutrition) > 0 {
		e.Nutrition = extract.NutritionProperties(r.Nutrition)
		e.Nutrition["@type"] = "NutritionInformation"
	}
	if r.Rating != nil {
		e.Rating = &AggregateRating{"AggregateRating", r.Rating.Value, r.Rating.Count}
	}
	return e
}

func named(schemaType, name string) *Named {
	if name == "" {
		return nil
	}
	return &Named{schemaType, name}
}

func duration(minutes int) string {
	if minutes == 0 {
		return ""
	}
	return fmt.Sprintf("PT%dM", minutes)
}

func exportedYield(r *recipe.Recipe) any {
	switch {
	case r.Yield == "" && r.Servings == 0:
		return nil
	case int(parse.ReadYield(parse.ReaderOf(r).Language, r.Yield).Servings) == r.Servings:
		return r.Yield
	}
	return []string{strconv.Itoa(r.Servings), r.Yield}
}

// exportedLines writes headings among the lines, as recipe sites do. A colon alone ends a section.
func exportedLines(lines []recipe.Ingredient) []any {
	entries, section := []any{}, ""
	for _, line := range lines {
		if line.Section != section {
			section = line.Section
			entries = append(entries, section+":")
		}
		if strings.HasSuffix(line.Text, ":") {
			entries = append(entries, Named{"PropertyValue", line.Text})
		} else {
			entries = append(entries, line.Text)
		}
	}
	return entries
}

func exportedSteps(steps []recipe.Step) []Instruction {
	entries := []Instruction{}
	for i, step := range steps {
		entry := Instruction{Type: "HowToStep", Text: step.Text}
		switch {
		case step.Section == "":
			entries = append(entries, entry)
		case i > 0 && step.Section == steps[i-1].Section:
			section := &entries[len(entries)-1]
			section.Steps = append(section.Steps, entry)
		default:
			entries = append(entries, Instruction{Type: "HowToSection", Name: step.Section, Steps: []Instruction{entry}})
		}
	}
	return entries
}
