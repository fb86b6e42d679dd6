package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"larder/internal/recipe"
	"larder/internal/testkit"
	"larder/internal/web/extract"
)

// runExtract runs larder extract with its real flags, and returns the lines that it printed.
func runExtract(t *testing.T, args ...string) ([]extractedPage, error) {
	t.Helper()
	var command extractCommand
	if _, err := kong.Must(&command).Parse(args); err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	err := command.print(&out)
	var pages []extractedPage
	for line := range bytes.Lines(out.Bytes()) {
		var page extractedPage
		if err := json.Unmarshal(line, &page); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		pages = append(pages, page)
	}
	return pages, err
}

func savedPage(t *testing.T, html string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(html), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func savedRecipe(t *testing.T, members string) string {
	t.Helper()
	return savedPage(t, `<script type="application/ld+json">{"@type":"Recipe",`+members+`}</script>`)
}

func TestExtractPrintsALineForEachFile(t *testing.T) {
	files := []string{
		savedPage(t, testkit.RecipePage("Omelette", "3 eggs")),
		savedRecipe(t, `"name":"Toast","image":"../toast.jpg"`),
		savedRecipe(t, `"name":"Secret","isAccessibleForFree":"False"`),
		savedPage(t, "<p>About us"),
		savedPage(t, strings.Repeat(" ", extract.MaxPageBytes+1)),
	}
	pages, err := runExtract(t, append([]string{"--url", "https://cook.example/a/b"}, files...)...)
	if err != nil || len(pages) != len(files) {
		t.Fatalf("%d lines, error %v", len(pages), err)
	}
	for i, reason := range []recipe.Reason{"", "", recipe.Paywalled, recipe.NoRecipe, recipe.TooLarge} {
		if p := pages[i]; p.File != files[i] || p.Skipped != reason || (p.Recipe == nil) != (reason != "") || (p.Detail == "") != (reason == "") {
			t.Fatalf("line %d is %+v, want the reason %q", i, p, reason)
		}
	}
	if r := pages[0].Recipe; r.Title != "Omelette" || r.Source.URL != "https://cook.example/a/b" || len(r.Ingredients[0].Foods) != 1 {
		t.Errorf("got %+v", r)
	}
	if r := pages[1].Recipe; r.ImageURL != "https://cook.example/toast.jpg" || r.HasSteps {
		t.Errorf("the recipe that lacks fields is %+v", r)
	}
}

func TestExtractSaysWhenBytesDoNotFitTheContentType(t *testing.T) {
	file := savedRecipe(t, `"name":"Cr`+"\xe8"+`me"`)
	pages, err := runExtract(t, file)
	if err != nil || pages[0].Recipe != nil || !strings.Contains(pages[0].Detail, "not valid UTF-8") {
		t.Errorf("got %+v, error %v", pages, err)
	}
	pages, err = runExtract(t, "--content-type", "text/html; charset=windows-1252", file)
	if err != nil || pages[0].Recipe == nil || pages[0].Recipe.Title != "Crème" {
		t.Errorf("with the right charset got %+v, error %v", pages, err)
	}
}

func TestExtractGoesOnPastAMissingFile(t *testing.T) {
	pages, err := runExtract(t, filepath.Join(t.TempDir(), "absent.html"), savedRecipe(t, `"name":"Toast"`))
	if err == nil || !strings.Contains(err.Error(), "absent.html") || len(pages) != 1 {
		t.Errorf("%d lines, error %v", len(pages), err)
	}
}

func TestExtractRefusesBadFlags(t *testing.T) {
	for flag, value := range map[string]string{"--url": "cook.example/soup", "--content-type": "text/html; charset=klingon"} {
		pages, err := runExtract(t, flag, value, savedRecipe(t, `"name":"Toast"`))
		if err == nil || !strings.Contains(err.Error(), flag) || len(pages) != 0 {
			t.Errorf("%s %s: %d lines, error %v", flag, value, len(pages), err)
		}
	}
}
