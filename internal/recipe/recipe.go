// Package recipe holds the Recipe type, and the reasons why a source gave none.
package recipe

import "time"

// Recipe is one recipe as the API serves it. A field that the page lacks stays
// empty. All text is plain text, and every URL is http or https.
type Recipe struct {
	Card
	Ingredients []Ingredient `json:"ingredients,omitempty"`
	Steps       []Step       `json:"steps,omitempty"`
	// StepFoods are the ids of the foods that the steps use and the lines lack.
	// They outlive the steps, so that a copy without them is still judged by them.
	StepFoods []string `json:"-"`
	// Nutrition is in the publisher's words, keyed by snake_case names such as fat_content.
	Nutrition map[string]string `json:"nutrition,omitempty"`
	Nutrients *Nutrients        `json:"nutrients,omitempty" doc:"The publisher's figures for one serving, as numbers."`
	Scale     float64           `json:"scale,omitempty" doc:"The factor that the amounts were multiplied by, when servings or scale was given."`
}

// Card is a recipe without its ingredients, steps and nutrition.
type Card struct {
	ID           string    `json:"id,omitempty"`
	Title        string    `json:"title,omitempty"`
	Source       Source    `json:"source"`
	Author       string    `json:"author,omitempty"`
	Description  string    `json:"description,omitempty"`
	Language     string    `json:"language,omitempty"`
	ImageURL     string    `json:"image_url,omitempty"`
	ThumbnailURL string    `json:"thumbnail_url,omitempty"`
	PublishedAt  time.Time `json:"published_at,omitzero" required:"false"`
	PrepMinutes  int       `json:"prep_minutes,omitempty"`
	CookMinutes  int       `json:"cook_minutes,omitempty"`
	TotalMinutes int       `json:"total_minutes,omitempty"`
	Yield        string    `json:"yield,omitempty"`
	Servings     int       `json:"servings,omitempty"`
	Calories     int       `json:"calories,omitempty" doc:"The publisher's kcal for one serving."`
	HasSteps     bool      `json:"has_steps" doc:"When false, link out to source.url for the steps."`
	Rating       *Rating   `json:"rating,omitempty"`
	CommentCount int       `json:"comment_count,omitempty"`
	Categories   []string  `json:"categories,omitempty" doc:"Derived from the title and ingredients, never the publisher's tags."`
	// In a stored copy, Courses and Cuisines hold what the publisher's labels
	// map to. dish.Annotate replaces them with what Larder serves.
	Courses  []string `json:"courses,omitzero" required:"true" nullable:"false" doc:"One or two of breakfast, starter, main, side, snack, sauce, baking, dessert and drink."`
	Cuisines []string `json:"cuisines,omitzero" required:"true" nullable:"false" doc:"Such as italian or middle-eastern. Empty when nothing points to one."`
}

// Source is the page that a recipe came from. An app must show it as a link.
type Source struct {
	URL       string `json:"url,omitempty"`
	Publisher string `json:"publisher,omitempty"`
}

// Rating is the publisher's own summary of its readers' ratings.
type Rating struct {
	Value float64 `json:"value"`
	Count int     `json:"count,omitempty"`
}

// Ingredient is one ingredient line and what was read from it.
type Ingredient struct {
	Text          string   `json:"text" doc:"The publisher's line. Scaling never changes it."`
	Display       string   `json:"display,omitempty" doc:"The line as a cook should read it, after scaling and conversion."`
	NotScaled     bool     `json:"not_scaled,omitempty" doc:"The recipe was scaled, but display has an amount that could not be. Tell the cook."`
	Section       string   `json:"section,omitempty" doc:"The heading above the line."`
	Heading       bool     `json:"heading,omitempty" doc:"The line is no ingredient, but a heading, a tool or a remark."`
	Quantity      float64  `json:"quantity,omitempty"`
	QuantityMax   float64  `json:"quantity_max,omitempty"`
	Unit          string   `json:"unit,omitempty"`
	Grams         float64  `json:"grams,omitempty" doc:"The line's weight: the publisher's, or else an estimate."`
	Name          string   `json:"name,omitempty"`
	Note          string   `json:"note,omitempty"`
	Optional      bool     `json:"optional"`
	Foods         []string `json:"foods" doc:"Food ids. Empty when the line is not recognised."`
	UnsuitableFor []string `json:"unsuitable_for" doc:"The diets and allergens that the line rules out."`
	Have          *bool    `json:"have,omitempty" doc:"With pantry: whether the cook has it. Staples count as had."`
}

// Step is one action group of the method.
type Step struct {
	Text         string        `json:"text"`
	Section      string        `json:"section,omitempty"`
	Timers       []Timer       `json:"timers,omitempty"`
	Ingredients  []int         `json:"ingredients,omitempty" doc:"Indexes into the recipe's ingredients."`
	Temperatures []Temperature `json:"temperatures,omitempty" doc:"Those that the step names, in both scales."`
}

// Temperature is one that a step names. An oven's is rounded to the marks on its dial.
type Temperature struct {
	Celsius    int  `json:"celsius"`
	Fahrenheit int  `json:"fahrenheit"`
	Fan        bool `json:"fan,omitempty" doc:"It is the setting for a fan oven."`
}

// Timer is a duration that a step names. MaxSeconds is set for a range.
type Timer struct {
	Seconds    int `json:"seconds"`
	MaxSeconds int `json:"max_seconds,omitempty"`
}

// Lacks names the essential parts that the recipe does not have.
func (r *Recipe) Lacks() []string {
	lacks := []string{}
	if r.Title == "" {
		lacks = append(lacks, "title")
	}
	if len(r.Ingredients) == 0 {
		lacks = append(lacks, "ingredients")
	}
	if len(r.Steps) == 0 {
		lacks = append(lacks, "steps")
	}
	return lacks
}

// DropSteps removes the method, so that an app links out for it.
func (r *Recipe) DropSteps() {
	r.Steps, r.HasSteps = nil, false
}
