package importer_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"larder/internal/app/apptest"
	"larder/internal/importer"
	"larder/internal/kitchen/parse/pasted"
)

type fields map[string]any

func send(l *apptest.Larder, method, path string, body fields, header ...string) apptest.Response {
	encoded, _ := json.Marshal(body)
	return l.Call(method, path, string(encoded), header...)
}

func bring(t testing.TB, l *apptest.Larder, body fields) importer.Saved {
	t.Helper()
	result := apptest.JSON[importer.Result](t, send(l, http.MethodPost, "/v1/imports", body), http.StatusCreated)
	if len(result.Recipes) != 1 {
		t.Fatalf("%d recipes were saved", len(result.Recipes))
	}
	return result.Recipes[0]
}

// outline writes a recipe as testdata/pasted.txt gives the right one.
func outline(r importer.Saved) string {
	text := fmt.Sprintf("%s | %s | serves %d | %d+%d=%d min\n", r.Title, r.Language, r.Servings, r.PrepMinutes, r.CookMinutes, r.TotalMinutes)
	entry := func(mark, section, said string) {
		if section != "" {
			mark += " [" + section + "]"
		}
		text += mark + " " + said + "\n"
	}
	for _, line := range r.Ingredients {
		entry("-", line.Section, line.Text)
	}
	for _, step := range r.Steps {
		entry(">", step.Section, step.Text)
	}
	if r.Description != "" {
		entry("~", "", r.Description)
	}
	return text
}

func TestARecipeIsReadAsPeoplePasteIt(t *testing.T) {
	data, err := os.ReadFile("testdata/pasted.txt")
	if err != nil {
		t.Fatal(err)
	}
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for _, c := range strings.Split(string(data), "\n==== ")[1:] {
			name, c, _ := strings.Cut(c, "\n")
			text, want, _ := strings.Cut(c, "\n---- gives\n")
			windows := "\ufeff" + strings.ReplaceAll(strings.ReplaceAll(text, " ", "\u00a0"), "\n", " \r\n")
			for _, text := range []string{text, windows} {
				response := send(l, http.MethodPost, "/v1/imports", fields{"user": "ana", "text": text})
				got := response.Body
				if response.Status == http.StatusCreated {
					got = outline(apptest.JSON[importer.Result](t, response, http.StatusCreated).Recipes[0])
				}
				if strings.TrimSpace(got) != strings.TrimSpace(want) {
					t.Errorf("%s gives\n%s", name, got)
					break
				}
			}
		}
	})
}

func TestTextWithoutIngredientsIsRefusedWithTheCauseAndNothingIsSaved(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		for text, cause := range map[string]string{
			"":                                   "empty",
			" \n\t\n---\n":                       "empty",
			"https://kitchen.example/pie":        "only a web address",
			"Pancakes":                           "No ingredients",
			"hello\nhow are you\nsee you at six": "No ingredients",
			"Pancakes\nWhisk 2 eggs with 100 g flour and 300 ml milk.\nFry them in butter, and serve with sugar.": "No ingredients",
			"Just whisk two eggs with some flour and milk, then fry them in butter and eat.":                      "No ingredients",
			"Pancakes\nIngredients\nMethod\nWhisk the eggs.\nFry them.":                                           "No ingredients",
			"Pancakes\nIngredients\nWhisk the eggs with the flour and milk.\nFry them in a pan until golden.":     "No ingredients",
			"Pfannkuchen\nEier mit Mehl und Milch verrühren.\nIn Butter goldbraun backen.":                        "No ingredients",
			"Agenda\n1. Budget\n2. Hiring\n3. Any other business":                                                 "No ingredients",
			"Packing\n2 shirts\n3 socks\n1 towel":                                                                 "No ingredients",
			strings.Repeat("é", pasted.MaxLength+1):                                                               "longer than 100000",
			strings.Repeat("Notes\n", 3001):                                                                       "more than 3000 lines",
			"Soup\nIngredients\n" + strings.Repeat("1 leek\n2 eggs\n3 figs\n", 335):                               "more than 1000",
		} {
			got := apptest.JSON[apptest.Problem](t, send(l, http.MethodPost, "/v1/imports", fields{"user": "ana", "text": text}), http.StatusUnprocessableEntity)
			if !strings.Contains(got.Detail, cause) || got.Reason == "" {
				t.Errorf("%.60q gives %+v", text, got)
			}
		}
		if saved, _ := titles(t, l, "user=ana"); len(saved) > 0 {
			t.Errorf("%q were saved", saved)
		}
	})
}
