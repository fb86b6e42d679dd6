// Package dish knows what a title names: the catalogue of dishes, courses and cuisines.
package dish

import (
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// Dish is one entry of the catalogue.
type Dish struct {
	ID, Name   string
	OtherNames []string
	Course     Courses
	// Cuisine is empty for a dish that is at home everywhere.
	Cuisine Cuisines
	// Family groups dishes that feel alike, such as "soup" or "pasta".
	Family string
	// Core holds the foods that nearly every recipe for the dish has, staples aside.
	Core, Optional []*food.Food
	// Everyday marks a dish to offer first when nothing else decides.
	Everyday bool
	// Regional marks a dish that few pages in English are about, so Larder proposes it only in a language that names it.
	Regional bool
	// Index is the dish's place in All.
	Index int

	// lookalikes are phrases that hold the dish's name and are something else: "potato pancakes".
	lookalikes      []string
	lookalikeDishes []*Dish
	row             language.Row
}

func (d *Dish) names() []string { return append([]string{d.Name}, d.OtherNames...) }

// looksLike reports whether the other dish is one of the lookalikes, whatever a language calls it.
func (d *Dish) looksLike(other *Dish) bool { return slices.Contains(d.lookalikeDishes, other) }

// All returns the catalogue. Callers must not change it.
func All() []*Dish { return theCatalogue().dishes }

// byID returns the dish with exactly this id, or nil.
func byID(id string) *Dish { return theCatalogue().byID[id] }

// English returns the reader of the catalogue's language, which also reads titles whose language is not known.
func English() *Reader { return In(food.English()) }

// Named is Reader.Named in English.
func Named(name string) *Dish { return English().Named(name) }

// Keywords is Reader.Keywords in English.
func Keywords(text string) []string { return English().Keywords(text) }

// TitleWords is Reader.TitleWords in English.
func TitleWords(title string) []string { return English().TitleWords(title) }
