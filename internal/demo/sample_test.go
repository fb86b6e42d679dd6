package demo

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"larder/internal/recipe"
	"larder/internal/web/extract"
)

func (v visitor) read(url string) *extract.Document {
	v.t.Helper()
	_, body := v.get(url)
	if _, rest, found := strings.Cut(body, `<script type="application/ld+json">`); found {
		// The reader would mend broken JSON.
		if markup, _, _ := strings.Cut(rest, "</script>"); !json.Valid([]byte(markup)) {
			v.t.Errorf("%s has the markup %s", url, markup)
		}
	}
	document, err := extract.Read(extract.Page{URL: url, ContentType: htmlType, Body: []byte(body)})
	if err != nil {
		v.t.Fatalf("%s: %v", url, err)
	}
	return document
}

func TestEveryPageIsReadWhole(t *testing.T) {
	v := visit(t)
	for _, s := range v.sites {
		for _, r := range s.Samples {
			document := v.read(s.url(r.Path()))
			if document.Paywalled != s.Paywalled || (document.Recipe == nil) != s.Paywalled {
				t.Errorf("%s on %s: paywalled %v, recipe %v", r.Title, s.label, document.Paywalled, document.Recipe)
			} else if !s.Paywalled {
				checkRecipe(t, s, r, document.Recipe)
			}
		}
	}
}

func checkRecipe(t *testing.T, s *site, want *sample, got *recipe.Recipe) {
	t.Helper()
	if got.Title != want.Title || got.TotalMinutes != want.Total() || got.Servings != want.Servings ||
		got.ImageURL != s.url(want.PicturePath()) || got.Source.Publisher != s.Name || got.Author != "" {
		t.Errorf("%s on %s: got %+v", want.Title, s.label, got.Card)
	}
	if (got.Rating == nil) != (want.Rating == nil) || (len(got.Nutrition) == 0) != (want.Nutrition == nil) ||
		got.PublishedAt.IsZero() != (want.Published == "") || (got.Courses == nil) != (want.Category == "") || (got.Cuisines == nil) != (want.Cuisine == "") {
		t.Errorf("%s on %s: a rating, date, label or the nutrition is lost: %+v", want.Title, s.label, got.Card)
	}
	var lines []string
	for _, line := range got.Ingredients {
		lines = append(lines, line.Text)
	}
	var method []section
	for _, step := range got.Steps {
		if len(method) == 0 || method[len(method)-1].Name != step.Section {
			method = append(method, section{Name: step.Section})
		}
		last := &method[len(method)-1]
		last.Steps = append(last.Steps, step.Text)
	}
	if diff := cmp.Diff(want.Ingredients, lines) + cmp.Diff(want.Method, method); diff != "" {
		t.Errorf("%s on %s:\n%s", want.Title, s.label, diff)
	}
}

func TestEverySampleIsOpenWithinThreeCandidates(t *testing.T) {
	for _, r := range visit(t).samples {
		home := r.sites[len(r.sites)-1]
		if len(r.sites) > 3 || home.Paywalled || home.disallow.Load() || home.crawlDelay > 0 {
			t.Errorf("%s is on %d sites, the last %s", r.Title, len(r.sites), home.label)
		}
	}
}
