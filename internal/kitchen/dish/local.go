package dish

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// Reader reads the titles, and names the dishes, of one language. It is safe for concurrent use.
type Reader struct {
	foods  *food.Reader
	dishes func() *localDishes
}

var readers sync.Map // by *food.Reader

// In returns the reader of dishes in a language.
func In(foods *food.Reader) *Reader {
	if rd, ok := readers.Load(foods); ok {
		return rd.(*Reader)
	}
	rd := &Reader{foods: foods}
	rd.dishes = sync.OnceValue(func() *localDishes {
		local, _ := rd.readDishes() // a test holds the files to no faults
		return local
	})
	stored, _ := readers.LoadOrStore(foods, rd)
	return stored.(*Reader)
}

func (rd *Reader) isEnglish() bool { return rd.foods == food.English() }

func (rd *Reader) titleTerms(title string) []food.Term {
	return rd.foods.Terms(clip(title, maxTitleBytes))
}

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
	terms []food.Term
}

// readDishes reads rows such as "potato-soup: Kartoffelsuppe, Erdäpfelsuppe".
func (rd *Reader) readDishes() (*localDishes, error) {
	n := len(All())
	local := &localDishes{names: make([][]string, n), everyday: make([]bool, n), byKey: map[string]*Dish{}, heads: map[string]bool{}}
	var mistakes language.Mistakes
	for _, list := range []string{"everyday dishes", "dishes"} {
		for _, r := range rd.foods.Rows(list) {
			id, names := r.Keyed()
			d := ByID(id)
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

func (l *localDishes) add(d *Dish, name string, terms []food.Term) error {
	key := termsKey(terms)
	switch other := l.byKey[key]; {
	case len(terms) == 0:
		return fmt.Errorf("the name %q has no words", name)
	case other != nil && other != d:
		return fmt.Errorf("%q is already a name of %s", name, other.ID)
	}
	l.byKey[key], l.heads[terms[0].Key] = d, true
	l.titles = append(l.titles, localTitle{d, terms})
	return nil
}

// Names returns the names that a dish has in the reader's language, the usual one first. It may have none.
func (rd *Reader) Names(d *Dish) []string {
	if rd.isEnglish() {
		return append([]string{d.Name}, d.OtherNames...)
	}
	return rd.dishes().names[d.Index]
}

// Name returns a dish's name in the reader's language, or else in English.
func (rd *Reader) Name(d *Dish) string {
	if !rd.isEnglish() && len(rd.Names(d)) > 0 {
		return rd.Names(d)[0]
	}
	return d.Name
}

// Proposes reports whether Larder may choose to search for a dish in the reader's language.
func (rd *Reader) Proposes(d *Dish) bool {
	if rd.isEnglish() {
		return !d.Regional
	}
	return len(rd.Names(d)) > 0
}

// Everyday reports whether those who speak the reader's language cook a dish often.
func (rd *Reader) Everyday(d *Dish) bool {
	if rd.isEnglish() {
		return d.Everyday
	}
	return rd.dishes().everyday[d.Index]
}

// Named returns the dish with this name in the reader's language or in English, or nil.
func (rd *Reader) Named(name string) *Dish {
	if !rd.isEnglish() {
		if d := rd.dishes().byKey[termsKey(rd.nameTerms(name))]; d != nil {
			return d
		}
	}
	return Named(name)
}

// Titled returns the catalogue dishes that a page in the reader's language is, going by its title.
func (rd *Reader) Titled(title string) (dishes []*Dish) {
	if rd.isEnglish() {
		return Titled(title)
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
		if d := Named(clause); d != nil && len(found) == 0 && !slices.ContainsFunc(terms, func(t food.Term) bool { return t.Label }) {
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
func (rd *Reader) FoodsTitled(title string) (foods []*food.Food) {
	for _, t := range rd.titleTerms(title) {
		if t.Food != nil {
			foods = append(foods, t.Food)
		}
	}
	return foods
}

// isTitle reports whether a title has all of a name's terms, and is about the same thing:
// "Gulaschsuppe" is no Gulasch, and "Sauce pour crêpes" no crêpes.
func (l *localDishes) isTitle(name, title []food.Term) bool {
	head := slices.IndexFunc(title, func(t food.Term) bool { return t.Edible || l.heads[t.Key] })
	return head >= 0 && !title[head].Aside && termIs(title[head], name[0]) && hasTerms(title, name)
}

// Like returns the dishes with a name in the reader's language that has all the words of a search.
func (rd *Reader) Like(text string) (dishes []*Dish) {
	if rd.isEnglish() {
		return Like(text)
	}
	want := rd.titleTerms(text)
	for _, name := range rd.dishes().titles {
		if len(want) > 0 && hasTerms(name.terms, want) && !slices.Contains(dishes, name.dish) {
			dishes = append(dishes, name.dish)
		}
	}
	return dishes
}

// termIs lets "Möhre" stand where a name has "Karotte", and "spaghetti" where it has "pasta".
func termIs(t, wanted food.Term) bool {
	return t.Key == wanted.Key || t.Food != nil && wanted.Food != nil && t.Food.Is(wanted.Food)
}

func hasTerms(terms, wanted []food.Term) bool {
	return !slices.ContainsFunc(wanted, func(w food.Term) bool {
		return !slices.ContainsFunc(terms, func(t food.Term) bool { return termIs(t, w) })
	})
}

func termsKey(terms []food.Term) string {
	var key strings.Builder
	for _, t := range terms {
		if t.Food != nil {
			t.Key = t.Food.ID
		}
		key.WriteString(t.Key + " ")
	}
	return key.String()
}

// titleClauses cuts a title where it may name the dish anew: "Omas Liebling: Käsekuchen".
func titleClauses(title string) []string {
	title = strings.NewReplacer(" - ", ":", " / ", ":").Replace(clip(title, maxTitleBytes))
	return strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune(":|()[]!?–—•·", r) })
}

// nameTerms is titleTerms for a dish's name. One word alone must stand as it is: Rösti
// and Kartoffelpuffer are one food in a freezer, but two dishes.
func (rd *Reader) nameTerms(name string) []food.Term {
	terms := rd.titleTerms(name)
	if len(terms) == 1 {
		terms[0].Food = nil
	}
	return terms
}

// SearchWord returns the reader's language for a word that Larder puts into a search, such as "easy", or else the word itself.
func (rd *Reader) SearchWord(english string) string {
	for _, r := range rd.foods.Rows("searches") {
		if word, local := r.Keyed(); word == english && len(local) > 0 {
			return local[0]
		}
	}
	return english
}
