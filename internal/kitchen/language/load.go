package language

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	// commonFolder holds what every language shares.
	commonFolder = "common"
	// borrowedFile holds words of other languages, which OwnWords leaves out.
	borrowedFile = "borrowed.txt"
)

// loader reads one language's files and gathers every mistake in them.
type loader struct {
	*Language
	Mistakes
}

// Load reads the language in the folder data/CODE of files. The error names the file and
// line of each mistake. Every call makes a new Language, so that its caller may add words.
func Load(files fs.FS, code string) (*Language, error) {
	l := &loader{Language: &Language{
		Code: code, lexicon: newLexicon(), inflection: inflection{accented: map[string]bool{}},
		rows: map[string][]Row{}, units: map[string]*Unit{}, pairs: map[[2]WordID]Class{}, capitals: map[byte]*Meaning{},
		countries: map[string]*Country{},
	}}
	own := l.ReadRows(files, path.Join("data", code, "*.txt"))
	if len(own) == 0 {
		return nil, fmt.Errorf("the language %q has no files", code)
	}
	l.sortIntoLists(own)
	l.sortIntoLists(l.ReadRows(files, path.Join("data", commonFolder, "*.txt")))
	l.loadRules()
	l.loadUnitTable()
	l.setMarks()
	l.loadSpellings()
	for _, list := range slices.Sorted(maps.Keys(classLists)) {
		l.loadClass(list)
	}
	l.loadNumbers()
	l.loadUnits()
	l.passMeaningsOn()
	l.loadWriting()
	l.loadCues()
	return l.Language, errors.Join(l.Mistakes...)
}

// sortIntoLists puts each row under the "[list]" above it, or else under the name of its file.
func (l *loader) sortIntoLists(rows []Row) {
	var file, list string
	for _, r := range rows {
		header := strings.HasPrefix(r.Names[0], "[")
		if header || r.File != file {
			file, list = r.File, strings.TrimSuffix(path.Base(r.File), ".txt")
			if header {
				list = strings.ToLower(strings.Trim(r.Names[0], "[] "))
			}
			if classLists[list] == 0 && !slices.Contains(ruleLists, list) && !slices.Contains(otherLists, list) {
				l.Check(r, fmt.Errorf("unknown list [%s]", list))
			}
		}
		if !header {
			l.rows[list] = append(l.rows[list], r)
		}
	}
}

// each calls do with every name of a list, and notes its mistakes.
func (l *loader) each(list string, do func(r Row, name string) error) {
	for _, r := range l.rows[list] {
		for _, name := range r.Names {
			l.Check(r, do(r, name))
		}
	}
}

// eachRow calls do with every row of a list, and notes its mistakes.
func (l *loader) eachRow(list string, do func(Row) error) {
	for _, r := range l.rows[list] {
		l.Check(r, do(r))
	}
}

func (l *loader) setMarks() {
	for i := range l.marks {
		l.marks[i] = &meaningless
	}
	for _, m := range ",;:()-=|.!" {
		l.marks[m] = &Meaning{Class: Separator}
	}
	l.marks['&'], l.marks['+'], l.marks['x'] = &Meaning{Class: And}, &Meaning{Class: Plus | Comment}, &Meaning{Class: Times}
	l.marks['~'], l.marks['"'] = &Meaning{Class: Roughly}, &Meaning{Unit: *l.Unit("inch")}
}

// keyOf returns a word of the data as the lexicon holds it.
func (l *loader) keyOf(word string) string {
	if exact := accentedKey(word); l.accented[exact] {
		return exact
	}
	return Fold(word)
}

func (l *loader) loadSpellings() {
	for _, r := range l.rows["spellings"] {
		id := l.Intern(l.keyOf(r.Names[0]))
		for _, other := range r.Names[1:] {
			other = l.keyOf(other)
			if l.ID(other) != Unknown || strings.Contains(other, " ") {
				l.Check(r, fmt.Errorf("%q must be one word, listed once", other))
			}
			l.forms[other] = form{meaning: &meaningless, id: id, respelt: true}
		}
	}
}

// define adds to the meaning of one word as it is written.
func (l *loader) define(r Row, word string, m Meaning) WordID {
	key := l.keyOf(word)
	f, known := l.forms[key]
	if !known {
		f = l.newForm(key, m)
	}
	if f.meaning == &meaningless {
		f.meaning = &Meaning{}
	}
	f.meaning.add(&m)
	l.forms[key] = f
	if path.Base(r.File) != borrowedFile {
		l.OwnWords = append(l.OwnWords, OwnWord{f.id, m})
	}
	return f.id
}

// newForm makes a word an inflection of another where a rule says that it always is one, or
// where that other word means the same. Otherwise the French "mais" would be many a "mai".
func (l *loader) newForm(key string, m Meaning) form {
	for i, r := range slices.Concat(l.adjectives, l.plurals) {
		if !r.fits([]byte(key)) {
			continue
		}
		if r.ending == r.base {
			break
		}
		base := string(r.apply(nil, []byte(key)))
		if f, known := l.forms[base]; r.always || known && (f.meaning.Is(m.Class) || m.Unit.Kind != NoUnit && f.meaning.Unit == m.Unit) {
			return form{meaning: &meaningless, id: l.Intern(base), plural: i >= len(l.adjectives)}
		}
	}
	return form{meaning: &meaningless, id: l.Intern(key)}
}

func (l *loader) loadClass(list string) {
	c := classLists[list]
	l.each(list, func(r Row, name string) error {
		switch words := strings.Fields(name); {
		case len(words) == 1 && !strings.Contains(Fold(name), " "):
			l.define(r, name, Meaning{Class: c})
		case len(words) == 2 && c&(FixedName|UnitAfterName) != 0:
			l.pairs[[2]WordID{l.define(r, words[0], Meaning{Class: startsPair}), l.define(r, words[1], Meaning{})}] |= c
		default:
			return fmt.Errorf("%q must be one word", name)
		}
		return nil
	})
}

func (l *loader) loadNumbers() {
	l.eachWorth("numbers", func(r Row, word string, worth float64) {
		m := Meaning{Worth: worth, Class: Numeral}
		if f, known := l.forms[l.keyOf(word)]; known && f.meaning.Is(Article) {
			m.Class = Article
		} else if worth < 1 {
			m.Class = FractionWord
		}
		l.define(r, word, m)
	})
	l.eachWorth("durations", func(r Row, word string, seconds float64) { l.define(r, word, Meaning{Seconds: seconds}) })
	l.eachRow("time starts", func(r Row) error {
		key, starts := r.Keyed()
		seconds, err := strconv.ParseFloat(key, 64)
		for _, start := range starts {
			l.timeStarts = append(l.timeStarts, timeStart{Fold(start), &Meaning{Seconds: seconds}})
		}
		return err
	})
}

// eachWorth reads rows such as "60: minute" and "1/2: half".
func (l *loader) eachWorth(list string, do func(r Row, word string, worth float64)) {
	for _, r := range l.rows[list] {
		key, words := r.Keyed()
		above, below, isFraction := strings.Cut(key, "/")
		worth, _ := strconv.ParseFloat(above, 64)
		if divisor, _ := strconv.ParseFloat(below, 64); isFraction {
			worth /= max(divisor, 1)
		}
		if worth <= 0 {
			l.Check(r, errors.New(`write "number: word, word"`))
		}
		for _, word := range words {
			do(r, word, worth)
		}
	}
}

// passMeaningsOn gives the other forms of each word what they share with it.
func (l *loader) passMeaningsOn() {
	for key, f := range l.forms {
		if base := l.forms[l.Key(f.id)].meaning; key != l.Key(f.id) && base != &meaningless {
			shared := base.only(^numberClasses)
			if f.plural {
				shared = base.only(nounClasses)
			}
			shared.add(f.meaning)
			f.meaning, l.forms[key] = shared, form{shared, f.id, f.plural, f.respelt}
		}
		if f.meaning != &meaningless {
			f.meaning.inPlural = f.meaning.only(nounClasses)
		}
	}
}
