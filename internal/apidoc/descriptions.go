package apidoc

import (
	"cmp"
	"slices"
)

// recipeSchemas share the fields of a card.
var recipeSchemas = []string{"Card", "Recipe", "Saved"}

// describe is for a field without a doc tag.
func describe(owner, field string) string {
	if slices.Contains(recipeSchemas, owner) {
		owner = "Card"
	}
	return cmp.Or(fields[owner][field], commonFields[field])
}

var parameters = map[string]string{
	"id":     "The id that an earlier answer gave.",
	"user":   "The app's own id for the person. With a token it may be left out.",
	"cursor": "The next_cursor of the page before.",
	"limit":  "The most items in the answer.",
}

// commonFields mean the same in many schemas.
var commonFields = map[string]string{
	"detail":       "The reason, as a sentence.",
	"reason":       "Why, as a code for a program to act on.",
	"retry_after":  "Seconds until a passing reason may have passed.",
	"next_cursor":  "Send it as cursor for the next page. Absent on the last.",
	"domain":       "The site, in its one spelling: lower case, ASCII and without www.",
	"note":         "The reviewer's note.",
	"removed":      "What was taken away.",
	"spent":        "What this request caused to be sent. Work that it only joined is free.",
	"unfilled":     "The dishes that gave no recipe, each with the reason.",
	"unrecognised": "The entries that name no food that Larder knows.",
	"recipe":       "The recipe's card. GET /v1/recipes/{id} has the rest.",
	"have":         "The foods that the recipe needs and the cook has.",
	"missing":      "The foods that the recipe needs and the cook lacks. Staples are never missing.",
	"quantity":     "The exact amount, in unit, or the lower end of a range.",
	"unit":         "The unit of quantity, such as g or cup. Absent for things that are counted.",
}

// fields is by schema, then by field.
var fields = map[string]map[string]string{
	"Card": {
		"id":            "Names the recipe in other calls. It stays the same for as long as the recipe is held.",
		"title":         "The publisher's title. Only an import can have an empty one.",
		"source":        "The page that the recipe is from. An app must show it as a link.",
		"author":        "Who wrote the recipe, as the page says.",
		"description":   "The publisher's summary, as plain text.",
		"language":      "The language that the recipe is written in, such as en.",
		"image_url":     "The picture, on the publisher's server.",
		"thumbnail_url": "A small picture that Larder serves, for a recipe from a followed feed.",
		"published_at":  "When the page was published.",
		"prep_minutes":  "The time to prepare it.",
		"cook_minutes":  "The time to cook it.",
		"total_minutes": "The time from start to finish.",
		"yield":         "What it makes, in the publisher's words.",
		"servings":      "How many it serves, if the yield says.",
		"rating":        "The publisher's own summary of its readers' ratings.",
		"comment_count": "How many comments the page says that it has.",
		"ingredients":   "The lines, in the publisher's order.",
		"steps":         "The method, in order. Absent when has_steps is false.",
		"nutrition":     "The publisher's own words, under names such as fat_content.",
		"saved_at":      "When the person saved it.",
	},
	"Answer":    {"suggestions": "Up to six recipes."},
	"Candidate": {"url": "The page that was tried."},
	"CodeLookup": {
		"removal": "The request, with code_found brought up to date.",
		"robots":  "The outcome for each robots.txt that was tried.",
	},
	"Effect": {
		"copies":  "Shared copies, which are erased.",
		"imports": "People's saved recipes, which are cut down to a title and a link.",
	},
	"FeedsAnswer": {"feeds": "All that are followed."},
	"Followed": {
		"id":           "Names the feed in other calls.",
		"url":          "The address, as it was added.",
		"polled_at":    "When it was last polled.",
		"next_poll_at": "When it is polled next.",
		"reason":       "The code for last_error.",
	},
	"FoodsAnswer": {"foods": "The foods that the prefix may mean, best first."},
	"Health":      {"status": "A word for the server's state."},
	"Ingredient": {
		"name":         "What the line calls the food, without its amount or note.",
		"note":         "The rest of the line, such as how to cut it.",
		"optional":     "The line says that it can be left out.",
		"quantity_max": "The upper end of a range.",
	},
	"Link": {"url": "A link in the video's description."},
	"List": {"recipes": "A page of the person's saved recipes."},
	"NamedFood": {
		"id":   "The food's id, the same in every language.",
		"name": "Its name, to show.",
	},
	"Nutrients": {
		"carbohydrate_g":    "Carbohydrate, in grams.",
		"cholesterol_mg":    "Cholesterol, in milligrams.",
		"fat_g":             "All fat, in grams.",
		"fiber_g":           "Fibre, in grams.",
		"protein_g":         "Protein, in grams.",
		"saturated_fat_g":   "Saturated fat, in grams.",
		"sodium_mg":         "Sodium, in milligrams.",
		"sugar_g":           "Sugars, in grams.",
		"trans_fat_g":       "Trans fat, in grams.",
		"unsaturated_fat_g": "Unsaturated fat, in grams.",
	},
	"OptOut":   {"at": "When the site was opted out."},
	"OptedOut": {"at": "When the site was first opted out."},
	"OptOutChange": {
		"at":     "When the change was made.",
		"lifted": "Whether the opt-out was lifted, and not made.",
	},
	"OptOutsAnswer": {"opt_outs": "Those in force, ordered by domain."},
	"PlannedRecipe": {
		"id":       "The id of a copy, or of one of the user's imports.",
		"servings": "How many to cook for. By default the recipe's own number.",
	},
	"Problem": {
		"status": "The HTTP status.",
		"title":  "The name of that status.",
		"type":   "Always about:blank. Go by status and reason.",
	},
	"Purchase": {
		"aisle":   "Where a shop keeps it.",
		"display": "The item as a shopper should read it.",
	},
	"PurchaseAmount": {"quantity": "How much to buy, in unit."},
	"Rating": {
		"value": "The mean rating.",
		"count": "How many readers rated it.",
	},
	"RemovalReceipt": {
		"id":     "Names the request. Keep it secret: whoever has it can see the decision.",
		"status": "A new request always waits for a person.",
	},
	"RemovalsAnswer": {"removals": "Up to 100 requests, oldest first."},
	"Reprocessing": {
		"changed":    "Copies whose recipe came out differently.",
		"running":    "Whether it is still going on.",
		"total":      "Copies to look at.",
		"updated_at": "When these figures were saved.",
	},
	"Result":  {"recipes": "The recipes that were saved. A video can give several."},
	"Results": {"results": "A page of recipes, in the order that sort names."},
	"Review": {
		"id":         "Names the request in other calls.",
		"status":     "Where the request stands. It is decided once.",
		"email":      "The sender's address, as typed.",
		"message":    "What the sender wrote.",
		"created_at": "When the request came.",
		"decided_at": "When it was approved or rejected.",
	},
	"Rotation": {
		"key_id":     "The new key's kid in the key directory.",
		"signs_from": "When requests start to be signed with it.",
	},
	"ShoppingAnswer": {"skipped": "The recipes that are not in the list, each with the reason."},
	"SkippedRecipe":  {"id": "The id, as it was sent."},
	"Source": {
		"url":       "The publisher's page. Absent only for an import of HTML that came without one.",
		"publisher": "The publisher's name, to show on the link.",
	},
	"Spent": {
		"searches": "Queries to search providers.",
		"pages":    "Pages fetched from publishers.",
		"ms":       "The time taken, in milliseconds.",
	},
	"Step": {
		"text":    "What to do, in the publisher's words.",
		"section": "The heading above the step.",
		"timers":  "The durations that the step names.",
	},
	"Suggestion": {"from": "Whether a copy was at hand, or the page was fetched for this request."},
	"Temperature": {
		"celsius":    "In degrees Celsius.",
		"fahrenheit": "In degrees Fahrenheit.",
	},
	"Timer": {
		"seconds":     "The duration, or the lower end of a range.",
		"max_seconds": "The upper end of a range.",
	},
	"TokenAnswer": {
		"token":      "For the person's device to send as its bearer credential.",
		"expires_at": "When to get another.",
	},
	"Unfilled": {
		"dish":       "The dish's name. skip_dishes takes it.",
		"candidates": "Up to three pages that were tried. Empty when the outcome was remembered.",
	},
	"Withdrawal": {
		"id": "The recipe to drop from the device.",
		"at": "When it was withdrawn.",
	},
	"WithdrawalsAnswer": {"withdrawals": "Those after the cursor, oldest first."},
}
