package language

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Row is one line of a data file: names, then "| key: value" settings.
type Row struct {
	File     string
	Number   int
	Indent   int
	Names    []string
	Settings []Setting
}

// Setting is one "| key: value" of a row.
type Setting struct{ Key, Value string }

// Unknown is the mistake of a setting that its row cannot have.
func (s Setting) Unknown() error { return fmt.Errorf("unknown setting %q", s.Key) }

// Keyed reads a row of the form "key: name, name". The key is empty when there is no colon.
func (r Row) Keyed() (key string, names []string) {
	key, first, found := strings.Cut(r.Names[0], ":")
	if !found {
		return "", r.Names
	}
	return strings.TrimSpace(key), append(SplitList(first), r.Names[1:]...)
}

// Has reports whether the row has a setting.
func (r Row) Has(key string) bool {
	return slices.ContainsFunc(r.Settings, func(s Setting) bool { return s.Key == key })
}

// Value returns a setting's value, or "". Those of a repeated setting make one list.
func (r Row) Value(key string) (value string) {
	for _, s := range r.Settings {
		if s.Key == key {
			value = strings.TrimPrefix(value+", "+s.Value, ", ")
		}
	}
	return value
}

// Allow returns the mistake of a setting that is none of these.
func (r Row) Allow(keys ...string) error {
	if i := slices.IndexFunc(r.Settings, func(s Setting) bool { return !slices.Contains(keys, s.Key) }); i >= 0 {
		return r.Settings[i].Unknown()
	}
	return nil
}

// SplitList returns the trimmed, non-empty items of a comma-separated list.
func SplitList(list string) []string {
	items := make([]string, 0, min(strings.Count(list, ",")+1, len(list)))
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Mistakes gathers what is wrong in data files, so that all of it is reported at once.
type Mistakes []error

// Check notes err, if there is one, with the row's file and line.
func (m *Mistakes) Check(r Row, err error) {
	if err != nil {
		*m = append(*m, fmt.Errorf("%s:%d: %w", r.File, r.Number, err))
	}
}

// ReadRows returns the lines of the files that match pattern, less blanks and comments.
func (m *Mistakes) ReadRows(files fs.FS, pattern string) []Row {
	var rows []Row
	paths, err := fs.Glob(files, pattern)
	m.Check(Row{File: pattern}, err)
	for _, path := range paths {
		data, err := fs.ReadFile(files, path)
		r, text := Row{File: path}, strings.TrimPrefix(string(data), "\ufeff")
		m.Check(r, err)
		rows = slices.Grow(rows, strings.Count(text, "\n")+1)
		for line := range strings.Lines(text) {
			r.Number++
			body := strings.TrimLeft(line, " \t")
			if strings.HasPrefix(body, "#") || strings.TrimSpace(body) == "" {
				continue
			}
			names, settings, _ := strings.Cut(body, "|")
			r.Indent, r.Names, r.Settings = len(line)-len(body), SplitList(names), readSettings(settings)
			if len(r.Names) == 0 {
				m.Check(r, errors.New("the line must start with a name"))
				continue
			}
			rows = append(rows, r)
		}
	}
	return rows
}

func readSettings(text string) (settings []Setting) {
	for s := range strings.SplitSeq(text, "|") {
		if key, value, _ := strings.Cut(s, ":"); strings.TrimSpace(key) != "" {
			settings = append(settings, Setting{strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)})
		}
	}
	return settings
}

// NamesOf returns the names of all the rows.
func NamesOf(rows []Row) (names []string) {
	for _, r := range rows {
		names = append(names, r.Names...)
	}
	return names
}
