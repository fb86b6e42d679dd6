package pantry

import (
	"slices"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// catalogueName is a name as a supermarket's catalogue has it, with varieties, flavours and
// sales talk on either side of the product: "Soft Ripened Brie Cheese Double Creme".
type catalogueName struct {
	reader
	tokens []food.Token
	pieces []food.Piece
}

// namedFood is a food, and the pieces from first to last that name it.
type namedFood struct {
	*food.Food
	first, last int
}

// productIn returns the one food that a catalogue's name is of, or nil if it may be of something else.
func (rd reader) productIn(e entryText, pieces []food.Piece) *food.Food {
	// What follows a dash, a comma or "with" only says more.
	if end := slices.IndexFunc(pieces, func(p food.Piece) bool { return p.Role.Joins() && p.Role != food.RoleAnd }); end >= 0 {
		pieces = pieces[:end]
	}
	// So does a size or a share after a food: "beef mince 5% fat".
	first := max(slices.IndexFunc(pieces, func(p food.Piece) bool { return p.Role == food.RoleFood }), 0)
	if end := slices.IndexFunc(pieces[first:], func(p food.Piece) bool { return p.Role == food.RoleNumber }); end > 0 {
		pieces = pieces[:first+end]
	}
	n := catalogueName{rd, e.tokens, pieces}
	product := n.choose(n.foods())
	if product.Food == nil || n.isChangedBefore(product) || n.isChangedAfter(product) {
		return nil
	}
	return product.Food
}

// foods returns each food once, under its most exact name: "Orange Navel", "Olives Castelvetrano".
func (n catalogueName) foods() (foods []namedFood) {
	for i, p := range n.pieces {
		var f *food.Food
		if p.Role == food.RoleFood {
			f = n.FoodOf(p.At, n.tokens[p.To-1])
		}
		if len(foods) > 0 {
			last := &foods[len(foods)-1]
			// Tills print the food first: "onion spring", "STOCK CHICKEN". But "milk butter" is no buttermilk.
			if kind := n.Senses[n.Extend(n.pieces[last.first].At, n.tokens[p.From:p.To])].Food; kind.Is(last.Food) || kind != nil && f == nil {
				last.Food, last.last = kind, i
				continue
			}
			if f.Is(last.Food) {
				last.Food, last.last = f, i
				continue
			}
			if f != nil && last.Is(f) || last.last == i-1 && n.AddsNothingAfter(last.Food, p.At) {
				last.last = i
				continue
			}
		}
		if f != nil {
			foods = append(foods, namedFood{f, i, i})
		}
	}
	return foods
}

// choose returns the food that the others only flavour.
func (n catalogueName) choose(foods []namedFood) namedFood {
	for i, product := range foods {
		rivals := func(other namedFood) bool {
			return !isFlavor(other.Food) && !slices.Contains(food.Contains(product.Food), other.Food)
		}
		before, after := foods[:i], foods[i+1:]
		// "Honey Garlic Chicken" is a dish, and "Walnut Milk" no milk.
		takesThoseBefore := len(before) == 0 || product.Flavored || !product.Broad && !IsMeat(product.Food) && !isFlavorOnly(product.Food)
		// "Almonds Sea Salt" are almonds, but "Lemon Salt" is no lemon.
		// Two foods and no other word are a list: "bacon mushrooms".
		takesThoseAfter := len(after) == 0 || product.Flavored && len(n.pieces) > 2 || n.isPlural(product) || after[0].first > product.last+1 && !product.Produce
		seasonsNext := product.Staple && len(after) > 0 && !after[0].Produce // "Sea Salt Cashews"
		if takesThoseBefore && takesThoseAfter && !seasonsNext && !slices.ContainsFunc(before, rivals) && !slices.ContainsFunc(after, rivals) {
			return product
		}
	}
	return namedFood{}
}

// IsMeat reports whether a food, which may be nil, is meat or seafood.
func IsMeat(f *food.Food) bool { return f.Is(food.ByID("meat")) || f.Is(food.ByID("seafood")) }

func isFlavorOnly(f *food.Food) bool { return f.Staple || f.Produce }

// isFlavor reports whether a food is one that products are said to taste of.
func isFlavor(f *food.Food) bool {
	return isFlavorOnly(f) || slices.ContainsFunc(forms()["flavor"], f.Is)
}

func (n catalogueName) isPlural(f namedFood) bool { return n.tokens[n.pieces[f.first].To-1].Plural }

// isChangedBefore finds "camel milk". Before any but a broad food, an unknown word is a brand.
func (n catalogueName) isChangedBefore(product namedFood) bool {
	return product.first > 0 && product.Broad && n.pieces[product.first-1].Role.Unknown()
}

// isChangedAfter finds "Apple Strudel", "Cheddar Bunnies" and "Chicken Kyiv".
func (n catalogueName) isChangedAfter(product namedFood) bool {
	after := n.pieces[product.last+1:]
	for _, p := range after {
		word := n.tokens[p.To-1]
		isDish := dish.In(n.Reader).IsKindOfDish(word.Text)
		isForm := p.Role == food.RoleLabel || p.Role == food.RoleLeading && (isDish || !word.Is(language.Adjective))
		isStrange := p.Role == food.RoleUnknown && (word.Plural || isDish)
		// A second word for the same form adds nothing: "Granola Clusters".
		repeatsForm := product.Flavored && word.Plural
		if isForm && !repeatsForm || isStrange {
			return true
		}
	}
	if len(after) == 0 || after[0].Role != food.RoleUnknown {
		return false
	}
	// An unknown word may be a variety or a brand's name for something else: "Kiwi Sungold", "Orange Crush".
	isSoldLoose := n.isPlural(product) || slices.ContainsFunc(after, func(p food.Piece) bool { return p.Role == food.RoleFiller })
	return product.Broad && !product.Flavored || IsMeat(product.Food) || product.Produce && !isSoldLoose
}
