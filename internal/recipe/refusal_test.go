package recipe_test

import (
	"errors"
	"testing"

	"larder/internal/recipe"
)

func TestOurOwnFaultIsShownWithoutItsDetails(t *testing.T) {
	refusal := recipe.AsRefusal(errors.New("PostgreSQL cannot be reached: failed to connect to `user=larder`: 10.0.0.7:5432"))
	if refusal.Reason != recipe.Unavailable || refusal.Detail != "Larder cannot do this now: PostgreSQL cannot be reached." {
		t.Errorf("%+v", *refusal)
	}
}
