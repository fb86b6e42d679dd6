package main

type robotsCommand struct{}
