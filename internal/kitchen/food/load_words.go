package food

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"larder/internal/kitchen/language"
)

var wordLists = []struct {
	name string
	role Role
}{
	{"describing", RoleFiller}, {"measures", RoleMeasure}, {"before a food", RoleLeading}, {"parts", RolePart},
	{"ordinary", RolePlain}, {"labels", RoleLabel}, {"equipment", RoleEquipment}, {"second food", RoleWith},
	{"remarks", RoleRemark}, {"swaps", RoleSwap}, {"purposes", RolePurpose},
}

// loadWords gives the language's words their senses. A word keeps the first that it is given, so the order matters.
func (l *loader) loadWords(nameFoods func()) {
	for _, list := range wordLists {
		for _, r := range l.Rows(list.name) {
			l.Check(r, r.Allow("has", "free of"))
			l.defineAll(r, r.Names, Sense{Role: list.role, Adds: l.contentIn(r, "has"), Lifts: l.contentIn(r, "free of")})
		}
	}
	nameFoods()
	l.loadLabelWords()
	l.loadHints()
	l.implyRoles()
}

func (l *loader) defineAll(r language.Row, phrases []string, meaning Sense) {
	for _, phrase := range phrases {
		l.Check(r, l.define(phrase, meaning))
	}
}

func (l *loader) nameFood(r language.Row, f *Food, names []string) {
	l.defineAll(r, names, Sense{Role: RoleFood, Food: f})
}

// harmless holds the grammar classes whose words say nothing about a line's foods.
const harmless = language.Describing | language.Article | language.Numeral | language.FractionWord | language.Dozen |
	language.Ordinal | language.Determiner | language.Of | language.Each | language.Times | language.Roughly |
	language.NoNumber | language.Extra | language.Optional | language.Ground | language.Ignored

// implyRoles gives a role to the grammar words that have none, so that no word is listed twice.
func (l *lexicon) implyRoles() {
	l.grow()
	for _, m := range l.OwnWords {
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
		if t := &l.Senses[m.ID]; t.Role == RoleUnknown {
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
func (l *loader) translateFollowers() {
	english := English()
	for _, r := range l.Rows("followers") {
		word, own := r.Keyed()
		id, follows := english.ID(word), false
		for _, f := range l.foods {
			if slices.Contains(english.followers[f], id) {
				follows = true
				for _, phrase := range own {
					l.followers[f] = append(l.followers[f], l.internPhrase(phrase))
				}
			}
		}
		if !follows {
			l.Check(r, fmt.Errorf("no food is followed by %q", word))
		}
	}
}

// translateFoods reads rows such as "food-id: name, other name | also: a name that is read but not offered".
func (l *loader) translateFoods() {
	l.internShortestFirst(l.Rows("foods"))
	for _, r := range l.Rows("foods") {
		id, names := r.Keyed()
		f := l.byID[id]
		if f == nil {
			l.Check(r, fmt.Errorf("no food has the id %q", id))
			continue
		}
		l.names[f.Index] = append(l.names[f.Index], names...)
		l.nameFood(r, f, names)
		l.Check(r, r.Allow(wordingSettings...))
		l.applyWording(f, r, ByID)
	}
	l.translateFollowers()
}

// wordingSettings are those of a food that differ from language to language.
var wordingSettings = []string{"also", "several", "followed by", "among spices", "plural"}

func (l *loader) applyWording(f *Food, r language.Row, find func(name string) *Food) {
	for _, s := range r.Settings {
		switch s.Key {
		case "also":
			l.nameFood(r, f, language.SplitList(s.Value))
		case "several":
			l.several[f] = s.Value
			l.nameFood(r, f, []string{s.Value})
		case "followed by":
			for _, t := range l.internAll(s.Value) {
				l.followers[f] = append(l.followers[f], t.ID)
			}
		case "among spices", "plural":
			switch other := find(s.Value); {
			case other == nil:
				l.Check(r, fmt.Errorf("no food is named %q", s.Value))
			case s.Key == "plural":
				l.inPlural[l.internPhrase(l.Name(f))] = other
			default:
				l.amongSpices[f] = other
			}
		}
	}
}
