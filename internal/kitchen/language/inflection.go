package language

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// rule replaces the ending of a word to find its base form.
type rule struct {
	ending, base string
	shortest     int
	// always makes the rule hold for words that the lexicon lacks.
	always bool
}

func (r *rule) fits(word []byte) bool {
	n := len(word) - len(r.ending)
	return n > 0 && len(word) >= r.shortest && word[len(word)-1] == r.ending[len(r.ending)-1] && string(word[n:]) == r.ending
}

func (r *rule) apply(out, word []byte) []byte {
	return append(append(out, word[:len(word)-len(r.ending)]...), r.base...)
}

// ending marks the words that end in it, or makes an exception of them.
type ending struct {
	letters string
	marks   bool
}

// inflection holds the rules by which a word is found in the lexicon.
type inflection struct {
	plurals, adjectives, letters []rule
	participles, adverbs         []ending
	// links holds what may stand between the parts of a compound. The first is nothing.
	links []string
	// accented holds the words that are told apart from others by their accents.
	accented map[string]bool
}

// find looks a folded word up as written, then by the rules. For a word that the
// lexicon lacks, it returns the singular as far as the rules can tell, in word's place.
func (l *Language) find(word []byte) (_ form, key []byte) {
	if f, known := l.forms[string(word)]; known {
		return f, nil
	}
	var buf [longestWord + 8]byte
	for i := range l.adjectives {
		if r := &l.adjectives[i]; r.fits(word) {
			if f, known := l.forms[string(r.apply(buf[:0], word))]; known && f.meaning.Is(Describing|Extra|Ground|Optional|numberClasses) {
				return f, nil
			}
		}
	}
	var fallback *rule
	for i := range l.plurals {
		r := &l.plurals[i]
		if !r.fits(word) {
			continue
		}
		if r.ending == r.base {
			break
		}
		if f, known := l.forms[string(r.apply(buf[:0], word))]; known && !f.plural {
			f.plural, f.meaning = true, cmp.Or(f.meaning.inPlural, &meaningless)
			return f, nil
		}
		if fallback == nil && r.always {
			fallback = r
		}
	}
	if fallback != nil {
		word = fallback.apply(word[:0], word)
	}
	return form{meaning: &meaningless, plural: fallback != nil}, word
}

// findRespelt finds a word that was typed without its accents in another way: "Kaese" for "Käse".
func (l *Language) findRespelt(word []byte) form {
	plain := bytes.Clone(word)
	for _, r := range l.letters {
		plain = bytes.ReplaceAll(plain, []byte(r.ending), []byte(r.base))
	}
	f, _ := l.find(plain)
	return f
}

// PluralEnding returns the letters at the end of a word that may have been added for the plural.
func (l *Language) PluralEnding(word string) string {
	for _, r := range l.plurals {
		if r.base == "" && strings.HasSuffix(word, r.ending) {
			return r.ending
		}
	}
	return ""
}

// IsParticiple finds "wilted", but not "seaweed".
func (l *Language) IsParticiple(key string) bool { return endsAs(key, l.participles) }

// IsAdverb finds "loosely", but not "jelly".
func (l *Language) IsAdverb(key string) bool { return endsAs(key, l.adverbs) }

// endsAs lets the last ending that fits decide.
func endsAs(key string, endings []ending) bool {
	const shortest = 5
	for i := len(endings) - 1; i >= 0 && len(key) >= shortest; i-- {
		if e := &endings[i]; key[len(key)-1] == e.letters[len(e.letters)-1] && strings.HasSuffix(key, e.letters) {
			return e.marks
		}
	}
	return false
}

// loadRules reads the language's settings and its rules of spelling and inflection.
func (l *loader) loadRules() {
	flags := map[string]*bool{
		"head:first": &l.HeadFirst, "decimal:comma": &l.DecimalComma, "compounds:joined": &l.JoinsCompounds,
		"nouns:capital": &l.CapitalNouns, "foods:alsoadjectives": &l.FoodsDescribe, "dishes:namedafterpots": &l.PotsNameDishes,
		"fractions:losetheirslash": &l.LosesSlashes,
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
	l.links = append([]string{""}, NamesOf(l.rows["compound links"])...)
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
