package server

func (s *server) clientRoutes() {}
