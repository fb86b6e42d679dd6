package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A page that lists more feeds or preview images than this is read up to here.
const maxHeadEntries = 50

func (t *pageTags) readMeta(a attributes) {
	content, name := a["content"], a.lower("name")
	if content == "" {
		return
	}
	if name == "robots" || isBotToken(name) && hasRobotsDirective(content) {
		t.robots = append(t.robots, Meta{Name: name, Content: content})
	}
	if a.lower("http-equiv") == "refresh" {
		t.refresh = cmp.Or(t.refresh, content)
	}
	switch name := cmp.Or(a.lower("property"), name, a.lower("http-equiv")); name {
	case "og:image", "og:image:url", "twitter:image", "twitter:image:src":
		if len(t.images) < maxHeadEntries {
			t.images = append(t.images, object(textMember("url", content)))
		}
	case "og:image:width", "og:image:height", "twitter:image:width", "twitter:image:height":
		if len(t.images) > 0 {
			last := t.images[len(t.images)-1]
			last.children = append(last.children, textMember(term(name), content))
		}
	default:
		t.metas[name] = cmp.Or(t.metas[name], content)
	}
}

// isBotToken reports whether a meta name could be a crawler's product token.
func isBotToken(name string) bool {
	return name != "" && name != "description" && name != "keywords" &&
		strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

func hasRobotsDirective(content string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(content), func(r rune) bool { return r <= ' ' || strings.ContainsRune(",;:", r) }) {
		switch word {
		case "all", "index", "follow", "none", "noindex", "nofollow", "noarchive", "nocache", "nosnippet", "noimageindex",
			"notranslate", "noai", "noimageai", "max-snippet", "max-image-preview", "max-video-preview", "unavailable_after":
			return true
		}
	}
	return false
}

var (
	commentsFeedURL   = regexp.MustCompile(`(?i)[/=]comments?([/.&?]|-(rss|atom|feed)|$)|withcomments=`)
	commentsFeedTitle = regexp.MustCompile(`(?i)\bcomments?\s*(feed|rss|atom|on\b|for\b|$)|commentaires|comentarios|comentários|commenti\b|kommentar|reacties|komentarz|комментари|コメント`)
)

func (t *pageTags) readLink(a attributes) {
	rel, href := strings.Fields(a.lower("rel")), a["href"]
	switch {
	case href == "":
	case slices.Contains(rel, "canonical"):
		t.canonical = cmp.Or(t.canonical, href)
	case slices.Contains(rel, "alternate") && len(t.feeds) < maxHeadEntries:
		if isFeed(a) && !commentsFeedURL.MatchString(href) && !commentsFeedTitle.MatchString(a["title"]) {
			t.feeds = append(t.feeds, href)
		}
	}
}

func isFeed(link attributes) bool {
	switch mediaType(link["type"]) {
	case "application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json":
		return true
	case "application/json":
		// JSON Feed 1.0 shares its type with the API that WordPress advertises on every page.
		return strings.Contains(strings.ToLower(link["href"]+" "+link["title"]), "feed") && !strings.Contains(link["href"], "wp-json")
	}
	return false
}

// ownURL is the address that the page gives for itself.
func (t *pageTags) ownURL() string { return cmp.Or(t.canonical, t.metas["og:url"]) }

func (t *pageTags) pageTitle() string { return plainText(cmp.Or(t.metas["og:title"], t.title)) }

func (t *pageTags) feedURLs(pageURL string) []string {
	base := baseURL(cmp.Or(pageURL, t.ownURL()), t.base)
	var feeds []string
	for _, href := range t.feeds {
		if feed := absoluteURL(base, href); feed != "" && !slices.Contains(feeds, feed) {
			feeds = append(feeds, feed)
		}
	}
	return feeds
}

var cutLink = regexp.MustCompile(`(?i)(https?:|www\.)\S*(\.\.\.|…)|(https?:|www\.)\S* (\.\.\.|…)$`)

func videoDescription(data *graph, tags *pageTags) string {
	for _, video := range data.videos {
		if description := video.get("description").raw(); description != "" {
			return plainParagraphs(description)
		}
	}
	return strings.TrimSpace(cutLink.ReplaceAllString(plainParagraphs(tags.metas["og:description"]), ""))
}
