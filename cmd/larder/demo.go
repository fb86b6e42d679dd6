package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"

	"larder/internal/app"
	"larder/internal/demo"
)

const demoWelcome = `Larder is running against sample publishers on this machine. Ctrl-C stops it.

  curl -s %[1]s/v1/suggestions -H 'Authorization: Bearer %[2]s' -H 'Content-Type: application/json' -d '{"pantry":["salmon","chicken thighs","tofu","ground beef","broccoli","spinach","red peppers","onion","garlic","potatoes","rice","pasta","canned tomatoes","soy sauce","lemon","butter","cheddar"]}'

  The cook's screen  %[1]s/app#key=%[3]s
  API docs           %[1]s/docs
  For publishers     %[1]s/bot
  Review             %[1]s/admin (key %[4]s)

`

type demoCommand struct {
	listening
	APIKey string `placeholder:"KEY" help:"Key for /v1. Generated when absent."`
}

func (c *demoCommand) Run() error {
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w (choose another address with --listen)", err)
	}
	defer listener.Close()
	publishers, err := demo.Start()
	if err != nil {
		return err
	}
	defer publishers.Close()

	settings, err := app.DefaultSettings()
	if err != nil {
		return err
	}
	settings.Data, err = os.MkdirTemp("", "larder-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(settings.Data)
	key, adminKey := cmp.Or(c.APIKey, rand.Text()), rand.Text()
	settings.APIKey, settings.AdminKey = []string{key}, []string{adminKey}
	settings.PublicURL = "http://" + reachable(listener)

	ctx, stop := untilSignalled()
	defer stop()
	log := c.logger()
	larder, err := publishers.StartLarder(ctx, settings, log)
	if err != nil {
		return err
	}
	fmt.Printf(demoWelcome, settings.PublicURL, key, url.QueryEscape(key), adminKey)
	return errors.Join(serveUntilDone(ctx, listener, larder, log), larder.Close())
}

// reachable returns an address by which this machine reaches the listener.
func reachable(listener net.Listener) string {
	address := netip.MustParseAddrPort(listener.Addr().String())
	if address.Addr().IsUnspecified() {
		return fmt.Sprintf("127.0.0.1:%d", address.Port())
	}
	return address.String()
}
