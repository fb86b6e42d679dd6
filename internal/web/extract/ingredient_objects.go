package extract

import (
	"cmp"
	"strings"
)

// The properties of an ingredient that is given as an object, as schema.org and recipe managers name them.
var (
	wholeLineKeys = []string{"text", "display", "originalText", "original_text", "original", "raw"}
	amountKeys    = []string{"requiredQuantity", "amount", "quantity", "qty", "value"}
	foodKeys      = []string{"food", "ingredient", "item", "name"}
	noteKeys      = []string{"note", "notes", "preparation"}
)

// groupIn returns the entries of an object that is a list or a group of ingredients, or nil.
func groupIn(value *node) *node {
	// Beside an amount or a note, "ingredient" or "item" is the food.
	food := value.get("ingredient", "item")
	hasDetails := value.get(amountKeys...) != nil || value.get(noteKeys...) != nil
	if food != nil && food.kind != listKind && hasDetails {
		return nil
	}
	return cmp.Or(value.get(listKeys...), value.get(ingredientKeys...))
}

// objectLine returns the line of an ingredient that is an object: its own, or else one made of its parts.
func objectLine(value *node) string {
	if line := value.get(wholeLineKeys...).raw(); line != "" {
		return line
	}
	amount := value.get(amountKeys...).first()
	number := cmp.Or(numberOf(amount), numberOf(value))
	// Recipe managers write 0 for a line without an amount.
	if strings.Trim(number, "0.") == "" {
		number = ""
	}
	food, note := value.get(foodKeys...).name(), value.get(noteKeys...).plain()
	if food != "" && note != "" {
		food += ","
	}
	return strings.Join([]string{number, cmp.Or(unitOf(value), unitOf(amount)), food, note}, " ")
}
