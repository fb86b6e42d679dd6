package language

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// loadRules reads the language's settings and its rules of spelling and inflection.
func (l *loader) loadRules() {
	flags := map[string]*bool{
		"head:first": &l.HeadFirst, "decimal:comma": &l.DecimalComma, "compounds:joined": &l.JoinsCompounds,
		"nouns:capital": &l.CapitalNouns, "foods:alsoadjectives": &l.FoodsDescribe, "dishes:namedafterpots": &l.PotsNameDishes,
	}
	l.each("language", func(_ Row, setting string) error {
		switch key := strings.Join(strings.Fields(strings.ToLower(setting)), ""); {
		case flags[key] != nil:
			*flags[key] = true
		case key != "head:last" && key != "decimal:point" && key != "compounds:spaced":
			return fmt.Errorf("%q is not one of the settings that data/en/grammar.txt lists", setting)
		}
		return nil
	})
	l.each("accents", func(_ Row, word string) error {
		l.accented[accentedKey(word)], l.accented[Fold(word)] = true, true
		l.Intern(accentedKey(word))
		return nil
	})
	l.links = append([]string{""}, namesOf(l.rows["compound links"])...)
	l.plurals, l.adjectives, l.letters = l.rules("plurals"), l.rules("adjective endings"), l.rules("letters")
	l.participles, l.adverbs = l.endings("participle endings"), l.endings("adverb endings")
}

// rules reads rows such as "ies > y | always | from: 5".
func (l *loader) rules(list string) (rules []rule) {
	l.each(list, func(r Row, text string) error {
		from, to, found := strings.Cut(text, ">")
		if !found || Fold(from) == "" {
			return fmt.Errorf(`write %q as "ending > what replaces it"`, text)
		}
		shortest, err := strconv.Atoi(cmp.Or(r.Value("from"), "0"))
		rules = append(rules, rule{ending: Fold(from), base: Fold(to), shortest: shortest, always: r.Has("always")})
		return errors.Join(err, r.Allow("always", "from"))
	})
	return rules
}

// endings reads rows such as "-ed, not -eed".
func (l *loader) endings(list string) (endings []ending) {
	l.each(list, func(_ Row, text string) error {
		exception, letters, found := strings.Cut(text, "-")
		if !found || Fold(letters) == "" {
			return fmt.Errorf(`write %q as "-ending" or "not -ending"`, text)
		}
		endings = append(endings, ending{Fold(letters), exception == ""})
		return nil
	})
	return endings
}
