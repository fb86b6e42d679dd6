package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/url"
	"os"

	"golang.org/x/net/html/charset"

	"larder/internal/kitchen/scale"
	"larder/internal/recipe"
	"larder/internal/web/extract"
)

type extractCommand struct {
	URL         string   `help:"The address that the pages came from. Relative URLs resolve against it."`
	ContentType string   `default:"text/html; charset=utf-8" help:"The pages' content type, with their charset."`
	Files       []string `arg:"" name:"file" help:"Saved HTML pages."`

	page bytes.Buffer
}

// extractedPage is one line of the command's output.
type extractedPage struct {
	File    string         `json:"file"`
	Recipe  *recipe.Recipe `json:"recipe,omitempty"`
	Skipped recipe.Reason  `json:"skipped,omitempty"`
	Detail  string         `json:"detail,omitempty"`
}

func (c *extractCommand) Run() error { return c.print(os.Stdout) }

// print goes on past a file that cannot be read, and reports all such files at the end.
func (c *extractCommand) print(out io.Writer) error {
	u, err := url.Parse(c.URL)
	isFull := err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
	if c.URL != "" && !isFull {
		return fmt.Errorf("--url must be a full http or https URL, not %q", c.URL)
	}
	if _, params, _ := mime.ParseMediaType(c.ContentType); params["charset"] != "" {
		if encoding, _ := charset.Lookup(params["charset"]); encoding == nil {
			return fmt.Errorf("--content-type names the unknown charset %q", params["charset"])
		}
	}
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	var unreadable []error
	for _, file := range c.Files {
		line := extractedPage{File: file}
		found, err := c.recipeIn(file)
		if refusal, refused := errors.AsType[*recipe.Refusal](err); refused {
			line.Skipped, line.Detail = refusal.Reason, refusal.Detail
		} else if err != nil {
			unreadable = append(unreadable, err)
			continue
		}
		line.Recipe = found
		if err := lines.Encode(line); err != nil {
			return err
		}
	}
	return errors.Join(unreadable...)
}

func (c *extractCommand) recipeIn(path string) (*recipe.Recipe, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// One buffer serves all pages: each is printed before the next is read.
	c.page.Reset()
	if _, err := c.page.ReadFrom(io.LimitReader(file, extract.MaxPageBytes+1)); err != nil {
		return nil, err
	}
	doc, err := extract.Read(extract.Page{URL: c.URL, ContentType: c.ContentType, Body: c.page.Bytes()})
	if err != nil {
		return nil, err
	}
	if refusal := doc.Refusal(); refusal != nil {
		return nil, refusal
	}
	scale.AnnotateRead(doc.Recipe, doc.Reading)
	return doc.Recipe, nil
}
