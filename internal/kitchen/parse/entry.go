package parse

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// readEntry reads one entry of a pantry, which may be a product's name from a receipt
// or a barcode. What is no food, or says that there is none, comes back as a Heading.
func (rd reader) readEntry(text string) Line {
	e := rd.scanEntry(text)
	if len(e.tokens) == 0 || len(text) > longestLine || e.scanned.Rest != "" {
		return rd.foodsOf(e.scanned)
	}
	p := rd.productOf(e)
	if _, lacking := rd.afterLack(e); lacking || p.notFood {
		return Line{Heading: true}
	}
	if p.labelled {
		if line := rd.readName(rd.scanEntry(p.name), true); line.Known {
			return line
		}
	}
	return rd.readName(e, p.labelled)
}

// readName tries the ways in which shops and people write a food, beyond those of a recipe.
func (rd reader) readName(e entryText, labelled bool) Line {
	line := rd.foodsOf(e.scanned)
	if len(e.tokens) < 2 || rd.HeadFirst {
		return line
	}
	pieces := rd.Pieces(e.tokens)
	if namesTool(pieces) {
		return Line{Heading: true}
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
	if !line.Known {
		if core := rd.read(rd.coreOf(e, pieces)); core.Known {
			return core
		}
	}
	return line
}

func isOneProduct(e entryText, labelled bool) bool {
	return !strings.Contains(e.scanned.Source, ",") && (labelled || strings.Contains(e.scanned.Source, "&"))
}

// madeFromTheLast returns the product of a name that ends in what it is made from:
// the yogurt of "Greek Yogurt Plain Whole Milk".
func madeFromTheLast(line Line) *food.Food {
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
	name := firstName(pieces)
	return slices.ContainsFunc(name[(segment{pieces: name}).head()+1:], func(p food.Piece) bool { return p.Role == food.RoleEquipment })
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
func (rd reader) readRunTogether(e entryText, pieces []food.Piece) Line {
	var list Line
	start, plural := 0, false
	for i, p := range pieces {
		if p.Role.Unknown() || p.Role.Joins() || i > 0 && e.tokens[p.From].Capital && !e.tokens[pieces[0].To-1].Plural {
			return Line{}
		}
		if p.Role != food.RoleFood || i+1 < len(pieces) && rd.continuesName(p, pieces[i+1]) {
			continue
		}
		plural = plural || start > 0 && e.tokens[start-1].Plural
		line := rd.read(e.between(start, p.To))
		if !line.Known {
			return Line{}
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
func (rd reader) readSlashed(e entryText, pieces []food.Piece) Line {
	var list Line
	for i, p := range pieces {
		switch t := e.tokens[p.From]; {
		case i%2 == 1 && t.Mark && p.Role == food.RoleOr:
		case i%2 == 0 && p.Role == food.RoleFood && (i+1 < len(pieces) || p.To-p.From == 1):
			list.Needs = append(list.Needs, Need{AnyOf: []*food.Food{rd.FoodOf(p.At, e.tokens[p.To-1])}})
		default:
			return Line{}
		}
	}
	list.Known = len(list.Needs) > 1
	return list
}

// continuesName reports whether next names the same food as p: "tuna steaks", "gouda cheese".
func (rd reader) continuesName(p, next food.Piece) bool {
	found, other := rd.Senses[p.At].Food, rd.Senses[next.At].Food
	return other != nil && (found.Is(other) || rd.AddsNothingAfter(found, next.At))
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

// Unwanted returns the entries of a list of foods to leave out, each without an
// opening "no". There "no onions" names onions, while in a pantry it names nothing.
func Unwanted(words *food.Reader, typed []string) []string {
	rd := reader{words}
	names := slices.Clone(typed)
	for i, text := range typed {
		if e := rd.scanEntry(text); len(e.tokens) > 0 {
			if rest, lacking := rd.afterLack(e); lacking {
				names[i] = rest
			}
		}
	}
	return names
}
