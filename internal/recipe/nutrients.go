package recipe

// Nutrients are a publisher's figures for one serving. One that was not given is nil, which is not 0.
type Nutrients struct {
	Calories       *float64 `json:"calories,omitempty" doc:"In kcal."`
	Protein        *float64 `json:"protein_g,omitempty" doc:"Protein, in grams."`
	Fat            *float64 `json:"fat_g,omitempty" doc:"All fat, in grams."`
	SaturatedFat   *float64 `json:"saturated_fat_g,omitempty" doc:"Saturated fat, in grams."`
	UnsaturatedFat *float64 `json:"unsaturated_fat_g,omitempty" doc:"Unsaturated fat, in grams."`
	TransFat       *float64 `json:"trans_fat_g,omitempty" doc:"Trans fat, in grams."`
	Carbohydrate   *float64 `json:"carbohydrate_g,omitempty" doc:"Carbohydrate, in grams."`
	Sugar          *float64 `json:"sugar_g,omitempty" doc:"Sugars, in grams."`
	Fiber          *float64 `json:"fiber_g,omitempty" doc:"Fibre, in grams."`
	Sodium         *float64 `json:"sodium_mg,omitempty" doc:"Sodium, in milligrams."`
	Cholesterol    *float64 `json:"cholesterol_mg,omitempty" doc:"Cholesterol, in milligrams."`
}
