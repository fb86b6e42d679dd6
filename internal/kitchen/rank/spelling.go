package rank

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
)

// ownWords counts how often each word stands in the names of our foods, dishes and labels.
var ownWords = sync.OnceValue(func() map[string]int {
	names := slices.Concat(dish.AllCourses.Names(), dish.AllCuisines.Names(), labelledTags.Names())
	for _, f := range food.All() {
		names = append(names, f.Names...)
	}
	for _, d := range dish.All() {
		names = append(append(names, d.Name, d.Family), d.OtherNames...)
	}
	counts := map[string]int{}
	for _, name := range names {
		for _, word := range dish.TitleWords(name) {
			counts[word]++
		}
	}
	return counts
})

// ownWordList has the commoner words first.
var ownWordList = sync.OnceValue(func() []string {
	counts := ownWords()
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
})

// InOwnWords reports whether a typed name is a short one made only of words that Larder could have chosen itself.
func (c *Cook) InOwnWords(name string) bool {
	const longest = 6
	words := dish.Keywords(name)
	return len(words) <= longest && !slices.ContainsFunc(words, func(word string) bool { return ownWords()[word] == 0 && !c.knowsWord(word) })
}

// mend returns the word of ours that an unknown one is a slip for, or the two that it runs together, or nil.
func mend(word string) []string {
	const shortestPart, shortestSlip, longestSlip, shortestDoubleSlip = 3, 5, 24, 8
	own, letters := ownWords(), utf8.RuneCountInString(word)
	if own[word] > 0 || letters < shortestSlip || letters > longestSlip {
		return nil
	}
	for cut := shortestPart; cut <= len(word)-shortestPart; cut++ {
		if own[word[:cut]] > 0 && own[word[cut:]] > 0 {
			return []string{word[:cut], word[cut:]}
		}
	}
	for slips := 1; slips <= 1+oneIf(letters >= shortestDoubleSlip); slips++ {
		for _, known := range ownWordList() {
			// People seldom miss the first letter.
			if gap := len(known) - len(word); known[0] == word[0] && gap <= slips && -gap <= slips &&
				(levenshtein.ComputeDistance(word, known) <= slips || swapsTwo(word, known)) {
				return []string{known}
			}
		}
	}
	return nil
}

// withoutSpeltUmlauts returns the words that one with an "ae", "oe", "ue" or "aa" may stand for, as titles are kept:
// "kasespatzle" for "kaesespaetzle". Each pair is tried both ways, since that of "Sauerkraut" is no umlaut.
func withoutSpeltUmlauts(word string) []string {
	const mostPairs = 4
	spellings, pairs := []string{""}, 0
	for i := range len(word) {
		spelt := i > 0 && pairs < mostPairs && slices.Contains([]string{"ae", "oe", "ue", "aa"}, word[i-1:i+1])
		shorter := slices.Clone(spellings)
		for k := range spellings {
			spellings[k] += word[i : i+1]
		}
		if spelt {
			spellings, pairs = append(spellings, shorter...), pairs+1
		}
	}
	return spellings[1:]
}

// OneSlipApart reports whether two words differ by one letter, or by the order of two.
func OneSlipApart(a, b string) bool { return levenshtein.ComputeDistance(a, b) == 1 || swapsTwo(a, b) }

// swapsTwo reports whether the words differ only in the order of two neighbouring letters.
func swapsTwo(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// Meant returns a search's words with their slips mended and the last one finished, as far as our own words tell.
func Meant(text string) string {
	var meant []string
	words := dish.Keywords(text)
	for i, word := range words {
		begins := func(known string) bool { return strings.HasPrefix(known, word) }
		if at := slices.IndexFunc(ownWordList(), begins); i == len(words)-1 && at >= 0 && food.Named(word) == nil && dish.Named(word) == nil {
			meant = append(meant, ownWordList()[at])
		} else if mended := mend(word); mended != nil {
			meant = append(meant, mended...)
		} else {
			meant = append(meant, word)
		}
	}
	return strings.Join(meant, " ")
}
