package extract

import (
	"cmp"
	"math"
	"regexp"
	"strings"
)

const (
	hour = 60
	day  = 24 * hour
	// Anything longer is a template's mistake, such as a timestamp.
	maxMinutes = 366 * day
)

// minutes reads a duration property, or returns 0.
func minutes(property *node) int {
	for value := range property.values() {
		text := cmp.Or(value.get("maxValue", "minValue").plain(), value.plain(), value.name()) + " " + unitOf(value)
		if found := parseMinutes(text); found > 0 {
			return found
		}
	}
	return 0
}

const rangeMark = ` ?(?:[-–—~]| (?:to|or|à|a|bis|tot|til|till) ) ?`

var (
	isoDuration  = regexp.MustCompile(`^p(t|-?\d)`)
	clockTime    = regexp.MustCompile(`^(\d+):(\d\d)(:\d\d)?( ?(h|$))`)
	durationPart = regexp.MustCompile(`(?:(\d+)/(\d+)|(\d+(?:[.,]\d+)?)(?: +(\d+)/(\d+))?)[ -]*(\pL*)`)
	rangeStart   = regexp.MustCompile(`^.*[\d\pL.]` + rangeMark + `(\d)`)
	minutesRange = regexp.MustCompile(`(\d ?\pL+,? (?:and )?)\d+` + rangeMark + `(\d+ ?m)`)
	spelledOut   = strings.NewReplacer(
		"½", " 1/2", "¼", " 1/4", "¾", " 3/4", "⁄", "/", "an hour and a half", "90 min", " and a half", " 1/2",
		"half an hour", "30 min", "half hour", "30 min", "quarter of an hour", "15 min", "an hour", "1 hour", "a day", "1 day",
		"forty-five ", "45 ", "twenty-five ", "25 ", "one ", "1 ", "two ", "2 ", "three ", "3 ", "four ", "4 ", "five ", "5 ", "six ", "6 ",
		"seven ", "7 ", "eight ", "8 ", "nine ", "9 ", "fifteen ", "15 ", "ten ", "10 ", "twelve ", "12 ", "twenty ", "20 ",
		"thirty ", "30 ", "forty ", "40 ", "fifty ", "50 ")
)

// timeUnits gives the minutes in a unit by the start of its name, in the languages of most
// recipe sites. The first match wins.
var timeUnits = []struct {
	prefixes []string
	minutes  float64
}{
	{[]string{"w", "semaine", "semana", "settiman"}, 7 * day},
	{[]string{"dak", "m", "perc", "мин", "хв", "λεπτ", "分", "분"}, 1},
	{[]string{"d", "tag", "jour", "giorn", "дн", "ден", "日", "天"}, day},
	{[]string{"h", "st", "saat", "uur", "ure", "or", "ór", "t", "godz", "ч", "год", "ώρ", "時", "小", "시"}, hour},
	{[]string{"s", "сек", "秒"}, 1.0 / 60},
}

// parseMinutes reads ISO 8601 durations and those that people write. Of a range it takes the upper end.
func parseMinutes(text string) int {
	if len(text) > maxShortField {
		return 0
	}
	text = strings.ToLower(strings.TrimSpace(text))
	if m := clockTime.FindStringSubmatch(text); m != nil {
		text = m[1] + "h" + m[2]
	}
	if strings.HasPrefix(text, "-") || isoDuration.MatchString(text) && strings.HasPrefix(strings.TrimLeft(text, "pt"), "-") {
		return 0
	}
	text = minutesRange.ReplaceAllString(spelledOut.Replace(text), "$1$2")
	text = rangeStart.ReplaceAllString(text, "$1")
	total := 0.0
	for i, m := range durationPart.FindAllStringSubmatch(text, -1) {
		amount := decimal(m[3])
		if denominator := decimal(m[2] + m[5]); denominator > 0 {
			amount += decimal(m[1]+m[4]) / denominator
		}
		unit := unitMinutes(m[6])
		if unit == 0 && i > 0 && total > 0 {
			break
		}
		total += amount * unit
	}
	if total > maxMinutes {
		return 0
	}
	return int(math.Ceil(total - 1e-6))
}

func unitMinutes(name string) float64 {
	switch {
	case name == "": // a bare number, or the 30 of "1h30"
		return 1
	case strings.HasPrefix(name, "month") || strings.HasPrefix(name, "serv"):
		return 0
	}
	for _, unit := range timeUnits {
		for _, prefix := range unit.prefixes {
			if strings.HasPrefix(name, prefix) {
				return unit.minutes
			}
		}
	}
	return 0
}
