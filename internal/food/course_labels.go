package food

import (
	"strings"
	"sync"
)

type label struct {
	courses  Courses
	cuisines Cuisines
}

type labels struct{ byName map[string]label }

func labelKey(text string) string { return strings.Join(Words(text), "") }

var theLabels = sync.OnceValue(func() *labels {
	l := &labels{byName: map[string]label{}}
	for i, name := range courseNames {
		l.byName[labelKey(name)] = label{courses: 1 << i}
	}
	for i, name := range cuisineNames {
		l.byName[labelKey(name)] = label{cuisines: 1 << i}
	}
	for _, name := range []string{"main course", "main dish", "dinner"} {
		l.byName[labelKey(name)] = label{courses: Main}
	}
	return l
})
