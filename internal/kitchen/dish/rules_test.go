package dish

import "testing"

func TestCourseAndCategoryFilesAreValid(t *testing.T) {
	if _, err := readCourseRules(); err != nil {
		t.Error(err)
	}

}
