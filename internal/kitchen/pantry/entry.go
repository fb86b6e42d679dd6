package pantry

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/parse"
)

// Entry is one food of a pantry.
type Entry struct {
	// Text is the entry as typed. "Salt and pepper" gives two entries with one Text.
	Text string
	// Food is nil when the entry is not recognised.
	Food *food.Food
	// Words are the entry's normalised words, less amounts and descriptions.
	Words []string

	// distinctive is set when the words are enough at the end of a longer name.
	distinctive bool
}

// reader reads the entries of one language.
type reader struct{ *food.Reader }

func (rd reader) read(text string) parse.Line { return parse.FoodsOf(rd.Scan(text), rd.Reader) }

// ReadEntries reads entries as a person types them. Blank ones are ignored.
func ReadEntries(words *food.Reader, typed []string) []Entry {
	rd, entries := reader{words}, make([]Entry, 0, len(typed))
	for _, text := range typed {
		if strings.TrimSpace(text) != "" {
			entries = rd.appendEntries(entries, text, rd.readEntry(text))
		}
	}
	return entries
}

// readEntry reads one entry of a pantry, which may be a product's name from a receipt
// or a barcode. What is no food, or says that there is none, comes back as a Heading.
func (rd reader) readEntry(text string) parse.Line {
	line := rd.readOwnEntry(text)
	if line.Known || line.Heading {
		return line
	}
	if borrowed := rd.inOtherLanguage(text); borrowed.Known {
		return borrowed
	}
	return line
}

func (rd reader) readOwnEntry(text string) parse.Line {
	e := rd.scanEntry(text)
	if len(e.tokens) == 0 || e.scanned.Rest != "" {
		return parse.FoodsOf(e.scanned, rd.Reader)
	}
	p := rd.productOf(e)
	if _, lacking := rd.afterLack(e); lacking || p.notFood {
		return parse.Line{Heading: true}
	}
	if p.labelled {
		if line := rd.readName(rd.scanEntry(p.name), true); line.Known {
			return line
		}
	}
	return rd.readName(e, p.labelled)
}

// appendEntries adds an entry for each food of a typed text, or one with no food.
func (rd reader) appendEntries(entries []Entry, text string, line parse.Line) []Entry {
	if !line.Known {
		return append(entries, Entry{Text: text, Words: line.Words, distinctive: rd.distinctive(line.Words)})
	}
	for _, need := range line.Needs {
		for _, have := range need.AnyOf {
			entries = append(entries, Entry{Text: text, Food: have, Words: line.Words})
		}
	}
	return entries
}

// Near returns up to three names that an unrecognised entry may be a slip for. It is never nil.
func Near(rd *food.Reader, entry string) []string {
	line := reader{rd}.readOwnEntry(entry)
	if line.Heading || language.Fold(entry) == "" {
		return []string{}
	}
	if rd.HeadFirst {
		slices.Reverse(line.Words)
	}
	return rd.NamesNear(entry, line.Words, line.Also)
}

// Unwanted returns the entries of a list of foods to leave out, each without an
// opening "no". There "no onions" names onions, while in a pantry it names nothing.
func Unwanted(words *food.Reader, typed []string) []string {
	rd := reader{words}
	names := slices.Clone(typed)
	for i, text := range typed {
		if e := rd.scanEntry(text); len(e.tokens) > 0 {
			if rest, lacking := rd.afterLack(e); lacking {
				names[i] = rest
			}
		}
	}
	return names
}
