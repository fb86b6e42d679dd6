package demo

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"
)

//go:embed recipes/*.json
var recipeFiles embed.FS

// A sample is one recipe, as recipes/NAME.json holds it for the site NAME.
type sample struct {
	Title string `json:"title"`
	// Names holds the dish's name in the catalogue, then its other names.
	Names []string `json:"names"`
	// Variant is the word that sets this apart from the usual dish: "vegan".
	Variant     string `json:"variant"`
	Description string `json:"description"`
	// Category and Cuisine are in the publisher's own words.
	Category    string     `json:"category"`
	Cuisine     string     `json:"cuisine"`
	Published   string     `json:"published"`
	Rating      *rating    `json:"rating"`
	Nutrition   *nutrition `json:"nutrition"`
	Prep        int        `json:"prep_minutes"`
	Cook        int        `json:"cook_minutes"`
	Servings    int        `json:"servings"`
	Ingredients []string   `json:"ingredients"`
	Method      []section  `json:"method"`
	Picture     picture    `json:"picture"`
	// AlsoOn names refusing sites that carry the recipe and outrank its home.
	AlsoOn []string `json:"also_on"`

	sites []*site // In search order; the open site that it belongs to is last.
	slug  string
	svg   []byte
	// What a search goes by.
	nameKeys, nameTerms, ingredientTerms []string
}

type rating struct {
	Value float64 `json:"value"`
	Count int     `json:"count"`
}

// nutrition is a rough figure for one serving.
type nutrition struct {
	Calories     int `json:"calories"`
	Protein      int `json:"protein_g"`
	Fat          int `json:"fat_g"`
	Carbohydrate int `json:"carbohydrate_g"`
}

type section struct {
	Name  string   `json:"section"`
	Steps []string `json:"steps"`
}

func (r *sample) Path() string    { return recipePrefix + r.slug }
func (r *sample) Total() int      { return r.Prep + r.Cook }
func (r *sample) homeURL() string { return r.sites[len(r.sites)-1].url(r.Path()) }

func (r *sample) votes() int {
	if r.Rating == nil {
		return 0
	}
	return r.Rating.Count
}

// PicturePath has no extension, because extraction takes an image named *.svg for a logo.
func (r *sample) PicturePath() string { return picturePrefix + r.slug }

// loadSamples reads every site's recipes and puts each on the sites that carry it.
func loadSamples(sites []*site) ([]*sample, error) {
	var all []*sample
	for _, home := range sites {
		data, err := recipeFiles.ReadFile("recipes/" + home.label + ".json")
		if errors.Is(err, fs.ErrNotExist) {
			continue // The refusing sites have no recipes of their own.
		} else if err != nil {
			return nil, err
		}
		var own []*sample
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&own); err != nil {
			return nil, fmt.Errorf("%s.json: %w", home.label, err)
		}
		for _, r := range own {
			if err := r.publish(home, sites); err != nil {
				return nil, fmt.Errorf("%s.json: %s: %w", home.label, r.Title, err)
			}
		}
		all = append(all, own...)
	}
	return all, nil
}

func (r *sample) publish(home *site, sites []*site) (err error) {
	for _, label := range append(slices.Clone(r.AlsoOn), home.label) {
		i := slices.IndexFunc(sites, func(s *site) bool { return s.label == label })
		if i < 0 {
			return fmt.Errorf("no site is called %q", label)
		}
		r.sites = append(r.sites, sites[i])
		sites[i].Samples = append(sites[i].Samples, r)
	}
	for _, name := range append([]string{r.Title}, r.Names...) {
		r.nameKeys, r.nameTerms = append(r.nameKeys, nameKey(name)), append(r.nameTerms, terms(name)...)
	}
	r.ingredientTerms = terms(strings.Join(r.Ingredients, " "))
	r.slug = strings.Join(words(r.Title), "-")
	r.svg, err = r.Picture.draw(r.slug)
	return err
}

// words splits text into lower-case words, dropping apostrophes.
func words(text string) []string {
	return strings.FieldsFunc(apostrophes.Replace(strings.ToLower(text)), func(r rune) bool { return !unicode.IsLetter(r) })
}

var apostrophes = strings.NewReplacer("'", "", "’", "")
