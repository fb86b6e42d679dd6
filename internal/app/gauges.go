package app

import "time"

func (a *App) addGauges() {
	a.metrics.Gauge("larder_oldest_robots_age_seconds", "Age of the oldest robots.txt behind a copy.",
		func() float64 { return a.countRobots().oldest })
	a.metrics.Gauge("larder_robots_files", "robots.txt files that have copies behind them.",
		func() float64 { return a.countRobots().all })
	a.metrics.Gauge("larder_robots_files_failing", "Those past three quarters of --robots-max-age whose last try failed.",
		func() float64 { return a.countRobots().failing })
	a.metrics.Gauge("larder_robots_files_overdue", "Those past three quarters of --robots-max-age that have not been tried again.",
		func() float64 { return a.countRobots().overdue })
	a.metrics.Gauge("larder_oldest_pending_removal_age_seconds", "Age of the oldest undecided removal request.",
		func() float64 { return a.Store.Removals.LongestWait().Seconds() })
	a.metrics.Gauge("larder_ready", "1 while /readyz answers 200.",
		func() float64 { return oneIf(a.Store.DB.Current() == nil) })
	a.metrics.Gauge("larder_opt_outs_damaged", "1 while an opt-out cannot be read, which stops all fetching.",
		func() float64 { return oneIf(a.Store.Copies.OptOutsDamaged()) })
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
