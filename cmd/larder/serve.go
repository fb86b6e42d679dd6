package main

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"larder/internal/app"
)

// listening holds the flags that serve and demo share.
type listening struct {
	Listen   string     `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Address to listen on (default: ${default})."`
	LogLevel slog.Level `default:"info" help:"debug, info, warn or error. Requests are logged at info."`
}

func (l listening) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: l.LogLevel}))
}

type serveCommand struct {
	listening
	app.Settings
}

func (c *serveCommand) Run() error {
	log := c.logger()
	if c.PublicURL == "" {
		log.Warn("--public-url is missing, so publishers cannot find the page about our agents")
	}
	if c.Contact == "" {
		log.Warn("--contact is missing, so publishers have nobody to write to")
	}
	ctx, stop := untilSignalled()
	defer stop()
	larder, err := app.Start(ctx, c.Settings, app.Surroundings{Log: log})
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err == nil {
		err = serveUntilDone(ctx, listener, larder, log)
	}
	return errors.Join(err, larder.Close())
}

// untilSignalled ends at the first signal. A second one kills the process.
func untilSignalled() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// serveUntilDone lets the requests under way finish when ctx ends.
func serveUntilDone(ctx context.Context, listener net.Listener, larder *app.App, log *slog.Logger) error {
	server := &http.Server{
		Handler:           larder.Handler,
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      2 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    128 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	log.Info("listening", "url", "http://"+listener.Addr().String(), "version", version())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	log.Info("shutting down")
	grace, cancel := context.WithTimeout(context.Background(), larder.Settings.Budget+2*time.Second)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		log.Warn("closing the connections that are still open")
		return server.Close()
	}
	return nil
}
