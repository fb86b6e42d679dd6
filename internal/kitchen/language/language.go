// Package language holds each language's words as data, and cuts text into
// tokens by them. data/about.txt describes the files.
package language

import (
	"cmp"
	"embed"
	"io/fs"
	"slices"
)

//go:embed data
var embedded embed.FS

// Files returns the data in the binary: data/CODE/*.txt for each language.
func Files() fs.FS { return embedded }

// Language is one language's lexicon and rules. Whoever loads it may add words
// with Intern and Join. After that it is only read, and is safe for concurrent use.
type Language struct {
	// Code is the name of the language's folder, such as "en".
	Code string
	// HeadFirst is set where a name begins with what it is: "huile d'olive".
	HeadFirst bool
	// DecimalComma is set where one and a half is written 1,5.
	DecimalComma bool
	// JoinsCompounds is set where the words of a name are written together.
	JoinsCompounds bool
	// CapitalNouns is set where every noun has a capital, which tells it from a verb.
	CapitalNouns bool
	// FoodsDescribe is set where a food's name is often an adjective too: "bananes mûres" are no blackberries.
	FoodsDescribe bool
	// PotsNameDishes is set where a dish is named after its pot: "Garnelenpfanne".
	PotsNameDishes bool
	// LosesSlashes is set where pages print "14 cup" for ¼ cup, and the singular gives that away.
	LosesSlashes bool
	// OwnWords holds each word of the grammar lists, once for each list that it is in.
	OwnWords []OwnWord

	lexicon
	inflection
	writing
	cues       func() *cueIndex
	countries  map[string]*Country
	rows       map[string][]Row
	units      map[string]*Unit
	pairs      map[[2]WordID]Class
	marks      [128]*Meaning
	capitals   map[byte]*Meaning
	runOn      []string // longest first
	leading    []string // the units that stand before their number
	timeStarts []timeStart
}

// OwnWord is a word of one of the language's lists, as opposed to a borrowed one.
type OwnWord struct {
	ID WordID
	Meaning
}

// Codes returns the languages that have a folder, in alphabetical order.
func Codes() []string {
	folders, _ := fs.ReadDir(embedded, "data") // reading embedded files cannot fail
	var codes []string
	for _, folder := range folders {
		if folder.IsDir() && folder.Name() != commonFolder {
			codes = append(codes, folder.Name())
		}
	}
	return codes
}

// Rows returns the rows of one of the language's lists.
func (l *Language) Rows(list string) []Row { return l.rows[list] }

// Unit returns the unit with that name, or else Unitless. Units are shared: do not change them.
func (l *Language) Unit(name string) *Unit { return cmp.Or(l.units[name], Unitless) }

// First returns the first word listed for a class: the one that "&" stands for, in the case of And.
func (l *Language) First(c Class) WordID {
	if i := slices.IndexFunc(l.OwnWords, func(w OwnWord) bool { return w.Is(c) }); i >= 0 {
		return l.OwnWords[i].ID
	}
	return Unknown
}

// OnScan is told of every text that is scanned, if it is set. It lets a test count the scans of a line.
var OnScan func(source string)
