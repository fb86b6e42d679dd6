package pantry

import (
	"embed"
	"slices"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

//go:embed forms.txt swaps.txt
var dataFiles embed.FS

func rowsOf(file string) []language.Row { return new(language.Mistakes).ReadRows(dataFiles, file) }

// FoodsOf reads a data file's list of foods. It panics on a mistake, which any test then reports.
func FoodsOf(ids []string) []*food.Food {
	foods, err := food.NamedAll(ids)
	if err != nil {
		panic(err)
	}
	return foods
}

var forms = sync.OnceValue(func() map[string][]*food.Food {
	lists := map[string][]*food.Food{}
	for _, row := range rowsOf("forms.txt") {
		label, ids := row.Keyed()
		lists[label] = FoodsOf(ids)
	}
	return lists
})

func isMixture(f *food.Food) bool { return slices.Contains(forms()["mixture"], f) }
func isBird(f *food.Food) bool    { return slices.Contains(forms()["bird"], f) }

// Form is what a line asks of a food beyond its name.
type Form struct {
	Cooked, Whole bool
	// Without is what the line promises to leave out, where the vocabulary has no such version of the food: "nut-free chocolate".
	Without food.Tags
}

// FormOf returns the form of a line's need, or of an entry's.
func FormOf(need parse.Need) Form {
	f := need.AnyOf[0]
	saysCooked := need.State&(language.Cooked|language.Canned) != 0 && need.State&language.Raw == 0
	form := Form{Cooked: saysCooked || slices.Contains(forms()["cooked"], f)}
	form.Whole = !form.Cooked && isBird(f) && need.State&language.Whole != 0 && need.Part == ""
	if need.Without != 0 && !slices.ContainsFunc(versions(), f.Is) {
		form.Without = need.Without
	}
	return form
}

// versions lists the foods that are another one without something, such as gluten-free pasta.
var versions = sync.OnceValue(func() (all []*food.Food) {
	for _, f := range food.All() {
		all = food.AddFoods(all, f.Versions...)
	}
	return all
})

// SourceOf returns where the cook gets a food, given by its Index, in a form.
func (s *Stock) SourceOf(foodIndex int, form Form) Source {
	from := s.Sources[foodIndex]
	if !from.InPantry() {
		return from
	}
	e := s.At(from)
	if e.Leftover && !form.Cooked || form.Whole && !isBird(e.Food) || form.Without&^e.Without != 0 {
		return Nowhere
	}
	return from
}
