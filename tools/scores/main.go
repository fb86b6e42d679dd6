// Command scores runs the scorers that a page of figures names, and fails when a score is more than a point from its figure.
//
// Usage: scores LARDER SCORER_FOLDER FIGURES
//
// It reads each table whose first heading is a scorer's name in backticks. A row names one of the
// scorer's measures, and its second cell is held to the score if it begins with a percentage.
package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// tolerance is one point, and a little for binary fractions.
const tolerance = 1.001

// percentages are by the name of their measure.
type percentages map[string]float64

var (
	scorerHeading = regexp.MustCompile("^\\| `(score-[a-z]+)` \\|")
	statedRow     = regexp.MustCompile(`^\| ([^|]+) \| ([\d.]+)%`)
	// A scorer's row ends in a percentage, or in a share of one.
	scoredRow = regexp.MustCompile(`(?m)^(\D+?) +\d.* ([\d.]+)(%?)$`)
)

func main() {
	if len(os.Args) != 4 {
		fmt.Fprintln(os.Stderr, "usage: scores LARDER SCORER_FOLDER FIGURES")
		os.Exit(2)
	}
	if err := holdScores(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func holdScores(larder, folder, figures string) error {
	page, err := os.ReadFile(figures)
	if err != nil {
		return err
	}
	stated := readStated(string(page))
	if len(stated) == 0 {
		return fmt.Errorf("%s states no score", figures)
	}
	var faults []error
	for _, scorer := range slices.Sorted(maps.Keys(stated)) {
		if err := hold(filepath.Join(folder, scorer), larder, stated[scorer]); err != nil {
			faults = append(faults, fmt.Errorf("%s: %s: %w", figures, scorer, err))
		}
	}
	return errors.Join(faults...)
}

// hold gives each measure a few runs to come near its figure, since suggestions depend on which fetch ends first.
func hold(scorer, larder string, stated percentages) error {
	const runs = 3
	var off []string
	for range runs {
		command := exec.CommandContext(context.Background(), scorer, larder)
		command.Stderr = os.Stderr
		output, err := command.Output()
		if err != nil {
			return err
		}
		fmt.Printf("%s\n%s\n", filepath.Base(scorer), output)
		scored := readScored(string(output))
		maps.DeleteFunc(stated, func(measure string, figure float64) bool {
			return len(differences(percentages{measure: figure}, scored)) == 0
		})
		off = differences(stated, scored)
		if len(off) == 0 {
			return nil
		}
	}
	return errors.New(strings.Join(off, "; "))
}

// readStated returns the figures by scorer.
func readStated(page string) map[string]percentages {
	stated := map[string]percentages{}
	var table percentages
	for line := range strings.Lines(page) {
		heading, row := scorerHeading.FindStringSubmatch(line), statedRow.FindStringSubmatch(line)
		switch {
		case !strings.HasPrefix(line, "|"):
			table = nil
		case heading != nil:
			if stated[heading[1]] == nil {
				stated[heading[1]] = percentages{}
			}
			table = stated[heading[1]]
		case table != nil && row != nil:
			table[row[1]], _ = strconv.ParseFloat(row[2], 64)
		}
	}
	return stated
}

func readScored(output string) percentages {
	scored := percentages{}
	for _, row := range scoredRow.FindAllStringSubmatch(output, -1) {
		value, _ := strconv.ParseFloat(row[2], 64)
		if row[3] == "" {
			value *= 100
		}
		scored[row[1]] = value
	}
	return scored
}

func differences(stated, scored percentages) (found []string) {
	for _, measure := range slices.Sorted(maps.Keys(stated)) {
		switch score, known := scored[measure]; {
		case !known:
			found = append(found, fmt.Sprintf("there is no measure %q", measure))
		case math.Abs(score-stated[measure]) > tolerance:
			found = append(found, fmt.Sprintf("%q is %.1f%%, and is stated as %.1f%%", measure, score, stated[measure]))
		}
	}
	return found
}
