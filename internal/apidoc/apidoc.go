// Package apidoc finishes the OpenAPI document that Huma derives from the routes, so that it types well.
//
// Huma also validates requests by these schemas. Whatever narrows one is therefore set as an extension,
// which is published but not enforced: the server goes on taking "Tree Nuts", or null for a list.
package apidoc

import (
	_ "embed"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
)

// samplesJSON holds a sample answer for each main call, by operation id.
//
//go:embed samples.json
var samplesJSON []byte

// MaxEntryLength is the limit of one entry in a request's list, such as a food or a dish, in characters.
const MaxEntryLength = 200

// recipeSchemas share the fields of a card.
var recipeSchemas = []string{"Card", "Recipe", "Saved"}

// Finish is called once, after the last route is registered. base is the path under which a proxy serves the API.
func Finish(api *huma.OpenAPI, base string) error {
	var samples map[string]json.RawMessage
	if err := json.Unmarshal(samplesJSON, &samples); err != nil {
		return err
	}
	if base != "" {
		api.Servers = []*huma.Server{{URL: base}}
	}
	schemas := api.Components.Schemas.Map()
	for owner, schema := range schemas {
		finishObject(owner, schema)
	}
	maps.Copy(schemas, enums)
	for _, path := range api.Paths {
		for _, op := range []*huma.Operation{path.Get, path.Post, path.Put, path.Delete} {
			if op != nil {
				finishOperation(op, samples[op.OperationID])
			}
		}
	}
	return nil
}

func finishObject(owner string, object *huma.Schema) {
	for name, field := range object.Properties {
		narrow(name, field)
	}
	// A recipe leaves these out only before it is stored, and no request holds one.
	if slices.Contains(recipeSchemas, owner) {
		object.Required = append([]string{"id", "title"}, object.Required...)
	}
}

func finishOperation(op *huma.Operation, sample json.RawMessage) {
	for _, parameter := range op.Parameters {
		narrow(parameter.Name, parameter.Schema)
	}
	for code, response := range op.Responses {
		if status, _ := strconv.Atoi(code); sample == nil || status < http.StatusOK || status >= http.StatusMultipleChoices {
			continue
		}
		for _, body := range response.Content {
			body.Example = sample
		}
	}
}

// narrow makes a list non-null, states the limit of its entries, and gives a field of known values its enum.
func narrow(name string, field *huma.Schema) {
	if field.Type == huma.TypeArray {
		publish(field, "type", huma.TypeArray)
		if field.MaxItems != nil && field.Items.Type == huma.TypeString && enumOfField[name] == "" {
			publish(field.Items, "maxLength", MaxEntryLength)
		}
		field = field.Items
	}
	if enum, known := enumOfField[name]; known && field.Type == huma.TypeString {
		publish(field, "$ref", "#/components/schemas/"+enum)
	}
}

func publish[T string | int](schema *huma.Schema, keyword string, value T) {
	if schema.Extensions == nil {
		schema.Extensions = map[string]any{}
	}
	schema.Extensions[keyword] = value
}
