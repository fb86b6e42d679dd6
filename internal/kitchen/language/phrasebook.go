package language

import (
	"slices"
	"strings"
)

// Phrasebook finds listed phrases among the words that Fold gives. The zero value is empty.
//
// In a listed phrase, "low/no" is either word, "(the)" may be left out, and "rapid*" takes any short ending.
type Phrasebook[T any] struct {
	next  map[string]*Phrasebook[T]
	stems []string
	// lengths has, by opening, a bit for the length of each word that may come next. It spares most words a lookup.
	lengths [openings]uint16
	value   T
	listed  bool
}

// longestEnding keeps "rapid*" to the inflections of one word.
const longestEnding = 3

// Add lists a phrase under each of its Spellings, unless it is listed already.
func (b *Phrasebook[T]) Add(phrase string, value T) {
	for _, spelling := range Spellings(phrase) {
		b.add(strings.Fields(spelling), value)
	}
}

func (b *Phrasebook[T]) add(words []string, value T) {
	if len(words) == 0 {
		if !b.listed {
			b.value, b.listed = value, true
		}
		return
	}
	if strings.HasPrefix(words[0], "(") {
		b.add(words[1:], value)
	}
	for choice := range strings.SplitSeq(strings.Trim(words[0], "()"), "/") {
		at, parts := b, strings.Fields(Fold(choice))
		for i, part := range parts {
			if i == len(parts)-1 && strings.HasSuffix(choice, "*") {
				part += "*"
			}
			at = at.child(part)
		}
		at.add(words[1:], value)
	}
}

func (b *Phrasebook[T]) child(word string) *Phrasebook[T] {
	if b.next == nil {
		b.next = map[string]*Phrasebook[T]{}
	}
	if b.next[word] == nil {
		b.next[word] = &Phrasebook[T]{}
		b.lengths[opening(word)] |= lengthBit(word)
		if stem, isStem := strings.CutSuffix(word, "*"); isStem {
			b.stems = append(b.stems, word)
			b.lengths[opening(stem)] |= lengthBit(stem) * (1<<(longestEnding+1) - 1) // with each length of ending
		}
	}
	return b.next[word]
}

const openings = 64

// opening sorts words by their first two letters, so a stem needs at least two.
func opening(word string) byte { return (word[0]*13 + word[min(1, len(word)-1)]) % openings }

func lengthBit(word string) uint16 { return 1 << min(len(word), 15) }

// MayOpen is a quick test that most words fail, and that all which open a phrase pass.
func (b *Phrasebook[T]) MayOpen(word string) bool {
	return word != "" && b.lengths[opening(word)]&lengthBit(word) != 0
}

// At returns the longest phrase that the words begin with, and how many words it has: 0 if there is none.
func (b *Phrasebook[T]) At(words []string) (value T, length int) {
	if len(words) == 0 || !b.MayOpen(words[0]) {
		return value, 0
	}
	follow := func(next *Phrasebook[T]) {
		if rest, n := next.At(words[1:]); n > 0 && n+1 > length {
			value, length = rest, n+1
		} else if next.listed && length == 0 {
			value, length = next.value, 1
		}
	}
	if next := b.next[words[0]]; next != nil {
		follow(next)
	}
	for _, stem := range b.stems {
		if ending, found := strings.CutPrefix(words[0], stem[:len(stem)-1]); found && len(ending) <= longestEnding {
			follow(b.next[stem])
		}
	}
	return value, length
}

// Keyboards without these letters give either the bare letter or two.
var (
	bareLetters  = strings.NewReplacer("ø", "o", "æ", "ae", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i", "ħ", "h", "ĳ", "ij")
	speltLetters = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ø", "oe", "å", "aa")
)

// Bare returns a text in lower case and composed, with plain letters for those that have a stroke.
func Bare(text string) string { return bareLetters.Replace(accentedKey(text)) }

// Spellings returns a text in lower case, and then the other ways in which people type
// its letters: "smørbrød", "smorbrod" and "smoerbroed". Accents are left to Fold.
func Spellings(text string) []string {
	text = accentedKey(text)
	return slices.Compact([]string{text, bareLetters.Replace(text), bareLetters.Replace(speltLetters.Replace(text))})
}
