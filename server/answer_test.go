package server

import (
	"encoding/json"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"larder/internal/kitchen/pantry"
	"larder/internal/recipe"
	"larder/internal/suggest"
)

// fill sets every exported field, so that one added to an answer and not to its writer is noticed.
func fill(t *rapid.T, v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(rapid.OneOf(rapid.String(), rapid.StringMatching(`[a-zA-Z "<\\@\[-]{0,8}`)).Draw(t, "text"))
	case reflect.Int:
		v.SetInt(1)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem())
	case reflect.Slice:
		n := rapid.IntRange(0, 2).Draw(t, "length")
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			fill(t, v.Index(i))
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				fill(t, value)
			}
		}
	}
}

func TestAnAnswerIsWrittenAsEncodingJSONWould(t *testing.T) {
	w := newAnswerWriter()
	rapid.Check(t, func(t *rapid.T) {
		var answer suggest.Answer
		fill(t, reflect.ValueOf(&answer).Elem())
		answer.Suggestions = append(answer.Suggestions, suggest.Suggestion{
			Match: suggest.Match{Recipe: &recipe.Card{}, Have: []pantry.Item{}, Missing: []pantry.Missing{}},
		})
		want, err := json.Marshal(answer)
		for range 2 {
			if got := w.appendAnswer(nil, answer); err != nil || string(got) != string(want)+"\n" {
				t.Fatalf("got %s\nwant %s, %v", got, want, err)
			}
		}
	})
}
