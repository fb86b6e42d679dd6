package language

import "path"

// Name returns what a language calls itself, without loading it.
func Name(code string) string {
	var mistakes Mistakes // Load reports them
	for _, r := range mistakes.ReadRows(embedded, path.Join("data", code, "searches.txt")) {
		if key, names := r.Keyed(); key == "language" {
			return names[0]
		}
	}
	return code
}
