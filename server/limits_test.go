package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/app/apptest"
	"larder/internal/importer"
	"larder/internal/kitchen/language"
	"larder/internal/recipe"
	"larder/internal/store/storetest"
	"larder/internal/testkit"
)

func TestEveryTextAndListOfARequestStatesItsLimit(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		d := documentOf(t, l)
		var check func(at, description string, schema *apiSchema)
		check = func(at, description string, schema *apiSchema) {
			if schema.Ref != "" {
				schema = d.Components.Schemas[path.Base(schema.Ref)]
			}
			// A limit that has a refusal of its own is in the description.
			inWords := strings.Contains(strings.ToLower(description), "up to ")
			switch {
			case inWords, schema.Enum != nil:
			case schema.Type == "string" && schema.MaxLength == 0, schema.Type == "array" && schema.MaxItems == 0:
				t.Errorf("%s states no limit", at)
			case schema.Items != nil:
				check(at+"[]", "", schema.Items)
			}
			for name, field := range schema.Properties {
				check(at+"."+name, field.Description, field)
			}
		}
		for route, operations := range d.Paths {
			for method, op := range operations {
				for _, p := range op.Parameters {
					if p.In != "header" {
						check(method+" "+route+" "+p.Name, p.Description, p.Schema)
					}
				}
				for _, body := range op.RequestBody.Content {
					check(method+" "+route+" body", "", body.Schema)
				}
			}
		}
	})
}

func TestAPageIsRefusedForEachTextPastItsLimit(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		site := l.Web.Site("kitchen.example")
		for _, c := range []struct {
			property string
			limit    int
			value    func(text string) any
		}{
			{"name", recipe.MaxName, nil}, {"author", recipe.MaxName, nil}, {"publisher", recipe.MaxName, nil}, {"description", recipe.MaxDescription, nil},
			{"recipeIngredient", recipe.MaxLine, nil}, {"recipeInstructions", recipe.MaxStep, nil},
			{"nutrition", recipe.MaxName, func(text string) any { return map[string]string{"servingSize": text} }},
			{"recipeIngredient", recipe.MaxName, func(text string) any { return map[string]any{"name": text, "itemListElement": []string{"1 egg"}} }},
			{"recipeInstructions", recipe.MaxText/20 - 1, func(text string) any { return append(slices.Repeat([]string{text}, 20), "Serve it.") }},
		} {
			save := func(length int) apptest.Response {
				markup := map[string]any{"@type": "Recipe", "name": "Soup", "recipeIngredient": "1 leek", "recipeInstructions": "Boil."}
				markup[c.property] = strings.Repeat("é", length)
				if c.value != nil {
					markup[c.property] = c.value(strings.Repeat("é", length))
				}
				data, _ := json.Marshal(markup)
				address := site.Handle("/soup", testkit.HTML(`<script type="application/ld+json">`+string(data)+`</script>`))
				// Each is another person, since a refusal is remembered.
				return l.Call(http.MethodPost, "/v1/imports", `{"user":"`+c.property+string(rune('a'+c.limit%26))+`","url":"`+address+`"}`)
			}
			apptest.JSON[importer.Result](t, save(c.limit), http.StatusCreated)
			got := apptest.JSON[apptest.Problem](t, save(c.limit+1), http.StatusUnprocessableEntity)
			if got.Reason != "too_large" || !strings.Contains(got.Detail, "longer than") {
				t.Errorf("%s past its limit: %+v", c.property, got)
			}
		}
	})
}

func TestARecipeStoredBeforeTheLimitsOpensWhole(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		title, step := strings.Repeat("Soup ", recipe.MaxName), strings.Repeat("Stir. ", recipe.MaxStep)
		saved, err := storetest.SaveImports(t.Context(), l.Store.Imports, "ana", recipe.Recipe{
			Card:        recipe.Card{Title: title, Source: recipe.Source{URL: "http://kitchen.example/soup"}},
			Ingredients: []recipe.Ingredient{{Text: "1 leek"}}, Steps: []recipe.Step{{Text: step}},
		})
		if err != nil {
			t.Fatal(err)
		}
		got := apptest.JSON[importer.Saved](t, l.Call(http.MethodGet, "/v1/imports/"+saved[0].Recipe.ID+"?user=ana&scale=2", ""), http.StatusOK)
		if got.Title != title || len(got.Steps) != 1 || got.Steps[0].Text != step {
			t.Errorf("it opens with a title of %d bytes and %d steps", len(got.Title), len(got.Steps))
		}
	})
}

func TestWorkStopsWhenTheClientHasLeft(t *testing.T) {
	onFakeClock(t, func(t *testing.T, l *apptest.Larder) {
		const recipes, lines = 30, 20
		var objects []string
		for n := range recipes {
			objects = append(objects, fmt.Sprintf(`{"name":"Soup %d","recipeIngredient":[%s"1 leek"]}`, n, strings.Repeat(`"2 zorbs",`, lines)))
		}
		save := `{"user":"ana","recipe":[` + strings.Join(objects, ",") + `]}`
		var planned []string
		for _, r := range apptest.JSON[importer.Result](t, l.Call(http.MethodPost, "/v1/imports", save), http.StatusCreated).Recipes {
			planned = append(planned, `{"id":"`+r.ID+`"}`)
		}
		defer func() { language.OnScan = nil }()
		for _, call := range []string{
			`POST /v1/shopping-list {"user":"ana","recipes":[` + strings.Join(planned, ",") + `]}`, "POST /v1/imports " + save,
			"GET /v1/imports?user=ana&limit=100", "GET /v1/imports?user=ana&q=soup",
		} {
			parts := append(strings.SplitN(call, " ", 3), "")
			ctx, leave := context.WithCancel(t.Context())
			read := 0
			language.OnScan = func(text string) {
				if text == "2 zorbs" {
					read++
					leave()
					// Work that requests share learns of it from another goroutine.
					time.Sleep(time.Millisecond)
				}
			}
			request := httptest.NewRequestWithContext(ctx, parts[0], parts[1], strings.NewReader(parts[2]))
			request.Header.Set("Authorization", "Bearer "+apptest.APIKey)
			l.Handler.ServeHTTP(httptest.NewRecorder(), request)
			time.Sleep(time.Minute)
			synctest.Wait()
			if read == 0 || read > 5*lines {
				t.Errorf("%.30s read %d of %d lines for a client who left at the first", call, read, recipes*lines)
			}
		}
	})
}
