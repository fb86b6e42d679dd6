// Package soak tries the built binary under faults, on Linux: kills, a full disk, hostile
// publishers and a failing database. Its tests hold what must be true on any machine.
// Its benchmarks run the same trials for a minute, and hold deadlines and memory too.
package soak
