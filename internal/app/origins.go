package app

import (
	"fmt"
	"strings"

	"larder/internal/weburl"
)

// readOrigins spells each origin as a browser sends it, so that "https://App.example:443/" still matches.
func readOrigins(typed []string) (origins []string, err error) {
	for _, origin := range tidy(typed) {
		switch u, err := weburl.Parse(origin); {
		case err == nil && u.RequestURI() == "/":
			origin = weburl.Origin(u)
		case origin == "*":
		case !strings.HasPrefix(strings.ToLower(origin), "http") && strings.Contains(origin, "://"):
			// An app's web view has a scheme of its own, as in capacitor://localhost.
			origin = strings.TrimSuffix(origin, "/")
		default:
			return nil, fmt.Errorf("--cors-origins: %q is not an origin. Give a scheme and a host without a path, such as https://app.example, or *", origin)
		}
		origins = append(origins, origin)
	}
	return origins, nil
}
