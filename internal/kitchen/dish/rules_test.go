package dish

import "testing"

func TestCourseAndCategoryFilesAreValid(t *testing.T) {
	if _, err := readCourseRules(dataFiles); err != nil {
		t.Error(err)
	}
	if _, err := readCategories(dataFiles); err != nil {
		t.Error(err)
	}
}
