package testkit

import (
	"net"
	"testing"
	"time"
)

// Soon reports whether something comes to hold within a minute. It polls on real
// time, for another process or a database, which has no clock that a test could move.
func Soon(holds func() bool) bool {
	for began := time.Now(); time.Since(began) < time.Minute; time.Sleep(10 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

// Eventually ends the test unless something holds Soon.
func Eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	if !Soon(holds) {
		tb.Fatalf("it never happened that %s", what)
	}
}

// AwaitListener waits until a program that was just started takes connections.
func AwaitListener(tb testing.TB, program, address string) {
	tb.Helper()
	Eventually(tb, program+" listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}
