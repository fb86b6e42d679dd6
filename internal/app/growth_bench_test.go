package app_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"math"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/importer"
	"larder/internal/kitchen/parse/pasted"
	"larder/internal/recipe"
	"larder/internal/testkit"
)

const (
	// mostGrowth is how many times as long ten times the input may take.
	mostGrowth = 15
	// growthDeadline is the most processor time for a case at its limit.
	growthDeadline = 10 * time.Second
	growthMemory   = 256 << 20
)

// fillers are repeated to make a text. Each is costly for some reader.
var fillers = []string{"a", "egg ", "no nuts, ", "1 ", "(", "180C or 2 min ", "1/2 cup plus ", "<b>&amp;", "Zwiebelsuppe é "}

func filled(filler string, length int) string {
	return string([]rune(strings.Repeat(filler, length/len([]rune(filler))+1))[:length])
}

// unknownWord gives each number a word of its own that names no food.
func unknownWord(i int) string {
	return "zq" + strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, strconv.Itoa(i))
}

func listOf(length int, entry func(i int) string) []string {
	list := make([]string, length)
	for i := range list {
		list[i] = entry(i)
	}
	return list
}

// processorTime leaves out waits for the disk, which would hide growth, and other programs' work.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// growth holds cases to mostGrowth.
type growth struct{ b *testing.B }

func startGrowth(b *testing.B) (*growth, *apptest.Larder) {
	before := debug.SetMemoryLimit(growthMemory)
	b.Cleanup(func() { debug.SetMemoryLimit(before) })
	return &growth{b}, quietLarder(b)
}

func quietLarder(b *testing.B) *apptest.Larder {
	l := apptest.Start(b, testkit.NewWeb(b))
	l.Log = slog.New(slog.DiscardHandler)
	l.Restart()
	return l
}

// check times a tenth of the limit against the limit. prepare returns the work for one size.
func (g *growth) check(name string, limit int, prepare func(size int) func()) {
	g.b.Run(strings.ReplaceAll(name, "/", " "), func(b *testing.B) {
		works := [2]func(){prepare(max(1, limit/10)), prepare(limit)}
		var took [2][]time.Duration
		ratio := math.Inf(1)
		// A case that looks bad is given more rounds, in case it was noise.
		for round := 0; round < 2 || round < 6 && ratio > mostGrowth; round++ {
			for i, work := range works {
				before := processorTime()
				work()
				took[i] = append(took[i], processorTime()-before)
				slices.Sort(took[i])
			}
			if took[1][0] > growthDeadline {
				b.Fatalf("it takes %v at its limit, which is past the deadline", took[1][0])
			}
			// The kernel accounts for other threads' time in steps, so the least of a short time can be too low.
			ratio = float64(took[1][0]) / float64(took[0][round/2])
		}
		b.ReportMetric(float64(took[1][0]), "ns/op")
		b.ReportMetric(ratio, "growth")
		if ratio > mostGrowth {
			b.Errorf("ten times the input takes %.0f times as long (%v), want %d at most", ratio, took[1][0], mostGrowth)
		}
	})
}

func (g *growth) checkText(name string, limit int, prepare func(text string) func()) {
	for _, filler := range fillers {
		g.check(fmt.Sprintf("%s of %q", name, filler), limit, func(size int) func() { return prepare(filled(filler, size)) })
	}
}

type object = map[string]any

func encoded(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// field is a parameter or a property in the OpenAPI document.
type field struct {
	Ref                 string `json:"$ref"`
	Type                any
	Description         string
	MaxLength, MaxItems int
	Items               *field
	Properties          map[string]*field
	Enum                []any
}

var limitInWords = regexp.MustCompile(`(?i)up to ([\d,]+) (characters|pages)`)

func (f *field) limit() int {
	if stated := limitInWords.FindStringSubmatch(f.Description); stated != nil {
		limit, _ := strconv.Atoi(strings.ReplaceAll(stated[1], ",", ""))
		return limit
	}
	return max(f.MaxLength, f.MaxItems)
}

// BenchmarkGrowthOfRequests takes its fields from the OpenAPI document, so a new one has its cases at once.
func BenchmarkGrowthOfRequests(b *testing.B) {
	g, l := startGrowth(b)
	keepCopies(b, l, realRecipes(b, 2000), 2000)
	id := l.Store.Copies.Entries()[0].ID
	saved := apptest.JSON[importer.Result](b, l.Call(http.MethodPost, "/v1/imports", encoded(object{
		"user": "ana", "recipe": object{"name": "Eggs", "recipeIngredient": everydayLines},
	})), http.StatusCreated).Recipes[0].ID
	document := apptest.JSON[struct {
		Components struct{ Schemas map[string]*field }
		Paths      map[string]map[string]struct {
			Parameters []struct {
				Name, In string
				Schema   *field
			}
			RequestBody struct {
				Content map[string]struct{ Schema *field }
			}
		}
	}](b, l.Call(http.MethodGet, "/openapi.json", ""), http.StatusOK)
	schemas := document.Components.Schemas

	// Each route has the rest of a request that gets as far as its work.
	for _, route := range []struct {
		method, pattern, id string
		rest                object
	}{
		{"post", "/v1/suggestions", "", object{"pantry": twentyFoods}},
		{"get", "/v1/search", "", object{"q": "chicken", "fetch": "false"}},
		{"get", "/v1/foods", "", object{}},
		{"post", "/v1/pantry", "", object{"entries": []string{"egg"}}},
		{"get", "/v1/recipes/{id}", id, object{"pantry": "egg"}},
		{"post", "/v1/shopping-list", "", object{"recipes": []object{{"id": id}}}},
		{"get", "/v1/withdrawals", "", object{}},
		{"post", "/v1/tokens", "", object{}},
		{"get", "/v1/imports", "", object{"user": "ana", "q": "egg"}},
		{"get", "/v1/imports/export", "", object{"user": "ana"}},
		{"get", "/v1/imports/{id}", saved, object{"user": "ana", "pantry": "egg"}},
		{"put", "/v1/imports/{id}", saved, object{"user": "ana", "text": "Eggs\n2 eggs\n1 leek"}},
		{"post", "/v1/imports", "", object{"user": "bo", "text": "Eggs\n2 eggs\n1 leek"}},
		{"post", "/publishers/{domain}/removals", "kitchen.example", object{"email": "nobody"}},
	} {
		operation := document.Paths[route.pattern][route.method]
		fields := map[string]*field{}
		for _, p := range operation.Parameters {
			if p.In == "query" {
				fields[p.Name] = p.Schema
			}
		}
		for _, body := range operation.RequestBody.Content {
			fields = schemas[path.Base(body.Schema.Ref)].Properties
		}
		target := strings.NewReplacer("{id}", route.id, "{domain}", route.id).Replace(route.pattern)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			g.checkField(route.method+" "+route.pattern+" "+name, fields[name], schemas, func(value any) func() {
				request := maps.Clone(route.rest)
				request[name] = value
				return caller(b, l, strings.ToUpper(route.method), target, request)
			})
		}
	}
}

func (g *growth) checkField(name string, f *field, schemas map[string]*field, prepare func(value any) func()) {
	checkList := func(of string, entry func(i int) string) {
		g.check(name+" of "+of, f.limit(), func(size int) func() { return prepare(listOf(size, entry)) })
	}
	switch {
	case f.limit() == 0:
	case f.Items == nil:
		g.checkText(name, f.limit(), func(text string) func() { return prepare(text) })
	case f.Items.Ref != "":
		// A list of objects has its cases with the recipes that it names.
		if choices := schemas[path.Base(f.Items.Ref)].Enum; choices != nil {
			checkList("choices", func(i int) string { return fmt.Sprint(choices[i%len(choices)]) })
		}
	default:
		checkList("foods", func(i int) string { return fmt.Sprint(i+1, " ", twentyFoods[i%len(twentyFoods)]) })
		checkList("unknown words", unknownWord)
		checkList("long entries", func(i int) string { return filled(unknownWord(i)+", egg or ", 200) })
		g.checkText(name+"'s entry", 200, func(text string) func() { return prepare([]string{text}) })
	}
}

func caller(b *testing.B, l *apptest.Larder, method, target string, request object) func() {
	body := encoded(request)
	if method == http.MethodGet {
		query := url.Values{}
		for name, value := range request {
			list, isList := value.([]string)
			if !isList {
				list = []string{fmt.Sprint(value)}
			}
			query[name] = list
		}
		target, body = target+"?"+query.Encode(), ""
	}
	return func() {
		if got := l.Call(method, target, body); got.Status >= http.StatusInternalServerError {
			b.Errorf("%.80s gives %d: %.200s", target, got.Status, got.Body)
		}
	}
}

// liveThrough saves a recipe and, unless it is refused, does with it all that a cook can.
func liveThrough(b *testing.B, l *apptest.Larder, request object) func() {
	request["user"] = "ana"
	body := encoded(request)
	return func() {
		got := l.Call(http.MethodPost, "/v1/imports", body)
		if got.Status == http.StatusUnprocessableEntity {
			return
		}
		id := apptest.JSON[importer.Result](b, got, http.StatusCreated).Recipes[0].ID
		for _, call := range []string{
			"GET /v1/imports/" + id + "?user=ana&scale=2&units=us&pantry=egg", "GET /v1/search?q=soup&fetch=false&include_saved=true&user=ana",
			`POST /v1/shopping-list {"user":"ana","recipes":[{"id":"` + id + `"}]}`, "GET /v1/imports/export?user=ana", "DELETE /v1/imports?user=ana",
		} {
			parts := append(strings.SplitN(call, " ", 3), "")
			if got := l.Call(parts[0], parts[1], parts[2]); got.Status >= http.StatusBadRequest {
				b.Errorf("%s gives %d: %.200s", call, got.Status, got.Body)
			}
		}
	}
}

func soupWith(property string, value any) object {
	return object{"@type": "Recipe", "name": "Soup", "recipeIngredient": []string{"2 eggs", "1 leek"}, "recipeInstructions": "Boil the eggs.", property: value}
}

// BenchmarkGrowthOfRecipes has each text and list of a page, a schema.org object and a pasted text.
func BenchmarkGrowthOfRecipes(b *testing.B) {
	g, l := startGrowth(b)
	onPage := func(markup object) func() {
		return liveThrough(b, l, object{"url": "kitchen.example/soup", "html": `<script type="application/ld+json">` + encoded(markup) + "</script>"})
	}
	// What has no limit of its own is dropped when it is long, or bounded by the markup's size.
	const long = 100_000
	for property, limit := range map[string]int{
		"name": recipe.MaxName, "author": recipe.MaxName, "publisher": recipe.MaxName, "description": recipe.MaxDescription,
		"recipeIngredient": recipe.MaxLine, "recipeInstructions": recipe.MaxStep, "recipeYield": long, "totalTime": long, "datePublished": long,
		"image": long, "inLanguage": long, "recipeCategory": long, "recipeCuisine": long, "commentCount": long,
	} {
		g.checkText(property, limit, func(text string) func() { return onPage(soupWith(property, text)) })
		g.checkText(property+" past its limit", 20*limit, func(text string) func() { return onPage(soupWith(property, text)) })
		g.check("a list for "+property, recipe.MaxListLength, func(size int) func() { return onPage(soupWith(property, listOf(size, unknownWord))) })
	}
	g.checkText("nutrition", recipe.MaxName, func(text string) func() { return onPage(soupWith("nutrition", object{"calories": "1 " + text[2:]})) })
	g.checkText("a heading", recipe.MaxName, func(text string) func() {
		return onPage(soupWith("recipeIngredient", object{"name": text, "itemListElement": everydayLines}))
	})
	for name, line := range map[string]func(int) string{
		"known":   func(i int) string { return fmt.Sprint(i+1, " g ", twentyFoods[i%len(twentyFoods)]) },
		"unknown": func(i int) string { return "2 cups " + unknownWord(i) },
	} {
		long := func(size int) object {
			markup := soupWith("recipeIngredient", listOf(size, line))
			markup["recipeInstructions"] = listOf(size, func(i int) string { return "Bake " + line(i) + " at 180C for 5 minutes." })
			return markup
		}
		g.check(name+" lines and steps", recipe.MaxListLength, func(size int) func() { return onPage(long(size)) })
		g.check("an object's "+name+" lines and steps", recipe.MaxListLength, func(size int) func() { return liveThrough(b, l, object{"recipe": long(size)}) })
		g.check("a shopping list of "+name+" lines", 30, func(size int) func() {
			var planned []object
			for n := range size {
				lines := listOf(recipe.MaxListLength, func(i int) string { return line(n*recipe.MaxListLength + i) })
				got := l.Call(http.MethodPost, "/v1/imports", encoded(object{"user": name, "recipe": soupWith("recipeIngredient", lines)}))
				planned = append(planned, object{"id": apptest.JSON[importer.Result](b, got, http.StatusCreated).Recipes[0].ID})
			}
			return caller(b, l, http.MethodPost, "/v1/shopping-list", object{"user": name, "recipes": planned})
		})
	}
	g.check("a list of objects", 2000, func(size int) func() {
		var recipes []object
		for i := range size {
			recipes = append(recipes, soupWith("name", unknownWord(i)))
		}
		return liveThrough(b, l, object{"recipe": recipes})
	})
	for _, start := range []string{"", "Soup\nIngredients\n", "Soup\n2 eggs\n1 leek\nMethod\n"} {
		for _, filler := range []string{"2 eggs\n", "2 eggs, ", "Stir it well.\n", "Notes\n", "Notes\na\n", "Ingredients\n", "a. Method: ", "Serves 4\n", "1\n", "- \n", "Sauce:\n", "and then you stir it all for quite a long time\n"} {
			const mostLines = 2990
			g.check(fmt.Sprintf("the text %q and then %q", start, filler), min(pasted.MaxLength, mostLines*len(filler)), func(size int) func() {
				return liveThrough(b, l, object{"text": start + filled(filler, size-len(start))})
			})
		}
	}
}
