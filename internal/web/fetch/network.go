package fetch

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"code.dny.dev/ssrf"

	"larder/internal/recipe"
)

var errAddressRefused = recipe.Refuse(recipe.AddressRefused, "The address is not a public web server on port 80 or 443.")

// Azure's host service has an address in public space.
var publicWeb = ssrf.New(ssrf.WithDeniedV4Prefixes(netip.MustParsePrefix("168.63.129.16/32")))

// DialFunc opens a connection.
type DialFunc func(ctx context.Context, network, address string) (net.Conn, error)

// Network is how the gate reaches publishers. The zero value dials public addresses directly.
type Network struct {
	// Allow lists further ranges, which are admitted on any port.
	Allow []netip.Prefix
	// Proxy, when set, resolves names and so must guard the addresses behind them.
	Proxy *url.URL
	// Route, when set, stands before the guarded dialer, to give it an address for a name.
	Route func(guarded DialFunc) DialFunc
}

// Check returns a refusal unless an address, as ip:port, may be dialled.
func (n Network) Check(address string) error {
	target, err := netip.ParseAddrPort(address)
	if err != nil {
		return errAddressRefused
	}
	ip := target.Addr().Unmap()
	if slices.ContainsFunc(n.Allow, func(p netip.Prefix) bool { return p.Contains(ip) }) {
		return nil
	}
	network := "tcp6"
	if ip.Is4() {
		network = "tcp4"
	}
	if publicWeb.Safe(network, netip.AddrPortFrom(ip, target.Port()).String(), nil) != nil {
		return errAddressRefused
	}
	return nil
}

// checkProxied guards what can be seen of a target that only the proxy will dial.
func (n Network) checkProxied(u *url.URL) error {
	if n.Proxy == nil {
		return nil
	}
	host, port := u.Hostname(), cmp.Or(u.Port(), defaultPorts[u.Scheme])
	ending := host[strings.LastIndexByte(host, '.')+1:]
	_, notAnAddress := netip.ParseAddr(host)
	switch {
	case notAnAddress == nil:
		return n.Check(net.JoinHostPort(host, port))
	case ending == "localhost" || host == "localhost.localdomain":
		return n.Check(net.JoinHostPort("127.0.0.1", port))
	case numericLabel.MatchString(ending):
		return errAddressRefused
	case len(n.Allow) > 0:
		// The name may lead into a range that the operator allows, which only the proxy can tell.
		return nil
	case ending == host, slices.Contains(privateEndings, ending), port != "80" && port != "443":
		return errAddressRefused
	}
	return nil
}

var (
	defaultPorts = map[string]string{"http": "80", "https": "443"}
	// numericLabel ends the spellings of an address that resolvers take and netip does not, such as 127.1 or 0x7f000001.
	numericLabel = regexp.MustCompile(`^(\d+|0x[[:xdigit:]]*)$`)
	// privateEndings are those of names that only a private network resolves.
	privateEndings = []string{"arpa", "corp", "home", "internal", "lan", "local", "localdomain"}
)

// connect opens a connection for one request. The transport's own RoundTrip would silently
// repeat a GET that fails on a reused connection or a refused stream, and so skip the host's turn.
func connect(ctx context.Context, transport *http.Transport, u *url.URL) (*http.ClientConn, error) {
	return transport.NewClientConn(ctx, u.Scheme, net.JoinHostPort(u.Hostname(), u.Port()))
}

func (n Network) transport() *http.Transport {
	var dialer net.Dialer
	if n.Proxy == nil {
		// Checking here, after the name is resolved, covers redirects and changing DNS answers.
		dialer.Control = func(_, address string, _ syscall.RawConn) error { return n.Check(address) }
	}
	dial := DialFunc(dialer.DialContext)
	if n.Route != nil {
		dial = n.Route(dial)
	}
	return &http.Transport{
		Proxy:       http.ProxyURL(n.Proxy),
		DialContext: dial,
		// Some sites refuse clients that speak only HTTP/1.1.
		ForceAttemptHTTP2:      true,
		DisableKeepAlives:      true,
		MaxResponseHeaderBytes: 256 << 10,
	}
}
