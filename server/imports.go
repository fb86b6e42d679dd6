package server

func (s *server) importRoutes() {}
