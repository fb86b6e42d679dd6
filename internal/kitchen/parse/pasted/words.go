package pasted

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"larder/internal/kitchen/language"
)

// kind is a set of the things that a phrase can be. data/en/pasted.txt explains each.
type kind uint32

const (
	ingredientsHeading kind = 1 << iota
	stepsHeading
	notesHeading
	nutritionHeading
	titleLabel
	sourceLabel
	prepLabel
	cookLabel
	totalLabel
	waitLabel
	yieldLabel
	eaters
	filler
	button
	greeting
	stepWord
	verb
	opening
	purpose

	anyHeading = ingredientsHeading | stepsHeading | notesHeading | nutritionHeading
	timeLabel  = prepLabel | cookLabel | totalLabel | waitLabel
	// ownKinds count only in the text's language: a German "Brat" is no English one.
	ownKinds = verb | opening | purpose
)

var kindNames = map[string]kind{
	"ingredients": ingredientsHeading, "steps": stepsHeading, "notes": notesHeading, "nutrition": nutritionHeading,
	"title": titleLabel, "source": sourceLabel, "prep": prepLabel, "cook": cookLabel, "total": totalLabel, "wait": waitLabel,
	"yield": yieldLabel, "eaters": eaters, "filler": filler, "buttons": button, "greetings": greeting,
	"verbs": verb, "openings": opening, "purposes": purpose,
}

// longestPhrase is in words.
const longestPhrase = 9

// phrases is keyed by folded words with a blank between them.
type phrases map[string]kind

// opening returns the kinds of the longest wanted phrase that words begin with, and its length.
func (p phrases) opening(words []string, wanted kind) (kind, int) {
	for n := min(len(words), longestPhrase); n > 0; n-- {
		if found := p[strings.Join(words[:n], " ")] & wanted; found != 0 {
			return found, n
		}
	}
	return 0, 0
}

// whole returns the kinds of a phrase that is all of the words.
func (p phrases) whole(words []string) kind {
	if len(words) > longestPhrase {
		return 0
	}
	return p[strings.Join(words, " ")]
}

type vocabulary struct {
	labels phrases
	own    map[string]phrases // by language
}

var known = sync.OnceValue(func() vocabulary {
	v, err := loadVocabulary()
	if err != nil {
		panic(err) // The data is in the binary, and a test loads it.
	}
	return v
})

func loadVocabulary() (vocabulary, error) {
	v := vocabulary{labels: phrases{}, own: map[string]phrases{}}
	var mistakes language.Mistakes
	for _, code := range language.Codes() {
		own := phrases{}
		var stems, endings []string
		for _, row := range language.Peek(code, "pasted.txt", "pasted") {
			key, names := row.Keyed()
			k, into := kindNames[key], v.labels
			switch {
			case key == "verb endings":
				endings = append(endings, names...)
			case k == 0:
				mistakes.Check(row, fmt.Errorf("unknown kind %q", key))
			case k == verb:
				stems = append(stems, names...)
			}
			if k&ownKinds != 0 {
				into = own
			}
			for _, name := range names {
				into[language.Fold(name)] |= k
			}
		}
		for _, stem := range stems {
			for _, ending := range endings {
				own[language.Fold(stem+ending)] |= verb
			}
		}
		v.own[code] = own
	}
	for _, name := range language.InAnyLanguage("headings.txt", "step labels") {
		v.labels[language.Fold(name)] |= stepWord
	}
	for _, name := range language.InAnyLanguage("headings.txt", "method titles") {
		v.labels[language.Fold(name)] |= stepsHeading
	}
	return v, errors.Join(mistakes...)
}

func wordsOf(text string) []string { return strings.Fields(language.Fold(text)) }
