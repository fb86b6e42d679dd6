package parse

import (
	"math/bits"
	"slices"

	"larder/internal/kitchen/language"
)

const (
	// maxNameWords is how many words of a food's name are compared.
	maxNameWords = 6
	// maxRivals is how many names that share a word are compared, which keeps the work linear.
	maxRivals = 16
)

// foodPhrase is a run of a step's tokens that names one food.
type foodPhrase struct {
	Span
	// Lines are those whose food it may be, in order.
	Lines []int
	// List is set where its words may be several foods without commas: "salt pepper".
	List bool
	// Leftover is set where it is no ingredient: "excess oil".
	Leftover bool
}

// foodName is one food of an ingredient's name: "salt and pepper" has two.
type foodName struct {
	line  int
	keys  [maxNameWords]string
	words int
	// Bit sets over keys: the words that are not mere description, and those that are enough alone.
	naming, enough uint8
	head           int // the word that says what it is: "oil" in olive oil
}

// nameIndex finds a recipe's ingredients by the words of their names.
type nameIndex struct {
	lines    []Line
	words    wordSet // of the lines
	names    []foodName
	byWord   map[string]int32 // 1 + the index in links of the word's last name
	links    []nameLink
	lastStep []int // for each line, the last step that used it, from 1
}

// nameLink chains the names that share a word.
type nameLink struct{ name, previous, count int32 }

// fill replaces the index with that of some lines. No step uses a heading.
func (x *nameIndex) fill(lines []Line, words wordSet) {
	clear(x.byWord)
	x.lines, x.words, x.names, x.links, x.lastStep = lines, words, x.names[:0], x.links[:0], make([]int, len(lines))
	for n := range lines {
		if !lines[n].Heading {
			x.addLine(n, &lines[n])
		}
	}
}

func (x *nameIndex) addLine(n int, line *Line) {
	var buf [16]*language.Token
	words, only := buf[:0], true
	for _, part := range line.name {
		for i := part.From; i < part.To; i++ {
			if word := line.At(i); word.Mark == '/' || word.Is(language.And|language.Or) && !line.Hyphen(i-1) {
				x.add(n, words, false)
				words, only = words[:0], false
			} else {
				words = append(words, word)
			}
		}
	}
	x.add(n, words, only)
}

// add indexes one food's name. Unless it is the line's only one, "fresh" in "fresh or frozen peas" is no food.
func (x *nameIndex) add(line int, words []*language.Token, only bool) {
	name := foodName{line: line, head: -1}
	var head *language.Token
	qualified := false
	for _, t := range words {
		if t.Kind != language.Word || name.words == maxNameWords {
			continue
		}
		if name.head >= 0 && t.Is(language.Qualifier|language.Of) {
			qualified = true
		}
		if t.Is(language.Qualifier|language.Of|language.Determiner|language.Article|language.Comment) || t.To-t.From < 2 {
			continue
		}
		name.keys[name.words] = t.Key
		if !t.Is(language.Describing) {
			name.naming |= 1 << name.words
			if !qualified {
				name.head, head = name.words, t
			}
		}
		name.words++
	}
	if name.head < 0 {
		if !only || name.words == 0 {
			return
		}
		name.head = name.words - 1
	}
	name.enough = 1 << name.head
	switch {
	case head == nil || name.naming == name.enough:
	case head.Is(language.Generic):
		name.enough ^= name.naming
	case head.Is(language.Form):
		name.enough = name.naming
	}
	for _, key := range name.keys[:name.words] {
		link := nameLink{name: int32(len(x.names)), previous: x.byWord[key]}
		if link.previous > 0 {
			link.count = x.links[link.previous-1].count + 1
		}
		if link.count < maxRivals {
			x.links = append(x.links, link)
			x.byWord[key] = int32(len(x.links))
		}
	}
	x.names = append(x.names, name)
}

// appendMentions adds the lines that the tokens mention, each once in a step. The phrases, in order, are where they name foods.
func (x *nameIndex) appendMentions(used []int, ts text, phrases []foodPhrase, step int) []int {
	for i := 0; i < len(ts.Tokens); i++ {
		for len(phrases) > 0 && phrases[0].To <= i {
			phrases = phrases[1:]
		}
		var phrase *foodPhrase
		if len(phrases) > 0 && phrases[0].From <= i {
			phrase = &phrases[0]
		}
		t := &ts.Tokens[i]
		noIngredient := phrase == nil && !x.words.has(t.ID) || phrase != nil && phrase.Leftover
		if t.Kind != language.Word || noIngredient || t.Is(language.Verb) && ts.At(i+1).Is(language.Determiner) {
			continue
		}
		var rivals [maxRivals]int
		best, bestScore, bestEnd := rivals[:0], 0, i+1
		for link := x.byWord[t.Key]; link > 0; link = x.links[link-1].previous {
			name := &x.names[x.links[link-1].name]
			score, end := name.match(ts, i)
			if phrase != nil && x.lines[name.line].Known && !phrase.allows(name, Span{i, end}) {
				continue
			}
			if score > bestScore {
				best, bestScore, bestEnd = best[:0], score, end
			}
			if score > 0 && score == bestScore {
				best = append(best, name.line)
			}
		}
		slices.Reverse(best)
		if len(best) == 0 && phrase != nil && i == phrase.To-1 && len(phrase.Lines) == 1 && !t.Plural {
			best = phrase.Lines // "the pasta" for spaghetti, but not "vegetables" for the garlic
		}
		for _, line := range x.choose(best, ts, Span{i, bestEnd}, step) {
			if x.lastStep[line] != step {
				x.lastStep[line] = step
				used = append(used, line)
			}
		}
		i = bestEnd - 1
	}
	return used
}

// allows reports whether words that match a name, in or at the phrase, can mean that name's line.
// The chicken of "chicken bone broth" is not the chicken breast.
func (p *foodPhrase) allows(name *foodName, words Span) bool {
	if _, listed := slices.BinarySearch(p.Lines, name.line); listed || words.From <= p.From && words.To >= p.To {
		return true
	}
	return words.To == p.To && words.To-words.From >= name.words || p.List && words.To-words.From >= bits.OnesCount8(name.naming)
}

// appendUnmentioned adds the lines that no step has named.
func (x *nameIndex) appendUnmentioned(used []int) []int {
	for n, step := range x.lastStep {
		if step == 0 && !x.lines[n].Heading {
			used = append(used, n)
		}
	}
	slices.Sort(used)
	return used
}

// saysEverything reports whether the tokens say "all the ingredients" or "the remaining ingredients".
func (ts text) saysEverything() bool {
	for i := range ts.Tokens {
		if ts.Tokens[i].Is(language.Everything) && ts.At(ts.SkipAll(i+1, language.Of|language.Determiner)).Is(language.Ingredients) {
			return true
		}
	}
	return false
}

// match scores the run of the name's words that begins at i, or gives 0. A longer run
// wins, so "peanut butter" is not butter; then the whole name, so "butter" is not peanut butter.
func (name *foodName) match(ts text, i int) (score, end int) {
	var seen uint8
	for j := i; ts.At(j).Kind == language.Word; {
		k := slices.Index(name.keys[:name.words], ts.At(j).Key)
		if k < 0 || seen&(1<<k) != 0 {
			break
		}
		seen |= 1 << k
		score, end = score+4, j+1
		j++
		if ts.Hyphen(j) || ts.At(j).Is(language.Of|language.Qualifier) {
			j++
		}
	}
	naming := seen & name.naming
	if seen&name.enough == 0 && naming&(naming-1) == 0 {
		return 0, i
	}
	if naming == name.naming {
		score += 2
	}
	if seen&(1<<name.head) != 0 {
		score++
	}
	return score, end
}

// choose picks among lines that fit a mention equally well, such as the sugar of a cake and of its icing.
func (x *nameIndex) choose(lines []int, ts text, mention Span, step int) []int {
	if len(lines) < 2 {
		return lines
	}
	for i := max(mention.From-6, 0); i < mention.From; i++ {
		if a, next := ts.AmountAt(i); next > i {
			if k := slices.IndexFunc(lines, func(n int) bool { return x.lines[n].measures(a) }); k >= 0 &&
				ts.SkipAll(next, language.Of|language.Determiner|language.Describing) >= mention.From {
				return lines[k : k+1]
			}
			i = next - 1
		}
	}
	// "The peppers" are the red one and the green one.
	if ts.At(mention.To-1).Plural && x.lines[lines[0]].Name != x.lines[lines[1]].Name {
		return lines
	}
	// Recipes list ingredients in order of use: the first unused line is meant, or else the one used last.
	pick := 0
	for k, n := range lines {
		if x.lastStep[n] == step {
			return lines[k : k+1]
		}
		if last := x.lastStep[lines[pick]]; last > 0 && (x.lastStep[n] == 0 || x.lastStep[n] > last) {
			pick = k
		}
	}
	return lines[pick : pick+1]
}

func (l *Line) measures(a language.Amount) bool {
	return l.Main != nil && l.Main.Low == a.Low && l.Main.Unit.Name == a.Unit.Name
}
