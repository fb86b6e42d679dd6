package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"larder/internal/kitchen/food"
	"larder/internal/kitchen/pantry"
	"larder/internal/kitchen/scale"
	"larder/internal/recipe"
)

type ingredientsCommand struct {
	Have     []string `placeholder:"FOOD" sep:"none" help:"A food in the pantry. Repeat the flag for more. Staples are not assumed."`
	Scale    *float64 `placeholder:"F" help:"Multiply the amounts by this factor, from 0.05 to 50."`
	Units    string   `placeholder:"metric|us" help:"Convert display to these units."`
	Language string   `default:"en" placeholder:"CODE" help:"The language of the lines and of --have, such as de. English is always understood."`
}

// ingredientAnswer is one line of the command's output.
type ingredientAnswer struct {
	recipe.Ingredient
	Have bool `json:"have"`
	// Uncertain marks a line that passes no diet or allergen filter, whatever UnsuitableFor says.
	Uncertain bool `json:"uncertain,omitempty"`
}

func (c *ingredientsCommand) Run() error {
	return c.answer(os.Stdin, os.Stdout)
}

// answer writes one line for each line of in, so that the two can be paired by position.
func (c *ingredientsCommand) answer(in io.Reader, out io.Writer) error {
	factor := 1.0
	if c.Scale != nil {
		factor = *c.Scale
	}
	units, err := scale.ParseSystem(c.Units)
	if err := cmp.Or(scale.CheckScale(factor), err); err != nil {
		return fmt.Errorf("--%w", err)
	}
	reader, err := food.ParseLanguage(cmp.Or(strings.TrimSpace(c.Language), food.English().Code))
	if err != nil {
		return fmt.Errorf("--language: %w", err)
	}
	k := scale.For(reader)
	stock := pantry.NewStock(k.Reader(), pantry.Typed{Have: c.Have, Staples: []string{}})
	lines := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	var badText error
	for number := 0; ; {
		text, err := lines.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("reading standard input: %w", err)
		}
		if text == "" {
			return badText
		}
		// A carriage return ends a line too.
		for line := range strings.SplitSeq(strings.TrimRight(text, "\r\n"), "\r") {
			number++
			if badText == nil && !utf8.ValidString(line) {
				badText = fmt.Errorf("line %d is not UTF-8 and may be misread: save the input as UTF-8", number)
			}
			parsed, read := k.ReadLine(line, factor, units)
			if err := encoder.Encode(ingredientAnswer{parsed, stock.Has(read) && !read.Heading, !read.Certain()}); err != nil {
				return fmt.Errorf("writing standard output: %w", err)
			}
		}
	}
}
