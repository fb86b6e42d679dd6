package food

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/language"
)

// Tags is a set of diets and allergens: one bit for each row of data/diets.txt.
type Tags uint32

// The tags that a rule in the code is about.
var (
	Vegetarian  = Tag("vegetarian")
	Pescatarian = Tag("pescatarian")
	Gluten      = Tag("gluten")
	Dairy       = Tag("dairy")
)

// Every diet, every allergen, and those of both that a card's categories name.
var (
	Diets      = diets.diets
	Allergens  = diets.allergens
	Categories = diets.categories
)

type tag struct {
	id, label, food string
	avoids          Content
}

// dietTable is data/diets.txt. It needs no vocabulary, and is small enough to read at the start.
type dietTable struct {
	tags                         []tag
	contents                     []string
	diets, allergens, categories Tags
}

var diets = must(readDiets(dataFiles))

func readDiets(files fs.FS) (table dietTable, _ error) {
	const mostBits = 32
	var mistakes language.Mistakes
	for i, r := range mistakes.ReadRows(files, "data/diets.txt") {
		t := tag{id: r.Names[0], label: cmp.Or(r.Value("label"), r.Names[0]), food: r.Value("food")}
		for _, name := range language.SplitList(r.Value("avoids")) {
			if !slices.Contains(table.contents, name) {
				table.contents = append(table.contents, name)
			}
			t.avoids |= 1 << slices.Index(table.contents, name)
		}
		if r.Has("diet") {
			table.diets |= 1 << i
		}
		if r.Has("category") {
			table.categories |= 1 << i
		}
		mistakes.Check(r, r.Allow("diet", "category", "label", "food", "avoids"))
		if t.avoids == 0 || i >= mostBits || len(table.contents) > mostBits {
			mistakes.Check(r, fmt.Errorf("a row must avoid something, and there is room for %d rows and as many things", mostBits))
		}
		table.tags, table.allergens = append(table.tags, t), table.allergens|1<<i&^table.diets
	}
	return table, errors.Join(mistakes...)
}

// Tag returns the diets and allergens with these ids, and passes over other names.
func Tag(ids ...string) (tags Tags) {
	for i, t := range diets.tags {
		if slices.Contains(ids, t.id) {
			tags |= 1 << i
		}
	}
	return tags
}

// Names returns the ids of the tags. It is never nil.
func (t Tags) Names() []string {
	names := make([]string, 0, bits.OnesCount32(uint32(t)))
	for row := range t.rows {
		names = append(names, row.id)
	}
	return names
}

// Labels returns the words for a recipe that suits the tags, the strictest first: "vegan", "nut-free".
func (t Tags) Labels() (labels []string) {
	strictness := func(row tag) int { return bits.OnesCount32(uint32(row.avoids)) }
	for _, row := range slices.SortedStableFunc(t.rows, func(a, b tag) int { return strictness(b) - strictness(a) }) {
		labels = append(labels, row.label)
	}
	return labels
}

func (t Tags) rows(yield func(tag) bool) {
	for i := range min(bits.Len32(uint32(t)), len(diets.tags)) {
		if t&(1<<i) != 0 && !yield(diets.tags[i]) {
			return
		}
	}
}

// Essential leaves out each tag that the others imply: to "vegan", "dairy" adds nothing.
func (t Tags) Essential() Tags {
	for i, row := range slices.Backward(diets.tags) {
		if others := t &^ (1 << i); row.avoids&^others.avoided() == 0 {
			t = others
		}
	}
	return t
}

func (t Tags) avoided() (c Content) {
	for row := range t.rows {
		c |= row.avoids
	}
	return c
}

// ParseDiet reads a diet's name as a person types it, in any language.
func ParseDiet(name string) (Tags, error) { return parseTag("diet", name, Diets) }

// ParseAllergen reads the name of an allergen, or of a group such as "seafood", as a person types it in any language.
func ParseAllergen(name string) (Tags, error) { return parseTag("allergen", name, Allergens) }

func parseTag(kind, name string, among Tags) (Tags, error) {
	if tags := tagsByName()[tagKey(name)] & among; tags != 0 {
		return tags, nil
	}
	return 0, fmt.Errorf("unknown %s %.60q: the accepted values are %s", kind, name, strings.Join(among.Names(), ", "))
}

// tagKey cuts every language's names as English is cut, so that no other language need be loaded.
func tagKey(name string) string { return strings.Join(Words(name), "") }

var tagsByName = sync.OnceValue(func() map[string]Tags {
	byName := map[string]Tags{}
	for _, t := range diets.tags {
		byName[tagKey(t.id)] = Tag(t.id)
	}
	for _, r := range language.Peek("*", "allergens.txt", "allergens") {
		ids, names := r.Keyed()
		for _, name := range names {
			byName[tagKey(name)] |= Tag(strings.Fields(ids)...)
		}
	}
	return byName
})

// loadLabelWords makes a food's name of each word for an allergen that has no meaning yet.
// A word that is taken apart may otherwise pass as safe: "Schalenfrüchte" are no peel and fruit.
func (l *loader) loadLabelWords() {
	for _, r := range l.Rows("allergens") {
		key, names := r.Keyed()
		ids := strings.Fields(key)
		if len(ids) == 0 || len(Tag(ids...).Names()) != len(ids) {
			l.Check(r, errors.New(`write "id id: name, name", with the ids of diets.txt`))
			continue
		}
		first := slices.IndexFunc(diets.tags, func(t tag) bool { return t.id == ids[0] })
		for _, name := range names {
			if f := l.byID[diets.tags[first].food]; f != nil {
				_ = l.define(name, Sense{Role: RoleFood, Food: f}) // a meaning that it has already stands
			}
		}
	}
}
