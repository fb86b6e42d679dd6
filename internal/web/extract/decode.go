package extract

import (
	"bytes"
	"encoding/json"
	"strings"
	"unicode/utf8"

	"larder/internal/recipe"
	"larder/internal/web/decode"
)

var lostByte = []byte(string(utf8.RuneError))

// textOf returns the page as UTF-8. A page that is declared as UTF-8 and is
// not is reported as misencoded, with U+FFFD in place of the stray bytes.
func textOf(page Page) (body []byte, misencoded bool, err error) {
	if len(page.Body) > MaxPageBytes {
		return nil, false, recipe.Refuse(recipe.TooLarge, "The page is larger than %d MB.", MaxPageBytes>>20)
	}
	switch media := mediaType(page.ContentType); media {
	case "", "text/html", "application/xhtml+xml":
	default:
		return nil, false, recipe.Refuse(recipe.NoRecipe, "The content type is %.60q, not HTML.", media)
	}
	encoding, name := decode.Page(page.Body, page.ContentType)
	if name == "utf-8" && utf8.Valid(page.Body) {
		return page.Body, false, nil
	}
	body, err = encoding.NewDecoder().Bytes(page.Body)
	if err != nil {
		return nil, false, recipe.Refuse(recipe.NoRecipe, "The page's bytes are not valid %s.", name)
	}
	return body, name == "utf-8", nil
}

func mediaType(contentType string) string {
	media, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(media))
}

// hasLostBytes reports whether any of a misencoded page's stray bytes fell in the recipe.
func hasLostBytes(r *recipe.Recipe) bool {
	text, err := json.Marshal(r)
	return err != nil || bytes.Contains(text, lostByte)
}

func refuseEncoding() *recipe.Refusal {
	return recipe.Refuse(recipe.NoRecipe,
		"The page's bytes are not valid UTF-8, which its content type declares. "+
			"It needs a content type with its real charset, such as \"text/html; charset=windows-1252\".")
}
