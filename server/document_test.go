package server_test

import (
	"encoding/json"
	"io/fs"
	"net/http"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"larder/internal/app/apptest"
	"larder/internal/testkit"
)

type apiSchema struct {
	Ref         string `json:"$ref"`
	Type        any
	Description string
	Enum        []any
	MaxLength   int
	MaxItems    int
	Required    []string
	Items       *apiSchema
	Properties  map[string]*apiSchema
}

type apiDocument struct {
	Components struct{ Schemas map[string]*apiSchema }
	Paths      map[string]map[string]struct {
		Parameters []struct {
			Name, In, Description string
			Schema                *apiSchema
		}
		RequestBody struct {
			Content map[string]struct{ Schema *apiSchema }
		}
		Responses map[string]struct {
			Content map[string]struct {
				Schema  *apiSchema
				Example any
			}
		}
	}
}

func documentOf(t *testing.T, l *apptest.Larder) apiDocument {
	return apptest.JSON[apiDocument](t, l.Call(http.MethodGet, "/openapi.json", ""), http.StatusOK)
}

// expect fails the test where a value is not what a typed client has been promised.
func (d apiDocument) expect(t *testing.T, at string, schema *apiSchema, value any) {
	t.Helper()
	if schema.Ref != "" {
		schema = d.Components.Schemas[path.Base(schema.Ref)]
	}
	switch value := value.(type) {
	case nil:
		t.Errorf("%s is null", at)
	case []any:
		for _, item := range value {
			d.expect(t, at+"[]", schema.Items, item)
		}
	case map[string]any:
		for _, name := range schema.Required {
			if _, given := value[name]; !given {
				t.Errorf("%s lacks %s", at, name)
			}
		}
		for name, field := range value {
			if described := schema.Properties[name]; described != nil {
				d.expect(t, at+"."+name, described, field)
			} else if schema.Properties != nil {
				t.Errorf("%s has %s, which the document lacks", at, name)
			}
		}
	default:
		if schema.Enum != nil && !slices.Contains(schema.Enum, value) {
			t.Errorf("%s is %v, which its enum lacks", at, value)
		}
	}
}

func TestEveryFieldIsDescribedAndEveryMainCallHasATrueSample(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		d := documentOf(t, l)
		for owner, schema := range d.Components.Schemas {
			for name, field := range schema.Properties {
				if field.Description == "" {
					t.Errorf("%s.%s needs a doc tag", owner, name)
				}
				if field.Items != nil && field.Type != "array" {
					t.Errorf("%s.%s has the type %v", owner, name, field.Type)
				}
			}
		}
		for route, operations := range d.Paths {
			for method, op := range operations {
				for _, parameter := range op.Parameters {
					if parameter.Description == "" {
						t.Errorf("%s of %s %s needs a doc tag", parameter.Name, method, route)
					}
				}
				for status, response := range op.Responses {
					if len(response.Content) > 1 {
						t.Errorf("%s %s has several bodies, which a typed client gets as a union", method, route)
					}
					if body, isJSON := response.Content["application/json"]; isJSON && status[0] == '2' && (body.Example != nil || strings.HasPrefix(route, "/v1/")) {
						d.expect(t, "the sample of "+method+" "+route, body.Schema, body.Example)
					}
				}
			}
		}
	})
}

func TestRealAnswersKeepTheDocumentsPromisesAndLooseRequestsStillPass(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		d, site := documentOf(t, l), l.Web.Site("kitchen.example")
		id := l.Keep("hummus", site.Recipe("/hummus", "Hummus", "400 g chickpeas", "2 tbsp tahini", "1 blorp", "For the top:"))
		untitled, _ := json.Marshal(map[string]string{"user": "ana", "url": site.URL("/untitled"), "html": testkit.RecipePage("", "1 egg")})
		calls := []string{
			`post /v1/suggestions {"dishes":["hummus","pancakes"],"allergens":["Peanuts"],"diets":["VEGAN"],"pantry":null}`,
			`post /v1/suggestions {"pantry":["blorp"],"courses":["Desserts"],"cuisines":["Middle Eastern"]}`,
			`post /v1/imports ` + string(untitled), `post /v1/imports {"user":"ana","url":"` + site.Recipe("/pie", "Pie") + `"}`,
			`post /v1/shopping-list {"recipes":[{"id":"` + id + `"},{"id":"none"}],"units":"US"}`, `post /v1/shopping-list {"recipes":[{"id":"none"}]}`,
			"get /v1/search?q=hummus&diets=Vegan&sort=Time", "get /v1/search?q=blorp&fetch=false", "get /v1/foods?prefix=zzzz",
			"get /v1/recipes/" + id + "?units=Metric", "get /v1/imports?user=ana", "get /v1/imports?user=nobody", "get /v1/withdrawals",
			`post /v1/pantry {"entries":["eggs","blorp"]}`, "get /admin/v1/feeds", "get /admin/v1/removals", "get /admin/v1/opt-outs",
		}
		check := func() {
			for _, call := range calls {
				method, rest, _ := strings.Cut(call, " ")
				target, body, _ := strings.Cut(rest, " ")
				route, _, _ := strings.Cut(strings.Replace(target, id, "{id}", 1), "?")
				got := l.Call(strings.ToUpper(method), target, body)
				if schema := d.Paths[route][method].Responses[strconv.Itoa(got.Status)].Content["application/json"].Schema; schema != nil {
					d.expect(t, method+" "+target, schema, apptest.JSON[any](t, got, got.Status))
				} else {
					t.Errorf("%.80s gives %d: %s", call, got.Status, got.Body)
				}
			}
		}
		check()
		l.Call(http.MethodPut, "/admin/v1/opt-outs/kitchen.example", "")
		calls = []string{"get /v1/imports?user=ana", "get /v1/withdrawals", "get /admin/v1/opt-outs"}
		check()
	})
}

func TestTheDocumentListsEveryReason(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		listed, declared := documentOf(t, l).Components.Schemas["Reason"].Enum, 0
		source, declaration := os.DirFS(testkit.Root()), regexp.MustCompile(`[ .]Reason = "(\w+)"`)
		inner, _ := fs.Glob(source, "internal/*/*.go")
		outer, _ := fs.Glob(source, "*/*.go")
		for _, name := range slices.Concat(inner, outer) {
			text, _ := fs.ReadFile(source, name)
			for _, match := range declaration.FindAllSubmatch(text, -1) {
				if declared++; !slices.Contains(listed, any(string(match[1]))) {
					t.Errorf("%s declares %s, which internal/apidoc lacks", name, match[1])
				}
			}
		}
		if declared < len(listed) {
			t.Errorf("%d reasons are listed, and only %d declared", len(listed), declared)
		}
	})
}
