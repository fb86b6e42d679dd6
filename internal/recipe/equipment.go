package recipe

// EquipmentNames are the values of a recipe's Equipment, in the order in which it lists them.
var EquipmentNames = []string{"oven", "air_fryer", "slow_cooker", "pressure_cooker", "microwave", "grill"}
