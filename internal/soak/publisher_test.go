//go:build linux

package soak

import (
	"context"
	encoding "encoding/binary"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// publisher logs the time at which the kernel received each request. A handler's
// own clock would also measure how long this crowded process took to run it.
type publisher struct {
	host, url  string
	crawlDelay time.Duration
	server     *http.Server

	mu  sync.Mutex
	log []visit
}

type visit struct {
	at   time.Time
	path string
}

type connKey struct{}

func listen(tb testing.TB, host string, crawlDelay time.Duration, handler http.HandlerFunc) *publisher {
	stamping := net.ListenConfig{Control: func(_, _ string, raw syscall.RawConn) error {
		return raw.Control(func(fd uintptr) { _ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_TIMESTAMPNS, 1) })
	}}
	stamping.SetMultipathTCP(false)
	listener, err := stamping.Listen(tb.Context(), "tcp", host+":0")
	if err != nil {
		tb.Fatal(err)
	}
	p := &publisher{host: host, url: "http://" + listener.Addr().String(), crawlDelay: crawlDelay}
	p.server = &http.Server{
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, conn)
		},
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			p.mu.Lock()
			p.log = append(p.log, visit{r.Context().Value(connKey{}).(*stampedConn).received, r.URL.Path})
			p.mu.Unlock()
			handler(w, r)
		}),
	}
	go func() { _ = p.server.Serve(stampingListener{listener}) }()
	tb.Cleanup(func() { _ = p.server.Close() })
	return p
}

func (p *publisher) page(dish string) string { return p.url + "/" + strings.ReplaceAll(dish, " ", "-") }

func (p *publisher) visits() []visit {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.SortedFunc(slices.Values(p.log), func(a, b visit) int { return a.at.Compare(b.at) })
}

type stampingListener struct{ net.Listener }

func (l stampingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &stampedConn{TCPConn: conn.(*net.TCPConn)}, nil
}

type stampedConn struct {
	*net.TCPConn
	// received is when the connection's first bytes came.
	received time.Time
}

func (c *stampedConn) Read(into []byte) (int, error) {
	if raw, err := c.SyscallConn(); err == nil && c.received.IsZero() {
		_ = raw.Read(c.peekTime)
	}
	return c.TCPConn.Read(into)
}

func (c *stampedConn) peekTime(fd uintptr) (done bool) {
	control := make([]byte, 64)
	_, n, _, _, err := syscall.Recvmsg(int(fd), make([]byte, 1), control, syscall.MSG_PEEK)
	if err == syscall.EAGAIN {
		return false
	}
	c.received = time.Now()
	if messages, _ := syscall.ParseSocketControlMessage(control[:n]); len(messages) == 1 {
		var stamp syscall.Timespec
		_, _ = encoding.Decode(messages[0].Data, encoding.NativeEndian, &stamp)
		c.received = time.Unix(stamp.Unix())
	}
	return true
}
