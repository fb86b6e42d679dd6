package extract

import (
	"bytes"
	"encoding/json"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"larder/internal/recipe"
	"larder/internal/testkit"
)

// pageFloors are the least numbers of public pages that come out right, judged as score-pages judges them.
var pageFloors = map[string]int{
	"whole": 645, "title": 707, "ingredients": 663, "steps": 674, "total time": 667, "servings": 532, "image": 701,
	"paywalled": 9, "no_recipe": 55,
}

// labelledPage is a row of expected.jsonl.
type labelledPage struct {
	Page, Title        string
	Skipped            recipe.Reason
	Ingredients, Steps labelledLines
	Servings           float64
	TotalMinutes       float64 `json:"total_minutes"`
	ImageURL           string  `json:"image_url"`
}

// labelledLines is a list, which a few labels give as one text.
type labelledLines []string

func (l *labelledLines) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		text = slices.Concat([]byte("["), text, []byte("]"))
	}
	return json.Unmarshal(text, (*[]string)(l))
}

// TestRealPages holds the scores from falling, and checks the markup that is kept of every page.
func TestRealPages(t *testing.T) {
	labelFile := testkit.Shared(t, "data", "pages", "expected.jsonl")
	if testkit.RanWithoutRace(t) {
		return
	}
	var mutex sync.Mutex
	right := map[string]int{}
	var labels []labelledPage
	for line := range bytes.Lines(readFile(t, labelFile)) {
		var want labelledPage
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		labels = append(labels, want)
	}
	ran, digest := 0, uint64(0)
	t.Run("kept markup has all but the steps", func(t *testing.T) {
		for _, want := range labels {
			t.Run(path.Base(want.Page), func(t *testing.T) {
				t.Parallel()
				page := loadRealPage(t, testkit.Shared(t, "data", "pages", want.Page))
				doc := readKeeping(t, page)
				verdict := want.judge(doc)
				mutex.Lock()
				ran, digest = ran+1, digest+digestOf(t, doc)
				for figure, ok := range verdict {
					if ok {
						right[figure]++
					}
				}
				mutex.Unlock()
				if doc.Recipe != nil {
					assertStepless(t, doc, page.URL)
				} else if doc.Markup != nil {
					t.Error("markup was kept of a page that gave no recipe")
				}
			})
		}
	})
	if ran < len(labels) {
		return // -run chose some of the pages
	}
	checkVersion(t, digest)
	for figure, floor := range pageFloors {
		t.Logf("%s: %d", figure, right[figure])
		if right[figure] < floor {
			t.Errorf("%s is right on %d pages, under the floor of %d", figure, right[figure], floor)
		}
	}
}

func (want labelledPage) judge(doc *Document) map[string]bool {
	const sameText = 0.9
	if refusal := doc.Refusal(); refusal != nil || want.Skipped != "" {
		return map[string]bool{string(want.Skipped): refusal != nil && refusal.Reason == want.Skipped}
	}
	r := doc.Recipe
	lines := ingredientsOf(r)
	var steps, sections []string
	for _, step := range r.Steps {
		steps = append(steps, step.Text)
		if !slices.Contains(sections, step.Section) {
			sections = append(sections, step.Section)
		}
	}
	surplus := len(lines) - len(want.Ingredients)
	verdict := map[string]bool{
		"title":       slices.Equal(scoredWords(want.Title), scoredWords(r.Title)),
		"ingredients": overlap(want.Ingredients, lines) >= sameText && max(surplus, -surplus) <= max(1, len(want.Ingredients)/4),
		// The labels sometimes list a section's name as a step.
		"steps":      overlap(want.Steps, steps) >= sameText || overlap(want.Steps, slices.Concat(steps, sections)) >= sameText,
		"total time": want.TotalMinutes > 0 && want.TotalMinutes == float64(r.TotalMinutes),
		"servings":   want.Servings > 0 && want.Servings == float64(r.Servings),
		"image":      want.ImageURL != "" && imageName(want.ImageURL) == imageName(r.ImageURL),
	}
	verdict["whole"] = verdict["title"] && verdict["ingredients"] && (verdict["steps"] || len(want.Steps) == 0)
	return verdict
}

var (
	scoredWord      = regexp.MustCompile(`[\x{3040}-\x{9fff}]|[^\PL\x{3040}-\x{9fff}]+|\p{Nd}+`)
	scoredRendition = regexp.MustCompile(`(-\d+x\d+|-scaled)*(\.\w+)?$`)
)

func scoredWords(texts ...string) []string {
	return scoredWord.FindAllString(cases.Fold().String(norm.NFKC.String(strings.Join(texts, " "))), -1)
}

// overlap is the F1 score of two lists' words.
func overlap(want, got []string) float64 {
	wantWords, gotWords := scoredWords(want...), scoredWords(got...)
	unmatched, shared := map[string]int{}, 0
	for _, word := range wantWords {
		unmatched[word]++
	}
	for _, word := range gotWords {
		if unmatched[word]--; unmatched[word] >= 0 {
			shared++
		}
	}
	return float64(2*shared) / float64(max(1, len(wantWords)+len(gotWords)))
}

// imageName lets any rendition of a picture stand for it.
func imageName(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return scoredRendition.ReplaceAllString(path.Base(u.Path), "")
}
