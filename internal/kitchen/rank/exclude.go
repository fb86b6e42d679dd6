package rank

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/pantry"
)

// exclusions is the exclude filter once read. Where an entry is unclear, it errs towards leaving out.
type exclusions struct {
	exclude []pantry.Entry
	// byFirstWord holds exclude again, so that a recipe costs the same however long that is.
	byFirstWord map[string][]pantry.Entry
	// excluded is by food.Food.Index, and nil when nothing is excluded.
	excluded []bool
	// excludedTags are the allergens that entries name, such as "dairy".
	excludedTags food.Tags
	// mixtures are the groups whose foods must not come together.
	mixtures []*foodGroup
	// named holds the foods that were typed by name, which no line may name either.
	named []pantry.Entry
	// guessed holds, by unrecognised entry, the names of the foods that were left out for it.
	guessed map[string][]string
}

// containing lists, by food.Food.Index, the foods that are or may well hold that food.
var containing = sync.OnceValue(func() [][]*food.Food { return pantry.Inverse(food.MayHold) })

func (c *Cook) limitExcluded(typed []string) {
	for _, text := range pantry.Unwanted(c.reader, typed) {
		c.excludeText(text)
	}
	if c.exclude == nil && c.mixtures == nil {
		return
	}
	slices.SortFunc(c.exclude, pantry.Compare)
	c.byFirstWord = map[string][]pantry.Entry{}
	for _, e := range c.exclude {
		if len(e.Words) > 0 {
			c.byFirstWord[e.Words[0]] = append(c.byFirstWord[e.Words[0]], e)
		}
	}
	key := fmt.Sprint("exclude ", pantry.KeyOf(c.exclude), c.excludedTags.Names())
	for _, g := range c.mixtures {
		key += " " + g.name
	}
	c.add(key, rule{field: "exclude", admits: c.spare})
}

func (c *Cook) excludeText(text string) {
	if g := groupNamed(c.reader, text); g != nil {
		c.excludeGroup(g)
		return
	}
	entries := c.Read([]string{text})
	for _, e := range entries {
		c.excludeEntry(e)
		if e.Food != nil {
			c.named = append(c.named, e)
		}
	}
	if tag, err := food.ParseAllergen(text); err == nil {
		c.excludedTags |= tag
		c.Recognise(text)
		return
	}
	if len(entries) > 0 && FoodNamed(c.reader, text) == nil {
		c.excludeParts(text, entries[0].Food)
	}
}

// mostExcludedWords bounds the work for an entry that is prose.
const mostExcludedWords = 12

// excludeParts leaves out each food of "bacon mushrooms", and what "mushroms" is a slip for.
// whole is the food that all of the text was read as, or nil.
func (c *Cook) excludeParts(text string, whole *food.Food) {
	words := strings.FieldsFunc(text, func(r rune) bool { return language.IsSpace(r) || strings.ContainsRune(",;/&+", r) })
	words = words[:min(len(words), mostExcludedWords)]
	spans := SplitFoods(c.reader, words)
	head := len(spans) - 1
	if c.reader.HeadFirst {
		head = 0
	}
	// The strawberry of "strawberry jam" is only its flavour.
	if len(spans) == 2 && whole != nil && whole.Flavored && spans[head].Food == whole {
		return
	}
	afterStranger := false
	for _, span := range spans {
		switch {
		case span.Group != "":
			c.excludeGroup(foodGroups()[span.Group])
		case span.Food == nil:
			afterStranger = !c.excludeWord(text, words[span.From], whole != nil)
			continue
		case !afterStranger: // "dromedary milk" is not all milk
			c.excludeGuess(text, span.Food)
		}
		afterStranger = false
	}
}

// excludeWord reports whether a word of an entry that is no food may be a slip for one, or joins two.
func (c *Cook) excludeWord(entry, word string, recognised bool) bool {
	if tag, err := food.ParseAllergen(word); err == nil {
		c.excludedTags |= tag
		return true
	}
	token := c.reader.Scan(word).At(0)
	if token.Kind != language.Word || token.Is(language.And|language.Or|language.Denial) {
		return true
	}
	if token.ID != language.Unknown && len(c.reader.Words(word)) == 1 {
		return false
	}
	near := pantry.Near(c.reader, word)
	for _, name := range near {
		c.excludeGuess(entry, c.reader.Named(name))
	}
	if !recognised {
		c.excludeEntry(pantry.Entry{Text: word, Words: c.reader.Words(word)})
	}
	return len(near) > 0
}

func (c *Cook) excludeGuess(entry string, f *food.Food) {
	if f == nil {
		return
	}
	c.excludeFood(f)
	if c.guessed == nil {
		c.guessed = map[string][]string{}
	}
	if name := c.reader.Name(f); !slices.Contains(c.guessed[entry], name) {
		c.guessed[entry] = append(c.guessed[entry], name)
	}
}

func (c *Cook) excludeGroup(g *foodGroup) {
	if g.together {
		c.mixtures = append(c.mixtures, g)
		return
	}
	for _, f := range g.foods {
		c.excludeFood(f)
	}
}

func (c *Cook) excludeFood(f *food.Food) {
	c.excludeEntry(pantry.Entry{Text: c.reader.Name(f), Food: f, Words: c.reader.Words(c.reader.Name(f))})
}

func (x *exclusions) excludeEntry(e pantry.Entry) {
	x.exclude = append(x.exclude, e)
	if x.excluded == nil {
		x.excluded = make([]bool, len(food.All()))
	}
	if e.Food == nil {
		return
	}
	for _, meant := range append([]*food.Food{e.Food}, namesakes()[e.Food]...) {
		for _, f := range containing()[meant.Index] {
			x.excluded[f.Index] = true
		}
	}
	// By the English name, so that "Milch" rules out what "milk" does.
	if tag, err := food.ParseAllergen(e.Food.Name); err == nil {
		x.excludedTags |= tag
	}
}

// spare reports whether a recipe has nothing that is excluded.
func (x *exclusions) spare(p *Profile) bool {
	return p.RulesOut&x.excludedTags == 0 &&
		(x.excluded == nil || !slices.ContainsFunc(p.Wants, func(w want) bool { return w.known() && x.excluded[w.index()] })) &&
		!x.areWordsOf(p) &&
		!slices.ContainsFunc(x.named, p.namesInPassing) &&
		!slices.ContainsFunc(x.mixtures, p.mixes)
}

// fewExcluded is how many entries are quicker to try in turn than to look up.
const fewExcluded = 8

func (x *exclusions) areWordsOf(p *Profile) bool {
	if len(x.exclude) <= fewExcluded {
		return slices.ContainsFunc(x.exclude, p.hasWordsOf)
	}
	begunIn := func(words string) bool {
		for word := range strings.SplitSeq(words, " ") {
			if slices.ContainsFunc(x.byFirstWord[word], p.hasWordsOf) {
				return true
			}
		}
		return false
	}
	for i, text := range p.lines {
		if words, _ := readLineText(p.Wants[i], text); begunIn(words) {
			return true
		}
	}
	return begunIn(p.Title)
}

// hasWordsOf compares by words where the entry or the line is not recognised: "yuzu" rules out "yuzu juice".
func (p *Profile) hasWordsOf(e pantry.Entry) bool {
	if e.Food != nil {
		return !p.Certain && p.hasLineWith(e.Words, func(first want) bool { return !first.known() })
	}
	return p.hasLineWith(e.Words, func(want) bool { return true }) || hasPhrase(p.Title, e.Words)
}

// namesInPassing finds the chocolate of "chocolate pudding mix". The butter of "butter lettuce" is part of
// another food's own name, the bean of "garbanzo beans" ends one, and the egg of "egg-free noodles" is denied.
func (p *Profile) namesInPassing(e pantry.Entry) bool {
	if len(e.Words) == 0 || !strings.Contains(p.Lines, e.Words[0]) {
		return false
	}
	reader := cmp.Or(food.ReaderFor(p.Language()), food.English())
	for i, text := range p.lines {
		if !p.Wants[i].known() || !strings.Contains(text, e.Words[0]) {
			continue
		}
		words := strings.Fields(text)
		at := slices.Index(words, e.Words[0])
		end := at + len(e.Words)
		beforeAnotherWord := at >= 0 && end < len(words) && slices.Equal(words[at:end], e.Words)
		if !beforeAnotherWord || reader.Scan(words[end]).At(0).Is(language.Denial) {
			continue
		}
		if !slices.Contains(reader.Words(reader.Name(p.Wants[i].food())), e.Words[0]) {
			return true
		}
	}
	return false
}

func (p *Profile) mixes(g *foodGroup) bool {
	for _, f := range g.foods {
		if !slices.ContainsFunc(p.Wants, func(w want) bool { return w.known() && slices.Contains(food.Contains(w.food()), f) }) {
			return false
		}
	}
	return true
}

// Unrecognised returns the entries of the pantry and the filters that are not in the vocabulary. It is never nil.
func (c *Cook) Unrecognised() []pantry.Unrecognised {
	all := c.Stock.Unrecognised()
	for i := range all {
		all[i].AlsoExcluded = c.guessed[all[i].Entry]
	}
	return all
}
