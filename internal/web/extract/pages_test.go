package extract

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	"larder/internal/testkit"
)

// realPageFiles lists the public collection of gzipped pages.
func realPageFiles(tb testing.TB) []string {
	tb.Helper()
	files, err := filepath.Glob(filepath.Join(testkit.Shared(tb, "data", "pages"), "*", "*.html.gz"))
	if err != nil || len(files) == 0 {
		tb.Fatalf("no pages: %v", err)
	}
	return files
}

func loadRealPage(tb testing.TB, path string) Page {
	tb.Helper()
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		tb.Fatal(err)
	}
	body, err := io.ReadAll(unzipped)
	if err != nil {
		tb.Fatal(err)
	}
	return Page{URL: "https://" + filepath.Base(filepath.Dir(path)) + "/", ContentType: utf8HTML, Body: body}
}
