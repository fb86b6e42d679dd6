// Package recipe holds the Recipe type, and the reasons why a source gave none.
package recipe

import "time"

// Recipe is one recipe as the API serves it. A field that the page lacks stays
// empty. All text is plain text, and every URL is http or https.
type Recipe struct {
	Card
	Ingredients []Ingredient `json:"ingredients,omitempty" doc:"The lines, in the publisher's order."`
	Steps       []Step       `json:"steps,omitempty" doc:"The method, in order. Absent when has_steps is false."`
	// StepFoods are the ids of the foods that the steps use and the lines lack.
	// They outlive the steps, so that a copy without them is still judged by them.
	StepFoods []string `json:"-"`
	// Nutrition is in the publisher's words, keyed by snake_case names such as fat_content.
	Nutrition map[string]string `json:"nutrition,omitempty" doc:"The publisher's own words, under names such as fat_content."`
	Nutrients *Nutrients        `json:"nutrients,omitempty" doc:"The publisher's figures for one serving, as numbers."`
	Scale     float64           `json:"scale,omitempty" doc:"The factor that the amounts were multiplied by, when servings or scale was given."`
	// Reading is set on an annotated recipe, so that its text is scanned only once. It is never stored.
	Reading Reading `json:"-"`
}

// Reading is what the kitchen has made of a recipe's text.
type Reading interface {
	// Bytes estimates the memory that it takes.
	Bytes() int
}

// Card is a recipe without its ingredients, steps and nutrition.
type Card struct {
	ID           string    `json:"id,omitempty" doc:"Names the recipe in other calls. It stays the same for as long as the recipe is held."`
	Title        string    `json:"title,omitempty" doc:"The publisher's title. Only an import can have an empty one."`
	Source       Source    `json:"source" doc:"The page that the recipe is from. An app must show it as a link."`
	Author       string    `json:"author,omitempty" doc:"Who wrote the recipe, as the page says."`
	Description  string    `json:"description,omitempty" doc:"The publisher's summary, as plain text."`
	Language     string    `json:"language,omitempty" doc:"The language that the recipe is written in, such as en."`
	ImageURL     string    `json:"image_url,omitempty" doc:"The picture, on the publisher's server."`
	ThumbnailURL string    `json:"thumbnail_url,omitempty" doc:"A small picture that Larder serves, for a recipe from a followed feed."`
	PublishedAt  time.Time `json:"published_at,omitzero" required:"false" doc:"When the page was published."`
	CheckedAt    time.Time `json:"checked_at,omitzero" required:"false" doc:"When the publisher's page was last seen with this content."`
	PrepMinutes  int       `json:"prep_minutes,omitempty" doc:"The time to prepare it."`
	CookMinutes  int       `json:"cook_minutes,omitempty" doc:"The time to cook it."`
	TotalMinutes int       `json:"total_minutes,omitempty" doc:"The time from start to finish."`
	Yield        string    `json:"yield,omitempty" doc:"What it makes, in the publisher's words."`
	Servings     int       `json:"servings,omitempty" doc:"How many it serves, if the yield says."`
	CountsPieces bool      `json:"counts_pieces,omitempty" doc:"servings counts pieces, such as cookies, and not people."`
	Calories     int       `json:"calories,omitempty" doc:"The publisher's kcal for one serving."`
	HasSteps     bool      `json:"has_steps" doc:"When false, link out to source.url for the steps."`
	Rating       *Rating   `json:"rating,omitempty" doc:"The publisher's own summary of its readers' ratings."`
	CommentCount int       `json:"comment_count,omitempty" doc:"How many comments the page says that it has."`
	Categories   []string  `json:"categories,omitempty" doc:"Derived from the title and ingredients, never the publisher's tags."`
	// In a stored copy, Courses and Cuisines hold what the publisher's labels
	// map to. dish.Annotate replaces them with what Larder serves.
	Courses  []string `json:"courses,omitzero" required:"true" nullable:"false" doc:"One or two of breakfast, starter, main, side, snack, sauce, baking, dessert and drink."`
	Cuisines []string `json:"cuisines,omitzero" required:"true" nullable:"false" doc:"Such as italian or middle-eastern. Empty when nothing points to one."`
	// Equipment outlives the steps, as StepFoods does.
	Equipment []string `json:"equipment,omitzero" required:"false" nullable:"false" doc:"What the method needs, of the equipment that Larder knows. Absent when the method was never read."`
}

// Source is the page that a recipe came from. An app must show it as a link.
type Source struct {
	URL       string `json:"url,omitempty" doc:"The publisher's page. Absent only for a recipe that a person brought without one."`
	Publisher string `json:"publisher,omitempty" doc:"The publisher's name, to show on the link."`
}

// Rating is the publisher's own summary of its readers' ratings.
type Rating struct {
	Value float64 `json:"value" doc:"The mean rating."`
	Count int     `json:"count,omitempty" doc:"How many readers rated it."`
}

// Ingredient is one ingredient line and what was read from it.
type Ingredient struct {
	Text          string   `json:"text" doc:"The publisher's line. Scaling never changes it."`
	Display       string   `json:"display,omitempty" doc:"The line as a cook should read it, after scaling and conversion."`
	NotScaled     bool     `json:"not_scaled,omitempty" doc:"The recipe was scaled, but display has an amount that could not be. Tell the cook."`
	Section       string   `json:"section,omitempty" doc:"The heading above the line."`
	Heading       bool     `json:"heading,omitempty" doc:"The line is no ingredient, but a heading, a tool or a remark."`
	Quantity      float64  `json:"quantity,omitempty" doc:"The exact amount, in unit, or the lower end of a range."`
	QuantityMax   float64  `json:"quantity_max,omitempty" doc:"The upper end of a range."`
	Unit          string   `json:"unit,omitempty" doc:"The unit of quantity, such as g or cup. Absent for things that are counted."`
	Grams         float64  `json:"grams,omitempty" doc:"The line's weight: the publisher's, or else an estimate."`
	Name          string   `json:"name,omitempty" doc:"What the line calls the food, without its amount or note."`
	Note          string   `json:"note,omitempty" doc:"The rest of the line, such as how to cut it."`
	Optional      bool     `json:"optional" doc:"The line says that it can be left out."`
	Foods         []string `json:"foods" doc:"Food ids. Empty when the line is not recognised."`
	UnsuitableFor []string `json:"unsuitable_for" doc:"The diets and allergens that the line rules out."`
	Have          *bool    `json:"have,omitempty" doc:"With pantry: whether the cook has it. Staples count as had."`
}

// Step is one action group of the method.
type Step struct {
	Text         string        `json:"text" doc:"What to do, in the publisher's words."`
	Display      string        `json:"display,omitempty" doc:"The text with the amounts of its ingredients scaled and converted. Times, pans and amounts for each piece stay."`
	Section      string        `json:"section,omitempty" doc:"The heading above the step."`
	Timers       []Timer       `json:"timers,omitempty" doc:"The durations that the step names."`
	Ingredients  []int         `json:"ingredients,omitempty" doc:"Indexes into the recipe's ingredients."`
	Temperatures []Temperature `json:"temperatures,omitempty" doc:"Those that the step names, in both scales."`
}

// Temperature is one that a step names. An oven's is rounded to the marks on its dial.
type Temperature struct {
	Celsius    int  `json:"celsius" doc:"In degrees Celsius."`
	Fahrenheit int  `json:"fahrenheit" doc:"In degrees Fahrenheit."`
	Fan        bool `json:"fan,omitempty" doc:"It is the setting for a fan oven."`
}

// Timer is a duration that a step names. MaxSeconds is set for a range.
type Timer struct {
	Seconds    int `json:"seconds" doc:"The duration, or the lower end of a range."`
	MaxSeconds int `json:"max_seconds,omitempty" doc:"The upper end of a range."`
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

// EquipmentNames are the values of a recipe's Equipment, in the order in which it lists them.
var EquipmentNames = []string{"oven", "air_fryer", "slow_cooker", "pressure_cooker", "microwave", "grill"}
