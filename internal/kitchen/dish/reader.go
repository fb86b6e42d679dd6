package dish

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// Reader reads the titles, and names the dishes, of one language. It is safe for concurrent use.
type Reader struct {
	*vocabulary
	// local goes by Dish.Index.
	local []localDish
	names nameIndex
}

// localDish is a dish as the speakers of one language know it.
type localDish struct {
	names              []string
	everyday, proposed bool
}

// A test holds the readers' files to no faults.
var readers = food.PerLanguage(func(foods *food.Reader) *Reader {
	rd, _ := loadReader(foods)
	return rd
})

// In returns the reader of dishes in a language.
func In(foods *food.Reader) *Reader { return readers(foods) }

func loadReader(foods *food.Reader) (*Reader, error) {
	var mistakes language.Mistakes
	rd := &Reader{local: make([]localDish, len(All())), names: newNameIndex()}
	if foods.IsEnglish() {
		// The catalogue is written in English, so it is that language's list of dishes.
		rd.vocabulary = loadVocabulary(foods, nil, &mistakes)
		for _, d := range All() {
			mistakes.Check(d.row, rd.addDish(d, localDish{d.names(), d.Everyday, !d.Regional}))
		}
		return rd, errors.Join(mistakes...)
	}
	rd.vocabulary = loadVocabulary(foods, food.English().Rows("titles"), &mistakes)
	for _, list := range []string{"everyday dishes", "dishes"} {
		for _, r := range foods.Rows(list) {
			id, names := r.Keyed()
			if byID(id) == nil || len(names) == 0 {
				mistakes.Check(r, fmt.Errorf(`write "dish-id: name, other name": no dish has the id %q, or it has no name`, id))
				continue
			}
			mistakes.Check(r, rd.addDish(byID(id), localDish{names, list == "everyday dishes", true}))
		}
	}
	rd.borrowNames()
	return rd, errors.Join(mistakes...)
}

func (rd *Reader) addDish(d *Dish, more localDish) (err error) {
	local := &rd.local[d.Index]
	local.names, local.everyday, local.proposed = append(local.names, more.names...), local.everyday || more.everyday, more.proposed
	for _, text := range more.names {
		err = errors.Join(err, rd.names.add(rd.readName(d, text)))
	}
	return err
}

// borrowNames adds the catalogue's names, since cooks everywhere write "Pad Thai". It leaves
// out a word that means something else in the language: "salsa" is any sauce in Spanish.
func (rd *Reader) borrowNames() {
	for _, d := range All() {
		for _, text := range d.names() {
			n := rd.readName(d, text)
			if len(n.words) == 1 && (n.words[0].form || n.words[0].food != nil && n.words[0].food != food.Named(text)) {
				continue
			}
			n.borrowed = true
			_ = rd.names.add(n) // where two names read alike, the first stands
		}
	}
}

// Names returns the names that a dish has in the reader's language, the usual one first. It may have none.
func (rd *Reader) Names(d *Dish) []string { return rd.local[d.Index].names }

// Name returns a dish's name in the reader's language, or else the catalogue's.
func (rd *Reader) Name(d *Dish) string {
	if names := rd.Names(d); len(names) > 0 {
		return names[0]
	}
	return d.Name
}

// Proposes reports whether Larder may choose to search for a dish in the reader's language.
func (rd *Reader) Proposes(d *Dish) bool { return rd.local[d.Index].proposed }

// Everyday reports whether those who speak the reader's language cook a dish often.
func (rd *Reader) Everyday(d *Dish) bool { return rd.local[d.Index].everyday }

// Named returns the dish with this name or id, as a person would type it in the reader's language or in English, or nil.
func (rd *Reader) Named(text string) *Dish {
	t := rd.read(text)
	return cmp.Or(rd.names.named(t), rd.names.named(rd.keywords(t)), byID(text))
}

// Titled returns the catalogue dishes that a page with this title is. The one whose name says most comes first.
func (rd *Reader) Titled(title string) []*Dish { return rd.titled(rd.read(title)) }

func (rd *Reader) titled(t title) []*Dish { return rd.titledAmong(t, rd.names.candidates(t)) }

// isTitled asks only about one dish, and about those that could outdo it.
func (rd *Reader) isTitled(t title, d *Dish) bool {
	rivals := slices.DeleteFunc(rd.names.candidates(t), func(n *name) bool { return n.dish != d && !d.looksLike(n.dish) })
	return slices.Contains(rd.titledAmong(t, rivals), d)
}

func (rd *Reader) titledAmong(t title, candidates []*name) (dishes []*Dish) {
	found := slices.DeleteFunc(candidates, func(n *name) bool { return !rd.is(t, n) })
	slices.SortFunc(found, func(a, b *name) int { return cmp.Or(len(b.words)-len(a.words), a.dish.Index-b.dish.Index) })
	for _, n := range found {
		outdone := slices.ContainsFunc(found, func(other *name) bool { return n.dish.looksLike(other.dish) && len(other.words) > len(n.words) })
		if !outdone && !slices.Contains(dishes, n.dish) {
			dishes = append(dishes, n.dish)
		}
	}
	return dishes
}

// Like returns the dishes that have a name with all the words of q. The dish of that
// very name leads, then those that are a q ("soup"), everyday dishes and short names.
func (rd *Reader) Like(q string) (like []*Dish) {
	const otherName, notEveryday, otherHead = 10, 20, 40
	want := rd.keywords(rd.read(q))
	distance := map[*Dish]int{}
	if exact := rd.Named(q); exact != nil {
		like, distance[exact] = append(like, exact), -1
	}
	for _, n := range rd.names.all {
		if len(want) == 0 || n.borrowed || !n.hasAll(want) {
			continue
		}
		far := len(n.words)
		if n.text != rd.Name(n.dish) {
			far += otherName
		}
		if !rd.Everyday(n.dish) {
			far += notEveryday
		}
		if n.head() != want[len(want)-1].text {
			far += otherHead
		}
		if nearest, seen := distance[n.dish]; seen {
			far = min(far, nearest)
		} else {
			like = append(like, n.dish)
		}
		distance[n.dish] = far
	}
	slices.SortStableFunc(like, func(a, b *Dish) int { return cmp.Compare(distance[a], distance[b]) })
	return like
}

// IsKindOfDish reports whether a word says what a dish is, as "strudel" and "soup" do.
func (rd *Reader) IsKindOfDish(text string) bool {
	kind, _ := rd.heads.at(title{{text: text}})
	return kind != nil || rd.forms[text] || rd.names.byJoined[text] != nil
}

// Keywords returns the words of a title or search that say what the dish is:
// no joining words, and no praise such as "easy" or "recipe".
func (rd *Reader) Keywords(text string) []string { return rd.keywords(rd.read(text)).texts() }

// TitleWords returns all the words of a title but its joining words.
func (rd *Reader) TitleWords(title string) []string { return rd.read(title).texts() }

// FoodsTitled returns the foods that a title names.
func (rd *Reader) FoodsTitled(title string) (foods []*food.Food) {
	const longestFoodName = 3
	for rest := rd.read(title); len(rest) > 0; {
		n := min(longestFoodName, len(rest))
		for ; n > 0; n-- {
			if f := rd.foodIn(rest[:n]); f != nil {
				foods = append(foods, f)
				// "Tomato soup" is a food that can be bought, but as a title it is named after the tomato.
				if n < len(rest) {
					break
				}
			}
		}
		rest = rest[max(n, 1):]
	}
	return foods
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
