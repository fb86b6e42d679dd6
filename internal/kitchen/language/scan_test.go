package language

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func load(t *testing.T, code string) *Language {
	t.Helper()
	l, err := Load(Files(), code)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestTokensKeepTheirPlaces(t *testing.T) {
	text := load(t, "en").Scan("1½\u00a0Tablespoons crème—(fraîche)")
	var got []string
	for i, token := range text.Tokens {
		got = append(got, text.Written(i, i+1)+"="+token.Key)
	}
	if want := "1=1 ½=½ Tablespoons=tbsp crème=creme —= (= fraîche=fraiche )="; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestALongTextIsScannedInPartsThatLoseNothing(t *testing.T) {
	if words := load(t, "en").Words(strings.Repeat("stir well, ", MaxTokens)); len(words) != 2*MaxTokens {
		t.Errorf("%d words", len(words))
	}
}

func TestAmountsInEachLanguage(t *testing.T) {
	for code, cases := range map[string]map[string]string{
		"en": {"1 1/2 cups x": "1.5-0 cup", "twenty-five g x": "25-0 g", "2 to 3 fl. oz. x": "2-3 fl oz", "half a dozen x": "6-0 ", "1,250 g": "1250-0 g", "80/20 beef": "0-0 "},
		"de": {"1.000 ml": "1000-0 ml", "zwei bis drei EL x": "2-3 tbsp", "2 Pfund": "2-0 metric pound"},
		"fr": {"dix-huit g x": "18-0 g", "2 c. à soupe": "2-0 tbsp"},
		"es": {"1 taza y media de arroz": "1.5-0 cup"},
		"pt": {"1 colher (sopa)": "1-0 tbsp"},
	} {
		l := load(t, code)
		for text, want := range cases {
			if a, _ := l.Scan(text).AmountAt(0); fmt.Sprint(a.Low, "-", a.High, " ", a.Unit.Name) != want {
				t.Errorf("%s: %q gives %v %+v, want %s", code, text, a, a.Unit, want)
			}
		}
	}
}

func TestFiguresAsTablesPrintThem(t *testing.T) {
	l := load(t, "en")
	for text, want := range map[string]float64{"1 250": 1250, "1'250": 1250, "1.250,5": 1250.5, "1 1/2": 1.5, "0": 0, ".5": 0.5} {
		if got, _ := l.Scan(text).Figure(0); got != want {
			t.Errorf("%q is %v", text, got)
		}
	}
}

func TestACueHoldsForAWordsFormsAndForItsStart(t *testing.T) {
	text := load(t, "en").Scan("Preheated slices zorb")
	if got := []Cue{text.Cues(0), text.Cues(1) & States, text.Cues(2), text.Cues(3)}; !slices.Equal(got, []Cue{Oven, Sliced, 0, 0}) {
		t.Errorf("got %b", got)
	}
}

func TestAMeasureHasItsCountrysSize(t *testing.T) {
	l := load(t, "en")
	for _, c := range []struct {
		text, country string
		millilitres   float64
		system        System
	}{
		{"pint", "GB", 568, Local}, {"pint", "us", 473, US}, {"pint", "", 473, Unsure}, {"pint", "de", 473, Unsure},
		{"US pint", "gb", 473, US}, {"imperial pint", "", 568, Local}, {"tbsp", "au", 20, Local}, {"tbsp", "gb", 15, ""},
	} {
		unit, _ := l.Scan(c.text).UnitAt(0)
		if got := l.Country(c.country).Measure(unit); math.Round(got.Base) != c.millilitres || got.System != c.system {
			t.Errorf("%q in %q is %+v", c.text, c.country, got)
		}
	}
}

func TestTheLanguageOfTagsAndLines(t *testing.T) {
	for tag, want := range map[string]string{"de-AT": "de", " pt_BR": "pt", "deu": "de", "": "", "??": ""} {
		if got := CodeOf(tag); got != want {
			t.Errorf("%q is %q", tag, got)
		}
	}
	if got := Likely([]string{"2 EL Öl", "Salz und Pfeffer", "1 Zwiebel"}); len(got) == 0 || got[0] != "de" {
		t.Errorf("German lines may be %q", got)
	}
}

func TestEveryLanguageHasItsHeadingWords(t *testing.T) {
	for _, code := range Codes() {
		l := load(t, code)
		for _, list := range []string{"heading openings", "step labels", "method titles", "yield openings"} {
			if rows := l.Rows(list); len(rows) == 0 || !slices.Contains(InAnyLanguage("headings.txt", list), rows[0].Names[0]) {
				t.Errorf("%s lacks [%s]", code, list)
			}
		}
	}
}
