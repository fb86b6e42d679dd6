// Package sitekey cuts URLs into the keys by which the store finds what it holds of a site.
//
// Every URL given to the store is absolute, in its one spelling, and has a path.
// That lets these functions cut it without parsing, on every read of a copy.
package sitekey

import (
	"slices"
	"strings"
)

// Split returns a URL's scheme, host and port, and the rest.
func Split(url string) (origin, path string) {
	_, rest, _ := strings.Cut(url, "://")
	slash := strings.IndexByte(rest, '/')
	if slash < 0 {
		return url, "/"
	}
	return url[:len(url)-len(rest)+slash], rest[slash:]
}

// Host returns a URL's host name.
func Host(url string) string {
	origin, _ := Split(url)
	_, host, _ := strings.Cut(origin, "://")
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host = host[:colon]
	}
	return strings.Trim(host, "[]")
}

// DomainPrefix starts the site keys of a domain and of all its subdomains.
func DomainPrefix(domain string) string {
	labels := strings.Split(domain, ".")
	slices.Reverse(labels)
	return strings.Join(labels, ".") + "."
}

// Of gives "com.example.www. https://www.example.com/soup".
func Of(url string) string { return DomainPrefix(Host(url)) + " " + url }

// URL returns the URL of a key that Of made, with or without more words after it.
func URL(key string) string {
	_, rest, _ := strings.Cut(key, " ")
	url, _, _ := strings.Cut(rest, " ")
	return url
}

// Lock names the lock under which the records of a URL's host are written.
func Lock(url string) string { return "site " + Host(url) }
