package cache

import (
	"log/slog"

	"larder/internal/kv"
	"larder/internal/panics"
	"larder/internal/recipe"
)

// UpgradeTo2 moves the robots.txt bodies of format 1 out of their records, and sums up its opt-outs.
func UpgradeTo2() []kv.Step {
	return []kv.Step{
		robotsFiles.Each("", func(tx *kv.Tx, r kv.Row[Robots]) {
			robotsFiles.Delete(tx, r.Key)
			putRobots(tx, r.Value)
		}),
		optOuts.Each("", func(tx *kv.Tx, r kv.Row[OptOut]) {
			// The two are the same, unless one is damaged.
			optOuts.Put(tx, r.Key, r.Value)
			optOuts.Put(tx, r.Value.Domain, r.Value)
		}),
		kv.Once(func(*kv.Tx) {}), // gave the removed URLs checksums, and keeps its number
		kv.Once(TrustBlocklist),
	}
}

// UpgradeTo3 reads the steps of older copies for foods, so that a copy which loses its steps is still judged by them.
func UpgradeTo3(annotate func(*recipe.Recipe), log *slog.Logger) []kv.Step {
	return []kv.Step{contents.Each("", func(tx *kv.Tx, r kv.Row[Content]) {
		read := r.Value.Recipe
		if len(read.Steps) == 0 || len(read.StepFoods) > 0 {
			return
		}
		// A copy that trips the reader stays as it is, and must not stop every start.
		_ = panics.Contain(log, func() error {
			annotate(&read)
			return nil
		})
		if len(read.StepFoods) > 0 {
			// Read again, since what annotate adds in place is never stored.
			content, _ := contents.Get(tx, r.Key)
			content.Recipe.StepFoods = read.StepFoods
			contents.Put(tx, r.Key, content)
		}
	})}
}
