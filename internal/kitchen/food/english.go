package food

import "larder/internal/recipe"

// Words returns the words of an English text in lower case, singular and our
// own spelling, without accents or punctuation.
func Words(text string) []string { return English().Words(text) }

// ReadLine reads the foods of one English ingredient.
func ReadLine(ing recipe.Ingredient) Line { return ReadLines([]recipe.Ingredient{ing})[0] }

// ReadLines is Reader.ReadLines in English.
func ReadLines(ingredients []recipe.Ingredient) []Line {
	return English().ReadLines(ingredients)
}

// NewPantry is Reader.NewPantry in English.
func NewPantry(entries []string) *Pantry { return English().NewPantry(entries) }

// Near is Reader.Near in English.
func Near(entry string) []string { return English().Near(entry) }

// Complete is Reader.Complete in English.
func Complete(prefix string, limit int) []Completion { return English().Complete(prefix, limit) }
