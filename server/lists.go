package server

import (
	"cmp"
	"iter"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"larder/internal/apidoc"
)

// checkLists limits the entries of every list in a request, so that a new filter needs no line here.
// It counts them too, since Huma has counted a query's list before it was split at its commas.
func checkLists[T any](request *T) error {
	for tag, list := range listsOf(request) {
		if len(*list) == 0 {
			continue
		}
		name, _, _ := strings.Cut(cmp.Or(tag.Get("json"), tag.Get("query")), ",")
		most, err := strconv.Atoi(tag.Get("maxItems"))
		if err == nil && len(*list) > most {
			return invalid("%s: expected at most %d entries", name, most)
		}
		for i, entry := range *list {
			if utf8.RuneCountInString(entry) > apidoc.MaxEntryLength {
				return invalid("%s[%d]: expected at most %d characters", name, i, apidoc.MaxEntryLength)
			}
		}
	}
	return nil
}

// listsOf yields a struct's lists of strings with their tags, those of embedded structs too.
func listsOf[T any](request *T) iter.Seq2[reflect.StructTag, *[]string] {
	return func(yield func(reflect.StructTag, *[]string) bool) {
		yieldLists(reflect.ValueOf(request).Elem(), yield)
	}
}

func yieldLists(fields reflect.Value, yield func(reflect.StructTag, *[]string) bool) bool {
	for field, value := range fields.Fields() {
		if !field.IsExported() {
			continue
		}
		if field.Anonymous && !yieldLists(value, yield) {
			return false
		}
		if list, ok := reflect.TypeAssert[*[]string](value.Addr()); ok && !yield(field.Tag, list) {
			return false
		}
	}
	return true
}
