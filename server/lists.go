package server

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"larder/internal/apidoc"
)

// checkLists limits the entries of every list in a request, so that a new filter needs no line here.
// It counts them too, since Huma has counted a query's list before it was split at its commas.
func checkLists[T any](request *T) error {
	for _, list := range listsOf(reflect.ValueOf(request).Elem()) {
		name, _, _ := strings.Cut(cmp.Or(list.tag.Get("json"), list.tag.Get("query")), ",")
		most, err := strconv.Atoi(list.tag.Get("maxItems"))
		if err == nil && len(*list.entries) > most {
			return invalid("%s: expected at most %d entries", name, most)
		}
		for i, entry := range *list.entries {
			if utf8.RuneCountInString(entry) > apidoc.MaxEntryLength {
				return invalid("%s[%d]: expected at most %d characters", name, i, apidoc.MaxEntryLength)
			}
		}
	}
	return nil
}

// A requestList is a field of a request that holds strings.
type requestList struct {
	tag     reflect.StructTag
	entries *[]string
}

// listsOf returns a struct's lists, those of embedded structs too.
func listsOf(request reflect.Value) (lists []requestList) {
	for field, value := range request.Fields() {
		if field.Anonymous {
			lists = append(lists, listsOf(value)...)
		} else if field.IsExported() && field.Type == reflect.TypeFor[[]string]() {
			lists = append(lists, requestList{field.Tag, value.Addr().Interface().(*[]string)})
		}
	}
	return lists
}
