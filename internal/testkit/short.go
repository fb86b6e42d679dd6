package testkit

import "testing"

// Rounds returns how often a long trial repeats: a fifth as often with -short.
func Rounds(all int) int {
	if testing.Short() {
		return all / 5
	}
	return all
}

// Sample returns the cases of a long trial: every fifth with -short.
func Sample[T any](cases []T) (sample []T) {
	step := len(cases) / max(Rounds(len(cases)), 1)
	for i := 0; i < len(cases); i += step {
		sample = append(sample, cases[i])
	}
	return sample
}
