package listing

import (
	"strconv"
	"strings"
	"time"
)

// updatePeriods are those of RSS's syndication module.
var updatePeriods = map[string]time.Duration{
	"hourly": time.Hour, "daily": 24 * time.Hour, "weekly": 7 * 24 * time.Hour, "monthly": 30 * 24 * time.Hour, "yearly": 365 * 24 * time.Hour,
}

// schedule is what a feed says of how often it changes.
type schedule struct {
	minutes, updatesInPeriod int
	period                   time.Duration
}

// read takes the text of one of the feed's own elements, whose name is in lower case.
func (s *schedule) read(element string, content []byte) {
	text := strings.ToLower(strings.TrimSpace(string(content)))
	// What is no number gives 0, and one that is too large gives the largest.
	number, _ := strconv.ParseUint(text, 10, 16)
	switch element {
	case "ttl":
		s.minutes = max(s.minutes, int(number))
	case "updatefrequency":
		s.updatesInPeriod = max(s.updatesInPeriod, int(number))
	case "updateperiod":
		s.period = max(s.period, updatePeriods[text])
	}
}

func (s *schedule) ttl() time.Duration {
	return max(time.Duration(s.minutes)*time.Minute, s.period/time.Duration(max(s.updatesInPeriod, 1)))
}
