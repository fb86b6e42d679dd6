package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/buger/jsonparser"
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
// With a json.Decoder, importing a large page would take a third longer.
func refuseRepeatedField(body []byte) error {
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		return nil
	}
	seen := map[string]bool{}
	return jsonparser.ObjectEach(body, func(name, _ []byte, _ jsonparser.ValueType, _ int) error {
		// Upper case first, since "ſ" is a second lower case of "S".
		field := strings.ToLower(strings.ToUpper(string(name)))
		if seen[field] {
			return fmt.Errorf("the field %.60s is given twice", field)
		}
		seen[field] = true
		return nil
	})
}
