package food

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"larder/internal/kitchen/language"
)

// vocabulary is everything that the data files say.
type vocabulary struct {
	*Reader // of the language that the files are written in
	byID    map[string]*Food
	staples []*Food
}

// loader reads the data files and gathers every mistake in them.
type loader struct {
	*vocabulary
	language.Mistakes
	files fs.FS
}

// rows returns the lines of the files that match pattern, less blanks and comments.
func (l *loader) rows(pattern string) []language.Row { return l.ReadRows(l.files, pattern) }

func loadVocabulary(files fs.FS) (*vocabulary, error) {
	words, err := language.Load(language.Files(), ListsLanguage)
	if err != nil {
		return nil, err
	}
	l := loader{vocabulary: &vocabulary{Reader: newReader(words)}, files: files}
	l.loadWords(&l.Mistakes)
	l.loadFoods(l.rows("data/foods/*.txt"))
	l.loadLabelWords(l.byID, &l.Mistakes)
	l.implyRoles()
	l.loadBrands(l.rows("data/brands.txt"))
	l.loadSubstitutes(l.rows("data/substitutes.txt"))
	return l.vocabulary, errors.Join(l.Mistakes...)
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
		l.Check(r, l.nameFood(f, r.Names))
	}
	// Settings come second, because they may name foods further down.
	for i, r := range rows {
		for _, s := range r.Settings {
			l.Check(r, l.applySetting(l.foods[i], s))
		}
	}
	l.relate()
}

func (v *vocabulary) applySetting(f *Food, s language.Setting) (err error) {
	var others []*Food
	switch s.Key {
	case "has":
		f.has, err = parseContent(s.Value)
	case "may have":
		f.mayHave, err = parseContent(s.Value)
	case "staple":
		f.Staple, v.staples = true, append(v.staples, f)
	case "everyday":
		f.Everyday = true
	case "broad":
		f.Broad = true
	case "kind of":
		others, err = v.namedAll([]string{s.Value})
		if err == nil {
			f.Parent, others[0].kinds = others[0], append(others[0].kinds, f)
		}
	case "produce":
		f.Produce = true
	case "apart":
		f.apart = true
	case "may be from":
		f.mayBeFrom, err = v.namedAll(language.SplitList(s.Value))
	case "takes flavors":
		f.Flavored = true
	case "version of":
		others, err = v.namedAll(language.SplitList(s.Value))
		for _, usual := range others {
			usual.Versions = append(usual.Versions, f)
		}
		f.substitutes = others
	case "serves as":
		f.servesAs, err = v.namedAll(language.SplitList(s.Value))
	case "from", "prepared from":
		others, err = v.namedAll(language.SplitList(s.Value))
		f.MadeFrom = append(f.MadeFrom, others...)
		if s.Key == "prepared from" {
			for _, source := range others {
				source.prepares = append(source.prepares, f)
			}
		}
	default:
		err = v.applyWording(f, s, v.Named)
	}
	return err
}

func (l *loader) loadSubstitutes(rows []language.Row) {
	for _, r := range rows {
		missing, err := l.namedAll(r.Names)
		l.Check(r, err)
		if len(r.Settings) != 1 || r.Settings[0].Key != "use" {
			l.Check(r, errors.New(`write "missing food | use: substitute, substitute"`))
			continue
		}
		substitutes, err := l.namedAll(language.SplitList(r.Settings[0].Value))
		l.Check(r, err)
		for _, f := range missing {
			for _, substitute := range substitutes {
				if substitute != f {
					f.substitutes = AddFoods(f.substitutes, substitute)
				}
			}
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
		if f := v.Named(name); f != nil {
			foods = append(foods, f)
		} else {
			err = errors.Join(err, fmt.Errorf("no food is named %q", name))
		}
	}
	return foods, err
}
