package pantry

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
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
	if f := rd.headFirst(e, pieces, labelled); f != nil {
		return rd.read(rd.Name(f))
	}
	if list := rd.readRunTogether(e, pieces); list.Known && !labelled {
		return list
	}
	if list := rd.readSlashed(e, pieces); list.Known {
		return list
	}
	if last := len(line.Needs) - 1; last > 0 && len(line.Also) > 0 && line.Needs[last].AnyOf[0].Flavored && isOneProduct(e, labelled) {
		// "Apple & Cinnamon Yogurt" is only yogurt.
		line.Needs = line.Needs[last:]
	}
	if f := madeFromTheLast(line); f != nil {
		return rd.read(rd.Name(f))
	}
	if line.Known && (len(line.Also) == 0 || len(line.Needs) > 1) && !namesPartOf(pieces, line) {
		return line
	}
	if f := rd.productIn(e, pieces); f != nil {
		return rd.read(rd.Name(kindAmong(line.Also, f)))
	}
	if namesPartOf(pieces, line) {
		return parse.Line{Words: line.Words}
	}
	if core := rd.read(rd.coreOf(e, pieces)); core.Known && !line.Known {
		return core
	}
	return line
}

// namesPartOf finds "Skin Oil": the part of an animal, before a broad food that has none.
func namesPartOf(pieces []food.Piece, line parse.Line) bool {
	return line.Known && len(pieces) == 2 && pieces[0].Role == food.RolePart && line.Needs[0].AnyOf[0].Staple
}

// kindAmong returns the fontina of "Cheese, Fontina".
func kindAmong(others []*food.Food, f *food.Food) *food.Food {
	if i := slices.IndexFunc(others, func(other *food.Food) bool { return other.Is(f) }); i >= 0 {
		return others[i]
	}
	return f
}

func isOneProduct(e entryText, labelled bool) bool {
	return !strings.Contains(e.scanned.Source, ",") && (labelled || strings.Contains(e.scanned.Source, "&"))
}

// madeFromTheLast returns the product of a name that ends in what it is made from:
// the yogurt of "Greek Yogurt Plain Whole Milk".
func madeFromTheLast(line parse.Line) *food.Food {
	if len(line.Needs) != 1 || len(line.Also) != 1 {
		return nil
	}
	product, last := line.Also[0], line.Needs[0].AnyOf[0]
	if last.Everyday {
		last = last.Parent
	}
	if !product.Is(last) && slices.Contains(food.AddSources(nil, product), last) {
		return product
	}
	return nil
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

// headFirst returns the food of a name that starts with what it is, as tills
// print it: "onion spring", "peppers red", "STOCK CHICKEN".
func (rd reader) headFirst(e entryText, pieces []food.Piece, labelled bool) *food.Food {
	at := slices.IndexFunc(pieces, func(p food.Piece) bool { return p.Role.Unknown() || p.Role == food.RoleFood })
	if at < 0 || len(firstName(pieces)) < len(pieces) {
		return nil
	}
	head, after := pieces[at], pieces[at+1:]
	found, last := rd.FoodOf(head.At, e.tokens[head.To-1]), e.tokens[head.To-1]
	// Without a sign of a shop, "milk butter" is two foods and not buttermilk.
	fromShop := labelled || e.scanned.Source == strings.ToUpper(e.scanned.Source)
	var named *food.Food
	described := false
	for _, p := range after {
		kind := rd.Senses[rd.Extend(head.At, e.tokens[p.From:p.To])].Food
		switch {
		case p.Role == food.RoleNumber:
		case kind != nil && named == nil && (p.Role != food.RoleFood || fromShop):
			named = kind
		case p.Role == food.RoleLeading && e.tokens[p.From].Is(language.Adjective) && (last.Plural || named != nil):
			// "Apples red" are apples, while "apple crisp" is a dish.
			described = true
		case p.Role != food.RoleFiller && p.Role != food.RoleMeasure:
			return nil
		}
	}
	if named == nil && described {
		return found
	}
	return named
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

// coreOf returns an entry without an unknown brand before it, and without its size and what
// it is packed in or with. An unknown word right before a broad food stays: "camel milk".
func (rd reader) coreOf(e entryText, pieces []food.Piece) string {
	first := slices.IndexFunc(pieces, func(p food.Piece) bool { return p.Role == food.RoleFood })
	if first < 0 {
		return ""
	}
	from, to := 0, len(e.tokens)
	for i, p := range pieces[:first] {
		if p.Role > food.RoleAnd {
			// The food of "lasagne with beef" is not the product.
			return ""
		}
		if p.Role.Unknown() && (i+1 < first || !rd.Senses[pieces[first].At].Food.Broad) {
			from = p.To
		}
	}
	if end := first + len(firstName(pieces[first:])); end < len(pieces) && pieces[end].Role != food.RoleAnd && pieces[end].Role != food.RoleOr {
		to = pieces[end].From
	}
	// "5% fat" and "12 large" only describe the food before them.
	for _, p := range slices.Backward(pieces[first+1:]) {
		if p.From < to && p.Role == food.RoleNumber {
			to = p.From
		} else if p.From < to && p.Role != food.RoleFiller && p.Role != food.RoleMeasure && !e.tokens[p.From].Is(language.Adjective) {
			break
		}
	}
	return e.between(from, to)
}
