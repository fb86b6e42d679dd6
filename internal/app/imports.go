package app

import "larder/internal/importer"

func (a *App) newImporter() *importer.Importer { return &importer.Importer{} }
