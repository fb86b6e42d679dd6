package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// unmarshalWhole refuses what json.Unmarshal would change or drop in silence, since that may be a filter.
func unmarshalWhole(body []byte, into any) error {
	if err := json.Unmarshal(body, into); err != nil {
		return err
	}
	// Huma reads a body twice, first into no type, and once is enough here.
	if _, first := into.(*any); !first {
		return nil
	}
	if !utf8.Valid(body) {
		return errors.New("expected text in UTF-8")
	}
	return refuseRepeatedField(body)
}

// refuseRepeatedField takes valid JSON. Letter case makes no other field, as in json.Unmarshal.
func refuseRepeatedField(body []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	if start, err := decoder.Token(); err != nil || start != json.Delim('{') {
		return err
	}
	for seen := map[string]bool{}; decoder.More(); {
		name, err := decoder.Token()
		if err != nil {
			return err
		}
		field := strings.ToLower(fmt.Sprint(name))
		if seen[field] {
			return fmt.Errorf("the field %.60s is given twice", field)
		}
		seen[field] = true
		if err := decoder.Decode(new(unread)); err != nil {
			return err
		}
	}
	return nil
}

// unread passes over a value without copying it.
type unread struct{}

func (*unread) UnmarshalJSON([]byte) error { return nil }
