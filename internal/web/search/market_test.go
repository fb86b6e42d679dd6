package search

import "testing"

func TestProvidersGetOnlyValuesFromTheirLists(t *testing.T) {
	for _, c := range []struct{ language, country, want string }{
		{"", "", "en US en"}, {"de", "", "de DE de"}, {"de", " at", "de AT de-AT"}, {"pt", "", "pt-br BR pt"}, {"pt", "PT", "pt-pt PT pt-PT"},
		{"en", "UK", "en-gb GB en-GB"}, {"en", "IE", "en ALL en-IE"}, {"fr", "DE", "fr DE fr"}, {"is", "", "is ALL is"}, {"cy", "", " GB cy"},
	} {
		country, err := ParseCountry(c.country)
		q := Query{Language: c.language, Country: country}
		if got := q.braveLanguage() + " " + q.braveCountry() + " " + q.searxngLanguage(); err != nil || got != c.want {
			t.Errorf("%s in %q gives %q, %v", c.language, c.country, got, err)
		}
	}
	for _, text := range []string{"Germany", "EU", "x"} {
		if country, err := ParseCountry(text); err == nil {
			t.Errorf("%q is taken for %s", text, country)
		}
	}
}
