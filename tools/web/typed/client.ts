// A program such as an app's developer writes first. It is compiled, never run.
import createClient from "openapi-fetch";
import type { components, paths } from "./larder.js";

type Schemas = components["schemas"];
const larder = createClient<paths>({ baseUrl: "https://larder.example", headers: { Authorization: "Bearer KEY" } });

const { data, error } = await larder.POST("/v1/suggestions", { body: { pantry: ["eggs"], allergens: ["peanut"], diets: ["vegetarian"], courses: ["main"] } });
if (error) throw new Error(error.detail);
for (const { recipe, missing } of data.suggestions) {
  console.log(recipe.title.toUpperCase(), recipe.courses.join(), missing.map((food) => food.name));
  const whole = await larder.GET("/v1/recipes/{id}", { params: { path: { id: recipe.id }, query: { servings: 2, units: "metric" } } });
  console.log(whole.data?.ingredients?.flatMap((line) => line.unsuitable_for));
}
const reasons: Schemas["Reason"][] = data.unfilled.map((dish) => dish.reason);
console.log(reasons.includes("paywalled"));

const found = await larder.GET("/v1/search", { params: { query: { q: "soup", sort: "time", cuisines: ["italian"] } } });
console.log(found.data?.results.map((match) => match.recipe.id.length));

const events = await larder.POST("/v1/suggestions/stream", { body: { dishes: ["hummus"] }, parseAs: "stream" });
console.log(events.data?.getReader(), (done: Schemas["StreamEnd"]) => done.order.length);

// @ts-expect-error A misspelt allergen must not compile.
await larder.POST("/v1/suggestions", { body: { allergens: ["peenut"] } });
// @ts-expect-error Nor must a reason that does not exist.
console.log(reasons.includes("paywall"));
