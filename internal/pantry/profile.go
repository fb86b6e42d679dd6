package pantry

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"larder/internal/food"
	"larder/internal/recipe"
)

// Profile is what ranking needs of one recipe. It is immutable.
type Profile struct {
	wants    []want
	minutes  int32
	rulesOut food.Tags
	// uncertain is set when a line may rule out more than we know, or there are no lines.
	uncertain   bool
	titleLength uint8
	id          string
	Title       string

	// The strings share the description's memory.
	titleWords, asides, lines string
	// also holds foods that the lines mention without asking for them.
	also, dishes []uint16
}

// want is one food that would meet a need. The alternatives of a need follow each other.
type want struct {
	food  uint16
	head  head
	flags wantFlags
	// at is where the line's words start in Profile.lines.
	at uint32
}

type wantFlags uint8

const (
	optional  wantFlags = 1 << iota
	orNext              // the next want is an alternative to this one
	manyHeads           // the line's words hold "or", so head is only the last of its heads
)

const noFood = math.MaxUint16

func (w want) known() bool { return w.food != noFood }

// head is a small hash of the word that ends a name. Names that match by their
// words end alike, so unequal heads spare the comparison.
type head uint8

func headOf(word string) head {
	var h uint32
	for i := range len(word) {
		h = (h ^ uint32(word[i])) * 0x9E3779B1
	}
	return head(h >> 24)
}

type headSet [4]uint64

func (s *headSet) add(h head)      { s[h/64] |= 1 << (h % 64) }
func (s *headSet) has(h head) bool { return s[h/64]&(1<<(h%64)) != 0 }
func (s *headSet) empty() bool     { return s[0]|s[1]|s[2]|s[3] == 0 }

func lastHead(words string) head { return headOf(words[strings.LastIndexByte(words, ' ')+1:]) }

// ProfileOf returns the profile of a recipe that is not in an index.
func ProfileOf(r *recipe.Recipe) *Profile { return parseProfile("", Describe(r)) }

// Is reports whether the recipe's title is the dish.
func (p *Profile) Is(d *food.Dish) bool { return slices.Contains(p.dishes, uint16(d.Index)) }

// parseProfile reads a description. Whatever it cannot read makes the profile
// uncertain, so a damaged one is never passed as safe.
func parseProfile(id, described string) *Profile {
	p := &Profile{id: id}
	var first string
	first, p.lines, _ = strings.Cut(described, "\n")
	next := func() (text string) {
		text, first, _ = strings.Cut(first, "\t")
		return text
	}
	p.minutes = int32(p.number(next(), math.MaxInt32))
	p.rulesOut = food.Tags(p.number(next(), math.MaxInt32))
	p.uncertain = next() != "0" || p.uncertain
	p.dishes = p.indexes(next(), len(food.Dishes()))
	p.also = p.indexes(next(), len(food.All()))
	p.asides, p.titleWords, p.Title = next(), next(), next()
	p.titleLength = uint8(min(strings.Count(p.titleWords, " "), math.MaxUint8-1))

	var buf [32]want
	wants, at := buf[:0], 0
	for line := range strings.Lines(p.lines) {
		wants, at = p.appendWants(wants, line, at), at+len(line)
	}
	p.wants = append([]want(nil), wants...)
	p.uncertain = p.uncertain || len(wants) == 0
	return p
}

func (p *Profile) appendWants(wants []want, line string, at int) []want {
	needs, rest, ok := strings.Cut(line, "\t")
	if !ok {
		p.uncertain = true
		return wants
	}
	words, _, _ := strings.Cut(rest, "\t")
	w := want{food: noFood, head: lastHead(words), at: uint32(at + len(needs) + 1)}
	if strings.Contains(words, " or ") {
		w.flags |= manyHeads
	}
	if needs, ok = strings.CutPrefix(needs, "?"); ok {
		w.flags |= optional
	}
	if needs == "" {
		p.uncertain = true
		return append(wants, w)
	}
	for need := range strings.SplitSeq(needs, " ") {
		for index := range strings.SplitSeq(need, "/") {
			wants = append(wants, want{uint16(p.number(index, len(food.All()))), w.head, w.flags | orNext, w.at})
		}
		wants[len(wants)-1].flags &^= orNext
	}
	return wants
}

func (p *Profile) number(text string, below int) int {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n >= below {
		p.uncertain = true
		return 0
	}
	return n
}

func (p *Profile) indexes(list string, below int) (indexes []uint16) {
	for text := range strings.FieldsSeq(list) {
		indexes = append(indexes, uint16(p.number(text, below)))
	}
	return indexes
}

// line returns the words of a want's line, and its name if it is not recognised.
func (p *Profile) line(w want) (words, name string) {
	line, _, _ := strings.Cut(p.lines[w.at:], "\n")
	words, name, _ = strings.Cut(line, "\t")
	return words, name
}
