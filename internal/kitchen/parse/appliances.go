package parse

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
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

var applianceBook = food.PerLanguage(func(rd *food.Reader) *language.Phrasebook[applianceCue] {
	book := &language.Phrasebook[applianceCue]{}
	for _, row := range rd.Rows("appliances") {
		name, phrases := row.Keyed()
		cue := applianceCue{name, language.SplitList(row.Value("unless"))}
		for _, phrase := range phrases {
			book.Add(phrase, cue)
		}
	}
	return book
})

// EquipmentTitled returns what a title alone says that a recipe needs.
func EquipmentTitled(rd *food.Reader, title string) []string {
	found := appliances{book: applianceBook(rd)}
	found.readTitle(rd.Scan(title))
	return found.names()
}

// appliances gathers the cues of one recipe.
type appliances struct {
	book  *language.Phrasebook[applianceCue]
	named []string
	weak  []applianceCue
	words []string
}

func (a *appliances) readTitle(title *language.Text) {
	a.readSentence(title)
	// A title's "bake" may be a noun.
	a.weak = nil
}

func (a *appliances) readSentence(sentence *language.Text) {
	a.words = sentence.AppendFolded(a.words[:0])
	named, weak, unmeantUntil := len(a.named), len(a.weak), -1
	for i := 0; i < len(a.words); {
		if !a.book.MayOpen(a.words[i]) {
			i++
			continue
		}
		cue, length := a.book.At(a.words[i:])
		switch {
		case length == 0:
		case cue.name == alternativeCue:
			unmeantUntil = i + length + cueReach
		case cue.name == denialCue:
			unmeantUntil = i + length
		case i <= unmeantUntil:
		case len(cue.unless) > 0:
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
