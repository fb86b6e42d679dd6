package server_test

import (
	"testing"

	"larder/internal/testkit/browser"
)

func TestMain(m *testing.M) {
	defer browser.Hold()()
	m.Run()
}
