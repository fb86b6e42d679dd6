package app

import "larder/internal/importer"

func (a *App) newImporter() *importer.Importer {
	return importer.New(importer.Config{
		Copies: a.Store.Copies, Imports: a.Store.Imports, Coordination: a.Store.Coordination,
		Gate: a.Gate, Agent: a.Agents.Import, Budget: a.Settings.Budget,
		YouTube: importer.YouTube{Key: a.Settings.YoutubeKey, Client: a.services, Log: a.log},
	})
}
