package food

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"larder/internal/kitchen/language"
)

// vocabulary is everything that the data files say.
type vocabulary struct {
	*Reader // of the language that the files are written in
	byID    map[string]*Food
	staples []*Food
}

// loader fills a reader from the data files, and gathers every mistake in them.
type loader struct {
	*vocabulary
	language.Mistakes
}

// ListsLanguage is the language in which data/foods names the foods.
const ListsLanguage = "en"

func loadVocabulary(files fs.FS) (*vocabulary, error) {
	words, err := language.Load(language.Files(), ListsLanguage)
	if err != nil {
		return nil, err
	}
	l := loader{vocabulary: &vocabulary{Reader: newReader(words)}}
	l.loadWords(func() { l.loadFoods(l.ReadRows(files, "data/foods/*.txt")) })
	l.loadBrands(l.ReadRows(files, "data/brands.txt"))
	l.loadSubstitutes(l.ReadRows(files, "data/substitutes.txt"))
	return l.vocabulary, errors.Join(l.Mistakes...)
}

// Load makes the reader of the language in the folder data/CODE of files.
func Load(files fs.FS, code string) (*Reader, error) {
	if code == ListsLanguage {
		return English(), nil
	}
	words, err := language.Load(files, code)
	if words == nil {
		return nil, err
	}
	l := loader{&vocabulary{Reader: newReader(words), byID: embedded().byID}, language.Mistakes{err}}
	l.foods, l.names = All(), make([][]string, len(All()))
	l.loadWords(l.translateFoods)
	return l.Reader, errors.Join(l.Mistakes...)
}

func (l *loader) loadFoods(rows []language.Row) {
	l.byID = make(map[string]*Food, len(rows))
	var above []int // the rows that the next one may be indented under
	for i, r := range rows {
		f := &Food{ID: strings.ReplaceAll(language.Fold(r.Names[0]), " ", "-"), Name: r.Names[0], Names: r.Names, Index: i}
		for len(above) > 0 && (rows[above[len(above)-1]].Indent >= r.Indent || rows[above[0]].File != r.File) {
			above = above[:len(above)-1]
		}
		if len(above) > 0 {
			f.Parent = l.foods[above[len(above)-1]]
			f.Parent.kinds = append(f.Parent.kinds, f)
		}
		above, l.foods, l.byID[f.ID] = append(above, i), append(l.foods, f), f
		l.names = append(l.names, f.Names)
		l.nameFood(r, f, r.Names)
	}
	// Settings come second, because they may name foods further down.
	for i, r := range rows {
		if r.Settings != nil {
			l.describeFood(l.foods[i], r)
		}
	}
	l.relate()
}

// foodSettings are those that a row of data/foods may have.
var foodSettings = append([]string{
	"has", "may have", "staple", "everyday", "broad", "produce", "apart", "takes flavors",
	"kind of", "version of", "serves as", "from", "prepared from", "may be from",
}, wordingSettings...)

func (l *loader) describeFood(f *Food, r language.Row) {
	l.Check(r, r.Allow(foodSettings...))
	l.applyWording(f, r, l.Named)
	f.has, f.mayHave = l.contentIn(r, "has"), l.contentIn(r, "may have")
	f.Staple, f.Everyday, f.Broad = r.Has("staple"), r.Has("everyday"), r.Has("broad")
	f.Produce, f.apart, f.Flavored = r.Has("produce"), r.Has("apart"), r.Has("takes flavors")
	f.MadeFrom, f.mayBeFrom, f.servesAs = l.foodsIn(r, "from"), l.foodsIn(r, "may be from"), l.foodsIn(r, "serves as")
	if f.Staple {
		l.staples = append(l.staples, f)
	}
	for _, parent := range l.foodsIn(r, "kind of") {
		f.Parent, parent.kinds = parent, append(parent.kinds, f)
	}
	for _, usual := range l.foodsIn(r, "version of") {
		f.substitutes, usual.Versions = append(f.substitutes, usual), append(usual.Versions, f)
	}
	for _, source := range l.foodsIn(r, "prepared from") {
		f.MadeFrom, source.prepares = append(f.MadeFrom, source), append(source.prepares, f)
	}
}

// foodsIn returns the foods that one of a row's settings lists.
func (l *loader) foodsIn(r language.Row, key string) []*Food {
	return l.foodsNamed(r, language.SplitList(r.Value(key)))
}

func (l *loader) foodsNamed(r language.Row, names []string) []*Food {
	foods, err := l.namedAll(names)
	l.Check(r, err)
	return foods
}

func (l *loader) contentIn(r language.Row, key string) Content {
	c, err := parseContent(r.Value(key))
	l.Check(r, err)
	return c
}

func (l *loader) loadSubstitutes(rows []language.Row) {
	for _, r := range rows {
		if len(r.Settings) != 1 || !r.Has("use") {
			l.Check(r, errors.New(`write "missing food | use: substitute, substitute"`))
		}
		substitutes := l.foodsIn(r, "use")
		for _, f := range l.foodsNamed(r, r.Names) {
			f.substitutes = slices.DeleteFunc(AddFoods(f.substitutes, substitutes...), func(other *Food) bool { return other == f })
		}
	}
	for _, f := range l.foods {
		if f.Everyday && f.Parent != nil && f.substitutes == nil {
			f.substitutes = f.Parent.substitutes
		}
	}
}

// NamedAll returns the foods that a data file names. The error lists the names that are no food's.
func NamedAll(names []string) ([]*Food, error) { return embedded().namedAll(names) }

func (v *vocabulary) namedAll(names []string) (foods []*Food, err error) {
	for _, name := range names {
		// Most names are ids, which saves a scan.
		f := v.byID[name]
		if f == nil {
			f = v.Named(name)
		}
		if f == nil {
			err = errors.Join(err, fmt.Errorf("no food is named %q", name))
			continue
		}
		foods = append(foods, f)
	}
	return foods, err
}
