package listing

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
)

func TestNoticesBeforeADocumentArePassedOver(t *testing.T) {
	for name, wantKind := range samples {
		clean := sample(t, name)
		_, want, _ := readAll(clean)
		for _, notice := range []string{
			"<br />\n<b>Warning</b>:  Undefined array key in <b>feed.php</b> on line <b>3</b><br />\n",
			"\nDeprecated: caf\xe9() is deprecated in /srv/a.php on line 9\n",
			strings.Repeat("<font size='1'><table class='xdebug-error'><tr><th>Notice</th></tr></table></font>\n", 300),
		} {
			if kind, got, err := readAll(notice + clean); err != nil || kind != wantKind || !cmp.Equal(got, want) {
				t.Errorf("%s after %.30q: kind %d, %v, %v", name, notice, kind, got, err)
			}
		}
		if _, got, err := readAll("<!DOCTYPE html><title>How feeds look</title><xmp>\n" + clean); !errors.Is(err, ErrNotListing) || got != nil {
			t.Errorf("a page that quotes %s gave %v, %v", name, got, err)
		}
	}
}

func TestANewsSitemapIsDatedByPublication(t *testing.T) {
	const news = `<news:news><news:publication><news:name>Daily</news:name></news:publication>
		<news:publication_date>2024-03-01T10:00:00Z</news:publication_date><news:title>Soup</news:title></news:news>`
	_, got, err := readAll(`<urlset><url><loc>/a</loc>` + news + `</url><url>` + news + `<loc>/b</loc><lastmod>2024-03-02T10:00:00Z</lastmod></url>
		<url><loc>/c</loc><video:video><video:publication_date>2024-03-01</video:publication_date></video:video></url></urlset>`)
	want := []Entry{{"https://example.com/a", march(1), march(1)}, {"https://example.com/b", march(2), march(1)}, {URL: "https://example.com/c"}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestAJSONFeedGivesItsOwnPages(t *testing.T) {
	const version = `"version":"https:\/\/jsonfeed.org\/version\/1.1"`
	const items = `"items":[{"id":7,"url":"/a","content_html":"<rss >","date_published":"2024-03-01T11:00:00+01:00","date_modified":"2024-03-02T10:00:00Z"},
		{"id":"https://example.com/b","external_url":"https://other.example/","date_published":null},{"id":"note"}]`
	want := []Entry{{"https://example.com/a", march(2), march(1)}, {URL: "https://example.com/b"}}
	clean := `{` + version + `,"author":{"url":"/me"},` + items + `}`
	for _, document := range []string{clean, `{` + items + `,` + version + `}`, "\uFEFF" + clean, "Notice: in a.php\n" + clean, gzipped(clean), clean + "<!-- cached -->"} {
		if kind, got, err := readAll(document); err != nil || kind != Feed || !cmp.Equal(got, want) {
			t.Errorf("%.40q: kind %d, %v, %v", document, kind, got, err)
		}
	}
	for end := len(version) + 2; end < len(clean); end++ {
		if _, _, err := readAll(clean[:end]); err == nil || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
			t.Errorf("cut at %d: %v", end, err)
		}
	}
	broken := io.MultiReader(strings.NewReader(clean[:150]), iotest.ErrReader(io.ErrUnexpectedEOF))
	if _, err := Read(broken, base, "", func(Entry) {}); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a broken connection gave %v", err)
	}
}
