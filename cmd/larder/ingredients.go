package main

type ingredientsCommand struct{}
