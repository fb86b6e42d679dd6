package main

import (
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"unicode"

	"larder/internal/web/robots"
)

type robotsCommand struct {
	File  string   `arg:"" help:"A saved robots.txt."`
	Agent string   `required:"" placeholder:"TOKEN" help:"The crawler's product token, such as LarderBot."`
	URLs  []string `arg:"" name:"url" help:"URLs or paths to check. Nothing is fetched."`
}

func (c *robotsCommand) Run() error { return c.print(os.Stdout, os.Stderr) }

// print writes a line for each URL, or nothing if one cannot be read.
func (c *robotsCommand) print(out, warnings io.Writer) error {
	// Of a whole User-Agent value, the product before the version counts.
	product, _, _ := strings.Cut(strings.TrimSpace(c.Agent), "/")
	if product != "*" && (product == "" || robots.Token(product) != product) {
		fmt.Fprintf(warnings, "larder: warning: %q is not a product token (letters, _ and -), so only the rules for * apply\n", product)
	}
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	body, err := io.ReadAll(io.LimitReader(file, robots.MaxBytes+1))
	if err != nil {
		return err
	}
	rules := robots.Parse(body).For(product)

	var report strings.Builder
	for _, typed := range c.URLs {
		path, err := robotsPath(typed)
		if err != nil {
			return err
		}
		report.WriteString(verdictLine(rules.Check(path)) + "\n")
	}
	_, err = io.WriteString(out, report.String())
	return err
}

// robotsPath returns the path and query of a URL, with or without scheme and host.
func robotsPath(typed string) (string, error) {
	address := strings.TrimSpace(typed)
	if beforeSlash, _, _ := strings.Cut(address, "/"); beforeSlash != "" && !strings.HasSuffix(beforeSlash, ":") {
		address = "//" + address
	}
	u, err := url.Parse(address)
	if err != nil {
		return "", fmt.Errorf("not a URL: %w", err)
	}
	return u.RequestURI(), nil
}

func verdictLine(v robots.Verdict) string {
	if v.Rule == "" {
		return "allowed (no rule applies)"
	}
	word := "disallowed"
	if v.Allowed {
		word = "allowed"
	}
	// A publisher's control characters must not reach the terminal.
	rule := strings.Join(strings.FieldsFunc(v.Rule, unicode.IsControl), " ")
	return fmt.Sprintf("%s %s (line %d)", word, rule, v.Line)
}
