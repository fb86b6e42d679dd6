package server

import (
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
)

// refuseUnread stands before every operation. What a route would pass over in silence may be a
// filter, or all that narrows a DELETE, so a request that holds any such thing is refused.
func refuseUnread(ctx huma.Context, next func(huma.Context)) {
	c := humagin.Unwrap(ctx)
	// A route without a key may be the target of a page's form.
	takesNoBody := ctx.Operation().RequestBody == nil && len(ctx.Operation().Security) > 0
	if takesNoBody && hasBody(c.Request) {
		abort(c, newProblem(http.StatusBadRequest, "This route takes no body. Nothing was done."))
		return
	}
	if c.Request.URL.RawQuery != "" {
		query, p := readQuery(c.Request.URL.RawQuery, ctx.Operation().Parameters)
		if p != nil {
			abort(c, p)
			return
		}
		c.Request.URL.RawQuery = query.Encode()
	}
	next(huma.WithValue(ctx, requestKey{}, c))
}

// hasBody does not count the empty JSON that some clients send with every request.
func hasBody(r *http.Request) bool {
	if r.ContentLength == 0 {
		return false
	}
	const longestEmpty = 16
	start, err := io.ReadAll(io.LimitReader(r.Body, longestEmpty+1))
	return err != nil || len(start) > longestEmpty || !slices.Contains([]string{"", "{}", "null"}, strings.TrimSpace(string(start)))
}

// readQuery returns a query of which the operation will read every value.
func readQuery(raw string, parameters []*huma.Param) (url.Values, *problem) {
	query, err := url.ParseQuery(raw)
	if err != nil {
		return nil, newProblem(http.StatusBadRequest, "The query is malformed (%v). Write a semicolon as %%3B and a percent sign as %%25.", err)
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		values := query[name]
		known := slices.IndexFunc(parameters, func(p *huma.Param) bool { return p.In == "query" && p.Name == name })
		switch {
		case known < 0:
			return nil, invalid("%.60s: unknown query parameter. This route takes %s.", name, queryNames(parameters))
		case slices.ContainsFunc(values, func(value string) bool { return !utf8.ValidString(value) }):
			return nil, newProblem(http.StatusBadRequest, "%s: the query is malformed. Encode text as UTF-8.", name)
		case len(values) == 1:
		case parameters[known].Schema.Type != huma.TypeArray:
			return nil, invalid("%s: expected one value, but it is given %d times", name, len(values))
		case strings.Join(values, "") != "":
			// Huma takes a list whose first value is empty for an absent one.
			query[name] = slices.DeleteFunc(values, func(value string) bool { return value == "" })
		}
	}
	return query, nil
}

func queryNames(parameters []*huma.Param) string {
	var names []string
	for _, p := range parameters {
		if p.In == "query" {
			names = append(names, p.Name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ", ")
}
