package ingredient

import (
	"slices"

	"larder/internal/recipe"
)

const (
	// maxNameWords is how many words of a food's name are compared.
	maxNameWords = 6
	// maxRivals is how many names that share a word are compared, which keeps the work linear.
	maxRivals = 16
)

// foodName is one food of an ingredient's name: "salt and pepper" has two.
type foodName struct {
	line  int
	stems [maxNameWords]uint32
	words int
	// Bit sets over stems: the words that are not mere description, and those that are enough alone.
	naming, enough uint8
	head           int // the word that says what it is: "oil" in olive oil
}

// nameIndex finds a recipe's ingredients by the words of their names.
type nameIndex struct {
	lines    []recipe.Ingredient
	names    []foodName
	byStem   map[uint32]int32 // 1 + the index in links of the word's last name
	links    []nameLink
	lastStep []int // for each line, the last step that used it, from 1
}

// nameLink chains the names that share a word.
type nameLink struct{ name, previous, count int32 }

func indexNames(lines []recipe.Ingredient, buf []token) *nameIndex {
	x := &nameIndex{
		lines:    lines,
		names:    make([]foodName, 0, len(lines)+4),
		byStem:   make(map[uint32]int32, 2*len(lines)),
		links:    make([]nameLink, 0, 3*len(lines)),
		lastStep: make([]int, len(lines)),
	}
	for n := range lines {
		ts, _ := scan(lines[n].Name, buf)
		from := 0
		for i := 0; i <= len(ts.list); i++ {
			if t := ts.at(i); t.kind == none || t.mark == '/' || t.is(and|or) && !ts.hyphen(i-1) {
				x.add(n, ts.list[from:i], i-from == len(ts.list))
				from = i + 1
			}
		}
	}
	return x
}

// add indexes one food's name. Unless it is the line's only one, "fresh" in "fresh or frozen peas" is no food.
func (x *nameIndex) add(line int, words []token, only bool) {
	name := foodName{line: line, head: -1}
	var head *token
	qualified := false
	for i := range words {
		t := &words[i]
		if t.kind != word || name.words == maxNameWords {
			continue
		}
		if name.head >= 0 && t.is(qualifier|of) {
			qualified = true
		}
		if t.is(qualifier|of|determiner|article|comment) || t.to-t.from < 2 {
			continue
		}
		name.stems[name.words] = t.stem
		if !t.is(describing) {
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
	case head.is(generic):
		name.enough ^= name.naming
	case head.is(form):
		name.enough = name.naming
	}
	for _, stem := range name.stems[:name.words] {
		link := nameLink{name: int32(len(x.names)), previous: x.byStem[stem]}
		if link.previous > 0 {
			link.count = x.links[link.previous-1].count + 1
		}
		if link.count < maxRivals {
			x.links = append(x.links, link)
			x.byStem[stem] = int32(len(x.links))
		}
	}
	x.names = append(x.names, name)
}

// appendMentions adds the lines that the tokens mention, each once in a step.
func (x *nameIndex) appendMentions(used []int, ts *tokens, step int) []int {
	for i := 0; i < len(ts.list); i++ {
		t := &ts.list[i]
		if t.kind != word || t.is(verb) && ts.at(i+1).is(determiner) {
			continue
		}
		var rivals [maxRivals]int
		best, bestScore, bestEnd := rivals[:0], 0, i+1
		for link := x.byStem[t.stem]; link > 0; link = x.links[link-1].previous {
			name := &x.names[x.links[link-1].name]
			score, end := name.match(ts, i)
			if score > bestScore {
				best, bestScore, bestEnd = best[:0], score, end
			}
			if score > 0 && score == bestScore {
				best = append(best, name.line)
			}
		}
		slices.Reverse(best)
		for _, line := range x.choose(best, ts, span{i, bestEnd}, step) {
			if x.lastStep[line] != step {
				x.lastStep[line] = step
				used = append(used, line)
			}
		}
		i = bestEnd - 1
	}
	return used
}

// appendUnmentioned adds the lines that no step has named.
func (x *nameIndex) appendUnmentioned(used []int) []int {
	for n, step := range x.lastStep {
		if step == 0 {
			used = append(used, n)
		}
	}
	return used
}

// saysEverything reports whether the tokens say "all the ingredients" or "the remaining ingredients".
func (ts *tokens) saysEverything() bool {
	for i := range ts.list {
		if ts.list[i].is(everything) && ts.at(ts.skipAll(i+1, of|determiner)).stem == stemOfIngredients {
			return true
		}
	}
	return false
}

// match scores the run of the name's words that begins at i, or gives 0. A longer run
// wins, so "peanut butter" is not butter; then the whole name, so "butter" is not peanut butter.
func (name *foodName) match(ts *tokens, i int) (score, end int) {
	var seen uint8
	for j := i; ts.at(j).kind == word; {
		k := slices.Index(name.stems[:name.words], ts.at(j).stem)
		if k < 0 || seen&(1<<k) != 0 {
			break
		}
		seen |= 1 << k
		score, end = score+4, j+1
		if j++; ts.hyphen(j) || ts.at(j).is(of|qualifier) {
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
func (x *nameIndex) choose(lines []int, ts *tokens, mention span, step int) []int {
	if len(lines) < 2 {
		return lines
	}
	for i := max(mention.from-6, 0); i < mention.from; i++ {
		if a, next := ts.amountAt(i); next > i {
			if k := slices.IndexFunc(lines, func(n int) bool { return x.lines[n].Quantity == a.low && x.lines[n].Unit == a.unit.name }); k >= 0 &&
				ts.skipAll(next, of|determiner|describing) >= mention.from {
				return lines[k : k+1]
			}
			i = next - 1
		}
	}
	// "The peppers" are the red one and the green one.
	if ts.text[ts.list[mention.to-1].to-1] == 's' && x.lines[lines[0]].Name != x.lines[lines[1]].Name {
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
