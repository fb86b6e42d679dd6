package parse

import (
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/language"
	"larder/internal/recipe"
)

// applianceCue is one row of a language's appliances.txt, which explains them.
type applianceCue struct {
	name string
	// unless is set for a weak cue such as "bake": the names that explain it away.
	unless []string
}

// The cues that name no equipment.
const (
	alternativeCue = "alternative"
	denialCue      = "denial"
)

// cueReach is how many words may stand between "or" or "no" and what it speaks of: "or in a slow cooker".
const cueReach = 2

var applianceBooks sync.Map // of *language.Phrasebook[applianceCue], by the language's code

func applianceBook(l *language.Language) *language.Phrasebook[applianceCue] {
	held, _ := applianceBooks.Load(l.Code)
	if book, ok := held.(*language.Phrasebook[applianceCue]); ok {
		return book
	}
	book := &language.Phrasebook[applianceCue]{}
	for _, row := range l.Rows("appliances") {
		name, phrases := row.Keyed()
		cue := applianceCue{name: name}
		for _, setting := range row.Settings {
			cue.unless = language.SplitList(setting.Value)
		}
		for _, phrase := range phrases {
			book.Add(phrase, cue)
		}
	}
	applianceBooks.Store(l.Code, book)
	return book
}

// equipmentOf returns a Reading's Equipment.
func equipmentOf(l *language.Language, r *recipe.Recipe) []string {
	if len(r.Steps) == 0 {
		return r.Equipment
	}
	found := appliancesTitled(l, r.Title)
	for _, step := range r.Steps {
		for sentence := range strings.FieldsFuncSeq(step.Text, func(r rune) bool { return r == '.' || r == ';' || r == '!' }) {
			found.readSentence(sentence)
		}
	}
	return found.names()
}

// EquipmentTitled returns what a title alone says that a recipe needs.
func EquipmentTitled(l *language.Language, title string) []string {
	return appliancesTitled(l, title).names()
}

func appliancesTitled(l *language.Language, title string) *appliances {
	found := &appliances{book: applianceBook(l), words: make([]string, 0, 64)}
	found.readSentence(title)
	// A title's "bake" may be a noun.
	found.weak = nil
	return found
}

// appliances gathers the cues of one recipe.
type appliances struct {
	book  *language.Phrasebook[applianceCue]
	named []string
	weak  []applianceCue
	words []string
}

// partElisions makes two words of "l'huile".
func partElisions(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "'", " "), "’", " ")
}

func (a *appliances) readSentence(sentence string) {
	a.words = language.AppendFold(a.words[:0], partElisions(sentence))
	named, weak, unmeantUntil := len(a.named), len(a.weak), -1
	for i := 0; i < len(a.words); {
		cue, length := a.book.At(a.words[i:])
		switch {
		case length == 0:
		case cue.name == alternativeCue:
			unmeantUntil = i + length + cueReach
		case cue.name == denialCue:
			unmeantUntil = i + length
		case i <= unmeantUntil:
		case cue.unless != nil:
			a.weak = append(a.weak, cue)
		default:
			a.named = append(a.named, strings.Fields(cue.name)...)
		}
		i += max(length, 1)
	}
	// "Bake in the air fryer" needs no oven.
	if len(a.named) > named {
		a.weak = a.weak[:weak]
	}
}

func (a *appliances) names() []string {
	isNamed := func(name string) bool { return slices.Contains(a.named, name) }
	names := []string{}
	for _, name := range recipe.EquipmentNames {
		stands := func(cue applianceCue) bool { return cue.name == name && !slices.ContainsFunc(cue.unless, isNamed) }
		if isNamed(name) || slices.ContainsFunc(a.weak, stands) {
			names = append(names, name)
		}
	}
	return names
}
