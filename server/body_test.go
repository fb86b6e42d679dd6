package server

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestABodyIsRefusedOnlyIfItRepeatsAField(t *testing.T) {
	// Each row spells one field.
	fields := [][]string{{`"a"`, `"A"`, `"\u0061"`}, {`"é"`, `"\u00c9"`}, {`"s"`, `"ſ"`}, {`"k"`, `"\u212a"`}, {`""`}, {`"a\\"`}, {`"a\":"`}, {`"😀"`, `"\ud83d\ude00"`}, {`"\ud83d"`}}
	values := []string{
		`null`, `true`, `-1.5E+3`, `0`, `""`, `"\\"`, `"\\\""`, `"\",\"a\":1}"`, `"\ud83d"`, `"1234567\\\\"`, `"123456\"[{"`,
		`[]`, `{}`, `["]", "\\", {"a": "}"}]`, `{"a": {"a": "\"}"}, "b": [[]]}`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	spaced := func(text string) string { return pick("", " ", "\r\n\t") + text + pick("", " ", "\r\n\t") }
	for range 5000 {
		var members []string
		given, count := map[int]bool{}, random.IntN(5)
		for range count {
			field := random.IntN(len(fields))
			given[field] = true
			members = append(members, spaced(pick(fields[field]...))+":"+spaced(pick(values...)))
		}
		body := spaced("{" + spaced(strings.Join(members, ",")) + "}")
		err := unmarshalWhole([]byte(body), new(any))
		if repeats := len(given) < count; (err != nil) != repeats || repeats && !strings.Contains(err.Error(), "given twice") {
			t.Fatalf("%s gives %v", body, err)
		}
	}
	for _, value := range values {
		if err := unmarshalWhole([]byte(spaced(value)), new(any)); err != nil {
			t.Errorf("%s gives %v", value, err)
		}
	}
}
