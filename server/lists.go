package server

import (
	"cmp"
	"iter"
	"reflect"
	"strings"
	"unicode/utf8"

	"larder/internal/kitchen/rank"
)

// maxEntryLength is the limit of one food or dish as typed, in characters.
const maxEntryLength = rank.LongestTitle

func checkList(field string, entries []string) error {
	for i, entry := range entries {
		if utf8.RuneCountInString(entry) > maxEntryLength {
			return invalid("%s[%d]: expected at most %d characters", field, i, maxEntryLength)
		}
	}
	return nil
}

// checkLists limits the entries of every list in a request, so that a new filter needs no line here.
func checkLists[T any](request *T) error {
	for tag, list := range listsOf(request) {
		if len(*list) == 0 {
			continue
		}
		name, _, _ := strings.Cut(cmp.Or(tag.Get("json"), tag.Get("query")), ",")
		if err := checkList(name, *list); err != nil {
			return err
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
