package food

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"larder/internal/language"
)

// vocabulary is everything that the data files say.
type vocabulary struct {
	lexicon
	foods   []*Food
	byID    map[string]*Food
	staples []*Food
}

// row is one line of a data file: names, then "| key: value" settings.
type row struct {
	file     string
	number   int
	indent   int
	names    []string
	settings []setting
}

type setting struct{ key, value string }

func (r row) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s:%d: %w", r.file, r.number, err)
}

func (s setting) unknown() error { return fmt.Errorf("unknown setting %q", s.key) }

// splitList returns the trimmed, non-empty items of a comma-separated list.
func splitList(list string) []string {
	items := make([]string, 0, strings.Count(list, ",")+1)
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// loader reads the data files and gathers every mistake in them.
type loader struct {
	*vocabulary
	files    fs.FS
	mistakes []error
}

func (l *loader) check(r row, err error) {
	if err != nil {
		l.mistakes = append(l.mistakes, r.wrap(err))
	}
}

// rows returns the lines of the files that match pattern, less blanks and comments.
func (l *loader) rows(pattern string) []row {
	var rows []row
	paths, _ := fs.Glob(l.files, pattern) // the patterns are constants
	for _, path := range paths {
		text, err := fs.ReadFile(l.files, path)
		r := row{file: path}
		rows = slices.Grow(rows, bytes.Count(text, []byte("\n"))+1)
		l.check(r, err)
		for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
			r.number++
			body := strings.TrimLeft(line, " \t")
			names, settings, _ := strings.Cut(body, "|")
			r.indent, r.names, r.settings = len(line)-len(body), splitList(names), nil
			if strings.HasPrefix(body, "#") || strings.TrimSpace(body) == "" {
				continue
			}
			for s := range strings.SplitSeq(settings, "|") {
				if key, value, _ := strings.Cut(s, ":"); strings.TrimSpace(key) != "" {
					r.settings = append(r.settings, setting{strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)})
				}
			}
			if len(r.names) == 0 {
				l.check(r, errors.New("the line must start with a name"))
				continue
			}
			rows = append(rows, r)
		}
	}
	return rows
}

func loadVocabulary(files fs.FS) (*vocabulary, error) {
	l := loader{vocabulary: &vocabulary{lexicon: newLexicon()}, files: language.Files()}
	l.loadSpellings(l.rows("data/en/spellings.txt"))
	l.loadWords(l.rows("data/en/words.txt"))
	l.files = files
	l.loadFoods(l.rows("data/foods/*.txt"))
	l.loadSubstitutes(l.rows("data/substitutes.txt"))
	return l.vocabulary, errors.Join(l.mistakes...)
}

func (l *loader) loadSpellings(rows []row) {
	for _, r := range rows {
		id := l.intern(fold(r.names[0]))
		for _, other := range r.names[1:] {
			if other = fold(other); l.ids[other] != unknownWord || strings.Contains(other, " ") {
				l.check(r, fmt.Errorf("%q must be one word, listed once", other))
			}
			l.ids[other] = id
		}
	}
}

var wordLists = map[string]role{
	"[describing]": roleFiller, "[before a food]": roleLeading, "[parts]": rolePart, "[ordinary]": rolePlain,
	"[labels]": roleLabel, "[equipment]": roleEquipment, "[second food]": roleWith, "[remarks]": roleRemark,
	"[swaps]": roleSwap, "[purposes]": rolePurpose, "[measures]": roleMeasure,
}

func (l *loader) loadWords(rows []row) {
	var list role
	for _, r := range rows {
		if strings.HasPrefix(r.names[0], "[") {
			if list = wordLists[r.names[0]]; list == roleUnknown {
				l.check(r, fmt.Errorf("unknown list %s", r.names[0]))
			}
			continue
		}
		meaning := term{role: list}
		for _, s := range r.settings {
			c, err := parseContent(s.value)
			switch s.key {
			case "has":
				meaning.adds = c
			case "free of":
				meaning.lifts = c
			default:
				err = s.unknown()
			}
			l.check(r, err)
		}
		for _, phrase := range r.names {
			l.check(r, l.define(phrase, meaning))
		}
	}
}

func (l *loader) loadFoods(rows []row) {
	l.byID = make(map[string]*Food, len(rows))
	var above []int // the rows that the next one may be indented under
	for i, r := range rows {
		f := &Food{ID: strings.ReplaceAll(fold(r.names[0]), " ", "-"), Name: r.names[0], Names: r.names, Index: i}
		for len(above) > 0 && (rows[above[len(above)-1]].indent >= r.indent || rows[above[0]].file != r.file) {
			above = above[:len(above)-1]
		}
		if len(above) > 0 {
			f.Parent = l.foods[above[len(above)-1]]
			f.Parent.kinds = append(f.Parent.kinds, f)
		}
		above, l.foods, l.byID[f.ID] = append(above, i), append(l.foods, f), f
		l.check(r, l.nameFood(f, r.names))
	}
	// Settings come second, because they may name foods further down.
	for i, r := range rows {
		for _, s := range r.settings {
			l.check(r, l.applySetting(l.foods[i], s))
		}
	}
	l.relate()
}

func (v *vocabulary) nameFood(f *Food, names []string) (err error) {
	for _, name := range names {
		err = errors.Join(err, v.define(name, term{role: roleFood, food: f}))
	}
	return err
}

func (v *vocabulary) applySetting(f *Food, s setting) (err error) {
	var others []*Food
	switch s.key {
	case "has":
		f.has, err = parseContent(s.value)
	case "may have":
		f.mayHave, err = parseContent(s.value)
	case "staple":
		f.Staple, v.staples = true, append(v.staples, f)
	case "everyday":
		f.everyday = true
	case "broad":
		f.broad = true
	case "apart":
		f.apart = true
	case "may be from":
		f.mayBeFrom, err = v.namedAll(splitList(s.value))
	case "takes flavors":
		f.flavored = true
	case "also":
		err = v.nameFood(f, splitList(s.value))
	case "followed by":
		for _, t := range v.tokens(nil, s.value) {
			f.followedBy = append(f.followedBy, v.intern(t.text))
		}
	case "plural":
		if others, err = v.namedAll(splitList(s.value)); len(others) > 0 {
			f.inPlural = others[0]
		}
	case "version of":
		others, err = v.namedAll(splitList(s.value))
		for _, usual := range others {
			usual.versions = append(usual.versions, f)
		}
		f.substitutes = others
	case "serves as":
		f.servesAs, err = v.namedAll(splitList(s.value))
	case "from", "prepared from":
		others, err = v.namedAll(splitList(s.value))
		f.madeFrom = append(f.madeFrom, others...)
		if s.key == "prepared from" {
			for _, source := range others {
				source.prepares = append(source.prepares, f)
			}
		}
	default:
		err = s.unknown()
	}
	return err
}

func (l *loader) loadSubstitutes(rows []row) {
	for _, r := range rows {
		missing, err := l.namedAll(r.names)
		l.check(r, err)
		if len(r.settings) != 1 || r.settings[0].key != "use" {
			l.check(r, errors.New(`write "missing food | use: substitute, substitute"`))
			continue
		}
		substitutes, err := l.namedAll(splitList(r.settings[0].value))
		l.check(r, err)
		for _, f := range missing {
			for _, substitute := range substitutes {
				if substitute != f {
					f.substitutes = addFoods(f.substitutes, substitute)
				}
			}
		}
	}
	for _, f := range l.foods {
		if f.everyday && f.Parent != nil && f.substitutes == nil {
			f.substitutes = f.Parent.substitutes
		}
	}
}

func (v *vocabulary) named(name string) *Food {
	var buf [8]token
	tokens := v.tokens(buf[:0], name)
	if len(tokens) == 0 {
		return nil
	}
	return v.foodOf(v.phrase(tokens), tokens[len(tokens)-1])
}

func (v *vocabulary) namedAll(names []string) (foods []*Food, err error) {
	for _, name := range names {
		if f := v.named(name); f != nil {
			foods = append(foods, f)
		} else {
			err = errors.Join(err, fmt.Errorf("no food is named %q", name))
		}
	}
	return foods, err
}
