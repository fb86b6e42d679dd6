package recipe

// Nutrients are a publisher's figures for one serving. One that was not given is nil, which is not 0.
type Nutrients struct {
	Calories       *float64 `json:"calories,omitempty" doc:"In kcal."`
	Protein        *float64 `json:"protein_g,omitempty"`
	Fat            *float64 `json:"fat_g,omitempty"`
	SaturatedFat   *float64 `json:"saturated_fat_g,omitempty"`
	UnsaturatedFat *float64 `json:"unsaturated_fat_g,omitempty"`
	TransFat       *float64 `json:"trans_fat_g,omitempty"`
	Carbohydrate   *float64 `json:"carbohydrate_g,omitempty"`
	Sugar          *float64 `json:"sugar_g,omitempty"`
	Fiber          *float64 `json:"fiber_g,omitempty"`
	Sodium         *float64 `json:"sodium_mg,omitempty"`
	Cholesterol    *float64 `json:"cholesterol_mg,omitempty"`
}
