package testkit

import (
	"bytes"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Relay stands between a test's program and its own PostgreSQL, on loopback, and can be slow, freeze or break.
// A frozen relay looks to each side as if the other had been stopped.
type Relay struct {
	// URL is the database's, by way of the relay.
	URL string

	delay   atomic.Int64
	trigger atomic.Pointer[trigger]

	mu     sync.Mutex
	thawed *sync.Cond
	frozen bool
}

// trigger acts on the first bytes for the database that hold its text.
type trigger struct {
	text string
	act  func(*line)
}

// line is one relayed connection.
type line struct {
	// cut breaks the connection in place of the database's next answer.
	cut atomic.Bool
}

// NewRelay relays to a database until the test ends.
func NewRelay(tb testing.TB, databaseURL string) *Relay {
	tb.Helper()
	address, _ := url.Parse(databaseURL)
	listener := listen(tb)
	database := address.Host
	address.Host = listener.Addr().String()
	r := &Relay{URL: address.String()}
	r.thawed = sync.NewCond(&r.mu)
	tb.Cleanup(func() { r.Thaw(); _ = listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", database)
			if err != nil {
				_ = client.Close()
				continue
			}
			l := &line{}
			go r.pass(l, client, server, true)
			go r.pass(l, server, client, false)
		}
	}()
	return r
}

func (r *Relay) pass(l *line, from, to net.Conn, toDatabase bool) {
	defer to.Close()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		r.awaitThaw()
		if err != nil || !toDatabase && l.cut.Load() {
			return
		}
		if toDatabase {
			time.Sleep(time.Duration(r.delay.Load()))
			if t := r.trigger.Load(); t != nil && bytes.Contains(buffer[:n], []byte(t.text)) && r.trigger.CompareAndSwap(t, nil) {
				t.act(l)
			}
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func (r *Relay) awaitThaw() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.frozen {
		r.thawed.Wait()
	}
}

func (r *Relay) setFrozen(frozen bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.frozen = frozen
	r.thawed.Broadcast()
}

// Delay adds to each round trip.
func (r *Relay) Delay(d time.Duration) { r.delay.Store(int64(d)) }

// Freeze passes nothing on until Thaw, and keeps all connections open.
func (r *Relay) Freeze() { r.setFrozen(true) }

// Thaw ends a Freeze.
func (r *Relay) Thaw() { r.setFrozen(false) }

// FreezeAt freezes the relay once the next bytes that hold this text have gone to the database, and then closes frozen.
func (r *Relay) FreezeAt(text string) (frozen <-chan struct{}) {
	done := make(chan struct{})
	r.trigger.Store(&trigger{text, func(*line) { r.Freeze(); close(done) }})
	return done
}

// CutAt lets the next bytes that hold this text reach the database, and breaks their connection in place of the answer.
func (r *Relay) CutAt(text string) (wasCut func() bool) {
	var fired atomic.Bool
	r.trigger.Store(&trigger{text, func(l *line) { l.cut.Store(true); fired.Store(true) }})
	return fired.Load
}
