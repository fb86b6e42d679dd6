package app

import (
	"time"

	"larder/internal/metrics"
)

func (a *App) gauges() []metrics.Gauge {
	robots := a.countRobots()
	return []metrics.Gauge{
		{Name: "larder_oldest_robots_age_seconds", Help: "Age of the oldest robots.txt behind a copy.", Value: robots.oldest},
		{Name: "larder_robots_files", Help: "robots.txt files that have copies behind them.", Value: robots.all},
		{Name: "larder_robots_files_failing", Help: "Those past three quarters of --robots-max-age whose last try failed.", Value: robots.failing},
		{Name: "larder_robots_files_overdue", Help: "Those past three quarters of --robots-max-age that have not been tried again.", Value: robots.overdue},
		{Name: "larder_oldest_pending_removal_age_seconds", Help: "Age of the oldest undecided removal request.", Value: a.Store.Removals.LongestWait().Seconds()},
		{Name: "larder_ready", Help: "1 while /readyz answers 200.", Value: oneIf(a.Store.DB.Current() == nil)},
		{Name: "larder_opt_outs_damaged", Help: "1 while an opt-out cannot be read, which stops all fetching.", Value: oneIf(a.Store.Copies.OptOutsDamaged())},
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// robotsCounts tells a publisher that is down, which the operator cannot mend, from a sweep that is behind.
type robotsCounts struct{ all, failing, overdue, oldest float64 }

func (a *App) countRobots() (counts robotsCounts) {
	counted := map[string]bool{}
	for holding := range a.Store.Copies.Holdings() {
		if counted[holding.Origin] {
			continue
		}
		counted[holding.Origin] = true
		counts.all++
		file := a.Store.Copies.RobotsSummary(holding.Origin)
		if file != nil {
			counts.oldest = max(counts.oldest, time.Since(file.ReadAt).Seconds())
		}
		switch {
		case file != nil && time.Since(file.ReadAt) < a.Gate.RobotsMaxAge()*3/4:
		case file != nil && file.Failure != "":
			counts.failing++
		default:
			counts.overdue++
		}
	}
	return counts
}
