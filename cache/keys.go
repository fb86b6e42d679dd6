package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// Every URL given to the store is absolute, in its one spelling, and has a path.
// That lets these functions cut it without parsing, on every read of a copy.

func splitURL(url string) (origin, path string) {
	_, rest, _ := strings.Cut(url, "://")
	slash := strings.IndexByte(rest, '/')
	if slash < 0 {
		return url, "/"
	}
	return url[:len(url)-len(rest)+slash], rest[slash:]
}

func hostOf(url string) string {
	origin, _ := splitURL(url)
	_, host, _ := strings.Cut(origin, "://")
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host = host[:colon]
	}
	return strings.Trim(host, "[]")
}

// domainPrefix starts the site keys of a domain and of all its subdomains.
func domainPrefix(domain string) string {
	labels := strings.Split(domain, ".")
	slices.Reverse(labels)
	return strings.Join(labels, ".") + "."
}

// siteKey gives "com.example.www. https://www.example.com/soup".
func siteKey(url string) string { return domainPrefix(hostOf(url)) + " " + url }

func urlOfSiteKey(key string) string { return strings.Fields(key)[1] }

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

func within(host, domain string) bool {
	return host == domain || strings.HasSuffix(host, "."+domain)
}
