package language

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func TestEveryLanguageHasValidLists(t *testing.T) {
	for _, code := range Codes() {
		_, err := Load(Files(), code)
		if err != nil {
			t.Errorf("%s: %v", code, err)
		}
	}
}

// invented loads a language that has only the given file.
func invented(t *testing.T, text string) (*Language, error) {
	t.Helper()
	units, _ := fs.ReadFile(Files(), "data/common/units.txt")
	return Load(fstest.MapFS{"data/xx/writing.txt": {Data: []byte(text)}, "data/common/units.txt": {Data: units}}, "xx")
}

func TestALanguageIsWrittenFromDataAlone(t *testing.T) {
	w, err := invented(t, `[language]
head: first
decimal: comma
[of]
de
[unit names]
tbsp: cuillère à soupe, cuillères à soupe
[written plurals]
> s, eau > eaux
= noix
[written adjectives]
> s
[phrases]
after a unit: de
after a unit: d' | before: a, e, i, o, u, huile
a pinch: une pincée`)
	if err != nil {
		t.Fatal(err)
	}
	got := []string{
		w.WriteNumber(1.5), w.WriteDecimal(1.25), w.UnitName("tbsp", true, false), w.UnitName("g", true, false), w.Say(SayAPinch),
		w.Noun("Poireaux", false), w.Noun("noix", true), w.Several("oignon rouge"), w.Several("pomme de terre"),
		w.AfterUnit("farine"), w.AfterUnit("échalote"),
	}
	if want := "1½|1,25|cuillères à soupe|g|une pincée|Poireau|noix|oignons rouges|pommes de terre|de farine|d'échalote"; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestAMistakeNamesItsLine(t *testing.T) {
	_, err := invented(t, "[unit names]\nbucket: seau\n[cues]\nnonsense: word\n[phrases]\nhello: salut\n[written plurals]\ns")
	for _, want := range []string{"writing.txt:2", "writing.txt:4", "writing.txt:6", "writing.txt:8"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want a mistake at %s, got %v", want, err)
		}
	}
}
