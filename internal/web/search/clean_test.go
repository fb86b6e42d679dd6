package search

import (
	"strings"
	"testing"
	"unicode/utf8"
)

var cleaned = map[string]string{
	"  Shepherd’s   stir-fry ":                            "Shepherd's stir-fry",
	"crème brûlée, mac & cheese!":                         "crème brûlée mac & cheese",
	"पनीर टिक्का 麻婆豆腐":                                    "पनीर टिक्का 麻婆豆腐",
	"chili site:evil.example":                             "chili",
	"chili SITE: evil.com -inurl:x":                       "chili",
	"chili,(site:evil)":                                   "chili",
	"chili ｓｉｔｅ：evil si\u200bte:evil":                     "chili",
	`!!g "!ddg :fr <3 chili`:                              "chili",
	`"exact" “words” 'here' -no +yes ?engine`:             "exact words here no yes engine",
	"beans OR (rice AND NOT peas) and ham":                "beans rice peas and ham",
	"MAC AND CHEESE":                                      "MAC and CHEESE",
	"soup https://evil.example/a,b?c www.x.zzz":           "soup",
	"soup Evil.co.uk evil。com пример.рф 10.0.0.1 a.zzz/b": "soup",
	"St.Louis ribs":                                       "St Louis ribs",
	"pea\x00soup\r\nnow\xff":                              "pea soup now",
	"site:evil.example":                                   "",
}

func TestClean(t *testing.T) {
	for typed, want := range cleaned {
		if got := Clean(typed); got != want {
			t.Errorf("%q: %q, want %q", typed, got, want)
		}
	}
}

func FuzzClean(f *testing.F) {
	for typed := range cleaned {
		f.Add(typed)
	}
	f.Add(strings.Repeat("a ", 5000))
	f.Add(strings.Repeat("é-", 5000))
	f.Fuzz(func(t *testing.T, typed string) {
		got := Clean(typed)
		if strings.ContainsAny(got, ":!<\"./+|\r\n\x00") || !utf8.ValidString(got) || utf8.RuneCountInString(got) > maxQueryRunes {
			t.Errorf("%q gave %q", typed, got)
		}
		for i, word := range strings.Fields(got) {
			if i >= maxQueryWords || word[0] == '-' || word == "OR" || word == "AND" || word == "NOT" {
				t.Errorf("%q gave word %d, %q", typed, i, word)
			}
		}
	})
}
