package food

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"larder/internal/kitchen/language"
)

// ListsLanguage is the language in which data/foods names the foods.
const ListsLanguage = "en"

// Load makes the reader of the language in the folder data/CODE of files.
func Load(files fs.FS, code string) (*Reader, error) {
	v := embedded()
	if code == ListsLanguage {
		return v.Reader, nil
	}
	words, err := language.Load(files, code)
	if words == nil {
		return nil, err
	}
	rd, mistakes := newReader(words), language.Mistakes{err}
	rd.foods, rd.names = v.foods, make([][]string, len(v.foods))
	rd.loadWords(&mistakes)
	rd.internShortestFirst(words.Rows("foods"))
	for _, r := range words.Rows("foods") {
		mistakes.Check(r, rd.loadNames(r, v.byID))
	}
	rd.translateFollowers(v.Reader, &mistakes)
	rd.loadLabelWords(v.byID, &mistakes)
	rd.implyRoles()
	return rd, errors.Join(mistakes...)
}

var wordLists = []struct {
	name string
	role Role
}{
	{"describing", RoleFiller}, {"measures", RoleMeasure}, {"before a food", RoleLeading}, {"parts", RolePart},
	{"ordinary", RolePlain}, {"labels", RoleLabel}, {"equipment", RoleEquipment}, {"second food", RoleWith},
	{"remarks", RoleRemark}, {"swaps", RoleSwap}, {"purposes", RolePurpose},
}

func (l *lexicon) loadWords(mistakes *language.Mistakes) {
	for _, list := range wordLists {
		for _, r := range l.Rows(list.name) {
			meaning := Sense{Role: list.role}
			for _, s := range r.Settings {
				c, err := parseContent(s.Value)
				switch s.Key {
				case "has":
					meaning.Adds = c
				case "free of":
					meaning.Lifts = c
				default:
					err = s.Unknown()
				}
				mistakes.Check(r, err)
			}
			for _, phrase := range r.Names {
				mistakes.Check(r, l.define(phrase, meaning))
			}
		}
	}
}

// harmless holds the grammar classes whose words say nothing about a line's foods.
const harmless = language.Describing | language.Article | language.Numeral | language.FractionWord | language.Dozen |
	language.Ordinal | language.Determiner | language.Of | language.Each | language.Times | language.Roughly |
	language.NoNumber | language.Extra | language.Optional | language.Ground | language.Ignored

// implyRoles gives a role to the grammar words that have none, so that no word is listed twice.
func (l *lexicon) implyRoles() {
	l.loadHints()
	l.grow()
	for id, m := range l.OwnWords() {
		implied := RoleUnknown
		switch {
		case m.Is(language.And):
			implied = RoleAnd
		case m.Is(language.Or):
			implied = RoleOr
		case m.Is(language.Plus):
			implied = RoleRemark
		case m.Is(language.Aim):
			implied = RolePurpose
		case m.Unit.Measures():
			implied = RoleMeasure
		case m.Is(harmless) || m.Unit.Kind != language.NoUnit || m.Seconds > 0:
			implied = RoleFiller
		}
		if t := &l.Senses[id]; t.Role == RoleUnknown {
			t.Role = implied
		}
	}
}

// internShortestFirst adds the words of the names, so that a singular is known before its plural is met.
func (l *lexicon) internShortestFirst(rows []language.Row) {
	var words []string
	for _, r := range rows {
		_, names := r.Keyed()
		for _, s := range r.Settings {
			names = append(names, s.Value)
		}
		words = append(words, strings.Fields(strings.ReplaceAll(strings.Join(names, " "), ",", " "))...)
	}
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	for _, word := range words {
		l.internAll(word)
	}
}

// translateFollowers reads rows such as "cheese: kaas": wherever the English word adds nothing after a food, neither does ours.
func (rd *Reader) translateFollowers(english *Reader, mistakes *language.Mistakes) {
	for _, r := range rd.Rows("followers") {
		word, own := r.Keyed()
		id, follows := english.ID(word), false
		for _, f := range rd.foods {
			if slices.Contains(english.followers[f], id) {
				follows = true
				for _, phrase := range own {
					rd.followers[f] = append(rd.followers[f], rd.internPhrase(phrase))
				}
			}
		}
		if !follows {
			mistakes.Check(r, fmt.Errorf("no food is followed by %q", word))
		}
	}
}

// loadNames reads "food-id: name, other name | also: a name that is read but not offered".
func (rd *Reader) loadNames(r language.Row, byID map[string]*Food) error {
	id, names := r.Keyed()
	f := byID[id]
	if f == nil {
		return fmt.Errorf("no food has the id %q", id)
	}
	rd.names[f.Index] = append(rd.names[f.Index], names...)
	err := rd.nameFood(f, names)
	for _, s := range r.Settings {
		err = errors.Join(err, rd.applyWording(f, s, func(id string) *Food { return byID[id] }))
	}
	return err
}

func (l *lexicon) nameFood(f *Food, names []string) (err error) {
	for _, name := range names {
		err = errors.Join(err, l.define(name, Sense{Role: RoleFood, Food: f}))
	}
	return err
}

// applyWording applies one of a food's language.Settings that differ from language to language.
func (rd *Reader) applyWording(f *Food, s language.Setting, find func(string) *Food) error {
	switch s.Key {
	case "also":
		return rd.nameFood(f, language.SplitList(s.Value))
	case "several":
		rd.several[f] = s.Value
		return rd.nameFood(f, []string{s.Value})
	case "followed by":
		for _, t := range rd.internAll(s.Value) {
			rd.followers[f] = append(rd.followers[f], t.ID)
		}
	case "among spices":
		rd.amongSpices[f] = find(s.Value)
		if rd.amongSpices[f] == nil {
			return fmt.Errorf("no food is named %q", s.Value)
		}
	case "plural":
		name, plural := rd.internAll(rd.Name(f)), find(s.Value)
		if plural == nil {
			return fmt.Errorf("no food is named %q", s.Value)
		}
		rd.inPlural[rd.Phrase(name)] = plural
	default:
		return s.Unknown()
	}
	return nil
}
