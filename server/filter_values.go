package server

import (
	"context"
	"strings"

	"larder/internal/kitchen/dish"
	"larder/internal/kitchen/food"
	"larder/internal/kitchen/language"
	"larder/internal/kitchen/pantry"
	"larder/internal/recipe"
)

type listsInput struct {
	Language string `query:"language" maxLength:"35" doc:"That of the foods' names, such as de. By default the server's."`
}

type filterValue struct {
	ID   string `json:"id" doc:"What to send as the filter's value."`
	Name string `json:"name" doc:"Its name, to show."`
}

type listsAnswer struct {
	Diets     []filterValue `json:"diets" doc:"The values of diets."`
	Allergens []filterValue `json:"allergens" doc:"The values of allergens."`
	Courses   []filterValue `json:"courses" doc:"The values of courses."`
	Cuisines  []filterValue `json:"cuisines" doc:"The values of cuisines."`
	Equipment []filterValue `json:"equipment" doc:"The values of equipment and without_equipment."`
	Languages []filterValue `json:"languages" doc:"The values of language, each under its own name."`
	Foods     []pantry.Item `json:"foods" doc:"A few everyday foods, to offer to a cook whose pantry is empty."`
}

var everydayFoods = []string{"egg", "onion", "potato", "rice", "pasta", "tomato", "chicken", "cheese"}

func (s *server) listRoutes() {
	get := cooking.operation("get-lists", "GET /v1/lists", "List the values that the filters take")
	get.Description = "A client that builds its choices from these needs no change when a release adds a diet or a language."
	route(s, get, s.lists)
}

func (s *server) lists(_ context.Context, in *listsInput) (listsAnswer, error) {
	reader, err := s.readerOf(in.Language)
	if err != nil {
		return listsAnswer{}, err
	}
	answer := listsAnswer{
		Diets: filterValues(food.Diets.Names()), Allergens: filterValues(food.Allergens.Names()), Equipment: filterValues(recipe.EquipmentNames),
		Courses: filterValues(dish.AllCourses.Names()), Cuisines: filterValues(dish.AllCuisines.Names()),
	}
	for _, code := range language.Codes() {
		answer.Languages = append(answer.Languages, filterValue{code, language.Name(code)})
	}
	for _, id := range everydayFoods {
		answer.Foods = append(answer.Foods, pantry.Item{ID: id, Name: reader.Name(food.ByID(id))})
	}
	return answer, nil
}

// filterValues shows "tree_nut" as "Tree nut", and "middle-eastern" as "Middle Eastern".
func filterValues(ids []string) (values []filterValue) {
	for _, id := range ids {
		words := strings.Split(strings.ReplaceAll(id, "_", " "), "-")
		for i, word := range words {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
		values = append(values, filterValue{id, strings.Join(words, " ")})
	}
	return values
}
