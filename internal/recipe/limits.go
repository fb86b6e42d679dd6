package recipe

import "unicode/utf8"

// The limits of a recipe that comes in, in characters. Each is at least four times the most
// that 37,000 real recipes need. A recipe that is stored already is never held to them.
const (
	// MaxName is for a title, an author, a publisher, a yield, a heading and a nutrient's figure.
	MaxName        = 1000
	MaxDescription = 20_000
	MaxLine        = 2000
	MaxStep        = 20_000
	// MaxText is for all lines and steps together, each with its heading.
	MaxText = 200_000
	// MaxListLength is the most lines, and the most steps.
	MaxListLength = 1000
)

// Oversized refuses a recipe that is past a limit. Cutting it short instead could hide an allergen.
func (r *Recipe) Oversized() *Refusal {
	if len(r.Ingredients) > MaxListLength || len(r.Steps) > MaxListLength {
		return Refuse(TooLarge, "The recipe has more than %d ingredients or steps.", MaxListLength)
	}
	var refusal *Refusal
	measure := func(part, text string, limit int) int {
		length := utf8.RuneCountInString(text)
		if length > limit && refusal == nil {
			refusal = Refuse(TooLarge, "%s is longer than %d characters.", part, limit)
		}
		return length
	}
	measure("The recipe's title", r.Title, MaxName)
	measure("The author's name", r.Author, MaxName)
	measure("The publisher's name", r.Source.Publisher, MaxName)
	measure("The recipe's yield", r.Yield, MaxName)
	measure("The recipe's description", r.Description, MaxDescription)
	for _, figure := range r.Nutrition {
		measure("A nutrient's figure", figure, MaxName)
	}
	total := 0
	for _, line := range r.Ingredients {
		total += measure("An ingredient's line", line.Text, MaxLine) + measure("A heading", line.Section, MaxName)
	}
	for _, step := range r.Steps {
		total += measure("A step", step.Text, MaxStep) + measure("A heading", step.Section, MaxName)
	}
	if refusal == nil && total > MaxText {
		return Refuse(TooLarge, "The recipe's ingredients and steps are longer than %d characters in all.", MaxText)
	}
	return refusal
}
