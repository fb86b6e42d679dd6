package testkit

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"testing"
)

// PublishedRecipe is one of the public test recipes. Tags are a magazine's own, where it gave any.
type PublishedRecipe struct {
	Title                    string
	Ingredients, Steps, Tags []string
}

// PublishedRecipes returns up to so many of the public test recipes, from the first on.
func PublishedRecipes(tb testing.TB, most int) (recipes []PublishedRecipe) {
	tb.Helper()
	file, err := os.Open(Shared(tb, "data", "recipes", "recipes.jsonl.gz"))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		tb.Fatal(err)
	}
	for rows := json.NewDecoder(text); len(recipes) < most && rows.More(); {
		var r PublishedRecipe
		if err := rows.Decode(&r); err != nil {
			tb.Fatal(err)
		}
		recipes = append(recipes, r)
	}
	return recipes
}
