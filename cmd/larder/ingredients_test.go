package main

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// answerIngredients runs the command on input and decodes its output.
func answerIngredients(t *testing.T, input string, have ...string) ([]ingredientAnswer, error) {
	t.Helper()
	var out bytes.Buffer
	err := (&ingredientsCommand{Have: have}).answer(strings.NewReader(input), &out)
	var answers []ingredientAnswer
	for line := range bytes.Lines(out.Bytes()) {
		var answer ingredientAnswer
		if err := json.Unmarshal(line, &answer); err != nil {
			t.Fatal(err)
		}
		answers = append(answers, answer)
	}
	return answers, err
}

func TestIngredientsMarksLinesThatMayHideAFood(t *testing.T) {
	answers, err := answerIngredients(t, "2 potatoes\n2 cups Romanoff potatoes\n1 cup zorblax")
	if err != nil || len(answers) != 3 || answers[0].Uncertain || !answers[1].Uncertain || !answers[2].Uncertain {
		t.Errorf("got %+v, %v", answers, err)
	}
}

func TestIngredientsAnswersEachLine(t *testing.T) {
	lines := []string{"½ cup milk", "", "  ", "2 eggs, well beaten", "salt", strings.Repeat("eggs ", 30_000)}
	clean := strings.Join(lines, "\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, input := range map[string]string{
		"no final newline": clean,
		"final newline":    clean + "\n",
		"BOM and CRLF":     "\ufeff" + strings.Join(lines, "\r\n") + "\r\n",
		"CR":               strings.Join(lines, "\r") + "\r",
		"UTF-16":           utf16,
	} {
		answers, err := answerIngredients(t, input, "milk", "Eggs")
		if err != nil || len(answers) != len(lines) {
			t.Fatalf("%s: %d answers, error %v", name, len(answers), err)
		}
		for i, answer := range answers {
			// Salt is a staple, and staples are not assumed. The last line is too long to be an ingredient.
			if answer.Text != lines[i] || answer.Have != (i == 0 || i == 3) || answer.Foods == nil {
				t.Errorf("%s: line %d has text %.20q, have %v, foods %v", name, i+1, answer.Text, answer.Have, answer.Foods)
			}
		}
		if milk := answers[0]; milk.Quantity != 0.5 || milk.Unit != "cup" || !slices.Contains(milk.UnsuitableFor, "dairy") {
			t.Errorf("%s: %+v", name, milk)
		}
	}
}

func TestIngredientsNamesTheLineThatIsNotUTF8(t *testing.T) {
	answers, err := answerIngredients(t, "1 egg\n\xbd cup milk\nsalt\n")
	if len(answers) != 3 || err == nil || !strings.Contains(err.Error(), "line 2 is not UTF-8") {
		t.Errorf("%d answers, error %v", len(answers), err)
	}
}
