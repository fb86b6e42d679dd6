package extract

import (
	"net/url"
	"strings"

	"larder/internal/weburl"
)

const maxURLBytes = 4096

// ampersands undoes HTML escaping in a URL, where a general unescape would damage "&copy=1".
var ampersands = strings.NewReplacer("&amp;amp;", "&", "&amp;", "&", "&#038;", "&", "&#38;", "&", "&#x26;", "&", "&#x2F;", "/", "&#x3D;", "=")

// baseURL returns what relative URLs resolve against: the base element, else the page.
func baseURL(pageURL, baseHref string) *url.URL {
	base := &url.URL{Scheme: "https"}
	for _, ref := range []string{pageURL, baseHref} {
		if ref == "" || len(ref) > maxURLBytes {
			continue
		}
		if next, err := base.Parse(ref); err == nil {
			base = next
		}
	}
	return base
}

// absoluteURL resolves ref. It returns "" unless the result is an http or https URL.
func absoluteURL(base *url.URL, ref string) string {
	if ref == "" || ref[0] == '#' || len(ref) > maxURLBytes {
		return ""
	}
	u, err := base.Parse(ampersands.Replace(ref))
	if err != nil || !weburl.IsWeb(u) || u.User != nil {
		return ""
	}
	u.RawQuery = strings.ReplaceAll(u.RawQuery, " ", "%20")
	return u.String()
}

// isLink reports whether text is only a URL, as an embedded video or card leaves behind.
func isLink(text string) bool {
	return (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")) && !strings.Contains(text, " ")
}

// pagePath reduces a URL to what tells one of a site's pages from another.
func pagePath(ref string) string {
	u, err := url.Parse(ref)
	if err != nil || u.Host == "" && !strings.HasPrefix(u.Path, "/") {
		return ""
	}
	if path := strings.Trim(u.Path, "/"); path != "" {
		return strings.ToLower(path)
	}
	return u.RawQuery
}
