package app

import (
	"larder/internal/operator"
	"larder/internal/store/usage"
)

// countedIndex tells the census of each copy that comes, changes or goes.
type countedIndex struct {
	foodIndex
	census *operator.Census
}

func (x countedIndex) Put(id, described string) {
	old := x.Index.Profile(id)
	x.Index.Put(id, described)
	x.census.Replace(old, x.Index.Profile(id))
}

func (x countedIndex) Remove(id string) {
	x.census.Replace(x.Index.Profile(id), nil)
	x.Index.Remove(id)
}

func (a *App) newConsole() *operator.Console {
	return operator.New(operator.Config{Store: a.Store, Census: a.census, SigningKeys: a.signingKeys, Bot: a.Agents.Bot.Role, Log: a.log})
}

func (a *App) countSearch(provider string, err error) {
	a.metrics.Searched(provider, err)
	a.Store.Usage.Count(usage.Counts{Searches: 1})
}
