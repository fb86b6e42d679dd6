package food

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"larder/internal/kitchen/language"
)

// localDishes is the catalogue as one language other than English names it.
type localDishes struct {
	// names and everyday are by Dish.Index.
	names    [][]string
	everyday []bool
	byKey    map[string]*Dish
	titles   []localTitle
	// heads holds the words that say what some dish is, though they may be no food: "Rösti".
	heads map[string]bool
}

// localTitle is one name of a dish, ready to be looked for in titles.
type localTitle struct {
	dish  *Dish
	terms []titleTerm
}

// dishes serves whatever could be read; a test holds the files to no faults.
func (rd *Reader) dishes() *localDishes {
	rd.dishesOnce.Do(func() { rd.localDishes, _ = rd.readDishes() })
	return rd.localDishes
}

// readDishes reads rows such as "potato-soup: Kartoffelsuppe, Erdäpfelsuppe".
func (rd *Reader) readDishes() (*localDishes, error) {
	n := len(Dishes())
	local := &localDishes{names: make([][]string, n), everyday: make([]bool, n), byKey: map[string]*Dish{}, heads: map[string]bool{}}
	var mistakes language.Mistakes
	for _, list := range []string{"everyday dishes", "dishes"} {
		for _, r := range rd.Rows(list) {
			id, names := r.Keyed()
			d := DishByID(id)
			if d == nil || len(names) == 0 {
				mistakes.Check(r, fmt.Errorf(`write "dish-id: name, other name": no dish has the id %q, or it has no name`, id))
				continue
			}
			local.names[d.Index] = append(local.names[d.Index], names...)
			local.everyday[d.Index] = local.everyday[d.Index] || list == "everyday dishes"
			for _, name := range names {
				mistakes.Check(r, local.add(d, name, rd.nameTerms(name)))
			}
		}
	}
	return local, errors.Join(mistakes...)
}

func (l *localDishes) add(d *Dish, name string, terms []titleTerm) error {
	key := termsKey(terms)
	switch other := l.byKey[key]; {
	case len(terms) == 0:
		return fmt.Errorf("the name %q has no words", name)
	case other != nil && other != d:
		return fmt.Errorf("%q is already a name of %s", name, other.ID)
	}
	l.byKey[key], l.heads[terms[0].key] = d, true
	l.titles = append(l.titles, localTitle{d, terms})
	return nil
}

func (rd *Reader) isEnglish() bool { return rd.Code == listsLanguage }

// DishNames returns the names that a dish has in the reader's language, the usual one first. It may have none.
func (rd *Reader) DishNames(d *Dish) []string {
	if rd.isEnglish() {
		return append([]string{d.Name}, d.OtherNames...)
	}
	return rd.dishes().names[d.Index]
}

// DishName returns a dish's name in the reader's language, or else in English.
func (rd *Reader) DishName(d *Dish) string {
	if !rd.isEnglish() && len(rd.DishNames(d)) > 0 {
		return rd.DishNames(d)[0]
	}
	return d.Name
}

// Proposes reports whether Larder may choose to search for a dish in the reader's language.
func (rd *Reader) Proposes(d *Dish) bool {
	if rd.isEnglish() {
		return !d.Regional
	}
	return len(rd.DishNames(d)) > 0
}

// Everyday reports whether those who speak the reader's language cook a dish often.
func (rd *Reader) Everyday(d *Dish) bool {
	if rd.isEnglish() {
		return d.Everyday
	}
	return rd.dishes().everyday[d.Index]
}

// DishNamed returns the dish with this name in the reader's language or in English, or nil.
func (rd *Reader) DishNamed(name string) *Dish {
	if !rd.isEnglish() {
		if d := rd.dishes().byKey[termsKey(rd.nameTerms(name))]; d != nil {
			return d
		}
	}
	return DishNamed(name)
}

// DishesTitled returns the catalogue dishes that a page in the reader's language is, going by its title.
func (rd *Reader) DishesTitled(title string) (dishes []*Dish) {
	if rd.isEnglish() {
		return DishesTitled(title)
	}
	local := rd.dishes()
	var found []localTitle
	for _, clause := range titleClauses(title) {
		terms := rd.titleTerms(clause)
		for _, name := range local.titles {
			if local.isTitle(name.terms, terms) {
				found = append(found, name)
			}
		}
		if d := DishNamed(clause); d != nil && len(found) == 0 && !slices.ContainsFunc(terms, titleTerm.isLabel) {
			return []*Dish{d}
		}
	}
	for _, name := range found {
		// "Tortitas de patata" are no tortitas.
		saysMore := func(other localTitle) bool {
			return hasTerms(other.terms, name.terms) && !hasTerms(name.terms, other.terms)
		}
		if !slices.ContainsFunc(found, saysMore) && !slices.Contains(dishes, name.dish) {
			dishes = append(dishes, name.dish)
		}
	}
	return dishes
}

// FoodsTitled returns the foods that a title in a language other than English names.
func (rd *Reader) FoodsTitled(title string) (foods []*Food) {
	for _, t := range rd.titleTerms(title) {
		if t.food != nil {
			foods = append(foods, t.food)
		}
	}
	return foods
}

// isTitle reports whether a title has all of a name's terms, and is about the same thing:
// "Gulaschsuppe" is no Gulasch, and "Sauce pour crêpes" no crêpes.
func (l *localDishes) isTitle(name, title []titleTerm) bool {
	head := slices.IndexFunc(title, func(t titleTerm) bool { return t.edible || l.heads[t.key] })
	return head >= 0 && !title[head].aside && title[head].is(name[0]) && hasTerms(title, name)
}

// DishesLike returns the dishes with a name in the reader's language that has all the words of a search.
func (rd *Reader) DishesLike(text string) (dishes []*Dish) {
	if rd.isEnglish() {
		return DishesLike(text)
	}
	want := rd.titleTerms(text)
	for _, name := range rd.dishes().titles {
		if len(want) > 0 && hasTerms(name.terms, want) && !slices.Contains(dishes, name.dish) {
			dishes = append(dishes, name.dish)
		}
	}
	return dishes
}

// titleTerm is a food's name, or another word, of a title in a language other than English.
type titleTerm struct {
	key  string
	food *Food
	role role
	// edible marks a food or a form of dish, and aside what follows a word such as "with".
	edible, aside bool
}

func (t titleTerm) isLabel() bool { return t.role == roleLabel }

// is lets "Möhre" stand where a name has "Karotte", and "spaghetti" where it has "pasta".
func (t titleTerm) is(wanted titleTerm) bool {
	return t.key == wanted.key || t.food != nil && wanted.food != nil && t.food.Is(wanted.food)
}

func hasTerms(terms, wanted []titleTerm) bool {
	return !slices.ContainsFunc(wanted, func(w titleTerm) bool {
		return !slices.ContainsFunc(terms, func(t titleTerm) bool { return t.is(w) })
	})
}

func termsKey(terms []titleTerm) string {
	var key strings.Builder
	for _, t := range terms {
		if t.food != nil {
			t.key = t.food.ID
		}
		key.WriteString(t.key + " ")
	}
	return key.String()
}

// titleClauses cuts a title where it may name the dish anew: "Omas Liebling: Käsekuchen".
func titleClauses(title string) []string {
	title = strings.NewReplacer(" - ", ":", " / ", ":").Replace(clip(title, maxTitleBytes))
	return strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune(":|()[]!?–—•·", r) })
}

// titleTerms returns the terms of a name or title, less its joining words. The one that says what it is comes first.
func (rd *Reader) titleTerms(title string) (terms []titleTerm) {
	tokens := rd.nameTokens(nil, rd.Scan(clip(title, maxTitleBytes)))
	pieces := rd.pieces(tokens)
	if rd.HeadFirst {
		slices.Reverse(pieces)
	}
	main, aside := 0, false
	for _, p := range pieces {
		last := tokens[p.to-1]
		if aside = aside || p.role >= roleWith && len(terms) > 0; p.role.joins() && p.to-p.from == 1 || last.is(language.Determiner|language.Article) {
			continue
		}
		t := titleTerm{food: rd.terms[p.at].food, role: p.role, aside: aside}
		for _, word := range tokens[p.from:p.to] {
			t.key += word.text
		}
		if p.at == unknownWord {
			t.key = strings.TrimSuffix(t.key, rd.PluralEnding(t.key))
		}
		t.edible = p.role == roleFood || p.role == roleLabel || p.role == roleLeading
		if terms = append(terms, t); !aside {
			main = len(terms)
		}
	}
	if !rd.HeadFirst {
		slices.Reverse(terms[:main])
	}
	return terms
}

// nameTerms is titleTerms for a dish's name. One word alone must stand as it is: Rösti
// and Kartoffelpuffer are one food in a freezer, but two dishes.
func (rd *Reader) nameTerms(name string) []titleTerm {
	terms := rd.titleTerms(name)
	if len(terms) == 1 {
		terms[0].food = nil
	}
	return terms
}

// SearchWord returns the reader's language for a word that Larder puts into a search, such as "easy", or else the word itself.
func (rd *Reader) SearchWord(english string) string {
	for _, r := range rd.Rows("searches") {
		if word, local := r.Keyed(); word == english && len(local) > 0 {
			return local[0]
		}
	}
	return english
}
