package webdate

import (
	"testing"
	"time"
)

func TestDates(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2024-03-05T10:00:00Z": {
			"Tue, 05 Mar 2024 10:00:00 GMT", "Tue, 5 Mar 2024 05:00:00 EST", "tue, 5 mar 2024 02:00 pst",
			"Tuesday, 05 March 2024 11:00:00 +01:00", "Tue 05 Mar 24 10:00:00 UT", "Tue,05  Mar 2024 10:00:00 Z",
			"Tue, 05 Mar 2024 11:00:00 +0100 (CET)", "Tue, 05 Mar 2024 10:00:00 +9900", "Tue Mar 5 10:00:00 2024",
			"Di, 05 Mär 2024 11:00:00 MEZ", "mar., 05 mars 2024 11:00:00 +0100", "March 5, 2024 10:00 am",
			"2024-03-05 10:00:00", "2024-03-05T10:00:00", "2024-03-05t10:00:00z", "2024-03-05T11:00:00.000+0100",
			"2024-03-05 10:00:00 UTC", "2024/03/05 10:00", "05.03.2024 10:00", "1709632800",
		},
		"2024-03-05T00:00:00Z": {"2024-03-05", "2024-3-5", "20240305", "5 March 2024", "Mar 5, 2024", "5. März 2024", "05-Mar-2024", "March 5th, 2024"},
		"2024-03-25T00:00:00Z": {"03/25/2024", "25/03/2024"},
		"2024-03-01T00:00:00Z": {"2024-03"},
		"0001-01-01T00:00:00Z": {"", "yesterday", "01/02/2024", "0000-00-00 00:00:00", "2024-13-45"},
	} {
		for _, text := range spellings {
			if got := Parse(text).Format(time.RFC3339); got != want {
				t.Errorf("%q: got %s, want %s", text, got, want)
			}
		}
	}
}

func FuzzDate(f *testing.F) {
	f.Add("Tue, 5 Mar 2024 05:00:00 EST")
	f.Add("2024-03-05T11:00:00.000+0100")
	f.Fuzz(func(t *testing.T, text string) {
		if got := Parse(text); got.Location() != time.UTC || got.Year() < 0 || got.Year() > 9999 {
			t.Errorf("%q gives %v, which JSON cannot hold as UTC", text, got)
		}
	})
}
