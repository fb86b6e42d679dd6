// Package webdate reads dates as pages, feeds, sitemaps and robots directives spell them.
package webdate

import (
	"regexp"
	"strings"
	"time"

	"github.com/araddon/dateparse"
)

const maxDateBytes = 80

// w3cLayouts are the forms of W3C Datetime, which sitemaps and Atom prescribe.
var w3cLayouts = []string{time.RFC3339, time.DateOnly, "2006-01-02T15:04Z07:00", "2006-01", "2006"}

// dayFirstLayouts are written day first everywhere, but dateparse reads them month first.
var dayFirstLayouts = []string{"2.1.2006", "2.1.2006 15:04", "2.1.2006 15:04:05"}

// dayLayouts read what leadingDay finds.
var dayLayouts = []string{time.DateOnly, "2.1.2006", "Jan 2, 2006"}

// zoneOffsets is needed because Go reads a zone name that the machine does not use as UTC.
var zoneOffsets = map[string]string{
	"ut": "+0000", "utc": "+0000", "gmt": "+0000", "z": "+0000",
	"est": "-0500", "edt": "-0400", "cst": "-0600", "cdt": "-0500",
	"mst": "-0700", "mdt": "-0600", "pst": "-0800", "pdt": "-0700",
	"bst": "+0100", "cet": "+0100", "cest": "+0200", "mez": "+0100", "mesz": "+0200", "eet": "+0200", "eest": "+0300",
	"jst": "+0900", "aest": "+1000", "aedt": "+1100", "nzst": "+1200", "nzdt": "+1300",
}

// monthStarts holds how each month's name begins in English, German, Dutch,
// French, Spanish, Portuguese and Italian.
var monthStarts = [12][]string{
	{"jan", "jän", "ene", "gen"}, {"feb", "fév", "fev"}, {"mar", "mär", "mrz", "maa", "mrt"}, {"apr", "avr", "abr"},
	{"may", "mai", "mei", "mag"}, {"jun", "juin", "giu"}, {"jul", "juil", "lug"}, {"aug", "aoû", "aou", "ago"},
	{"sep", "set"}, {"oct", "okt", "out", "ott"}, {"nov"}, {"dec", "dez", "déc", "dic"},
}

var (
	// leadingWeekday matches a word before a day of the month, or before a month's name.
	leadingWeekday = regexp.MustCompile(`^[\pL.-]+(?:, ?| (\pL|\d\d?\.? \pL))`)
	leadingPair    = regexp.MustCompile(`^(\d\d?)[/.-](\d\d?)[/.-]`)
	leadingDay     = regexp.MustCompile(`^(?:\d{4}-\d\d-\d\d|\d\d?\.\d\d?\.\d{4}|\pL{3} \d\d?, \d{4})`)
	zoneComment    = regexp.MustCompile(` ?\([^)]*\)$`)
	trailingOffset = regexp.MustCompile(`(:\d\d) ?[+-]\d\d:?\d\d$`)
)

// Parse returns the time in UTC, or zero for a date that is unreadable or,
// like 01/02/2024, ambiguous.
func Parse(text string) time.Time {
	if text == "" || len(text) > maxDateBytes {
		return time.Time{}
	}
	// A date without a year comes out in the year 0, and JSON cannot hold a year past 9999.
	if t := parseSpelling(text); t.Year() >= 1000 && t.Year() <= 9999 {
		return t
	}
	return time.Time{}
}

func parseSpelling(text string) time.Time {
	if t := parseLayouts(w3cLayouts, text); !t.IsZero() {
		return t
	}
	text = standardWording(text)
	if t := parseLayouts(dayFirstLayouts, text); !t.IsZero() {
		return t
	}
	if t := parseLoosely(text); !t.IsZero() {
		return t
	}
	// An impossible offset need not cost the day.
	if t := parseLoosely(trailingOffset.ReplaceAllString(text, "$1")); !t.IsZero() {
		return t
	}
	// Nor need a time of day that cannot be read.
	return parseLayouts(dayLayouts, leadingDay.FindString(text))
}

func parseLayouts(layouts []string, text string) time.Time {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t.UTC()
		}
	}
	return time.Time{}
}

func parseLoosely(text string) (t time.Time) {
	// dateparse indexes past the end of some malformed dates; t is then left zero.
	defer func() { _ = recover() }()
	monthFirst, monthErr := dateparse.ParseIn(text, time.UTC)
	dayFirst, dayErr := dateparse.ParseIn(leadingPair.ReplaceAllString(text, "$2/$1/"), time.UTC)
	switch {
	case monthErr == nil && (dayErr != nil || monthFirst.Equal(dayFirst)):
		return monthFirst.UTC()
	case monthErr != nil && dayErr == nil:
		return dayFirst.UTC()
	}
	return time.Time{}
}

// standardWording drops the weekday, and puts the month and the zone as dateparse expects them.
func standardWording(text string) string {
	text = strings.Join(strings.Fields(strings.ToLower(text)), " ")
	text = leadingWeekday.ReplaceAllString(zoneComment.ReplaceAllString(text, ""), "$1")
	words := strings.Fields(text)
	for i, word := range words {
		if offset, ok := zoneOffsets[word]; ok {
			words[i] = offset
		} else if month := monthNamed(word); month != 0 {
			words[i] = month.String()[:3]
		} else {
			words[i] = strings.ToUpper(strings.TrimSuffix(word, "."))
		}
	}
	return strings.Join(words, " ")
}

func monthNamed(word string) time.Month {
	for i, starts := range monthStarts {
		for _, start := range starts {
			if strings.HasPrefix(word, start) && !strings.ContainsAny(word, "0123456789") {
				return time.Month(i + 1)
			}
		}
	}
	return 0
}
