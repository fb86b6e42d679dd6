package demo

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"net/http"
)

//go:embed templates/*.html
var templateFiles embed.FS

var templates = template.Must(template.New("").
	Funcs(template.FuncMap{"duration": isoDuration}).
	ParseFS(templateFiles, "templates/*.html"))

// A page is what a template is given. Recipe is nil on a home page.
type page struct {
	Site   *site
	Recipe *sample
}

func render(name string, p page) answer {
	var body bytes.Buffer
	if err := templates.ExecuteTemplate(&body, name, p); err != nil {
		return plainText(http.StatusInternalServerError, err.Error())
	}
	return answer{http.StatusOK, htmlType, body.Bytes()}
}

func isoDuration(minutes int) string { return fmt.Sprintf("PT%dM", minutes) }

// Picture is the address of the recipe's picture.
func (p page) Picture() string { return p.Site.url(p.Recipe.PicturePath()) }
