package rank

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/parse"
)

// addWants gives a profile its lines, and says of each food how much the dish needs it. The publisher has listed the first so many.
func (p *Profile) addWants(lines []parse.Line, listed int, name dishName) {
	required, needed, flavours := requiredFoods(lines), p.neededSeasonings(lines), name.flavours(lines)
	var texts, asides []string
	for i, line := range lines {
		words, first := strings.Join(line.Words, " "), len(p.Wants)
		if !line.Known && words == "" {
			words = strings.Join(food.Words(field(line.Name, longestName)), " ")
		}
		h, flags := headOf(lastWord(words)), flagIf(optional, line.Optional)|flagIf(unlisted, i >= listed)|flagIf(manyHeads, strings.Contains(words, orInWords))
		if !line.Known {
			isTitled := slices.Contains(name.words, lastWord(words))
			p.Wants = append(p.Wants, newWant(noFood, h, flags|flagIf(titled, isTitled)|flagIf(trimming, line.Garnish && !isTitled)))
		}
		var without food.Tags
		for _, need := range line.Needs {
			form := pantry.FormOf(need)
			without |= form.Without
			foods := alternatives(need, required)
			weight := titled
			if !slices.ContainsFunc(foods, name.has) && !flavours(line) {
				weight = dispensability(line, need, foods[0], needed)
			}
			for _, f := range foods {
				p.Wants = append(p.Wants, newWant(f.Index, h, flags|orNext|weight|formFlag(form)))
			}
			p.Wants[len(p.Wants)-1] &^= orNext
		}
		p.Wants[first] |= startsLine
		texts, asides = append(texts, lineText(p.Wants[first], words, line.Name, without)), append(asides, line.Asides...)
	}
	p.markHeart()
	for _, line := range lines {
		for _, f := range line.Also {
			p.Wants = append(p.Wants, newWant(f.Index, 0, mentioned))
		}
	}
	if len(asides) > 0 {
		p.Wants, texts = append(p.Wants, newWant(noFood, 0, mentioned|startsLine)), append(texts, strings.Join(asides, " "))
	}
	p.Lines = strings.Join(texts, "\n")
}

func formFlag(form pantry.Form) want {
	if form.Without != 0 {
		return promised
	}
	return flagIf(cooked, form.Cooked) | flagIf(whole, form.Whole)
}

// formOf undoes formFlag.
func (p *Profile) formOf(at int) pantry.Form {
	w := p.Wants[at] & promised
	if w != promised {
		return pantry.Form{Cooked: w == cooked, Whole: w == whole}
	}
	_, remark := p.line(at)
	without, _ := strconv.ParseUint(remark, 10, 64) // we wrote it
	return pantry.Form{Without: food.Tags(without)}
}

func flagIf(flag want, set bool) want { return flag * want(oneIf(set)) }

// requiredFoods returns the foods that some line needs without an alternative.
func requiredFoods(lines []parse.Line) map[*food.Food]bool {
	required := map[*food.Food]bool{}
	for _, line := range lines {
		for _, need := range line.Needs {
			if len(need.AnyOf) == 1 && !line.Optional {
				required[need.AnyOf[0]] = true
			}
		}
	}
	return required
}

// alternatives puts first a food that another line requires, since a need is
// missing under its first food: "oil or butter" beside "butter" is one thing to buy.
func alternatives(need parse.Need, required map[*food.Food]bool) []*food.Food {
	foods := slices.Clone(need.AnyOf)
	slices.SortStableFunc(foods, func(a, b *food.Food) int { return oneIf(required[b]) - oneIf(required[a]) })
	return foods
}

// More than a handful of herbs, or two teaspoons of a spice, is an ingredient: the basil of pesto, the paprika of goulash.
const mostHerbGrams, mostSpiceGrams = 25, 5.5

func isSmallAmount(need parse.Need, f *food.Food) bool {
	isFreshHerb := f.Is(food.ByID("herb")) && need.State&(language.Dried|language.Powdered) == 0
	return need.Grams <= mostSpiceGrams || isFreshHerb && need.Grams <= mostHerbGrams
}

// dispensability returns the flag of a food that a dish can do without, or none.
func dispensability(line parse.Line, need parse.Need, f *food.Food, needed func(*food.Food) bool) want {
	role := theRoles().of[f.Index].role
	switch {
	case role == base, role == raising:
		return 0
	case line.Garnish:
		return trimming
	case needed(f):
		return 0
	case line.Pinch && role == seasoning:
		return trimming
	case line.Pinch, role == seasoning && isSmallAmount(need, f):
		return dispensable
	}
	return 0
}

// neededSeasonings returns what tells the seasonings that make this dish: its core foods, and the spices of one that lives on them.
func (p *Profile) neededSeasonings(lines []parse.Line) func(*food.Food) bool {
	const manySpices = 5
	spice, spices := food.ByID("spice"), 0
	for _, line := range lines {
		for _, need := range line.Needs {
			spices += oneIf(need.AnyOf[0].Is(spice))
		}
	}
	d := p.Dish()
	indian, _ := dish.ParseCuisine("indian") // the name is ours
	isCurry := func(index uint16) bool { return dish.All()[index].Family == "curry" }
	spiced := spices >= manySpices || p.Cuisines&indian != 0 || slices.ContainsFunc(p.Dishes, isCurry)
	return func(f *food.Food) bool {
		return spiced && f.Is(spice) || d != nil && slices.ContainsFunc(d.Core, f.Is)
	}
}

// markHeart marks the food that a dish is about: of those that it is built on or named after, the one of most worth.
func (p *Profile) markHeart() {
	// A title counts for as much as a vegetable, so that "Broccoli pasta" with a little ham is about broccoli.
	const titleWorth = 10
	at, most := -1, 0
	for i, w := range p.needs {
		of := theRoles().ofWant(w)
		worth := int(of.worth) + titleWorth*oneIf(w.is(titled))
		if !w.is(optional) && isMain(of.role, w.is(titled)) && worth > most {
			at, most = i, worth
		}
	}
	if at >= 0 {
		p.Wants[at] |= heart
	}
}

// needs yields the first want of each thing that the recipe asks for.
func (p *Profile) needs(yield func(at int, first want) bool) {
	for i, w := range p.Wants {
		if w.is(mentioned) || (i == 0 || !p.Wants[i-1].is(orNext)) && !yield(i, w) {
			return
		}
	}
}

// heart returns the want that the dish is about, or 0 if there is none.
func (p *Profile) heart() want {
	if at := slices.IndexFunc(p.Wants, func(w want) bool { return w.is(heart) }); at >= 0 {
		return p.Wants[at]
	}
	return 0
}

// meal is how much of a dinner a recipe is.
type meal uint8

const (
	noDinner meal = iota
	// A lightDinner is a main of eggs, cheese and starch or of a food or two, or one that is as much a breakfast or a side.
	lightDinner
	heartyDinner
)

// fillingWorth is that of pasta, bread or cheese. What has less only flavours a dish.
const fillingWorth = 5

// weigh says how many foods a recipe has beside the staples and trimmings, and how much of a dinner it is.
func (p *Profile) weigh(name dishName) {
	var foods []uint16
	var heartiest uint8
	substantial, filling := 0, 0
	for _, w := range p.needs {
		if w.is(optional|trimming) || w.known() && (w.food().Staple || slices.Contains(foods, w.index())) {
			continue
		}
		foods = append(foods, w.index())
		of := theRoles().ofWant(w)
		heartiest = max(heartiest, of.worth)
		substantial += oneIf(of.role != seasoning)
		filling += oneIf(of.worth >= fillingWorth)
	}
	p.Foods = uint8(min(len(foods), math.MaxUint8))
	// One food alone is an ingredient, unless it is a roast or a fillet.
	bare := len(foods) < 2 && (heartiest < freshWorth || p.Size < 3)
	// A coated fillet wants something beside it, and so does a salad that is also a side.
	short := substantial < 2 || len(foods)+int(p.Size) <= 2*fullSize
	// So does a tin or a vegetable with only onions and dressing.
	partOfMeal := short || (p.Courses != dish.Main || filling < 2) && heartiest < freshWorth
	lightSandwich, ofAnotherMeal := heartiest < cannedWorth && familyOf(p) == "sandwich", p.Courses&(dish.Breakfast|dish.Dessert) != 0
	switch {
	case p.Courses&dish.Main == 0, bare:
		p.Meal = noDinner
	case heartiest < heartyWorth, partOfMeal, p.isOfEggsOrRice(heartiest), lightSandwich, p.lacksItsMeat(name), ofAnotherMeal:
		p.Meal = lightDinner
	default:
		p.Meal = heartyDinner
	}
}

// lacksItsMeat reports whether a dish is named after meat or fish, and no line has any: it is then in another recipe, or only in the stock.
func (p *Profile) lacksItsMeat(name dishName) bool {
	r := theRoles()
	isMeat := func(f *food.Food) bool { return r.of[f.Index].worth >= freshWorth }
	isListedMeat := func(w want) bool { return !w.is(mentioned|trimming) && r.ofWant(w).worth >= cannedWorth }
	return slices.ContainsFunc(name.foods, isMeat) && !slices.ContainsFunc(p.Wants, isListedMeat)
}

// isOfEggsOrRice reports whether a dish is about eggs, or is rice, with no more than common vegetables to flavour it.
func (p *Profile) isOfEggsOrRice(heartiest uint8) bool {
	isRice := func(w want) bool { return w.known() && w.is(titled) && w.food().Is(food.ByID("rice")) }
	isEgg := func(w want) bool { return w.known() && !w.is(mentioned) && w.food() == food.ByID("egg") }
	// An egg makes a meal of fried rice.
	plainRice := slices.ContainsFunc(p.Wants, isRice) && !slices.ContainsFunc(p.Wants, isEgg)
	plainEggs := p.heart() != 0 && isEgg(p.heart()) && !slices.ContainsFunc(p.Wants, isRice)
	return heartiest <= vegetableWorth && (plainRice || plainEggs)
}
