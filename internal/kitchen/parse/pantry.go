package parse

import (
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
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

// Pantry is what a cook has. It is safe for concurrent use.
type Pantry struct {
	entries   []Entry
	satisfied []uint64 // a bit for each Food.Index
}

// NewPantry reads entries as a person types them. Blank ones are ignored.
func NewPantry(words *food.Reader, entries []string) *Pantry {
	rd := reader{words}
	p := &Pantry{entries: make([]Entry, 0, len(entries)), satisfied: make([]uint64, len(food.All())/64+1)}
	for _, text := range entries {
		if strings.TrimSpace(text) == "" {
			continue
		}
		p.entries = append(p.entries, rd.entriesOf(text, rd.readEntry(text))...)
	}
	for _, e := range p.entries {
		if e.Food != nil {
			for _, f := range food.Satisfies(e.Food) {
				p.satisfied[f.Index/64] |= 1 << (f.Index % 64)
			}
		}
	}
	return p
}

// entriesOf returns an entry for each food of a typed text, or one with no food.
func (rd reader) entriesOf(text string, line Line) []Entry {
	if !line.Known {
		return []Entry{{Text: text, Words: line.Words, distinctive: rd.distinctive(line.Words)}}
	}
	var entries []Entry
	for _, need := range line.Needs {
		for _, have := range need.AnyOf {
			entries = append(entries, Entry{Text: text, Food: have, Words: line.Words})
		}
	}
	return entries
}

// Entries returns the pantry's entries in the order given.
func (p *Pantry) Entries() []Entry { return p.entries }

// Covers reports whether an entry satisfies the wanted food.
func (p *Pantry) Covers(wanted *food.Food) bool {
	return p.satisfied[wanted.Index/64]&(1<<(wanted.Index%64)) != 0
}

// Has reports whether the pantry satisfies every need of the line. Where the
// line or an entry is not recognised, they are compared by their words.
func (p *Pantry) Has(line Line) bool {
	unmet := func(n Need) bool { return !slices.ContainsFunc(n.AnyOf, p.Covers) }
	if line.Known && !slices.ContainsFunc(line.Needs, unmet) {
		return true
	}
	return slices.ContainsFunc(p.entries, func(e Entry) bool {
		return (e.Food == nil || !line.Known) && e.MatchesWords(line.Words)
	})
}

// MatchesWords reports whether the entry's words name one of a line's
// alternatives. A compound is not its parts, so they must end the name, and must
// be all of it when they are a known food or a word such as "sauce".
func (e Entry) MatchesWords(lineWords []string) bool {
	n, start := len(e.Words), 0
	for end := 0; n > 0 && end <= len(lineWords); end++ {
		if end < len(lineWords) && lineWords[end] != joinerWords[food.RoleOr] {
			continue
		}
		if end >= n && slices.Equal(lineWords[end-n:end], e.Words) && (end-n <= start || e.distinctive) {
			return true
		}
		start = end + 1
	}
	return false
}

func (rd reader) distinctive(words []string) bool {
	return len(words) > 1 || len(words) == 1 && rd.ID(words[0]) == language.Unknown
}

// Near returns up to three names that an unrecognised entry may be a slip for. It is never nil.
func Near(rd *food.Reader, entry string) []string {
	line := reader{rd}.readEntry(entry)
	if line.Heading || language.Fold(entry) == "" {
		return []string{}
	}
	if rd.HeadFirst {
		slices.Reverse(line.Words)
	}
	return rd.NamesNear(entry, line.Words, line.Also)
}
