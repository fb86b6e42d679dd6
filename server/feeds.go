package server

func (s *server) feedRoutes() {}
