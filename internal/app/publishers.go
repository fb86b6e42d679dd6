package app

import "larder/internal/publisher"

func (a *App) newDesk() *publisher.Desk { return &publisher.Desk{} }
