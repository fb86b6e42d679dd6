package listing

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var (
	base    = &url.URL{Scheme: "https", Host: "example.com", Path: "/blog/feed"}
	samples = map[string]Kind{"rss.xml": Feed, "atom.xml": Feed, "sitemap.xml": Sitemap}
)

func march(day int) time.Time { return time.Date(2024, 3, day, 10, 0, 0, 0, time.UTC) }

func readAll(document string) (kind Kind, entries []Entry, err error) {
	summary, err := Read(strings.NewReader(document), base, "", func(e Entry) { entries = append(entries, e) })
	return summary.Kind, entries, err
}

func sample(tb testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = io.WriteString(w, text)
	w.Close()
	return packed.String()
}

func encoded(e encoding.Encoding, text string) string {
	out, _ := e.NewEncoder().String(text)
	return out
}

func TestFormsOfOneDocumentReadAlike(t *testing.T) {
	for name, wantKind := range samples {
		clean := sample(t, name)
		declaring := func(label string) string { return strings.Replace(clean, "UTF-8", label, 1) }
		_, undeclared, _ := strings.Cut(clean, "\n")
		for form, document := range map[string]string{
			"clean":              clean,
			"gzip":               gzipped(clean),
			"byte order mark":    "\uFEFF" + clean,
			"leading blanks":     "\r\n \n" + clean,
			"trailing junk":      clean + "<br>cached \xff",
			"no declaration":     undeclared,
			"XML 1.1":            strings.Replace(clean, `"1.0"`, `"1.1"`, 1),
			"declared Latin-1":   encoded(charmap.ISO8859_1, declaring("ISO-8859-1")),
			"unknown encoding":   declaring("klingon"),
			"late UTF-8":         "<!--" + strings.Repeat(" ", 100_000) + "-->" + undeclared,
			"UTF-16":             encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), declaring("UTF-16")),
			"said to be UTF-16":  declaring("utf-16"),
			"bare ampersands":    strings.ReplaceAll(clean, "&amp;", "&"),
			"escaped twice":      strings.ReplaceAll(clean, "&amp;", "&amp;amp;"),
			"HTML entities":      strings.ReplaceAll(clean, "ê", "&ecirc;"),
			"control characters": strings.ReplaceAll(clean, "soup", "so\x0bup"),
		} {
			kind, got, err := readAll(document)
			want := []Entry{
				{URL: "https://example.com/soup?a=1&b=2", Changed: march(5)},
				{URL: "https://example.com/cr%C3%AApes", Changed: march(6)},
			}
			switch name {
			case "rss.xml":
				want[0].Published, want[1].Published = march(5), march(6)
			case "atom.xml":
				want[0].Published, want[1].Published = march(5), march(1)
			}
			if diff := cmp.Diff(want, got); diff != "" || err != nil || kind != wantKind {
				t.Errorf("%s, %s: kind %d, error %v\n%s", name, form, kind, err, diff)
			}
		}
	}
}

func TestTheContentTypeNamesACharsetUnlessTheDocumentDoes(t *testing.T) {
	for _, document := range []string{
		"<urlset><url><loc>/cr\xeapes</loc></url></urlset>",
		`<?xml version="1.0" encoding="UTF-8"?><urlset><url><loc>/crêpes</loc></url></urlset>`,
	} {
		var got string
		_, err := Read(strings.NewReader(document), base, "text/xml; charset=ISO-8859-1", func(e Entry) { got = e.URL })
		if err != nil || got != "https://example.com/cr%C3%AApes" {
			t.Errorf("%q gives %q, %v", document, got, err)
		}
	}
}

func TestAnAddressThatIsNotUTF8IsNotAskedFor(t *testing.T) {
	_, got, err := readAll("<urlset><url><loc>/cr\xeapes</loc></url><url><loc>/soup</loc></url></urlset>")
	if err != nil || len(got) != 1 || got[0].URL != "https://example.com/soup" {
		t.Errorf("got %v, %v", got, err)
	}
}

func paths(entries []Entry) string {
	var all []string
	for _, e := range entries {
		all = append(all, strings.TrimPrefix(e.URL, "https://example.com"))
	}
	return strings.Join(all, " ")
}

func TestAnEntryAffectsOnlyItself(t *testing.T) {
	for item, want := range map[string]string{
		"<link>\n  pie \n</link></item>":                                                    "/blog/pie",
		"<LINK><![CDATA[//EXAMPLE.com/pie]]></LINK></item>":                                 "/pie",
		"<link/><guid>https://example.com/pie</guid></item>":                                "/pie",
		`<guid isPermaLink="true">/pie</guid></item>`:                                       "/pie",
		`<guid>https://example.com/?p=1</guid><link>/pie</link></item>`:                     "/pie",
		`<atom:link href="/pie"/></item>`:                                                   "/pie",
		`<link>http://proxy.example/1</link><fb:origLink>/pie</fb:origLink></item>`:         "/pie",
		`<description><link href="/css"><br><p>a</b></description><link>/pie</link></item>`: "/pie",
		`<media:link>/video</media:link><title>1 < 2 <3</title><link>/pie</link></item>`:    "/pie",
		`<title>a&#11;b &nope;</title><link>/pie</link><pubDate>last week</pubDate></item>`: "/pie",
		"<link>/pie</link>": "/pie",
		"<link>/pie</link><description>" + strings.Repeat("<p>", 500) + "</description></item>": "/pie",
		`<guid isPermaLink="false">https://example.com/?p=1</guid></item>`:                      "",
		"<guid>1234</guid></item>":                               "",
		"<link>javascript:alert(1)</link></item>":                "",
		"<link>http://[broken</link></item>":                     "",
		"<link>/" + strings.Repeat("a", 3000) + "</link></item>": "",
	} {
		_, got, err := readAll("<rss><channel><item><link>/a</link></item><item>" + item + "<item><link>/z</link></item></channel></rss>")
		if want := strings.Join(strings.Fields("/a "+want+" /z"), " "); err != nil || paths(got) != want {
			t.Errorf("%.90s: got %q, %v; want %q", item, paths(got), err, want)
		}
	}
}

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		document string
		kind     Kind
		want     string
	}{
		{`<rdf:RDF><channel><link>/</link></channel><item rdf:about="https://example.com/a"/></rdf:RDF>`, Feed, "/a"},
		{`<a:feed xml:base="/x/"><a:entry xml:base="y/"><a:link href="z"/></a:entry></a:feed>`, Feed, "/x/y/z"},
		{`<rss><channel><image><url>/logo</url></image></channel></rss>`, Feed, ""},
		{`<!-- c --><sitemapindex><sitemap><loc>/1.xml</loc><lastmod/></sitemap></sitemapindex>`, SitemapIndex, "/1.xml"},
		{"# Pages\r\n\r\n https://example.com/a \rnonsense\nHTTPS://example.com/b", Sitemap, "/a /b"},
		{"<urlset/>", Sitemap, ""},
	} {
		if kind, got, err := readAll(c.document); err != nil || kind != c.kind || paths(got) != c.want {
			t.Errorf("%s: got kind %d, %q, %v", c.document, kind, paths(got), err)
		}
	}
}

func sitemapOf(urls int) string {
	var b strings.Builder
	b.WriteString("<urlset>")
	for i := range urls {
		fmt.Fprintf(&b, "<url><loc>https://example.com/recipes/%d</loc><lastmod>2024-03-05</lastmod></url>\n", i)
	}
	return b.String() + "</urlset>"
}

func TestRefusalsNameTheCause(t *testing.T) {
	t.Parallel()
	rss := sample(t, "rss.xml")
	for _, c := range []struct {
		document string
		is       error
		says     string
	}{
		{"", ErrNotListing, "empty"},
		{"<!doctype html><html lang=en><p>Hello", ErrNotListing, "<html>"},
		{`{"items": []}`, ErrNotListing, ""},
		{"\x89PNG\r\n\x1a\n\xff", ErrNotListing, ""},
		{rss[:len(rss)-40], nil, "cut short"},
		{gzipped(rss)[:200], io.ErrUnexpectedEOF, ""},
		{"<rss><item><title>No link</title></item></rss>", nil, "address"},
		{"<urlset>" + strings.Repeat("<url/>", MaxURLs+1), ErrTooLarge, "50,000 URLs"},
		{strings.Repeat("http://a.example\n", MaxURLs+1), ErrTooLarge, "50,000 URLs"},
		{"<rss>" + strings.Repeat("a", maxTokenBytes+1), ErrTooLarge, "4 MB"},
	} {
		_, _, err := readAll(c.document)
		if err == nil || c.is != nil && !errors.Is(err, c.is) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.50q: got %v; want %v, saying %q", c.document, err, c.is, c.says)
		}
	}
}

func TestUnpackingStopsAtTheLimit(t *testing.T) {
	t.Parallel()
	// Gzip members may be joined, and unpack as one stream.
	megabyte := gzipped(strings.Repeat("\x00", 1<<20))
	_, _, err := readAll(gzipped("<urlset>") + strings.Repeat(megabyte, 51))
	if !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "50 MB") {
		t.Errorf("got %v", err)
	}
}

func TestTheReadersErrorIsKept(t *testing.T) {
	broken := errors.New("connection reset")
	for _, start := range []string{"", "<rss><item>", "https://example.com/a\n"} {
		_, err := Read(io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken)), base, "", func(Entry) {})
		if !errors.Is(err, broken) {
			t.Errorf("after %q: got %v", start, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for name := range samples {
		f.Add(sample(f, name))
	}
	f.Add(gzipped("https://example.com/a\n"))
	f.Fuzz(func(t *testing.T, document string) {
		_, entries, _ := readAll(document)
		for _, e := range entries {
			if u, err := url.Parse(e.URL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
				t.Errorf("unusable URL %q", e.URL)
			}
		}
	})
}

// BenchmarkSitemapHeap counts all of the heap, garbage and the packed input included.
func BenchmarkSitemapHeap(b *testing.B) {
	const targetMB = 30
	packed := gzipped(strings.ReplaceAll(sitemapOf(MaxURLs), "</url>",
		"<image:image><image:caption>"+strings.Repeat("A long caption. ", 50)+"</image:caption></image:image></url>"))
	runtime.GC()
	var peak uint64
	var stats runtime.MemStats
	count := 0
	_, err := Read(strings.NewReader(packed), base, "", func(Entry) {
		if count++; count%100 == 0 {
			runtime.ReadMemStats(&stats)
			peak = max(peak, stats.HeapAlloc)
		}
	})
	peakMB := float64(peak) / 1e6
	b.ReportMetric(peakMB, "peak-heap-MB")
	if err != nil || count != MaxURLs || peakMB >= targetMB {
		b.Errorf("%d URLs in %.1f MB of heap, error %v; want %d in under %d MB", count, peakMB, err, MaxURLs, targetMB)
	}
}
