package server

func (s *server) publisherRoutes() {}
