package food

import (
	"slices"
	"strings"

	"larder/internal/kitchen/language"
)

// readEntry reads one entry of a pantry, which may be a product's name from a receipt
// or a barcode. What is no food, or says that there is none, comes back as a Heading.
func (rd *Reader) readEntry(text string) Line {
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
func (rd *Reader) readName(e entryText, labelled bool) Line {
	line := rd.foodsOf(e.scanned)
	if len(e.tokens) < 2 || rd.HeadFirst {
		return line
	}
	pieces := rd.pieces(e.tokens)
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
	if last := len(line.Needs) - 1; last > 0 && len(line.Also) > 0 && line.Needs[last].AnyOf[0].flavored && isOneProduct(e, labelled) {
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
func madeFromTheLast(line Line) *Food {
	if len(line.Needs) != 1 || len(line.Also) != 1 {
		return nil
	}
	product, last := line.Also[0], line.Needs[0].AnyOf[0]
	if last.everyday {
		last = last.Parent
	}
	if !product.Is(last) && slices.Contains(addSources(nil, product), last) {
		return product
	}
	return nil
}

// firstName returns the pieces before the first joiner.
func firstName(pieces []piece) []piece {
	if end := slices.IndexFunc(pieces, func(p piece) bool { return p.role.joins() }); end >= 0 {
		return pieces[:end]
	}
	return pieces
}

// namesTool finds "cheese grater".
func namesTool(pieces []piece) bool {
	name := firstName(pieces)
	return slices.ContainsFunc(name[(segment{pieces: name}).head()+1:], func(p piece) bool { return p.role == roleEquipment })
}

// headFirst returns the food of a name that starts with what it is, as tills
// print it: "onion spring", "peppers red", "STOCK CHICKEN".
func (rd *Reader) headFirst(e entryText, pieces []piece, labelled bool) *Food {
	at := slices.IndexFunc(pieces, func(p piece) bool { return p.role.unknown() || p.role == roleFood })
	if at < 0 || len(firstName(pieces)) < len(pieces) {
		return nil
	}
	head, after := pieces[at], pieces[at+1:]
	food, last := rd.foodOf(head.at, e.tokens[head.to-1]), e.tokens[head.to-1]
	// Without a sign of a shop, "milk butter" is two foods and not buttermilk.
	fromShop := labelled || e.scanned.Source == strings.ToUpper(e.scanned.Source)
	var named *Food
	described := false
	for _, p := range after {
		kind := rd.terms[rd.extend(head.at, e.tokens[p.from:p.to])].food
		switch {
		case p.role == roleNumber:
		case kind != nil && named == nil && (p.role != roleFood || fromShop):
			named = kind
		case p.role == roleLeading && e.tokens[p.from].is(language.Adjective) && (last.plural || named != nil):
			// "Apples red" are apples, while "apple crisp" is a dish.
			described = true
		case p.role != roleFiller && p.role != roleMeasure:
			return nil
		}
	}
	if named == nil && described {
		return food
	}
	return named
}

// readRunTogether reads a list that was typed without commas: "eggs milk butter".
// Two foods are more likely a compound, such as "walnut milk", unless the first is plural.
func (rd *Reader) readRunTogether(e entryText, pieces []piece) Line {
	var list Line
	start, plural := 0, false
	for i, p := range pieces {
		if p.role.unknown() || p.role.joins() || i > 0 && e.tokens[p.from].capital && !e.tokens[pieces[0].to-1].plural {
			return Line{}
		}
		if p.role != roleFood || i+1 < len(pieces) && rd.continuesName(p, pieces[i+1]) {
			continue
		}
		plural = plural || start > 0 && e.tokens[start-1].plural
		line := rd.read(e.between(start, p.to))
		if !line.Known {
			return Line{}
		}
		list.Needs, start = append(list.Needs, line.Needs...), p.to
	}
	last := len(list.Needs) - 1
	endsInDish := len(pieces) > 0 && pieces[len(pieces)-1].role == roleLeading
	list.Known = !endsInDish && (plural || last >= 2 && !list.Needs[last].AnyOf[0].flavored)
	return list
}

// readSlashed reads "milk/butter" as each of its foods. A longer name at the end
// may be shared, as in "chicken/beef stock", and is left to the reading of lines.
func (rd *Reader) readSlashed(e entryText, pieces []piece) Line {
	var list Line
	for i, p := range pieces {
		switch t := e.tokens[p.from]; {
		case i%2 == 1 && t.mark && p.role == roleOr:
		case i%2 == 0 && p.role == roleFood && (i+1 < len(pieces) || p.to-p.from == 1):
			list.Needs = append(list.Needs, Need{AnyOf: []*Food{rd.foodOf(p.at, e.tokens[p.to-1])}})
		default:
			return Line{}
		}
	}
	list.Known = len(list.Needs) > 1
	return list
}

// continuesName reports whether next names the same food as p: "tuna steaks", "gouda cheese".
func (rd *Reader) continuesName(p, next piece) bool {
	food, other := rd.terms[p.at].food, rd.terms[next.at].food
	return other != nil && (food.Is(other) || rd.takesAfter(food, next.at))
}

// coreOf returns an entry without an unknown brand before it, and without its size and what
// it is packed in or with. An unknown word right before a broad food stays: "camel milk".
func (rd *Reader) coreOf(e entryText, pieces []piece) string {
	first := slices.IndexFunc(pieces, func(p piece) bool { return p.role == roleFood })
	if first < 0 {
		return ""
	}
	from, to := 0, len(e.tokens)
	for i, p := range pieces[:first] {
		if p.role > roleAnd {
			// The food of "lasagne with beef" is not the product.
			return ""
		}
		if p.role.unknown() && (i+1 < first || !rd.terms[pieces[first].at].food.broad) {
			from = p.to
		}
	}
	if end := first + len(firstName(pieces[first:])); end < len(pieces) && pieces[end].role != roleAnd && pieces[end].role != roleOr {
		to = pieces[end].from
	}
	// "5% fat" and "12 large" only describe the food before them.
	for _, p := range slices.Backward(pieces[first+1:]) {
		if p.from < to && p.role == roleNumber {
			to = p.from
		} else if p.from < to && p.role != roleFiller && p.role != roleMeasure && !e.tokens[p.from].is(language.Adjective) {
			break
		}
	}
	return e.between(from, to)
}

// Unwanted returns the entries of a list of foods to leave out, each without an
// opening "no". There "no onions" names onions, while in a pantry it names nothing.
func (rd *Reader) Unwanted(typed []string) []string {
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
