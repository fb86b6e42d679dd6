package rank

import (
	"encoding/json"
	"slices"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/recipe"
)

// Profile is what ranking and the filters need of one recipe. It is immutable, and
// stored as JSON. Foods and dishes are given by Index, so it is valid for one kitchen.Version.
type Profile struct {
	id    string
	Wants []want `json:"wants,omitempty"`
	// Lines has one line of text for each line that starts a want: see lineText.
	Lines string `json:"lines,omitempty"`
	// Title holds the title's words, with a space between them.
	Title string `json:"title,omitempty"`
	// Foreign is nil for a recipe in English, which keeps most profiles small.
	Foreign *foreign `json:"foreign,omitempty"`
	// Dishes are the catalogue dishes that the title names, the closest first.
	Dishes   []uint16      `json:"dishes,omitempty"`
	RulesOut food.Tags     `json:"rules_out,omitempty"`
	Cuisines dish.Cuisines `json:"cuisines,omitempty"`
	Courses  dish.Courses  `json:"courses,omitempty"`
	// Minutes, Calories, Rating (in hundredths) and Published (in days since 1970) are 0 when not given.
	Minutes   uint16    `json:"minutes,omitempty"`
	Calories  uint16    `json:"calories,omitempty"`
	Rating    uint16    `json:"rating,omitempty"`
	Published uint16    `json:"published,omitempty"`
	Protein   grams     `json:"protein,omitempty"`
	Carbs     grams     `json:"carbs,omitempty"`
	Equipment equipment `json:"equipment,omitempty"`
	// Digest tells which version of a page this is the profile of.
	Digest uint32 `json:"digest,omitempty"`
	// Size counts the ingredient lines.
	Size uint8 `json:"size,omitempty"`
	// Foods counts the foods that it needs, staples and trimmings aside.
	Foods uint8 `json:"foods,omitempty"`
	Meal  meal  `json:"meal,omitempty"`
	// Certain says that RulesOut is complete. A profile that cannot be read is therefore never passed as safe.
	Certain bool `json:"certain,omitempty"`
	// Stub marks a recipe whose lines are only a token of what its method uses.
	Stub bool `json:"stub,omitempty"`
}

// foreign is what only a recipe that is not in English needs.
type foreign struct {
	Language string `json:"language"`
	// Stems holds further words by which the title is found: the "suppe" of "Kartoffelsuppe".
	Stems string `json:"stems,omitempty"`
}

// Language returns the code of the recipe's language.
func (p *Profile) Language() string {
	if p.Foreign == nil {
		return food.English().Code
	}
	return p.Foreign.Language
}

// want is one food of a line, with the line's head and some flags. The alternatives of a need follow each other.
//
//	bits  21 and up  13 to 20  0 to 12
//	      flags      head      food.Food.Index
type want uint32

const foodBits = 13

const (
	optional    want = 1 << (foodBits + 8 + iota)
	orNext           // the next want is an alternative to this one
	manyHeads        // the line's words hold "or", so its head is only the last of several
	startsLine       // the want is the first of its line in Profile.Lines
	titled           // the dish is named after the food
	mentioned        // the recipe holds it without asking for it, which matters to the filters only
	heart            // the dish is about this food, more than any other
	trimming         // a garnish or a pinch, which any dish does without
	dispensable      // a seasoning, of which a dish does without a few
	cooked           // the line asks for the food cooked
	whole            // or for a whole bird
	// promised is a line that asks for the food without something, which Profile.Lines names. No line is both of the last two.
	promised = cooked | whole
	// unlisted is a title's meat or fish that the lines lack. It is missing like any other, and earns nothing.
	unlisted = titled | trimming
)

// noFood stands for the food of a line that is not recognised.
const noFood = 1<<foodBits - 1

func newWant(foodIndex int, h head, flags want) want {
	return want(foodIndex) | want(h)<<foodBits | flags
}

func (w want) index() uint16     { return uint16(w & noFood) }
func (w want) head() head        { return head(w >> foodBits) }
func (w want) is(flag want) bool { return w&flag != 0 }
func (w want) known() bool       { return w.index() != noFood }

// food is only for a want that is known.
func (w want) food() *food.Food { return food.All()[w.index()] }

// head is a small hash of the word that ends a name. Names that match by their
// words end alike, so unequal heads spare the comparison.
type head uint8

const heads = 256

func headOf(word string) head {
	var h uint32
	for i := range len(word) {
		h = (h ^ uint32(word[i])) * 0x9E3779B1
	}
	return head(h >> 24)
}

type headSet [heads / 64]uint64

func (s *headSet) add(h head)      { s[h/64] |= 1 << (h % 64) }
func (s *headSet) has(h head) bool { return s[h/64]&(1<<(h%64)) != 0 }
func (s *headSet) empty() bool     { return s[0]|s[1]|s[2]|s[3] == 0 }
func (s *headSet) meets(t *headSet) bool {
	return s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] != 0
}

func lastWord(words string) string { return words[strings.LastIndexByte(words, ' ')+1:] }

// For returns the profile of a recipe that is about to be served. That is p, unless the page
// has changed since p was made: the index and the store do not change in one step.
func (p *Profile) For(r *recipe.Recipe) *Profile {
	if p.Digest == digestOf(r) {
		return p
	}
	anew := ProfileOf(r)
	anew.id = p.id
	return anew
}

// parseProfile reads what Describe wrote. A damaged description gives a stub that passes no diet.
func parseProfile(id, described string) *Profile {
	p := &Profile{}
	if json.Unmarshal([]byte(described), p) != nil || !p.valid() {
		return &Profile{id: id, Stub: true, Foreign: &foreign{Language: unknownLanguage}}
	}
	// The decoder leaves spare room in a slice, which adds up over a million copies.
	p.id, p.Wants, p.Dishes = id, slices.Clone(p.Wants), slices.Clone(p.Dishes)
	return p
}

func (p *Profile) valid() bool {
	foods, dishes := len(food.All()), len(dish.All())
	return !slices.ContainsFunc(p.Wants, func(w want) bool { return w.known() && int(w.index()) >= foods }) &&
		!slices.ContainsFunc(p.Dishes, func(d uint16) bool { return int(d) >= dishes }) &&
		(len(p.Wants) == 0 || !p.Wants[len(p.Wants)-1].is(orNext))
}

// Is reports whether the recipe's title is the dish.
func (p *Profile) Is(d *dish.Dish) bool { return slices.Contains(p.Dishes, uint16(d.Index)) }

// Dish returns the catalogue dish that the recipe is, or nil.
func (p *Profile) Dish() *dish.Dish {
	if len(p.Dishes) == 0 {
		return nil
	}
	return dish.All()[p.Dishes[0]]
}
