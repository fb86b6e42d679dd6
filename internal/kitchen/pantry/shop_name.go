package pantry

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/parse"
)

// readName tries the ways in which shops and people write a food, beyond those of a recipe.
func (rd reader) readName(e entryText, labelled bool) parse.Line {
	line := parse.FoodsOf(e.scanned, rd.Reader)
	if len(e.tokens) < 2 || rd.HeadFirst {
		return line
	}
	pieces := rd.Pieces(e.tokens)
	if namesTool(pieces) {
		return parse.Line{Heading: true}
	}
	if len(pieces) == 1 && line.Known {
		return line
	}
	if list := rd.readRunTogether(e, pieces); list.Known && !labelled {
		return list
	}
	if list := rd.readSlashed(e, pieces); list.Known {
		return list
	}
	// "Apple & Cinnamon Yogurt" is one product, and "apples and yogurt" two.
	isList := len(line.Needs) > 1 && (strings.Contains(e.scanned.Source, ",") || !labelled && !strings.Contains(e.scanned.Source, "&"))
	isPlain := line.Known && len(line.Also) == 0
	if f := rd.productIn(e, pieces); f != nil && !isList && !isPlain {
		return rd.read(rd.Name(kindAmong(line.Also, f)))
	}
	return line
}

// kindAmong returns the fontina of "Cheese, Fontina".
func kindAmong(others []*food.Food, f *food.Food) *food.Food {
	if i := slices.IndexFunc(others, func(other *food.Food) bool { return other.Is(f) }); i >= 0 {
		return others[i]
	}
	return f
}

// firstName returns the pieces before the first joiner.
func firstName(pieces []food.Piece) []food.Piece {
	if end := slices.IndexFunc(pieces, func(p food.Piece) bool { return p.Role.Joins() }); end >= 0 {
		return pieces[:end]
	}
	return pieces
}

// namesTool finds "cheese grater".
func namesTool(pieces []food.Piece) bool {
	for _, p := range slices.Backward(firstName(pieces)) {
		if p.Role == food.RoleEquipment || p.Role == food.RoleFood {
			return p.Role == food.RoleEquipment
		}
	}
	return false
}

// readRunTogether reads a list that was typed without commas: "eggs milk butter".
// Two foods are more likely a compound, such as "walnut milk", unless the first is plural.
func (rd reader) readRunTogether(e entryText, pieces []food.Piece) parse.Line {
	var list parse.Line
	start, plural := 0, false
	for i, p := range pieces {
		isProperName := i > 0 && e.tokens[p.From].Capital && !e.tokens[pieces[0].To-1].Plural
		if p.Role.Unknown() || p.Role.Joins() || isProperName {
			return parse.Line{}
		}
		if p.Role != food.RoleFood || i+1 < len(pieces) && rd.continuesName(p, pieces[i+1]) {
			continue
		}
		plural = plural || start > 0 && e.tokens[start-1].Plural
		line := rd.read(e.between(start, p.To))
		if !line.Known {
			return parse.Line{}
		}
		list.Needs, start = append(list.Needs, line.Needs...), p.To
	}
	last := len(list.Needs) - 1
	endsInDish := len(pieces) > 0 && pieces[len(pieces)-1].Role == food.RoleLeading
	list.Known = !endsInDish && (plural || last >= 2 && !list.Needs[last].AnyOf[0].Flavored)
	return list
}

// readSlashed reads "milk/butter" as each of its foods. A longer name at the end
// may be shared, as in "chicken/beef stock", and is left to the reading of lines.
func (rd reader) readSlashed(e entryText, pieces []food.Piece) parse.Line {
	var list parse.Line
	for i, p := range pieces {
		switch t := e.tokens[p.From]; {
		case i%2 == 1 && t.Mark && p.Role == food.RoleOr:
		case i%2 == 0 && p.Role == food.RoleFood && (i+1 < len(pieces) || p.To-p.From == 1):
			list.Needs = append(list.Needs, parse.Need{AnyOf: []*food.Food{rd.FoodOf(p.At, e.tokens[p.To-1])}})
		default:
			return parse.Line{}
		}
	}
	list.Known = len(list.Needs) > 1
	return list
}

// continuesName reports whether next names the same food as p: "tuna steaks", "gouda cheese".
func (rd reader) continuesName(p, next food.Piece) bool {
	found, other := rd.Senses[p.At].Food, rd.Senses[next.At].Food
	return other != nil && (found.Is(other) || other.Is(found) && !found.Broad || rd.AddsNothingAfter(found, next.At))
}
