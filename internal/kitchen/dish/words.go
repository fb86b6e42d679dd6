package dish

import (
	"fmt"
	"slices"
	"strings"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
)

// vocabulary is what a language's words do in a title. The English titles.txt explains each part.
type vocabulary struct {
	foods *food.Reader
	// foodOf holds the words that name a food by themselves.
	foodOf  map[string]*food.Food
	joiners map[string]joiner
	// opensSide holds the exceptions to the rule of join, by a word and the preposition after it.
	opensSide map[[2]string]bool
	// endings holds each spelling of the words that may end a compound, with the word's own.
	endings map[string]string
	// plurals are the endings that are dropped from a word that the language lacks.
	plurals []string

	praise, forms, methods wordSet
	familyForms            map[string]wordSet

	// heads say what a dish is. Overriding ones do so wherever they stand, and adding ones add a course.
	heads, overriding phrases[*dishKind]
	adding            phrases[Courses]
	origins           phrases[Cuisines]
}

type wordSet map[string]bool

// joiner is the part that a word plays between the things that a title names.
type joiner uint8

const (
	noJoiner joiner = iota
	article
	and  // what follows it directly is served with what came before
	with // the rest of the clause is served beside the dish
	side // "in", which is also in "melt in your mouth cookies"
	link // "of", which never ends the name of a kind
)

var joinerKeys = map[string]joiner{"articles": article, "and": and, "with": with, "sides": side, "links": link}

// anyFamily stands for the family of a dish that we know nothing about.
const anyFamily = "any"

// loadVocabulary reads a language's titles.txt, and then the rows of the language that it borrows from.
func loadVocabulary(foods *food.Reader, borrowed []language.Row, mistakes *language.Mistakes) *vocabulary {
	v := &vocabulary{
		foods: foods, foodOf: map[string]*food.Food{}, joiners: map[string]joiner{}, opensSide: map[[2]string]bool{},
		endings: map[string]string{}, praise: wordSet{}, forms: wordSet{}, methods: wordSet{}, familyForms: map[string]wordSet{},
		heads: phrases[*dishKind]{}, overriding: phrases[*dishKind]{}, adding: phrases[Courses]{}, origins: phrases[Cuisines]{},
	}
	for id := range language.WordID(foods.Len()) {
		if key := foods.Key(id); key != "" {
			if f := foods.Named(key); f != nil {
				v.foodOf[key] = f
			}
		}
	}
	own := foods.Rows("titles")
	// Phrases are read as titles are, so the grammar comes first.
	eachItem(own, mistakes, v.addGrammar)
	eachItem(slices.Concat(own, borrowed), mistakes, v.addWord)
	eachItem(own, mistakes, v.addPhrase)
	v.addFoodsAsHeads()
	eachItem(borrowed, mistakes, v.addPhrase)
	return v
}

// eachItem calls add with every item of every setting of the rows.
func eachItem(rows []language.Row, mistakes *language.Mistakes, add func(names []string, key, item string) error) {
	for _, r := range rows {
		for _, s := range r.Settings {
			for _, item := range language.SplitList(s.Value) {
				mistakes.Check(r, add(r.Names, s.Key, item))
			}
		}
	}
}

const grammarRow = "grammar"

func (v *vocabulary) addGrammar(names []string, key, item string) error {
	ending, endsCompounds := strings.CutPrefix(item, "-")
	if names[0] != grammarRow && !endsCompounds {
		return nil
	}
	switch words := v.foods.Words(item); {
	case len(words) == 0:
		return fmt.Errorf("%q has no words", item)
	case endsCompounds:
		whole := strings.Join(words, "")
		v.endings[language.Fold(ending)], v.endings[whole] = whole, whole
	case joinerKeys[key] != noJoiner:
		v.joiners[words[0]] = joinerKeys[key]
	case key == "plurals":
		v.plurals = append(v.plurals, item)
	case key == "harmless":
		delete(v.foodOf, words[0])
	case (key == "opens a side" || key == "opens no side") && len(words) == 2:
		v.opensSide[[2]string(words)] = key == "opens a side"
	case key != "fillers":
		return fmt.Errorf("%q does not go with %q", item, key)
	}
	return nil
}

const wordsRow = "words"

func (v *vocabulary) addWord(names []string, key, item string) error {
	if names[0] != wordsRow {
		return nil
	}
	set := map[string]wordSet{"praise": v.praise, "forms": v.forms, "methods": v.methods}[key]
	if family, ok := strings.CutPrefix(key, "forms of "); ok {
		if v.familyForms[family] == nil {
			v.familyForms[family] = wordSet{}
		}
		set = v.familyForms[family]
	}
	if set == nil {
		return language.Setting{Key: key}.Unknown()
	}
	if words := v.read(item); len(words) == 1 {
		set[words[0].text] = true
	}
	return nil
}

// addPhrase reads an item of a row whose names are courses, cuisines, a kind or "none".
func (v *vocabulary) addPhrase(names []string, key, item string) error {
	if names[0] == grammarRow || names[0] == wordsRow {
		return nil
	}
	kind := theCourseRules().kinds[names[0]]
	means, isLabel := labelNamed(names)
	switch phrase := v.read(item); {
	case key == "label" && isLabel, key == "title" && means.cuisines != 0:
		v.origins.add(phrase, means.cuisines)
	case key == "title" && kind != nil:
		v.heads.add(phrase, kind)
	case key == "anywhere" && kind != nil:
		v.overriding.add(phrase, kind)
	case key == "adds" && means.courses != 0:
		v.adding.add(phrase, means.courses)
	default:
		return fmt.Errorf("%q does not go with %q", key, names[0])
	}
	return nil
}

func (v *vocabulary) addFoodsAsHeads() {
	for i, kind := range theCourseRules().byFood {
		if kind != nil {
			for _, name := range v.foods.Names(food.All()[i]) {
				v.heads.add(v.read(name), kind)
			}
		}
	}
}

// isEdible reports whether one word names a food or a form of dish.
func (v *vocabulary) isEdible(word string) bool { return v.forms[word] || v.foodOf[word] != nil }

// keywords leaves out praise such as "easy", unless there is nothing else.
func (v *vocabulary) keywords(t title) title {
	if words := slices.DeleteFunc(slices.Clone(t), func(w word) bool { return v.praise[w.text] }); len(words) > 0 {
		return words
	}
	return t
}
