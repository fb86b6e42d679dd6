package demo

import (
	"context"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"larder/internal/app"
	"larder/internal/web/fetch"
)

// robotsMaxAge is short enough that a newcomer sees the sweep at work.
const robotsMaxAge = 2 * time.Minute

// StartLarder runs the real program with the sample sites as its whole web.
func (p *Publishers) StartLarder(ctx context.Context, settings app.Settings, log *slog.Logger) (*app.App, error) {
	settings.Contact = "operator@larder.example"
	settings.AllowNetwork = []app.Range{{Prefix: netip.PrefixFrom(loopback, loopback.BitLen())}}
	settings.RobotsMaxAge = robotsMaxAge
	return app.Start(ctx, settings, app.Surroundings{Log: log, Route: p.route, Provider: p.Provider(), Demo: p.Panel()})
}

// route stands in for DNS. It knows the sample sites and nothing else, so no other
// machine can be looked up. The gate's address guard still sees every dial.
func (p *Publishers) route(guarded fetch.DialFunc) fetch.DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		host, port, _ := net.SplitHostPort(address)
		if p.siteAt(host) == nil {
			return nil, &net.DNSError{Name: host, Err: "the demo reaches only its sample publishers", IsNotFound: true}
		}
		return guarded(ctx, network, net.JoinHostPort(loopback.String(), port))
	}
}
